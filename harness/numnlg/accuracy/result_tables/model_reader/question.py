"""What the model is asked. The kinds of claim, and the form of the reply, are taken from `claims.py`."""

from collections.abc import Sequence
from dataclasses import MISSING, fields
from functools import cache
from importlib.resources import files
from string import Template
from typing import Any, get_args

from pydantic import TypeAdapter

from numnlg.accuracy.result_tables.claims import Claim
from numnlg.accuracy.result_tables.full_headers import column_headers, is_word, row_headers
from numnlg.accuracy.result_tables.schema import Schema
from numnlg.tables import Header, header_text
from numnlg.text.sentences import sentence_spans


def _described(kind: Any) -> str:
    names = [each.name if each.default is MISSING else f"[{each.name}]" for each in fields(kind)]
    return f"- {kind.__name__}({', '.join(names)}): {' '.join(kind.__doc__.split())}"


@cache
def instructions() -> str:
    template = files(__package__).joinpath("instructions.txt").read_text("utf-8")
    return Template(template).substitute(kinds="\n".join(map(_described, get_args(Claim)))).strip()


def _closed(properties: dict[str, Any], required: Sequence[str]) -> dict[str, Any]:
    return {"type": "object", "properties": properties, "required": list(required), "additionalProperties": False}


@cache
def reply_schema() -> dict[str, Any]:
    shapes = TypeAdapter(Claim).json_schema()["$defs"]
    kinds = []
    for name in (kind.__name__ for kind in get_args(Claim)):
        shape = shapes.pop(name)
        named = {"kind": {"type": "string", "enum": [name]}, **shape["properties"]}
        kinds.append(_closed(named, ["kind", *shape.get("required", ())]))
    item = {"sentence": {"type": "integer"}, "words": {"type": "string"}, "claim": {"anyOf": kinds}}
    return {**_closed({"claims": {"type": "array", "items": _closed(item, list(item))}}, ["claims"]), "$defs": shapes}


def _listed(title: str, full: Sequence[Header], given: Sequence[Header], values: set[str]) -> list[str]:
    """The labels that come from the table's body are shown only if they are words."""
    shown = (tuple(each for each in a if each in b or each not in values) for a, b in zip(full, given, strict=True))
    return [f"{title}:", *(f"{index}: {' '.join(header_text(header).split())}" for index, header in enumerate(shown))]


def question(text: str, schema: Schema) -> str:
    """The caption, the headers and the text's sentences. No value of the table is in it."""
    table = schema.table
    values = {cell.text for cell in table.cells() if not is_word(cell)}
    notes = {
        "Caption": ": ".join(filter(None, (table.name, table.caption))),
        "Metrics": ", ".join(dict.fromkeys(table.metrics)),
        '"Our model" is': ", ".join(schema.given_ours),
        "The text focuses on": ", ".join(table.targets),
    }
    sentences = (" ".join(text[start:end].split()) for start, end in sentence_spans(text))
    parts = (
        [f"{title}: {note}" for title, note in notes.items() if note],
        _listed("Rows", row_headers(table), table.row_headers, values),
        _listed("Columns", column_headers(table), table.column_headers, values),
        ["Text:", *(f"{number}. {sentence}" for number, sentence in enumerate(sentences, 1))],
    )
    return "\n\n".join("\n".join(part) for part in parts if part)
