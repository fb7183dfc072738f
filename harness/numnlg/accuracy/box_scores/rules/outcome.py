"""Who won, who was at home, and on which day."""

from collections.abc import Iterator

from numnlg.accuracy.box_scores.box_score import Team
from numnlg.accuracy.box_scores.claim import Claim, Contradiction, OpenClaim, at, cells
from numnlg.accuracy.box_scores.rules.vocabulary import EARLIER_GAME, is_about_earlier_game
from numnlg.accuracy.box_scores.sentence import Sentence

_BEAT = (
    r"defeat(?:ed|ing)?|beat(?:ing)?|topped|downed|edged(?: out)?|routed|crushed|blew out|took down|held off|upset"
    r"|outlasted|knocked off|overcame|dominated|blasted|trounced|(?:got|cruised|rolled|slipped) past"
)
_LOST_TO = r"lost to|fell to|(?:were|was) (?:defeated|beaten) by"
_OPPOSED = (
    rf"{_BEAT}|{_LOST_TO}|out ?(?:scor|rebound|sh[o]|play|perform)\w+|h[eo]ld\w*|limit\w*|forc\w+|keep up with|pierce"
    r"|(?:win|victory|loss) (?:over|against|to)"
)
_WON = (
    r"(?P<word>prevail\w*)|(?:coast|cruis|escap|c[ao]me away|pull\w* (?:out|away|off)|secur|seal|pick\w* up|earn)\w* "
    r"(?:<word>){1,5}?(?P<noun>win|victory)|this was a <word>*(?P<this>win|victory)"
)
_RECOVERING = r"bounce back|(?<=get )back on track|rebound(?= on| against| in| from)|turn things around"
_CONTINUING = (
    r"keep (?:it |things )?rolling|stay hot|(?<=this )(?:win|victory|momentum)|(?<=the )momentum"
    r"|(?<=their )winning(?= ways)"
)


def _result(sentence: Sentence, words: range, correction: str | None = None, weight: float = 1.0) -> Contradiction:
    box_score = sentence.box_score
    winner, loser = box_score.winner, box_score.opponent_of(box_score.winner)
    explanation = f"the {winner.name} beat the {loser.name} {winner['PTS']}-{loser['PTS']}"
    return Contradiction(words, "word", explanation, cells([winner, loser], "PTS"), correction, weight=weight)


def _venue(sentence: Sentence, words: range, correction: str | None = None) -> Contradiction:
    hosts = sentence.box_score.hosts
    explanation = f"the {hosts.name} were at home"
    return Contradiction(words, "word", explanation, cells([hosts], "ROLE"), correction, "descriptive")


def opponents(sentence: Sentence) -> Iterator[Claim]:
    """A team does nothing to itself, and the game is between these two teams."""
    for match in sentence.find(rf"(?:{_OPPOSED}) <team>", sentence.past):
        position, subject = match.words[-1], sentence.subject_position(match.words.start)
        team = sentence.subject(match.words.start)
        stranger = not sentence.words[position].candidates and not sentence.team(position)
        opens_report = not sentence.before.sentences and not is_about_earlier_game(sentence, position)
        if team and (sentence.team(position) is team or (stranger and opens_report)):
            other = sentence.box_score.opponent_of(team)
            explanation = f"the {team.name} played the {other.name}"
            weight = 1.0 if subject is None else 2.5
            yield Contradiction(at(position), "name", explanation, cells([other], "TEAM"), other.name, weight=weight)


