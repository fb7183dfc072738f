"""Records come from strangers. One that is wrong is left out by name, fails `verify`, and changes nothing."""

import json
import shutil

import pytest

import numnlg
from numnlg import SystemInfo, UnavailableError, systems
from numnlg.metrics.bleu import Bleu
from numnlg.runtime.settings import submissions_dir
from numnlg.store import open_store

WHERE = ("--dataset", "sample")


@pytest.fixture
def record(sample, outputs, tmp_path_factory, monkeypatch):
    """Record a system from another home that knows no other record, and return its folder."""

    def write(info="theirs", texts=outputs):
        parent = submissions_dir()
        with monkeypatch.context() as patch:
            for variable in ("NUMNLG_HOME", "NUMNLG_SUBMISSIONS"):
                patch.setenv(variable, str(tmp_path_factory.mktemp("other")))
            return numnlg.submit(texts, sample, info, metrics=["bleu", "rouge-l"], record=parent).record

    return write


def rewrite(folder, change):
    files = [folder / "system.json", folder / "statistics.json"]
    contents = [json.loads(file.read_text()) for file in files]
    change(*contents)
    for file, content in zip(files, contents, strict=True):
        file.write_text(json.dumps(content))


def raised_score(system, numbers):
    system["results"]["bleu"]["scores"]["bleu"][0] = 99


def null_interval(system, numbers):
    system["results"]["bleu"]["scores"]["bleu"][1:] = None, None


def no_score(system, numbers):
    system["results"]["bleu"]["scores"] = {}


def under_another_name(system, numbers):
    for results in (system["results"], numbers["statistics"]):
        results["meteor"] = results.pop("bleu")


def renamed_statistic(system, numbers):
    numbers["statistics"]["bleu"]["other"] = numbers["statistics"]["bleu"].pop("sentence-bleu")


def hidden_character(system, numbers):
    system["system"]["name"] = "the\u200birs"


def forged_throughout(system, numbers):
    system["results"]["rouge-l"]["scores"]["rouge-l"] = [99, 99, 99]
    numbers["statistics"]["rouge-l"]["rouge-l"] = [99] * len(numbers["ids"])


def stored_names():
    with open_store() as store:
        return [name for (name,) in store.query("SELECT name FROM systems ORDER BY id")]


@pytest.mark.parametrize(
    "change", [raised_score, null_interval, no_score, under_another_name, renamed_statistic, hidden_character]
)
def test_a_bad_record_is_left_out_by_name_and_fails_verify(record, cli, change):
    record("sound")
    rewrite(folder := record(), change)
    run = cli("leaderboard", *WHERE, "--intervals")
    assert (run.code, str(folder) in run.err, stored_names()) == (0, True, ["sound"])
    for metrics in ("bleu", "length"):
        run = cli("verify", *WHERE, "--metrics", metrics)
        assert run.code == 1 and "sound: " in run.out and "theirs" in run.out


@pytest.mark.parametrize("change", [list.pop, list.reverse])
def test_a_record_of_other_examples_is_left_out_even_if_it_comes_first(record, sample, caplog, change):
    record("b"), record("c")
    folder = record(SystemInfo(name="a", kind="reference"), sample.references)

    def every_row(system, numbers):
        for row in (numbers["ids"], *(row for each in numbers["statistics"].values() for row in each.values())):
            change(row)

    rewrite(folder, every_row)
    assert len(numnlg.leaderboard("sample").entries) == 2
    assert stored_names() == ["b", "c"] and "not for the split's examples" in caplog.text


@pytest.mark.parametrize("origin", ["local", "recorded"])
def test_a_score_that_was_computed_here_always_wins(record, sample, outputs, origin):
    if origin == "local":
        ours = numnlg.submit(outputs, sample, "theirs", metrics=["rouge-l"]).system
    folder = record()
    if origin == "recorded":
        ours = systems.rescore(systems.find_system("theirs", sample.id), ["rouge-l"], force=True)
    rewrite(folder, forged_throughout)
    assert systems.find_system("theirs", sample.id) == ours


def test_a_result_is_checked_when_its_signature_becomes_current(record, sample, monkeypatch, caplog):
    rewrite(folder := record(), raised_score)
    with monkeypatch.context() as patch:
        patch.setattr(Bleu, "version", 0)
        assert systems.find_system("theirs", sample.id).missing["bleu"].state == "stale"
    shutil.rmtree(folder)
    system = systems.find_system("theirs", sample.id)
    assert (system.missing["bleu"].state, "rouge-l" in system.scores) == ("not computed", True)
    assert "bleu of theirs is dropped" in caplog.text


@pytest.mark.parametrize("seen_before", [False, True])
@pytest.mark.parametrize(("name", "place"), [("template", "a"), ("template", "z"), ("Template", "Template")])
def test_a_second_folder_cannot_take_a_name(record, sample, cli, tmp_path, name, place, seen_before):
    impostor = record(SystemInfo(name=name, kind="baseline"), sample.references).rename(tmp_path / "impostor")
    record(SystemInfo(name="template", kind="baseline"))
    if seen_before:
        systems.list_systems(sample.id)
    impostor = impostor.rename(submissions_dir() / place)
    [system] = systems.list_systems(sample.id)
    assert (system.label, system.version, system.scores["rouge-l"] < 100) == ("template", 1, True)
    for arguments in (WHERE, [impostor], [submissions_dir()]):
        run = cli("verify", *arguments, "--metrics", "length")
        assert run.code == 1 and "claims the same name" in run.out


def test_a_renamed_folder_that_has_no_rival_is_read(record, sample, cli):
    folder = record().rename(submissions_dir() / "renamed")
    assert (systems.find_system("theirs", sample.id).version, cli("verify", folder).code) == (1, 0)


@pytest.mark.parametrize("left", ["*.jsonl", "nothing"])
def test_a_folder_without_its_system_file_fails_verify(record, cli, left):
    record("sound")
    for file in (folder := record()).iterdir():
        if not file.match(left):
            file.unlink()
    for arguments in (WHERE, [submissions_dir()]):
        run = cli("verify", *arguments, "--metrics", "length")
        assert run.code == 1 and f"{folder} has no system.json" in run.out


def test_a_record_holds_no_text_of_a_split_that_is_not_on_disk(real_data, tmp_path, monkeypatch):
    test, leaked = numnlg.load_split(), numnlg.load_split(split="val").references[0]
    (copy := tmp_path / "data" / "numericnlg").mkdir(parents=True)
    for file in real_data.glob("numericnlg/table*_test.json"):
        shutil.copy(file, copy)
    monkeypatch.setenv("NUMNLG_DATA", str(copy.parent))

    def submit(**fields):
        info = SystemInfo(name="a", **fields)
        return numnlg.submit([leaked] * len(test), test, info, metrics=["length"], record=tmp_path / "records")

    with pytest.raises(UnavailableError, match="takes its val split too"):
        submit()
    for file in real_data.glob("numericnlg/table_desc_*.json"):
        if not (copy / file.name).exists():
            shutil.copy(file, copy)
    with pytest.raises(UnavailableError, match=r"table_val\.json"):
        submit(trained_on=("val",))
    assert (stored_names(), (tmp_path / "records").exists()) == ([], False)
    assert leaked[:30] not in (submit().record / "outputs.jsonl").read_text()


def test_settings_that_json_cannot_hold_do_not_stop_the_board(record, cli):
    rewrite(record(), lambda system, _: system["system"].update(run={"loss": float("nan"), "steps": 10**40}))
    assert cli("leaderboard", *WHERE, "--json").code == cli("show", "theirs", *WHERE, "--json").code == 0
