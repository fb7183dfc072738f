"""Pairs of numbers that set the teams against each other, and margins: of the game, a period or a statistic."""

from collections.abc import Iterator, Sequence

from numnlg.accuracy.box_scores.box_score import QUARTERS, Line, Team
from numnlg.accuracy.box_scores.claim import Claim, Contradiction, OpenClaim, at, cells, check_number
from numnlg.accuracy.box_scores.rules.vocabulary import (
    EARLIER_GAME,
    NOUNS,
    PERIOD,
    PERIODS,
    is_about_earlier_game,
    periods_near,
    shot_at,
)
from numnlg.accuracy.box_scores.sentence import Sentence

_AHEAD = r"out ?(?:scor|rebound|assist|pac)\w+"
_STATISTICS = {
    "REB": r"(?:out ?)?rebound\w*|boards|glass",
    "AST": r"(?:out ?)?assist\w*",
    "TO": r"turnovers?",
}
_NOT_IN_BOX_SCORE = (
    r"run|spurt|paint|bench|fast ?break|second chance|series|overtime period|in overtime(?! [,.]| on| at)"
)
_LOWEST_FINAL_SCORE = 70
_BREAKS = {
    1: r"(?:after|at the end of) the first (?:quarter|period)",
    2: r"(?:at|by|(?:going |heading )?into) (?:the )?(?:half ?time|half|break|intermission)",
    3: r"(?:after|at the end of) the third|(?:(?:going |heading )?into|entering) the (?:fourth|final)",
}


def _total(team: Line, columns: Sequence[str]) -> int:
    return sum(team[column] for column in columns)


def _pair(sentence: Sentence, first: int, team: Team, columns: Sequence[str], what: str) -> list[Contradiction]:
    teams = team, sentence.box_score.opponent_of(team)
    explanation = f"{what}: " + ", ".join(f"{side.name} {_total(side, columns)}" for side in teams)
    return [
        wrong
        for position, side in zip((first, first + 2), teams, strict=True)
        for wrong in check_number(sentence, position, _total(side, columns), explanation, cells([side], *columns))
    ]


def _contest(sentence: Sentence, first: int, team: Team, columns: Sequence[str], what: str) -> list[Contradiction]:
    """The subject's number comes first, unless it is said to be behind: then either order is idiomatic."""
    other = sentence.box_score.opponent_of(team)
    verbs = sentence.find(_AHEAD, range(first))
    if not verbs or sentence.follows("were|was|being|getting|got", verbs[-1].words.start):
        orders = [_pair(sentence, first, side, columns, what) for side in (team, other)]
        return orders[0] if sentence.has("lead|winning|won|advantage|edge") else min(orders, key=len)
    wrong = _pair(sentence, first, team, columns, what)
    if _total(team, columns) <= _total(other, columns):
        explanation = f"{what}: {team.name} {_total(team, columns)}, {other.name} {_total(other, columns)}"
        wrong.append(Contradiction(verbs[-1].words, "word", explanation, cells([team, other], *columns)))
    return wrong


def _measures(sentence: Sentence, position: int) -> list[tuple[Sequence[str], str]]:
    """What a pair or a margin at this position may measure, the likeliest first."""
    clause = sentence.clause(position)
    for within in (clause, None):
        for column, pattern in _STATISTICS.items():
            if sentence.has(pattern, within) and not sentence.has(r"out ?scor\w+|lead", clause):
                return [] if sentence.has("offensive|defensive", clause) else [([column], NOUNS[column])]
    return [(PERIODS[period][1], f"points in {period}") for period in periods_near(sentence, position)]


def _undecided(first: int) -> Iterator[OpenClaim]:
    for position in (first, first + 2):
        yield OpenClaim(at(position), "number", "game flow", "the box score does not hold this score")


def _is_final_score(sentence: Sentence, first: int) -> bool:
    large = [sentence.value(position) >= _LOWEST_FINAL_SCORE for position in (first, first + 2)]
    of_a_period = sentence.has(f"{PERIOD}|quarters|periods", range(first, first + 9))
    return not of_a_period and (all(large) or (any(large) and sentence.has("defeated|beat", range(first))))


