"""How well each word of a text fits the header of each line. This is evidence, and the network weighs it."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np
from rapidfuzz import fuzz, process

from numnlg.accuracy.numbers import CARDINALS, ORDINALS
from numnlg.accuracy.result_tables.headers import Label, name_atoms
from numnlg.accuracy.result_tables.lexicon import TERMS, is_tagged
from numnlg.accuracy.result_tables.lines import Line
from numnlg.accuracy.result_tables.reader.tokens import Token
from numnlg.text.markup import plain_text

CHANNELS = ("whole", "longest", "word", "rare word", "alike", "nearby", "best nearby", "sentence")
"""In order: in a label's whole name; in one that no longer name contains; a word of the header; the same, weighted
by how few lines have it; a near spelling or initials; the share of the header that the words around it cover; whether
no line is covered better; the share that its sentence covers."""
WHOLE, LONGEST, WORD, RARE, ALIKE, NEARBY, BEST, SENTENCE = range(len(CHANNELS))

_LONGEST_NAME = 16
_NEARBY = 4
_WORD = re.compile(r"[^\W\d_]+|\d+(?:\.\d+)?|[+#]")
_HUMPS = re.compile(r"[A-Z]?[a-z]{2,}|[A-Z]{2,}(?![a-z])")
_ENDING = re.compile(r"(?<=[a-z]{3})(?:i[sz]ations?|i[sz](?:ed|ing|e)|ations?|ions?|ings?|ies|ed|es|ers?|ly|al|[sey])$")
_NUMBER_WORDS = {word: str(value) for word, value in (CARDINALS | ORDINALS | {"single": 1}).items()}
_IN_INITIALS = frozenset(("of", "out", "to", "in", "and", "per", "the"))
_SAME = {"w": "with", "plus": "+", "wo": "without", "no": "without", "ours": "our"}


@lru_cache(maxsize=1 << 16)
def stem(word: str) -> str:
    """One spelling for the forms of a word, for the names of a metric, and for a number however it is written.

    >>> stem("embeddings") == stem("emb"), stem("three") == stem("3"), stem("0.50") == stem("0.5")
    (True, True, True)
    """
    if word[0].isdigit():
        return word.rstrip("0").rstrip(".") if "." in word else word
    word = _NUMBER_WORDS.get(word) or _SAME.get(word, word)
    return _ENDING.sub("", "".join(TERMS[word].names[0]) if word in TERMS else word)


@lru_cache(maxsize=1 << 16)
def _is_grammar(word: str) -> bool:
    return is_tagged(word, "preposition", "determiner", "separator") or word in ("et", "al", "+")


@lru_cache(maxsize=4096)
def _spelling(label: Label) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The label's words, and the words inside those that are written in camel case."""
    text = re.sub(r"\bw/o\b", "without", plain_text(label.text[:200]), flags=re.IGNORECASE)
    words = [atom for word in _WORD.findall(text) for atom in ([word] if word[0].isdigit() else name_atoms(word))]
    words += [word for word in label.words if word.isalpha() and word not in words and word not in ("w", "o")]
    humps = [hump.casefold() for hump in _HUMPS.findall(text)]
    return tuple(words), tuple(hump for hump in humps if hump not in words)


