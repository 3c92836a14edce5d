"""Cut formatted text into the segments that the engine sees, and join their translations.

Office cuts runs wherever text was once edited, so runs that look alike are joined. A segment's
commonest formatting is its own; any other is a pair of codes.
"""

import re
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from itertools import groupby, pairwise

from corpora.documents.office.runs import (
    Content,
    Inline,
    Item,
    Kind,
    Run,
    content_of,
    joined,
    text_in,
)
from corpora.documents.office.styles import Style
from corpora.formats.inline import Code, Piece, Role, Side
from corpora.text.script import has_japanese, narrow
from corpora.text.sentences import split_english, split_japanese

_OBJECT = "\ufffc"
_NUMBER = re.compile(r"\d(?:[,.]?\d|[十百千万億兆])*")
_LATIN = re.compile("[A-Za-z]")
_SIDES = {Kind.OPEN: Side.OPEN, Kind.CLOSE: Side.CLOSE}
_DEPTH = {Kind.OPEN: 1, Kind.CLOSE: -1}

# Over the letters of `_classes`. Each of these stretches becomes one inline item.
_SEALED = re.compile(
    r"""
      (?P<ANCHOR> h+ | (?<![ad^]) \^++ (?![ad]) )  # Hidden text, or the number of a reference.
    | (?P<WORD> (?<![ad]) [ad]*+ \^ [ad^]*         # A power or a formula: 10³, H₂O.
              | (?<!s) s++ (?=d) | (?<=d) s+ )     # A price struck out beside the new one.
    """,
    re.VERBOSE,
)


class Segment:
    """Text and codes to translate as one."""

    def __init__(self, items: Sequence[Item]) -> None:
        runs = [item for item in items if isinstance(item, Run)]
        lengths: Counter[Hashable] = Counter()
        for run in runs:
            lengths[run.style.look, run.style.font] += len(run.text)
        styles = (run.style for run in runs)
        self._usual = max(styles, key=lambda s: lengths[s.look, s.font], default=Style())
        self.items = list(items)
        self.pieces = list(self._pieces())

    def content(self, pieces: Sequence[Piece]) -> list[Content]:
        """A translation of `self.pieces`, with its formatting."""
        content, styles, last = list[Content](), [self._usual], ""
        for piece in pieces:
            if isinstance(piece, str) or not isinstance(piece.native, Style):
                new = [Run(piece, styles[-1])] if isinstance(piece, str) else piece.native
                text = text_in(new)
                if last.isdecimal() and text[:1].isdecimal():  # They would read as one number.
                    content.append(Run(" ", styles[-1]))
                content += new
                last = text[-1:] or last
            elif piece.side is Side.OPEN:
                styles.append(piece.native)
            else:
                styles.pop()
        return content

    def _pieces(self) -> Iterator[Piece]:
        for key, group in groupby(self.items, self._key):
            items = list(group)
            if key is Kind.WORD:
                yield Code(Side.ALONE, content_of(items), role=Role.WORD)
            elif isinstance(key, Kind):
                yield from (Code(_SIDES[key], content_of([item])) for item in items)
            elif key is None:
                yield _text(items)
            else:
                style = next(item.style for item in items if isinstance(item, Run))
                yield from (Code(Side.OPEN, style, key), _text(items), Code(Side.CLOSE, style, key))

    def _key(self, item: Item) -> Hashable:
        """An inline item's kind, or how a run differs from the usual. A font needs Latin text."""
        if isinstance(item, Inline):
            return item.kind
        font = item.style.font if _LATIN.search(item.text) else self._usual.font
        key = item.style.look, font
        return None if key == (self._usual.look, self._usual.font) else key


def cut(items: Sequence[Item]) -> list[Segment | Inline]:
    """The segments of a paragraph, and what stands between them."""
    letters = [letter for item in items for letter in _letters(item)]
    letters = _anchors_after_sentences(_whole_numbers(_sealed(letters)))
    bounds = [-1, *_bounds(letters), len(letters)]
    parts: list[Segment | Inline] = []
    for before, after in pairwise(bounds):
        parts += [Segment(joined(letters[before + 1 : after]))] * (before + 1 < after)
        parts += [bound for bound in letters[after : after + 1] if isinstance(bound, Inline)]
    return parts


