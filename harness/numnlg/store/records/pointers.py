"""Keeping the data set's text out of records: a repeated run of six or more words becomes a pointer into it."""

import re
from collections.abc import Collection, Mapping, Sequence
from typing import Literal, get_args

from pydantic import BaseModel

from numnlg.datasets import SPLITS
from numnlg.datasets.texts import DatasetTexts, Field
from numnlg.errors import UnavailableError
from numnlg.text.tokens import ngrams

RUN = 6
_WORD = re.compile(r"([^\W_]+)")
_Case = Literal["kept", "lower", "upper"]
_Source = tuple[str, str, Field]
_Index = dict[tuple[str, ...], tuple[_Source, int]]


class Pointer(BaseModel, frozen=True, extra="forbid"):
    """Words `start` to `end` of one of the data set's texts."""

    split: Literal["train", "val", "test"]
    id: str
    field: Field
    start: int
    end: int
    case: _Case = "kept"
    edits: dict[int, str] = {}
    """Where the output differs in spacing, punctuation or case. Even keys are words, odd ones what lies between."""


Part = str | Pointer


def _pieces(text: str) -> list[str]:
    """What precedes the first word, then words and what follows each, in turn."""
    return _WORD.split(text)


def _words(text: str) -> list[str]:
    return [word.lower() for word in _WORD.findall(text)]


def _run(text: str, start: int, end: int, case: _Case = "kept") -> list[str]:
    pieces = _pieces(text)[2 * start + 1 : 2 * end]
    return pieces if case == "kept" else [getattr(piece, case)() for piece in pieces]


def _index(texts: Mapping[_Source, str]) -> _Index:
    index: _Index = {}
    for source, text in texts.items():
        for position, run in enumerate(ngrams(_words(text), RUN)):
            index.setdefault(run, (source, position))
    return index


def _point(source: _Source, text: str, start: int, written: list[str]) -> Pointer:
    end = start + (len(written) + 1) // 2
    candidates = []
    for case in get_args(_Case):
        pairs = enumerate(zip(written, _run(text, start, end, case), strict=True))
        candidates.append({"case": case, "edits": {place: ours for place, (ours, theirs) in pairs if ours != theirs}})
    split, id, field = source
    closest = min(candidates, key=lambda candidate: len(candidate["edits"]))
    return Pointer.model_validate({"split": split, "id": id, "field": field, "start": start, "end": end, **closest})


def _replace(output: str, indexes: Sequence[_Index], texts: Mapping[_Source, str]) -> list[Part]:
    pieces, words = _pieces(output), _words(output)
    parts: list[Part] = []
    position = copied = 0
    while position + RUN <= len(words):
        run = tuple(words[position : position + RUN])
        found = next((index[run] for index in indexes if run in index), None)
        if found is None:
            position += 1
            continue
        source, start = found
        same = [ours == theirs for ours, theirs in zip(words[position:], _words(texts[source])[start:], strict=False)]
        end = position + [*same, False].index(False)
        parts.append("".join(pieces[copied : 2 * position + 1]))
        parts.append(_point(source, texts[source], start, pieces[2 * position + 1 : 2 * end]))
        position, copied = end, 2 * end
    return [part for part in (*parts, "".join(pieces[copied:])) if part != ""]


def texts_to_keep_out(dataset: str, needed: Collection[str]) -> dict[_Source, str]:
    """The texts of every split, fetched if need be, those of the first `needed` split first.

    Only the tables of a split that is not `needed` may be lacking, since copies of the data often lack some.
    """
    data = DatasetTexts(dataset)
    texts: dict[_Source, str] = {}
    for split in dict.fromkeys((*needed, *reversed(SPLITS))):
        for field in get_args(Field):
            try:
                texts |= {(split, id, field): text for id, text in data.texts(split, field).items()}
            except UnavailableError as error:
                if split in needed or not data.needs_tables(field):
                    why = f"A record holds none of the data set's text, so writing one takes its {split} split too. "
                    raise UnavailableError(why, error) from error
    return texts


def with_pointers(
    outputs: Mapping[str, str], dataset: str, split: str, trained_on: Sequence[str] = ()
) -> dict[str, list[Part]]:
    """The outputs in parts, none of which repeats six words of `texts_to_keep_out`.

    An example's own texts are preferred, then its split's, so that filling in seldom needs another file.
    """
    texts = texts_to_keep_out(dataset, (split, *trained_on))
    everything = _index(texts)
    parts = {}
    for id, output in outputs.items():
        own = _index({(split, id, field): texts[split, id, field] for field in get_args(Field)})
        parts[id] = _replace(output, (own, everything), texts)
    return parts


def fill(parts: Sequence[Part], data: DatasetTexts) -> str:
    """The output that the parts stand for. The caller checks it against the record's hash."""
    filled = []
    for part in parts:
        if isinstance(part, str):
            filled.append(part)
        else:
            pieces = _run(data.texts(part.split, part.field).get(part.id, ""), part.start, part.end, part.case)
            filled += [part.edits.get(place, piece) for place, piece in enumerate(pieces)]
    return "".join(filled)
