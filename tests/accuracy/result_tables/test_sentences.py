"""Each kind of claim against its table of true and false sentences in `sentences/`."""

import json
from pathlib import Path

import pytest

from numnlg.accuracy import check
from numnlg.accuracy.calibration.measure import meets
from numnlg.tables.batch import read_batch

CASES = read_batch(Path(__file__).parent / "claims.jsonl")


def test_sentence_gets_its_verdict(sentence, tables):
    findings = check(tables[sentence.table], sentence.text)
    assert [found.text for found in findings if found.verdict == "contradicted"] == sentence.errors
    if sentence.label == "+":
        assert {found.verdict for found in findings} == {"supported"}
    elif sentence.label == "?":
        assert not any(found.verdict == "supported" and found.cells for found in findings)
    elif sentence.label == "0":
        assert findings == []


@pytest.mark.parametrize(("item", "fields"), CASES, ids=[item.id for item, _ in CASES])
def test_case_with_a_known_answer(item, fields):
    findings = check(item.table, item.text)
    assert meets(fields["expect"], item.text, findings), json.dumps([found.to_json() for found in findings])
