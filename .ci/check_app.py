"""Starts the installed app, and fetches its page and every one of its JavaScript modules."""

import re
import subprocess
from pathlib import Path

import requests

MODULES = Path(__file__).parents[1] / "leaderboard_app" / "numnlg_app" / "browser"

command = ["numnlg", "app", "--dataset", "sample", "--port", "0", "--no-browser"]
with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server, requests.Session() as session:
    try:
        address = re.search(r"http://\S+", server.stdout.readline())
        assert address, "The app did not start."
        session.trust_env = False  # A proxy could not reach it.
        assert "<!doctype html>" in session.get(address[0], timeout=60).text.lower(), "The app serves no page."
        modules = sorted(MODULES.rglob("*.js"))
        assert modules, f"{MODULES} has no modules."
        for module in modules:
            name = module.relative_to(MODULES).as_posix()
            served = session.get(f"{address[0]}/_browser/{name}", timeout=60)
            assert served.content == module.read_bytes(), f"The app does not serve {name}."
    finally:
        server.kill()
