"""Markdown: each paragraph, heading and table cell is a segment.

markdown-it finds the blocks. It keeps no positions within them, so inline markup is matched here.
"""

import html
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.common.utils import normalizeReference
from markdown_it.token import Token
from mdit_py_plugins.footnote import footnote_plugin

from corpora.documents.drafts import Drafter
from corpora.documents.html import spans_of
from corpora.documents.html_tokens import TAG, tag_code, template_piece
from corpora.documents.spans import Span, count_left, translate_spans
from corpora.formats.inline import Code, Piece, Role, Side
from corpora.text.languages import JAPANESE
from corpora.text.markup.formatting import as_read
from corpora.text.markup.grammar import MATHS, TEMPLATE
from corpora.text.wrapping import joined_lines

_FRONT_MATTER = re.compile(r"(---|\+\+\+)[ \t]*\r?\n(?=\S).*?\n\1[ \t]*(?=\r?\n|\Z)", re.DOTALL)
# A task box or an admonition's first line, which must stay first.
_LEAD = re.compile(r"(?:\[[ xX]\]|\[!\w+\]|(?::::|!!!).*\n)[\s>]*")
_FENCE_END = re.compile(r"\r?\n *:::+$")
_BREAK = r"(?:\r\n?|\n)[ \t>]*"  # With the indentation or quote marks that continue a block.
# The groups in capitals are lone codes, named by their role.
_INLINE = re.compile(
    rf"(?P<BREAK>(?<! )(?: {{2,}}+|\\){_BREAK})"
    rf"|(?P<template>(?!\{{\{{[<%]){TEMPLATE})"
    r"|(?P<WORD>(?<!`)(?P<ticks>`++).{1,2000}?(?<!`)(?P=ticks)(?!`)|<[^\s<>]*[:@][^\s<>]*>"
    rf"|(?a:{MATHS})|https?://[!#-'+-;=?-Z\\^_a-z~]*[A-Za-z0-9/=#]"
    r"|<(?P<element>code|kbd|samp|var)>[^<]{0,500}+</(?P=element)>)"
    r"|(?P<TAG><!--.{0,2000}?-->|\[\^[^\[\]]+\]|\{\{[^{}]*\}\}|\{#[\w-]+\})"
    rf"|(?P<tag>{TAG})"
    r"|(?P<open>!?\[)"
    r"|(?P<close>\](?:\((?:[^()]|\([^()]*\))*+\)|\[[^\[\]]*\])?)"
    r"|(?P<emphasis>\*+|~~|(?<!\w)_+|(?<!_)_++(?!\w))"
    r"|\\[!-/:-@\[-`{-~]",
    re.DOTALL,
)
_SPECIAL = re.compile(
    r"[\\`*|]|~(?=~)|<(?=[A-Za-z/!?])|&(?=#?\w+;)|(?<=\])\(|(?<!\w)_|_(?!\w)"
    r"|^[>]|^[-+#](?=#* )|(?<=^\d)[.)](?= )|(?<=^\d\d)[.)](?= )"
)
# Comments, and the names and targets of links, notes and headings.
_UNSEEN = (
    r"(?sm)<!--.{0,2000}?-->|\]\([^\s)]*|\]\[[^][]*\]|\[\^[^][]*\]|^ *\[[^][]*\]: *\S+|\{#[\w-]+\}"
    r"""|https?://\S+|\s(?:href|src|id|name)="[^"]*" ?"""
)


def translate(path: Path, text: str, drafter: Drafter) -> str:
    """Translate the prose. Front matter, code, link targets and block structure are kept."""
    spans = list(_spans(text))
    if drafter.to == JAPANESE:
        spans = [replace(span, pieces=_with_stars(span.pieces)) for span in spans]
    count_left(text, spans, drafter, _UNSEEN)
    return translate_spans(text, spans, drafter)


