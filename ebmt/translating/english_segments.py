"""Cut an English text into the sentences that get translated, and join their Japanese."""

import re

from corpora.text.direction import is_english
from corpora.text.markup import arguments
from corpora.text.markup.wrappers import unwrap, wrapper_spans
from corpora.text.script import has_japanese
from corpora.text.sentences import split_english
from ebmt.translating import bounds
from ebmt.translating.segments import Part, Segment, between, sequence, trimmed

_WRAPPED = re.compile(r"[ \t]*[a-z]")  # A line that goes on with the sentence of the last.
_WHOLE_SENTENCE = re.compile(r"[A-Z].*[.!?:]", re.DOTALL)
_SPACELESS = tuple("。！？」』）")


def segment_english(text: str, *, positional: bool = True) -> Segment:
    """Cut an English text into segments, as `segment` cuts a Japanese one."""
    cutter = _Cutter(positional and arguments.can_number(text))
    found = trimmed(text, lambda body: cutter.lines(body) if is_english(body) else Segment(body))
    return found if isinstance(found, Segment) else Segment(text, [found])


class _Cutter:
    """Each method cuts at one sort of place, and hands the pieces to the next."""

    def __init__(self, may_number: bool) -> None:
        self._may_number = may_number

    def lines(self, text: str) -> Part:
        breaks = [span for span in bounds.line_breaks(text) if not _WRAPPED.match(text, span[1])]
        if not breaks:
            return self._line(text)
        return sequence(text, between(text, breaks, self._line), self._may_number)

    def _line(self, text: str) -> Part:
        return trimmed(text, self._pieces)

    def _pieces(self, text: str) -> Part:
        breaks = [span for span in bounds.inner_breaks(text) if not _WRAPPED.match(text, span[1])]
        if not breaks:
            return self._piece(text)
        parts = between(text, breaks, lambda piece: trimmed(piece, self._piece))
        return sequence(text, parts, self._may_number)

    def _piece(self, text: str) -> Part:
        """Cut off the tags around a piece, and lone tags at its edges unless they may be words."""
        if not is_english(text):
            return text
        start, end = _body_span(text)
        if (start, end) != (0, len(text)):
            parts: list[Part] = [text[:start], self._sentences(text[start:end]), text[end:]]
            return sequence(text, parts, self._may_number)
        return self._sentences(text)

    def _sentences(self, text: str) -> Segment:
        sentences = split_english(text)
        if len(sentences) < 2:
            return self._sentence(text)

        def join(japanese: list[str]) -> str:
            if self._may_number:
                japanese = arguments.renumbered(sentences, japanese)
            return _run_on(japanese)

        return Segment(text, [self._sentence(each) for each in sentences], join)

    def _sentence(self, text: str) -> Segment:
        if not self._may_number:
            return Segment(text)
        inner = Segment(arguments.numbered(text))
        return Segment(text, [inner], lambda each: arguments.unnumbered(each[0]))


def _body_span(text: str) -> tuple[int, int]:
    start, end = bounds.body_span(text)
    if not _WHOLE_SENTENCE.fullmatch(unwrap(text[start:end])[0]):
        start, end = 0, len(text)
    for opening, closing in wrapper_spans(text):
        if (opening[0], closing[1]) == (start, end):
            body = text[opening[1] : closing[0]]
            start = opening[1] + len(body) - len(body.lstrip())
            end = start + len(body.strip())
    return start, end


def _run_on(sentences: list[str]) -> str:
    """Join sentences, with no space after Japanese punctuation."""
    spaced = (s + " " * (not (s.endswith(_SPACELESS) and has_japanese(s))) for s in sentences[:-1])
    return "".join(spaced) + sentences[-1]
