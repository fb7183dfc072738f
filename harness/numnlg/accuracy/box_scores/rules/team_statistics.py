"""A team's percentages, counts and record, and who won a statistic."""

from collections.abc import Iterator

from numnlg.accuracy.box_scores.box_score import Team
from numnlg.accuracy.box_scores.claim import Claim, Contradiction, OpenClaim, at, cells, check_number
from numnlg.accuracy.box_scores.rules.vocabulary import (
    COUNT,
    HEDGE,
    NOUNS,
    PART_OF_GAME,
    PERIOD,
    count_at,
    counted,
    is_about_other_games,
    shot_at,
)
from numnlg.accuracy.box_scores.sentence import Sentence

_IMPOSING = r"h[eo]ld\w*|limit\w*|forc\w+|elicit\w*|caus\w+|allow\w*|surrender\w*"
# Both numbers of a record are one slip, so a wrong record weighs no more than a wrong name.
_HALF = 0.5


def _team_meant(sentence: Sentence, position: int) -> Team | None:
    """The subject, or after `held`, `forced` and the like its opponent."""
    if sentence.owners(position) is not None:
        return None
    owner = sentence.find(r"(?:for|by|from) <team>", range(position + 2, position + 3))
    if owner or sentence.follows("TEAM 's?", position):
        return sentence.team(owner[0].words[-1] if owner else position - 2)
    verbs = sentence.find(_IMPOSING, range(sentence.clause(position).start, position))
    subject = sentence.subject(position)
    if not verbs or sentence.follows("were|was", verbs[-1].words.start):
        return subject
    since = range(verbs[-1].words.stop, position)
    if sentence.has(r"(?:and|,) (?:shot|shooting|hit|made|committed|committing|had)", since):
        return subject
    objects = sentence.positions("TEAM", since)
    return sentence.team(objects[0]) if objects else subject and sentence.box_score.opponent_of(subject)


def _may_be_a_players(sentence: Sentence, position: int) -> bool:
    is_unnamed = sentence.subject_position(position) is None and not sentence.has("they|the team", range(position))
    later = sentence.has("(?:from|by) PLAYER", range(position, sentence.clause(position).stop))
    return later or (is_unnamed and sentence.before.follows_player)


def percentages(sentence: Sentence) -> Iterator[Claim]:
    shot = None
    for match in sentence.find(r"NUM percent(?: \))?", sentence.past):
        position = match.words.start
        # "..., while the Suns shot 41 percent" speaks of the same kind of shot as before.
        earlier = range(sentence.clause(position).start, position)
        named_before = sentence.has("long range|3pt|arc|deep|downtown", earlier) or sentence.follows(
            r"(?:long range|3pt \w+|arc|deep|downtown) , where(?: \w+){1,4}", position
        )
        implied = "FG3" if named_before else shot or ("FG" if sentence.has("shot|shooting", earlier) else None)
        shot = shot_at(sentence, match.words.stop) or implied
        team = _team_meant(sentence, position)
        if team is None or shot is None or sentence.follows(HEDGE, position) or sentence.has("respectively"):
            continue
        actual = team[f"{shot}_PCT"]
        if is_about_other_games(sentence, position) or sentence.has(PERIOD, range(position, position + 8)):
            yield OpenClaim(at(position), "number", "game flow", "the box score has only whole-game percentages")
        elif abs(sentence.value(position) - actual) >= 1:
            explanation = f"the {team.name} made {actual} percent of their {NOUNS[shot]}"
            yield from check_number(sentence, position, actual, explanation, cells([team], f"{shot}_PCT"))


def counts(sentence: Sentence) -> Iterator[Claim]:
    column = None
    pattern = rf"(?P<amount>NUM) (?:(?:team |total )?(?P<noun>{COUNT})|of their own|themselves|(?P<times>times))"
    for match in sentence.find(pattern, sentence.past):
        position = match["amount"].start
        if match["noun"]:
            column = count_at(sentence, match["noun"].start)
        elif match["times"]:
            column = "TO" if sentence.has(r"turn\w* (?:the ball|it) over") else None
        team = _team_meant(sentence, position)
        if team is None or column in (None, "MIN") or sentence.follows(f"NUM (?:-|of|for)|by|{HEDGE}", position):
            continue
        if _may_be_a_players(sentence, position) or is_about_other_games(sentence, position):
            continue
        if sentence.has(PART_OF_GAME, sentence.clause(position)):
            continue
        # A small number of points is a lead or a run, not a total.
        if column is None or (column == "PTS" and sentence.value(position) < 60):
            continue
        explanation = f"the {team.name} had {counted(team[column], column)}"
        yield from check_number(sentence, position, team[column], explanation, cells([team], column))


def records(sentence: Sentence) -> Iterator[Claim]:
    pattern = (
        r"(?P<team>TEAM) \( NUM - NUM(?= \))"
        r"|(?:improv|mov|f[ae]ll|drop|slip|climb)\w* to NUM - NUM(?! (?:at|on the road|in))"
        r"|(?:now|sit at|stand at) NUM - NUM(?= on the (?:season|year)| overall| [,.])"
    )
    for match in sentence.find(pattern):
        wins, losses = match.words[-3], match.words[-1]
        team = sentence.team(match["team"].start) if match["team"] else sentence.subject(wins)
        for position, column in ((wins, "WINS"), (losses, "LOSSES")):
            if team is None or (position in sentence.future and sentence.is_object(match.words.start)):
                yield OpenClaim(at(position), "number", "other record", "needs the standings", doubtful=True)
            else:
                explanation = f"the {team.name} are {team['WINS']}-{team['LOSSES']}"
                source = cells([team], column)
                yield from check_number(sentence, position, team[column], explanation, source, weight=_HALF)


def superiority(sentence: Sentence) -> Iterator[Claim]:
    """`the superior shooters`."""
    for match in sentence.find(r"(?P<word>superior|better) (?:shooters|shooting team)|(?P<verb>out ?shot)"):
        if (team := sentence.subject(match.words.start)) and not sentence.is_denied(match.words.start):
            other = sentence.box_score.opponent_of(team)
            if match["verb"] and sentence.follows("were|was|got|being", match.words.start):
                team, other = other, team
            if team["FG_PCT"] < other["FG_PCT"] and team["FG3_PCT"] <= other["FG3_PCT"]:
                explanation = f"the {team.name} shot {team['FG_PCT']} percent and the {other.name} {other['FG_PCT']}"
                yield Contradiction(match["word"] or match["verb"], "word", explanation, cells([team, other], "FG_PCT"))


def deciding_factors(sentence: Sentence) -> Iterator[Claim]:
    """`Rebounding was key`, said of a team that lost the boards, or backed by figures of something else."""
    for match in sentence.find(r"(?P<factor>rebounding) was (?:a |the )?<word>?(?:key|factor|difference|decisive)"):
        team = sentence.subject(len(sentence.words) - 1)
        if team is None:
            continue
        other = sentence.box_score.opponent_of(team)
        explanation = f"rebounds: {team.name} {team['REB']}, {other.name} {other['REB']}"
        unsupported = sentence.has("percent|assists|turnovers") and not sentence.has("battle|rebounds|boards")
        doubtful, source = unsupported or team["REB"] <= other["REB"], cells([team, other], "REB")
        yield OpenClaim(match["factor"], "word", "deciding factor", explanation, {}, doubtful, source)


RULES = (percentages, counts, records, superiority, deciding_factors)
