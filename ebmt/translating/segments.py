"""Cut a text into the sentences that get translated, and put their English together again.

The cuts form a tree: a message, its lines, the pieces between tabs and breaks, their sentences.
A stored translation of any segment is used whole, and what lies under it is not translated.
"""

import re
from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count
from math import prod

from alignment.trees.punctuation import punctuated
from corpora.text.markup import arguments, icu
from corpora.text.markup.access_keys import label_of
from corpora.text.markup.formatting import as_read
from corpora.text.markup.grammar import Kind, codes, is_alternative, outside_codes
from corpora.text.markup.menus import menu_paths
from corpora.text.markup.wrappers import wrapper_spans
from corpora.text.script import has_japanese, narrow
from corpora.text.sentences import split_japanese, split_long
from ebmt.translating import bounds, choices
from ebmt.translating.plurals import agreeing, count_pattern

_DEEPEST = 20  # Levels of tags and choices around sentences. What lies deeper is translated as one.
_BRACKETS = str.maketrans("｛｝", "［］")
_ARTICLE = re.compile("^(?:The|An?) ([a-z])")
_PUNCTUATION = str.maketrans("。、", ".,")


@dataclass(frozen=True, slots=True)
class Segment:
    """A sentence, or a text whose translation is made from that of its parts."""

    text: str
    parts: Sequence["Segment | str"] | None = None  # A string is copied.
    join: Callable[[list[str]], str] = "".join

    def texts(self) -> Iterator[str]:
        """The texts of this segment and all below it: whatever a stored pair could translate."""
        yield self.text
        for part in self.parts or ():
            if isinstance(part, Segment):
                yield from part.texts()

    def sentences(self, known: Container[str]) -> Iterator[str]:
        """What has to be translated, in order. A `known` text counts as one sentence."""
        if self.parts is None or self.text in known:
            yield self.text
            return
        for part in self.parts:
            if isinstance(part, Segment):
                yield from part.sentences(known)

    def joined(self, known: Container[str], translations: Iterator[str]) -> str:
        """The whole translation, given one for each of its `sentences`."""
        if self.parts is None or self.text in known:
            return next(translations)
        return self.join(
            [p if isinstance(p, str) else p.joined(known, translations) for p in self.parts]
        )


Part = Segment | str


def segment(text: str, *, positional: bool = True) -> Segment:
    """Cut a Japanese text into segments, keeping the whitespace around it.

    Unless `positional`, %s and {} are not numbered, and stay in order.
    """
    is_prose = has_japanese(text)
    found = trimmed(text, lambda body: _message(body, positional) if is_prose else Segment(body))
    return found if isinstance(found, Segment) else Segment(text, [found])


def trimmed(text: str, cut: Callable[[str], Part]) -> Part:
    """Apply `cut` to the text, and copy the whitespace around it."""
    if not (body := text.strip()):
        return text
    before, _, behind = text.partition(body)
    return Segment(text, [before, cut(body), behind]) if before or behind else cut(body)


def _message(text: str, positional: bool) -> Segment:
    """Cut a whole message, so that its English gains no % or { that would be read as a code."""
    readable = as_read(text)
    if "｛" in text and any(code.text.startswith("{") for code in codes(text)):
        readable = readable.translate(_BRACKETS)
    inner = _Cutter(positional and arguments.can_number(text)).lines(readable)
    if arguments.is_printf(text):
        return Segment(text, [inner], lambda each: arguments.with_escaped_percents(each[0], text))
    return inner if isinstance(inner, Segment) and inner.text == text else Segment(text, [inner])


