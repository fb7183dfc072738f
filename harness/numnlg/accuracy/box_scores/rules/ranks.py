"""Who led, who came second, who alone reached double figures, and double-doubles."""

from collections.abc import Iterator, Sequence

from numnlg.accuracy.box_scores.box_score import Player
from numnlg.accuracy.box_scores.claim import Claim, Contradiction, OpenClaim, at, cells, check_number
from numnlg.accuracy.box_scores.rules.player_statistics import STATED_COUNT
from numnlg.accuracy.box_scores.rules.vocabulary import COUNT, NOUNS, count_at, counted, is_about_other_games
from numnlg.accuracy.box_scores.sentence import Sentence

BENCH = r"bench|second unit|reserves"
_DOUBLE_FIGURES = r"double (?:figures?|digits?)"
_DOUBLE_COLUMNS = ("PTS", "REB", "AST", "STL", "BLK")
_DOUBLE_NOUNS = "points, rebounds, assists, steals and blocks"
_NEARLY_TEN = 6
_LEADS = (
    r"(?P<verb>led|leading|paced|pacing|topped)(?= the (?:way|team|charge|attack|offense|starters|"
    rf"{BENCH})| <team>| all | his team)|(?P<title>high (?:point man|scorer|man)|(?:top|leading) scorer)"
)


def _behind(player: Player, rivals: Sequence[Player], column: str, words: range, among: str) -> Iterator[Contradiction]:
    best = max(rivals, key=lambda rival: rival[column], default=player)
    if best[column] > player[column]:
        explanation = (
            f"{best.name} led {among} with {counted(best[column], column)}; {player.name} had {player[column]}"
        )
        yield Contradiction(words, "word", explanation, cells([player, best], column))


def _led_in(sentence: Sentence, position: int) -> str:
    """The statistic in which someone is said to lead: the one named, else the first one given, else points."""
    rest = range(position, len(sentence.words))
    if named := sentence.find(rf"in (?:(?P<noun>{COUNT})|(?P<glass>rebounding)|scoring)", rest):
        noun = named[0]["noun"]
        return "REB" if named[0]["glass"] else (noun and count_at(sentence, noun.start)) or "PTS"
    given = [count_at(sentence, match["noun"].start) for match in sentence.find(STATED_COUNT)]
    return given[0] if given and given[0] in _DOUBLE_COLUMNS and "PTS" not in given else "PTS"


def _leadership(sentence: Sentence, player: Player, verb: range, scope: range) -> Iterator[Claim]:
    box_score, column = sentence.box_score, _led_in(sentence, verb.start)
    if bench := sentence.find(BENCH, scope):
        if player.starter:
            words = range(verb.start, bench[0].words.stop) if bench[0].words.start - verb.stop == 1 else bench[0].words
            yield Contradiction(words, "word", f"{player.name} started", cells([player], "ROLE"))
        else:
            reserves = [other for other in box_score.roster(player) if not other.starter]
            yield from _behind(player, reserves, column, verb, "the bench")
    elif sentence.before.follows_bench and player.starter and not sentence.positions("TEAM"):
        explanation = f"the text is about the bench, but {player.name} started"
        for position in sentence.owners(verb.start) or ():
            yield Contradiction(at(position), "context", explanation, cells([player], "ROLE"))
    elif sentence.has("all (?:scorers|players)", scope):
        yield from _behind(player, box_score.players, column, verb, "the game")
    else:
        rivals = box_score.roster(player)
        if sentence.has("starters|starting", scope):
            rivals = [other for other in rivals if other.starter]
        elif not player.starter and (sentence.has(BENCH) or sentence.before.follows_bench):
            rivals = [other for other in rivals if not other.starter]
        yield from _behind(player, rivals, column, verb, f"the {box_score.team_of(player).name}")


def leaders(sentence: Sentence) -> Iterator[Claim]:
    for match in sentence.find(_LEADS, sentence.past):
        verb = match["verb"] or match["title"]
        if (player := sentence.owner(verb.start)) and not is_about_other_games(sentence, verb.start):
            yield from _leadership(sentence, player, verb, range(verb.stop, verb.stop + 4))
    for match in sentence.find(
        r"(?P<verb>led|paced) (?:in \w+ )?by (?:[^A-Z ]+ |NUM ){0,6}PLAYER(?! and PLAYER| , PLAYER)"
    ):
        if (player := sentence.player(match.words[-1])) and player.played:
            verb = match["verb"]
            yield from _leadership(sentence, player, verb, range(verb.start - 3, verb.start))


