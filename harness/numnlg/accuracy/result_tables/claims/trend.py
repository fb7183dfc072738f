"""Accuracy rises as the number of heads grows; increasing the beam size improves BLEU; more layers help."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from numnlg.accuracy.result_tables.claims.claim import Claim, undecided
from numnlg.accuracy.result_tables.claims.directions import QUALITY, direction_of, relevant, sign_of
from numnlg.accuracy.result_tables.claims.sides import is_negated
from numnlg.accuracy.result_tables.claims.tally import Outcome, quantifier, tally
from numnlg.accuracy.result_tables.clauses import Clause, is_verb, verb_of
from numnlg.accuracy.result_tables.layout import AXES, Layout, across
from numnlg.accuracy.result_tables.lexicon import TAGS
from numnlg.accuracy.result_tables.scope import Contest, alternatives, value
from numnlg.accuracy.result_tables.tokens import LIGHT, Tokens, mentions
from numnlg.tables import Axis, parse_cell

_STEP = re.compile(r"\d[\d,]*(?:\.\d+)?[kKMB]?")
_SHORTEST_SERIES = 3


def _series(layout: Layout, axis: Axis) -> Iterator[tuple[set[str], list[int]]]:
    """Lines whose headers differ only in one number, in its order, with the words that say what the number is."""
    groups = defaultdict(list)
    for index, line in enumerate(layout.lines[axis]):
        steps = _STEP.findall(line.name)
        if len(steps) == 1 and not line.measure:
            groups[_STEP.sub("", line.name).casefold().removesuffix("s")].append((value(parse_cell(steps[0])), index))
    shared = [word for label in layout.shared[axis] for word in label.words]
    for pattern, steps_of in groups.items():
        if len(dict(steps_of)) == len(steps_of) >= _SHORTEST_SERIES:
            words = {
                word.removesuffix("s")
                for word in (*re.findall(r"\w+", pattern), *shared)
                if word not in TAGS or word == "size"
            }
            yield words, [index for _, index in sorted(steps_of)]


def _driver(tokens: Tokens, words: set[str]) -> tuple[int, int] | None:
    """Where the word is that says how the quantity moves, and 1 if it grows or -1 if it shrinks."""
    for index, token in enumerate(tokens):
        if words & {word.removesuffix("s") for word in re.findall(r"\w+", token.word)}:
            skipped = (*LIGHT, "=of", "=number", "=amount", "unknown", "caption_word", "=size", "mention")
            for near in (tokens.before(index, *skipped), tokens.after(index, *skipped, "state")):
                if tokens.at(near).has("higher", "lower", "addition") and not (
                    near > index and not tokens.part(0, index).has("=as", "=when")
                ):
                    return near, -1 if tokens[near].has("lower") else 1
            if tokens.at(tokens.before(index, *skipped)).has("=with"):
                return index, 1
    return None


def _is_about_a_part(tokens: Tokens, axis: Axis) -> bool:
    """Whether the trend is that of some of the steps (`then falls`, `beyond 6 layers`), or that of the gains."""
    nouns = [index for index in tokens.where("change_noun", "gap", "=benefit") if not is_verb(tokens, index)]
    of_gains = any(index < verb_of(tokens) or tokens.at(index - 1).has("comparative") for index in nouns)
    return of_gains or tokens.has("phase") or any(len(m.lines) == 1 and m.axis == axis for m in mentions(tokens))


def trends(clause: Clause) -> Iterator[Claim]:
    tokens, layout = clause.tokens, clause.layout
    if not tokens.has("change_verb", "comparative") or tokens.has("digits"):
        return
    for axis in AXES:
        for words, lines in _series(layout, axis):
            if not (driver := _driver(tokens, words)):
                continue
            effects = [
                i
                for i, token in enumerate(tokens)
                if i != driver[0] and (token.has("comparative") or (token.has("change_verb") and is_verb(tokens, i)))
            ]
            if effects and _is_about_a_part(tokens, axis):
                yield undecided(tokens[effects[0]], "trend", "the checker cannot tell which steps or gains are meant")
                return
            if effects:
                yield _verify(clause, effects[0], axis, lines[:: driver[1]])
                if tokens[driver[0]].has("higher", "lower"):
                    yield undecided(tokens[driver[0]], "trend", "")
                return


def _verify(clause: Clause, index: int, axis: Axis, lines: list[int]) -> Claim:
    tokens, layout = clause.tokens, clause.layout
    direction = direction_of(tokens[index])
    if not tokens.has("metric"):
        direction = QUALITY.get(direction, direction)
    steadily = quantifier(tokens) == "every" or tokens.has("=steadily", "=monotonically")

    def judge(contest: Contest) -> Outcome:
        sign = sign_of(layout, direction, contest.own[0])
        steps = [sign * (value(later) - value(earlier)) for earlier, later in pairwise(contest.own)]
        if min(steps) >= 0 and sum(steps) > 0:
            return Outcome(True, contest.own)
        return Outcome(False if sum(steps) <= 0 or steadily else None, contest.own)

    cases = []
    for crossing in alternatives(layout, across(axis), [mentions(tokens), clause.inherited]):
        runs = (
            tuple(cell for i in lines if (cell := layout.cell(axis, i, line)).number is not None)
            for line in sorted(crossing)
        )
        long_runs = (run for run in runs if len(run) >= _SHORTEST_SERIES)
        contests = [Contest(run, run, True, True, layout.polarity(run[0])) for run in long_runs]
        cases.append(relevant(layout, contests, direction))
    return tally(clause, tokens[index], "trend", cases, judge, (), negated=is_negated(tokens, index))
