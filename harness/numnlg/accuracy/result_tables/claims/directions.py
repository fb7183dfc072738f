"""What "better", "lower" and "faster" mean for a cell, and when such a word is about results at all."""

from numnlg.accuracy.result_tables.layout import Layout
from numnlg.accuracy.result_tables.scope import Case
from numnlg.accuracy.result_tables.tokens import LIGHT, Token, Tokens
from numnlg.tables import Cell

DIRECTIONS = ("better", "worse", "higher", "lower", "faster", "slower", "lighter", "heavier")
OPPOSITE = {one: DIRECTIONS[index ^ 1] for index, one in enumerate(DIRECTIONS)}
QUALITY = {"higher": "better", "lower": "worse"}
_COSTS = {"faster": {"time": -1, "speed": 1}, "lighter": {"size": -1}}


def direction_of(token: Token) -> str:
    return next((direction for direction in DIRECTIONS if token.has(direction)), "better")


def sign_of(layout: Layout, direction: str, cell: Cell) -> int:
    """1 if the direction means a higher number in this cell, -1 if a lower one, and 0 if it does not apply."""
    if DIRECTIONS.index(direction) % 2:
        return -sign_of(layout, OPPOSITE[direction], cell)
    if direction in _COSTS:
        return _COSTS[direction].get(layout.kind(cell), 0)
    return layout.polarity(cell) if direction == "better" else 1


def relevant(layout: Layout, case: Case, direction: str) -> Case:
    """The contests that the direction speaks of. Sizes, times and counts only matter where nothing else is named."""
    usable = [contest for contest in case if sign_of(layout, direction, contest.own[0])]
    for kinds in [("higher",), ("lower",)] if direction in QUALITY else [("higher", "lower")]:
        if chosen := [contest for contest in usable if layout.kind(contest.own[0]) in kinds]:
            return chosen
    return usable


def measured_direction(tokens: Tokens, index: int) -> str | None:
    """The direction of a comparing word, or None if it measures something other than results (`a larger corpus`)."""
    token, direction = tokens[index], direction_of(tokens[index])
    adjective = token.has("comparative", "superlative")
    if (adjective or token.has("change_verb")) and tokens.next(index, *LIGHT).has("unknown"):
        return None
    if token.has("difficulty") and tokens.at(index + 1).has("=to"):
        return None
    if direction not in QUALITY:
        return direction
    first = tokens.after(index, "=in", "=or", "parity") - 1
    noun = tokens.next(
        first, *LIGHT, "possessive", "=of", "=number", *(("caption_word",) if token.has("amount") else ())
    )
    if noun.has("metric") and tokens.next(index, *LIGHT, "mention").has("=error", "=errors", "=errorrate"):
        return OPPOSITE[QUALITY[direction]]  # To reduce the LAS error is to improve LAS.
    if (
        noun.has("goodness")
        or tokens.at(index - 1).has("=performance")
        or (tokens.part(0, index).has("goodness") and not tokens.has("metric", "measure"))
    ):
        return QUALITY[direction]
    if token.has("amount") and not noun.has("metric", "measure"):
        return None
    if adjective and noun.has("system", "setting", "gap", "change_noun") and not noun.has("result"):
        return ("heavier" if direction == "higher" else "lighter") if token.has("bulk") and noun.has("system") else None
    own_words = tokens.part(0, tokens.find("separator", start=tokens.find("standard", start=index)))
    by_points = any(word.number and not word.number.times for word in own_words) and not own_words.has("times")
    if token.has("bulk") and not (by_points or own_words.has("metric", "result", "measure", "place_name")):
        return "heavier" if direction == "higher" else "lighter"
    return direction
