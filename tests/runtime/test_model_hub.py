"""Asking whether the Hub answers, against a stand-in on loopback."""

import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

from huggingface_hub import constants

from numnlg.runtime.model_hub import hub_answers


def test_any_reply_counts_as_an_answer_and_a_closed_port_does_not(monkeypatch):
    # The bare handler replies 501 to everything, as a mirror may at its root.
    with HTTPServer(("127.0.0.1", 0), BaseHTTPRequestHandler) as server:
        monkeypatch.setattr(constants, "ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        threading.Thread(target=server.handle_request, daemon=True).start()
        assert hub_answers()
    assert not hub_answers()
