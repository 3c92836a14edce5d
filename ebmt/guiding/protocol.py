"""The OpenAI chat protocol's requests and replies, as a server and a batch both have them."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from msgspec import DecodeError, Struct, json

from ebmt.guiding.language_model import LanguageModel

Message = dict[str, str]  # A role and its content.

# The limit stops a model that runs on, and leaves room for one that thinks first.
_DEFAULTS = {"temperature": 0, "max_tokens": 2048}
_FAILURES = {"length": "the reply was cut short", "content_filter": "the reply was filtered"}
_THOUGHTS = re.compile(r"^.*</think>|<think>.*", re.DOTALL)
_QUOTED = 200  # Characters of a server's complaint.


class Request(NamedTuple):
    key: str  # A hash of the sentence, a hyphen, and a hash of its context.
    messages: Sequence[Message]


class Reply(NamedTuple):
    text: str
    failure: str = ""  # Why it is no translation, if the protocol shows that.


class _Part(Struct):
    text: str = ""


class _Message(Struct):
    content: str | list[_Part] | None = None
    refusal: str | None = None


class _Choice(Struct):
    message: _Message
    finish_reason: str | None = None


class _Completion(Struct):
    choices: list[_Choice]


class _Error(Struct):
    message: str = ""


class _Complaint(Struct):
    error: _Error | str | None = None
    message: str = ""


def body_of(model: LanguageModel, messages: Sequence[Message]) -> dict[str, Any]:
    fields = {**_DEFAULTS, **model.options}
    given = {name: value for name, value in fields.items() if value is not None}
    return given | {"model": model.name, "messages": list(messages)}


def reply_in(completion: bytes) -> Reply:
    """The first choice of a chat completion. Anything else raises a `DecodeError`."""
    choices = json.decode(completion.decode(errors="replace"), type=_Completion).choices
    choice = choices[0] if choices else _Choice(_Message())
    content = choice.message.content or ""
    text = content if isinstance(content, str) else "".join(part.text for part in content)
    text = _THOUGHTS.sub("", text).strip()
    if choice.message.refusal:
        return Reply("", "the model refused")
    if failure := _FAILURES.get(choice.finish_reason or ""):
        return Reply("", failure)
    return Reply(text, "" if text else "the reply is empty")


def error_in(body: str) -> str:
    """What a server says went wrong, in one short line, or nothing if it is not in JSON."""
    try:
        found = json.decode(body, type=_Complaint)
    except DecodeError:
        return ""
    said = found.error.message if isinstance(found.error, _Error) else found.error or found.message
    printable = "".join(letter if letter.isprintable() else " " for letter in said)
    return " ".join(printable.split())[:_QUOTED].rstrip(".")
