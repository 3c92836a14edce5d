"""A loopback server of the OpenAI chat protocol, whose replies each test scripts."""

import json
from contextlib import ExitStack
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

import ebmt
from ebmt.guiding import reply_cache


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.calls.append((self.path, dict(self.headers), body))
        status, headers, reply = self.server.response(body)
        content = reply if isinstance(reply, bytes) else json.dumps(reply).encode()
        self.send_response(status)
        for name, value in {"Content-Length": len(content), **headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        pass


class ChatServer(ThreadingHTTPServer):
    """`script` maps a text to its replies, of which the last repeats.

    A reply is a translation, or a status with its headers and body, or a function that gives one.
    """

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.script, self.calls = {}, []
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.options = "--model", "mock", "--model-url", self.url

    @property
    def asked(self):
        """The data of each request."""
        return [json.loads(body["messages"][-1]["content"]) for _, _, body in self.calls]

    def model(self, **settings):
        return ebmt.LanguageModel("mock", self.url, **settings)

    def response(self, body):
        replies = self.script[json.loads(body["messages"][-1]["content"])["text"]]
        reply = replies.pop(0) if len(replies) > 1 else replies[0]
        reply = reply() if callable(reply) else reply
        return self.completion(reply) if isinstance(reply, str) else reply

    @staticmethod
    def completion(content, finish_reason="stop", refusal=None):
        message = {"role": "assistant", "content": content, "refusal": refusal}
        choice = {"index": 0, "message": message, "finish_reason": finish_reason, "logprobs": None}
        about = {"id": "chatcmpl-1", "object": "chat.completion", "created": 1, "model": "mock"}
        return 200, {}, about | {"choices": [choice]}

    @staticmethod
    def error(status, message="", **headers):
        error = {"message": message, "type": "invalid_request_error", "param": None, "code": None}
        return status, {k.replace("_", "-"): v for k, v in headers.items()}, {"error": error}

    def handle_error(self, *_):
        """A client that has stopped waiting is no fault."""


@pytest.fixture(autouse=True)
def cache(tmp_path_factory, monkeypatch):
    """The folder of kept replies, empty in each test."""
    folder = tmp_path_factory.mktemp("cache")
    monkeypatch.setattr(reply_cache, "cache_dir", lambda: folder)
    monkeypatch.delenv("EBMT_MODEL_KEY", raising=False)
    return folder / "replies"


@pytest.fixture
def start_server():
    with ExitStack() as stack:

        def start():
            server = stack.enter_context(ChatServer())
            Thread(target=server.serve_forever, args=[0.01]).start()
            stack.callback(server.shutdown)
            return server

        yield start


@pytest.fixture
def chat(start_server):
    return start_server()
