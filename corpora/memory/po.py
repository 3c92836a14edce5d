"""The messages of a gettext catalogue."""

from collections.abc import Iterator
from pathlib import Path

from corpora.files import read_lines
from corpora.formats.po import NOTE_PREFIX, Message, read_messages
from corpora.pair import Pair
from corpora.skip import Entry, Skip, with_objection
from corpora.text.languages import (
    ENGLISH,
    JAPANESE,
    is_japanese_first,
    language_of,
    wrong_languages,
)


def read(path: Path, encoding: str) -> Iterator[Entry]:
    """Read in the direction that the header gives, or else that each message's script does."""
    codes = ("", "")
    for message in read_messages(path, read_lines(path, encoding)):
        if message.is_header:
            codes = message.languages
            if not set(map(language_of, codes)) <= {JAPANESE, ENGLISH, ""}:
                raise wrong_languages(path, codes)
        elif message.fields:
            yield from _entries(message, codes)
        else:
            yield from (Skip.OBSOLETE for line in message.lines if line.startswith("#~ msgid "))


def _entries(message: Message, codes: tuple[str, str]) -> Iterator[Entry]:
    if not any(message.targets):
        yield Skip.UNTRANSLATED
        return
    ours = any(line.startswith(NOTE_PREFIX) for line in message.lines)
    objection = (Skip.MACHINE if ours else Skip.FUZZY) if message.is_fuzzy else None
    # Japanese has one form, which stands for both the English singular and the plural.
    for texts in dict.fromkeys((message.sources[i], message.targets[i]) for i in (0, -1)):
        forward = is_japanese_first(*codes, texts)
        japanese, english = texts if forward else texts[::-1]
        entry = Skip.LANGUAGES if forward is None else Pair(japanese, english, line=message.line)
        yield with_objection(entry, objection)
