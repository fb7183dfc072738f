"""Who played, for which team, and whether he started."""

from collections.abc import Iterator

from numnlg.accuracy.box_scores.claim import Claim, Contradiction, Evidence, OpenClaim, at, cells
from numnlg.accuracy.box_scores.rules.player_statistics import STATED_COUNT
from numnlg.accuracy.box_scores.rules.ranks import BENCH
from numnlg.accuracy.box_scores.sentence import Sentence

_PLAYERS = r"(?P<players>PLAYER(?:(?: ,)?(?: and)? PLAYER)*)"
_MEMBERSHIPS = (
    rf"(?P<team>TEAM)<record> (?:\w+ ){{1,2}}(?:led|paced|carried|fueled|sparked) (?:\S+ ){{1,7}}?{_PLAYERS}",
    rf"(?P<team>TEAM)<record> (?:'s? )?(?:\w+ ){{0,3}}?(?:of |guard |forward |center )(?<!out of ){_PLAYERS}",
    rf"(?P<team>TEAM)<record> 's? {_PLAYERS}",
    rf"(?P<team>TEAM)<record> (?:also )?(?:got|received|saw) <word>{{1,5}}from {_PLAYERS}",
    rf"(?:^|, )for the (?P<team>TEAM)<record> , {_PLAYERS}",
    rf"{_PLAYERS} (?:'s (?:NUM|[a-z ,])+ )?<word>{{0,2}}(?:led|paced|topped|carried) (?:the |all )?(?P<team>TEAM)",
    rf"{_PLAYERS} (?:(?!while|but|as |against|much|tough|problem)(?:[a-z']+|NUM) )+?for (?:the )?(?P<team>TEAM)",
    rf"{_PLAYERS} <word>{{1,3}}(?:only|other|lone) (?P<team>TEAM)",
    rf"(?:only|other|lone) (?P<team>TEAM) <word>+was {_PLAYERS}",
)
_OFF_THE_BENCH = r"(?:off|from) (?:of )?the bench|reserve(?= role| PLAYER)|bench(?= role)|in reserve"
_STARTED = r"starting(?= role)|(?<=the )start(?= (?:at|for|in place))|started|(?<=as a )starter|starting (?:lineup|NUM)"
_CONTINUATION = r"followed|next|added|chipped|also|behind|as well|second|other|supplied|rounded"


def teams_of_players(sentence: Sentence) -> Iterator[Claim]:
    box_score = sentence.box_score
    for pattern in _MEMBERSHIPS:
        for match in sentence.find(pattern, sentence.past):
            position = match["team"].start
            team = sentence.team(position)
            named = {place: player for place in match["players"] if (player := sentence.player(place))}
            strangers = {place: player for place, player in named.items() if box_score.team_of(player) is not team}
            if not strangers or (team is None and sentence.words[position].candidates):
                continue
            place, player = next(iter(strangers.items()))
            actual = box_score.team_of(player).name
            explanation, source = f"{player.name} plays for the {actual}", cells([player], "TEAM")
            if len(strangers) < len(named):
                yield Contradiction(at(place), "context", explanation, source, kind="descriptive")
            else:
                yield Contradiction(at(position), "name", explanation, source, actual, "descriptive", weight=1.1)


def teams_of_leaders(sentence: Sentence) -> Iterator[Claim]:
    """`They were led by`: the player must belong to the team under discussion."""
    for match in sentence.find(r"(?:they|the visitors|the hosts) (?:were|was) (?:led|paced) by <word>*PLAYER"):
        team, player = sentence.subject(match.words[-1]), sentence.player(match.words[-1])
        if team and player and player.at_home != team.at_home:
            explanation = f"{player.name} does not play for the {team.name}"
            yield Contradiction(at(match.words[-1]), "context", explanation, cells([player], "TEAM"))


