"""JSON resource files, as of i18next, Chrome extensions and Flutter: only string values change."""

import json
import re
from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path
from typing import Any, NamedTuple

from corpora.documents.drafts import Drafter, Form
from corpora.errors import DataError
from corpora.formats.inline import plain
from corpora.text.languages import ENGLISH

SUFFIXES = (".json", ".jsonc", ".arb")

# Chrome and VS Code allow comments. A string or comment that is never closed runs to the end.
_TOKEN = re.compile(
    r'(?P<string>"(?:[^"\\]|\\.)*+"?)|(?P<comment>//[^\r\n]*|/\*.*?(?:\*/|\Z))|[][{},:]', re.DOTALL
)
_COUNT = re.compile(r"\{\{\s*count\b")
_OTHER = re.compile(r'_other(?="\s*:)')
_MESSAGES = {"message", "defaultMessage"}
_ABOUT_A_MESSAGE = {"description", "meaning", "placeholders"}

_Keys = tuple[str, ...]  # From the top down. An array's items have the empty key.


class _Value(NamedTuple):
    keys: _Keys
    start: int
    text: str
    entry: slice  # From the end of the token before its key, to its own end.


def translate(path: Path, text: str, drafter: Drafter) -> str:
    """Translate each message alone. Notes for translators are kept as they were."""
    is_described = _describes_its_messages(_parse(path, text))
    text = _with_singulars(text) if drafter.to == ENGLISH else text
    values = list(_string_values(text))
    messages = [
        v for v in values if _is_message(v.keys, is_described) and drafter.is_source(v.text)
    ]
    drafter.counts.kept += len(values) - len(messages)
    forms = [_form(message.keys) for message in messages]
    results = drafter.draft([[message.text] for message in messages], shared=False, forms=forms)
    translations = {
        message.start: plain(result.pieces)
        for message, result in zip(messages, results, strict=True)
        if result is not None
    }
    translations |= {value.start: drafter.to for value in values if value.keys == ("@@locale",)}
    return _TOKEN.sub(lambda token: _spelled(translations.get(token.start()), token[0]), text)


def _parse(path: Path, text: str) -> Any:
    def uncommented(token: re.Match[str]) -> str:
        return re.sub(".", " ", token[0]) if token["comment"] else token[0]

    try:
        return json.loads(_TOKEN.sub(uncommented, text), parse_int=float)
    except json.JSONDecodeError as error:
        raise DataError(
            f"{path}:{error.lineno}: bad JSON at column {error.colno}: "
            f"{error.msg.removesuffix(' at')}. Correct it."
        ) from error
    except RecursionError as error:
        raise DataError(f"{path}:1: this JSON is nested too deeply. Flatten it.") from error


def _describes_its_messages(document: Any) -> bool:
    """Whether every entry is a message with notes on it, as Chrome and FormatJS write them."""
    return isinstance(document, dict) and all(
        isinstance(entry, dict)
        and entry.keys() & _MESSAGES
        and entry.keys() <= _MESSAGES | _ABOUT_A_MESSAGE
        for entry in document.values()
    )


def _is_message(keys: _Keys, is_described: bool) -> bool:
    if is_described:
        return keys[1] in _MESSAGES or keys[1::2] == ("placeholders", "content")
    return not keys or not keys[0].startswith("@")  # ARB's and MediaWiki's metadata.


def _with_singulars(text: str) -> str:
    """Copy each counted i18next `key_other` to `key_one`, which only English needs."""
    values = list(_string_values(text))
    present, pieces, position = {value.keys for value in values}, list[str](), 0
    for keys, _, message, entry in values:
        is_plural = _form(keys).plural == "other" and _COUNT.search(message)
        if is_plural and (*keys[:-1], keys[-1].removesuffix("other") + "one") not in present:
            pieces += text[position : entry.start], _OTHER.sub("_one", text[entry], 1), ","
            position = entry.start
    return "".join(pieces) + text[position:]


def _form(keys: _Keys) -> Form:
    """The plural form that i18next's suffix asks for."""
    suffix = re.search(r"(?<!_ordinal)_(one|other)$", keys[-1] if keys else "")
    return Form("one" if suffix[1] == "one" else "other") if suffix else Form()


def _string_values(text: str) -> Iterator[_Value]:
    """The string values of valid JSON with their offsets, which the standard parser drops."""
    tokens = [token for token in _TOKEN.finditer(text) if not token["comment"]]
    keys: list[str] = []
    for number, (token, following) in enumerate(zip_longest(tokens, tokens[1:])):
        if token[0] in ("{", "["):
            keys.append("")
        elif token[0] in ("}", "]"):
            keys.pop()
        elif token["string"] and following and following[0] == ":":
            keys[-1] = json.loads(token[0])
        elif token["string"]:
            entry = slice(tokens[max(0, number - 3)].end(), token.end())
            yield _Value(tuple(keys), token.start(), json.loads(token[0]), entry)


def _spelled(translation: str | None, original: str) -> str:
    """A translation as a JSON string, escaped to ASCII if the original was."""
    if translation is None:
        return original
    spelled = json.dumps(translation, ensure_ascii=original.isascii() and "\\u" in original)
    return spelled.encode(errors="backslashreplace").decode()  # Escapes a lone surrogate.
