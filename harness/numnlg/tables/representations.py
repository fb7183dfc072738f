"""Every form in which a table is handed to a model: the linearisations, Markdown, and the standard prompt."""

from numnlg.errors import InputError
from numnlg.tables.linearise import LINEARISATIONS, linearise
from numnlg.tables.table import Header, Table

REPRESENTATIONS = (*LINEARISATIONS, "markdown", "prompt")

_INSTRUCTION = (
    "Write the paragraph of a scientific paper that describes the table below. "
    "Say what the table shows, then state its main findings. "
    "Use only facts that follow from the table. Answer with the paragraph alone, in plain text."
)


def header_text(header: Header) -> str:
    """The levels of a header on one line: `Test / F1`."""
    return " / ".join(label for label in header if label not in ("", "-"))


def _line(texts: list[str]) -> str:
    return "| " + " | ".join(" ".join(text.split()).replace("|", "\\|") for text in texts) + " |"


def pipe_table(table: Table) -> str:
    """The headers and cells alone. The levels of a header are joined by slashes."""
    return "\n".join(
        [
            _line(["", *map(header_text, table.column_headers)]),
            _line(["---"] * (len(table.column_headers) + 1)),
            *(
                _line([header_text(header), *(cell.text for cell in row)])
                for header, row in zip(table.row_headers, table.rows, strict=True)
            ),
        ]
    )


def to_markdown(table: Table) -> str:
    """The caption and a pipe table."""
    return "\n\n".join([": ".join(part for part in (table.name, table.caption) if part), pipe_table(table)])


def to_prompt(table: Table) -> str:
    """An instruction, the table, its metrics and its targets: the same information as the paper's models get."""
    notes = [
        f"{title}: {', '.join(dict.fromkeys(items))}"
        for title, items in (("Metrics", table.metrics), ("Focus on", table.targets))
        if items
    ]
    return "\n\n".join(part for part in (_INSTRUCTION, to_markdown(table), "\n".join(notes)) if part)


def represent(table: Table, representation: str) -> str:
    """The table in one of `REPRESENTATIONS`."""
    if representation not in REPRESENTATIONS:
        raise InputError(f"There is no representation '{representation}'. Choose from: {', '.join(REPRESENTATIONS)}.")
    if representation in LINEARISATIONS:
        return linearise(table, representation)
    return to_markdown(table) if representation == "markdown" else to_prompt(table)
