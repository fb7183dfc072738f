"""The conversation that a prompted model continues: the standard prompt, or a user's template."""

import re
from collections.abc import Callable, Sequence
from functools import partial

from numnlg.datasets import Example
from numnlg.tables import LINEARISATIONS, Table, represent
from numnlg.tables.representations import pipe_table

_TABLES: dict[str, Callable[[Table], str]] = {
    "table": pipe_table,
    **{name: partial(represent, representation=name) for name in LINEARISATIONS},
}
_FIELDS: dict[str, Callable[[Table], str]] = {
    **_TABLES,
    "caption": lambda table: table.caption,
    "name": lambda table: table.name,
    "metrics": lambda table: ", ".join(dict.fromkeys(table.metrics)),
    "targets": lambda table: ", ".join(dict.fromkeys(table.targets)),
}
# Other braces are text, so JSON needs no escaping.
_FIELD = re.compile(r"\{(\{[A-Za-z][\w-]*\})\}|\{([A-Za-z][\w-]*)\}")


def checked_template(template: str) -> str:
    """Raises `ValueError` unless it shows the table, and has no unknown field."""
    named = {name for _, name in _FIELD.findall(template) if name}
    if unknown := sorted(named - set(_FIELDS)):
        fields = ", ".join(f"{{{name}}}" for name in _FIELDS)
        raise ValueError(f"there is no field {{{unknown[0]}}}. Choose from {fields}, or double the braces to keep them")
    if template and not named & set(_TABLES):
        raise ValueError("it never shows the table. Write {table} where that belongs")
    return template


def prompt(table: Table, template: str) -> str:
    if not template:
        return represent(table, "prompt")
    return _FIELD.sub(lambda field: field[1] or _FIELDS[field[2]](table), template)


def conversation(table: Table, template: str, shots: Sequence[Example]) -> list[dict[str, str]]:
    worked = [
        turn for shot in shots for turn in (("user", prompt(shot.table, template)), ("assistant", shot.reference))
    ]
    return [{"role": role, "content": content} for role, content in (*worked, ("user", prompt(table, template)))]
