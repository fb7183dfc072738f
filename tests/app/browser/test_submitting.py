"""Submit and Check, in a real browser."""

import re
import signal
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from numnlg.outputs import to_jsonl
from numnlg.systems import SystemInfo, find_system, list_systems, remove, submit
from numnlg_app.hosting import UPLOAD_MEGABYTES

NAME = "$5 to $6 *mine* <b>x</b>"
OUTPUT = "😀 It costs $5 to $6, *or* <img src=x onerror=alert(1)> ![x](http://127.0.0.1/x). It is the best."


@pytest.fixture
def upload(page):
    def choose(name, *contents, button=":not(.add)"):
        files = [{"name": name, "mimeType": "text/plain", "buffer": each.encode()} for each in contents]
        page.set_input_files(f".choose{button} input", files)

    return choose


def test_from_an_upload_to_the_wrong_cell_and_through_two_restarts(
    server, page, upload, sees, download, sample, outputs, cli
):
    server.busy.touch()
    page.goto("/submit")
    upload("outputs.jsonl", to_jsonl(sample.ids, ["EviNet reaches an F1 of 57.1.", OUTPUT, *outputs[2:]]))
    sees(page, "has an output for each")
    page.get_by_label("Authors").fill("A. Author")
    page.get_by_label("Name (required)").fill(NAME)
    server.kill()
    expect(page.get_by_role("button", name="Submit", exact=True)).to_be_disabled()
    server.start()
    assert download(page.get_by_role("link", name="Starter file"))[1] == to_jsonl(sample.ids, [""] * len(sample))
    page.get_by_role("button", name="Submit", exact=True).click()
    sees(page, f"{NAME} is on the board.")
    sees(page, "Computing BERTScore")
    assert find_system(NAME, sample.id).info.authors == "A. Author"
    ticket = page.url

    page.get_by_role("link", name="Find it on the board").click()
    expect(page.locator(".board tr", has_text=NAME)).to_contain_text("pending")
    expect(page.locator(".vega-embed").get_by_text(NAME)).to_be_visible()
    _, exported = download(page.get_by_role("link", name="LaTeX").first)
    assert exported == cli("leaderboard", "--dataset", "sample", "--format", "latex").out

    page.get_by_role("link", name=NAME).click()
    page.locator("tr", has_text="57.1").get_by_role("link").click()
    expect(page.locator("td.lit")).to_have_text(["75.1"])
    expect(page.locator(".explanation:visible")).to_contain_text("F1 of EviNet is 75.1")

    server.kill()
    assert find_system(NAME, sample.id).missing["bertscore"].state == "pending"
    server.start()
    expect(page.locator("[data-run='1']")).to_be_attached()
    page.get_by_role("button", name="Next").click()
    expect(page.locator(".passage").first).to_have_text(OUTPUT)
    assert page.locator(".example img").count() == 0
    page.goto(f"/submit?{urlsplit(ticket).query}")
    sees(page, "Standing in")
    server.busy.unlink()
    expect(page.locator(".tile", has_text="BERTScore")).to_contain_text("88.25")
    assert page.request.get("/", headers={"Origin": "http://127.0.0.1:1"}).status == 403
    page.close()
    server.process.send_signal(signal.SIGINT)
    assert server.process.wait(90) == 0


def test_a_new_version_starts_from_the_last_and_outlasts_a_change_of_file(page, upload, sees, sample, outputs):
    info = SystemInfo(name="mine", authors="A. Author", description="Saw the test.", trained_on=("test",))
    submit(sample.references, sample, info, metrics=["length"])
    page.goto("/submit")
    upload("first.jsonl", to_jsonl(sample.ids, sample.references))
    sees(page, "first.jsonl has an output")
    page.get_by_label("Name (required)").fill("mine")
    page.get_by_text("This is a new version").click()
    expect(page.get_by_label("Authors")).to_have_value("A. Author")
    page.get_by_label("Model", exact=True).fill("Mark II")

    upload("huge.jsonl", " " * (UPLOAD_MEGABYTES * 2**20 + 1))
    sees(page, "huge.jsonl is past the limit")
    page.get_by_role("button", name="Submit", exact=True).click()
    sees(page, "Nothing was submitted")
    upload("second.jsonl", to_jsonl(sample.ids, outputs))
    sees(page, "second.jsonl has an output")
    page.get_by_role("link", name="Check", exact=True).click()
    sees(page, "Try an example")
    page.go_back()
    sees(page, "second.jsonl has an output")
    page.get_by_role("button", name="Submit", exact=True).click()
    sees(page, "The new version of mine is on the board")
    expect(page.locator(".tile", has_text="BERTScore")).to_contain_text("88.25")
    assert find_system("mine", sample.id).info == info.model_copy(update={"model": "Mark II"})

    remove(find_system("mine", sample.id))
    submit(["Another's."] * len(sample), sample, "mine", metrics=["length"])
    page.reload()
    sees(page, "has since been removed")
    expect(page.locator(".tile")).to_have_count(0)


