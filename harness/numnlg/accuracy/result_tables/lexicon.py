"""The word lists in `words/`, keyed so that case, hyphens and spacing do not matter."""

import re
import tomllib
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

WORD_LISTS = Path(__file__).parent / "words"
ATOM = re.compile(r"[^\W\d_]+|\d+|->|=>|\S")
"""The smallest pieces of a text or a header: runs of letters, runs of digits, and single marks."""
SILENT = frozenset("-‐‑'’/.")
"""Marks that make no difference inside a phrase."""


@lru_cache(maxsize=1 << 16)
def fold(atom: str) -> str:
    """Without case and accents, however they are encoded.

    >>> fold("Müller")
    'muller'
    """
    if not atom.isascii() and atom.isalpha():
        atom = "".join(each for each in unicodedata.normalize("NFD", atom) if not unicodedata.combining(each))
    return atom.casefold()


def atoms(text: str) -> list[str]:
    return [fold(atom) for atom in ATOM.findall(text)]


def _forms(word: str) -> set[str]:
    stem = word[:-1]
    if word.endswith("+") and stem:
        return {stem, stem + "s"}
    if not (word.endswith("~") and stem):
        return {word}
    present = stem + ("es" if stem.endswith(("s", "sh", "ch", "x")) else "s")
    bases = (stem.removesuffix("e"), stem + stem[-1])
    return {stem, present, stem + "ing", *(base + ending for base in bases for ending in ("ed", "ing"))}


def _phrases(listed: str) -> Iterator[str]:
    for entry in listed.split(","):
        spellings = [""]
        for word in entry.split():
            spellings = [f"{before} {form}" for before in spellings for form in sorted(_forms(word))]
        yield from spellings


def _key(phrase: str) -> str:
    pieces = atoms(phrase)
    return "".join(piece for index, piece in enumerate(pieces) if index == 0 or piece not in SILENT)


_PHRASES = [
    (phrase, group, name)
    for group, lists in tomllib.loads((WORD_LISTS / "grammar.toml").read_text("utf-8")).items()
    for name, listed in lists.items()
    for phrase in _phrases(listed)
]


def _read_tags(wanted: Callable[[str], bool]) -> dict[str, frozenset[str]]:
    tags: dict[str, set[str]] = defaultdict(set)
    for phrase, group, name in _PHRASES:
        if wanted(group):
            tags[_key(phrase)] |= {group, name}
    tags[","] |= {"function", "separator"}
    return {key: frozenset(found) for key, found in tags.items()}


@dataclass(frozen=True, eq=False)
class Term:
    """Something that headers and texts call by several names."""

    names: tuple[tuple[str, ...], ...]
    kind: str
    """For a metric: `higher` or `lower` (is better), `time`, `speed`, `size` or `count`. Otherwise `synonyms`."""

    @property
    def is_measure(self) -> bool:
        return self.kind != "synonyms"

    @property
    def polarity(self) -> int:
        """1 if higher is better, -1 if lower is, and 0 if neither."""
        return {"higher": 1, "speed": 1, "lower": -1, "time": -1, "size": -1}.get(self.kind, 0)


def _read_terms() -> dict[str, Term]:
    terms: dict[str, Term] = {}
    for kind, lines in tomllib.loads((WORD_LISTS / "measures.toml").read_text("utf-8")).items():
        for line in lines.strip().splitlines():
            names = tuple(tuple(atom for atom in atoms(name) if atom not in SILENT) for name in line.split(","))
            terms |= dict.fromkeys(map("".join, names), Term(names, kind))
    return terms


TAGS = _read_tags(lambda group: group != "header")
_ALL_TAGS = _read_tags(lambda _: True)
TERMS = _read_terms()
PHRASE_STARTS = frozenset(key[:length] for key in TAGS for length in range(1, len(key) + 1))


def tags_of(word: str) -> frozenset[str]:
    return _ALL_TAGS.get(word, frozenset())


def is_tagged(word: str, *tags: str) -> bool:
    return word in _ALL_TAGS and not _ALL_TAGS[word].isdisjoint(tags)


def terms_in(words: list[str]) -> Iterator[tuple[int, int, Term]]:
    """The start, end and meaning of the known terms among these atoms, preferring longer ones."""
    start = 0
    while start < len(words):
        ends = range(min(len(words), start + 4), start, -1)
        end = next((end for end in ends if "".join(words[start:end]) in TERMS), None)
        if end:
            yield start, end, TERMS["".join(words[start:end])]
        start = end or start + 1
