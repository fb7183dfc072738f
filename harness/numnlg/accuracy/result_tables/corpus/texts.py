"""The labelled texts, with the published passages that they point into filled in."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from numnlg.accuracy.result_tables.corpus.notation import Mark, read_marked
from numnlg.accuracy.result_tables.corpus.sources import Source, corpus_folder, sections
from numnlg.errors import InputError

_POINTER = re.compile(r"<<(caption|description|claim) (\d+):(\d+)( lower)?>>")
_BETWEEN_TEXTS = re.compile(r"^===+[ \t]*$", re.MULTILINE)


@dataclass(frozen=True, eq=False)
class Labelled:
    group: str
    """The name of its file, which says what sort of text it is."""
    id: str
    source: Source
    text: str
    marks: tuple[Mark, ...]


def _filled(marked: str, source: Source) -> str:
    def passage(pointer: re.Match[str]) -> str:
        text = source.texts[pointer[1]][int(pointer[2]) : int(pointer[3])]
        return text.lower() if pointer[4] else text

    return _POINTER.sub(passage, marked)


def read_texts(path: Path, sources: Mapping[str, Source]) -> Iterator[Labelled]:
    """Those of the file's texts whose table is among the sources."""
    for id, body in sections(path):
        if source := sources.get(id):
            shape = len(source.table.rows), len(source.table.column_headers)
            for marked in _BETWEEN_TEXTS.split(body):
                try:
                    text, marks = read_marked(_filled(marked.strip(), source), shape, source.header_columns)
                except InputError as error:
                    raise InputError(f"{path}, {id}: {error}") from error
                yield Labelled(path.stem, id, source, text, tuple(marks))


def open_texts(sources: Mapping[str, Source]) -> list[Labelled]:
    """The texts that may be learned from. Those about a sealed table are not among them, wherever they lie."""
    texts = (text for path in sorted(corpus_folder().glob("texts/*.txt")) for text in read_texts(path, sources))
    return [text for text in texts if text.source.part != "sealed"]