def test_neither_the_starter_file_nor_a_mistyped_name_makes_a_system(page, upload, sees, download, sample, outputs):
    before = list_systems(sample.id)
    page.goto("/submit")
    upload(*download(page.get_by_role("link", name="Starter file")))
    sees(page, "is empty, as in the starter file")
    page.get_by_label("Name (required)").fill("copeir")
    page.get_by_role("button", name="Submit", exact=True).click()
    sees(page, "Nothing was submitted")
    upload("outputs.jsonl", to_jsonl(sample.ids, outputs))
    sees(page, "has an output for each")
    page.get_by_text("This is a new version").click()
    page.get_by_role("button", name="Submit", exact=True).click()
    sees(page, "Did you mean 'copier'?")
    assert list_systems(sample.id) == before


def test_several_files_become_one_row_whose_runs_can_be_opened(page, upload, sees, sample, outputs):
    runs = [to_jsonl(sample.ids, [f"EviNet reaches an F1 of {f1}.", *outputs[1:]]) for f1 in (75.1, 57.2, 57.3)]
    page.goto("/submit")
    upload("outputs.jsonl", *runs[:2])
    sees(page, "These are 2 runs of one system")
    page.get_by_role("link", name="Check", exact=True).click()
    sees(page, "Try an example")
    page.go_back()
    sees(page, "outputs.jsonl, outputs.jsonl")
    upload("third.jsonl", runs[2], button=".add")
    sees(page, "Run 3: third.jsonl")
    page.get_by_label("Name (required)").fill("seeds")
    page.get_by_role("button", name="Submit", exact=True).click()
    expect(page.locator(".tile", has_text="BERTScore")).to_contain_text("88.25")
    page.get_by_role("link", name="Find it on the board").click()
    expect(page.locator(".board tr", has_text="seeds")).to_contain_text(re.compile("3 runs.* ± "))

    page.get_by_role("link", name="seeds").click()
    expect(page.locator("mark", has_text="57.")).to_have_text(["57.2", "57.3"])
    page.get_by_role("link", name="Run 3").click()
    expect(page.locator("mark", has_text="57.")).to_have_text(["57.3"])
    page.locator("tr", has_text="57.3").get_by_role("link", name=sample.ids[0]).click()
    expect(page.locator(".card", has_text="seeds, run 3 of 3").locator("mark[aria-pressed=true]")).to_have_text("57.3")


def test_check_takes_a_file_and_keeps_its_text_and_findings_after_back(page, upload, sees):
    page.goto("/check")
    upload("table.csv", "Model,F1\nBase,80.1\nQuill,82.4")
    sees(page, "table.csv")
    page.get_by_label("The paragraph").fill("Quill reaches 84.2 F1.")
    page.get_by_role("button", name="Check", exact=True).click()
    expect(page.locator("td.lit")).to_have_text(["82.4"])
    page.get_by_label("The paragraph").fill("Quill reaches 82.4 F1, and is not checked yet.")
    page.get_by_role("link", name="Compare", exact=True).click()
    sees(page, "Where they differ most")
    page.go_back()
    expect(page.get_by_label("The paragraph")).to_have_value("Quill reaches 82.4 F1, and is not checked yet.")
    expect(page.locator(".passage")).to_have_text("Quill reaches 84.2 F1.")
    page.set_viewport_size({"width": 390, "height": 700})
    expect(page.locator("td", has=page.locator("mark"))).to_have_css("display", "block")
