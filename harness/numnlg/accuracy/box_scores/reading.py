"""Reads a report sentence by sentence, taking each in the way that needs the fewest corrections.

"The Suns were led by Smith, with 20 points" may have the wrong team, player or number. Like the task's annotators, the
checker blames a name only when that explains more than blaming what is said of it.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import combinations

from numnlg.accuracy.box_scores.box_score import BoxScore, Line, Player
from numnlg.accuracy.box_scores.claim import Claim, Contradiction, OpenClaim, at, cells
from numnlg.accuracy.box_scores.games import Game
from numnlg.accuracy.box_scores.rules import RULES
from numnlg.accuracy.box_scores.sentence import Discourse, Sentence
from numnlg.accuracy.box_scores.words import Linker, Word
from numnlg.accuracy.findings import Finding

_TEAM_SWAP = 1.0
# Among twenty players, one will fit a few small numbers by chance.
_PLAYER_SWAP = 2.0
_MOST_LEFT_WRONG = 2
_MOST_NAMES_TRIED = 6


@dataclass(frozen=True)
class Reading:
    sentence: Sentence
    contradictions: tuple[Contradiction, ...]
    open_claims: tuple[OpenClaim, ...]
    swaps: Mapping[int, Line]
    """The names that are taken to be wrong, with whom they should name."""

    @property
    def cost(self) -> float:
        swaps = sum(_PLAYER_SWAP if isinstance(line, Player) else _TEAM_SWAP for line in self.swaps.values())
        return swaps + sum(claim.weight for claim in self.contradictions)

    def characters(self, claim: Claim) -> tuple[int, int]:
        return self.sentence.words[claim.words[0]].start, self.sentence.words[claim.words[-1]].end


def _apart(claims: Iterable[Contradiction]) -> tuple[Contradiction, ...]:
    kept: list[Contradiction] = []
    for claim in claims:
        if all(set(claim.words).isdisjoint(other.words) for other in kept):
            kept.append(claim)
    return tuple(kept)


def _read(sentence: Sentence, swaps: Mapping[int, Line]) -> Reading:
    sentence = replace(sentence, meanings={**sentence.meanings, **swaps})
    claims = [claim for rule in RULES for claim in rule(sentence)]
    contradictions = _apart(claim for claim in claims if isinstance(claim, Contradiction))
    return Reading(sentence, contradictions, tuple(claim for claim in claims if isinstance(claim, OpenClaim)), swaps)


def _meaning(word: Word, before: Discourse) -> Line | None:
    if word.form == "TEAM":
        return word.candidates[0] if len(word.candidates) == 1 else None
    bearers = word.candidates if word.form == "PLAYER" else ()
    return max(bearers, key=lambda line: (line is before.player, line in before.players, line["PTS"]), default=None)


def _cheapest(readings: Iterable[Reading]) -> Reading:
    return min(readings, key=lambda reading: round(reading.cost, 3))


def _numbers_fit(reading: Reading, position: int) -> bool:
    """Whether few of the numbers given for the player named here are left wrong."""
    numbers = (claim.words.start for claim in reading.contradictions if claim.category == "number")
    return sum(position in (reading.sentence.owners(number) or ()) for number in numbers) <= _MOST_LEFT_WRONG


def _with_best_players(reading: Reading) -> Reading:
    """Tries the others who bear each name, then those who scored the points that the sentence gives."""
    for position in reading.sentence.positions("PLAYER", reading.sentence.past)[:_MOST_NAMES_TRIED]:
        sentence = reading.sentence
        namesakes = [line for line in sentence.words[position].candidates if line is not sentence.player(position)]
        relinked = [replace(sentence, meanings={**sentence.meanings, position: line}) for line in namesakes]
        reading = _cheapest([reading, *(_read(other, reading.swaps) for other in relinked)])
        if reading.cost > _PLAYER_SWAP:
            points = [match.words.start for match in sentence.find("NUM points?")]
            given = {sentence.value(at) for at in points if position in (sentence.owners(at) or ())}
            scorers = [player for player in sentence.box_score.players if player.played and player["PTS"] in given]
            # A line that repeats the one just given was copied: there the numbers are wrong, not the name.
            scorers = [player for player in scorers if player is not sentence.before.player]
            swapped = (_read(reading.sentence, {**reading.swaps, position: player}) for player in scorers)
            reading = _cheapest([reading, *(other for other in swapped if _numbers_fit(other, position))])
    return reading


def _team_swaps(sentence: Sentence) -> Iterator[dict[int, Line]]:
    others: dict[int, Line] = {
        position: sentence.box_score.opponent_of(team)
        for position in sentence.positions("TEAM", sentence.past)[:_MOST_NAMES_TRIED]
        if (team := sentence.team(position))
    }
    for size in (1, 2, 3):
        # Of two readings that are as good, the one that blames the later name comes first and wins.
        yield from map(dict, combinations(reversed(others.items()), size))


def _best_reading(sentence: Sentence) -> Reading:
    best = players = _with_best_players(_read(sentence, {}))
    for swaps in _team_swaps(sentence):
        if best.cost > len(swaps) * _TEAM_SWAP:
            best = _cheapest([best, _read(players.sentence, {**players.swaps, **swaps})])
    return best


def _wrong_names(reading: Reading, literal: Sentence) -> Iterator[Contradiction]:
    """Each swapped name, resting on the cells that speak against the name as written."""
    for position, line in reading.swaps.items():
        others = {place: other for place, other in reading.swaps.items() if place != position}
        against = [claim for claim in _read(literal, others).contradictions if claim not in reading.contradictions]
        source = dict.fromkeys([*(cell for claim in against for cell in claim.cells), *cells([line], "PTS")])
        fits = f"this fits {line.name}" if isinstance(line, Player) else f"this fits the {line.name}"
        explanation = f"{fits}: {against[0].explanation}" if against else fits
        yield Contradiction(at(position), "name", explanation, tuple(source), line.name)


def read_report(game: Game) -> tuple[Reading, ...]:
    """The best reading of each sentence. No two of its claims share a word."""
    return _read_sentences(game.text, game.sentences, game.box_score)


# Cross-validation reads every text once for each fold.
@lru_cache(maxsize=128)
def _read_sentences(text: str, sentences: tuple[tuple[int, int], ...], box_score: BoxScore) -> tuple[Reading, ...]:
    linker, before, readings = Linker(box_score), Discourse(), []
    for start, end in sentences:
        words = linker.words(text, start, end)
        meanings = {position: line for position, word in enumerate(words) if (line := _meaning(word, before))}
        literal = Sentence(words, box_score, before, meanings)
        best = _best_reading(literal)
        contradictions = _apart([*_wrong_names(best, literal), *best.contradictions])
        taken = {position for claim in contradictions for position in claim.words}
        open_claims = []
        for claim in best.open_claims:
            if taken.isdisjoint(claim.words):
                open_claims.append(claim)
                taken.update(claim.words)
        readings.append(replace(best, contradictions=contradictions, open_claims=tuple(open_claims)))
        before = best.sentence.after()
    return tuple(readings)


def contradictions(game: Game, readings: Iterable[Reading]) -> list[Finding]:
    return [
        Finding(
            *(span := reading.characters(claim)),
            game.text[slice(*span)],
            "contradicted",
            claim.category,
            claim.kind,
            claim.cells,
            claim.explanation,
            correction=claim.correction,
        )
        for reading in readings
        for claim in reading.contradictions
    ]
