"""Stage 1: a sentence becomes tokens, and those that name rows, columns or metrics are linked to them."""

import re
from dataclasses import replace

from numnlg.accuracy.numbers import read_numbers
from numnlg.accuracy.result_tables.headers import KEPT_MARKS
from numnlg.accuracy.result_tables.layout import AXES
from numnlg.accuracy.result_tables.lexicon import ATOM, PHRASE_STARTS, SILENT, TAGS, TERMS, is_tagged
from numnlg.accuracy.result_tables.names import Names
from numnlg.accuracy.result_tables.references import join_mentions, link_references
from numnlg.accuracy.result_tables.tokens import Token, Tokens, mention_token

_LONGEST_NAME = 40
_GRAMMAR = (
    *("preposition", "link", "verb", "quantifier", "superlative", "comparative", "parity", "bound"),
    *("change_verb", "change_noun", "rival_verb", "determiner", "separator", "negation", "pronoun", "pointer", "unit"),
)
_BOUNDS = {"bound", "approximate", "at_least", "at_most", "up_to"}
_BEFORE_NUMERIC_LABEL = ("with", "at", "using", "=", "on", "for", "only")
_YEAR = re.compile(r"(?:19[5-9]|20[0-3])\d[a-z]?")
_ENUMERATOR = re.compile(r"\(? ?(?:[ivx]{1,3}|\d|[a-h]) ?\)|\[\d{1,3}(?:, ?\d{1,3})*\]")
_PART_OF_NAME = re.compile(r"(?:[^\W\d]|\w\))(?:[-‐_@^/]| - | @ )$")
_NAME_GOES_ON = re.compile(r"(?:[-‐]| - )(?!(?:points?|fold|pts?|percent|percentage|to)\b)[^\W\d]")


class _Scanner:
    """Takes the longest reading at each place: a header's name, a number, a known phrase or a plain word."""

    def __init__(self, text: str, names: Names) -> None:
        self.text = text
        self.names = names
        self.atoms = list(ATOM.finditer(text))
        self.words = [atom[0].casefold() for atom in self.atoms]
        self.numbers = {number.start: number for number in read_numbers(text)}
        self.inside_number = {i for number in self.numbers.values() for i in range(number.start + 1, number.end)}
        self.nouns = {
            form: "system" if axis == names.layout.system_axis else "setting"
            for axis in AXES
            for label in names.layout.shared[axis]
            for form in (label.words[-1].removesuffix("s"), label.words[-1].removesuffix("s") + "s")
            if len(form) > 3
        }

    def _ends_word(self, index: int) -> bool:
        end = self.atoms[index].end()
        joined = self.words[index][-1].isalnum() and self.text[end : end + 1].isalnum()
        return not joined and end not in self.inside_number

    def _name(self, first: int) -> tuple[int, str]:
        """The last atom and the key of the longest name that starts here."""
        found = (-1, "")
        if not (self.words[first][0].isalnum() or self.words[first] in KEPT_MARKS):
            return found
        keys = {""}
        for index in range(first, min(len(self.words), first + _LONGEST_NAME)):
            word = self.words[index]
            if word == "−" and self.atoms[index].start() == self.atoms[index - 1].end():
                word = "minus"
            if word in ";," and not _YEAR.match("".join(self.words[index + 1 : index + 2])):
                break
            if word[0].isalnum() or word in KEPT_MARKS:
                spellings = {word, self.names.spelling(word)}
                keys = {key + spelling for key in keys for spelling in spellings} & self.names.starts
                if not keys:
                    break
                known = sorted(key for key in keys if key in self.names and self._may_name(key, first, index))
                if known and self._ends_word(index):
                    found = (index, known[0])
        return found

    def _may_name(self, key: str, first: int, last: int) -> bool:
        text = self.text[self.atoms[first].start() : self.atoms[last].end()]
        before, after = self.words[first - 1] if first else "", "".join(self.words[last + 1 : last + 2])
        if key.isdigit():
            counts = after.isalpha() and (after in self.nouns or after not in TAGS) and after not in TERMS
            if _YEAR.fullmatch(key):
                return before not in ",(."
            return before == "=" or (text.isdigit() and counts) or (before in _BEFORE_NUMERIC_LABEL and text.isdigit())
        if len(key) == 1:
            return after not in ("<", "=", ">", "-") and before not in "'’" and (text.isupper() or key not in "ai")
        if key == "overall":
            return after != ","
        if is_tagged(key, *_GRAMMAR) and not is_tagged(key, "result", "average"):
            return (first > 0 and text[0].isupper()) or before in ('"', "“")
        return True

    def _number_follows(self, index: int) -> bool:
        return any(atom.start() in self.numbers for atom in self.atoms[index + 1 : index + 2])

    def _phrase(self, first: int) -> tuple[int, str]:
        found, key = (first, self.words[first]), ""
        for index in range(first, len(self.words)):
            if index == first or self.words[index] not in SILENT:
                key += self.words[index]
                if key not in PHRASE_STARTS:
                    break
                # "better than" is one word before a number, and two before a name.
                bounds_nothing = (
                    index > first and TAGS.get(key, frozenset({""})) <= _BOUNDS and not self._number_follows(index)
                )
                if (key in TAGS or key in TERMS) and self._ends_word(index) and not bounds_nothing:
                    found = (index, key)
        return found

    def _word(self, first: int, last: int, key: str) -> Token:
        while not self._ends_word(last) and last + 1 < len(self.words):
            last, key = last + 1, key + self.words[last + 1]
        tags = set(TAGS.get(key, ())) | {f"={key}"}
        if key in self.nouns:
            tags |= {"noun", self.nouns[key]}
        if key in TERMS and TERMS[key].is_measure and len(key) > 1 and (key not in TAGS or "result" in tags):
            tags |= {"measure"} if TERMS[key].kind != "count" else set()
        if len(tags) == 1 and key[0].isalnum():
            tags.add("caption_word" if key in self.names.layout.caption_words else "unknown")
        start, end = self.atoms[first].start(), self.atoms[last].end()
        return Token(start, end, self.text[start:end], frozenset(tags))

    def _number(self, start: int) -> Token:
        number = self.numbers[start]
        text = self.text[start : number.end]
        named = _PART_OF_NAME.search(self.text[max(0, start - 5) : start]) or (
            number.form != "ordinal" and _NAME_GOES_ON.match(self.text, number.end)
        )
        if _YEAR.fullmatch(text) and not number.percent:
            return Token(start, number.end, text, frozenset({"year"}), number=number)
        if named and not (number.decimals and self.text[start - 1 : start] == " "):
            return Token(start, number.end, text, frozenset({"name_part"}))
        tags = TAGS.get(text.casefold(), frozenset()) | {"number", number.form, f"={text.casefold()}"}
        return Token(start, number.end, text, tags, number=number)

    def tokens(self) -> list[Token]:
        found: list[Token] = []
        for index, atom in enumerate(self.atoms):
            start = atom.start()
            if found and start < found[-1].end:
                continue
            readings = [self._word(index, *self._phrase(index))]
            if start in self.numbers:
                readings.insert(0, self._number(start))
            last, key = self._name(index)
            if key:
                end = self.atoms[last].end()
                if self.text.count("(", start, end) > self.text.count(")", start, end):
                    end += len(closing[0]) if (closing := re.match(r" ?\)", self.text[end : end + 2])) else 0
                removed = Tokens(found[-4:]).has("removal")
                readings.insert(
                    0, mention_token(start, end, self.text[start:end], self.names.mention(key, removed=removed))
                )
            found.append(max(readings, key=lambda token: token.end))
        return found