def pairs(sentence: Sentence) -> Iterator[Claim]:
    box_score = sentence.box_score
    for match in sentence.find(r"NUM (?:-|to) NUM", sentence.past):
        first = match.words.start
        if sentence.follows(r"TEAM \(|to|now|at", first) or shot_at(sentence, first + 3):
            continue
        if is_about_earlier_game(sentence, first):
            yield from _undecided(first)
            continue
        if _is_final_score(sentence, first):
            sides = box_score.winner, box_score.opponent_of(box_score.winner)
            yield from min((_pair(sentence, first, side, ["PTS"], "final score") for side in sides), key=len)
            continue
        if sentence.owners(first) is not None or sentence.precedes(r"\( NUM percent", first + 3):
            continue
        team, measures = sentence.subject(first), _measures(sentence, first)
        if sentence.has("(?:final|last|first) NUM (?:quarters|periods)", range(first, first + 9)):
            measures = []
        if team and measures and not sentence.has(_NOT_IN_BOX_SCORE, sentence.clause(first)):
            readings = [_contest(sentence, first, team, *measure) for measure in measures]
            yield from readings[0] if all(readings) else []
        else:
            yield from _undecided(first)


def margins(sentence: Sentence) -> Iterator[Claim]:
    box_score = sentence.box_score
    winner, loser = box_score.winner, box_score.opponent_of(box_score.winner)
    for match in sentence.find(r"NUM point (?:road |home |blowout )?(?:win|victory|loss|defeat)", sentence.past):
        if not sentence.has(EARLIER_GAME):
            margin = winner["PTS"] - loser["PTS"]
            explanation = f"the {winner.name} won by {margin}"
            yield from check_number(sentence, match.words.start, margin, explanation, cells([winner, loser], "PTS"))
    for match in sentence.find(rf"{_AHEAD} (?:<team><record> |them )?by NUM(?! -| to NUM)", sentence.past):
        position = match.words[-1]
        if measures := _measures(sentence, position):
            columns, what = measures[0]
            margin = abs(_total(winner, columns) - _total(loser, columns))
            explanation = f"the difference in {what} was {margin}"
            yield from check_number(sentence, position, margin, explanation, cells([winner, loser], *columns))


def gaps(sentence: Sentence) -> Iterator[Claim]:
    """`a five-point lead at halftime`, `a one-point game after three quarters`."""
    for match in sentence.find("NUM point (?:game|lead|deficit|advantage)", sentence.past):
        position = match.words.start
        ended = next((n for n, ending in _BREAKS.items() if sentence.precedes(ending, match.words.stop)), None)
        if ended and not is_about_earlier_game(sentence, position):
            teams = sentence.box_score.teams
            gap = abs(_total(teams[0], QUARTERS[:ended]) - _total(teams[1], QUARTERS[:ended]))
            explanation = f"the gap after quarter {ended} was {gap}"
            yield from check_number(sentence, position, gap, explanation, cells(teams, *QUARTERS[:ended]))


def period_points(sentence: Sentence) -> Iterator[Claim]:
    """`a 33-point first quarter`, `scored 20 points in the third quarter`."""
    for match in sentence.find(rf"NUM (?:point|points in the) (?:{PERIOD})(?! lead| deficit)", sentence.past):
        position = match.words.start
        team = sentence.subject(position)
        if team and sentence.owners(position) is None and not sentence.follows("by|than|as|-", position):
            if sentence.has(r"h[eo]ld\w*|limit\w*|allow\w*", range(sentence.clause(position).start, position)):
                team = sentence.box_score.opponent_of(team)
            for period in periods_near(sentence, position)[:1]:
                columns = PERIODS[period][1]
                explanation = f"the {team.name} scored {_total(team, columns)} in {period}"
                yield from check_number(sentence, position, _total(team, columns), explanation, cells([team], *columns))


def overtime(sentence: Sentence) -> Iterator[Claim]:
    teams = sentence.box_score.teams
    if all(_total(team, QUARTERS) == team["PTS"] for team in teams) and not sentence.has(EARLIER_GAME):
        for match in sentence.find("(?<!to )(?<!force )overtime", sentence.past):
            explanation = "the four quarters add up to the final score"
            yield Contradiction(match.words, "word", explanation, cells(teams, *QUARTERS, "PTS"))


RULES = (pairs, margins, gaps, period_points, overtime)
