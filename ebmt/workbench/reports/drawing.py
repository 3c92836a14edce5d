"""Two trees face to face, with their links between them, as SVG. Every page shows these pictures.

A phrase has a row to itself, in sentence order, so a long sentence grows down and not sideways.
Roots stand outermost. Style is in attributes, so the picture looks the same anywhere; classes and
data attributes let a page make it interactive.
"""

from collections.abc import Iterator, Sequence
from html import escape
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size

from alignment.phrases import correspondences
from alignment.trees.tree import Tree
from cap.chains import verb_phrases
from ebmt.workbench.reports.outline import Shown, depths, one_line, phrase_text

_ROW, _HEIGHT, _INDENT, _PADDING, _GUTTER, _MARGIN = 36, 28, 20, 10, 90, 10
_CELL = (
    7.5  # The width of a Latin letter at 14px, and half that of a kanji, with a little to spare.
)
_MOST_CELLS = 36
_TAG_CELL = 7
_FONT = "system-ui, 'Hiragino Sans', 'Yu Gothic', 'Noto Sans CJK JP', sans-serif"
_INK, _BRANCH, _LINK = "#1c2430", "#8792a2", "#2563b0"


class _Look(NamedTuple):
    tag: str  # Said in words as well as in colour.
    fill: str
    stroke: str
    dashes: str = "none"


_PLAIN = _Look("", "#f4f6f9", "#b4bdca")
_VP = _Look("VP", "#e7f4ec", "#2b7549")
_UNSAID = _Look("unsaid", "#fdeee4", "#b4470f", "4 3")


class _Box(NamedTuple):
    """A phrase, measured from the outer edge of its own tree."""

    text: str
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

    def x(self, offset: float) -> int:
        return round(self.edge + self.inward * offset)

    def y(self, phrase: int) -> int:
        return round(self.top + (phrase + 0.5) * _ROW)

    def inner(self, phrase: int) -> int:
        return self.x(self.boxes[phrase].outer + self.boxes[phrase].width)


def as_svg(sentences: Sequence[Shown]) -> str:
    """The sentences' trees as one SVG picture, one under another."""
    parts, width, top = list[str](), 0.0, _MARGIN
    for trees in sentences:
        left, right = _sides(trees, top)
        parts += [*_links(trees, left, right), *_tree(left), *_tree(right)]
        width = max(width, right.edge + _MARGIN)
        top += (max(len(left.boxes), len(right.boxes)) + 1) * _ROW
    width, height = round(width), max(top - _ROW + _MARGIN, 0)
    title = " ".join(f"{t.pair.japanese.text} = {t.pair.english.text}" for t in sentences)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img" aria-label="{escape(one_line(title))}" '
        f'font-family="{_FONT}" font-size="14" fill="none">'
        f'<rect width="100%" height="100%" fill="#fff"/>{"".join(parts)}</svg>\n'
    )


def _sides(trees: Shown, top: float) -> tuple[_Side, _Side]:
    looks = dict.fromkeys(verb_phrases(trees.pair.japanese), _VP)
    left = _boxes(trees.pair.japanese, looks | dict.fromkeys(trees.unsaid, _UNSAID))
    right = _boxes(trees.pair.english, {})
    spare = (len(left) - len(right)) * _ROW / 2  # The shorter tree is centred on the longer.
    edge = _MARGIN + _extent(left) + _GUTTER + _extent(right)
    return (
        _Side("ja", left, _MARGIN, 1, top + max(-spare, 0)),
        _Side("en", right, edge, -1, top + max(spare, 0)),
    )


def _boxes(tree: Tree, looks: dict[int, _Look]) -> list[_Box]:
    boxes = []
    for index, depth in enumerate(depths(tree)):
        text, look = phrase_text(tree, index), looks.get(index, _PLAIN)
        tag = len(look.tag) * _TAG_CELL + _PADDING if look.tag else 0
        width = cell_len(_shortened(text)) * _CELL + 2 * _PADDING + tag
        boxes.append(_Box(text, look, tree.phrases[index].parent, depth * _INDENT, width))
    return boxes


def _extent(boxes: list[_Box]) -> float:
    return max((box.outer + box.width for box in boxes), default=0)


def _shortened(text: str) -> str:
    return text if cell_len(text) <= _MOST_CELLS else set_cell_size(text, _MOST_CELLS - 1) + "…"


def _tree(side: _Side) -> Iterator[str]:
    branches = "".join(
        f"M{side.x(box.outer - _INDENT / 2)} {side.y(box.parent)}V{side.y(index)}"
        f"H{side.x(box.outer)}"
        for index, box in enumerate(side.boxes)
        if box.parent >= 0
    )
    yield f'<g lang="{side.language}"><path d="{branches}" stroke="{_BRANCH}" stroke-width="1.5"/>'
    yield from (_phrase(side, index) for index in range(len(side.boxes)))
    yield "</g>"


def _phrase(side: _Side, index: int) -> str:
    box, y = side.boxes[index], side.y(index)
    left, right = sorted((side.x(box.outer), side.inner(index)))
    tag, fill, stroke, dashes = box.look
    text = _shortened(box.text)
    middle = left + _PADDING + cell_len(text) * _CELL / 2
    place = f'x="{middle:.0f}" y="{y + 5}" text-anchor="middle"'
    label = f'<text {place} fill="{_INK}">{escape(text)}</text>'
    if tag:
        place = f'x="{right - _PADDING + 2}" y="{y + 4}" text-anchor="end"'
        label += f'<text {place} font-size="11" font-weight="600" fill="{stroke}">{tag}</text>'
    return (
        f'<g class="phrase" data-{side.language}="{index}"><title>{escape(box.text)}</title>'
        f'<rect x="{left}" y="{y - _HEIGHT // 2}" width="{right - left}" height="{_HEIGHT}" rx="6" '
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
