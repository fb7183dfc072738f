import json
from unittest.mock import Mock

import pytest

from numnlg.datasets import load_split
from numnlg.errors import UnavailableError
from numnlg.metrics.bertscore import BertScore
from numnlg.metrics.evaluation import score
from numnlg.outputs import read_outputs, to_jsonl
from numnlg.systems import find_system, list_systems, remove, submit
from numnlg.systems.inbox import Inbox
from numnlg_app.hosting import UPLOAD_MEGABYTES, Hosting

TOKEN = "correct-horse-battery"


@pytest.fixture
def file(sample, outputs):
    return to_jsonl(sample.ids, outputs)


def upload(page, content, name="outputs.jsonl"):
    return page.upload("outputs", name, content.encode())


def hand_in(page, **fields):
    for key, value in fields.items():
        page.app.text_input(key=key).set_value(value)
    return page.click("submit")


def test_an_upload_is_previewed_and_scored_only_on_submit(board, visit, file, sample, outputs):
    page = visit("submit")
    assert page.texts("a.download") == ["Inputs", "Starter file"]
    assert upload(page, file).run().rows("Table")[0] == [sample.ids[0], outputs[0]]
    assert (Inbox().waiting(), len(list_systems(sample.id))) == ([], 4)

    hand_in(page, name="mine", link="https://example.org").site.queue.wait()
    assert "mine is on the board" in page.run().notices("success")
    system = find_system("mine", sample.id)
    assert system.scores == score(outputs, sample).scores
    assert system.info.link == "https://example.org"
    assert f"{system.scores['bertscore']:.2f}" in "".join(page.texts(".tile"))
    assert "mine is on the board" in visit(f"submit?{page.query}").notices("success")
    assert (page.click("another").app.text_input(key="name").value, page.notices("success")) == ("", "")


def test_every_problem_is_shown_at_once(visit, file, sample):
    lines = file.splitlines()
    page = upload(visit("submit"), "\n".join([lines[0], lines[0], '{"id": "*x*", "output": "a"}', *lines[3:]]))
    problems = page.texts("li")
    assert [any(word in each for each in problems) for word in ("'*x*'", "repeats", "missing")] == [True] * 3
    assert "Nothing was submitted" in hand_in(page, name="mine").notices("error")


def test_the_untouched_starter_file_is_refused(visit, sample):
    page = hand_in(upload(visit("submit"), to_jsonl(sample.ids, [""] * len(sample))), name="mine")
    assert ("empty" in page.notices("error"), Inbox().waiting(), list_systems(sample.id)) == (True, [], [])


def test_visitors_get_none_of_the_maintainers_advice(visit, file, monkeypatch):
    monkeypatch.setattr(BertScore, "statistics", Mock(side_effect=UnavailableError("Run `hf download roberta`.")))
    page = hand_in(upload(visit("submit", hosting=Hosting("0.0.0.0", token=TOKEN)), file), name="mine", token=TOKEN)
    page.site.queue.wait()
    for url in (f"submit?{page.query}", "", "errors", "compare"):
        drawn = str(page.go(url).find(".root"))
        assert ("hf download" in drawn, "numnlg run" in drawn) == (False, False)
    assert "hf download" in " ".join(visit().texts(".note"))


def test_a_column_can_be_chosen_and_markup_cleaned(visit, sample):
    records = [{"id": id, "output": "one", "prediction": "<think>Hm.</think>**two**"} for id in sample.ids]
    page = upload(visit("submit"), json.dumps(records))
    assert "Choose one with “Column to score”." in page.notices("error")
    page.app.text_input(key="column").set_value("prediction")
    assert "“Clean the outputs” removes it" in page.run().notices("warning")
    page.app.checkbox(key="clean").check()
    assert page.run().rows("Table")[0][1] == "two"
    page.app.checkbox(key="clean").uncheck()
    assert "“Score them untouched”" in page.run().notices("warning")
    page.app.checkbox(key="raw").check()
    assert page.run().rows("Table")[0][1] == "<think>Hm.</think>**two**"


def test_no_problem_with_a_file_names_a_flag_or_a_command(visit, file, sample):
    val = load_split("sample", "val")
    page = visit("submit")
    for content, cure in [
        (to_jsonl(val.ids, val.references), "belong to sample/val: choose that with “Data set and split”"),
        (file.replace(sample.ids[0], "x"), "the ids that the starter file gives"),
        ("One line.", "in the order of the starter file"),
    ]:
        shown = upload(page, content, "outputs").notices("error")
        assert (cure in shown, "--" in shown, "numnlg" in shown) == (True, False, False), shown


def test_the_uploader_is_told_that_the_encoding_was_guessed(visit, sample):
    page = visit("submit")
    page.upload("outputs", "old.txt", b"It is 5 \xb1 1.\n" * len(sample))
    assert "read as Windows-1252" in page.run().notices("warning")