def highs(sentence: Sentence) -> Iterator[Claim]:
    """`a game-high 30 points`, `a bench-leading 12 points`."""
    for match in sentence.find(r"(?P<scope>game|team|bench) (?:high|best|leading)", sentence.past):
        start, stop = match.words.start, match.words.stop
        nouns = sentence.find(COUNT, range(stop, stop + 3)) or sentence.find(COUNT, range(start - 4, start))[-1:]
        player, column = sentence.owner(start), count_at(sentence, nouns[0].words.start) if nouns else None
        if player is None or column is None or sentence.precedes("scoring", stop):
            continue
        scope, rivals = sentence.forms(match["scope"]), sentence.box_score.roster(player)
        if scope == "bench" and player.starter:
            yield Contradiction(match.words, "word", f"{player.name} started", cells([player], "ROLE"))
            continue
        rivals = [other for other in rivals if scope != "bench" or not other.starter]
        among = sentence.box_score.players if scope == "game" else rivals
        yield from _behind(player, among, column, match.words, f"the {scope}")


def places(sentence: Sentence) -> Iterator[Claim]:
    """`was second on the team`."""
    pattern = r"(?P<place><ordinal>) (?:(?:on|for) (?:the team|<team>)|in (?:team )?scoring|(?:leading|highest) scorer)"
    for match in sentence.find(pattern, sentence.past):
        position = match["place"].start
        if player := sentence.owner(position):
            column, roster = _led_in(sentence, position), sentence.box_score.roster(player)
            ahead = [other for other in roster if other[column] > player[column]]
            level = sum(other[column] == player[column] for other in roster)
            if not len(ahead) < sentence.value(position) <= len(ahead) + level:
                explanation = f"{player.name} ranked {len(ahead) + 1} on his team in {NOUNS[column]}"
                yield from check_number(
                    sentence, position, len(ahead) + 1, explanation, cells([player, *ahead], column)
                )


def _short_of_double_figures(sentence: Sentence, figures: range) -> Iterator[Contradiction]:
    named = (sentence.player(position) for position in sentence.owners(figures.start) or ())
    if short := next((player for player in named if player and player["PTS"] < 10), None):
        yield Contradiction(figures, "word", f"{short.name} had {short['PTS']} points", cells([short], "PTS"))


def only_others(sentence: Sentence) -> Iterator[Claim]:
    """`the only other starter in double figures`."""
    pattern = rf"(?P<only>only(?: other)?) (?P<who>(?:\S+ ){{1,6}}?)(?P<figures>{_DOUBLE_FIGURES})"
    for match in sentence.find(pattern, sentence.past):
        later = sentence.positions("PLAYER", range(match.words.stop, len(sentence.words)))
        player = sentence.owner(match.words.start) or (sentence.player(later[0]) if later else None)
        if sentence.says("starters|players", match["who"]):
            yield from _short_of_double_figures(sentence, match["figures"])
            continue
        if player is None or sentence.says("NUM", match["who"]):
            continue
        starters = sentence.find("starter", match["who"])
        reserves = sentence.says("reserve|bench", match["who"])
        others = [
            other
            for other in sentence.box_score.roster(player)
            if other is not player
            and other["PTS"] >= 10
            and (other.starter if starters else not (reserves and other.starter))
        ]
        unnamed = [other for other in others if other not in sentence.before.players or len(match["only"]) == 1]
        if player["PTS"] < 10:
            explanation = f"{player.name} had {player['PTS']} points"
            yield Contradiction(match["figures"], "word", explanation, cells([player], "PTS"))
        elif starters and not player.starter:
            yield Contradiction(starters[0].words, "word", f"{player.name} did not start", cells([player], "ROLE"))
        elif unnamed and len(others) > (len(match["only"]) > 1):
            explanation = f"{', '.join(other.name for other in unnamed)} also reached double figures"
            yield Contradiction(match["only"], "word", explanation, cells(unnamed, "PTS"))
        else:
            explanation = f"{len(others)} of his teammates also reached double figures"
            yield OpenClaim(match["only"], "word", "only other", explanation, {"others": str(min(len(others), 3))})


