"""The faults of the protocol, and what may leave the machine."""

import json
import logging
import os
import socket
from threading import Barrier, Event

import pytest
import urllib3

import ebmt
from ebmt.guiding.client import ChatClient
from ebmt.guiding.prompts import messages
from ebmt.guiding.protocol import Reply, Request


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    """The seconds of each back-off, which no test sits through."""
    found = []

    def sleep(retry, response=None):
        found.append((response and retry.get_retry_after(response)) or retry.get_backoff_time())

    monkeypatch.setattr(urllib3.Retry, "sleep", sleep)
    return found


def ask(model, *texts):
    return ChatClient(model).replies([Request("", messages("", {"text": t})) for t in texts])


def test_a_request_has_the_form_that_the_protocol_gives(chat):
    chat.script["一"] = ["One."]
    options = {"temperature": None, "seed": 3}

    assert ask(chat.model(options=options), "一", "一") == [Reply("One.")] * 2

    [(path, headers, body)] = chat.calls
    assert (path, headers["Content-Type"]) == ("/v1/chat/completions", "application/json")
    assert body.keys() == {"model", "messages", "max_tokens", "seed"}
    assert [message["role"] for message in body["messages"]] == ["system", "user"]


def test_requests_run_at_once_and_come_back_in_order(chat):
    together = Barrier(3, timeout=20)
    chat.script = {n: [lambda n=n: (together.wait(), f"Number {n}")[1]] for n in "123456"}

    replies = ask(chat.model(concurrency=3), *"123456")

    assert [reply.text for reply in replies] == [f"Number {n}" for n in "123456"]


def test_it_backs_off_for_longer_each_time_or_for_as_long_as_it_is_told(chat, waits):
    busy = [chat.error(429, Retry_After=7), chat.error(500), chat.error(503)]
    chat.script["一"] = [*busy, "One."]

    assert ask(chat.model(), "一") == [Reply("One.")]
    assert waits[0] == 7 and 0 < waits[1] < waits[2]


@pytest.mark.parametrize(
    ("status", "calls", "said"),
    [(503, 7, "again later"), (401, 1, "EBMT_MODEL_KEY"), (404, 1, "/v1"), (400, 1, "options")],
)
def test_a_server_that_will_not_serve_stops_the_job(chat, status, calls, said):
    chat.script["一"] = [chat.error(status, "Not today")]

    with pytest.raises(ebmt.ModelError, match=f"{status}: Not today.*{said}"):
        ask(chat.model(), "一")
    assert len(chat.calls) == calls


def test_one_refused_request_does_not_stop_the_others(chat):
    chat.script = {"一": [chat.error(400, "Too long")], "二": ["Two."]}

    refused, served = ask(chat.model(), "一", "二")

    assert "Too long" in refused.failure and served == Reply("Two.")


@pytest.mark.parametrize("body", [b"<html>Sign in</html>", b'{"choices": [{"mess', b"{}"])
def test_what_is_no_completion_stops_the_job(chat, body):
    chat.script["一"] = [(200, {}, body)]

    with pytest.raises(ebmt.ModelError, match="no chat completion"):
        ask(chat.model(), "一")


def test_a_slow_server_is_asked_twice_and_then_stops_the_job(chat):
    never = Event()
    chat.script["一"] = [lambda: (never.wait(20), "One.")[1]]

    with pytest.raises(ebmt.ModelError, match=r"no reply in 0\.05 seconds"):
        ask(chat.model(timeout=0.05), "一")
    never.set()


def test_a_closed_port_stops_the_job():
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        model = ebmt.LanguageModel("mock", f"http://127.0.0.1:{ours.getsockname()[1]}/v1?k=secret")

        with pytest.raises(ebmt.ModelError, match="cannot reach") as stop:
            ask(model, "一")
    assert "secret" not in str(stop.value)


