"""Two trees face to face, with their links between them, as SVG. Every page shows these pictures.

A phrase has a row to itself, in sentence order, so a long sentence grows down and not sideways.
Roots stand outermost. Style is in attributes, so the picture looks the same anywhere; classes and
data attributes let a page make it interactive.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from html import escape
from textwrap import wrap
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size

from alignment.phrases import correspondences, counterparts
from alignment.trees.tree import Tree
from cap.chains import verb_phrases
from corpora.text.script import has_japanese
from ebmt.workbench.reports.outline import Shown, depths, one_line, phrase_text

_MOST_CELLS = 36  # In a line.
_LEADING, _GAP = 14, 8  # From line to line, and between two boxes.
_FONT = "system-ui, 'Hiragino Sans', 'Yu Gothic', 'Noto Sans CJK JP', sans-serif"
_INK, _BRANCH, _LINK = "#1c2430", "#8792a2", "#2563b0"


class Scale(NamedTuple):
    """The measures of a picture, in pixels."""

    font: int
    cell: float  # The width of a Latin letter, and half that of a kanji, with a little to spare.
    lines: int  # The most that a phrase is wrapped to.
    row: int
    padding: int
    gutter: int
    indent: int
    deepest: int  # The most that a phrase is indented.
    side: int  # The most that a tree is wide.


WIDE = Scale(14, 7.5, lines=1, row=36, padding=10, gutter=90, indent=20, deepest=200, side=480)
NARROW = Scale(12, 6.6, lines=2, row=42, padding=5, gutter=26, indent=10, deepest=44, side=158)


class _Look(NamedTuple):
    tag: str  # Said in words as well as in colour.
    fill: str
    stroke: str
    dashes: str = "none"


_PLAIN = _Look("", "#f4f6f9", "#b4bdca")
_VP = _Look("VP", "#e7f4ec", "#2b7549")
_UNSAID = _Look("unsaid", "#fdeee4", "#b4470f", "4 3")
_CHILD, _PARENT = _Look("C", "#fdf5dd", "#8a5a00"), _Look("P", "#efeafb", "#5f43b2")


class _Box(NamedTuple):
    """A phrase, measured from the outer edge of its own tree."""

    text: str
    lines: list[str]
    look: _Look
    parent: int
    outer: float
    width: float


class _Side(NamedTuple):
    """A tree in its place: `edge` is its outer edge, and `inward` is 1 or -1."""

    language: str
    boxes: list[_Box]
    edge: float
    inward: int
    top: float
    scale: Scale

    def x(self, offset: float) -> int:
        return round(self.edge + self.inward * offset)

    def y(self, phrase: int) -> int:
        return round(self.top + (phrase + 0.5) * self.scale.row)

    def inner(self, phrase: int) -> int:
        return self.x(self.boxes[phrase].outer + self.boxes[phrase].width)


def as_svg(sentences: Sequence[Shown], scale: Scale = WIDE) -> str:
    """The sentences' trees as one SVG picture, one under another."""
    parts, width, top = list[str](), 0.0, scale.padding
    for trees in sentences:
        left, right = _sides(trees, top, scale)
        parts += [*_links(trees, left, right), *_tree(left), *_tree(right)]
        width = max(width, right.edge + scale.padding)
        top += (max(len(left.boxes), len(right.boxes)) + 1) * scale.row
    width, height = round(width), max(top - scale.row + scale.padding, 0)
    title = " ".join(f"{t.pair.japanese.text} = {t.pair.english.text}" for t in sentences)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img" aria-label="{escape(one_line(title))}" '
        f'font-family="{_FONT}" font-size="{scale.font}" fill="none">'
        f'<rect width="100%" height="100%" fill="#fff"/>{"".join(parts)}</svg>\n'
    )


def _sides(trees: Shown, top: float, scale: Scale) -> tuple[_Side, _Side]:
    japanese, english = _ends(trees)
    looks = dict.fromkeys(verb_phrases(trees.pair.japanese), _VP) | japanese
    left = _boxes(trees.pair.japanese, looks | dict.fromkeys(trees.unsaid, _UNSAID), scale)
    right = _boxes(trees.pair.english, english, scale)
    spare = (len(left) - len(right)) * scale.row / 2  # The shorter tree is centred on the longer.
    edge = scale.padding + _extent(left) + scale.gutter + _extent(right)
    return (
        _Side("ja", left, scale.padding, 1, top + max(-spare, 0), scale),
        _Side("en", right, edge, -1, top + max(spare, 0), scale),
    )


