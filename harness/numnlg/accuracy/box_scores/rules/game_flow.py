"""Claims about the course of the game, of which the box score shows only the state after each quarter."""

from collections.abc import Iterator

from numnlg.accuracy.box_scores.box_score import QUARTERS, Team
from numnlg.accuracy.box_scores.claim import Claim, Contradiction, OpenClaim, at, cells
from numnlg.accuracy.box_scores.rules.vocabulary import PERIODS, periods_near
from numnlg.accuracy.box_scores.sentence import Sentence

_SURGE = (
    r"pull\w* away|(?:hot|quick|fast|strong) start|strong(?= first| second| third| fourth)|battled back|rall(?:y|ied)"
)
_PLAY_BY_PLAY = "needs the play-by-play"


def _margin(sentence: Sentence, team: Team, quarters: tuple[str, ...]) -> int:
    other = sentence.box_score.opponent_of(team)
    return sum(team[quarter] - other[quarter] for quarter in quarters)


def unbroken_leads(sentence: Sentence) -> Iterator[Claim]:
    """`led for the entirety of the second half`."""
    for match in sentence.find(r"(?P<word>entirety|entire|wire to wire|never trailed)", sentence.past):
        team = sentence.subject(match.words.start)
        if team is None or not sentence.has("led|lead|wire|never trailed"):
            continue
        first_break = 2 if sentence.has("second half", range(match.words.start, match.words.stop + 3)) else 1
        lowest, quarters = min((_margin(sentence, team, QUARTERS[:n]), QUARTERS[:n]) for n in range(first_break, 5))
        explanation = f"the {team.name} had a margin of {lowest} after {len(quarters)} quarters"
        source = cells(sentence.box_score.teams, *quarters)
        if lowest < (10 if sentence.has("double digits?", sentence.clause(match.words.start)) else 0):
            yield Contradiction(match.words, "word", explanation, source)
        else:
            yield OpenClaim(match.words, "word", "unbroken lead", explanation, {}, lowest < 8, source)


def long_leads(sentence: Sentence) -> Iterator[Claim]:
    """`led for the majority of the game`, said of a team that was behind after every quarter."""
    for match in sentence.find(r"led(?= for (?:the majority|most|much) of the (?:game|night|contest))", sentence.past):
        team = sentence.subject(match.words.start)
        if team and all(_margin(sentence, team, QUARTERS[:n]) < 0 for n in range(1, 5)):
            explanation = f"the {team.name} were behind after every quarter"
            source = cells(sentence.box_score.teams, *QUARTERS)
            yield Contradiction(match.words, "word", explanation, source, weight=1.1)


def surges(sentence: Sentence) -> Iterator[Claim]:
    for match in sentence.find(_SURGE, sentence.past):
        team, periods = sentence.subject(match.words.start), periods_near(sentence, match.words.start)
        denied = sentence.is_denied(match.words.start)
        if team and periods and not denied and sentence.owners(match.words.start) is None:
            quarters = PERIODS[periods[0]][1]
            margin = _margin(sentence, team, quarters)
            explanation = f"the {team.name} had a margin of {margin} in {periods[0]}"
            evidence = {"phrase": sentence.words[match.words[-1]].form}
            source = cells(sentence.box_score.teams, *quarters)
            # A team can play a strong half and lose it, but cannot pull away in one.
            if margin < 0 and not sentence.says("^strong$", match.words):
                yield Contradiction(match.words, "word", explanation, source, weight=0)
            else:
                yield OpenClaim(match.words, "word", "surge", explanation, evidence, margin <= 0, source)


def running_numbers(sentence: Sentence) -> Iterator[Claim]:
    pattern = (
        r"NUM(?= ties| lead changes| point (?:lead|deficit|advantage|game))"
        r"|(?:led|leading|lead|trailed|trailing|up|down) by (?:(?:more|as many|as much) \w+ )?NUM(?! -| \w+ from)"
    )
    for match in sentence.find(pattern, sentence.past):
        if sentence.owners(match.words.start) is None and not sentence.positions("PLAYER"):
            yield OpenClaim(at(match.words[-1]), "number", "game flow", _PLAY_BY_PLAY)


RULES = (unbroken_leads, long_leads, surges, running_numbers)
