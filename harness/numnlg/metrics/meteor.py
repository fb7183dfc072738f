"""METEOR (Banerjee and Lavie 2005) on 13a tokens, equal to NLTK's. Importing NLTK takes longer than scoring does."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import ClassVar

from numnlg.datasets import Example
from numnlg.metrics.base import Metric, ScoreSpec
from numnlg.metrics.porter import stem
from numnlg.metrics.wordnet_files import load_wordnet
from numnlg.runtime import progress

_ALPHA, _BETA, _GAMMA = 0.9, 3, 0.5

Synonyms = Callable[[str], Iterable[str]]


def _match(output: Sequence[str], reference: Sequence[str], pairs: dict[int, int], synonyms: Synonyms) -> None:
    """Add to `pairs`: from the end, each free word of the output takes the last free word that fits it."""
    taken = set(pairs.values())
    free = defaultdict(list)
    for place, word in enumerate(reference):
        if place not in taken:
            free[word].append(place)
    for place in reversed(range(len(output))):
        if place not in pairs:
            fitting = [free[word] for word in (output[place], *synonyms(output[place])) if free.get(word)]
            if fitting:
                pairs[place] = max(fitting, key=lambda places: places[-1]).pop()


def _meteor(output: Sequence[str], reference: Sequence[str], stem: Callable[[str], str], synonyms: Synonyms) -> float:
    pairs: dict[int, int] = {}
    _match(output, reference, pairs, lambda word: ())
    output, reference = list(map(stem, output)), list(map(stem, reference))
    _match(output, reference, pairs, lambda word: ())
    # NLTK looks up the synonyms of the stems, not of the words.
    _match(output, reference, pairs, synonyms)
    if not pairs:
        return 0.0
    precision, recall = len(pairs) / len(output), len(pairs) / len(reference)
    mean = precision * recall / (_ALPHA * precision + (1 - _ALPHA) * recall)
    chunks = sum(pairs.get(ours - 1) != theirs - 1 for ours, theirs in pairs.items())
    return (1 - _GAMMA * (chunks / len(pairs)) ** _BETA) * mean


class Meteor(Metric):
    name = "meteor"
    scores = (ScoreSpec("meteor", "METEOR", "Words shared with the reference, counting stems and synonyms.", most=100),)
    definition: ClassVar = {"case": "lc", "tok": "13a", "stem": "porter", "wordnet": "3.0"}
    libraries = ("sacrebleu",)

    def statistics(self, outputs: Sequence[str], examples: Sequence[Example]) -> list[dict[str, float]]:
        from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a

        tokeniser, stems, synonyms = Tokenizer13a(), cache(stem), cache(load_wordnet().synonyms)
        statistics = []
        for output, example in zip(progress.track(outputs, "METEOR"), examples, strict=True):
            ours, theirs = (tokeniser(text.lower()).split() for text in (output, example.reference))
            statistics.append({"meteor": 100 * _meteor(ours, theirs, stems, synonyms)})
        return statistics

    def provenance(self) -> dict[str, str]:
        return {**super().provenance(), "wordnet": f"3.0, {load_wordnet().origin}"}