def _letters(item: Item) -> list[Item]:
    return [Run(letter, item.style) for letter in item.text] if isinstance(item, Run) else [item]


def _text(items: Sequence[Item]) -> str:
    return "".join(item.text if isinstance(item, Run) else _OBJECT for item in items)


def _sealed(letters: list[Item]) -> list[Item]:
    """Make an inline item of each stretch whose formatting is part of its meaning."""
    sealed, position = list[Item](), 0
    for found in _SEALED.finditer(_classes(letters)):
        content = content_of(letters[found.start() : found.end()])
        sealed += [*letters[position : found.start()], Inline(Kind[str(found.lastgroup)], content)]
        position = found.end()
    return sealed + letters[position:]


def _classes(letters: list[Item]) -> str:
    """Each letter's class: h hidden, ^ shifted, d number, s struck number, a Latin, or a space."""
    text = narrow(_text(letters))
    classes = ["a" if _LATIN.match(letter) else " " for letter in text]
    for number in _NUMBER.finditer(text):
        classes[number.start() : number.end()] = "d" * len(number[0])
    styles = [letter.style if isinstance(letter, Run) else Style() for letter in letters]
    for is_shifted, group in groupby(range(len(text)), lambda place: styles[place].is_shifted):
        places = list(group)
        # 注1 and n乗 are marks, but more Japanese than that is prose in small print.
        is_mark = is_shifted and sum(has_japanese(text[place]) for place in places) < 2
        for place in places:
            if styles[place].is_hidden or is_mark:
                classes[place] = "h" if styles[place].is_hidden else "^"
            elif styles[place].is_struck and classes[place] == "d":
                classes[place] = "s"
    return "".join(classes)


def _whole_numbers(letters: list[Item]) -> list[Item]:
    """Give each number the formatting of its first digit, so that no code falls inside it."""
    letters, text = list(letters), _text(letters)
    for number in _NUMBER.finditer(narrow(text)):
        span = slice(*number.span())
        styles = [letter.style for letter in letters[span] if isinstance(letter, Run)]
        if len({style.is_shifted for style in styles}) == 1:
            letters[span] = [Run(digit, styles[0]) for digit in text[span]]
    return letters


def _anchors_after_sentences(letters: list[Item]) -> list[Item]:
    """Move each anchor to the end of its sentence, where it splits no word, date or clause."""
    if not any(map(_is_anchor, letters)):
        return letters
    ends = _sentence_ends(_text([letter for letter in letters if _is_wording(letter)]))
    moved, waiting, position, depth = list[Item](), list[Item](), 0, 0
    for letter in letters:
        if isinstance(letter, Run) or letter.kind is Kind.WORD:
            position += 1
        elif letter.kind is Kind.BREAK:
            moved, waiting, depth = moved + waiting, [], 0
            ends.add(position)
        else:
            depth = max(0, depth + _DEPTH.get(letter.kind, 0))
        (waiting if _is_anchor(letter) else moved).append(letter)
        if waiting and position in ends and not depth:
            moved, waiting = moved + waiting, []
    return moved + waiting


def _is_wording(item: Item) -> bool:
    return isinstance(item, Run) or item.kind is Kind.WORD


def _is_anchor(item: Item) -> bool:
    return isinstance(item, Inline) and item.kind is Kind.ANCHOR


def _sentence_ends(text: str) -> set[int]:
    ends, position = {0}, 0
    for sentence in (split_japanese if has_japanese(text) else split_english)(text):
        position = text.index(sentence, position) + len(sentence)
        ends.add(position)
    return ends


def _bounds(letters: list[Item]) -> list[int]:
    """The places of breaks and anchors, and of each half of a pair that these would part."""
    bounds, opened = list[int](), list[int]()
    for place, letter in enumerate(letters):
        if isinstance(letter, Run) or letter.kind is Kind.WORD:
            continue
        if letter.kind is Kind.OPEN:
            opened.append(place)
        elif letter.kind is Kind.CLOSE and opened:
            opened.pop()
        else:
            bounds += [*opened, place]
            opened = []
    return bounds + opened
