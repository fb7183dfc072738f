"""One message names an argument in Python, a flag on the command line and a control in the app."""

import json
import pickle

import pytest

from numnlg.errors import InputError, Message, for_command, option
from numnlg.outputs import OutputsError, read_outputs, to_jsonl
from numnlg.runs.job import Failure
from numnlg.systems import submit
from numnlg.systems.inbox import Inbox, Receipt
from numnlg_app.controls import for_app

TICKET = "0" * 24


def voices(message):
    return str(message), for_command(message), for_app(message)


@pytest.fixture
def written(tmp_path):
    def write(content):
        (path := tmp_path / "outputs.jsonl").write_text(content, encoding="utf-8")
        return path

    return write


def test_an_error(written, sample, cli):
    file = written(json.dumps([{"id": id, "output": "a", "text": "b"} for id in sample.ids]))
    with pytest.raises(OutputsError, match="Choose one with `column`") as raised:
        read_outputs(file, sample)
    assert "Choose one with --column." in cli("validate", file, "--dataset", "sample").err
    assert for_app(raised.value.message).endswith("Choose one with “Column to score”.")


def test_a_list_of_problems(written, sample, cli):
    file = written(to_jsonl(["x", *sample.ids[1:]], sample.references))
    with pytest.raises(OutputsError, match=r"(?s)`split.ids`.*`partial=True`") as raised:
        read_outputs(file, sample)
    run = cli("validate", file, "--dataset", "sample", "--json")
    for shown in (run.err, " ".join(json.loads(run.out)["problems"])):
        assert "`numnlg data export`" in shown
        assert "`numnlg score --partial`" in shown
    unknown, missing = map(for_app, raised.value.problems)
    assert "the ids that the starter file gives" in unknown
    assert missing.endswith("Add their outputs, even if empty.")


def test_a_warning(written, sample, cli):
    file = written(to_jsonl(sample.ids, [f"Sure! {text}" for text in sample.references]))
    [warning] = read_outputs(file, sample).warnings
    assert "`clean=True` removes it" in warning
    assert "“Clean the outputs” removes it" in for_app(warning)
    run = cli("score", file, "--dataset", "sample", "--metrics", "length", "--json")
    assert "--clean removes it" in run.err
    assert "--clean removes it" in json.loads(run.out)["warnings"][0]


def test_a_cure_among_the_arguments_of_a_logged_message(written, sample, outputs, cli):
    submit(outputs, sample, "mine", metrics=["length"])
    file = written(to_jsonl(sample.ids, outputs))
    run = cli("submit", file, "--dataset", "sample", "--metrics", "length", "--name", "mine", "--authors", "100%")
    assert "keeps its stored authors. Use --new-version to" in run.err


def test_a_users_text_that_looks_like_a_flag_is_left_alone():
    assert {each[:9] for each in voices(Message("'--clean'", option("clean")))} == {"'--clean'"}


def test_a_cure_survives_the_way_back_from_a_worker():
    error = InputError("Use ", option("device", "cpu"), ".")
    for message in (pickle.loads(pickle.dumps(each)).message for each in (error, Failure.of(error))):
        assert voices(message) == ("Use `device='cpu'`.", "Use --device cpu.", "Use --device cpu.")


def test_a_cure_is_kept_with_a_ticket():
    (inbox := Inbox()).folder.mkdir()
    (inbox.folder / f"{TICKET}.job.json").touch()
    inbox.close(TICKET, Receipt(label="a", status="refused", reason=Message("Use ", option("new_version", True))))
    assert voices(inbox.receipt(TICKET).reason) == (
        "Use `new_version=True`",
        "Use --new-version",
        "Use “This is a new version”",
    )


def test_a_receipt_whose_reason_is_plain_text_opens():
    (inbox := Inbox()).folder.mkdir()
    (inbox.folder / f"{TICKET}.receipt.json").write_text('{"label":"a","status":"refused","reason":"It is taken."}')
    assert inbox.receipt(TICKET).reason == "It is taken."
