"""A player's counts (`12 rebounds`, `a pair of steals`), shooting lines and percentages."""

from collections.abc import Iterator

from numnlg.accuracy.box_scores.box_score import Line, Player
from numnlg.accuracy.box_scores.claim import Claim, Contradiction, Evidence, OpenClaim, at, cells, check_number
from numnlg.accuracy.box_scores.rules.vocabulary import (
    COUNT,
    HEDGE,
    NOUNS,
    PART_OF_GAME,
    PERIOD,
    SHOTS,
    count_at,
    counted,
    is_about_other_games,
    shot_at,
)
from numnlg.accuracy.box_scores.sentence import Sentence

_AMOUNTS = {"a": 1, "an": 1, "no": 0, "single": 1, "pair": 2, "couple": 2, "trio": 3, "dozen": 12}
STATED_COUNT = rf"(?P<amount>NUM|{'|'.join(_AMOUNTS)})(?: of)?(?: (?:game|team|season|career) high)? (?P<noun>{COUNT})"
_NOT_A_TOTAL_AFTER = (
    r"shy|short|away|mark|plateau|threshold|lead|deficit|win|victory|loss|run|left|remaining"
    r"|to (?:go|play)(?! along| with)"
    r"|guard|total|more|fewer"
    rf"|(?:and \w+ NUM \w+ |and NUM \w+ )*(?:in|during|over) (?:the |that )?(?:{PERIOD}|overtime|paint)"
    rf"|{PERIOD}|of the"
)
_NOT_A_TOTAL_BEFORE = rf"NUM (?:-|of|for)|{HEDGE}|final|last|first|(?<!led )by"
_LINE = r"(?P<made>NUM) (?:-|of|for|out of|of (?:his|their)) (?P<tried>NUM)"


def stated_amount(sentence: Sentence, position: int) -> float:
    return _AMOUNTS.get(sentence.words[position].form, sentence.value(position))


def _players(sentence: Sentence, position: int) -> list[Player]:
    owners = sentence.owners(position)
    if owners is None or sentence.precedes(r"\S+ <word>{0,2}(?:from|by) PLAYER", position + 1):
        source = sentence.find(r"(?:from|by) PLAYER(?: and PLAYER)?", range(position, sentence.clause(position).stop))
        owners = sentence.positions("PLAYER", source[0].words) if source else None
    if owners is None:
        return []
    players = [sentence.player(owner) for owner in owners] or [sentence.before.player]
    played = [player for player in players if player and player.played]
    return played if len(played) == len(players) else []


def _over_other_games(sentence: Sentence, position: int, player: Line, column: str) -> OpenClaim:
    stated = stated_amount(sentence, position)
    is_average = sentence.has(r"averag\w+|per", sentence.clause(position))
    doubtful = not is_average and stated < player[column]
    explanation = f"needs other games; in this one {player.name} had {counted(player[column], column)}"
    topic = "average" if is_average else "total over games"
    evidence: Evidence = {"column": column, "season": sentence.has("season|year"), "as here": stated == player[column]}
    return OpenClaim(at(position), "number", topic, explanation, evidence, doubtful, (player.cell(column),))


def _are_summed(sentence: Sentence, position: int) -> bool:
    clause = sentence.clause(position)
    return sentence.has(r"combin\w+|together", range(clause.start, position)) or sentence.has("between them", clause)


def counts(sentence: Sentence) -> Iterator[Claim]:
    for match in sentence.find(STATED_COUNT):
        position, column = match["amount"].start, count_at(sentence, match["noun"].start)
        players = _players(sentence, position)
        if not players or column is None or sentence.has("respective(?:ly)?"):
            continue
        if is_about_other_games(sentence, position):
            if not sentence.precedes("mark|plateau", match.words.stop):
                yield _over_other_games(sentence, position, players[0], column)
            continue
        # "Over 30 minutes" is how long he played, and no lower bound.
        is_bound = sentence.follows(_NOT_A_TOTAL_BEFORE, position) and not sentence.has(
            "over NUM minutes", at(position - 1)
        )
        if is_bound or sentence.precedes(_NOT_A_TOTAL_AFTER, match.words.stop):
            continue
        if sentence.words[position].form in ("a", "an") and column in ("MIN", "FGA"):
            continue
        together = len(players) > 1 and _are_summed(sentence, position)
        for group in [players] if together else [[player] for player in players]:
            actual = sum(player[column] for player in group)
            explanation = f"{' and '.join(player.name for player in group)} had {counted(actual, column)}"
            stated = stated_amount(sentence, position)
            if wrong := check_number(sentence, position, actual, explanation, cells(group, column), stated=stated):
                yield from wrong
                break


