"""The tables that the labelled texts are about, and the part of the corpus that each belongs to."""

import hashlib
import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from numnlg.datasets import load_split
from numnlg.runtime import settings
from numnlg.tables import Table
from numnlg.tables.from_rows import table_from_rows
from numnlg.tables.reading import read_table

Part = Literal["training", "tuning", "sealed"]

SCIGEN_FILES = ("scigen/test-CL.json", "scigen/test-Other.json")
SCITAB_FILE = "claims/scitab-dev.jsonl"
_SCIGEN_MARKS = re.compile(r"\[(?:BOLD|ITALIC|EMPTY|CONTINUE)\]|</?(?:bold|italic)>")
_PARTS: tuple[Part, ...] = ("sealed", "sealed", "tuning", *("training",) * 3, "sealed", "sealed", *("training",) * 4)


@dataclass(frozen=True, eq=False)
class Source:
    table: Table
    paper: str
    """Tables of one paper share their systems and their wording, so they stay in one part."""
    header_columns: int = 0
    """Labels count the columns of the published grid, of which this many became row headers."""
    texts: Mapping[str, str] = field(default_factory=dict)
    """Published texts about the table, which labelled texts point into in place of holding them."""

    @property
    def part(self) -> Part:
        drawn = _PARTS[int(hashlib.sha256(self.paper.encode()).hexdigest(), 16) % len(_PARTS)]
        # The writers of invented tables knew the checker's pitfalls, so those measure nothing.
        return drawn if self.texts or drawn != "sealed" else "training"


def corpus_folder() -> Path:
    return settings.bundled("data") / "checker"


def sections(path: Path) -> Iterator[tuple[str, str]]:
    """The title and the body of each section that starts with `@ title`."""
    for section in re.split(r"^@ ", path.read_text("utf-8"), flags=re.MULTILINE)[1:]:
        title, _, body = section.partition("\n")
        yield title.strip(), body.strip()


def _unmarked(text: str) -> str:
    return " ".join(_SCIGEN_MARKS.sub(" ", text).split())


def _scigen(path: Path) -> Iterator[tuple[str, Source]]:
    for key, entry in json.loads(path.read_text("utf-8")).items():
        grid = [list(map(_unmarked, row)) for row in (entry["table_column_names"], *entry["table_content_values"])]
        table, skipped = table_from_rows(grid[:1], grid[1:], _unmarked(entry["table_caption"]))
        texts = {"caption": table.caption, "description": _unmarked(entry["text"])}
        yield f"scigen/{path.stem}/{key}", Source(table, entry["paper_id"], skipped, texts)


def _scitab(path: Path) -> Iterator[tuple[str, Source]]:
    for line in map(json.loads, path.read_text("utf-8").splitlines()):
        table, skipped = table_from_rows([line["header"]], line["rows"], line["caption"])
        # SciTab names no papers, so a table stands for one.
        texts = {"caption": table.caption, "claim": line["text"], "label": line["label"]}
        yield f"scitab/{line['id'][:8]}", Source(table, line["caption"], skipped, texts)


def invented_sources() -> dict[str, Source]:
    """The tables that were made up for the corpus, and so need no download."""
    return {
        f"invented/{name}": Source(read_table(body), name)
        for path in sorted(corpus_folder().glob("tables/*.txt"))
        for name, body in sections(path)
    }


def load_sources() -> dict[str, Source]:
    """By id: the invented tables, numericNLG's val tables, and those of SciGen and SciTab that are in `NUMNLG_DATA`."""
    sources = invented_sources()
    for example in load_split("numericnlg", "val"):
        texts = {"caption": example.table.caption, "description": example.description}
        sources[example.id] = Source(example.table, example.id.split("table")[0], 0, texts)
    for name in (*SCIGEN_FILES, SCITAB_FILE):
        if (path := settings.data_dir() / name).is_file():
            sources.update(_scitab(path) if name == SCITAB_FILE else _scigen(path))
    return sources


def missing_files() -> list[str]:
    return [name for name in (*SCIGEN_FILES, SCITAB_FILE) if not (settings.data_dir() / name).is_file()]
