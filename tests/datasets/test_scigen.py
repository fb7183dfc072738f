import json
from dataclasses import replace

import pytest

import numnlg
from numnlg import InputError, load_split
from numnlg.baseline import baseline_class, baseline_names
from numnlg.datasets import scigen
from numnlg.datasets.sources import blob_id, sources
from numnlg.metrics.meteor import Meteor
from numnlg.outputs import to_jsonl
from numnlg.tables import REPRESENTATIONS, represent

SCIGEN = ("--dataset", "scigen")
CAVEAT = "learned from texts about SciGen's test tables"
ODD = [
    {"table_column_names": ["A", "B"], "table_content_values": [["x"], ["y", "1", "2", "3"], []], "text": "Ragged."},
    {"table_column_names": [], "table_content_values": [], "table_caption": "", "text": ""},
    {"table_column_names": ["Only"], "table_content_values": [["1"], ["2"]], "table_caption": "Table 1:"},
    {"table_column_names": None, "table_content_values": [[None, 1.5, ["a", "b"]], "row", None], "text": ["A.", "B."]},
    {"table_column_names": ["A", "B"], "table_content_values": [["\ud83d\x00", "1e999"]], "text": "\ud83d"},
    {},
    None,
]


@pytest.fixture(autouse=True)
def no_wordnet(monkeypatch):
    monkeypatch.setattr(Meteor, "slow", True)


def test_marks_are_removed_and_the_caption_gives_the_name(save_scigen):
    save_scigen()
    split = load_split("scigen")
    assert split.ids == ["scigen/test-CL/0", "scigen/test-CL/7", "scigen/test-Other/0"]
    table = split[0].table
    assert (table.name, table.caption) == ("Table 1", "Accuracy of the taggers on corpus 0.")
    assert (table.row_headers[1], table.column_headers, table.rows[1][0].number) == (("Ours",), (("Accuracy",),), 80.4)
    assert split[0].reference == "Our tagger is clearly the more accurate one on corpus 0. It reaches 80.4."


def test_odd_tables_are_kept_and_every_quick_baseline_and_metric_takes_them(scigen_entries, save_scigen):
    scigen_entries["test-Other.json"] |= {str(key): entry for key, entry in enumerate(ODD, 1)}
    save_scigen()
    split = load_split("scigen")
    assert len(split) == 3 + len(ODD)
    assert [cell.text for cell in split["scigen/test-Other/1"].table.rows[1]] == ["1", "2", "3"]
    assert all(represent(table, each).encode() for table in split.tables for each in REPRESENTATIONS)
    for name in (name for name in baseline_names() if name.startswith(("control", "template"))):
        outputs = baseline_class(name)(name).generate(split.tables)
        assert len(numnlg.score(outputs, split, ["bleu", "rouge-l", "parent", "accuracy"]).ids) == len(split)


@pytest.mark.parametrize("content", ["[]", '{"0": {"text"', '{"a": 1}'])
def test_a_file_of_another_kind_is_refused_with_the_cure(save_scigen, content):
    save_scigen()
    (numnlg.datasets.get_dataset("scigen").folder / "test-CL.json").write_text(content)
    with pytest.raises(InputError, match=r"not in SciGen's format.*numnlg data info"):
        load_split("scigen")


def test_it_is_downloaded_from_the_pinned_commit_with_its_credit(scigen_entries, file_host, monkeypatch, cli):
    file_host.files = {name: json.dumps(entries).encode() for name, entries in scigen_entries.items()}
    pinned = replace(sources()["scigen"], files={name: blob_id(content) for name, content in file_host.files.items()})
    monkeypatch.setattr(scigen, "sources", lambda: {"scigen": pinned})
    monkeypatch.delenv("NUMNLG_DATA")
    run = cli("data", "fetch", *SCIGEN)
    folder = "/UKPLab/SciGen/e4c169d910c076bbe5fd2e90e7c809d8ae2f7227/dataset/test"
    assert file_host.asked == [f"{folder}/test-CL.json", f"{folder}/test-Other.json"]
    assert "3 examples" in run.out and "Moosavi et al., 2021), under CC BY-NC-SA 4.0" in run.err
    assert load_split("scigen").id.revision == "e4c169d"


def rows(board):
    return {entry.system.label: entry.system for entry in (*board.entries, *board.controls)}


def test_the_board_gets_its_template_and_controls_on_the_users_own_copy(scigen_entries, save_scigen, cli):
    run = cli("leaderboard", *SCIGEN)
    assert run.code == 0 and "lacks scigen/test-CL.json" in run.err
    save_scigen()
    first = rows(numnlg.leaderboard("scigen"))
    assert set(first) == set(scigen.SciGen.yardsticks)
    assert first["template"].scores["fact-f1"] > first["control-flipped-template"].scores["fact-f1"]
    assert "Scoring" not in cli("leaderboard", *SCIGEN).err

    cli("remove", "control-caption", *SCIGEN)
    scigen_entries["test-CL.json"]["8"] = scigen_entries["test-CL.json"]["7"]
    save_scigen()
    second = rows(numnlg.leaderboard("scigen"))
    assert set(second) == set(first) - {"control-caption"}
    assert all(system.version == 2 and "accuracy" in system.signatures for system in second.values())


def test_the_checkers_scores_come_with_the_caveat_and_a_record_holds_no_text(save_scigen, monkeypatch, cli, tmp_path):
    monkeypatch.setattr(scigen.SciGen, "yardsticks", ("template",))
    save_scigen()
    split, file = load_split("scigen"), tmp_path / "outputs.jsonl"
    file.write_text(to_jsonl(split.ids, [f"{text[:50]}, says the table." for text in split.references]))
    for command in (
        ("score", file, "--metrics", "accuracy"),
        ("submit", file, "--name", "mine", "--metrics", "accuracy", "--record", tmp_path / "records"),
        ("compare", "mine", "template"),
        ("errors", "mine"),
        ("show", "mine"),
        ("verify", tmp_path / "records"),
        ("run", "control-last-row", "--metrics", "accuracy"),
        ("check", "--id", split.ids[0], "--text", "Ours reaches 80.4."),
        *(("leaderboard", "--format", format) for format in ("table", "json", "csv", "markdown", "latex", "html")),
    ):
        run = cli(*command, *SCIGEN)
        assert run.code == 0 and CAVEAT in (run.out + run.err).replace("&#x27;", "'"), command
    assert CAVEAT not in cli("score", file, "--metrics", "bleu", *SCIGEN).err
    assert "clearly the more" not in (tmp_path / "records" / "mine.scigen-test" / "outputs.jsonl").read_text()


def test_every_real_entry_loads(real_data):
    if not (files := sorted(real_data.glob("scigen/test-*.json"))):
        pytest.skip("needs NUMNLG_DATA with scigen/")
    split = load_split("scigen")
    assert len(split) == sum(len(json.loads(file.read_bytes())) for file in files)
    assert not any("[BOLD]" in represent(table, "markdown") for table in split.tables)
