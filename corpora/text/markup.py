"""Inline markup: what must pass through a translation intact.

There are two sorts. *Code* (a placeholder, a URL, a lone tag) stands in the sentence like a
noun. A *wrapper* (a pair of tags, emphasis, a link) encloses text to translate, so it is taken
out before parsing and put back around the translation.
"""

import re
from collections import Counter
from dataclasses import dataclass

from corpora.text.script import JAPANESE, KANJI, KATAKANA

_TAG = r"""</?[A-Za-z][\w:.-]*(?:\s+[\w:.-]+(?:=(?:"[^"<]*"|'[^'<]*'|[^\s"'<>]+))?)*\s*/?>"""
_FOREIGN = f"[^`*\\n{JAPANESE}]"
_IN_URL = r"!#-&(-;=?-\[\]_a-z~"
_NOUN = KANJI + KATAKANA  # In a URL such as /wiki/東京. Hiragana would be the sentence going on.
_CODE = re.compile(
    "|".join(
        [
            r"``[^`].{0,500}?``",
            rf"(?::[A-Za-z][\w.+-]*){{1,3}}:`(?:{_FOREIGN}|\*)+`",  # A reStructuredText role.
            r"(?<!`)`(?![\s)])[^`\n]{1,500}`_{0,2}",
            rf"(?P<stars>\*{{1,2}})(?:\\\*)*(?=[\w\\-]){_FOREIGN}{{1,200}}(?<!\s)(?P=stars)",
            rf"(?:https?|ftp|file)://(?:[{_IN_URL}]|(?<=[/=#_])[{_NOUN}]++)*(?<=[\w/=#{_NOUN}])",
            r"(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+",
            r"(?<![\d%])%(?:\d+\$|\(\w+\))?[-+#0]*+\d*(?:\.\d+)?(?:ll?|h|z)?[sdiufFeEgGxXocr@]",
            r"(?<!\d)%\d+(?![\d.%])",
            r"\{\{[^{}\n]{0,200}\}\}",
            rf"[$%#]?\{{[^{{}}\n{JAPANESE}]{{0,200}}\}}",
            r"\$[A-Za-z_]\w*",
            r"\[X\d+X\]",
            r"\[[#\d]\w*\]_",
            r"\|[A-Za-z][\w-]*\|",
            r"&(?:[A-Za-z]+|#\d+|#x[\dA-Fa-f]+);",
            r"\\[nrt]",
            r"<!--.{0,500}?-->",
            _TAG,
        ]
    ),
    re.ASCII,
)
_INSIDE = f"(?=[^`*\\]\\n]{{0,300}}[{JAPANESE}])"
_STRESSED = r"(?!\s)((?:[^*`\n]|``[^`\n]+``|`[^`\n]+`){1,1000}+)"  # A star in code closes nothing.
# Each alternative has three groups: what opens, the text, what closes.
_WRAPPERS = "|".join(
    [
        rf"((?::[A-Za-z][\w.+-]*){{1,3}}:`){_INSIDE}([^`]+?)((?:\s?<[^`<>]*>)?`)",
        rf"(?<!`)(`){_INSIDE}([^`]+?)((?:\s?<[^`<>]*>)?`__?)",
        rf"(\*\*){_INSIDE}{_STRESSED}(\*\*)",
        rf"(\*){_INSIDE}{_STRESSED}(?<!\s)(\*)",
        rf"(!?\[){_INSIDE}([^\[\]\n]+)(\]\([^\s()]*\))",
    ]
)
# Whichever starts first decides, or the gap in "*a* と *b*" would look emphasised.
_WRAPPERS_OR_CODE = re.compile(f"{_WRAPPERS}|(?P<code>{_CODE.pattern})", re.ASCII)
_TAG_NAME = re.compile(r"<(/?)([\w:.-]+)")


@dataclass(frozen=True, slots=True)
class Wrapper:
    """Markup that enclosed characters [start, end) of the text once it was unwrapped."""

    opening: str
    closing: str
    start: int
    end: int


def code_spans(text: str) -> list[tuple[int, int]]:
    """Where the text holds code, placeholders, URLs and tags."""
    return [match.span() for match in _CODE.finditer(text)]


def unwrap(text: str) -> tuple[str, list[Wrapper]]:
    """Take wrappers out of the text. Outer wrappers come before the ones that they hold."""
    pairs = _pairs(text)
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


def protected_spans(text: str) -> list[tuple[int, int]]:
    """Stretches that a sentence boundary must not cut: code, and wrappers with their text."""
    return code_spans(text) + [(opening[0], closing[1]) for opening, closing in _pairs(text)]


_Span = tuple[int, int]


def _pairs(text: str) -> list[tuple[_Span, _Span]]:
    """What opens and closes each wrapper, outer ones first. Of two that cross, the first stays."""
    if not set(text) & set("<`*["):
        return []
    pairs, around = [], list[tuple[_Span, _Span]]()
    for opening, closing in sorted(_tag_pairs(text) + _light_pairs(text)):
        while around and around[-1][1][1] <= opening[0]:
            around.pop()
        if not around or (around[-1][0][1] <= opening[0] and closing[1] <= around[-1][1][0]):
            pairs.append((opening, closing))
            around.append((opening, closing))
    return pairs


def _tag_pairs(text: str) -> list[tuple[_Span, _Span]]:
    """Well-nested pairs of tags. Any other tag stays in the text as code."""
    pairs, waiting, open_tags = [], list[tuple[str, _Span]](), Counter[str]()
    for start, end in code_spans(text) if "</" in text else ():
        tag = _TAG_NAME.match(text, start, end)
        if tag is None or text[end - 2] == "/":
            continue
        if not tag[1]:
            waiting.append((tag[2], (start, end)))
            open_tags[tag[2]] += 1
        elif open_tags[tag[2]]:
            name = None
            while name != tag[2]:
                name, opening = waiting.pop()
                open_tags[name] -= 1
            pairs.append((opening, (start, end)))
    return pairs


def _light_pairs(text: str) -> list[tuple[_Span, _Span]]:
    """Markdown and reStructuredText around Japanese words. Around others it counts as code."""
    return [
        (match.span(last - 2), match.span(last))
        for match in _WRAPPERS_OR_CODE.finditer(text)
        if match["code"] is None and (last := match.lastindex)
    ]