@pytest.mark.parametrize(
    ("content", "more", "failure"),
    [
        ("One and", {"finish_reason": "length"}, "cut short"),
        ("", {"finish_reason": "content_filter"}, "filtered"),
        (None, {"refusal": "I cannot help."}, "refused"),
        (None, {"finish_reason": "tool_calls"}, "empty"),
        (" \n", {}, "empty"),
        ("<think>Let me see", {}, "empty"),
    ],
)
def test_a_truncated_or_empty_reply_is_no_translation(chat, cache, content, more, failure):
    chat.script["一"] = [chat.completion(content, **more)]

    [reply] = ask(chat.model(), "一")

    assert not reply.text and failure in reply.failure
    assert not cache.exists()


def test_a_models_thoughts_are_left_out(chat):
    chat.script["一"] = ["<think>\nA number.\n</think>\n\nOne."]

    assert ask(chat.model(), "一") == [Reply("One.")]


@pytest.mark.parametrize("status", [301, 302, 307, 308])
def test_a_redirect_is_not_followed(chat, start_server, status):
    other = start_server()
    chat.script["一"] = [chat.error(status, Location=f"{other.url}/chat/completions")]

    with pytest.raises(ebmt.ModelError, match="redirects"):
        ask(chat.model(), "一")
    assert other.calls == []


def test_nothing_is_taken_from_the_environment_of_other_tools(chat, start_server, monkeypatch):
    other = start_server()
    for name in "OPENAI_BASE_URL HTTP_PROXY http_proxy ALL_PROXY OLLAMA_HOST".split():
        monkeypatch.setenv(name, other.url)
    for name in "OPENAI_API_KEY OPENAI_ORG_ID OPENAI_PROJECT_ID OPENAI_CUSTOM_HEADERS".split():
        monkeypatch.setenv(name, "Foreign: foreign")
    for name in ("NO_PROXY", "no_proxy"):
        monkeypatch.delenv(name, raising=False)
    chat.script["一"] = ["One."]

    ask(chat.model(), "一")

    assert other.calls == []
    assert "Authorization" not in chat.calls[0][1] and "foreign" not in json.dumps(chat.calls)


def test_the_key_is_sent_and_shown_nowhere(chat, cache, monkeypatch, caplog):
    monkeypatch.setenv("EBMT_MODEL_KEY", " sk-secret\n")
    caplog.set_level(logging.DEBUG)
    chat.script = {"一": ["One."], "二": [chat.error(401, "Incorrect API key: sk-secret")]}
    model = chat.model(concurrency=1)

    with pytest.raises(ebmt.ModelError, match="Incorrect API key") as stop:
        ask(model, "一", "二")

    assert chat.calls[0][1]["Authorization"] == "Bearer sk-secret"
    kept = [file.read_text("utf-8") for file in cache.iterdir()]
    assert "sk-secret" not in f"{stop.value} {caplog.text} {model} {kept}"


def test_a_stopped_job_resumes_without_asking_again(chat, cache):
    chat.script = {"一": ["One."], "二": [chat.error(402), "Two."]}
    with pytest.raises(ebmt.ModelError):
        ask(chat.model(concurrency=1), "一", "二")

    assert ask(chat.model(), "一", "二") == [Reply("One."), Reply("Two.")]
    assert [each["text"] for each in chat.asked] == ["一", "二", "二"]
    assert all(path.stat().st_mode & 0o077 == 0 for path in (cache, *cache.iterdir()))


def test_a_reply_is_kept_for_its_own_server_and_for_a_week(chat, start_server, cache):
    other = start_server()
    chat.script["一"], other.script["一"] = ["One.", "Anew."], ["Un."]
    assert [*ask(chat.model(), "一"), *ask(other.model(), "一")] == [Reply("One."), Reply("Un.")]

    for file in cache.iterdir():
        os.utime(file, (0, file.stat().st_mtime - 8 * 24 * 3600))

    assert ask(chat.model(), "一") == [Reply("Anew.")]
    assert len([*cache.iterdir()]) == 1


@pytest.mark.parametrize("url", ["", "localhost:8080", "file:///v1", "http://me:pw@localhost/v1"])
def test_a_url_must_be_whole_and_hold_no_password(url):
    with pytest.raises(ValueError, match="URL"):
        ebmt.LanguageModel("mock", url)
