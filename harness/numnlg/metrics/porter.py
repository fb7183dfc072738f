"""Porter's (1980) stemmer, in NLTK's variant. Importing NLTK for it would take longer than all of METEOR."""

import re
from collections.abc import Mapping

_IRREGULAR = {
    **{word: word for word in ("sky", "news", "inning", "outing", "canning", "howe", "proceed", "exceed", "succeed")},
    **{"innings": "inning", "outings": "outing", "cannings": "canning"},
    **{"skies": "sky", "dying": "die", "lying": "lie", "tying": "tie"},
}
_PLURALS = {"sses": "ss", "ies": "i", "ss": "ss", "s": ""}
_DOUBLE_SUFFIXES = {
    "ational": "ate", "tional": "tion", "enci": "ence", "anci": "ance", "izer": "ize", "bli": "ble", "alli": "al",
    "entli": "ent", "eli": "e", "ousli": "ous", "ization": "ize", "ation": "ate", "ator": "ate", "alism": "al",
    "iveness": "ive", "fulness": "ful", "ousness": "ous", "aliti": "al", "iviti": "ive", "biliti": "ble",
    "fulli": "ful",
}  # fmt: skip
_DERIVATIONS = {"icate": "ic", "ative": "", "alize": "al", "iciti": "ic", "ical": "ic", "ful": "", "ness": ""}
_ENDINGS = re.compile("(?:al|[ae]nce|er|ic|[ai]ble|ant|ement|ment|ent|(?<=[st])ion|ou|ism|ate|iti|ous|ive|ize)$")


def _shape(word: str) -> str:
    """`v` for each vowel and `c` for each consonant. After a consonant, y is a vowel."""
    shape = ""
    for letter in word:
        shape += "v" if letter in "aeiou" or (letter == "y" and shape.endswith("c")) else "c"
    return shape


def _measure(word: str) -> int:
    return _shape(word).count("vc")


def _is_short(word: str) -> bool:
    """One short syllable, such as `hop`, which a final e would make long."""
    shape = _shape(word)
    return shape == "vc" or (_measure(word) == 1 and shape.endswith("cvc") and word[-1] not in "wxy")


def _replace(word: str, suffixes: Mapping[str, str], measure: int) -> str:
    """Replace the first suffix that fits, if what stands before it has at least this measure."""
    for suffix, replacement in suffixes.items():
        if word.endswith(suffix):
            base = word.removesuffix(suffix)
            return base + replacement if _measure(base) >= measure else word
    return word


def _without_tense(word: str) -> str:
    if word.endswith("ied"):
        return word[:-1] if len(word) == 4 else word[:-2]
    if word.endswith("eed"):
        return _replace(word, {"eed": "ee"}, 1)
    base = _replace(word, {"ed": "", "ing": ""}, 0)
    if base == word or "v" not in _shape(base):
        return word
    if base[-1] == base[-2:-1] and _shape(base).endswith("c"):
        return base if base[-1] in "lsz" else base[:-1]
    return base + "e" if base.endswith(("at", "bl", "iz")) or _is_short(base) else base


def stem(word: str) -> str:
    """The stem of a word in lower case.

    >>> stem("generalizations"), stem("hoping"), stem("hopping")
    ('gener', 'hope', 'hop')
    """
    if word in _IRREGULAR or len(word) <= 2:
        return _IRREGULAR.get(word, word)
    word = _without_tense(word[:-1] if len(word) == 4 and word.endswith("ies") else _replace(word, _PLURALS, 0))
    if word.endswith("y") and len(word) > 2 and _shape(word)[-2] == "c":
        word = word[:-1] + "i"
    word = _replace(word, {"alli": "al"}, 1)
    word = _replace(word, {"ogi": "og"} if word.endswith("logi") else _DOUBLE_SUFFIXES, 1)
    word = _replace(word, _DERIVATIONS, 1)
    if ending := _ENDINGS.search(word):
        word = _replace(word, {ending[0]: ""}, 2)
    if not _is_short(word[:-1]):
        word = _replace(word, {"e": ""}, 1)
    return word[:-1] if word.endswith("ll") and _measure(word) > 1 else word