def pairs_of_one(sentence: Sentence) -> Iterator[Claim]:
    for match in sentence.find("PLAYER and PLAYER"):
        player = sentence.player(match.words[0])
        if player and player is sentence.player(match.words[-1]):
            explanation = f"{player.name} is named twice"
            yield OpenClaim(at(match.words[-1]), "name", "pair of one", explanation, doubtful=True)


def roles(sentence: Sentence) -> Iterator[Claim]:
    for pattern, starter in ((_OFF_THE_BENCH, False), (_STARTED, True)):
        for match in sentence.find(pattern, sentence.past):
            start = match.words.start
            later = sentence.positions("PLAYER", range(start, match.words.stop + 2))
            introduces = later and (sentence.owners(start) is None or later[0] == match.words.stop)
            player = sentence.player(later[0]) if introduces else sentence.owner(start)
            if sentence.words[start].form == "started" and not sentence.precedes("at|for|in|[,.]", start + 1):
                continue
            if player and player.played and player.starter != starter:
                explanation = f"{player.name} {'started' if player.starter else 'came off the bench'}"
                yield Contradiction(match.words, "word", explanation, cells([player], "ROLE"), kind="descriptive")


def appearances(sentence: Sentence) -> Iterator[Claim]:
    """Someone who is given statistics must have played, and someone said to be missing must not have."""
    given = [*sentence.find(STATED_COUNT, sentence.past), *sentence.find("NUM (?:of|for) NUM", sentence.past)]
    credited = {owner for match in given for owner in sentence.owners(match.words.start) or ()}
    for position in sentence.positions("PLAYER", sentence.past):
        player, name = sentence.player(position), sentence.words[position].text
        if player and player.played:
            if sentence.follows("without(?: PLAYER and)?", position):
                explanation, source = f"{player.name} played {player['MIN']} minutes", cells([player], "MIN")
                yield Contradiction(at(sentence.find("without")[0].words.start), "word", explanation, source)
        elif position in credited:
            explanation = f"{name} did not play in this game"
            source = cells([player], "ROLE") if player else cells(sentence.box_score.players, "TEAM")
            yield Contradiction(at(position), "name", explanation, source, weight=3.5)
        else:
            absent = sentence.has(r"without|out|absence|injur\w+|missing|sidelined|rest\w*")
            evidence: Evidence = {"listed": player is not None, "absent": absent}
            explanation = f"{name} did not play in this game"
            yield OpenClaim(at(position), "name", "absent person", explanation, evidence, not (absent or player))


def changes_of_side(sentence: Sentence) -> Iterator[Claim]:
    """A player named amid talk of the other team, with nothing to say so, seems to play for it."""
    box_score, before = sentence.box_score, sentence.before
    previous = before.team
    for position in sentence.positions("PLAYER", sentence.past):
        player = sentence.player(position)
        if player is None:
            continue
        team = box_score.team_of(player)
        first = position == sentence.positions("PLAYER")[0]
        named = [other for other in map(sentence.team, sentence.positions("TEAM")) if other]
        frame = named[0] if named else before.named_team
        if previous and team not in named and (team is not previous or team is not frame):
            rest = range(position, sentence.clause(position).stop)
            opens = sentence.has("led the (?:way|team)|player of the game|were led", rest)
            evidence: Evidence = {
                "sides": f"previous {team is previous}, frame {team is frame}",
                "joined": not first,
                "continues": sentence.has(_CONTINUATION, rest),
                "bench": sentence.has(BENCH, rest),
                "opens": opens,
                "follows player": before.follows_player,
                "follows future": before.follows_future,
                "new": player not in before.players,
                "team is new": not any(other.at_home == player.at_home for other in before.players),
                "first player": not before.players and first,
            }
            explanation = f"{player.name} plays for the {team.name}, but the text was about their opponents"
            doubtful = team is not previous and team is not frame and not opens
            source = cells([player], "TEAM")
            yield OpenClaim(at(position), "context", "change of side", explanation, evidence, doubtful, source)
        previous = team


RULES = (teams_of_players, teams_of_leaders, pairs_of_one, roles, appearances, changes_of_side)