@dataclass(frozen=True, slots=True)
class _Cutter:
    """Each method cuts at one sort of place, and hands the pieces to the next."""

    may_number: bool
    depth: int = 0

    @property
    def _deeper(self) -> "_Cutter":
        return replace(self, depth=self.depth + 1)

    def lines(self, text: str) -> Part:
        breaks = bounds.line_breaks(text)
        return (
            self._sequence(text, between(text, breaks, self._line)) if breaks else self._line(text)
        )

    def _line(self, text: str) -> Part:
        return trimmed(text, self._pieces) if has_japanese(text) else text

    def _pieces(self, text: str) -> Part:
        if not (breaks := bounds.inner_breaks(text)):
            return self._piece(text)
        parts = between(text, breaks, self._piece)
        for place in _word_gaps(text, breaks):
            parts[2 * place - 1] = f"{parts[2 * place - 1]} "
        return self._sequence(text, parts)

    def _piece(self, text: str) -> Part:
        """Cut off edge tags, then an access key, and split what remains into sentences."""
        if not has_japanese(text):
            return _copied(text)
        start, end = bounds.body_span(text)
        if (start, end) != (0, len(text)):
            body, behind = text[start:end], text[end:]
            is_word = re.match(r"<\w[^<>]*/>", behind) and not re.search("[。！？.!?]$", body)
            return self._sequence(
                text, [text[:start], self._piece(body), " " * bool(is_word) + behind]
            )
        if self.depth < _DEEPEST and (label := label_of(text)):
            head = text.removesuffix(label.rest)
            keyed = Segment(
                head, [_label(self._deeper._piece(label.text))], lambda each: label.marked(each[0])
            )
            return self._sequence(
                text, [keyed, " " * bool(label.rest), self._deeper._piece(label.rest)]
            )
        sentences = split_japanese(text)
        if len(sentences) > 1:
            return self._sequence(text, _spaced([self._piece(each) for each in sentences]))
        return self._sentence(text)

    def _sentence(self, text: str) -> Part:
        if self.depth < _DEEPEST:
            for opening, closing in wrapper_spans(text)[:1]:
                if (opening[0], closing[1]) == (0, len(text)):
                    inner = self._deeper._line(text[opening[1] : closing[0]])
                    return self._sequence(text, [text[: opening[1]], inner, text[closing[0] :]])
        if found := icu.choices(text):
            return replace(self._deeper, may_number=False)._choice(text, found)
        if (restored := punctuated(text)) != text:
            return Segment(text, [self._piece(restored)])
        prepared = arguments.with_english_dates(text)
        if not self.may_number:
            inner = self._with_menus(prepared)
            return inner if prepared == text else Segment(text, [inner])
        inner = self._with_menus(arguments.numbered(prepared))
        return Segment(text, [inner], lambda each: arguments.unnumbered(each[0]))

    def _choice(self, text: str, found: list[icu.Choice]) -> Part:
        """Move the rest of the sentence into each branch, so that each is a whole sentence."""
        # Selects go outermost, and a plural with an offset innermost, where its # still works.
        choice = min(found, key=lambda each: (each.kind != "select", each.offset != 0))
        before, behind = text[: choice.start], text[choice.end :]
        is_too_many = prod(max(each.variants, 2) for each in found) > choices.MOST_VARIANTS
        if (before or behind) and (is_too_many or ", remainder}" in before + behind):
            parts = between(text, [(each.start, each.end) for each in found], self._piece)
            parts[1::2] = [self._piece(text[each.start : each.end]) for each in found]
            return Segment(text, _spaced([part for part in parts if part != ""]))
        branches = choices.english_branches(choice)

        def join(english: list[str]) -> str:
            pairs = zip(branches, english, strict=True)
            return choice.written(
                (key, choices.finished_branch(choice, key, e)) for key, e in pairs
            )

        return Segment(
            text, [self.lines(before + each + behind) for each in branches.values()], join
        )

    def _with_menus(self, text: str) -> Part:
        """A menu path stands in its sentence as one code, and each label is translated alone."""
        paths = [path for path in menu_paths(text) if has_japanese("".join(path.labels))]
        if not paths or self.depth >= _DEEPEST:
            return _parsable(text)
        unused = (code for number in count(1) if (code := f"[X{number}X]") not in text)
        stand_ins = [next(unused) for _ in paths]
        pieces = between(text, [(path.start, path.end) for path in paths], str)
        pieces[1::2] = stand_ins
        parts = [_parsable("".join(map(str, pieces)))]
        for path in paths:
            labels = [_label(_parsable(label.strip())) for label in path.labels]
            steps = [part for pair in zip(path.joints, labels, strict=False) for part in pair]
            parts.append(Segment(text[path.start : path.end], [*steps, path.joints[-1]]))

        def join(english: list[str]) -> str:
            written = dict(zip(stand_ins, english[1:], strict=True))
            return re.sub(r"\[X\d+X\]", lambda code: written.get(code[0], code[0]), english[0])

        return Segment(text, parts, join)

    def _sequence(self, text: str, parts: list[Part]) -> Segment:
        return sequence(text, parts, self.may_number)


def sequence(text: str, parts: list[Part], may_number: bool) -> Segment:
    """Parts that are translated in their order. If one numbers its arguments, all must."""
    if not may_number:
        return Segment(text, parts)
    sources = [part if isinstance(part, str) else part.text for part in parts]
    return Segment(text, parts, lambda each: "".join(arguments.renumbered(sources, each)))


def _parsable(sentence: str) -> Part:
    """A sentence in pieces short enough to parse. A code that counts things takes the plural."""
    if not has_japanese(sentence):
        return _copied(sentence)
    if len(pieces := split_long(sentence)) > 1:
        return Segment(sentence, _spaced([*map(Segment, pieces)]))
    if counts := count_pattern(sentence):
        return Segment(sentence, [Segment(sentence)], lambda each: agreeing(each[0], counts))
    return Segment(sentence)


def _label(part: Part) -> Part:
    """The name of a control, which takes no article."""
    if isinstance(part, str):
        return part
    return Segment(part.text, [part], lambda each: _ARTICLE.sub(lambda a: a[1].upper(), each[0]))


def _copied(text: str) -> str:
    """A piece with no words to translate, with its Japanese punctuation made English."""
    return outside_codes(text, codes(text), lambda part: narrow(part).translate(_PUNCTUATION))


def between(text: str, spans: list[tuple[int, int]], cut: Callable[[str], Part]) -> list[Part]:
    """What lies around the spans, each stretch `cut`, and at odd places the spans' own text."""
    parts, position = list[Part](), 0
    for start, end in spans:
        parts += cut(text[position:start]), text[start:end]
        position = end
    return [*parts, cut(text[position:])]


def _spaced(parts: list[Part]) -> list[Part]:
    return [each for part in parts for each in (" ", part)][1:]


def _word_gaps(line: str, breaks: list[tuple[int, int]]) -> Iterator[int]:
    """The pieces that need a space before them, since a template statement prints nothing."""
    parts = [str(part) for part in between(line, breaks, str)]
    follows_word, at_branch = False, False
    for place, (mark, piece) in enumerate(zip(["", *parts[1::2]], parts[::2], strict=True)):
        if is_alternative(mark):
            follows_word = at_branch
        elif any(code.kind is Kind.TEMPLATE for code in codes(mark)):
            at_branch = follows_word
        else:
            follows_word = False
        if follows_word and re.match(r"[\w{%<「（(]", piece):
            yield place
        follows_word = not piece[-1].isspace() if piece else follows_word
