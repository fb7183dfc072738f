import errno
import json
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import numnlg
from numnlg import InputError, SystemInfo, systems
from numnlg.datasets.texts import DatasetTexts
from numnlg.metrics.rouge import RougeL
from numnlg.runtime.settings import submissions_dir
from numnlg.store.records import read_record, record_folders
from numnlg.store.records.folder import write_record
from numnlg.store.records.pointers import fill, with_pointers
from numnlg.tables import represent
from numnlg.text.tokens import ngrams
from numnlg_baselines.controls import EveryCell

KILLED_WRITER = Path(__file__).with_name("scripts") / "killed_writer.py"


def runs(text):
    return set(ngrams(re.findall(r"[^\W_]+", text.lower()), 6))


@pytest.fixture
def record(sample, outputs, tmp_path_factory, monkeypatch):
    """Record a system from another home, as a contributor would, and return its folder."""

    def write(texts=outputs, info="theirs", **options):
        with monkeypatch.context() as patch:
            patch.setenv("NUMNLG_HOME", str(tmp_path_factory.mktemp("other")))
            return numnlg.submit(texts, sample, info, metrics=["rouge-l"], record=submissions_dir(), **options).record

    return write


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert re.search(old, text)
    path.write_text(re.sub(old, new, text, count=1), encoding="utf-8")


@pytest.mark.parametrize(
    "disguise", [str, str.lower, str.upper, str.title, lambda text: re.sub(r"([^\w\s])", r" \1 ", text)]
)
def test_a_record_holds_no_six_words_of_the_data_and_gives_the_outputs_back(record, sample, disguise):
    others = numnlg.load_split("sample", "train")
    texts = [
        disguise(f"So: {example.table.caption} {example.description} And {other.reference}").strip()
        for example, other in zip(sample, others, strict=False)
    ]
    held = runs((record(texts) / "outputs.jsonl").read_text())
    assert not any(held & runs(f"{each.table.caption} {each.description}") for each in (*sample, *others))
    assert list(systems.outputs_of(systems.find_system("theirs", sample.id)).values()) == texts


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.text(max_size=5) | st.tuples(st.integers(0, 80), st.integers(0, 200)), max_size=5))
def test_any_mix_of_own_and_copied_text_survives(sample, pieces):
    source = sample[0].description
    output = "".join(piece if isinstance(piece, str) else source[slice(*piece)] for piece in pieces)
    [parts] = with_pointers({sample.ids[0]: output}, "sample", "test").values()
    assert fill(parts, DatasetTexts("sample")) == output


def test_a_table_that_an_output_echoes_becomes_pointers(sample):
    table = sample[0].table
    output = represent(table, "prompt")
    [parts] = with_pointers({sample.ids[0]: output}, "sample", "test").values()
    kept = " ".join(part for part in parts if isinstance(part, str))
    assert not [cell.text for row in table.rows for cell in row if cell.text in kept]
    assert fill(parts, DatasetTexts("sample")) == output


def test_the_board_starts_from_records_without_loading_data(record, sample, outputs, monkeypatch):
    record()
    expected = numnlg.score(outputs, sample, ["rouge-l"]).scores
    monkeypatch.setattr("numnlg.datasets.loading._load", None)
    [entry] = numnlg.leaderboard("sample", sort="rouge-l").entries
    assert (entry.rank, entry.system.origin) == (1, "recorded")
    assert entry.system.scores == pytest.approx(expected)


def test_a_controls_outputs_are_made_anew_and_not_recorded(record, sample):
    texts = EveryCell("control-every-cell").generate(sample.tables)
    folder = record(texts, SystemInfo(name="control-every-cell", kind="control"))
    assert not (folder / "outputs.jsonl").exists()
    assert list(systems.outputs_of(systems.find_system("control-every-cell", sample.id)).values()) == texts


def test_a_removed_system_stays_removed_when_its_record_changes(record, sample):
    record()
    systems.remove(systems.find_system("theirs", sample.id))
    record(sample.references, new_version=True)
    assert systems.list_systems(sample.id) == []


