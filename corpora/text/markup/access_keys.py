"""Access keys: Japanese labels put them behind, as ファイル(&F), and English ones inside: &File."""

import re
from typing import NamedTuple

from corpora.text.markup.grammar import codes, outside_codes
from corpora.text.script import JAPANESE, narrow

# Windows and Qt mark a key with &, GTK with _ and LibreOffice with ~.
_BEHIND = re.compile(
    r" ?[(（](?P<marker>[&_~])(?P<letter>[A-Za-z\d])[)）](?=\s*(?:\.\.\.|[…:：]|$))"
)
_IN_FRONT = re.compile(rf"^(?P<marker>&)(?P<letter>)(?=[{JAPANESE}])")
_TAIL = re.compile(r"\s*(?:\.\.\.|…)?\s*(?:[:：]\s*)?")


class Label(NamedTuple):
    """A label cut at its access key."""

    text: str
    marker: str
    letter: str  # Empty where any letter will do.
    tail: str  # An ellipsis or a colon, in English.
    rest: str  # What follows them.

    def marked(self, english: str) -> str:
        """The label's English, with its key and its tail."""
        return self._keyed(english.rstrip(".") if self.tail else english) + self.tail

    def _keyed(self, english: str) -> str:
        """Put the key on a word's initial, on another letter, or else behind the label."""
        found = codes(english)
        letter = self.letter or "[a-z]"
        if self.marker == "&":
            english = outside_codes(english, found, lambda text: re.sub("&+", "&&", text))
            found = codes(english)
        for pattern in (rf"\b{letter}", letter):
            for match in re.finditer(pattern, english, re.IGNORECASE):
                if not any(code.start <= match.start() < code.end for code in found):
                    return english[: match.start()] + self.marker + english[match.start() :]
        return f"{english} ({self.marker}{self.letter})" if self.letter else english


def label_of(japanese: str) -> Label | None:
    """A Japanese label cut at its access key, or None if it has none."""
    if key := _IN_FRONT.match(japanese):
        return Label(japanese[key.end() :], key["marker"], "", "", "")
    key = _BEHIND.search(japanese)
    if not key or not (tail := _TAIL.match(japanese, key.end())):
        return None
    text, rest = japanese[: key.start()], japanese[tail.end() :]
    return Label(text, key["marker"], key["letter"], narrow(tail[0]).strip(), rest)


def without_key(english: str, marker: str) -> str:
    """An English label as its reader sees it."""
    if key := _BEHIND.search(english):
        return english[: key.start()] + english[key.end() :]
    plain = re.sub(f"(?<!{marker}){marker}(?=[A-Za-z0-9])", "", english, count=1)
    return plain.replace("&&", "&") if marker == "&" else plain
