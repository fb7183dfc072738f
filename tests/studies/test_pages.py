"""A rater's page, in a real browser."""

import json
import re
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

from numnlg.studies import close_study, export_study, open_screen, study_status

FLAGS = [
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update"),
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
PATIENCE_MS = 60_000
TEXT = "😀 Ours gets 84.2 for $5 <b>or</b> *$6*. It is the best model. Nothing is far behind. The end."


@contextmanager
def app_address():
    command = [sys.executable, "-m", "numnlg", "app", "--no-browser", "--port", "0", "--dataset", "sample"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as server:
        try:
            yield next(found[0] for line in server.stdout if (found := re.search(r"http://127\.0\.0\.1:\d+", line)))
        finally:
            server.send_signal(signal.SIGINT)
            try:
                server.wait(20)
            finally:
                server.kill()


@pytest.fixture
def visit():
    """Open a rater's link, in one tab of Chromium."""
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("needs chromium on PATH")
    with app_address() as address, sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium, args=FLAGS).new_page()
        page.set_default_timeout(PATIENCE_MS)
        expect.set_options(timeout=PATIENCE_MS)
        errors = []
        page.on("pageerror", lambda error: errors.append(error))

        def open_link(key):
            page.goto(f"{address}/?rater={key}")
            return page

        yield open_link
        assert errors == []


def sees(page, text):
    expect(page.get_by_text(text, exact=False).locator("visible=true").first).to_be_visible()


def word(page, text):
    return page.locator(".sentence").get_by_role("button", name=text, exact=True)


def rows(name, which="answers"):
    return [json.loads(line) for line in export_study(name, "jsonl", which).splitlines()]


def test_a_validation_in_a_browser(submit, create, fixed_checker, visit):
    submit("secret", TEXT)
    page = visit(create("validation", ["secret"], tables=1)["ann"])
    sees(page, "Find the wrong facts")
    page.get_by_role("button", name="Start").click()
    expect(page.locator(".sentence")).to_have_text("😀 Ours gets 84.2 for $5 <b>or</b> *$6*.")
    sees(page, "It is the best model.")
    assert "secret" not in page.locator(".rater").text_content()

    page.get_by_label("Correction").press_sequentially("rc 82.4x")
    page.keyboard.press("Enter")
    sees(page, "Sentence 2 of 4")
    word(page, "the").drag_to(word(page, "best"))
    page.keyboard.press("4")
    page.get_by_role("button", name="Confirm 1 error").click()

    sees(page, "Sentence 3 of 4")
    page.get_by_role("button", name="Not an error").click()
    word(page, "far").click()
    page.get_by_role("button", name="Add the word after").click()
    page.reload()
    sees(page, "Changes not saved yet")
    page.keyboard.press("Enter")

    sees(page, "Sentence 4 of 4")
    page.get_by_role("button", name="No errors").click()
    sees(page, "All done")
    assert [(row["action"], row["text"], row["category"], row["correction"]) for row in rows("s")] == [
        ("accepted", "84.2", "number", "rc 82.4x"),
        ("changed", "the best", "context", ""),
        ("added", "far behind", "word", ""),
        ("rejected", None, None, None),
        ("no error", None, None, None),
    ]

    page.get_by_role("button", name="Review my answers").click()
    sees(page, "Sentence 1 of 4")
    page.keyboard.press("x")
    page.keyboard.press("ArrowRight")
    sees(page, "Sentence 2 of 4")
    assert [(row["revision"], row["action"]) for row in rows("s", "history")[:2]] == [(1, "accepted"), (2, "rejected")]
    assert all(row["seconds"] > 0 for row in rows("s"))

    close_study("s")
    page.keyboard.press("x")
    page.keyboard.press("Enter")
    sees(page, "Not saved. This study is closed")


def test_counting_comparing_and_a_box_score_in_a_browser(submit, create, training, visit):
    labels = [submit("one", "One.").label, submit("two", "Two.").label]
    facts = create("facts", labels[:1], name="facts", tables=1)["ann"]
    page = visit(facts)
    page.get_by_role("button", name="Start").click()
    expect(page.get_by_role("button", name="Save")).to_be_disabled()
    page.get_by_role("button", name=open_screen(facts).options[2], exact=True).click()
    page.keyboard.press("Enter")
    page.get_by_label("More inferred contradicted").dblclick()
    page.get_by_label("descriptive supported", exact=True).fill("12")
    page.get_by_role("button", name="Highly relevant").click()
    page.keyboard.press("Enter")
    sees(page, "All done")
    assert open_screen(facts, 0).answer.option == 2
    assert list(open_screen(facts, 1).answer.model_dump().values()) == [12, 0, 0, 2, 4]

    pairs = create("best-worst", labels, name="pairs", tables=1)["ann"]
    visit(pairs).get_by_role("button", name="Start").click()
    for key in ("a", "b", "b", "Enter"):
        page.keyboard.press(key)
    sees(page, "All done")
    assert list(open_screen(pairs).answer.model_dump().values()) == ["a", "b", "b"]

    game = create("validation", [], name="game", dataset="accuracy-task", split="train", tables=1)["ann"]
    visit(game).get_by_role("button", name="Start").click()
    expect(page.locator(".lit")).to_have_text("27")
    expect(page.locator(".named th")).to_have_text("Anton Reyes")
    expect(page.locator(".month .today")).to_have_text("10")
    expect(page.get_by_role("link", name="Calendar")).to_have_attribute("href", "https://example.org/month")
    assert study_status("game").state == "not begun"