def winners(sentence: Sentence) -> Iterator[Claim]:
    winner = sentence.box_score.winner
    if sentence.has(EARLIER_GAME) and not sentence.has("but"):
        return
    for match in sentence.find(rf"(?:(?P<won>{_BEAT})|(?P<lost>{_LOST_TO})) <team>", sentence.past):
        team, other = sentence.subject(match.words.start), sentence.team(match.words[-1])
        if team and other and (team is winner) != bool(match["won"]) and not sentence.is_denied(match.words.start):
            yield _result(sentence, match["won"] or match["lost"], "lost to" if match["won"] else "defeated", 1.1)
    for match in sentence.find(_WON, sentence.past):
        team = sentence.subject(match.words.start)
        named = sentence.subject_position(match.words.start)
        if team and team is not winner and named is not None and not sentence.is_denied(match.words.start):
            # Where the team is named right before, it is the name that is wrong.
            weight = 1.1 if named in sentence.clause(match.words.start) else 0.9
            yield _result(sentence, match["word"] or match["noun"] or match["this"], weight=weight)
    for match in sentence.find(r"(?:was|were) (?:n't|not) enough|did (?:n't|not) have enough|(?:came up|fell) short"):
        named = sentence.subject_position(match.words.start)
        if named is not None and sentence.team(named) is winner and sentence.owners(match.words.start) is None:
            yield _result(sentence, match.words, weight=0)
    for match in sentence.find(r"in (?:the|a) (?:(?P<won>win|victory|winning)|(?P<lost>loss|defeat|losing))"):
        player = sentence.owner(match.words.start)
        if player and (player.at_home == winner.at_home) != bool(match["won"]):
            yield _result(sentence, match["won"] or match["lost"], "loss" if match["won"] else "win")


def outlooks(sentence: Sentence) -> Iterator[Claim]:
    """Only the losers can bounce back, and only the winners keep rolling."""
    for pattern, won in ((_RECOVERING, False), (_CONTINUING, True)):
        for match in sentence.find(pattern, sentence.future):
            team = sentence.subject(match.words.start)
            if team and (team is sentence.box_score.winner) != won:
                yield _result(sentence, match.words)


def _is_wrong_side(team: Team | None, at_home: bool) -> bool:
    return team is not None and team.at_home != at_home


def hosts(sentence: Sentence) -> Iterator[Claim]:
    box_score = sentence.box_score
    for match in sentence.find(r"(?<=the )(?P<side>host|hosting|hometown|visiting) TEAM", sentence.past):
        at_home = not sentence.says("visiting", match["side"])
        if _is_wrong_side(sentence.team(match.words[-1]), at_home):
            yield _venue(sentence, match["side"], "visiting" if at_home else "host")
    pattern = r"(?<=their )home(?= crowd| fans| floor| court)|(?:home|road)(?= (?:win|victory|loss) )"
    for match in sentence.find(pattern, sentence.past):
        start = match.words.start
        at_home = sentence.says("home", match.words)
        if _is_wrong_side(sentence.subject(start), at_home) and not sentence.has(EARLIER_GAME, sentence.clause(start)):
            yield _venue(sentence, match.words, "road" if at_home else "home")
    for position in sentence.positions("ARENA", sentence.past):
        if box_score.hosts in sentence.words[position].candidates:
            continue
        explanation = f"the game was at the home of the {box_score.hosts.name}"
        if sentence.follows("at(?: the)?", position) and not sentence.has(EARLIER_GAME):
            yield Contradiction(at(position), "name", explanation, cells([box_score.hosts], "ROLE"))
        else:
            yield OpenClaim(at(position), "name", "other arena", explanation, doubtful=True)
    for match in sentence.find(r"ARENA in TEAM", sentence.past):
        if box_score.hosts not in sentence.words[position := match.words[-1]].candidates:
            explanation, source = f"the game was in {box_score.hosts.city}", cells([box_score.hosts], "TEAM", "ROLE")
            yield Contradiction(at(position), "name", explanation, source, box_score.hosts.city)


def weekdays(sentence: Sentence) -> Iterator[Claim]:
    box_score = sentence.box_score
    for position in sentence.positions("DAY", sentence.past):
        if sentence.words[position].text.title() == box_score.weekday:
            continue
        explanation, source = f"the game was on a {box_score.weekday}", cells([box_score.hosts], "DATE")
        strangers = any(not sentence.words[team].candidates for team in sentence.positions("TEAM"))
        earlier = (strangers and sentence.before.sentences) or sentence.has(
            EARLIER_GAME, range(sentence.clause(position).start, position)
        )
        if earlier and not sentence.follows("(?:came|checked) in(?: to)?|into", position):
            yield OpenClaim(at(position), "name", "other day", explanation, doubtful=True, cells=source)
        else:
            yield Contradiction(at(position), "name", explanation, source, box_score.weekday, "descriptive")


RULES = (opponents, winners, outlooks, hosts, weekdays)
