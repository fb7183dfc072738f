import json
import shutil

import pytest

from numnlg import InputError, UnavailableError, load_split
from numnlg.datasets import identify_split
from numnlg.datasets.numericnlg_format import read_examples, read_references, repair
from numnlg.runtime import settings
from numnlg.tables import REPRESENTATIONS, represent

TABLE = {
    "table_id_paper": "X1",
    "table_name": "Table 2",
    "caption": "Classiï¬\x81cation results.",
    "row_headers": [["Model", "A"], ["B"]],
    "column_headers": [["F1"], ["F1"]],
    "contents": [["1", " 2"], ["3"]],
    "metrics_loc": "column",
    "metrics_type": ["F1", "F1"],
    "target_entity": None,
}
TEXT = {
    "table_id_paper": "X1",
    "description": "Intro. A wins. B loses.",
    "sentences": ["Intro.", "A wins.", "B loses."],
}


def read(tmp_path, tables, texts):
    (tmp_path / "t.json").write_text(json.dumps(tables))
    (tmp_path / "d.json").write_text(json.dumps(texts))
    return read_examples(tmp_path / "t.json", tmp_path / "d.json")


@pytest.mark.parametrize(
    ("classes", "reference"),
    [([0, 1, 2], "A wins."), (["0", "1", 1], "A wins. B loses."), ([0, 2, 2], "Intro. A wins. B loses.")],
)
def test_the_reference_is_the_data_sentences_or_else_the_description(tmp_path, classes, reference):
    [example] = read(tmp_path, [TABLE], [{**TEXT, "class_sentence": classes}])
    assert example.reference == reference


def test_a_defective_table_loads_whole(tmp_path):
    [example] = read(tmp_path, [TABLE], [{**TEXT, "class_sentence": [1, 1, 1]}])
    assert example.table.caption == "Classification results."
    assert [[cell.value for cell in row] for row in example.table.rows] == [[1, 2], [3, None]]
    assert all(map(example.table.is_targeted, example.table.cells()))


@pytest.mark.parametrize(
    ("text", "repaired"),
    [("ﬂat", "flat"), ("itâ€™s", "it’s"), ("58.1\x81ö", "58.1‡"), ("10² −0.5 <b>", "10² −0.5 <b>")],
)
def test_mojibake_is_repaired_and_sound_text_is_kept(text, repaired):
    assert repair(text) == repaired


@pytest.mark.parametrize(
    ("tables", "message"),
    [
        ([], "holds no tables"),
        ([TABLE, TABLE], "repeats an id"),
        ([{**TABLE, "contents": 3}], "at 0/contents"),
        ([{**TABLE, "table_id_paper": "X2"}], "lacks 1 of the tables"),
    ],
)
def test_a_damaged_file_is_refused_with_the_cure(tmp_path, tables, message):
    with pytest.raises(InputError, match=f"{message}.*numnlg data info"):
        read(tmp_path, tables, [{**TEXT, "class_sentence": [1, 1, 1]}])


def test_nulls_inside_lists_keep_their_places(tmp_path):
    nulls = {"row_headers": [["Model", None], None], "metrics_type": [None, "F1"], "target_entity": [None]}
    text = {**TEXT, "sentences": [None, "Kept.", "Not."], "class_sentence": [None, 1, 0]}
    [example] = read(tmp_path, [{**TABLE, **nulls, "contents": [[1, float("nan")], None]}], [text])
    assert [[cell.text for cell in row] for row in example.table.rows] == [["1", ""], ["", ""]]
    assert (example.table.metrics, example.table.targets, example.reference) == (("", "F1"), (), "Kept.")
    assert all(represent(example.table, each) for each in REPRESENTATIONS)


def test_a_table_that_cannot_be_read_is_named_and_the_others_load(tmp_path, caplog):
    broken, undescribed = {**TABLE, "table_id_paper": "X2", "contents": 3}, {**TABLE, "table_id_paper": "X3"}
    [example] = read(tmp_path, [broken, TABLE, undescribed], [{**TEXT, "class_sentence": [1, 1, 1]}])
    assert example.id == TABLE["table_id_paper"]
    assert "'X2' at 0/contents" in caplog.text and "left out: X3" in caplog.text


def test_the_whole_description_is_an_option_with_its_own_identity(sample):
    whole = load_split("sample", reference="description")
    assert whole.references == [example.description for example in sample] != sample.references
    assert whole.id != sample.id


def test_missing_data_names_the_file_and_its_address():
    with pytest.raises(
        UnavailableError, match=r"(?s)lacks numericnlg/table_train.json.*titech-nlp/numeric-nlg/df083c7"
    ):
        load_split(split="train")


def test_a_copy_that_is_not_the_published_one_gets_its_own_revision(caplog):
    published = identify_split()
    shutil.copytree(settings.bundled("data") / "sample", settings.data_dir() / "numericnlg")
    assert published.revision == "df083c7"
    assert load_split().id.revision.startswith("local-")
    assert "differs from the published" in caplog.text


@pytest.mark.parametrize(("split", "count"), [("val", 136), ("test", 135)])
def test_every_real_table_loads_and_can_be_represented(real_data, split, count):
    loaded = load_split(split=split)
    assert (len(loaded), loaded.id.revision) == (count, "df083c7")
    assert all(loaded.references)
    assert all(represent(table, each) for table in loaded.tables for each in REPRESENTATIONS)


def test_all_but_the_blank_val_cells_and_one_garbled_have_a_value(real_data):
    cells = [cell for table in load_split(split="val").tables for cell in table.cells() if not cell.is_blank]
    assert sum(cell.value is None for cell in cells) == 1


def test_train_references_need_no_tables(real_data):
    references = read_references(real_data / "numericnlg" / "table_desc_train.json")
    assert len(references) == 1084 and all(references.values())


def test_the_train_path_works_on_a_renamed_copy_of_val_with_windows_line_ends(real_data, tmp_path, monkeypatch):
    (tmp_path / "numericnlg").mkdir()
    for stem in ("table", "table_desc"):
        content = (real_data / "numericnlg" / f"{stem}_val.json").read_bytes().replace(b"\n", b"\r\n")
        for split in ("train", "val"):
            (tmp_path / "numericnlg" / f"{stem}_{split}.json").write_bytes(content)
    val = load_split(split="val")
    monkeypatch.setenv("NUMNLG_DATA", str(tmp_path))
    assert load_split(split="train").examples == val.examples
    assert identify_split(split="val") == val.id
