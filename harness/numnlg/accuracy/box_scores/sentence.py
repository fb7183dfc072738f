"""One reading of a sentence: its words, whom each name is taken to mean, and whom each part is about."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache

from numnlg.accuracy.box_scores.box_score import BoxScore, Line, Player, Team
from numnlg.accuracy.box_scores.words import Word

_SHORTHANDS = {
    "<team>": r"(?:the )?(?:host |hosting |visiting |hometown |rival )?TEAM",
    "<record>": r"(?: \( NUM - NUM \))?",
    "<ordinal>": r"(?:first|second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth|\d+(?:st|nd|rd|th))",
    "<word>": r"(?:[a-z']+ )",
}
_FUTURE = (
    r"will|wo n't|'ll|next (?:game|contest|matchup|outing|up|for)|up next|on deck|looks? (?:to|ahead)"
    r"|heads? (?:back|home|to|out|on|west|east)|travels?|awaits?|hosts? the|plays? (?:host|on|again|the|in|at)"
    r"|(?:remain|stay|return)s? (?:at )?home|(?:visit|welcome|face|take on)s? the|returns? to action|hits? the road"
    r"|(?:have|has|get)s? (?:a|NUM) <word>*days? off"
    r"|(?:is|are|'re) (?:back in action|off until|(?:back )?(?:at )?home (?:again|on|for|to))"
)
# A verb after "to" is an infinitive, as in "were able to take on the challenge", and says nothing of the future.
_NOT_FUTURE = r"to|the|their|a|his|great|strong|solid|good|poor|of|did|n't|not"
_CLAUSE_OPENER = r"while|but|as|whereas|although|though|where|;|compared (?:to|with)|, and (?=the TEAM|TEAM|they)"
_BEFORE_OBJECT = (
    r"against|over|to|with|by|than|past|on|from|at|in|of|off|up|\w+(?:ed|ing)|defeat|beat|edge|upset"
    r"|out ?\w+|h[eo]ld\w*|limit\w*|forc\w+|allow\w*|keep\w*|kept|led|lead|play\w*|fac\w+|host\w*|await\w*"
    r"|visit\w*|welcom\w+|pierce|dominate|trail|blew out"
)
_DESCRIPTION = r"(?:^|(?<=, )|(?<=for ))the (?:\S+ ){0,4}?(?:guard|forward|center|veteran|rookie|star|big man)"
_STAND_IN = rf"he|his|the (?:former|latter)|{_DESCRIPTION}"
_TEAM_TAKES_OVER = (
    r"(?:while|but|as|and|though|whereas|,|, with) (?:the (?:team|bench|reserves|starters)|they|(?:the )?TEAM)"
    r"(?! (?:'s? )?(?:guard|forward|center|star|PLAYER))"
)
_INTRODUCES_PLAYER = r"(?:duo|backcourt|frontcourt|tandem|trio|play|efforts?|performance) of|led by|thanks to"
_BEFORE_ASIDE = r"without|behind|for|of|to|than|alongside|injured|matched|matching|joined|joining|supported|replac\w+"


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    pattern = re.sub(r"(?<!\?P)<[a-z]+>", lambda shorthand: _SHORTHANDS[shorthand[0]], pattern)
    return re.compile(rf"(?<!\S)(?:{pattern})(?:(?!\S)|(?<= ))")


@dataclass(frozen=True)
class Match:
    """The words that a pattern matched, by position in the sentence."""

    words: range
    groups: Mapping[str, range]

    def __getitem__(self, group: str) -> range:
        """Empty if the group took no part."""
        return self.groups.get(group, range(0))


@lru_cache(maxsize=4096)
def _matches(pattern: str, forms: str) -> tuple[Match, ...]:
    def words(start: int, end: int) -> range:
        first = forms.count(" ", 0, start) + forms.startswith(" ", start)
        return range(first, first + len(forms[start:end].split()))

    return tuple(
        Match(
            words(*match.span()), {name: words(*match.span(name)) for name, text in match.groupdict().items() if text}
        )
        for match in _compiled(pattern).finditer(forms)
    )


@dataclass(frozen=True)
class Discourse:
    """What the earlier sentences have set up."""

    team: Team | None = None
    """The team under discussion: that of the last subject, be it a team or a player."""
    named_team: Team | None = None
    """The last team that a sentence was about by name."""
    player: Player | None = None
    players: frozenset[Line] = frozenset()
    """Everyone named so far."""
    sentences: int = 0
    follows_player: bool = False
    """Whether the previous sentence was about a player."""
    follows_future: bool = False
    follows_bench: bool = False
    """Whether the previous sentence was about a bench as a whole."""


@dataclass(frozen=True)
class Sentence:
    words: tuple[Word, ...]
    box_score: BoxScore
    before: Discourse
    meanings: Mapping[int, Line] = field(default_factory=dict)
    """The line that the TEAM or PLAYER at each position is taken to mean."""

    @cached_property
    def _forms(self) -> str:
        return " ".join(word.form for word in self.words)

    def find(self, pattern: str, within: range | None = None) -> list[Match]:
        """The matches of a regular expression over the words' forms, which it takes whole.

        `<team>` is a team with its article, `<record>` an optional `(10-4)`, `<word>` a plain word with its space.
        """
        matches = _matches(pattern, self._forms)
        return [match for match in matches if within is None or match.words.start in within]

    def has(self, pattern: str, within: range | None = None) -> bool:
        return bool(self.find(pattern, within))

    def forms(self, words: range) -> str:
        return " ".join(word.form for word in self.words[max(words.start, 0) : words.stop])

    def says(self, pattern: str, words: range) -> bool:
        """Whether the pattern matches among these words, seen on their own."""
        return bool(_compiled(pattern).search(self.forms(words)))

    def follows(self, pattern: str, position: int) -> bool:
        """Whether the pattern matches the words that end just before this position."""
        return self.says(f"(?:{pattern})$", range(position))

    def precedes(self, pattern: str, position: int) -> bool:
        """Whether the pattern matches the words that start at this position."""
        return self.says(f"^(?:{pattern})", range(position, len(self.words)))

    def positions(self, form: str, within: range | None = None) -> list[int]:
        return [at for at, word in enumerate(self.words) if word.form == form and (within is None or at in within)]

    def value(self, position: int) -> float:
        number = self.words[position].number
        return number.value if number else 0

    def team(self, position: int) -> Team | None:
        line = self.meanings.get(position)
        return line if isinstance(line, Team) else None

    def player(self, position: int) -> Player | None:
        line = self.meanings.get(position)
        return line if isinstance(line, Player) else None

    def clause(self, position: int) -> range:
        starts = [0, *(match.words.start for match in self.find(_CLAUSE_OPENER)), len(self.words)]
        start = max(start for start in starts[:-1] if start <= position)
        return range(start, min((stop for stop in starts if stop > position), default=len(self.words)))

    @cached_property
    def future(self) -> range:
        """The words that speak of games to come."""
        for cue in self.find(_FUTURE):
            if not self.follows(_NOT_FUTURE, cue.words.start) or self.words[cue.words.start].form == "next":
                return range(self.clause(cue.words.start).start, len(self.words))
        return range(len(self.words), len(self.words))

    @property
    def past(self) -> range:
        return range(self.future.start)

    def is_denied(self, position: int) -> bool:
        """Whether the clause says that what stands here did not happen, or was only expected."""
        return self.has("n't|not|unable|failed|never|yet|expected", range(self.clause(position).start, position))

    def is_object(self, position: int) -> bool:
        """Whether the team here is acted upon, or is a place, rather than what its clause is about."""
        article = r"(?: the)?(?: host| hosting| visiting| hometown| rival)?"
        return self.follows(f"(?:{_BEFORE_OBJECT}){article}", position) and not self.follows(
            "compared (?:to|with)(?: the)?|(?:while|but|as|and|,) the host|^the host|(?<!\\S), with(?: the)?", position
        )

    def subject_position(self, position: int) -> int | None:
        """Where the team is named that the words at this position are about."""
        return next((at for at in reversed(self.positions("TEAM", range(position))) if not self.is_object(at)), None)

    def subject(self, position: int) -> Team | None:
        """The team that the words at this position are about, named or not."""
        if (named := self.subject_position(position)) is not None:
            return self.team(named)
        if sides := self.find("the (?:visitors|hosts|home team|road team)", range(position)):
            return self.box_score.teams[self.says("hosts|home", sides[-1].words)]
        player = self.last_player(position) if self.positions("PLAYER", range(position)) else None
        return self.box_score.team_of(player) if player else self.before.team

    def last_player(self, position: int) -> Player | None:
        named = self.positions("PLAYER", range(position))
        return self.player(named[-1]) if named else self.before.player

    def owners(self, position: int) -> list[int] | None:
        """Where the players are named whom the words at this position are about.

        Empty if that is the player of an earlier sentence; None if they are about no player. Someone who is only
        described (`the veteran`) is not guessed at: his position has no meaning.
        """
        named = [at for at in self.positions("PLAYER", range(position)) if not self._is_aside(at)]
        stand_ins = [match.words.start for match in self.find(_STAND_IN, range(position))]
        if not named and not stand_ins:
            return None
        if self.has(_TEAM_TAKES_OVER, range(max(named + stand_ins) + 1, position)):
            return None
        if picks := self.find("(?<=the )(?:former|latter)(?! [A-Z])", range(max(named, default=0), position)):
            pairs = self.find("PLAYER and PLAYER", range(position))
            pick = picks[-1].words
            return [pairs[-1].words[0 if self.says("former", pick) else -1] if pairs else pick.start]
        if not named and self.find(_DESCRIPTION, range(stand_ins[0] + 1)):
            return stand_ins[:1]
        group = named[-1:]
        while group and self.follows("PLAYER (?:, )?and" if len(group) == 1 else "PLAYER ,", group[0]):
            group.insert(0, self.positions("PLAYER", range(group[0]))[-1])
        return group

    def _is_aside(self, position: int) -> bool:
        """Whether the player is only mentioned in passing, so that what follows is not about him."""
        if self.follows(_INTRODUCES_PLAYER, position) or self.precedes("'s? NUM", position + 1):
            return False
        if self.precedes(r"\( <word>+\)|'s? (?:crew|squad|team|club)", position + 1) or self.follows(
            _BEFORE_ASIDE, position
        ):
            return True
        has_subject = self.positions("PLAYER", range(self.clause(position).start, position))
        return bool(has_subject) and self.precedes("'s?", position + 1)

    def owner(self, position: int) -> Player | None:
        """The one player whom the words at this position are about, if he played."""
        owners = self.owners(position)
        if owners is None or len(owners) > 1:
            return None
        player = self.player(owners[0]) if owners else self.before.player
        return player if player and player.played else None

    def after(self) -> Discourse:
        """What the next sentence starts from."""
        end = len(self.words)
        players = [player for at in self.positions("PLAYER") if (player := self.player(at)) and not self._is_aside(at)]
        subjects = [at for at in self.positions("TEAM") if self.team(at) and not self.is_object(at)]
        named = self.team(subjects[0]) if subjects else None
        if players and self.positions("TEAM", self.past):
            named = self.box_score.team_of(players[0])
        return Discourse(
            team=self.box_score.team_of(players[-1]) if players else named or self.before.team,
            named_team=named or self.before.named_team,
            player=players[-1] if players else self.before.player,
            players=self.before.players.union(players),
            sentences=self.before.sentences + 1,
            follows_player=bool(players) or self.owners(end) is not None,
            follows_future=bool(self.future),
            follows_bench=not self.positions("PLAYER") and self.has("bench|second unit|reserves"),
        )