class Names:
    """The headers of some lines of one axis, indexed for a text to be held against them."""

    def __init__(self, lines: Sequence[Line], metrics: Sequence[Label | None]) -> None:
        self._size = len(lines)
        self._wholes: dict[str, set[int]] = defaultdict(set)
        self._stems: dict[str, int] = {}
        self._phrases: dict[str, set[int]] = defaultdict(set)
        """Runs of a header's words without their spaces, and the stems that each stands for."""
        self._inner: dict[str, set[int]] = defaultdict(set)
        owned: list[set[int]] = [set() for _ in lines]
        for index, (line, metric) in enumerate(zip(lines, metrics, strict=True)):
            unsaid = [metric] if metric and not any(label.measure for label in line.labels) else []
            for label in (*line.labels, *unsaid):
                for name in label.names | label.short:
                    self._wholes[name].add(index)
                owned[index] |= self._add(label)
            self._wholes["".join(word for label in line.labels for word in label.words)].add(index)
        self._has = np.zeros((len(self._stems), len(lines)), np.float32)
        for index, stems in enumerate(owned):
            self._has[list(stems), index] = 1
        self._rarity = np.log((len(lines) + 1) / self._has.sum(1).clip(1)) / math.log(len(lines) + 1 + 1e-9)
        weights = (0.15 + self._rarity) * [0.3 if _is_grammar(word) else 1 for word in self._stems]
        self._weighted = (self._has * weights[:, None]).astype(np.float32)
        self._totals = self._weighted.sum(0).clip(1e-6)
        self._words = [word for word in self._phrases if word.isalpha() and len(word) > 1]
        self._starts = {key[:end] for key in (*self._wholes, *self._phrases) for end in range(1, len(key) + 1)}
        self._alike: dict[str, list[tuple[int, float]]] = {}

    def _add(self, label: Label) -> set[int]:
        words, humps = _spelling(label)
        ids = [self._stems.setdefault(stem(word), len(self._stems)) for word in words]
        for start in range(len(words)):
            for end in range(start + 1, min(len(words), start + 3) + 1):
                joined = "".join(words[start:end])
                others = ("".join(name) for name in TERMS[joined].names) if joined in TERMS else ()
                for key in (joined, *(other for other in others if len(other) > 1)):
                    self._phrases[key].update(ids[start:end])
        for word, id in zip(words, ids, strict=True):
            for hump in humps:
                if hump in word:
                    self._inner[stem(hump)].add(id)
        letters = [
            (word[0], id) for word, id in zip(words, ids, strict=True) if word.isalpha() and not _is_grammar(word)
        ]
        if len(letters) > 1:
            self._inner["".join(letter for letter, _ in letters)].update(id for _, id in letters)
        return set(ids)

    def _near_spellings(self, word: str) -> list[tuple[int, float]]:
        if word not in self._alike:
            found = dict.fromkeys(self._inner.get(stem(word), self._inner.get(word, ())), 0.8)
            if len(word) > 2 and word.isalpha() and not _is_grammar(word) and self._words:
                root = stem(word)
                if word in TERMS:
                    found |= dict.fromkeys(self._phrases.get(word[0], ()), 0.6)
                for other in [other for other in self._words if other in word or root in other]:
                    short, long = (other, word) if len(other) < len(word) else (root, other)
                    if short in long and (long.startswith(short) or len(short) > 3):
                        share = (0.7 if len(short) > 2 else 0.4) * (1 if long.startswith(short) else 0.8)
                        found |= {id: share for id in self._phrases[other] if len(self._phrases[other]) == 1}
                for other, score, _ in process.extract(word, self._words, scorer=fuzz.ratio, score_cutoff=76):
                    found |= {id: max(found.get(id, 0), (score / 100) ** 2) for id in self._phrases[other]}
            self._alike[word] = list(found.items())
        return self._alike[word]

    def _runs(self, words: Sequence[str], places: Sequence[int]) -> Iterator[tuple[int, int, str]]:
        """Each run of words that starts some name, without its spaces."""
        for first, start in enumerate(places):
            key = ""
            for end in places[first : first + _LONGEST_NAME]:
                key += words[end]
                if key not in self._starts:
                    break
                yield start, end + 1, key

    def _initials(self, words: Sequence[str], places: Sequence[int]) -> Iterator[tuple[int, int, str]]:
        """Without the small words, and with those between long ones, as in "out of vocabulary"."""
        long = [place for place in places if len(words[place]) > 2 and not _is_grammar(words[place])]
        for spelt in (long, sorted({*long, *(place for place in places if words[place] in _IN_INITIALS)})):
            for first, start in enumerate(spelt):
                key = words[start][0]
                for end in spelt[first + 1 : first + 5]:
                    key += words[end][0]
                    if key not in self._starts:
                        break
                    if key in self._phrases and end - start < 2 * len(key) and (spelt is long or len(key) > 2):
                        yield start, end + 1, key

    def evidence(self, tokens: Sequence[Token], sentences: np.ndarray) -> np.ndarray:
        """By token, line and channel. `sentences` numbers the sentence of each token."""
        words = [token.word for token in tokens]
        places = [i for i, token in enumerate(tokens) if not token.is_mark or token.word in "+#"]
        found = np.zeros((len(tokens), self._size, len(CHANNELS)), np.float32)
        exact = np.zeros((len(tokens), len(self._stems)), np.float32)
        alike = exact.copy()
        wholes = []
        for start, end, key in self._runs([word.replace(".", "") for word in words], places):
            if key in self._wholes:
                wholes.append((start, end, list(self._wholes[key])))
        for start, end, key in self._runs(words, places):
            if key in self._phrases:
                exact[start:end, list(self._phrases[key])] = 1
        for start, end, key in self._initials(words, places):
            alike[start:end, list(self._phrases[key])] = 0.5 if len(key) == 2 else 0.9
        for place in places:
            word = words[place].lstrip("+-−–") or "+"
            if (id := self._stems.get(stem(word))) is not None:
                exact[place, id] = 1
            for id, likeness in self._near_spellings(word):
                alike[place, id] = max(alike[place, id], likeness)
        reach = covered = -1
        for start, end, lines in sorted(wholes, key=lambda whole: (whole[0], -whole[1])):
            found[start:end, lines, WHOLE] = 1
            if end > reach or (start, end) == (covered, reach):
                found[start:end, lines, LONGEST] = 1
                covered, reach = start, end
        self._add_coverage(found, exact, alike * (1 - exact), sentences)
        return found

    def _add_coverage(self, found: np.ndarray, exact: np.ndarray, alike: np.ndarray, sentences: np.ndarray) -> None:
        either = exact + alike
        found[..., WORD] = (exact @ self._has).clip(0, 1)
        found[..., RARE] = ((either * self._rarity) @ self._has).clip(0, 1)
        found[..., ALIKE] = (alike @ self._has).clip(0, 1)
        touched = found[..., [WHOLE, WORD, ALIKE]].any(-1)
        around = either.copy()
        for shift in range(1, _NEARBY + 1):
            fading = (sentences[shift:] == sentences[:-shift])[:, None] * (1 - 0.08 * shift)
            around[shift:] = np.maximum(around[shift:], either[:-shift] * fading)
            around[:-shift] = np.maximum(around[:-shift], either[shift:] * fading)
        amount = (around @ self._weighted) * touched
        found[..., NEARBY] = amount / self._totals
        merit = amount * (0.5 + found[..., NEARBY])
        found[..., BEST] = (merit / merit.max(1, keepdims=True).clip(1e-6)) ** 4
        starts = np.flatnonzero(np.diff(sentences, prepend=-1))
        in_sentence = np.maximum.reduceat(either, starts)[sentences - sentences[0]]
        found[..., SENTENCE] = (in_sentence @ self._weighted) / self._totals * touched