def test_a_changed_record_is_a_new_version_and_a_deleted_one_is_kept(record, sample, outputs):
    record()
    systems.list_systems(sample.id)
    folder = record(sample.references, new_version=True)
    assert systems.find_system("theirs", sample.id).version == 2
    shutil.rmtree(folder)
    assert list(systems.outputs_of(systems.find_system("theirs", sample.id, 1)).values()) == outputs


def test_a_record_never_displaces_a_users_own_system(record, sample, caplog):
    numnlg.submit(sample.references, sample, "theirs", metrics=["rouge-l"])
    record()
    assert systems.find_system("theirs", sample.id).scores["rouge-l"] == 100
    assert "you have a system of that name" in caplog.text


def test_names_become_safe_and_distinct_folders(record):
    folders = [record(info=name) for name in ("../a b", "../a_b", "../a/b", "模型")]
    assert len(set(folders)) == 4 and {folder.parent for folder in folders} == {submissions_dir()}


def test_a_record_of_other_outputs_is_not_overwritten(record, sample, tmp_path, outputs, monkeypatch):
    folder = record()
    monkeypatch.setenv("NUMNLG_SUBMISSIONS", str(tmp_path))
    with pytest.raises(InputError, match="records other outputs"):
        numnlg.submit(sample.references, sample, "theirs", metrics=["bleu"], record=folder.parent)


@pytest.mark.parametrize(
    ("file", "old", "new", "said"),
    [
        ("statistics.json", r'"rouge-l": \[\d', '"rouge-l": [99', "rouge-l differs: rouge-l of X"),
        ("system.json", r'"rouge-l": \[\d', '"rouge-l": [99', "rouge-l differs: rouge-l and its interval"),
        ("system.json", r"stem:no", "stem:yes", "rouge-l stale"),
        ("outputs.jsonl", "does best", "does well", "do not match their checksum"),
    ],
)
def test_verify_catches_an_edited_record(record, cli, file, old, new, said):
    folder = record()
    assert cli("verify", "--dataset", "sample").out.startswith("theirs: rouge-l, length hold\n  Flags: ")
    edit(folder / file, old, new)
    run = cli("verify", folder)
    assert run.code == 1 and said in run.out + run.err


def test_rescore_renews_a_stale_record(record, cli, monkeypatch):
    record()
    monkeypatch.setattr(RougeL, "version", RougeL.version + 1)
    assert cli("verify", "theirs", "--dataset", "sample").code == 1
    run = cli("rescore", "--dataset", "sample", "--metrics", "rouge-l", "--record", submissions_dir())
    assert run.out == "theirs: renewed rouge-l\n"
    assert {row["state"] for row in json.loads(cli("verify", "--dataset", "sample", "--json").out)} == {"holds"}


@pytest.mark.parametrize(
    ("file", "old", "new", "said"),
    [
        ("system.json", '"format": 1', '"format": 3', "newer numnlg"),
        ("statistics.json", r'"rouge-l": \[', '"rouge-l": [1,', "do not belong together"),
        ("outputs.jsonl", r"\n\{", "\n", "line 2"),
    ],
)
def test_an_unreadable_record_is_explained_and_spares_the_board(record, sample, caplog, file, old, new, said):
    folder = record()
    record(info="sound")
    edit(folder / file, old, new)
    with pytest.raises(InputError, match=said):
        read_record(folder)
    assert [system.label for system in systems.list_systems(sample.id)] == ["sound"]
    assert said in caplog.text


def test_verify_reports_that_a_record_copies_the_references(record, sample, cli):
    folder = record(sample.references)
    assert cli("verify", folder).out.startswith("theirs: rouge-l, length hold\n  Flags: copies references\n")
    assert all(row["flags"] == ["copies references"] for row in json.loads(cli("verify", folder, "--json").out))


