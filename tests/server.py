"""A scripted OpenAI-compatible server on loopback."""

import json
import socket
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import unrote


@dataclass
class Raw:
    """A reply other than a plain completion. With no status, the connection is dropped."""

    status: int | None
    body: object = ""
    headers: dict = field(default_factory=dict)


def completion(text, finish="stop", **message):
    choice = {"index": 0, "message": {"role": "assistant", "content": text, **message}, "finish_reason": finish}
    return Raw(200, {"choices": [choice], "usage": {"prompt_tokens": 11, "completion_tokens": 5}})


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Server(ThreadingHTTPServer):
    """Set `reply` to a function from the request's body to a text or a `Raw`."""

    daemon_threads = True
    request_queue_size = 256

    def __init__(self, port=0):
        super().__init__(("127.0.0.1", port), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.reply = lambda body: "Answer: 7"
        self.requests, self.paths, self.headers = [], [], []
        self.lock = threading.Lock()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()

    def handle_error(self, request, address):
        pass  # Tests kill their clients on purpose.

    def run(self, suite="siblings", **options):
        defaults = {"model": "openai/scripted", "base_url": self.url, "out": "run", "quiet": True, "report": False}
        return unrote.run(suite, **defaults | options)


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        with self.server.lock:
            self.server.requests.append(body)
            self.server.paths.append(self.path)
            self.server.headers.append(self.headers)
        reply = self.server.reply(body)
        if isinstance(reply, str):
            reply = completion(reply) if "messages" in body else Raw(200, {"choices": [{"text": reply}]})
        if reply.status is not None:
            self.answer(reply)

    def do_GET(self):
        self.answer(Raw(200, {"data": [{"id": "scripted"}]}))

    def answer(self, reply):
        content = (reply.body if isinstance(reply.body, str) else json.dumps(reply.body)).encode()
        with suppress(ConnectionError):
            self.send_response(reply.status)
            for name, value in {
                "Content-Type": "application/json",
                "Content-Length": len(content),
                **reply.headers,
            }.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(content)

    def log_message(self, *arguments):
        pass
