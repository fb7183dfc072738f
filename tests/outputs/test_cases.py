"""Files as other tools write them, kept in `cases/` with what each must give."""

import json
import re
from pathlib import Path

import pytest

from numnlg.outputs import OutputsError, read_outputs

FOLDER = Path(__file__).with_name("cases")
EXPECTED = {case["file"]: case["expect"] for case in map(json.loads, (FOLDER / "cases.jsonl").read_text().splitlines())}
SAID = {
    "api_failure.jsonl": "5 outputs .* are the same text, 'The request failed",
    "gold_only.csv": "'description' holds the data set's own references.*choose a column",
    "rotated.txt": "line 1 is given for X00-1021table_2 but fits X00-1022table_1.*give each its id",
}


@pytest.mark.parametrize("file", [file for file, expect in EXPECTED.items() if expect.startswith("same")])
def test_a_tools_file_gives_the_plain_texts(file, sample):
    assert read_outputs(FOLDER / file, sample).texts == read_outputs(FOLDER / "clean.jsonl", sample).texts


@pytest.mark.parametrize("file", [file for file, expect in EXPECTED.items() if expect == "refused"])
def test_a_misleading_file_is_refused_with_cause_and_cure(file, sample):
    with pytest.raises(OutputsError, match=SAID[file]):
        read_outputs(FOLDER / file, sample)


@pytest.mark.parametrize("file", [file for file, expect in EXPECTED.items() if expect == "warning"])
def test_a_doubtful_file_is_read_with_a_warning(file, sample):
    assert re.search(SAID[file], " ".join(read_outputs(FOLDER / file, sample).warnings))
