"""Claims that need the rest of the season: the next game, streaks and form."""

from collections.abc import Iterator

from numnlg.accuracy.box_scores.box_score import WEEKDAYS, Team
from numnlg.accuracy.box_scores.claim import Claim, Contradiction, Evidence, OpenClaim, at, cells
from numnlg.accuracy.box_scores.sentence import Sentence

_HOME = r"(?:at )?home|host(?:s|ing)?|welcom\w+"
_AWAY = r"(?:on the )?road|travel\w*|visit\w*"
_RUN = r"(?P<verb>won|lost|dropped|winners of|losers of) (?:their last |just |only )?(?P<count>NUM)"
_SCHEDULE = "needs the schedule"
_GOOD_FORM = (
    r"hottest|red hot|best (?:teams?|records?|offenses?)|great team|top seed|climb\w*|surg\w+|(?:play|playing) well"
)
_POOR_FORM = r"struggl\w+|falter\w*|worst|last place|faint|slump\w*|(?:fall|slide) down|bottom"
_RECORDS = r"(?:season|career) (?:high|best|low)|first time|back to back|days? off"


def _win_share(team: Team) -> float:
    return team["WINS"] / max(1, team["WINS"] + team["LOSSES"])


def next_opponents(sentence: Sentence) -> Iterator[Claim]:
    for position in sentence.positions("TEAM", sentence.future):
        if sentence.is_object(position):
            word = sentence.words[position]
            topic = "next city" if word.is_city and sentence.follows("to|in", position) else "next opponent"
            itself = sentence.subject(position) in word.candidates
            yield OpenClaim(at(position), "name", topic, _SCHEDULE, {"in this game": bool(word.candidates)}, itself)


def next_days(sentence: Sentence) -> Iterator[Claim]:
    date = sentence.box_score.date
    for position in sentence.positions("DAY", sentence.future):
        day = sentence.words[position].text.title()
        wait = (WEEKDAYS.index(day) - date.weekday() - 1) % 7 + 1 if day in WEEKDAYS else 0
        explanation = f"{_SCHEDULE}; that would be {wait} days after this game"
        source = cells([sentence.box_score.hosts], "DATE")
        yield OpenClaim(at(position), "name", "next day", explanation, {"wait": str(min(wait, 4))}, wait > 3, source)


def next_venues(sentence: Sentence) -> Iterator[Claim]:
    for pattern, at_home in ((_HOME, True), (_AWAY, False)):
        for match in sentence.find(pattern, sentence.future):
            team = sentence.subject(match.words.start)
            evidence: Evidence = {
                "move": f"{team and team.at_home} to {at_home}",
                "phrase": sentence.forms(match.words),
            }
            stays_away = sentence.follows(r"remain\w*|stay\w*", match.words.start) and team and team.at_home != at_home
            yield OpenClaim(match.words, "word", "next venue", _SCHEDULE, evidence, bool(stays_away))


def times_of_day(sentence: Sentence) -> Iterator[Claim]:
    for match in sentence.find("(?<=DAY )(?:afternoon|morning|matinee|night|evening)"):
        by_day = not sentence.says("night|evening", match.words)
        yield OpenClaim(match.words, "word", "time of day", _SCHEDULE, {"by day": by_day}, by_day)


def streaks(sentence: Sentence) -> Iterator[Claim]:
    for match in sentence.find(
        rf"{_RUN} (?:games )?(?:(?:out )?of (?:their|its|the) \w+ (?P<of>NUM)|straight|in a row|consecutive)"
    ):
        position, team = match["count"].start, sentence.subject(match.words.start)
        if team is None:
            continue
        winning = sentence.says("won|winners", match["verb"])
        agrees = winning == (team is sentence.box_score.winner)
        includes_this = not sentence.has(r"(?:came|coming|checked|heading) in(?: ?to)?|enter\w+|had", range(position))
        column, count = "WINS" if winning else "LOSSES", sentence.value(position)
        if count > team[column]:
            explanation = f"the {team.name} are {team['WINS']}-{team['LOSSES']}"
            yield Contradiction(at(position), "number", explanation, cells([team], column))
        elif includes_this and not agrees and not match["of"]:
            explanation = f"the {team.name} {'lost' if winning else 'won'} this game"
            source = cells(sentence.box_score.teams, "PTS")
            yield Contradiction(range(match.words.start, position + 1), "word", explanation, source)
        else:
            usual = _win_share(team) if winning else 1 - _win_share(team)
            claimed = count / max(1, sentence.value(match["of"].start)) if match["of"] else 1
            evidence: Evidence = {"agrees": agrees, "above usual": claimed - usual, "unbroken": not match["of"]}
            explanation = f"needs other games; the {team.name} are {team['WINS']}-{team['LOSSES']}"
            source = cells([team], "WINS", "LOSSES")
            yield OpenClaim(at(position), "number", "streak", explanation, evidence, cells=source)


def other_numbers(sentence: Sentence) -> Iterator[Claim]:
    pattern = (
        r"NUM(?= (?:road |home )?(?:wins|victories|losses|tries|games|game (?:win|los)\w*))(?<!last NUM)(?<!past NUM)"
        r"(?<!previous NUM)"
        r"|<ordinal>(?= (?:straight|consecutive|road|home|win|victory|loss|game|place|seed|time|\w+ \w+ in a row))"
    )
    for match in sentence.find(pattern):
        position = match.words.start
        evidence: Evidence = {
            "next": sentence.words[position + 1].form,
            "ordinal": sentence.words[position].form != "NUM",
        }
        yield OpenClaim(match.words, "number", "season count", "needs other games", evidence)


def other_teams(sentence: Sentence) -> Iterator[Claim]:
    for position in sentence.positions("TEAM", sentence.past):
        if not sentence.words[position].candidates:
            yield OpenClaim(at(position), "name", "other team", "this team was not in the game", doubtful=True)


def form(sentence: Sentence) -> Iterator[Claim]:
    for pattern, good in ((_GOOD_FORM, True), (_POOR_FORM, False)):
        for match in sentence.find(pattern):
            if (team := sentence.subject(match.words.start)) and sentence.owners(match.words.start) is None:
                surplus = (_win_share(team) - 0.5) * (1 if good else -1)
                agrees = good == (team is sentence.box_score.winner)
                evidence: Evidence = {
                    "surplus": 4 * surplus,
                    "agrees": agrees,
                    "phrase": sentence.words[match.words[0]].form,
                }
                explanation = f"the {team.name} are {team['WINS']}-{team['LOSSES']}"
                source = cells([team], "WINS", "LOSSES")
                yield OpenClaim(match.words, "word", "form", explanation, evidence, surplus < -0.05, source)


def milestones(sentence: Sentence) -> Iterator[Claim]:
    for match in sentence.find(_RECORDS):
        yield OpenClaim(match.words, "word", "milestone", "needs other games", {"phrase": sentence.forms(match.words)})


RULES = (next_opponents, next_days, next_venues, times_of_day, streaks, other_numbers, other_teams, form, milestones)
