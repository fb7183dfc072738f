"""A sentence's words, in which a team, a player, an arena, a weekday or a number is one word linked to its meaning."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from rapidfuzz.fuzz import ratio

from numnlg.accuracy.box_scores.box_score import WEEKDAYS, BoxScore, Line, Player, Team
from numnlg.accuracy.box_scores.league import FRANCHISES, Franchise
from numnlg.accuracy.numbers import Number, read_numbers

_PIECE = re.compile(r"[^\s\-–]+|[\-–]")
_SUFFIX = re.compile(r",? (?:Jr|Sr|II|III|IV)\b\.?")
_LONGEST_NAME = 7
_LEAST_LIKENESS = 88
_MARGIN_NOUN = re.compile("win|victory|lead|loss|defeat|deficit|game|margin|advantage|edge|effort|outing|,")
# Capitalised words that may stand beside a name, or beside each other, without being part of a person's name.
_COMMON_WORDS = """
the a an and but while with without as at in on of for from to after before despite although though however meanwhile
both even only also rookie veteran reserve starter backup guard forward center point big fellow star coach head nba
eastern western east west conference division atlantic central pacific southeast southwest northwest all finals mvp fg
ft new year eve day christmas january february march april may october november december arena garden trust process
league
"""
_NOT_NAMES = frozenset(_COMMON_WORDS.split())


@dataclass(frozen=True)
class Word:
    form: str
    """What patterns see: the word in lower case, or TEAM, PLAYER, ARENA, DAY or NUM."""
    start: int
    end: int
    text: str
    number: Number | None = None
    candidates: tuple[Line, ...] = ()
    """The lines that bear this name. None for a team or a person that is not in the box score."""
    is_city: bool = False
    """Whether a team is named by its city alone."""


@dataclass(frozen=True)
class _Name:
    form: str
    candidates: tuple[Line, ...] = ()
    is_city: bool = False
    is_partial: bool = False
    """A first name or a surname, which other people may share."""


@lru_cache(maxsize=8192)
def _key(name: str) -> str:
    """The same for `J.J.` and `JJ`, `Schröder` and `Schroder`, `FedEx Forum` and `FedExForum`."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name).lower()))


def _name_parts(player: Line) -> list[str]:
    return _SUFFIX.sub("", player.name).split() or [""]


def _is_capitalised(word: Word) -> bool:
    return word.text[0].isupper()


