"""The text of an XML file as translation tools write it, which is not always as XML allows."""

import codecs
import json
import re
from collections.abc import Iterator
from functools import partial
from itertools import chain
from pathlib import Path
from typing import IO

from corpora.errors import DataError

_CHUNK = 1 << 16
_DECLARED = re.compile(rb"""<\?xml[^>]*\sencoding\s*=\s*["']([\w.:-]+)""")
# Files under these names are in Windows's code page 932, with ①, ㈱ and 髙, and with \ for ¥.
_SHIFT_JIS = re.compile(r"(?i)(x-|cs)?s(hift[-_]?)?jis|windows-31j|ms_?kanji")
_CONTROL = re.compile(
    r"<!\[CDATA\[[^\x00-\x08\x0b\x0c\x0e-\x1f]*?\]\]>"  # Where a reference is only text.
    r"|&#(?:x0*(?P<hex>[01]?[0-9A-Fa-f])|0*(?P<decimal>[12]?[0-9]|3[01]));"
    r"|(?P<raw>[\x01-\x08\x0b\x0c\x0e-\x1f])"
)
_UNFINISHED = re.compile(r"&#?\w{0,12}\Z")
# XML cannot hold most control characters. Unicode's 32 noncharacters stand in for them.
STAND_INS = {code: 0xFDD0 + code for code in range(32) if chr(code) not in "\t\n\r"}
CONTROLS = {stand_in: code for code, stand_in in STAND_INS.items()}


def decoded(path: Path, stream: IO[bytes]) -> Iterator[str]:
    """Stream the text, in the encoding that it declares. No piece ends inside a reference."""
    head = stream.read(_CHUNK)
    encoding, line, held = _encoding(head), 1, ""
    try:
        "".encode(encoding)  # Which also refuses codecs that are not for text, such as base64.
        decoder = codecs.getincrementaldecoder(encoding)()
        for chunk in chain([head], iter(partial(stream.read, _CHUNK), b""), [b""]):
            text = held + decoder.decode(chunk, final=not chunk)
            found = _UNFINISHED.search(text, max(0, len(text) - 16)) if chunk else None
            held = found[0] if found else ""
            line += text.count("\n")
            yield text.removesuffix(held)
    except (UnicodeError, LookupError) as error:
        if isinstance(error, UnicodeDecodeError):
            line += error.object[: error.start].count(b"\n")
        raise bad_xml(path, line, f"not {encoding.removesuffix('-sig')} text") from error


def with_stand_ins(text: str) -> tuple[str, int]:
    """The text with a stand-in for each control character that XML forbids, and their number."""
    count = 0

    def stand_in(found: re.Match[str]) -> str:
        nonlocal count
        if not (kind := found.lastgroup):
            return found[0]
        code = ord(found[0]) if kind == "raw" else int(found[kind], 16 if kind == "hex" else 10)
        count += code in STAND_INS
        return chr(STAND_INS[code]) if code in STAND_INS else found[0]

    return _CONTROL.sub(stand_in, text), count


def bad_xml(path: Path, line: int, cause: str) -> DataError:
    return DataError(
        f"{path}:{line}: bad XML: {cause}. Correct it or export it again; "
        "its first line must name its true encoding."
    )


def _encoding(head: bytes) -> str:
    """The declared encoding, or else that shown by a byte order mark or UTF-16's zero bytes."""
    if declared := _DECLARED.match(head):
        name = declared[1].decode()
        return "cp932" if _SHIFT_JIS.fullmatch(name) else name
    return json.detect_encoding(head)
