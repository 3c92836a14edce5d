"""Fill the empty messages of a gettext catalogue, flagging them fuzzy."""

import re
from io import StringIO
from itertools import islice
from pathlib import Path

from polib import escape

from corpora.documents.drafts import Drafter, Result
from corpora.formats.inline import plain
from corpora.formats.po import NOTE_PREFIX, Message, read_messages
from corpora.text.languages import require_japanese_to_english


def translate(path: Path, text: str, drafter: Drafter) -> str:
    """Only the filled entries change, and the header's charset if it was not UTF-8."""
    messages = list(read_messages(path, StringIO(text, newline="")))
    header = next((message for message in messages if message.is_header), Message())
    codes = header.setting("X-Source-Language"), header.setting("Language")
    require_japanese_to_english(path, header.line, *codes)
    header.lines = [
        re.sub(r"(?i)charset=(?!utf-8)[\w-]+", "charset=UTF-8", x) for x in header.lines
    ]
    entries = [message for message in messages if "".join(message.sources).strip()]
    empty = [message for message in entries if not any(message.targets)]
    drafter.counts.kept += len(entries) - len(empty)
    sources = [dict.fromkeys(message.sources) for message in empty]  # A plural is often the same.
    results = iter(drafter.draft([[text] for texts in sources for text in texts], shared=False))
    plurals = re.search(r"nplurals\s*=\s*(\d)", header.setting("Plural-Forms"))
    for message, texts in zip(empty, sources, strict=True):
        forms = list(filter(None, islice(results, len(texts))))
        if len(forms) == len(texts):
            _fill(message, forms, int(plurals[1]) if plurals else 2)
    return "".join(line for message in messages for line in message.lines)


def _fill(message: Message, forms: list[Result], plurals: int) -> None:
    lines = message.lines[: _first(message.lines, "msgstr")]
    newline = "\r\n" if lines[-1].endswith("\r\n") else "\n"
    flags = _first(lines, r"#[,|]|msg")
    if not message.is_fuzzy and lines[flags].startswith("#,"):
        lines[flags] = "#, fuzzy," + lines[flags][2:]
    elif not message.is_fuzzy:
        lines.insert(flags, "#, fuzzy" + newline)
    note = " ".join(forms[0].note.split()) or "machine translation"
    lines.insert(_first(lines, r"#[.:,|]"), NOTE_PREFIX + note + newline)
    keys = ["msgstr"] if len(message.sources) == 1 else [f"msgstr[{n}]" for n in range(plurals)]
    for n, key in enumerate(keys):
        lines.append(f'{key} "{escape(plain(forms[-1 if n else 0].pieces))}"{newline}')
    message.lines = lines


def _first(lines: list[str], pattern: str) -> int:
    return next(i for i, line in enumerate(lines) if re.match(pattern, line.lstrip()))
