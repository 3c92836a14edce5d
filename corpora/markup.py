"""Inline markup: what must pass through a translation intact.

There are two sorts. *Code* (a placeholder, a URL, a lone tag) stands in the sentence like a
noun. A *wrapper* (a pair of tags, emphasis, a link) encloses text to translate, so it is taken
out before parsing and put back around the translation.
"""

import re
from dataclasses import dataclass

from corpora.script import JAPANESE

_TAG = r"""</?[A-Za-z][\w:.-]*(?:\s+[\w:.-]+(?:=(?:"[^"<]*"|'[^'<]*'|[^\s"'<>]+))?)*\s*/?>"""
_FOREIGN = f"[^`*\\n{JAPANESE}]"
_CODE = re.compile(
    "|".join(
        [
            r"``[^`].{0,500}?``",
            rf"(?::[A-Za-z][\w.+-]*){{1,3}}:`(?:{_FOREIGN}|\*)+`",  # A reStructuredText role.
            r"(?<!`)`(?![\s)])[^`\n]{1,500}`_{0,2}",
            rf"(?P<stars>\*{{1,2}})(?:\\\*)*(?=[\w\\-]){_FOREIGN}{{1,200}}(?<!\s)(?P=stars)",
            r"(?:https?|ftp|file)://[!#-&(-;=?-\[\]_a-z~]*[\w/=#]",
            r"(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+",
            r"(?<![\d%])%(?:\d+\$|\(\w+\))?[-+#0]*\d*(?:\.\d+)?(?:ll?|h|z)?[sdiufFeEgGxXocr@]",
            r"(?<!\d)%\d+(?![\d.%])",
            r"\{\{[^{}\n]{0,200}\}\}",
            rf"[$%#]?\{{[^{{}}\n{JAPANESE}]{{0,200}}\}}",
            r"\$[A-Za-z_]\w*",
            r"\[X\d+X\]",
            r"\[[#\d]\w*\]_",
            r"\|[A-Za-z][\w-]*\|",
            r"&(?:[A-Za-z]+|#\d+|#x[\dA-Fa-f]+);",
            r"\\[nrt]",
            _TAG,
        ]
    ),
    re.ASCII,
)
_INSIDE = f"(?=[^`*\\]\\n]{{0,300}}[{JAPANESE}])"
# Each alternative has three groups: what opens, the text, what closes.
_WRAPPERS = re.compile(
    "|".join(
        [
            rf"((?::[A-Za-z][\w.+-]*){{1,3}}:`){_INSIDE}([^`]+?)((?:\s*<[^`<>]*>)?`)",
            rf"(?<!`)(`){_INSIDE}([^`]+?)((?:\s*<[^`<>]*>)?`__?)",
            rf"(\*\*){_INSIDE}([^\s*][^*\n]*?)(\*\*)",
            rf"(\*){_INSIDE}([^\s*](?:[^*\n]*?[^\s*])?)(\*)",
            rf"(!?\[){_INSIDE}([^\[\]\n]+)(\]\([^\s()]*\))",
        ]
    ),
    re.ASCII,
)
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
    pairs = sorted(_tag_pairs(text) + _light_pairs(text)) if set(text) & set("<`*[") else []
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
    pairs = _tag_pairs(text) + _light_pairs(text)
    return code_spans(text) + [(opening[0], closing[1]) for opening, closing in pairs]


_Span = tuple[int, int]


def _tag_pairs(text: str) -> list[tuple[_Span, _Span]]:
    """Well-nested pairs of tags. Any other tag stays in the text as code."""
    pairs, waiting = [], list[tuple[str, _Span]]()
    for start, end in code_spans(text) if "</" in text else ():
        tag = _TAG_NAME.match(text, start, end)
        if tag is None or text[end - 2] == "/":
            continue
        if not tag[1]:
            waiting.append((tag[2], (start, end)))
        elif any(name == tag[2] for name, _ in waiting):
            while (opened := waiting.pop())[0] != tag[2]:
                pass
            pairs.append((opened[1], (start, end)))
    return pairs


def _light_pairs(text: str) -> list[tuple[_Span, _Span]]:
    """Markdown and reStructuredText around Japanese words. Around others it counts as code."""
    pairs, position = [], 0
    # Whichever starts first decides, or the gap in "*a* と *b*" would look emphasised.
    while (wrapper := _WRAPPERS.search(text, position)) is not None:
        code = _CODE.search(text, position)
        if code is not None and code.start() < wrapper.start():
            position = code.end()
            continue
        last = wrapper.lastindex or 0
        if "<" not in wrapper[last - 1]:
            pairs.append((wrapper.span(last - 2), wrapper.span(last)))
        position = wrapper.end()
    return pairs
