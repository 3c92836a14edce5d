"""Split HTML, with any template code in it, into text, tags and what is never translated."""

import html
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from corpora.formats.inline import Code, Piece, Role, Side
from corpora.text.markup.grammar import TEMPLATE, is_alternative, is_statement
from corpora.text.script import has_japanese
from corpora.text.wrapping import joined_lines

TEMPLATE_NAME = "%"

_VOID = {"area", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "wbr"}
_UNTRANSLATED = {"code", "kbd", "math", "pre", "samp", "svg", "var"}

_QUOTED = "|".join(f"{quote}(?:{TEMPLATE}|[^{quote}])*+{quote}" for quote in "\"'")
TAG = rf"</?(?P<name>[A-Za-z][^\s/<>{{]*+)(?:=\s*(?:{_QUOTED})|{TEMPLATE}|[^<>])*+>"
_TOKEN = re.compile(
    r"<(?P<raw>script|style)\b.*?(?:</(?P=raw)\s*>|\Z)"
    rf"|(?P<template><\?(?:php|=).*?(?:\?>|\Z)|{TEMPLATE})"
    rf"|(?P<comment><!--.*?(?:-->|\Z)|<[!?][^<>]*>)|{TAG}|.(?:[^<{{]|(?!{TEMPLATE})\{{)*+",
    re.DOTALL | re.IGNORECASE,
)
_TEMPLATE = re.compile(f"({TEMPLATE})")
_ATTRIBUTE = re.compile(
    rf"""{TEMPLATE}|(?<![\w:-])(?P<name>[\w:-]++)\s*+=\s*+(?P<value>{_QUOTED}|[^\s>"'<]*+)"""
)
_OPTED_OUT = re.compile(r"""\stranslate=["']?no\b|\sclass=["'][^"']*\bnotranslate\b""", re.I)


class Token(NamedTuple):
    """A stretch of the page."""

    offset: int
    text: str
    name: str = ""  # Of the element; "!" for a comment; `TEMPLATE_NAME`; empty for text.
    is_whole: bool = False  # A code, or an element with all its content. It is not translated.
    is_opted_out: bool = False  # Whole because the page says so.

    @property
    def end(self) -> int:
        """The offset after its last character."""
        return self.offset + len(self.text)


class Attribute(NamedTuple):
    """A value as it is written, without its quotes, and where it starts in the page."""

    name: str
    value: str
    offset: int
    is_quoted: bool


def tokens(text: str) -> Iterator[Token]:
    """Tokenise a page. Every character of the text is in exactly one token."""
    found = [_token(match) for match in _TOKEN.finditer(text)]
    end_tags, position = _end_tags(found), 0
    for number, token in enumerate(found):
        if token.offset < position:
            continue
        # On <html>, translate="no" is meant for browsers; the user has asked for this page.
        is_opted_out = (
            _is_tag(token) and token.name != "html" and bool(_OPTED_OUT.search(token.text))
        )
        if is_opted_out or token.name in _UNTRANSLATED:
            position = found[end_tags.get(number, number)].end
            token = Token(
                token.offset, text[token.offset : position], token.name, True, is_opted_out
            )
        yield token


def attributes(token: Token) -> dict[str, Attribute]:
    """The attributes of a start tag, by name, in order. Other tokens have none."""
    found = dict[str, Attribute]()
    for match in _ATTRIBUTE.finditer(token.text) if _is_tag(token) else ():
        if value := match["value"]:
            name, is_quoted = match["name"].lower(), value[0] in "\"'"
            offset = token.offset + match.start("value") + is_quoted
            found.setdefault(
                name, Attribute(name, value[1:-1] if is_quoted else value, offset, is_quoted)
            )
    return found


def pieces_of(source: str, *, has_tags: bool = True) -> list[Piece]:
    """Inline content, or an attribute's value, as text and codes."""
    if has_tags:
        return [_piece(token) for token in tokens(source)]
    parts = _TEMPLATE.split(source)
    return [template_piece(part) if i % 2 else _text(part) for i, part in enumerate(parts)]


def tag_code(tag: str, name: str) -> Code:
    """The code for a start, end or empty tag."""
    alone = name in _VOID or tag.endswith("/>")
    side = Side.ALONE if alone else Side.CLOSE if tag.startswith("</") else Side.OPEN
    return Code(side, tag, name, role=Role.BREAK if name == "br" else Role.TAG)


def template_piece(source: str) -> Piece:
    """A template's code as a piece. A plain variable stays text, as it is in a memory."""
    if is_statement(source):
        role = Role.ALTERNATIVE if is_alternative(source) else Role.STATEMENT
        return Code(Side.ALONE, source, role=role)
    is_plain = re.fullmatch(r"\{\{ ?[\w.]+ ?\}\}", source) and not has_japanese(source)
    return source if is_plain else Code(Side.ALONE, source, role=Role.WORD)


def _token(match: re.Match[str]) -> Token:
    name = TEMPLATE_NAME if match["template"] else "!" if match["comment"] else match["raw"]
    return Token(match.start(), match[0], (name or match["name"] or "").lower(), bool(name))


def _is_tag(token: Token) -> bool:
    return bool(token.name) and not token.is_whole


def _end_tags(found: list[Token]) -> dict[int, int]:
    """For each start tag that has an end tag, their places among the tokens."""
    ends, opened = {}, defaultdict[str, list[int]](list)
    for number, token in enumerate(found):
        side = tag_code(token.text, token.name).side if _is_tag(token) else Side.ALONE
        if side is Side.OPEN:
            opened[token.name].append(number)
        elif side is Side.CLOSE and opened[token.name]:
            ends[opened[token.name].pop()] = number
    return ends


def _piece(token: Token) -> Piece:
    if not token.name:
        return _text(token.text)
    if token.name == TEMPLATE_NAME:
        return template_piece(token.text)
    if not token.is_whole:
        return tag_code(token.text, token.name)
    return Code(Side.ALONE, token.text, role=Role.TAG if token.name in ("!", "svg") else Role.WORD)


def _text(source: str) -> str:
    return html.unescape(joined_lines(source))