def test_the_size_limit_is_checked_on_the_server(visit):
    page = upload(visit("submit"), " " * (UPLOAD_MEGABYTES * 2**20 + 1))
    assert f"limit of {UPLOAD_MEGABYTES} MB" in page.notices("error")


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"name": " "}, "Give the system a name"),
        ({"name": "mine", "link": "javascript:alert(1)"}, "http://"),
        ({"name": "copier"}, "already on sample/test"),
    ],
)
def test_a_refused_form_says_why_and_keeps_what_was_typed(board, visit, file, fields, message):
    page = hand_in(upload(visit("submit"), file), authors="A. Author", **fields)
    assert message in page.notices("error")
    assert page.app.text_input(key="authors").value == "A. Author"
    assert Inbox().waiting() == []


def test_progress_is_shown_until_a_restarted_app_finishes_the_work(board, visit, file, sample):
    page = visit("submit")
    page.site.queue.stop()
    hand_in(upload(page, file), name="mine")
    assert ("accepted and saved" in page.notices("success"), len(page.app.get("progress"))) == (True, 1)
    restarted = visit(f"submit?{page.query}")
    restarted.site.queue.resume()
    restarted.site.queue.wait()
    assert "mine is on the board" in restarted.run().notices("success")
    assert not restarted.app.get("progress")


def test_a_failed_slow_metric_is_told_beside_the_quick_scores_and_can_be_tried_again(board, visit, file, monkeypatch):
    working = BertScore.statistics
    monkeypatch.setattr(BertScore, "statistics", lambda *_: 1 / 0)
    page = hand_in(upload(visit("submit"), file), name="mine")
    page.site.queue.wait()
    assert "Computing BERTScore failed" in page.run().notices("error")
    assert any(tile.endswith("pending") for tile in page.texts(".tile"))
    monkeypatch.setattr(BertScore, "statistics", working)
    page.click("retry").site.queue.wait()
    assert (page.run().notices("error"), "pending" in "".join(page.texts(".tile"))) == ("", False)


def test_a_ticket_shows_its_own_submission_whatever_becomes_of_the_name(visit, file, sample):
    page = hand_in(upload(visit("submit"), file), name="mine")
    page.site.queue.wait()
    own = page.run().texts(".tile")
    submit(sample.references, sample, "mine", new_version=True, metrics=["length"])
    assert ("version 1 of mine" in page.run().notices("info"), page.texts(".tile")) == (True, own)
    remove(find_system("mine", sample.id))
    submit(["Another's."] * len(sample), sample, "mine", metrics=["length"])
    assert ("has since been removed" in page.run().notices("info"), page.texts(".tile")) == (True, [])


def test_a_new_version_needs_its_system_and_can_drop_what_was_carried_over(board, visit, file, sample):
    page = upload(visit("submit"), file)
    page.app.checkbox(key="new_version").check()
    assert "Did you mean 'copier'?" in hand_in(page, name="copeir").notices("error")
    page.app.text_input(key="name").set_value("copier")
    assert page.run().app.text_input(key="link").value == "https://example.org/copier"
    hand_in(page, link="").site.queue.wait()
    assert (find_system("copier", sample.id).version, find_system("copier", sample.id).info.link) == (2, "")


def test_an_unknown_ticket_says_so(visit):
    assert "no such submission" in visit("submit?ticket=nothing").notices("warning")


def test_a_public_board_without_a_token_takes_no_upload(visit):
    page = visit("submit", hosting=Hosting("0.0.0.0"))
    assert "read-only" in page.notices("info")
    assert not page.find(".drop")


def test_every_submission_needs_the_token_which_is_written_nowhere(board, visit, file, sample, home, caplog, capsys):
    page = upload(visit("submit", hosting=Hosting("0.0.0.0", token=TOKEN)), file)
    for wrong in ("", TOKEN[:-1], "é" * 20):
        assert "not this board's submission token" in hand_in(page, name="mine", token=wrong).notices("error")
    assert (Inbox().waiting(), len(list_systems(sample.id))) == ([], 4)
    hand_in(page, name="mine", token=TOKEN).site.queue.wait()
    assert find_system("mine", sample.id)
    written = [caplog.text, *capsys.readouterr(), repr(page.site), page.run().query, *page.texts(".root")]
    assert not any(TOKEN in each for each in written)
    assert not any(TOKEN.encode() in path.read_bytes() for path in home.rglob("*") if path.is_file())

    upload(page.click("another"), file)
    assert "submission token" in hand_in(page, name="second").notices("error")


def test_a_public_board_does_not_name_the_servers_files(visit, sample, outputs, home, caplog):
    submit(outputs, sample, "mine", metrics=["length"])
    (home / "numnlg.duckdb").write_bytes(b"damaged" * 2000)
    assert str(home) in visit().notices("error")
    assert str(home) not in (message := visit(hosting=Hosting("0.0.0.0")).notices("error"))
    assert "server's log" in message
    assert str(home) in caplog.text


def test_a_file_is_read_once_however_often_the_page_runs(board, visit, file, monkeypatch):
    monkeypatch.setattr("numnlg_app.pages.submit.read_outputs", reading := Mock(wraps=read_outputs))
    page = hand_in(upload(visit("submit"), file).run(), name="mine")
    page.site.queue.wait()
    assert "mine is on the board" in page.run().notices("success")
    assert reading.call_count == 1
