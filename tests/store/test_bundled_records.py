"""The records in submissions/ are complete, current and true."""

import pytest

from numnlg.datasets import identify_split
from numnlg.metrics import installed_metrics
from numnlg.runtime import settings
from numnlg.store.info import REFERENCE_METRICS
from numnlg.store.records import read_record, record_folders, verify_record

FOLDERS = record_folders(settings.bundled("submissions"))
each_record = pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)


def test_the_template_is_recorded_on_every_board():
    recorded = {
        (record.dataset, record.split) for record in map(read_record, FOLDERS) if record.info.name == "template"
    }
    assert recorded == {("numericnlg", "test"), ("numericnlg", "val"), ("sample", "test")}


@each_record
def test_has_every_metric_with_its_current_signature(folder):
    record = read_record(folder)
    split = identify_split(record.dataset, record.split)
    names = REFERENCE_METRICS if record.info.kind == "reference" else installed_metrics()
    if record.split == "val" and record.info.kind == "control":
        names = [name for name in names if not installed_metrics()[name].slow]
    expected = {name: installed_metrics()[name].signature(split) for name in names}
    assert {result.metric: result.signature for result in record.results} == expected


@each_record
def test_holds_on_every_metric_that_needs_no_model(folder, request, wordnet):
    record = read_record(folder)
    if record.dataset != "sample":
        request.getfixturevalue("real_data")
    quick = [name for name, metric in installed_metrics().items() if not metric.slow]
    checked = verify_record(record, quick)
    assert checked and [each for each in checked if each.state != "holds"] == []
