"""How long each page of the app takes with 20 systems and with 200. Needs the test split, and chromium on PATH.

The real server runs as its own process. A page's time goes from the click on its link until the server has finished
and the browser has drawn all of it, charts included. BERTScore is left out: its column says "not computed".
"""

import os
import random
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from numnlg import load_split, submit
from numnlg.metrics.registry import select_metrics
from numnlg.runtime import settings
from numnlg_baselines.template import Template

QUICK = ["bleu", "rouge-l", "meteor", "parent", "accuracy"]
AIMS = {20: 1.0, 200: 3.0}
WARM_VIEWS = 5
# What is drawn last on each page.
PAGES = {
    "Errors": ".as-cards",
    "Examples": ".results",
    "Compare": ".quotes",
    "Submit": "input[type=file]",
    "Check": "textarea",
    "Leaderboard": ".vega-embed svg.marks",
}
FLAGS = [
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking"),
    *("--disable-component-update", "--disable-sync", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
]
TEST = load_split()
DATA = settings.data_dir()


def score_each_text_once(metric):
    """The systems are mixtures of the same few texts, and scoring is not what is measured."""
    compute, known = metric.statistics, {}

    def remembered(outputs, examples):
        for output, example in zip(outputs, examples, strict=True):
            if (output, example.id) not in known:
                [known[output, example.id]] = compute([output], [example])
        return [known[output, example.id] for output, example in zip(outputs, examples, strict=True)]

    metric.statistics = remembered


def add_systems(numbers):
    """Each takes its own share of the references and the rest from the template, so there are many rank groups."""
    template = Template("template").generate(TEST.tables)
    for number in numbers:
        generator = random.Random(number)
        share = generator.uniform(0, 0.6)
        outputs = [
            good if generator.random() < share else plain for good, plain in zip(TEST.references, template, strict=True)
        ]
        submit(outputs, TEST, f"system-{number}", metrics=QUICK)


def cpu_seconds(process):
    """Of a running process, on Linux."""
    fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def view(tab, server, title):
    """Seconds on the clock, and of the server's CPU."""
    link = tab.get_by_test_id("stTopNavLink").filter(has_text=title)
    run = int(tab.locator("[data-run]").last.get_attribute("data-run"))
    start, cpu = time.perf_counter(), cpu_seconds(server)
    link.dispatch_event("click")
    tab.locator(f'[data-run="{run + 1}"]').wait_for(state="attached")
    tab.locator(PAGES[title]).first.wait_for(state="attached")
    return time.perf_counter() - start, cpu_seconds(server) - cpu


def measure(browser):
    command = [sys.executable, "-m", "numnlg", "app", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            tab = browser.new_page(viewport={"width": 1440, "height": 900})
            tab.set_default_timeout(90_000)
            tab.goto(re.search(r"http://\S+", server.stdout.readline())[0] + "/check")
            rounds = [{title: view(tab, server, title) for title in PAGES} for _ in range(1 + WARM_VIEWS)]
            tab.close()
        finally:
            server.kill()
    return rounds


with tempfile.TemporaryDirectory() as home, sync_playwright() as playwright:
    os.environ |= {"NUMNLG_HOME": home, "NUMNLG_DATA": str(DATA), "NUMNLG_SUBMISSIONS": str(Path(home, "none"))}

    for each in select_metrics(QUICK):
        score_each_text_once(each)
    chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
    stored = 0
    for count, aim in AIMS.items():
        add_systems(range(stored, count))
        stored = count
        first, *warm = measure(chromium)
        print(f"{count} systems (aim: a warm page in under {aim:.0f} s). Medians of {WARM_VIEWS} warm views:")
        for title in PAGES:
            seconds, cpu = (statistics.median(each[title][part] for each in warm) for part in (0, 1))
            print(
                f"  {title:<12}{seconds:5.2f} s, server CPU {cpu:.2f} s; first view {first[title][0]:.1f} s", flush=True
            )
