"""NLTK's METEOR, on 13a tokens."""

import threading
from collections.abc import Sequence
from functools import cache
from types import SimpleNamespace
from typing import ClassVar

from numnlg.datasets import Example
from numnlg.metrics.base import Metric, ScoreSpec
from numnlg.runtime import progress

# NLTK's WordNet reader seeks in files that all threads share.
_reading = threading.Lock()


class Meteor(Metric):
    name = "meteor"
    scores = (ScoreSpec("meteor", "METEOR", "Words shared with the reference, counting stems and synonyms."),)
    definition: ClassVar = {"case": "lc", "tok": "13a", "stem": "porter", "wordnet": "3.0"}
    libraries = ("nltk", "sacrebleu")

    def statistics(self, outputs: Sequence[str], examples: Sequence[Example]) -> list[dict[str, float]]:
        from nltk.stem.porter import PorterStemmer
        from nltk.translate.meteor_score import single_meteor_score
        from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a

        from numnlg.metrics.wordnet import load_wordnet

        tokeniser = Tokenizer13a()
        stemmer = SimpleNamespace(stem=cache(PorterStemmer().stem))
        statistics = []
        with _reading:
            wordnet = SimpleNamespace(synsets=cache(load_wordnet().synsets))
            for output, example in zip(progress.track(outputs, "METEOR"), examples, strict=True):
                reference, hypothesis = (tokeniser(text.lower()).split() for text in (example.reference, output))
                score = single_meteor_score(reference, hypothesis, stemmer=stemmer, wordnet=wordnet)
                statistics.append({"meteor": 100 * score})
        return statistics

    def provenance(self) -> dict[str, str]:
        from numnlg.metrics.wordnet import wordnet_origin

        return {**super().provenance(), "wordnet": wordnet_origin()}
