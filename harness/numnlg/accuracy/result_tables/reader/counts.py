"""Phrases such as "all three data sets", which say how many lines a claim is about. The network cannot count."""

from collections.abc import Container, Sequence

from numnlg.accuracy.numbers import CARDINALS
from numnlg.accuracy.result_tables.claims import About, Against, Claim
from numnlg.accuracy.result_tables.contests import lines_on
from numnlg.accuracy.result_tables.lines import Line
from numnlg.accuracy.result_tables.reader.tokens import Token
from numnlg.accuracy.result_tables.schema import AXES, Schema

_BEFORE = frozenset(("all", "the", "these", "those", "our", "its", "their", "of", "other", "remaining"))
_BREAKS = frozenset((".", ",", ";", ":", "(", "while", "whereas", "but", "although", "though", "which"))
_REACH = 10
_MISCOUNTED, _UNLISTED = 0.15, 0.04
"""What is left of the chance of a reading with another count, and what is then kept for readings not proposed."""


def _count_at(tokens: Sequence[Token], place: int) -> int:
    word, following = tokens[place].word, [token.word for token in tokens[place + 1 : place + 6]]
    if word == "both":
        # "Both A and B" lists what it counts.
        return 0 if "and" in following else 2
    is_counting = place > 0 and tokens[place - 1].word in _BEFORE and following[:1] not in (["-"], ["of"])
    return int(CARDINALS[word]) if is_counting and CARDINALS.get(word, 0) > 1 else 0


def stated_counts(tokens: Sequence[Token], place: int, claims: Container[int]) -> set[int]:
    """Those in the clause of the claim at this place, and short of the next claim."""
    found = set()
    for step in (-1, 1):
        for other in range(place + step, place + step * (_REACH + 1), step):
            if not 0 <= other < len(tokens) or tokens[other].word in _BREAKS or other in claims:
                break
            found.add(_count_at(tokens, other))
    return found - {0}


def _ways_to_count(lines: Sequence[Line]) -> set[int]:
    """As lines, or by one of their labels, first words, last words or measures."""
    words = [[word for label in line.labels for word in label.words] for line in lines]
    return {
        len(lines),
        len({line.measure for line in lines}),
        *(len({tuple(each[part]) for each in words}) for part in (slice(1), slice(2), slice(-1, None))),
        *(
            len({line.labels[part] for line in lines})
            for part in (slice(1), slice(1, 2), slice(1, None), slice(-1, None))
        ),
    }


def _counts_of(claim: About, schema: Schema) -> set[int]:
    found: set[int] = set()
    for axis in AXES:
        own = set(lines_on(claim.own, axis))
        rival = set(lines_on(claim.rival, axis)) if isinstance(claim, Against) else own
        for side in {frozenset(each) for each in (own, rival, own | rival) if len(each) > 1}:
            lines = schema.lines[axis]
            plain = [i for i in side - schema.unrivalled[axis] if not lines[i].has("summary")]
            found |= {len(side)} | _ways_to_count([lines[i] for i in plain or side])
    return found


def recounted(chances: dict[Claim, float], counts: set[int], schema: Schema) -> dict[Claim, float]:
    """The chances of a claim's readings, given the counts that its clause states."""
    if not counts:
        return chances
    weighed = {
        claim: chance * (_MISCOUNTED ** len(counts - _counts_of(claim, schema)) if isinstance(claim, About) else 1)
        for claim, chance in chances.items()
    }
    lost = sum(chances.values()) - sum(weighed.values())
    total = 1 - lost + _UNLISTED * lost
    return {claim: chance / total for claim, chance in weighed.items()}
