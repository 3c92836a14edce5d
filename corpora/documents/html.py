"""HTML: the text between block tags is a segment, and inline tags are its codes.

The page is tokenised, never rebuilt, so that all else stays exactly as it was written.
"""

import html
import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from corpora.documents.drafts import Drafter
from corpora.documents.spans import Span, translate_spans, unwrap
from corpora.formats.inline import Code, Piece, Side

_INLINE = re.compile(
    "a|abbr|b|bd[io]|big|br|cite|code|data|del|dfn|em|font|i|img|ins|kbd|mark|math|nobr|q|r[bpt]"
    "|ruby|s|samp|small|span|strike|strong|su[bp]|svg|time|tt|u|var|wbr|!|"
)
_VOID = {"area", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "wbr"}
_UNTRANSLATED = {"code", "kbd", "math", "pre", "rp", "rt", "samp", "svg", "var"}
_LABELS = {"alt", "title", "placeholder", "aria-label", "label"}

_INSIDE = r"""(?:=\s*"[^"]*+"|=\s*'[^']*+'|[^<>])*+"""
TAG = rf"</?(?P<name>[A-Za-z][^\s/<>]*+){_INSIDE}>"
_TOKEN = re.compile(
    rf"<(?P<raw>script|style|textarea)\b.*?(?:</(?P=raw)\s*>|\Z)|<!--.*?(?:-->|\Z)|<[!?][^<>]*>"
    rf"|{TAG}|<?[^<]+|<",
    re.DOTALL | re.IGNORECASE,
)
_ATTRIBUTE = re.compile(r"""(?<![\w:-])([\w:-]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]*))""")
_READING = re.compile(r"[^<]*+(?=</ruby|<r[bpt]\b)", re.I)  # Its end tag is optional.
_OPTED_OUT = re.compile(r"""\stranslate=["']?no\b|\sclass=["'][^"']*\bnotranslate\b""", re.I)
_DESCRIPTION = re.compile(
    r"""<meta\s.*=["']?(?:\w+:)?(?:description|keywords|title)\b""", re.I | re.S
)


class _Token(NamedTuple):
    offset: int
    text: str
    name: str = ""  # Of the element; "!" for a comment or declaration; empty for text.
    whole: bool = False  # An element with all its content, which is not translated.


def translate(path: Path, text: str, drafter: Drafter) -> str:
    """Translate text and labels such as `alt`; declare the page English and UTF-8."""
    text = translate_spans(text, list(spans_of(text)), drafter)
    text = translate_spans(text, list(_label_spans(text)), drafter, shared=False)
    text = re.sub(r"""(?i)(<meta\s[^<>]*charset=["']?)(?!utf-8)[\w-]+""", r"\1utf-8", text, count=1)
    language = re.compile(r"""(?i)(?<=lang=)(["']?)ja(?:-JP)?\b""")
    return re.sub(r"(?i)<html\s[^<>]*>", lambda tag: language.sub(r"\1en", tag[0]), text, count=1)


def spans_of(text: str, offset: int = 0) -> Iterator[Span]:
    """The segments of `text`, which starts at `offset` in its file."""
    escape = partial(html.escape, quote=False)
    for run in _runs(text):
        if run := _trimmed(run):
            start, end = run[0].offset, run[-1].offset + len(run[-1].text)
            yield Span(offset + start, offset + end, [_piece(token) for token in run], escape)


def tag_code(tag: str, name: str) -> Code:
    """The code for a start, end or empty tag."""
    alone = name in _VOID or tag.endswith("/>")
    side = Side.ALONE if alone else Side.CLOSE if tag.startswith("</") else Side.OPEN
    return Code(side, tag, name)


def _piece(token: _Token) -> Piece:
    if not token.name:
        return html.unescape(unwrap(token.text))
    return Code(Side.ALONE, token.text) if token.whole else tag_code(token.text, token.name)


def _tokens(text: str) -> Iterator[_Token]:
    position = 0
    while match := _TOKEN.match(text, position):
        name, end = (match["name"] or match["raw"] or "").lower(), match.end()
        whole = match[0].startswith(("<!", "<?")) or bool(match["raw"])
        if match["name"] and (name in _UNTRANSLATED or _OPTED_OUT.search(match[0])):
            whole = True
            # On <html>, translate="no" is meant for browsers; the user has asked for this page.
            if name != "html" and tag_code(match[0], name).side is Side.OPEN:
                end = _end_of_element(text, name, end)
        yield _Token(position, text[position:end], name or "!" * whole, whole)
        position = end


def _end_of_element(text: str, name: str, start: int) -> int:
    """Where its end tag ends, or `start` if it has none."""
    if name in ("rt", "rp") and (reading := _READING.match(text, start)):
        return reading.end()
    depth = 1
    for match in _TOKEN.finditer(text, start):
        if (match["name"] or "").lower() == name:
            depth += {Side.OPEN: 1, Side.CLOSE: -1, Side.ALONE: 0}[tag_code(match[0], name).side]
            if depth == 0:
                return match.end()
    return start


def _runs(text: str) -> Iterator[list[_Token]]:
    """Inline content between block tags. Links with no words between them are a menu: cut it."""
    run: list[_Token] = []
    link_end = 0  # The length of `run` at its last </a>, if no word has come since.
    for token in _tokens(text):
        is_end_tag = token.text.startswith("</")
        if not _INLINE.fullmatch(token.name):
            yield run
            run, link_end = [], 0
        elif token.name == "a" and not is_end_tag and link_end:
            yield from (run[:link_end], run[link_end:])
            run, link_end = [token], 0
        else:
            run.append(token)
            if token.name == "a" and is_end_tag:
                link_end = len(run)
            elif token.name or re.search(r"[\w、]", html.unescape(token.text)):
                link_end = 0
    yield run


def _trimmed(run: list[_Token]) -> list[_Token]:
    """Without the indentation and comments at either end."""
    kept = [i for i, token in enumerate(run) if token.text.strip() and token.name != "!"]
    if not kept:
        return []
    run = run[kept[0] : kept[-1] + 1]
    offset, text, *_ = run[0]
    run[0] = run[0]._replace(offset=offset + len(text) - len(text.lstrip()), text=text.lstrip())
    run[-1] = run[-1]._replace(text=run[-1].text.rstrip())
    return run


def _label_spans(text: str) -> Iterator[Span]:
    """The quoted attribute values that readers see."""
    for token in _tokens(text):
        if token.whole or not token.name:
            continue
        labels = _LABELS | ({"content"} if _DESCRIPTION.match(token.text) else set())
        for match in _ATTRIBUTE.finditer(text, token.offset, token.offset + len(token.text)):
            value = 2 if match[2] is not None else 3
            if match[1].lower() in labels and match[value]:
                yield Span(*match.span(value), [html.unescape(unwrap(match[value]))], html.escape)
