"""The real server in a real browser."""

import re
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from numnlg.outputs import to_jsonl
from numnlg.systems import find_system

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
FLAGS = [
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking"),
    *("--disable-component-update", "--disable-sync", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
]
PATIENCE_MS = 60_000
NAME = "$5 to $6 *mine* <b>x</b>"
OUTPUT = (
    "😀 It costs $5 to $6, *or* <img src=x onerror=alert(1)> ![x](http://127.0.0.1/x). EviNet reaches an F1 of 57.1."
)
SERVER = Path(__file__).with_name("scripts") / "serve_with_slow_bertscore.py"

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs chromium on PATH")


@contextmanager
def serving(release):
    command = [sys.executable, SERVER, str(release)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server, re.search(r"http://\S+", server.stdout.readline())[0]
        finally:
            server.kill()


@pytest.fixture
def page():
    faults = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS)
        tab = browser.new_page(viewport={"width": 1400, "height": 900})
        tab.set_default_timeout(PATIENCE_MS)
        expect.set_options(timeout=PATIENCE_MS)
        tab.on("request", lambda each: urlsplit(each.url).hostname in ("127.0.0.1", None) or faults.append(each.url))
        tab.on("pageerror", faults.append)
        yield tab
        browser.close()
    assert faults == []


def test_from_an_upload_to_the_wrong_cell_and_through_a_crash(board, page, sample, outputs, tmp_path, cli):
    (file := tmp_path / "outputs.jsonl").write_text(to_jsonl(sample.ids, [OUTPUT, *outputs[1:]]), encoding="utf-8")
    release = tmp_path / "release"

    with serving(release) as (_, url):
        page.goto(f"{url}/submit")
        with page.expect_download() as starter:
            page.get_by_role("button", name="Starter file").click()
        assert starter.value.path().read_text() == to_jsonl(sample.ids, [""] * len(sample))
        page.set_input_files("input[type=file]", file)
        page.get_by_label("Name (required)").fill(NAME)
        page.get_by_role("button", name="Submit", exact=True).click()
        expect(page.get_by_text(f"{NAME} is on the board.")).to_be_visible()
        expect(page.get_by_text("Computing BERTScore")).to_be_visible()
        ticket = urlsplit(page.url).query

        page.get_by_role("link", name="Find it on the board").click()
        expect(page.locator(".board tr", has_text=NAME)).to_contain_text("pending")
        expect(page.locator(".vega-embed").get_by_text(NAME)).to_be_visible()
        with page.expect_download() as exported:
            page.get_by_role("button", name="LaTeX").click()
        assert (
            exported.value.path().read_text("utf-8")
            == cli("leaderboard", "--dataset", "sample", "--format", "latex").out
        )

        page.get_by_role("link", name=NAME).click()
        page.locator("tr", has_text="57.1").get_by_role("link").click()
        expect(page.locator("td.lit")).to_have_text(["75.1"])
        expect(page.locator(".explanation:visible")).to_contain_text("F1 of EviNet is 75.1")
        assert page.locator(".passage").first.text_content() == OUTPUT
        assert page.locator(".example img").count() == 0
        shared = urlsplit(page.url)

        page.locator(".card", has_text="Reference").locator("mark", has_text="76.9").click()
        expect(page.locator("td.lit")).to_have_text(["76.9"])
        page.go_back()
        expect(page.get_by_role("heading", name="Its findings")).to_be_visible()

    assert find_system(NAME, sample.id).missing["bertscore"].state == "pending"
    with serving(release) as (server, url):
        page.goto(f"{url}/submit?{ticket}")
        expect(page.get_by_text("Standing in")).to_be_visible()
        release.touch()
        expect(page.locator(".tile", has_text="BERTScore")).to_contain_text("88.25")
        page.goto(f"{url}{shared.path}?{shared.query}")
        expect(page.locator("td.lit")).to_have_text(["75.1"])
        assert page.request.get(url, headers={"Origin": "http://127.0.0.1:1"}).status == 403
        server.send_signal(signal.SIGINT)
        assert server.wait(60) == 0
