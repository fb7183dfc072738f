import csv
import io
import json

import openpyxl
import pytest

from numnlg.outputs import to_jsonl


def _delimited(delimiter):
    def write(rows):
        file = io.StringIO()
        csv.writer(file, delimiter=delimiter).writerows(rows)
        return file.getvalue().encode()

    return write


def _xlsx(rows):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


def _objects(rows):
    return [dict(zip(rows[0], row, strict=True)) for row in rows[1:]]


_WRITERS = {
    "o.jsonl": lambda rows: "".join(json.dumps(entry) + "\n" for entry in _objects(rows)).encode(),
    "o.json": lambda rows: json.dumps(_objects(rows), indent=1, ensure_ascii=False).encode(),
    "o.csv": _delimited(","),
    "semicolons.csv": _delimited(";"),
    "o.tsv": _delimited("\t"),
    "o.xlsx": _xlsx,
}


@pytest.fixture(scope="session")
def write():
    """The bytes of a file of that name, from a header and rows."""
    return lambda name, rows: _WRITERS[name](rows)


@pytest.fixture(params=_WRITERS, scope="session")
def name(request):
    """A file name for each format that has named columns."""
    return request.param


@pytest.fixture
def texts(sample):
    return ('"Ours" wins; café, 85.3 ± 0.2.', *(f"System {n} is best, by far." for n in range(1, len(sample))))


@pytest.fixture
def pairs(sample, texts):
    return list(zip(sample.ids, texts, strict=True))


@pytest.fixture
def jsonl_lines(sample, texts):
    return to_jsonl(sample.ids, texts).splitlines()