def double_figure_counts(sentence: Sentence) -> Iterator[Claim]:
    """`six players in double figures`."""
    pattern = (
        r"(?P<amount>NUM) (?:of (?:the|their) (?:NUM )?)?(?:different |TEAM )?(?P<who>players|starters|TEAM) "
        rf"(?:(?!bench)\S+ ){{0,4}}?{_DOUBLE_FIGURES}(?! off)"
    )
    for match in sentence.find(pattern, sentence.past):
        position = match["amount"].start
        if team := sentence.subject(match.words.stop + 3 if sentence.subject_position(position) is None else position):
            only_starters = sentence.says("starters", match["who"])
            roster = sentence.box_score.roster(team)
            scorers = [player for player in roster if player["PTS"] >= 10 and (player.starter or not only_starters)]
            explanation = f"{len(scorers)} {'starters' if only_starters else 'players'} of the {team.name} did"
            yield from check_number(sentence, position, len(scorers), explanation, cells(scorers or roster, "PTS"))


def doubles(sentence: Sentence) -> Iterator[Claim]:
    pattern = r"(?:(?P<count><ordinal>) (?:straight |consecutive |career )?)?(?P<name>(?:double|triple) double)"
    for match in sentence.find(pattern, sentence.past):
        start, name = match.words.start, match["name"]
        later = sentence.positions("PLAYER", range(start, len(sentence.words)))
        player = sentence.owner(start)
        if later and sentence.owners(start) is None:
            player = sentence.player(later[0])
        hedge = r"(?:near|nearly|almost|shy|short|away|miss\w*|flirt\w+|approach\w+|averag\w+)(?: \S+){0,4}"
        if player is None or not player.played:
            continue
        needed = 3 if sentence.says("triple", name) else 2
        if sentence.follows(hedge, start):
            close = sum(player[column] >= _NEARLY_TEN for column in _DOUBLE_COLUMNS)
            if close < needed and sentence.follows("near", start) and not later:
                explanation = f"{player.name} came close to ten in {close} of {_DOUBLE_NOUNS}"
                yield Contradiction(range(start - 1, name.stop), "word", explanation, cells([player], *_DOUBLE_COLUMNS))
            continue
        reached = sum(player[column] >= 10 for column in _DOUBLE_COLUMNS)
        explanation = f"{player.name} reached double figures in {reached} of {_DOUBLE_NOUNS}"
        source = cells([player], *_DOUBLE_COLUMNS)
        if reached < needed:
            if sentence.is_denied(start):
                continue
            yield Contradiction(match.words, "word", explanation, source, "double-double" if reached == 2 else None)
        elif match["count"]:
            yield OpenClaim(at(start), "number", "double-double count", "needs other games")
        elif reached > needed == 2:
            yield OpenClaim(name, "word", "understated double", explanation, doubtful=True, cells=source)


def successors(sentence: Sentence) -> Iterator[Claim]:
    """`was next`, `was right behind him`: only the second is false for certain, and only if he scored no fewer."""
    pattern = r"(?<=was )next|(?:right|far|close|just) behind(?! the| PLAYER)(?: him)?|followed(?: up)?"
    for match in sentence.find(pattern, sentence.past):
        player, previous = sentence.owner(match.words.start), sentence.before.player
        if player and previous:
            roster = sentence.box_score.roster(player)
            between = sum(player["PTS"] < other["PTS"] < previous["PTS"] for other in roster)
            evidence = {
                "phrase": "behind" if sentence.says("behind", match.words) else sentence.forms(match.words),
                "order": "reversed" if player["PTS"] >= previous["PTS"] else "skips" if between else "next",
                "teammates": player.at_home == previous.at_home,
            }
            doubtful = evidence["order"] != "next" and not sentence.says("followed", match.words)
            explanation = f"{player.name} had {player['PTS']} points and {previous.name} {previous['PTS']}"
            source = cells([player, previous], "PTS")
            if evidence["phrase"] == "behind" and evidence["order"] == "reversed" and player is not previous:
                yield Contradiction(match.words, "word", explanation, source)
            else:
                yield OpenClaim(match.words, "word", "order of scorers", explanation, evidence, doubtful, source)


def best_players(sentence: Sentence) -> Iterator[Claim]:
    for match in sentence.find("player of the game", sentence.past):
        if player := sentence.owner(match.words.start):
            box_score = sentence.box_score
            best = max(box_score.players, key=lambda other: other["PTS"])
            lost = box_score.team_of(player) is not box_score.winner
            explanation = f"{player.name} had {player['PTS']} points; the most was {best['PTS']}"
            doubtful = lost and best["PTS"] > player["PTS"]
            yield OpenClaim(match.words, "word", "best player", explanation, {}, doubtful, cells([player, best], "PTS"))


RULES = (leaders, highs, places, only_others, double_figure_counts, doubles, successors, best_players)