def _spans(text: str) -> Iterator[Span]:
    cursor = matter.end() if (matter := _FRONT_MATTER.match(text)) else 0
    starts = [
        cursor,
        *(cursor + m.end() for m in re.finditer(r"\r\n?|\n", text[cursor:])),
        len(text),
    ]
    found: dict[str, Mapping[str, object]] = {"references": {}}
    parser = MarkdownIt("commonmark", {"maxNesting": 100}).enable("table").disable("inline")
    parser.use(footnote_plugin, inline=False, move_to_end=False)
    in_table = False
    for token in parser.parse(text[cursor:], found):
        in_table = token.type == "table_open" or (in_table and token.type != "table_close")
        if token.map and token.type == "html_block":
            start, end = (starts[line] for line in token.map)
            if not text[start:end].lstrip().startswith(">"):  # Quote marks would read as text.
                yield from spans_of(text[start:end], start)
        elif token.type == "inline" and (place := _locate(text, starts, token, cursor, in_table)):
            start, cursor = place
            start = lead.end() if (lead := _LEAD.match(text, start, cursor)) else start
            end = fence.start() if (fence := _FENCE_END.search(text, start, cursor)) else cursor
            yield Span(start, end, _pieces(as_read(text[start:end]), found["references"]), _escape)


def _locate(
    text: str, starts: list[int], token: Token, cursor: int, in_table: bool
) -> tuple[int, int] | None:
    """Where an inline token's content lies in the file, at or after `cursor`."""
    if not token.map or not token.content:
        return None
    lines = (token.content.replace("|", r"\|") if in_table else token.content).split("\n")
    first, last, row = lines[0].strip(), lines[-1].strip(), token.map[0]
    find = text.find if in_table else text.rfind
    start = find(first, max(cursor, starts[row]), starts[row + 1])
    end = find(last, max(start, starts[row + len(lines) - 1]), starts[row + len(lines)])
    return (start, end + len(last)) if min(start, end) >= 0 else None


def _pieces(source: str, references: Mapping[str, object]) -> list[Piece]:
    pieces: list[Piece] = []
    brackets: list[tuple[int, int]] = []  # The piece of each open bracket, and where it ends.
    emphasised: set[str] = set()
    position = 0
    for match in _INLINE.finditer(source):
        pieces.append(_text(source[position : match.start()]))
        position, mark = match.end(), match[0]
        if match["open"]:
            brackets.append((len(pieces), position))
        if match["close"] and brackets:
            opening, label_start = brackets.pop()
            if closing := _link_end(mark, source[label_start : match.start()], references):
                pieces[opening] = Code(Side.OPEN, pieces[opening], opening)
                pieces.append(Code(Side.CLOSE, closing, opening))
                continue
        pieces.append(_piece(match, emphasised))
    return [*pieces, _text(source[position:])]


def _piece(match: re.Match[str], emphasised: set[str]) -> Piece:
    mark = match[0]
    if match["tag"]:
        return tag_code(mark, match["name"].lower())
    if match["emphasis"]:
        emphasised ^= {mark}
        return Code(Side.OPEN if mark in emphasised else Side.CLOSE, mark, mark)
    if match["template"]:
        piece = template_piece(mark)
        # A variable in the text would be escaped as Markdown.
        return Code(Side.ALONE, mark, role=Role.WORD) if "_" in mark and piece == mark else piece
    role = Role.__members__.get(str(match.lastgroup))
    return Code(Side.ALONE, mark, role=role) if role else mark.removeprefix("\\")


def _with_stars(pieces: Sequence[Piece]) -> list[Piece]:
    """Write emphasis with stars: underscores work only between spaces, which Japanese lacks."""
    codes = [piece for piece in pieces if isinstance(piece, Code)]
    closed = {code.link for code in codes if code.side is Side.CLOSE} & {"_", "__", "___"}
    starred = {c: replace(c, native="*" * len(c.native)) for c in codes if c.link in closed}
    return [starred.get(piece, piece) if isinstance(piece, Code) else piece for piece in pieces]


def _link_end(mark: str, label: str, references: Mapping[str, object]) -> str | None:
    """What closes a link, if the brackets are one. A label that named its target is spelled out."""
    if mark.startswith("]("):
        return mark
    name = mark[2:-1] or label
    return f"][{name}]" if normalizeReference(name) in references else None


def _text(source: str) -> str:
    return html.unescape(joined_lines(re.sub(_BREAK, "\n", source)))


def _escape(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", text)
