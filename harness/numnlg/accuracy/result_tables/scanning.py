"""A sentence as tokens: the names of headers, numbers, known phrases and plain words."""

import re

from numnlg.accuracy.numbers import read_numbers
from numnlg.accuracy.result_tables.headers import KEPT_MARKS
from numnlg.accuracy.result_tables.layout import AXES, Layout
from numnlg.accuracy.result_tables.lexicon import (
    ATOM,
    HINTS,
    PHRASE_STARTS,
    SILENT,
    SINGLE_WORDS,
    TAGS,
    TERMS,
    fold,
    is_tagged,
)
from numnlg.accuracy.result_tables.names import Names
from numnlg.accuracy.result_tables.tokens import Token, Tokens, mention_token

_LONGEST_NAME = 40
_LONGEST_PHRASE = 12
_LONGEST_INITIALS = 5
_GRAMMAR = (
    *("preposition", "link", "verb", "quantifier", "superlative", "comparative", "parity", "bound", "unit", "times"),
    *("change_verb", "change_noun", "rival_verb", "determiner", "separator", "negation", "pronoun", "pointer"),
)
_BOUNDS = {"bound", "approximate", "at_least", "at_most", "up_to"}
_BEFORE_NUMERIC_LABEL = ("with", "at", "using", "=", "on", "for")
_QUOTES = frozenset("\"“”‘’'†‡")
_YEAR = re.compile(r"(?:19[5-9]|20[0-3])\d[a-z]?")
_ENUMERATOR = re.compile(r"\(? ?(?:[ivx]{1,3}|\d|[a-h]) ?\)|\[\d{1,3}(?:, ?\d{1,3})*\]")
_PART_OF_NAME = re.compile(r"(?:[^\W\d]|\w\))(?:[-‐_@^/.]| - | @ )$")
_NAME_GOES_ON = re.compile(r"(?:[-‐]| - )(?!(?:points?|fold|pts?|percent|percentage|to)\b)[^\W\d]")


def _category_nouns(layout: Layout) -> dict[str, str]:
    """The tag of the words that title an axis, such as `Embeddings`, in singular and plural."""
    return {
        form: "system" if axis == layout.system_axis else "setting"
        for axis in AXES
        for label in layout.shared[axis]
        for word in label.words
        for form in (word.removesuffix("s"), word.removesuffix("s") + "s")
        if len(form) > 3 and form not in TAGS and not (label.measure and axis != layout.system_axis)
    }


