"""A user's own tables and references."""

import json
from dataclasses import replace

import pytest

import numnlg
from numnlg import InputError, load_split
from numnlg.datasets import Split, SplitId, identify_split
from numnlg.outputs import to_jsonl

QUICK = ("--metrics", "rouge-l,accuracy")


def line(id, best="82.4", **fields):
    table = {"caption": "Results.", "header": ["Model", "F1"], "rows": [["Base", 70.1], ["Lynx", best]]}
    return {"id": id, **table, "text": f"Lynx reaches {best} F1, which is more than Base.", "ours": "Lynx", **fields}


def save(path, lines, encoding="utf-8", end="\n"):
    path.parent.mkdir(exist_ok=True)
    path.write_bytes("".join(json.dumps(each) + end for each in lines).encode(encoding))
    return path


@pytest.fixture
def file(tmp_path):
    return save(tmp_path / "My Tables.jsonl", [line("a"), line(2, "91.0"), line("c", split="dev")])


@pytest.fixture
def written(tmp_path):
    (tmp_path / "out.jsonl").write_text(to_jsonl(["2", "a"], ["Lynx reaches 19.0 F1.", "Lynx reaches 82.4 F1."]))
    return tmp_path / "out.jsonl"


def test_the_file_gives_splits_with_tables_targets_and_references(file):
    test = load_split(file)
    assert (str(test.id), test.ids, load_split(str(file), "val").ids) == ("my-tables/test", ["a", "2"], ["c"])
    assert (test["2"].table.rows[1][0].text, test["2"].table.targets) == ("91.0", ("Lynx",))
    with pytest.raises(InputError, match=r"no split 'train'\. Choose from: val, test"):
        load_split(file, "train")


def test_every_command_reaches_it_by_its_file_and_then_by_its_name(file, written, cli, tmp_path):
    assert cli("submit", written, "--name", "mine", *QUICK, "--record", tmp_path / "r", "--dataset", file).code == 0
    assert cli("backup", tmp_path / "backup.duckdb").code == 0
    file.unlink()
    for command, expected in (
        (("run", "template", *QUICK), "stored"),
        (("leaderboard",), "mine"),
        (("errors", "mine"), "91.0"),
        (("compare", "mine", "template"), "Fact F1"),
        (("check", "--id", "2", "--text", "Lynx reaches 19.0 F1."), "91.0"),
        (("check", "--id", "c", "--text", "Lynx reaches 19.0 F1."), "82.4"),
        (("verify", tmp_path / "r"), "hold"),
        (("rescore", "--force", *QUICK), "renewed"),
        (("study", "create", "s", "--kind", "best-worst", "--systems", "mine,template"), "my-tables/test"),
        (("data", "export", "--out", tmp_path / "inputs.jsonl"), "Wrote 2 inputs"),
    ):
        run = cli(*command, "--dataset", "my-tables")
        assert run.code == 0 and expected in run.out + run.err, (command, run.err)
    assert str(file) in cli("data", "info").out


def test_a_backup_brings_it_back(file, written, cli, tmp_path, monkeypatch):
    cli("submit", written, "--name", "mine", *QUICK, "--dataset", file)
    cli("backup", tmp_path / "backup.duckdb")
    monkeypatch.setenv("NUMNLG_HOME", str(tmp_path / "other"))
    cli("restore", tmp_path / "backup.duckdb")
    assert "91.0" in cli("errors", "mine", "--dataset", "my-tables").out


def test_an_edit_makes_scores_stale_and_another_way_of_saving_does_not(tmp_path, written, cli):
    file = save(tmp_path / "t.jsonl", [line("a"), line(2)])
    cli("submit", written, "--name", "mine", *QUICK, "--dataset", file)
    before = identify_split("t")
    assert load_split(save(tmp_path / "copy" / "t.jsonl", [line("a"), line(2)], "utf-16", "\r\n")).id == before
    save(file, [line("a"), line(2, "19.0")])
    assert "stale" in cli("leaderboard", "--dataset", file).out
    assert cli("rescore", *QUICK, "--dataset", file).code == 0
    assert numnlg.leaderboard(file).entries[0].system.scores["contradicted-facts"] == 0
    save(file, [line("a"), line(2), line("new")])
    assert "as a new version" in cli("rescore", *QUICK, "--dataset", file).err


def test_no_file_takes_the_name_of_another_data_set(tmp_path):
    files = [tmp_path / "a" / "t.jsonl", tmp_path / "b" / "t.jsonl", tmp_path / "scigen.jsonl"]
    names = [load_split(save(file, [line(number)])).id.dataset for number, file in enumerate(files)]
    assert [load_split(name).ids for name in names] == [["0"], ["1"], ["2"]]
    assert names[0] == "t" and "scigen" not in names


def test_a_line_may_name_a_published_table(tmp_path, sample):
    [example] = load_split(save(tmp_path / "t.jsonl", [{"id": sample.ids[3], "text": "Mine."}]))
    assert (example.table, example.reference) == (sample[3].table, "Mine.")


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ([line("a"), line("A")], "line 2 repeats the id 'A' of line 1"),
        ([line(["a"])], '"id" must be'),
        ([line("a", split="all")], '"split" is'),
        ([{"id": "a", "text": "No table."}], 'line 1 has no "rows"'),
        ([{"id": "a", "output": "Outputs, by mistake."}], '"text" is missing'),
        ([], "is empty"),
    ],
)
def test_a_faulty_file_is_refused_and_the_kept_copy_stays(tmp_path, lines, message):
    kept = load_split(save(tmp_path / "t.jsonl", [line("a")]))
    with pytest.raises(InputError, match=message):
        load_split(save(tmp_path / "t.jsonl", lines))
    assert load_split("t") == kept


def test_a_name_from_outside_is_never_taken_for_a_path(file):
    with pytest.raises(InputError, match="There is no data set"):
        identify_split(str(file))


def test_a_split_made_in_python_can_be_reached_once_it_is_submitted(sample, outputs, cli):
    split = Split(SplitId("mine", "test", "v1"), sample.examples)
    numnlg.submit(outputs, split, "model", metrics=["rouge-l"])
    assert load_split("mine") == split
    assert "model" in cli("leaderboard", "--dataset", "mine").out
    with pytest.raises(InputError, match="cannot have a board"):
        numnlg.submit(outputs, replace(split, id=SplitId("../mine", "test", "v1")), "model", metrics=["rouge-l"])


@pytest.mark.parametrize(
    ("name", "message"), [("sample", "are not those of sample/test"), ("mine", "another revision")]
)
def test_other_examples_under_a_splits_id_never_reach_its_board(sample, outputs, name, message):
    whole = replace(sample, id=replace(sample.id, dataset=name))
    numnlg.submit(outputs, whole, "all", metrics=["rouge-l"])
    with pytest.raises(InputError, match=message):
        numnlg.submit(outputs[:5], replace(whole, examples=whole.examples[:5]), "five", metrics=["rouge-l"])
    assert [entry.rank for entry in numnlg.leaderboard(name, sort="rouge-l").entries] == [1]