class Linker:
    """Knows every name that a text about one game may use."""

    def __init__(self, box_score: BoxScore) -> None:
        self._players = box_score.players
        self._names: dict[str, _Name] = {}
        for player in box_score.players:
            self._add(_name_parts(player)[0], _Name("PLAYER", (player,), is_partial=True))
        first_names, self._names = self._names, {}
        for player in box_score.players:
            self._add_player(player)
        players, self._names = first_names | self._names, {}
        self._add_league(box_score)
        self._names = players | self._names

    def _add(self, written: str, name: _Name) -> None:
        known = self._names.get(_key(written))
        both = dict.fromkeys((*(known.candidates if known else ()), *name.candidates))
        self._names[_key(written)] = replace(name, candidates=tuple(both))

    def _add_player(self, player: Player) -> None:
        parts = _name_parts(player)
        for surname in {" ".join(parts[1:]), parts[-1]} - {""}:
            self._add(surname, _Name("PLAYER", (player,), is_partial=len(parts) > 1))
        for whole in {" ".join(parts), parts[0] + parts[-1]}:
            self._add(whole, _Name("PLAYER", (player,)))

    def _add_league(self, box_score: BoxScore) -> None:
        playing: dict[Franchise, Team] = {}
        for team in box_score.teams:
            known = (franchise for franchise in FRANCHISES if team.name in franchise.names)
            playing[next(known, Franchise((team.name,), (team.city,), ()))] = team
        for franchise in dict.fromkeys([*FRANCHISES, *playing]):
            teams = (playing[franchise],) if franchise in playing else ()
            for arena in franchise.arenas:
                self._add(arena, _Name("ARENA", teams))
            for city in franchise.cities:
                self._add(city, _Name("TEAM", teams, is_city=True))
                for name in franchise.names:
                    self._add(f"{city} {name}", _Name("TEAM", teams))
            for name in franchise.names:
                self._add(name, _Name("TEAM", teams))
                self._add(name.removesuffix("s"), _Name("TEAM", teams))
        for weekday in WEEKDAYS:
            self._add(weekday, _Name("DAY"))

    def words(self, text: str, start: int, end: int) -> tuple[Word, ...]:
        """The words of `text[start:end]`. A hyphen is kept only between two numbers, so `7-of-9` reads `NUM of NUM`."""
        pieces = [Word(piece[0].lower(), *piece.span(), piece[0]) for piece in _PIECE.finditer(text, start, end)]
        return tuple(_without_hyphens(list(_numbers(list(self._linked(pieces, text)), text))))

    def _known(self, pieces: Sequence[Word], at: int) -> tuple[int, _Name | None]:
        if _is_capitalised(pieces[at]) or pieces[at].form == "76ers":
            for stop in range(min(at + _LONGEST_NAME, len(pieces)), at, -1):
                key = "".join(_key(piece.text) for piece in pieces[at:stop])
                if key in self._names and _key(pieces[stop - 1].text) and pieces[stop - 1].form != "'s":
                    return stop, self._names[key]
        return at + 1, None

    def _person(self, pieces: Sequence[Word], at: int) -> tuple[int, _Name | None]:
        """Two or more capitalised words that are no known name: a nickname with a surname, or a stranger."""
        stop = at
        while stop < len(pieces) and _is_capitalised(pieces[stop]) and _key(pieces[stop].text) not in _NOT_NAMES:
            name = self._known(pieces, stop)[1]
            if (name and not name.is_partial) or _SUFFIX.fullmatch(f" {pieces[stop].text}"):
                break
            stop += 1
            if stop + 1 < len(pieces) and pieces[stop].text == "-" and _is_capitalised(pieces[stop + 1]):
                stop += 1
        if stop - at < 2:
            return at + 1, None
        bearers = self._names.get(_key(pieces[stop - 1].text), _Name("")).candidates
        alike = tuple(player for player in bearers if player.name[0] == pieces[at].text[0])
        return stop, _Name("PLAYER", alike or self._spelt_alike("".join(piece.text for piece in pieces[at:stop])))

    def _spelt_alike(self, name: str) -> tuple[Line, ...]:
        """Reports write `Schroeder` where the box score has `Schroder`."""
        return tuple(player for player in self._players if ratio(_key(name), _key(player.name)) >= _LEAST_LIKENESS)

    def _linked(self, pieces: Sequence[Word], text: str) -> Iterator[Word]:
        at = 0
        while at < len(pieces):
            stop, name = self._known(pieces, at)
            if name is None or name.is_partial:
                longer, person = self._person(pieces, at)
                # Any word is capitalised at the start of a sentence: "Afterwards Smith" names Smith.
                if person and (at or person.candidates or name or not _opens_sentence(pieces[0])):
                    stop, name = (longer, person) if longer > stop else (stop, name)
            if name is None:
                yield pieces[at]
            else:
                start, end = pieces[at].start, pieces[stop - 1].end
                if name.form == "PLAYER" and (suffix := re.compile(f" ?{_SUFFIX.pattern}").match(text, end)):
                    end = suffix.end()
                    stop += sum(piece.end <= end for piece in pieces[stop:])
                yield Word(name.form, start, end, text[start:end], None, name.candidates, name.is_city)
            at = stop


def _opens_sentence(word: Word) -> bool:
    return word.form.endswith(("ly", "ing", "ed", "wards"))


def _numbers(words: Sequence[Word], text: str) -> Iterator[Word]:
    """Marks numbers, except the three of a three-pointer, which names a kind of shot."""
    if not words:
        return
    offset, reached = words[0].start, 0
    numbers = {offset + number.start: number for number in read_numbers(text[offset : words[-1].end])}
    for at, word in enumerate(words):
        if word.start < reached:
            continue
        number = numbers.get(word.start)
        after = [following.form for following in words[at + 1 : at + 4]] + [""] * 3
        if number is None or word.form.isupper():
            yield replace(word, form="percent") if word.form == "%" else word
        elif (
            number.value == 3
            and after[0] == "-"
            and after[1].startswith("point")
            and not _MARGIN_NOUN.fullmatch(after[2])
        ):
            reached = words[at + 2].end
            form = "threes" if after[1].startswith("pointer") else "3pt"
            yield Word(form, word.start, reached, text[word.start : reached])
        else:
            reached = max(word.end, offset + number.end)
            form = word.form if number.form == "ordinal" else "NUM"
            yield Word(form, word.start, reached, text[word.start : reached], number)
            if word.text.endswith("%"):
                yield Word("percent", word.end - 1, word.end, "%")


def _without_hyphens(words: Sequence[Word]) -> Iterator[Word]:
    for at, word in enumerate(words):
        if word.text not in ("-", "–"):
            yield word
        elif 0 < at < len(words) - 1 and words[at - 1].form == words[at + 1].form == "NUM":
            yield replace(word, form="-")