class _Scanner:
    """Takes the longest reading at each place: a header's name, a number, a known phrase or a plain word."""

    def __init__(self, text: str, names: Names) -> None:
        self.text = text
        self.names = names
        self.atoms = list(ATOM.finditer(text))
        self.words = [fold(atom[0]) for atom in self.atoms]
        self.numbers = {number.start: number for number in read_numbers(text)}
        self.inside_number = {i for number in self.numbers.values() for i in range(number.start + 1, number.end)}
        self.found: list[Token] = []
        self.stem = ""
        """The last name without its last atom."""
        self.nouns = _category_nouns(names.layout)

    def _word_at(self, index: int) -> str:
        return self.words[index] if 0 <= index < len(self.words) else ""

    def _ends_word(self, index: int) -> bool:
        end, following = self.atoms[index].end(), self._word_at(index + 1)
        joined = self.words[index][-1].isalnum() and self.text[end : end + 1].isalnum()
        year_label = bool(_YEAR.fullmatch(following)) and following in self.names
        return (not joined or year_label) and end not in self.inside_number

    def _are_letters(self, first: int, last: int) -> bool:
        """Whether these atoms are single letters, as in `P/R`, which do not spell `Pr`."""
        return last > first and all(len(word) == 1 and not word.isdigit() for word in self.words[first : last + 1])

    def _are_apart(self, first: int, last: int) -> bool:
        """Whether these atoms are words with only spaces between them."""
        return last > first and all(word.isalpha() for word in self.words[first : last + 1])

    def _name(self, first: int) -> tuple[int, str]:
        """The last atom and the key of the longest name that starts here."""
        found = (-1, "")
        keys = {""}
        for index in range(first, min(len(self.words), first + _LONGEST_NAME)):
            word = self.words[index]
            if word == "−" and index > first and self.atoms[index].start() == self.atoms[index - 1].end():
                word = "minus"
            if word[0].isalnum() or word in KEPT_MARKS:
                spellings = {word, self.names.spelling(word)}
                if not (keys := {key + spelling for key in keys for spelling in spellings} & self.names.starts):
                    break
                known = sorted(key for key in keys if key in self.names and self._may_name(key, first, index))
                if known and self._ends_word(index):
                    found = (index, known[0])
            elif index == first or (word in ";," and not _YEAR.match(self._word_at(index + 1))):
                break
        return found

    def _names_a_numeric_label(self, text: str, first: int, last: int) -> bool:
        """`k = 5`, `with 8`, `8 layers`, `at 10%`, and the last level of a header in `Transformer 6 wins`."""
        before, after, second = self._word_at(first - 1), self._word_at(last + 1), self._word_at(last + 2)
        labels = self.names.numeric_labels
        if after == "%":
            return f"{text}%" in labels and before in (*_BEFORE_NUMERIC_LABEL, "only", "the") and second not in TERMS
        if Tokens(self.found[-1:]).has("mention") and text in labels and is_tagged(after, "verb", "rival_verb"):
            return True
        introduced = before in _BEFORE_NUMERIC_LABEL and text.isdigit() and not is_tagged(after, "unit")
        counts = (second if after == "-" else after) in self.nouns and text.isalnum()
        return before == "=" or introduced or counts or (text in labels and self._is_a_step(first, last))

    def _is_a_step(self, first: int, last: int) -> bool:
        """The numbers in `from 2 to 4 layers` and `the layers from 2 to 4`."""
        opens = self._word_at(last + 1) in ("to", "and", "or", "vs") and self._word_at(last + 2).isdigit()
        named = self._word_at(last + 3) in self.nouns or self._word_at(first - 2) in self.nouns
        start, joint = Tokens(self.found[-2:]).at(0), self._word_at(first - 1)
        return (opens and named) or (joint == "to" and start.has("mention") and start.text in self.names.numeric_labels)

    def _may_name(self, key: str, first: int, last: int) -> bool:
        """Whether a header's name is meant, where it is also a number, a letter or a word of the grammar."""
        text = self.text[self.atoms[first].start() : self.atoms[last].end()]
        before, after = self._word_at(first - 1), self._word_at(last + 1)
        if _YEAR.fullmatch(key):
            return before not in (",", "(", ".")
        if key.isdigit():
            return self._names_a_numeric_label(text, first, last)
        if len(key) == 1:
            return (
                after not in ("<", "=", ">", "-") and before not in ("'", "’") and (text.isupper() or key not in "ai")
            )
        if is_tagged(key, "modifier") and (mention := self.names.mention(key)).is_system and mention.partial:
            return (
                is_tagged(after, "system")
                or after in self.names
                or self._word_at(first - 1 - (before == "-")) in self.names
            )
        if after == "al" and key == "et":
            return False
        if key in TERMS and self._are_letters(first, last) and "." not in text:
            return False
        if key == "other":
            return not is_tagged(after, "noun", "reference")
        if key in SINGLE_WORDS and self._are_apart(first, last) and text.islower():
            return False
        if key == "overall":
            return after != ","
        if is_tagged(key, *_GRAMMAR) and not is_tagged(key, "result", "average"):
            as_subject = is_tagged(after, "state", "rival_verb") and not is_tagged(
                key, "function", "preposition", "reference"
            )
            return (
                (first > 0 and text[0].isupper())
                or before in _QUOTES
                or (as_subject and not self.names.mention(key).partial)
            )
        return True

    def _phrase(self, first: int) -> tuple[int, str]:
        """The last atom and the key of the longest known phrase that starts here, or of the plain word."""
        found, key = None, ""
        for index in range(first, min(len(self.words), first + _LONGEST_PHRASE)):
            if index > first and self.words[index] in SILENT:
                continue
            key += self.words[index]
            if key not in PHRASE_STARTS:
                break
            # "better than" is one word before a number, and two before a name.
            needs_number = index > first and key in TAGS and TAGS[key] <= _BOUNDS
            if needs_number and not any(atom.start() in self.numbers for atom in self.atoms[index + 1 : index + 2]):
                continue
            if key in SINGLE_WORDS and self._are_apart(first, index):
                continue
            if (key in TAGS or (key in TERMS and not self._are_letters(first, index))) and self._ends_word(index):
                found = (index, key)
        last = first
        while not found and not self._ends_word(last) and last + 1 < len(self.words):
            last += 1
        return found or (last, "".join(self.words[first : last + 1]))

    def _word(self, first: int) -> Token:
        last, key = self._phrase(first)
        tags = {*TAGS.get(key, ()), *(("noun", self.nouns[key]) if key in self.nouns else ())}
        if last > first and is_tagged(self.words[first], "section_noun"):
            tags.add("pointer_noun")
        term = TERMS.get(key) if len(key) > 1 and (key not in TAGS or "result" in tags) else None
        measure = term if term and term.is_measure and term.kind != "count" and key not in self.nouns else None
        if measure:
            tags.add("measure")
        elif not tags and key[0].isalnum():
            counted = term is not None and term.kind == "count"
            # A caption may speak of deviations or lengths, but they are not what its cells hold.
            tags.add("caption_word" if key in self.names.layout.caption.words and not counted else "unknown")
        tags.update(HINTS.get(key, ()))
        start, end = self.atoms[first].start(), self.atoms[last].end()
        return Token(start, end, self.text[start:end], frozenset({*tags, f"={key}"}), measure=measure)

    def _number(self, start: int) -> Token:
        number = self.numbers[start]
        text = self.text[start : number.end]
        if _YEAR.fullmatch(text) and not number.percent:
            return Token(start, number.end, text, frozenset({"year"}))
        named = _PART_OF_NAME.search(self.text[max(0, start - 5) : start]) or (
            number.form != "ordinal" and _NAME_GOES_ON.match(self.text, number.end)
        )
        if named and not (number.decimals and self.text[start - 1 : start] == " "):
            return Token(start, number.end, text, frozenset({"name_part"}))
        tags = TAGS.get(text.casefold(), frozenset()) | {"number", number.form, f"={text.casefold()}"}
        return Token(start, number.end, text, tags, number=number)

    def _spelled_out(self, first: int) -> tuple[int, str]:
        """The last atom and the key of a header that is the initials of capitalised words: `Focal Loss` for `FL`."""
        found, initials = (-1, ""), ""
        for index, atom in enumerate(self.atoms[first : first + _LONGEST_INITIALS], first):
            joined = index == first or self.text[self.atoms[index - 1].end() : atom.start()] in ("", " ")
            if not (joined and atom[0].istitle() and len(atom[0]) > 2) or is_tagged(self.words[index], *_GRAMMAR):
                break
            initials += self.words[index][0]
            if len(initials) > 1 and initials in self.names.initialisms:
                found = (index, initials)
        return found

    def _mention(self, first: int) -> Token | None:
        last, key = self._name(first)
        if not key:
            last, key = self._spelled_out(first)
        shares_stem = self.stem and self._word_at(first - 1) == "/" and self.stem + self.words[first] in self.names
        if not key and shares_stem and self._ends_word(first):
            last, key = first, self.stem + self.words[first]  # ROUGE-1/2/L
        elif key:
            self.stem = "".join(filter(str.isalnum, self.words[first:last]))
        if not key:
            return None
        start, end = self.atoms[first].start(), self.atoms[last].end()
        if self.text.count("(", start, end) > self.text.count(")", start, end) and self._word_at(last + 1) == ")":
            end = self.atoms[last + 1].end()
        removed = (
            self._word_at(first - 1) in ("-", "−", "–")
            or Tokens(self.found[-4:]).has("removal")
            or any(is_tagged(word, "removed") for word in self.words[last + 1 : last + 4])
        )
        return mention_token(start, end, self.text[start:end], self.names.mention(key, removed=removed))

    def tokens(self) -> list[Token]:
        found = self.found
        for index, atom in enumerate(self.atoms):
            if not found or atom.start() >= found[-1].end:
                number = self._number(atom.start()) if atom.start() in self.numbers else None
                readings = (self._mention(index), number, self._word(index))
                found.append(max(filter(None, readings), key=lambda token: token.end))
        return found


def scan(text: str, names: Names) -> Tokens:
    """The tokens, without quotes, list marks such as `(ii)`, and citations that name no row."""
    kept: list[Token] = []
    opened = None
    for token in _Scanner(text, names).tokens():
        if token.text in _QUOTES:
            continue
        kept.append(token)
        if token.has("=(", "=["):
            opened = len(kept) - 1
        elif token.has("=)", "=]"):
            start = max(0, len(kept) - 2) if opened is None else opened
            inside = Tokens(kept[start:])
            cites = inside.has("year") and not inside.has("digits")
            lists = _ENUMERATOR.fullmatch(text, inside[0].start, token.end) and not (start and kept[start - 1].mention)
            if (lists and start == 0) or ((cites or lists) and not inside.has("mention")):
                del kept[start:]
            opened = None
    return Tokens(kept)
