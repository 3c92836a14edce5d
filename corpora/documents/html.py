"""HTML: the text between block tags is a segment, and inline tags are its codes.

The page is tokenised, never rebuilt, so that all else stays exactly as it was written. That
includes the code of a template, which no HTML parser would leave alone.
"""

import html
import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from corpora.documents.drafts import Drafter
from corpora.documents.html_tokens import (
    TEMPLATE_NAME,
    Attribute,
    Token,
    attributes,
    pieces_of,
    tokens,
)
from corpora.documents.spans import Span, translate_spans
from corpora.text.direction import Language, source_of
from corpora.text.languages import ENGLISH
from corpora.text.markup.formatting import as_read
from corpora.text.markup.grammar import is_statement
from corpora.text.script import has_japanese

_INLINE = re.compile(
    "a|abbr|b|bd[io]|big|br|cite|code|data|del|dfn|em|font|i|img|ins|kbd|mark|math|nobr|q|r[bpt]"
    f"|rtc|ruby|s|samp|small|span|strike|strong|su[bp]|svg|time|tt|u|var|wbr|{TEMPLATE_NAME}|!|"
)
_LABEL = re.compile(
    "alt|title|placeholder|label|summary|abbr"
    "|aria-(?:label|description|placeholder|roledescription|valuetext)"
)
# Attributes that name or locate something. No reader sees them.
_UNSEEN = re.compile("href|src(?:set)?|action|cite|poster|id|name|for|class|style|face")
_DESCRIPTION = re.compile(r"(?:\w+:)?(?:description|keywords|title|site_name|image:alt)")
_CHARSET = re.compile(r"""(?i)(<meta\s[^<>]*charset=["']?)([\w-]+)""")
_BUTTONS = ("submit", "reset", "button")


def translate(path: Path, text: str, drafter: Drafter) -> str:
    """Translate text and labels such as `alt`; declare the page's new language, and UTF-8."""
    _count_untouched(text, drafter)
    text = translate_spans(text, list(spans_of(text)), drafter)
    text = translate_spans(text, list(_label_spans(text)), drafter, shared=False)
    return _with_language(_with_charset(text, drafter.to), drafter.to)


def _with_charset(text: str, to: Language) -> str:
    """Declare UTF-8. A page that declared nothing needs it too, once its text is Japanese."""
    if to == ENGLISH or _CHARSET.search(text):
        return _CHARSET.sub(lambda m: m[0] if m[2].lower() == "utf-8" else f"{m[1]}utf-8", text, 1)
    return re.sub(r"(?i)<head(?:\s[^<>]*)?>", r'\g<0><meta charset="utf-8"/>', text, count=1)


def _with_language(text: str, to: Language) -> str:
    language = re.compile(rf"""(?i)(?<=lang=)(["']?){source_of(to)}(?:-[a-z]{{2}})?\b""")
    return re.sub(
        r"(?i)<html\s[^<>]*>", lambda tag: language.sub(rf"\1{to}", tag[0]), text, count=1
    )


def spans_of(text: str, offset: int = 0) -> Iterator[Span]:
    """The segments of `text`, which starts at `offset` in its file."""
    escape = partial(html.escape, quote=False)
    for run in _runs(text):
        if worded := [token for token in run if token.text.strip() and token.name != "!"]:
            start, end = worded[0].end - len(worded[0].text.lstrip()), worded[-1].offset
            end += len(worded[-1].text.rstrip())
            yield Span(offset + start, offset + end, pieces_of(as_read(text[start:end])), escape)


def _runs(text: str) -> Iterator[list[Token]]:
    """Inline content between block tags. Links with no words between them are a menu: cut it."""
    run: list[Token] = []
    link_end = 0  # The length of `run` at its last </a>, if no word has come since.
    for token in tokens(text):
        is_end_tag = token.text.startswith("</")
        if not _INLINE.fullmatch(token.name) or _is_block_code(text, token):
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


def _is_block_code(text: str, token: Token) -> bool:
    """Whether a template's code bounds a segment, as a block tag does.

    A template's statement at either end of a line, or any but a variable alone on its line.
    """
    if token.name != TEMPLATE_NAME:
        return False
    before = text[max(token.offset - 80, 0) : token.offset]
    behind = text[token.end : token.end + 80]
    ends = not before.rpartition("\n")[2].strip(), not behind.partition("\n")[0].strip()
    return any(ends) if is_statement(token.text) else all(ends) and token.text[:2] != "{{"


def _label_spans(text: str) -> Iterator[Span]:
    """The attribute values that readers see."""
    for token in tokens(text):
        found = attributes(token)
        for each in found.values():
            if _is_label(token, each, found):
                pieces, quote = pieces_of(each.value, has_tags=False), '"' * (not each.is_quoted)
                yield Span(each.offset, each.offset + len(each.value), pieces, html.escape, quote)


def _is_label(token: Token, attribute: Attribute, others: dict[str, Attribute]) -> bool:
    def value(name: str) -> str:
        return others[name].value.lower() if name in others else ""

    if (token.name, attribute.name) == ("input", "value"):
        return value("type") in _BUTTONS
    if (token.name, attribute.name) == ("meta", "content"):
        return bool(_DESCRIPTION.fullmatch(value("name") or value("property")))
    return bool(_LABEL.fullmatch(attribute.name))


def _count_untouched(text: str, drafter: Drafter) -> None:
    """Count the Japanese in no segment: in scripts, program text, templates, other attributes.

    There, English cannot be told from code by its letters.
    """
    for token in tokens(text) if drafter.to == ENGLISH else ():
        if token.name in ("", "!") or not has_japanese(token.text):
            continue
        found = attributes(token)
        if token.is_opted_out:
            drafter.counts.kept += 1
        elif token.is_whole or any(
            has_japanese(each.value)
            for each in found.values()
            if not _is_label(token, each, found) and not _UNSEEN.fullmatch(each.name)
        ):
            drafter.counts.left_empty += 1
