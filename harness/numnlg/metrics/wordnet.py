"""Synonyms from WordNet's own files, as NLTK gives them. NLTK's reader parses all the files first, for seconds."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Mapping

_DETACHMENTS = {
    "noun": "s> ses>s ves>f xes>x zes>z ches>ch shes>sh men>man ies>y",
    "verb": "s> ies>y es>e es> ed>e ed> ing>e ing>",
    "adj": "er> est> er>e est>e",
    "adv": "",
}
_POSITION_MARK = re.compile(r"\(.*\)$")

FILES = tuple(file for part in _DETACHMENTS for file in (f"index.{part}", f"data.{part}", f"{part}.exc"))


class _PartOfSpeech:
    """The formats are those of the manual page wndb(5), and the base forms those of morphy(7)."""

    def __init__(self, part: str, files: Mapping[str, bytes]) -> None:
        self._index = files[f"index.{part}"].decode().splitlines()
        self._data = files[f"data.{part}"]
        irregular = map(str.split, files[f"{part}.exc"].decode().splitlines())
        self._irregular = {inflected: bases for inflected, *bases in irregular}
        self._detachments = [rule.split(">") for rule in _DETACHMENTS[part].split()]

    def _offsets(self, base: str) -> list[str]:
        place = bisect_left(self._index, f"{base} ")
        entry = self._index[place].split() if place < len(self._index) else []
        return entry[-int(entry[2]) :] if base and entry[:1] == [base] else []

    def synonyms(self, word: str) -> Iterator[str]:
        regular = [word.removesuffix(old) + new for old, new in self._detachments if word.endswith(old)]
        for base in (word, *self._irregular.get(word, regular)):
            for start in map(int, self._offsets(base)):
                _, _, _, count, *rest = self._data[start : self._data.index(b"|", start)].decode().split()
                yield from (_POSITION_MARK.sub("", name) for name in rest[: 2 * int(count, 16) : 2])


class WordNet:
    def __init__(self, files: Mapping[str, bytes], origin: str) -> None:
        """`files` has the content of each of `FILES`, and `origin` says whose copy they are."""
        self.origin = origin
        self._parts = [_PartOfSpeech(part, files) for part in _DETACHMENTS]

    def synonyms(self, word: str) -> set[str]:
        """The single words that share a sense with any base form of this word."""
        return {name for part in self._parts for name in part.synonyms(word) if "_" not in name}
