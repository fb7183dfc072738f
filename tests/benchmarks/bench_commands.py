"""How long a user waits for the everyday commands, as whole processes. Needs the test split."""

import socket
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from shutil import which

from playwright.sync_api import sync_playwright
from processes import numnlg


def median(*arguments, **environment):
    return statistics.median(numnlg(*arguments, **environment).seconds for _ in range(5))


def open_board(home):
    """Seconds from `numnlg app` in a new home to the template's row in a browser."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=which("chromium")).new_page()
        command = [
            "env",
            f"NUMNLG_HOME={home}",
            sys.executable,
            "-m",
            "numnlg",
            "app",
            "--no-browser",
            f"--port={port}",
        ]
        start = time.perf_counter()
        with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as server:
            try:
                while time.perf_counter() - start < 60:
                    with socket.socket() as probe:
                        if probe.connect_ex(("127.0.0.1", port)) == 0:
                            break
                    time.sleep(0.05)
                page.goto(f"http://127.0.0.1:{port}")
                page.get_by_text("template", exact=True).first.wait_for(state="attached")
                return time.perf_counter() - start
            finally:
                server.terminate()


with tempfile.TemporaryDirectory() as scratch:
    home, file = Path(scratch, "home"), Path(scratch, "template.jsonl")
    print(f"--help: {median('--help'):.2f} s")
    print(f"leaderboard, in a new home: {numnlg('leaderboard', NUMNLG_HOME=home).seconds:.1f} s")
    print(f"leaderboard, again: {median('leaderboard', NUMNLG_HOME=home):.1f} s")
    numnlg("show", "template", "--out", file, NUMNLG_HOME=home)
    one, four = (median("score", file, "--metrics", metrics) for metrics in ("bleu", "bleu,rouge-l,meteor,parent"))
    print(f"score, BLEU alone: {one:.1f} s; four metrics: {four:.1f} s, {four / one:.2f} times as long")
    print(f"app, in a new home, until the board shows: {open_board(Path(scratch, 'new')):.1f} s")
