"""Name errors: a system, metric or data set that the table lacks is given one of its values."""

import re
from collections.abc import Sequence
from dataclasses import replace

from rapidfuzz import fuzz

from numnlg.accuracy.result_tables.claims.claim import Claim, stated, undecided
from numnlg.accuracy.result_tables.clauses import Clause
from numnlg.accuracy.result_tables.layout import across
from numnlg.accuracy.result_tables.lexicon import TAGS, TERMS
from numnlg.accuracy.result_tables.tokens import Token, Tokens
from numnlg.tables import Cell

_ORDINARY_WORD = re.compile(r"[a-z]{3,}(?:ing|tion|sion|ment|ness|ity|ed|ly|ive|al|ous|[^s]s)")
_VAGUE = [TERMS[word] for word in ("correlation", "error", "similarity", "loss", "diversity", "coverage")]
_AROUND_A_NAME = (
    *("determiner", "adverb", "system", "setting", "result", "metric"),
    *("='s", "=of", "=:", "=large", "=base", "=small"),
)
_LONGEST_NAME = 3
_RESEMBLANCE = 75


def _name(words: Tokens) -> Token | None:
    """The words as one token, if they read as a proper name."""
    core = Tokens(token for token in words if not token.has(*_AROUND_A_NAME))
    if not 0 < len(core) <= _LONGEST_NAME or not core.only("unknown", "name_part"):
        return None
    text = " ".join(token.text for token in core)
    inner_capitals = any(character.isupper() or character.isdigit() for character in text[1:])
    capitalised = text[0].isupper() and core[0].start > 0
    # Lower-cased text leaves only the grammar: one odd word, with no article or with a noun such as "model".
    odd_word = len(core) == 1 and not _ORDINARY_WORD.fullmatch(text.lower()) and not words.has("=a", "=an")
    used_as_name = not words.has("determiner") or words.has("system", "setting")
    if inner_capitals or capitalised or (odd_word and used_as_name):
        return replace(core[0], end=core[-1].end, text=text)
    return None


def _resembles(name: Token, header: str) -> bool:
    """Whether the name could be a short or long form of the header."""
    one, other = (re.sub(r"[\W_]", "", text.casefold()) for text in (name.text, header))
    short, long = sorted((one, other), key=len)
    letters = iter(long)
    abbreviates = short[:1] == long[:1] and all(letter in letters for letter in short)
    return abbreviates or fuzz.ratio(one, other) >= _RESEMBLANCE


def _name_error(clause: Clause, name: Token, cell: Cell, correction: str) -> Claim:
    explanation = f"the table has no {name.text}; {stated(clause, [cell])}"
    return Claim(name, "value", "contradicted", explanation, (cell,), "name", correction or None)


def unknown_system(clause: Clause, number: Token, matching: Sequence[Cell]) -> Claim | None:
    """For a number that some cells hold, the error of giving it to a system that the table lacks."""
    name, layout = _name(clause.stranger), clause.layout
    if not (name and matching and number.number and (number.number.decimals or clause.tokens.has("metric"))):
        return None
    lines = [layout.lines[layout.system_axis][layout.place(cell)[0]] for cell in matching]
    # A row that is only called "Ours" or "Kim et al." may go by any name in the text.
    nameless = any(all(word in TAGS or word.isdigit() for word in line.words) or "al" in line.words for line in lines)
    if nameless or clause.doubt or any(_resembles(name, line.name) for line in lines):
        return None
    return _name_error(clause, name, matching[0], layout.system_of(matching[0]))


def unknown_setting(clause: Clause, cell: Cell) -> Claim | None:
    """For a value that is right for its system, the error of giving it a metric or data set that it does not have."""
    layout, tokens = clause.layout, clause.tokens
    line = layout.lines[across(layout.system_axis)][layout.place(cell)[1]]
    word = tokens.at(tokens.find("measure"))
    specific = word.measure and word.measure.kind in ("higher", "lower") and word.measure not in _VAGUE
    if specific and layout.measure(cell) and word.measure not in layout.caption.measures and not tokens.has("metric"):
        return _name_error(clause, word, cell, line.name)
    name = _name(clause.foreign)
    if not name or tokens.has("place_name"):
        return None
    if not tokens.previous(tokens.index(clause.foreign[0]), "determiner").has("=on"):
        return None
    places = [
        word for word in line.words if word.isalpha() and len(word) > 1 and word not in TERMS and word not in TAGS
    ]
    if places and not any(_resembles(name, place) for place in (*places, line.name)):
        return _name_error(clause, name, cell, line.name)
    return undecided(name, "value", f"{stated(clause, [cell])}, but the table does not name {name.text}")