def test_verify_fails_on_a_named_metric_that_the_record_lacks(record, cli):
    run = cli("verify", record(), "--metrics", "bleu")
    assert run.code == 1 and "bleu not computed: the record does not have it" in run.out


def test_a_damaged_record_does_not_stop_the_verifying_of_another_folder(record, cli):
    sound, damaged = record(info="sound"), record()
    (damaged / "system.json").write_text("{")
    assert cli("verify", sound).code == 0


def test_a_record_that_is_reverted_comes_back(record, sample):
    record()
    first = systems.find_system("theirs", sample.id)
    record(sample.references, new_version=True)
    assert systems.find_system("theirs", sample.id).outputs_hash != first.outputs_hash
    record(new_version=True)
    assert systems.find_system("theirs", sample.id).outputs_hash == first.outputs_hash


def test_a_submission_that_cannot_be_stored_writes_no_record(record, monkeypatch):
    monkeypatch.setattr("numnlg.store.results.now", None)
    with pytest.raises(TypeError):
        record()
    assert list(submissions_dir().iterdir()) == []


def test_rescore_refuses_a_folder_without_records(record, cli, tmp_path):
    record()
    assert cli("rescore", "--dataset", "sample", "--record", tmp_path / "typo").code == 2


@pytest.mark.parametrize("rewriting", [True, False])
def test_a_kill_at_any_step_leaves_the_old_record_or_the_new_one(record, sample, tmp_path, rewriting):
    first = shutil.copytree(record(), tmp_path / "first")
    second = record(sample.references, new_version=True)
    old, new = [read_record(first)] * rewriting, [read_record(second)]
    folders = [tmp_path / str(step) / "theirs" for step in range(20)]
    for folder in folders * rewriting:
        shutil.copytree(first, folder)
    ends = subprocess.check_output([sys.executable, KILLED_WRITER, second, *folders], text=True).split()
    assert int(ends[-1]) == 0
    left = [list(map(read_record, record_folders(folder.parent))) for folder in folders]
    after_kills = [found for found, end in zip(left, ends, strict=True) if int(end) == -signal.SIGKILL]
    assert old in after_kills and new in after_kills and all(found in (old, new) for found in left)
    for folder in folders:
        write_record(folder, read_record(first))
        assert [path.read_bytes() for path in sorted(folder.iterdir()) if path.suffix != ".part"] == [
            path.read_bytes() for path in sorted(first.iterdir())
        ]


def test_a_full_disk_leaves_the_old_record(record, sample, monkeypatch):
    folder = record()
    (folder / "NOTES.md").write_text("The author's own.")
    before = {path: path.read_bytes() for path in folder.iterdir()}

    def sync(path):
        if path.name == "outputs.jsonl":
            raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch, pytest.raises(OSError, match="No space"):
        patch.setattr("numnlg.files.atomic._sync", sync)
        record(sample.references, new_version=True)
    assert {path: path.read_bytes() for path in folder.iterdir()} == before
    assert set(record(sample.references, new_version=True).iterdir()) == set(before)


def test_recording_the_same_outputs_with_fewer_metrics_loses_no_result(record, sample, outputs, tmp_path, monkeypatch):
    folder = record()
    monkeypatch.setenv("NUMNLG_SUBMISSIONS", str(tmp_path))
    numnlg.submit(outputs, sample, "theirs", metrics=["bleu"], record=folder.parent)
    assert [result.metric for result in read_record(folder).results] == ["bleu", "length", "rouge-l"]


def test_verify_refuses_a_record_of_some_of_the_examples(record, sample, cli):
    folder = record(sample.references, SystemInfo(name="references", kind="reference"))
    numbers = json.loads((folder / "statistics.json").read_text())
    for values in (numbers["ids"], *(row for each in numbers["statistics"].values() for row in each.values())):
        values.pop()
    (folder / "statistics.json").write_text(json.dumps(numbers))
    run = cli("verify", folder)
    assert run.code == 1 and "does not have the examples of sample/test" in run.err
