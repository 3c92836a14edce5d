"""Codes that bound the text to translate, and so stay where they are: breaks, and edge tags.

A code that the sentence treats as a noun is neither: the <br> of <br>を使う moves like any word.
"""

import re
from collections.abc import Iterator

from alignment.trees import tags
from alignment.trees.morphemes import tokens_of
from corpora.text.markup.grammar import COUNTER, Code, Kind, codes, is_statement
from corpora.text.markup.wrappers import wrapper_spans

_Span = tuple[int, int]

_LINE_BREAK = re.compile("[\n\r\v\f\x85\u2028\u2029]+")
_TAB = re.compile("\t+")
_BLOCKS = r"[bh]r\d*|p|div|li|[ou]l|d[dlt]|t[dhr]|table|h[1-6]|blockquote|section|option"
_BREAK = re.compile(rf"</?(?:{_BLOCKS})(?=[\s/>])|\\[nrt]$", re.IGNORECASE)
_INLINE = r"[abisu]|em|strong|span|font|small|img|[a-z]{0,3}\d+"
# <Ctrl> and <name> are words. \N[1] is a name in a game, but \C[1] and \I[1] are formatting.
_FORMATTING = re.compile(
    rf"<(?:/|(?:{_INLINE})>|[^>]*[=/])|\[[/bius]|\{{\w+>|<\w+\}}|<!--|&nbsp;"
    r"|\\(?:0?33|x1b|u001b|e\[|(?:[CcIi]|FS)\[|[{}$.|!><^])|\x1b"
)
_BLANK = re.compile(r"[\s\x00-\x1a\x1c-\x1f]*")  # Without the escape that starts a terminal's code.
_DEPENDENT = re.compile(
    f"{COUNTER}|タグ|要素|さん|さま|様|君|くん|ちゃん|氏|たち|以[上下内降前]|未満|[中用内上等%]"
)
_PHRASE_END = re.compile(r"(?:^|[\s、「(（はがをにのでともや])$")
_WINDOW = 12  # Characters that Sudachi needs to tell a particle from the start of a word.


def line_breaks(text: str) -> list[_Span]:
    """The spans of the line breaks that are outside codes."""
    if not _LINE_BREAK.search(text):
        return []
    return _outside([match.span() for match in _LINE_BREAK.finditer(text)], _spans(codes(text)))


def inner_breaks(line: str) -> list[_Span]:
    """Tabs, breaks written as tags or escapes, and template statements, in order."""
    found = codes(line)
    breaks = _outside([match.span() for match in _TAB.finditer(line)], _spans(found))
    breaks += _spans([code for code in found if _is_break(line, code)])
    if not breaks:
        return []
    # A link or emphasis cannot be cut in two, as a pair of tags can.
    light = [(a[0], b[1]) for a, b in wrapper_spans(line) if line[a[0]] in "`*~[!:"]
    return _outside(sorted(breaks), light)


def body_span(text: str) -> _Span:
    """Where the words are, without the space, control characters and lone tags around them."""
    found = [code for code in codes(text) if _FORMATTING.match(code.text)]
    pairs = wrapper_spans(text) if found else []
    paired = {
        half for opening, closing in pairs if opening[1] < closing[0] for half in (opening, closing)
    }
    lone = [span for span in _spans(found) if span not in paired]
    leading = list(_run(text, lone))
    if leading and _is_noun(text, leading[-1]):
        leading.pop()
    start = _blank_end(text, leading[-1][1] if leading else 0)
    size = len(text)
    mirrored = [(size - b, size - a) for a, b in reversed(lone) if a >= start]
    trailing = list(_run(text[::-1], mirrored))
    if trailing and _wants_noun(text[start : size - trailing[-1][1]]):
        trailing.pop()
    return start, max(start, size - _blank_end(text[::-1], trailing[-1][1] if trailing else 0))


def _run(text: str, spans: list[_Span]) -> Iterator[_Span]:
    """The spans at the start of the text, with nothing but blanks between them."""
    position = 0
    for start, end in spans:
        if _blank_end(text, position) != start:
            return
        yield start, end
        position = end


def _blank_end(text: str, start: int) -> int:
    blank = _BLANK.match(text, start)
    return blank.end() if blank else start


def _is_break(line: str, code: Code) -> bool:
    if code.kind is Kind.TEMPLATE:
        return is_statement(code.text)
    if not _BREAK.match(code.text):
        return False
    starts_phrase = _PHRASE_END.search(line, max(code.start - 1, 0), code.start)
    return not (starts_phrase and _is_noun(line, (code.start, code.end)))


def _is_noun(text: str, span: _Span) -> bool:
    """Whether a particle, a counter or a comma depends on this code."""
    following = text[span[1] : span[1] + _WINDOW].lstrip(" ")
    if text.endswith(">", 0, span[0]) and text.startswith("</", span[0]):  # An empty pair.
        return False
    tokens = tokens_of(f"{{0}}{following}")[1:]
    dependents = (tags.PARTICLE, tags.AUXILIARY, tags.COMMA)
    return bool(tokens) and (
        tokens[0].tag.startswith(dependents) or bool(_DEPENDENT.fullmatch(tokens[0].text))
    )


def _wants_noun(text: str) -> bool:
    """Whether the text stops at a particle, as 詳細は does."""
    last = tokens_of(text[-_WINDOW:])[-1:]
    return any(token.tag.startswith((tags.CASE_PARTICLE, tags.TOPIC_PARTICLE)) for token in last)


def _spans(found: list[Code]) -> list[_Span]:
    return [(code.start, code.end) for code in found]


def _outside(spans: list[_Span], closed: list[_Span]) -> list[_Span]:
    """The spans that start in none of the closed ones. Both lists are in order."""
    kept, waiting = [], closed[::-1]
    for span in spans:
        while waiting and waiting[-1][1] <= span[0]:
            waiting.pop()
        if not waiting or span[0] < waiting[-1][0]:
            kept.append(span)
    return kept
