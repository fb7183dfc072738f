"""The classifiers for result tables: trained on first use from corrupted references, and cached as JSON."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import Path
from random import Random

from numnlg.accuracy import VERSION
from numnlg.accuracy.classifiers import LabelledSentence, SentenceClassifiers
from numnlg.accuracy.findings import Finding
from numnlg.datasets.loading import split_paths
from numnlg.files.cache import DiskCache

_FUNCTION_WORDS = ("determiner", "separator", "preposition", "pronoun", "pointer", "link", "state")
_SOURCES = (("numericnlg", "train"), ("numericnlg", "val"), ("sample", "train"))


def training_file() -> Path:
    """The descriptions to learn from: the first of train, val and the bundled sample that needs no download."""
    return next(path for source in _SOURCES if (path := split_paths(*source)[1]).is_file())


def classifiers_version() -> str:
    """The checker's version, with a stamp of the text that the classifiers learn from."""
    return f"{VERSION}+classifiers-{hashlib.sha256(training_file().read_bytes()).hexdigest()[:7]}"


def train_classifiers(extra_sentences: Iterable[LabelledSentence] = ()) -> SentenceClassifiers:
    """Train on seeded corruptions of the references, and on any further sentences, such as validated findings."""
    from numnlg.accuracy.result_tables.corruption import training_sentences
    from numnlg.datasets.numericnlg_format import read_references

    references = read_references(training_file()).values()
    return SentenceClassifiers.train([*training_sentences(references, Random(0)), *extra_sentences])


@lru_cache(maxsize=2)
def default_classifiers(version: str) -> SentenceClassifiers:
    """Those of this version of the checker, from the cache if they are there."""
    cache = DiskCache("checker")
    if stored := cache.get(version):
        return SentenceClassifiers.from_json(json.loads(stored))
    classifiers = train_classifiers()
    cache.put(version, json.dumps(classifiers.to_json()).encode())
    return classifiers


def suspects(text: str, findings: Sequence[Finding], classifiers: SentenceClassifiers) -> list[Finding]:
    """The classifiers' pointers, in the sentences where the checker decided nothing."""
    from numnlg.accuracy.result_tables.lexicon import is_tagged
    from numnlg.accuracy.result_tables.passages import passages

    decided = {found.start for found in findings if found.verdict != "unverifiable" and (found.cells or found.category)}
    taken = {position for found in findings if found.category for position in range(found.start, found.end)}
    spans = [(passage.offsets[0], passage.offsets[-1] + 1) for passage in passages(text)]
    undecided = [span for span in spans if decided.isdisjoint(range(*span))]
    return [
        found
        for found in classifiers.findings(text, undecided)
        if found.start not in taken and not is_tagged(found.text.casefold(), *_FUNCTION_WORDS)
    ]
