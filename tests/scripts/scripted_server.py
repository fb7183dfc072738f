"""An OpenAI-compatible server on loopback, which answers as it is told to."""

import json
import threading
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Asked:
    path: str
    authorization: str | None
    body: dict

    @property
    def prompt(self):
        return self.body["messages"][-1]["content"]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.asked.append(asked := Asked(self.path, self.headers["Authorization"], body))
        answer = self.server.answer(asked)
        if isinstance(answer, str):
            answer = self.server.completion(answer)
        status, content, headers = answer if isinstance(answer, tuple) else (200, answer, {})
        encoded = content if isinstance(content, bytes) else json.dumps(content).encode()
        self.send_response(status)
        for name, value in {"Content-Length": len(encoded), "Content-Type": "application/json", **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(encoded)

    def log_message(self, *arguments):
        pass


class ScriptedServer(ThreadingHTTPServer):
    """`answer` takes an `Asked`, and gives a text, a `completion`, a `refusal`, or a status, bytes and headers."""

    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.asked, self.answer = [], lambda asked: "Ours is best."
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()

    def handle_error(self, request, client_address):
        """A client that gave up is part of some scripts."""

    @staticmethod
    def completion(content, finish="stop", prompt_tokens=5000, **message):
        return {
            "model": "scripted-1",
            "choices": [{"message": {"role": "assistant", "content": content, **message}, "finish_reason": finish}],
            "usage": {"prompt_tokens": prompt_tokens, "completion_tokens": 7},
        }

    @staticmethod
    def refusal(status, message="No.", wait=0.001):
        return status, {"error": {"message": message}}, {"Retry-After": wait}
