"""Wrappers: pairs of marks around text that is to be translated."""

import re
from collections import Counter
from dataclasses import dataclass

from corpora.text.markup.grammar import CODE, LINK_TARGET, ROLE, Code, Kind, code_spans, codes
from corpora.text.script import JAPANESE

# Around anything but Japanese or the digits of a Japanese number, light markup counts as code.
_INSIDE = f"(?=[^`*\\]\\n]{{0,300}}[{JAPANESE}])"
_AMOUNT = "(?<![\\d,.])(?=\\*\\*[\\d,.]{1,20}\\*\\*[百千万億兆割年月日時分])"
_STRESSED = r"(?!\s)((?:[^*`\n]|``[^`\n]+``|`[^`\n]+`){1,1000}+)"  # A star in code closes nothing.
_LABEL = rf"(?=[^\]\n]{{0,300}}[{JAPANESE}])((?:[^][\n]|\[[^][\n]{{0,99}}+\](?!\()){{1,500}}+)"
# Each alternative has three groups: what opens, the text, what closes.
_LIGHT = "|".join(
    [
        rf"({ROLE}`){_INSIDE}([^`]+?)((?:\s?<[^`<>]*>)?`)",
        rf"(?<!`)(`){_INSIDE}([^`]+?)((?:\s?<[^`<>]*>)?`__?)",
        rf"(\*\*){_INSIDE}{_STRESSED}(\*\*)",
        rf"{_AMOUNT}(\*\*)([^*]+)(\*\*)",
        rf"(\*){_INSIDE}{_STRESSED}(?<!\s)(\*)",
        r"(~~)(?!\s)([^~\n]{1,300}+)(~~)(?![\d,.]\d)",
        rf"(!?\[){_LABEL}(\](?:{LINK_TARGET}|\[[\w-]{{0,40}}\]))",
        rf"(\\(?:text(?:bf|it)|emph|underline|(?:sub)*section|caption|footnote)\{{){_INSIDE}"
        r"([^{}\n]{1,500}+)(\})",
    ]
)
# Whichever starts first decides, or the gap in "*a* と *b*" would look emphasised.
_LIGHT_OR_CODE = f"(?=[:`*~![\\\\])(?:{_LIGHT})|(?P<code>{CODE})"  # Compiled when needed.
_LIGHT_SIGN = re.compile(r"[`*[]|~~|\\\w+\{")
_CLOSING_SIGN = re.compile(r"[<[{]/|<\w+\}|[\\\x1b]")
_DEEPEST = 3  # Emphasis in a link in emphasis.

# How the halves of a pair of codes are spelled. Group 1 is the name that they share.
_CLOSES = re.compile(r"[<[{]/([\w:.-]+)[]>}]|<([\w^]+)\}|\\([Cc])\[0\]|.+?\[0?(m)")
_OPENS = re.compile(r"[<[{]([\w:.^-]+)(?:[\s=].*)?(?<!/)[]>}]|\\([Cc])\[.+\]|.+?\[[\d;]+(m)", re.S)

_Span = tuple[int, int]
_Pair = tuple[_Span, _Span]


@dataclass(frozen=True, slots=True)
class Wrapper:
    """Markup that enclosed characters [start, end) of the text once it was unwrapped."""

    opening: str
    closing: str
    start: int
    end: int


def unwrap(text: str) -> tuple[str, list[Wrapper]]:
    """Take wrappers out of the text. Outer wrappers come before the ones that they hold."""
    pairs = wrapper_spans(text)
    if not pairs:
        return text, []
    pieces, moved, position, length = [], {}, 0, 0
    for start, end in sorted(span for pair in pairs for span in pair):
        pieces.append(text[position:start])
        length += len(pieces[-1])
        moved[start], position = length, end
    wrappers = [
        Wrapper(text[slice(*opening)], text[slice(*closing)], moved[opening[0]], moved[closing[0]])
        for opening, closing in pairs
    ]
    return "".join(pieces) + text[position:], wrappers


def protected_spans(text: str) -> list[_Span]:
    """Stretches that a sentence boundary must not cut: codes, and wrappers with their text."""
    return code_spans(text) + [(opening[0], closing[1]) for opening, closing in wrapper_spans(text)]


def wrapper_spans(text: str) -> list[_Pair]:
    """What opens and closes each wrapper, outer ones first. Of two that cross, the first stays."""
    pairs, around = list[_Pair](), list[_Pair]()
    for opening, closing in sorted(_code_pairs(text) + _light_pairs(text, 0, len(text))):
        while around and around[-1][1][1] <= opening[0]:
            around.pop()
        if not around or (around[-1][0][1] <= opening[0] and closing[1] <= around[-1][1][0]):
            pairs.append((opening, closing))
            around.append((opening, closing))
    return pairs


def half_of(code: Code) -> tuple[str, bool] | None:
    """The name of the pair that a tag or a colour code may be half of, and whether it closes it."""
    if code.kind in (Kind.TAG, Kind.ESCAPE, Kind.PLACEHOLDER):
        for spelling in (_CLOSES, _OPENS):
            if half := spelling.fullmatch(code.text):
                return half[half.lastindex or 0], spelling is _CLOSES
    return None


def _code_pairs(text: str) -> list[_Pair]:
    """Well-nested pairs of codes. Any other half stays in the text as a code."""
    pairs, waiting, opened = [], list[tuple[str, _Span]](), Counter[str]()
    for code in codes(text) if _CLOSING_SIGN.search(text) else ():
        if (half := half_of(code)) is None:
            continue
        name, closes = half
        if not closes:
            waiting.append((name, (code.start, code.end)))
            opened[name] += 1
        elif opened[name]:
            last = None
            while last != name:
                last, opening = waiting.pop()
                opened[last] -= 1
            pairs.append((opening, (code.start, code.end)))
    return pairs


def _light_pairs(text: str, start: int, end: int, depth: int = 1) -> list[_Pair]:
    """Markdown, reStructuredText and TeX around Japanese words."""
    pairs = list[_Pair]()
    if depth <= _DEEPEST and _LIGHT_SIGN.search(text, start, end):
        for match in re.compile(_LIGHT_OR_CODE, re.ASCII).finditer(text, start, end):
            if match["code"] is None and (last := match.lastindex):
                pairs.append((match.span(last - 2), match.span(last)))
                pairs += _light_pairs(text, *match.span(last - 1), depth + 1)
    return pairs
