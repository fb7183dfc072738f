"""Which column, or JSON key, holds the id and which the output."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from numnlg.errors import InputError, option
from numnlg.outputs.problems import first_few, quote


def _keys(names: str) -> tuple[str, ...]:
    return tuple(map(field_key, names.split()))


def field_key(name: str) -> str:
    """A name without the case and punctuation that mean nothing: `Generated Text` is `generated_text`."""
    return "".join(filter(str.isalnum, name[:200].casefold()))


# In order of preference: in the data set's own files, `table_id` alone does not identify a table.
_IDS = _keys("table_id_paper id ids example_id sample_id custom_id uid table_id")
_OUTPUTS = _keys(
    "output outputs prediction predictions pred preds predicted predicted_text text texts hypothesis hypotheses hyp "
    "generated_text generated generation generations generated_description model_output system_output output_text "
    "response responses completion completions candidate"
)
_NEVER_GUESSED = _keys(
    "reference references ref refs gold target targets label labels ground_truth input inputs source prompt caption "
    "table markdown"
)
_ID_SHAPE = re.compile(r"(?<![\w.-])[\w.-]{1,40}table_[0-9]{1,4}(?![\w])", re.IGNORECASE)
_MOST_NAMES_SHOWN = 12
_COLUMN = option("column")


def is_id_name(name: str) -> bool:
    return field_key(name) in _IDS


def is_output_name(name: str, column: str | None = None) -> bool:
    return field_key(name) in _OUTPUTS or (column is not None and field_key(name) == field_key(column))


def looks_like_id(value: object) -> bool:
    """Whether this has the shape of an id of some split, such as `X20-0001table_2`."""
    return isinstance(value, str) and bool(_ID_SHAPE.fullmatch(value.strip()))


def find_id(text: str) -> str | None:
    """The id near the start of a line that could not be parsed."""
    found = _ID_SHAPE.search(text, 0, 500)
    return found[0] if found else None


@dataclass(frozen=True)
class Fields:
    """Indices into the names that `FieldChooser.choose` was given."""

    id: int | None
    output: int


@dataclass
class FieldChooser:
    """Chooses the fields of one file, and keeps a note of any guess that the user should hear about."""

    name: str
    column: str | None = None
    notes: list[str] = field(default_factory=list)

    def choose(self, names: Sequence[str], ids_held: Sequence[int], place: str) -> Fields:
        """`ids_held` counts, for each name, the values that look like ids."""
        id = self._id(names, ids_held)
        others = [index for index in range(len(names)) if index != id]
        listed = first_few((quote(name) for name in names if name), _MOST_NAMES_SHOWN) or "none"
        where = f"{self.name}, {place}"
        if self.column is not None:
            chosen = [index for index in others if names[index] == self.column]
            chosen = chosen or [index for index in others if field_key(names[index]) == field_key(self.column)]
            if not chosen:
                raise InputError(
                    f"{where}: there is no column {quote(self.column)}. Give ", _COLUMN, f" one of: {listed}."
                )
        else:
            chosen = [index for index in others if is_output_name(names[index])]
        if len(chosen) > 1:
            rivals = [quote(names[index]) for index in chosen]
            cure = "Choose one" if len(set(rivals)) > 1 else "Rename one, and choose"
            raise InputError(f"{where}: {first_few(rivals)} could each be the output. {cure} with ", _COLUMN, ".")
        if chosen:
            return Fields(id, chosen[0])
        named = [index for index in others if names[index]]
        if id is None or len(named) != 1 or field_key(names[named[0]]) in _NEVER_GUESSED:
            raise InputError(
                f"{where}: no column is named as the output (found: {listed}). Call it 'output', or choose it with ",
                _COLUMN,
                ".",
            )
        self.notes.append(f"{quote(names[named[0]])} was taken as the output, being the only column beside the id.")
        return Fields(id, named[0])

    def refuse_column(self) -> None:
        """For a file without named columns, where ignoring `column` might score the wrong text."""
        if self.column is not None:
            raise InputError(
                f"{self.name} has no column {quote(self.column)}, nor any other named one. Leave out ", _COLUMN, "."
            )

    @staticmethod
    def _id(names: Sequence[str], ids_held: Sequence[int]) -> int | None:
        def rank(index: int) -> tuple[int, int]:
            key = field_key(names[index])
            return ids_held[index], -(_IDS.index(key) if key in _IDS else len(_IDS))

        candidates = [
            index
            for index, name in enumerate(names)
            if is_id_name(name) or (ids_held[index] and not is_output_name(name))
        ]
        return max(candidates, key=rank, default=None)
