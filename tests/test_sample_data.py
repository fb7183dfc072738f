"""The bundled sample keeps the oddities of the real data, which other tests rely on."""

import json

import pytest

from numnlg.datasets import SPLITS, load_split
from numnlg.runtime import settings


def entries(prefix):
    folder = settings.bundled("data") / "sample"
    return [entry for split in SPLITS for entry in json.loads((folder / f"{prefix}_{split}.json").read_bytes())]


def test_the_splits_share_no_id():
    splits = [load_split("sample", split) for split in SPLITS]
    assert [len(split) for split in splits] == [12, 8, 10]
    assert len({id for split in splits for id in split.ids}) == 30


ODDITIES = {
    "ragged row": ("table", lambda entry: len(set(map(len, entry["contents"]))) > 1),
    "uneven depth": ("table", lambda entry: len(set(map(len, entry["column_headers"]))) > 1),
    "repeated header": ("table", lambda entry: len(set(map(tuple, entry["row_headers"]))) < len(entry["contents"])),
    "metrics along rows": ("table", lambda entry: entry["metrics_loc"] == "row"),
    "null target": ("table", lambda entry: entry["target_entity"] is None),
    "string classes": ("table_desc", lambda entry: "1" in entry["class_sentence"]),
    "no class 1": ("table_desc", lambda entry: 1 not in map(int, entry["class_sentence"])),
    "mojibake": ("table_desc", lambda entry: "â€™" in entry["description"]),
}


@pytest.mark.parametrize("oddity", ODDITIES)
def test_it_has_each_oddity(oddity):
    prefix, shows = ODDITIES[oddity]
    assert any(map(shows, entries(prefix)))