def _ends(trees: Shown) -> tuple[dict[int, _Look], dict[int, _Look]]:
    """The looks of each chain's C and P, and of C′ and P′. Several chains are numbered."""
    partners = counterparts(trees.pair)
    japanese, english = defaultdict(list), defaultdict(list)
    for number, ends in enumerate(trees.chains, 1):
        for phrase, look in zip(ends, (_CHILD, _PARENT), strict=True):
            tag = look.tag + str(number) * (len(trees.chains) > 1)
            japanese[phrase].append(look._replace(tag=tag))
            if phrase in partners:
                english[partners[phrase].english].append(look._replace(tag=f"{tag}′"))
    return _merged(japanese), _merged(english)


def _merged(looks: dict[int, list[_Look]]) -> dict[int, _Look]:
    """One look for each phrase, with all its tags: "lung disease" is both C′ and P′."""
    return {n: own[-1]._replace(tag=" ".join(each.tag for each in own)) for n, own in looks.items()}


def _boxes(tree: Tree, looks: dict[int, _Look], scale: Scale) -> list[_Box]:
    boxes, levels = [], depths(tree)
    indent = min(scale.indent, scale.deepest / max([1, *levels]))
    for index, depth in enumerate(levels):
        text, look = phrase_text(tree, index), looks.get(index, _PLAIN)
        tag = (len(look.tag) + 1) * (scale.cell - 0.5) if look.tag else 0
        frame, outer = 2 * scale.padding + tag, depth * indent
        room = int((scale.side - outer - frame) / scale.cell)
        lines = _wrapped(text, max(4, min(room, _MOST_CELLS)), scale.lines)
        width = max(map(cell_len, lines)) * scale.cell + frame
        boxes.append(_Box(text, lines, look, tree.phrases[index].parent, outer, width))
    return boxes


def _extent(boxes: list[_Box]) -> float:
    return max((box.outer + box.width for box in boxes), default=0)


def _wrapped(text: str, cells: int, most: int) -> list[str]:
    """At most so many lines of so many cells. What is left over becomes an ellipsis."""
    letters = cells // 2 if has_japanese(text) else cells
    lines = wrap(text, letters)[: most - 1] if cell_len(text) > cells else []
    rest = text[len(" ".join(lines)) :].strip()
    return [*lines, rest if cell_len(rest) <= cells else set_cell_size(rest, cells - 1) + "…"]


def _tree(side: _Side) -> Iterator[str]:
    branches = "".join(
        f"M{side.x((box.outer + side.boxes[box.parent].outer) / 2)} {side.y(box.parent)}"
        f"V{side.y(index)}H{side.x(box.outer)}"
        for index, box in enumerate(side.boxes)
        if box.parent >= 0
    )
    yield f'<g lang="{side.language}"><path d="{branches}" stroke="{_BRANCH}" stroke-width="1.5"/>'
    yield from (_phrase(side, index) for index in range(len(side.boxes)))
    yield "</g>"


def _phrase(side: _Side, index: int) -> str:
    box, y, scale = side.boxes[index], side.y(index), side.scale
    left, right = sorted((side.x(box.outer), side.inner(index)))
    tag, fill, stroke, dashes = box.look
    middle = left + scale.padding + max(map(cell_len, box.lines)) * scale.cell / 2
    first = y + 0.35 * scale.font - (len(box.lines) - 1) * _LEADING / 2
    label = "".join(
        f'<text x="{middle:.0f}" y="{first + number * _LEADING:.0f}" text-anchor="middle" '
        f'fill="{_INK}">{escape(line)}</text>'
        for number, line in enumerate(box.lines)
    )
    if tag:
        place = f'x="{right - scale.padding + 2}" y="{y + 4}" text-anchor="end"'
        style = f'font-size="{scale.font - 3}" font-weight="600" fill="{stroke}"'
        label += f'<text class="tag" {place} {style}>{tag}</text>'
    height = scale.row - _GAP
    return (
        f'<g class="phrase" data-{side.language}="{index}"><title>{escape(box.text)}</title>'
        f'<rect x="{left}" y="{y - height // 2}" width="{right - left}" height="{height}" rx="6" '
        f'fill="{fill}" stroke="{stroke}" stroke-dasharray="{dashes}"/>{label}</g>'
    )


def _links(trees: Shown, left: _Side, right: _Side) -> Iterator[str]:
    """The SVG paths of the links. They run level until clear of every box, and cross between.

    A link from an unsaid phrase is one that the CAP overrules, so it is only dotted.
    """
    start, end = left.x(_extent(left.boxes)), right.x(_extent(right.boxes))
    bend = (start + end) // 2
    for j, e, confidence, _ in correspondences(trees.pair):
        a, b = left.y(j), right.y(e)
        path = f"M{left.inner(j)} {a}H{start}C{bend} {a} {bend} {b} {end} {b}H{right.inner(e)}"
        stroke = f'stroke="{_LINK}" stroke-width="{1 + confidence:.1f}"'
        if j in trees.unsaid:
            stroke = f'stroke="{_BRANCH}" stroke-dasharray="2 4"'
        yield f'<path class="link" data-from="{j}" data-to="{e}" d="{path}" {stroke}/>'
