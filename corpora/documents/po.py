"""Fill the empty messages of a gettext catalogue, flagging them fuzzy unless confirmed."""

import re
from io import StringIO
from itertools import islice
from pathlib import Path

from corpora.documents.drafts import Drafter, Form, Result
from corpora.formats.inline import plain
from corpora.formats.po import NOTE_PREFIX, Message, escape, read_messages
from corpora.text.direction import Language, require_direction
from corpora.text.languages import ENGLISH, JAPANESE

_FUZZY = re.compile(r"^#, *fuzzy\s*$|, *fuzzy\b")  # A line of that flag alone, or the flag.
_PLURALS = {ENGLISH: "nplurals=2; plural=(n != 1);", JAPANESE: "nplurals=1; plural=0;"}
# The flags of formats that have %s, without and with the positions of %1$s.
_IN_ORDER = {f"{name}-format" for name in "python lua go object-pascal modula2 ocaml".split()}
_PRINTF = _IN_ORDER | {
    f"{name}-format" for name in "c objc php perl ruby javascript java-printf awk tcl elisp".split()
}


def translate(path: Path, text: str, drafter: Drafter) -> str:
    """Fill the empty entries. In the header, only a charset or a template's plural rule changes."""
    messages = list(read_messages(path, StringIO(text, newline="")))
    header = next((message for message in messages if message.is_header), Message())
    require_direction(path, header.line, *header.languages, drafter.to)
    header.lines = [_updated(line, drafter.to) for line in header.lines]
    entries = [message for message in messages if "".join(message.sources).strip()]
    empty = [message for message in entries if not any(message.targets)]
    drafter.counts.kept += len(entries) - len(empty)
    rules = header.setting("Plural-Forms") + _PLURALS[drafter.to]
    plurals = int(re.findall(r"nplurals\s*=\s*([1-9])", rules)[0])
    wanted = [_forms(message, plurals) for message in empty]
    results = iter(
        drafter.draft(
            [[source] for forms in wanted for source, _ in forms],
            shared=False,
            forms=[form for forms in wanted for _, form in forms],
        )
    )
    counts = drafter.counts
    counts.translated = counts.left_empty = 0  # Count messages, and not their plural forms.
    for message, forms in zip(empty, wanted, strict=True):
        targets = list(filter(None, islice(results, len(forms))))
        if len(targets) == len(forms):
            _fill(message, targets)
            counts.translated += 1
        else:
            counts.left_empty += 1
    return "".join(line for message in messages for line in message.lines)


def _updated(header_line: str, to: Language) -> str:
    line = header_line.replace("nplurals=INTEGER; plural=EXPRESSION;", _PLURALS[to])
    return re.sub(r"(?i)charset=(?!utf-8)[\w-]+", "charset=UTF-8", line)


def _forms(message: Message, plurals: int) -> list[tuple[str, Form]]:
    """The source of each msgstr, and what its translation must be like."""
    positional = not message.flags & _IN_ORDER
    if len(message.sources) == 1:
        return [(message.sources[0], Form(None, positional))]
    forms = [(message.sources[1], Form("other", positional))] * plurals
    return [(message.sources[0], Form("one", positional)), *forms[1:]] if plurals > 1 else forms


def _fill(message: Message, targets: list[Result]) -> None:
    lines = message.lines[: _first(message.lines, "msgstr")]
    newline = "\r\n" if lines[-1].endswith("\r\n") else "\n"
    if all(target.confirmed for target in targets):
        lines = [_FUZZY.sub("", line) if line.startswith("#,") else line for line in lines]
    else:
        _flag(lines, message.is_fuzzy, targets[-1].note, newline)
    # Only the flag tells that a message with no conversion is a format string all the same.
    doubles_percents = message.flags & _PRINTF and "%" not in "".join(message.sources)
    for number, target in enumerate(targets):
        key = "msgstr" if len(message.sources) == 1 else f"msgstr[{number}]"
        text = plain(target.pieces)
        text = re.sub("%%?", "%%", text) if doubles_percents else text
        lines.append(f'{key} "{escape(text)}"{newline}')
    message.lines = lines


def _flag(lines: list[str], is_fuzzy: bool, note: str, newline: str) -> None:
    flags = _first(lines, r"#[,|]|msg")
    if not is_fuzzy and lines[flags].startswith("#,"):
        lines[flags] = "#, fuzzy," + lines[flags][2:]
    elif not is_fuzzy:
        lines.insert(flags, "#, fuzzy" + newline)
    note = " ".join(note.split()).removeprefix("ebmt: ") or "machine translation"
    lines.insert(_first(lines, r"#[.:,|]"), NOTE_PREFIX + note + newline)


def _first(lines: list[str], pattern: str) -> int:
    return next(i for i, line in enumerate(lines) if re.match(pattern, line.lstrip()))
