"""Requests side by side against one at a time, on a loopback server that takes a fixed time for each reply."""

import os
import runpy
import tempfile
import time
from pathlib import Path

from numnlg.client import Request, Server, ask

LATENCY = 1.0
REQUESTS = 64


def seconds(url, concurrency, count=REQUESTS):
    requests = [Request([{"role": "user", "content": f"{concurrency} {number}"}]) for number in range(count)]
    start = time.monotonic()
    ask(Server(url, "m", concurrency), requests, "Benchmark")
    return time.monotonic() - start


def main():
    scripted = runpy.run_path(str(Path(__file__).parents[1] / "scripts" / "scripted_server.py"))["ScriptedServer"]
    with scripted() as server, tempfile.TemporaryDirectory() as home:
        os.environ |= {"NUMNLG_HOME": home, "no_proxy": "127.0.0.1"}
        os.environ.pop("OPENAI_API_KEY", None)
        server.answer = lambda asked: time.sleep(LATENCY) or "Ours is best."
        seconds(server.url, 2, count=1)  # Imports the client.
        single, together, cached = (seconds(server.url, concurrency) for concurrency in (1, 16, 16))
    print(f"{REQUESTS} requests of {LATENCY} s: {single:.1f} s one at a time, {together:.2f} s with 16 at once")
    print(f"{single / together:.1f} times as fast; {cached:.3f} s from the cache")


if __name__ == "__main__":
    main()
