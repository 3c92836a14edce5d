"""The OpenAI chat protocol's requests and replies, as a server and a batch both have them."""

import json
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from msgspec import Struct, ValidationError, convert

from ebmt.guiding.language_model import LanguageModel

Message = dict[str, str]  # A role and its content.
MALFORMED = ValueError, ValidationError  # What is raised for no JSON, or the wrong JSON.

# The limit stops a model that runs on, and leaves room for one that thinks first.
_DEFAULTS = {"temperature": 0, "max_tokens": 2048}
_FAILURES = {"length": "the reply was cut short", "content_filter": "the reply was filtered"}
_THOUGHTS = re.compile(r"^.*</think>|<think>.*", re.DOTALL)
_HALF = re.compile("[\ud800-\udfff]")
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


def parsed(body: str) -> Any:
    """The JSON of a reply. A model may write half a character, which then becomes U+FFFD."""
    return json.loads(_HALF.sub("\ufffd", json.dumps(json.loads(body), ensure_ascii=False)))


def reply_in(completion: Any) -> Reply:
    """The first choice of a chat completion. Anything else raises one of `MALFORMED`."""
    choices = convert(completion, _Completion).choices
    choice = choices[0] if choices else _Choice(_Message())
    content = choice.message.content or ""
    text = content if isinstance(content, str) else "".join(part.text for part in content)
    text = _THOUGHTS.sub("", text).strip()
    if choice.message.refusal:
        return Reply("", "the model refused")
    if failure := _FAILURES.get(choice.finish_reason or ""):
        return Reply("", failure)
    return Reply(text, "" if text else "the reply is empty")


def error_in(body: Any) -> str:
    """What a server says went wrong, in one short line, if it says so in a known form."""
    try:
        found = convert(body, _Complaint)
    except ValidationError:
        return ""
    said = found.error.message if isinstance(found.error, _Error) else found.error or found.message
    printable = "".join(letter if letter.isprintable() else " " for letter in said)
    return " ".join(printable.split())[:_QUOTED].rstrip(".")