def _without_asides(tokens: list[Token], text: str) -> list[Token]:
    """Drop citations that name no row, list marks such as `(ii)`, quotes, and hyphens that join nothing known."""
    kept: list[Token] = []
    opened = None
    for token in tokens:
        kept.append(token)
        if token.has("=(", "=["):
            opened = len(kept) - 1
        elif token.has("=)", "=]"):
            start = opened if opened is not None else max(0, len(kept) - 2)
            inside = Tokens(kept[start:])
            cites = inside.has("year") and not inside.has("mention", "digits")
            if cites or (
                _ENUMERATOR.fullmatch(text, inside[0].start, token.end)
                and not inside.has("mention")
                and (start == 0 or not kept[start - 1].has("mention"))
            ):
                del kept[start:]
            opened = None
    return [token for token in kept if token.text not in ('"', "“", "”", "‘", "’", "'", "†", "‡")]


def _doubt_longer_names(tokens: list[Token]) -> list[Token]:
    """`BERT-tiny` and `BERT with adapters` are not the table's `BERT`, for all that the checker knows."""
    run = Tokens(tokens)
    for index, token in enumerate(run):
        if token.mention and token.mention.is_system:
            after, before = run.at(index + 1), run.at(index - 1)
            tail = run.at(run.after(index + 1, "determiner", "modifier"))
            extended = after.has("=-", "=+", "=with", "=without", "=wo", "=using", "=_") and (
                tail.has("unknown", "name_part", "caption_word") and not tail.has("=based")
            )
            if extended or (before.has("=-", "=+") and run.at(index - 2).has("unknown", "name_part", "=non")):
                tokens[index] = replace(token, mention=replace(token.mention, sure=False))
    return tokens


def link(text: str, names: Names) -> Tokens:
    """The sentence's tokens. A noun phrase that points at the table is a single token with a mention."""
    tokens = _without_asides(_Scanner(text, names).tokens(), text)
    tokens = join_mentions(link_references(join_mentions(tokens, text), text, names.layout), text)
    return Tokens(token for token in _doubt_longer_names(tokens) if not token.has("=-") or _is_dash(token, text))


def _is_dash(token: Token, text: str) -> bool:
    """Whether a hyphen stands next to a number, where it makes a range, rather than inside a compound."""
    return text[token.end : token.end + 2].strip()[:1].isdigit()
