"""Protecting codes: one that a model might miscopy travels as a short tag, and is put back."""

import re
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from corpora.text.markup.grammar import Kind, codes
from corpora.text.markup.wrappers import wrapper_spans
from ebmt.guiding.guidance import compact

_LONG = 20  # Characters. A shorter code, such as {name}, is easy to copy and says what it is.
_NAMES = Kind.LITERAL, Kind.EMPHASIS, Kind.FORMATTED  # They are words of the sentence.
_STAND_IN = re.compile(r"<(/?[gx]\d+) ?(/?)>")


class Protected(NamedTuple):
    """A sentence as a model sees it."""

    text: str
    codes: list[str]  # All that it must copy, in order.
    originals: dict[str, str]  # By stand-in.

    def restored(self, reply: str) -> str:
        return _STAND_IN.sub(lambda t: self.originals.get(f"<{t[1]}{t[2]}>", t[0]), reply)

    def hidden(self, message: str) -> str:
        """A message about the sentence, in the model's terms."""
        for stand_in, original in self.originals.items():
            message = message.replace(original, stand_in)
        return message


def protected(sentence: str) -> Protected:
    pieces, shown, originals, position = list[str](), list[str](), dict[str, str](), 0
    for start, end, stand_in in sorted(_marks(sentence)):
        if start >= position:  # A wrapper's closing may hold a code, as a link's does.
            pieces += sentence[position:start], stand_in or sentence[start:end]
            shown.append(pieces[-1])
            originals |= {stand_in: sentence[start:end]} if stand_in else {}
            position = end
    return Protected("".join(pieces) + sentence[position:], shown, originals)


def _marks(sentence: str) -> Iterator[tuple[int, int, str]]:
    """Each code and each half of a wrapper, with its stand-in if it needs one."""
    unused = (n for n in count(1) if not re.search(rf"</?[gx]{n}\b", sentence))
    halves = list[tuple[int, int]]()
    for opening, closing in wrapper_spans(sentence):
        is_hard = _is_hard(sentence[slice(*opening)]) or _is_hard(sentence[slice(*closing)])
        number = next(unused) if is_hard else 0
        yield *opening, f"<g{number}>" * is_hard
        yield *closing, f"</g{number}>" * is_hard
        halves += opening, closing
    for code in codes(sentence):
        if not any(code.start < end and start < code.end for start, end in halves):
            is_hard = _is_escaped(code.text) if code.kind in _NAMES else _is_hard(code.text)
            yield code.start, code.end, f"<x{next(unused)}/>" if is_hard else ""


def _is_hard(code: str) -> bool:
    return len(code) > _LONG or _is_escaped(code)


def _is_escaped(code: str) -> bool:
    """Whether JSON would change it, so that a model would see another spelling."""
    return compact(code)[1:-1] != code
