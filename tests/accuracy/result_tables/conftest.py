"""Invented tables, and sentences about them.

`+` is true, `-` false at the [marked] words, `~` true and not accused, `?` undecided, and `0` no claim.
"""

import re
from dataclasses import dataclass
from pathlib import Path

import pytest

from numnlg.tables.reading import read_table

_FOLDER = Path(__file__).parent / "sentences"
_STUDIED = Path(__file__).parent / "wordings" / "studied.md"
_CLAIM = re.compile(r"^[-+] .*", re.MULTILINE)
_MARKED = re.compile(r"\[([^\]]+)\]")


@dataclass(frozen=True)
class Sentence:
    kind: str
    table: str
    label: str
    text: str
    errors: list


def _sections(path):
    return [section.split("\n", 1) for section in re.split(r"^## ", path.read_text("utf-8"), flags=re.MULTILINE)[1:]]


def read_tables():
    studied = [(f"studied {name}", source) for name, source in _sections(_STUDIED)]
    sections = [*_sections(_FOLDER / "tables.md"), *studied]
    return {name: read_table(_CLAIM.sub("", source)) for name, source in sections}


def read_sentences():
    for path in sorted(_FOLDER.glob("*.txt")):
        for table, lines in _sections(path):
            for line in lines.strip().split("\n"):
                label, text = line[0], line[2:].replace("\\n", "\n")
                errors = _MARKED.findall(text) if label == "-" else []
                yield Sentence(path.stem, table, label, _MARKED.sub(r"\1", text) if errors else text, errors)
    for table, lines in _sections(_STUDIED):
        true = (claim[2:] for claim in _CLAIM.findall(lines) if claim[0] == "+")
        yield from (Sentence("studied", f"studied {table}", "~", text, []) for text in true)


def pytest_generate_tests(metafunc):
    if "sentence" in metafunc.fixturenames:
        metafunc.parametrize("sentence", list(read_sentences()), ids=lambda each: f"{each.kind}: {each.text[:70]}")


@pytest.fixture(scope="session")
def tables():
    return read_tables()
