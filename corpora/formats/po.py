"""Stream the messages of a gettext catalogue, keeping each one's lines as they are.

polib loads a catalogue whole, wraps every line anew when it saves, and misreads \\033 and \\a.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from corpora.errors import DataError

SUFFIXES = (".po", ".pot")
NOTE_PREFIX = "# ebmt: "

_LINE = re.compile(r'(msgctxt|msgid|msgid_plural|msgstr|msgstr\[\d+\])?\s*"((?:[^"\\]|\\.)*+)"')
_CHARACTERS = dict(zip('abfnrtv\\"', '\a\b\f\n\r\t\v\\"', strict=True))
_ESCAPES = {code: f"\\{code:03o}" for code in (*range(0x20), 0x7F)}
_ESCAPES |= {ord(character): f"\\{name}" for name, character in _CHARACTERS.items()}
_ESCAPE = re.compile(r"(?P<bytes>(?:\\[0-3]?[0-7]{1,2}|\\x[0-9A-Fa-f]{1,2})+)|\\(?P<name>.)")


@dataclass(slots=True)
class Message:
    """One entry, with the blank lines and comments before it."""

    line: int = 0  # Of its msgid.
    lines: list[str] = field(default_factory=list)
    fields: dict[str, str] = field(default_factory=dict)

    @property
    def sources(self) -> list[str]:
        """The singular, then any plural."""
        return [self.fields[key] for key in ("msgid", "msgid_plural") if key in self.fields]

    @property
    def targets(self) -> list[str]:
        """The translations, one for each plural form."""
        return [text for key, text in self.fields.items() if key.startswith("msgstr")]

    @property
    def flags(self) -> set[str]:
        """The flags of its `#,` comments, such as fuzzy and c-format."""
        lines = (line[2:] for line in self.lines if line.startswith("#,"))
        return {flag for line in lines for flag in line.replace(",", " ").split()}

    @property
    def is_fuzzy(self) -> bool:
        """Whether it is flagged for review."""
        return "fuzzy" in self.flags

    @property
    def is_header(self) -> bool:
        """Whether it holds the catalogue's settings."""
        return self.sources == [""] and "msgctxt" not in self.fields

    @property
    def languages(self) -> tuple[str, str]:
        """The source and target codes that a header declares. Either may be empty."""
        return self.setting("X-Source-Language"), self.setting("Language")

    def setting(self, name: str) -> str:
        """The value of a header field such as Language."""
        found = re.search(rf"^{name}:(.*)", "".join(self.targets), re.MULTILINE | re.IGNORECASE)
        return found[1].strip() if found else ""


def read_messages(path: Path, lines: Iterable[str]) -> Iterator[Message]:
    """Split at each entry's end. Obsolete lines and closing comments come without fields."""
    message, key = Message(), ""
    for number, line in enumerate(lines, 1):
        text = line.strip()
        if key.startswith("msgstr") and not text.startswith(('"', "msgstr")):
            yield message
            message, key = Message(), ""
        if text.startswith("#~"):  # The flags above belong to it, not to the next live entry.
            yield Message(lines=[*message.lines, line])
            message = Message()
            continue
        message.lines.append(line)
        if text and not text.startswith("#"):
            found = _LINE.fullmatch(text)
            if not found or not _may_follow(found[1], message):
                raise _syntax_error(path, number)
            key = found[1] or key
            message.fields[key] = message.fields.get(key, "") + _ESCAPE.sub(_unescaped, found[2])
            message.line = number if found[1] == "msgid" else message.line
    if message.fields and not message.targets:
        raise _syntax_error(path, number)
    yield message


def escape(text: str) -> str:
    """The text as it is written between a catalogue's quotes."""
    return text.translate(_ESCAPES)


def _unescaped(escape: re.Match[str]) -> str:
    """The text that an escape stands for. As in C, a numeric escape is a byte."""
    if escape["name"]:
        return _CHARACTERS.get(escape["name"], escape[0])
    numbers = escape["bytes"].split("\\")[1:]
    values = (int(number[1:], 16) if number[0] == "x" else int(number, 8) for number in numbers)
    return bytes(values).decode(errors="replace")


def _may_follow(keyword: str | None, message: Message) -> bool:
    if keyword is None:
        return bool(message.fields)
    opens = keyword in ("msgctxt", "msgid")
    return keyword not in message.fields and opens != ("msgid" in message.fields)


def _syntax_error(path: Path, line: int) -> DataError:
    return DataError(
        f'{path}:{line}: bad PO syntax. Each entry needs msgid "…" then msgstr "…", '
        'with \\" for a quote inside.'
    )
