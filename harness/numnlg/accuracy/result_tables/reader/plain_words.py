"""What a few plain words settle, and the network sees too seldom to have learned."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from numnlg.accuracy.result_tables.claims import Cells, Claim, Compare, Outside, Rank, UnknownName, Unread
from numnlg.accuracy.result_tables.contests import axis_of, is_open, lines_on
from numnlg.accuracy.result_tables.forms import amount_of
from numnlg.accuracy.result_tables.lexicon import is_tagged
from numnlg.accuracy.result_tables.reader import names
from numnlg.accuracy.result_tables.reader.tokens import Sentence, Token
from numnlg.accuracy.result_tables.reader.windows import Window
from numnlg.accuracy.result_tables.schema import Schema, across

_PRAISE_REACH = 5
_SETTINGS = ("on", "in", "for")
_MEANS_THE_PART = 0.95
"""The chance that a sentence which names a part, and no removal, speaks of the system that has it."""
_EXCEPTION = re.compile(r"\b(?:except|apart from|aside from|other than|exception|all but|excluding)\b", re.IGNORECASE)
_REMOVAL = re.compile(r"\bw/o\b|(?<!\w)[-−–]|[-−–](?!\w)|\b(?:ablat|drop|leav|tak|turn|switch|variant)", re.IGNORECASE)


def _unknown_name(window: Window, place: int) -> UnknownName:
    """With the nearest number of its sentence that is a cell's."""
    near = sorted(np.flatnonzero(window.sentences == window.sentences[place]), key=lambda i: abs(i - place))
    held = (window.tokens[i].number for i in near if window.figures[i, :, 1].any() and not window.names[i].any())
    return UnknownName(next((amount_of(number) for number in held if number and number.decimals), None))


def _of_speed(claim: Compare | Rank, schema: Schema) -> Claim:
    """A claim to speed that names no line is about the lines of times and speeds, and needs one."""
    axis = across(schema.system_axis)
    if not is_open(schema, claim.own) or lines_on(claim.own, axis) != lines_on(claim.rival, axis):
        return claim
    kinds = [line.measure or schema.caption.measure for line in schema.lines[axis]]
    timed = tuple(index for index, measure in enumerate(kinds) if measure and measure.kind in ("time", "speed"))
    own, rival = (
        Cells(side.rows, timed) if axis == "column" else Cells(timed, side.columns) for side in (claim.own, claim.rival)
    )
    return replace(claim, own=own, rival=rival) if timed else Outside() if all(kinds) else Unread()


def _names_what_is_left_out(claim: Compare, sentence: Sentence, schema: Schema) -> bool:
    """Whether "gating helps" was read as a claim for the row `w/o gating`."""
    lines = schema.lines[schema.system_axis]
    own, rivals = ([lines[i] for i in lines_on(side, schema.system_axis)] for side in (claim.own, claim.rival))
    if len(own) > 1 or len(rivals) > 1 or not own[0].is_ablation or rivals[0].is_ablation:
        return False
    words = {token.word for token in sentence.tokens}
    says_so = _REMOVAL.search(sentence.passage.text) or any(is_tagged(word, "removal", "removed") for word in words)
    return not says_so and not words.isdisjoint(own[0].words - rivals[0].words)


def _among_systems(claim: Rank, window: Window, place: int, schema: Schema) -> Rank:
    """To be the best on Web ranks the systems. Only to do best there can rank a system's own results."""
    axis, words = schema.system_axis, [token.word for token in window.tokens[place - 2 : place + 2]]
    says_so = words[0] in ("is", "are", "was", "remains") and words[1:2] == ["the"] and words[-1] in _SETTINGS
    if not says_so or axis_of(claim) != across(axis):
        return claim
    every = tuple(line for line in range(len(schema.lines[axis])) if line not in lines_on(claim.own, axis))
    rival = Cells(every, claim.own.columns) if axis == "row" else Cells(claim.own.rows, every)
    before = (window.sentences == window.sentences[place]) & (np.arange(len(window.tokens)) < place)
    fits = [
        window.names[before][:, window.grid.slices[each], names.SENTENCE].max(initial=0)
        for each in (axis, across(axis))
    ]
    return replace(claim, rival=rival) if every and fits[0] > fits[1] else claim


def refined(claim: Claim, window: Window, place: int, sentence: Sentence, schema: Schema) -> list[tuple[Claim, float]]:
    """The claims that stand for this one, with their shares of its chance."""
    if isinstance(claim, UnknownName):
        return [(_unknown_name(window, place), 1.0)]
    if isinstance(claim, Compare | Rank) and is_tagged(window.tokens[place].word, "faster", "slower"):
        return [(_of_speed(claim, schema), 1.0)]
    if isinstance(claim, Rank) and claim.direction == "higher" and not claim.negated:
        before = window.tokens[max(0, place - _PRAISE_REACH) : place]
        if any(is_tagged(token.word, "praise") for token in before):
            return [(replace(claim, praised=True), 1.0)]
    if isinstance(claim, Rank) and place > 2:
        return [(_among_systems(claim, window, place, schema), 1.0)]
    if isinstance(claim, Compare) and _names_what_is_left_out(claim, sentence, schema):
        return [(replace(claim, own=claim.rival, rival=claim.own), _MEANS_THE_PART), (claim, 1 - _MEANS_THE_PART)]
    return [(claim, 1.0)]


def has_a_subject(window: Window, schema: Schema) -> bool:
    """Whether any word could tell which system is meant."""
    evidence = window.names[:, window.grid.slices[schema.system_axis], names.NEARBY]
    pointers = ("ours", "authors", "baselines", "system", "superlative", "quantifier")
    is_named = evidence.shape[1] == 1 or bool(evidence.any())
    return is_named or any(is_tagged(token.word, *pointers) for token in window.tokens)


def may_be_excepted(claim: Claim, sentence: Sentence) -> bool:
    """Whether it speaks of several lines, in a sentence that makes an exception."""
    sides = (getattr(claim, side) for side in ("own", "rival") if hasattr(claim, side))
    is_sweeping = any(len(cells.rows) * len(cells.columns) > 1 for cells in sides)
    return is_sweeping and bool(_EXCEPTION.search(sentence.passage.text))


def settings(window: Window) -> Iterator[Token]:
    """The numbers in phrases such as "for 30 epochs" that no header, cell or caption has."""
    tokens: Sequence[Token] = window.tokens
    for place in range(max(1, window.first), len(tokens) - 1):
        before, token, after = tokens[place - 1 : place + 2]
        if token.number and token.number.form == "digits" and not 1950 < token.number.value < 2040:
            is_amount = is_tagged(before.word, "preposition", "attain", "addition") and after.word.isalpha()
            is_known = (
                window.copied[place] or window.names[place : place + 2].any() or window.figures[place, :, 1].any()
            )
            if is_amount and not is_known and not is_tagged(after.word, "preposition", "separator"):
                yield token