def bare_points(sentence: Sentence) -> Iterator[Claim]:
    """`Smith chipped in 13.`"""
    pattern = (
        r"PLAYER (?:added|scored|had|chipped in(?: with)?|contributed|finished with) (?P<amount>NUM)(?= [,.]| off)"
    )
    for match in sentence.find(pattern, sentence.past):
        if player := sentence.owner(position := match["amount"].start):
            explanation = f"{player.name} had {player['PTS']} points"
            yield from check_number(sentence, position, player["PTS"], explanation, cells([player], "PTS"))


def shooting_lines(sentence: Sentence) -> Iterator[Claim]:
    """`7-of-14 shooting`, `(2-5 3Pt)`; a team's too."""
    for match in sentence.find(_LINE, sentence.past):
        made, tried = match["made"].start, match["tried"].start
        is_players = sentence.owners(made) is not None
        shooter = sentence.owner(made) if is_players else sentence.subject(made)
        aside = sentence.precedes(r"\( NUM percent \)", tried + 1)
        shot = shot_at(sentence, tried + (5 if aside else 1))
        if shot is None and is_players and sentence.follows("on|shot|shooting|went|going", made):
            shot = "FG"
        if shooter is None or shot is None or is_about_other_games(sentence, made):
            continue
        if sentence.has(PERIOD if is_players else PART_OF_GAME, range(sentence.clause(made).start, tried + 8)):
            continue
        stated = sentence.value(made), sentence.value(tried)
        lines = {kind: (shooter[f"{kind}M"], shooter[f"{kind}A"]) for kind in SHOTS}
        explanation = "{} made {} of {} {}".format(shooter.name, *lines[shot], NOUNS[shot])
        wrong = [
            *check_number(sentence, made, lines[shot][0], explanation, cells([shooter], f"{shot}M")),
            *check_number(sentence, tried, lines[shot][1], explanation, cells([shooter], f"{shot}A")),
        ]
        meant = next((kind for kind in SHOTS if lines[kind] == stated), None)
        named = sentence.find("(?<=the )(?:3pt|free throw|field|floor)", range(tried, tried + 4))
        if len(wrong) == 2 and meant and named:
            source = cells([shooter], f"{shot}M", f"{shot}A", f"{meant}M", f"{meant}A")
            yield Contradiction(named[0].words, "word", f"{explanation}; these are the {NOUNS[meant]}", source)
        else:
            yield from wrong


def marks(sentence: Sentence) -> Iterator[Claim]:
    """`the first time he 's surpassed the 20-point mark`: whatever came before, he must have done it here."""
    pattern = rf"(?:surpass|eclips|reach|top|cross|hit)\w* the (?P<amount>NUM) (?P<noun>{COUNT}) (?:mark|plateau)"
    for match in sentence.find(pattern, sentence.past):
        player, column = sentence.owner(match.words.start), count_at(sentence, match["noun"].start)
        denied = sentence.is_denied(match.words.start)
        if player and column and not denied and player[column] < sentence.value(match["amount"].start):
            explanation = f"{player.name} had {counted(player[column], column)}"
            yield Contradiction(at(match.words.start), "word", explanation, cells([player], column))


def percentages(sentence: Sentence) -> Iterator[Claim]:
    for match in sentence.find("NUM percent", sentence.past):
        position = match.words.start
        player, shot = sentence.owner(position), shot_at(sentence, match.words.stop)
        if player is None or shot is None or sentence.follows(HEDGE, position):
            continue
        if sentence.has("for <team>", range(position, position + 5)):
            continue
        if is_about_other_games(sentence, position):
            yield OpenClaim(at(position), "number", "average", "needs other games")
        elif abs(sentence.value(position) - (actual := player[f"{shot}_PCT"])) >= 1:
            explanation = f"{player.name} made {actual} percent of his {NOUNS[shot]}"
            yield from check_number(sentence, position, actual, explanation, cells([player], f"{shot}_PCT"))


RULES = (counts, bare_points, shooting_lines, marks, percentages)
