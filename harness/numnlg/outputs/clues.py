"""What a value says about the table that it belongs to: an id, a position, or a text of the data set."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property

from numnlg.datasets import Split
from numnlg.outputs.names import is_prose
from numnlg.tables import represent

_NUMBERED = re.compile(r"((?:\S{0,60}?|[A-Za-z]{1,12} #?))(\d{1,9})(?:\.0)?([^\d\s]{0,10})")
_SCIENTIFIC = re.compile(r"\d\.\d{1,20}[Ee]\+0\d")
_NO_POSITION = re.compile(r"\d\.$|^-$")
_NOT_COMPARED = re.compile(r"<[^<>\s]{1,30}>|[\W_]+")
_AS_FLOAT = re.compile(r"\d+\.0")
_SERIAL = re.compile(r"^[a-z](?=\d)|\d+")
_TOKEN = re.compile(r"""[^\s"',:{}\[\]]+""")
_SHORTEST_UNMISTAKABLE = 8
# Enough to tell references apart, and little enough to recognise one that a tool has cut.
_OPENING = 150
_LONGEST_ID = 200
_LONGEST_TEXT = 20_000


def _letters(text: str) -> str:
    return _NOT_COMPARED.sub("", text[:_LONGEST_TEXT]).lower()


def _pattern(id: str) -> str:
    """What is left of an id without its serial numbers, and without a letter before the first, as in `D18-1058`."""
    return _SERIAL.sub("0", id.strip().casefold())


def numbered(values: Iterable[object]) -> dict[int, int]:
    """By position, the values that are whole numbers with the commonest words around them, such as `request-3`."""
    by_frame: defaultdict[tuple[str, str], dict[int, int]] = defaultdict(dict)
    for position, value in enumerate(values):
        text = str(value).strip() if isinstance(value, str | int | float) else ""
        found = _NUMBERED.fullmatch(f"{float(text):g}" if _SCIENTIFIC.fullmatch(text) else text)
        # After a decimal point or a minus sign, digits are no position.
        if found and not _NO_POSITION.search(found[1]):
            by_frame[found[1], found[3]][position] = int(found[2])
    return max(by_frame.values(), key=len, default={})


def numbers_in(values: Collection[object]) -> list[int] | None:
    """The numbers, if every value is `numbered`."""
    found = numbered(values)
    return list(found.values()) if found and len(found) == len(values) else None


class Clues:
    def __init__(self, split: Split) -> None:
        self.split = split
        self._spelling = {id.casefold(): id for id in split.ids}

    @cached_property
    def _any_id(self) -> re.Pattern[str]:
        return re.compile(
            rf"(?<![^\W_])(?:{'|'.join(map(re.escape, sorted(self._spelling, key=len, reverse=True)))})(?![^\W_])"
        )

    @cached_property
    def _patterns(self) -> set[str]:
        telling = (id for id in self._spelling if len(id) >= _SHORTEST_UNMISTAKABLE and " " not in id)
        return {_pattern(id) for id in telling if any(map(str.isdigit, id)) and any(map(str.isalpha, id))}

    def is_unmistakable(self, value: object) -> bool:
        """Whether this is an id that no word or number could be, or differs from one only in its serial numbers.

        The latter is mistyped, or another split's. It must be refused as an id, and not be scored as text.
        """
        return isinstance(value, str) and len(value) <= _LONGEST_ID and _pattern(value) in self._patterns

    def is_member(self, value: object) -> bool:
        return isinstance(value, str) and len(value) <= _LONGEST_ID and value.strip().casefold() in self._spelling

    def is_id(self, value: object) -> bool:
        """Whether this is an id wherever it stands. A bare number is one only in a field of ids."""
        return self.is_unmistakable(value) or (self.is_member(value) and not str(value).strip().isdigit())

    def are_ids(self, keys: Collection[str]) -> bool:
        """Whether an object's keys are ids, and not the names of fields."""
        return any(map(self.is_unmistakable, keys)) or 2 * sum(map(self.is_member, keys)) > len(keys)

    def id_near_start(self, line: str) -> str | None:
        """The id in a line that could not be parsed."""
        return next(filter(self.is_id, _TOKEN.findall(line, 0, 500)), None)

    def id_in(self, value: object) -> str | None:
        """The split's id that this is, or has inside it as `request-ID` and `ID.txt` do."""
        if type(value) in (int, float):
            return self._spelling.get(str(value).removesuffix(".0"))
        if not isinstance(value, str) or len(value) > _LONGEST_ID:
            return None
        folded = value.strip().casefold()
        if folded not in self._spelling and _AS_FLOAT.fullmatch(folded):
            folded = folded.removesuffix(".0")
        if folded in self._spelling or " " in folded:
            return self._spelling.get(folded)
        found = self._any_id.findall(folded)
        return self._spelling[found[0]] if len(found) == 1 else None

    def ids_at(self, numbers: Sequence[int]) -> list[str] | None:
        """The ids at these positions, if it is plain whether they count from 0 or from 1."""
        low, high, ids = min(numbers), max(numbers), self.split.ids
        if low == 0 and high < len(ids):
            return [ids[number] for number in numbers]
        return [ids[number - 1] for number in numbers] if low > 0 and high == len(ids) else None

    @cached_property
    def _references(self) -> dict[str, set[str]]:
        owners = defaultdict(set)
        for example in self.split:
            for text in (example.reference, example.description):
                owners[_letters(text)[:_OPENING]].add(example.id)
        return owners

    @cached_property
    def _inputs(self) -> dict[str, set[str]]:
        owners = defaultdict(set)
        for example in self.split:
            for form in ("prompt", "markdown"):
                owners[_letters(represent(example.table, form))].add(example.id)
        return owners

    @cached_property
    def _captions(self) -> dict[str, set[str]]:
        owners = defaultdict(set)
        for example in self.split:
            owners[_letters(example.table.caption)].add(example.id)
        return owners

    def captioned(self, text: object) -> set[str]:
        """The ids whose caption this is."""
        return self._captions.get(_letters(text), set()) if isinstance(text, str) and text else set()

    def owners(self, text: object) -> set[str]:
        """The ids whose reference or exported input this is. Two tables can share a reference."""
        if not (isinstance(text, str) and is_prose(text)):
            return set()
        if "| --- |" in text:
            return self._inputs.get(_letters(text), set())
        return self._references.get(_letters(text[: 10 * _OPENING])[:_OPENING], set())

    def are_known(self, texts: Collection[object]) -> bool:
        """Whether most of these are the data set's own: references or exported inputs."""
        some = list(texts)[: len(self.split)]
        return 2 * sum(bool(self.owners(text)) for text in some) > len(some)
