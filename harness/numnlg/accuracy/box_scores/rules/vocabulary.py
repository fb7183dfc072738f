"""How reports name statistics, shots and periods, as patterns over a sentence's words."""

from numnlg.accuracy.box_scores.box_score import QUARTERS
from numnlg.accuracy.box_scores.sentence import Sentence

COUNTS = {
    "OREB": r"offensive (?:rebounds?|boards?)",
    "DREB": r"defensive (?:rebounds?|boards?)",
    "REB": r"(?:total )?(?:rebounds?|boards?|caroms)",
    "PTS": r"points?|pts",
    "AST": r"assists?|dimes?|helpers?",
    "STL": r"steals?|swipes?|thefts?",
    "BLK": r"blocked shots?|blocks?|rejections?|swats?",
    "TO": r"turnovers?|giveaways?",
    "PF": r"(?:personal )?fouls?",
    "MIN": r"minutes?",
    "FG3A": r"3pt (?:attempts|tries)",
    "FG3M": r"(?:made )?(?:threes|triples|treys|3pt (?:shots|field goals|baskets))",
    "FTA": r"free throw attempts",
    "FGA": r"(?:shot|field goal) attempts|shots",
}
COUNT = "|".join(COUNTS.values())

_FROM = r"(?:(?:shooting|success rate|clip|mark|figure|effort|(?:of his |of their )?(?:shots|attempts)) )?"
SHOTS = {
    "FG3": _FROM
    + r"(?:(?:from|on|in) (?:the |their |his )?(?:3pt|long range|(?:long )?distance|deep|downtown|threes)|from NUM"
    r"|(?:from )?(?:beyond|behind) the (?:arc|3pt)|from the perimeter|from outside)"
    r"|(?:of (?:his|their) )?(?:3pt|3pts|3p|threes)",
    "FT": _FROM + r"(?:from|at) the (?:free throw|foul|charity|line|stripe)|ft|(?:of (?:his|their) )?free throws?",
    "FG": _FROM + r"from the (?:field|floor)|fg|shooting|overall|(?:of (?:his|their) )?(?:shots|field goals?)",
}

NOUNS = {
    "PTS": "points",
    "REB": "rebounds",
    "OREB": "offensive rebounds",
    "DREB": "defensive rebounds",
    "AST": "assists",
    "STL": "steals",
    "BLK": "blocks",
    "TO": "turnovers",
    "PF": "fouls",
    "MIN": "minutes",
    "FG": "field goals",
    "FG3": "three-pointers",
    "FT": "free throws",
    "FG3M": "three-pointers",
    "FG3A": "three-point attempts",
    "FTA": "free throw attempts",
    "FGA": "shots",
}

_MINUTES_OF_A_QUARTER = 12
PERIODS = {
    "the first half": (r"first half|(?:at|by|into) (?:the )?(?:half ?time|half|break|intermission)", QUARTERS[:2]),
    "the second half": (
        r"second half(?! of a)|(?:final|last) NUM quarters|after (?:half ?time|the break)",
        QUARTERS[2:],
    ),
    "the first three quarters": (
        r"(?:after|through) NUM quarters|(?:into|entering) the (?:fourth|final)",
        QUARTERS[:3],
    ),
    "the first quarter": (r"(?:first|opening) (?:quarter|period|frame|NUM minutes)|after NUM quarter", QUARTERS[:1]),
    "the second quarter": (r"second (?:quarter|period|frame)|(?<=in the )second(?= [,.])", QUARTERS[1:2]),
    "the third quarter": (r"third (?:quarter|period|frame)|(?<=in the )third(?= [,.])", QUARTERS[2:3]),
    "the fourth quarter": (
        r"(?:fourth|final|last) (?:quarter|period|frame|NUM minutes)|(?<=in the )fourth(?= [,.])",
        QUARTERS[3:],
    ),
}
PERIOD = "|".join(pattern for pattern, _ in PERIODS.values())
PART_OF_GAME = rf"{PERIOD}|bench|paint|fast ?break|second chance|reserves|starters"

HEDGE = r"(?:over|above|under|below|than|least|sub|nearly|almost|about|around|roughly|cracked|surpassed|within)"
EARLIER_GAME = (
    r"coming off|(?:came|come) off (?:of )?an?|previous|last (?:game|meeting|time|week|month|season)|earlier|since"
    r"|after (?:a|losing|winning|beating|falling|missing)|followed up an?"
)
OTHER_GAMES = (
    r"averag\w+|per (?:game|contest|night)|(?:over|in|across|during|through) (?:his|their|the|that|those|this) "
    r"(?:last|past|previous|first NUM games|span|stretch)|(?:on|for) the (?:season|year)|this (?:season|month|year)"
    r"|in NUM of (?:his|their|the)|or more"
)


def counted(amount: int, column: str) -> str:
    return f"{amount} {NOUNS[column].removesuffix('s' if amount == 1 else '')}"


def count_at(sentence: Sentence, position: int) -> str | None:
    """The column that the words from this position on name, such as REB for `boards`."""
    return next((column for column, pattern in COUNTS.items() if sentence.precedes(pattern, position)), None)


def shot_at(sentence: Sentence, position: int) -> str | None:
    """FG, FG3 or FT, if the words from this position on name a kind of shot."""
    return next((shot for shot, pattern in SHOTS.items() if sentence.precedes(pattern, position)), None)


def periods_near(sentence: Sentence, position: int) -> list[str]:
    """The periods that the sentence names: first those after this position, then those before, the nearest first."""
    named = [
        (match.words.start, name)
        for name, (pattern, _) in PERIODS.items()
        for match in sentence.find(pattern)
        if not sentence.says("minutes", match.words) or sentence.value(match.words[-2]) == _MINUTES_OF_A_QUARTER
    ]
    clause = sentence.clause(position)
    named.sort(key=lambda found: (found[0] not in range(position, clause.stop), abs(found[0] - position)))
    return [name for start, name in named if start < clause.stop]


def is_about_earlier_game(sentence: Sentence, position: int) -> bool:
    """Whether a cue such as `coming off` opens the phrase that this position is in."""
    cues = sentence.find(EARLIER_GAME, range(sentence.clause(position).start, position))
    return bool(cues) and not sentence.has(r", (?!NUM|an? NUM)|with|PLAYER", range(cues[-1].words.stop, position))


def is_about_other_games(sentence: Sentence, position: int) -> bool:
    clause = sentence.clause(position)
    return (
        position in sentence.future
        or sentence.has(r"averag\w+|(?:he|who) (?:'s|has) (?:now |also )?\w+(?:ed|ing)", range(clause.start, position))
        or sentence.has(OTHER_GAMES, range(position, _next_phrase(sentence, position, clause.stop)))
        or is_about_earlier_game(sentence, position)
        or sentence.has(r"^(?:over|in) (?:his|their|the) (?:last|past|previous)")
    )


def _next_phrase(sentence: Sentence, position: int, stop: int) -> int:
    breaks = sentence.find(r", (?!NUM|and NUM)|for (?:his|the) <ordinal>", range(position, stop))
    return breaks[0].words.start if breaks else stop
