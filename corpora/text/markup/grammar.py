"""The grammar of codes: the stretches of a text that are copied, never translated.

Every repetition is bounded or possessive, so reading a text takes linear time.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from enum import StrEnum, auto
from typing import NamedTuple

from corpora.text.markup import icu
from corpora.text.script import HIRAGANA, JAPANESE, KANJI, KATAKANA, has_japanese


class Kind(StrEnum):
    """What a code is."""

    CHOICE = auto()  # An ICU plural or select, whose branches hold text.
    FORMATTED = auto()  # A number or a Latin word with formatting inside it: 10<sup>3</sup>.
    LITERAL = auto()  # Program text in backticks, or the name of a tag or key in ＜ and ＞.
    EMPHASIS = auto()  # Stars around what is not Japanese.
    LINK = auto()  # A Markdown link whose text is not Japanese, or a footnote's mark.
    ADDRESS = auto()  # A URL or an e-mail address.
    PATH = auto()
    FILE = auto()  # A Japanese file name with no folder: 報告書.docx.
    TEMPLATE = auto()  # {% if a %}, {{ name }}, <?php … ?>
    PERCENT = auto()  # printf and strftime.
    MATHS = auto()
    PLACEHOLDER = auto()
    DOLLAR = auto()  # $1, which may also be a price.
    TAG = auto()
    ESCAPE = auto()  # A backslash code, or a terminal's escape sequence.
    ENTITY = auto()
    COMMENT = auto()


class Code(NamedTuple):
    """Characters [start, end) of a text."""

    start: int
    end: int
    kind: Kind
    text: str


def _any(*patterns: str) -> str:
    return f"(?:{'|'.join(patterns)})"


# Parts of the patterns below.
COUNTER = "[個件人回名枚本冊台行列字点円秒分時日週年歳番桁倍つ]|文字|[かヶカ][月所]|バイト|ページ"
ROLE = r"(?::[A-Za-z][\w.+-]*){1,3}:"  # Of reStructuredText.
LINK_TARGET = r"\((?:[^\s()]|\([^\s()]{0,99}\)){0,2000}+(?: +\"[^\"\n]{0,200}\")?\)"
_FOREIGN = f"[^`*\\n{JAPANESE}]"
_NOUN = KANJI + KATAKANA  # In a URL such as /wiki/東京. Hiragana would be the sentence going on.
_NAME = rf"[\w{JAPANESE}]"

# A percent sign and its conversion. The last three lines are strftime's, but for printf's %m.
PERCENT = (
    r"%(?:%|(?:\d+\$|\([\w.-]{1,80}\)|\[\d+\])?"
    r"(?:#@\w+@|(?:[-+#0']*+| (?=[\d.]*[dif](?![A-Za-z])))(?:\d+|\*(?:\d+\$)?)?"
    r"(?:\.(?:\d+|\*(?:\d+\$)?))?(?:hh?|ll?|[Lqjzt]|I64)?[diouxXeEfFgGaAcCsSpnr@]|[-+#]?[qvT])"
    r"|[-_0^]?[EO]?[YyBbmdeHIklMjDUWwVZzPR](?![A-Za-z])"
    r"|[Ymd](?=T%)|m)"
)
TEMPLATE = _any(
    r"\{%(?:[^%{]|%(?!\})|\{(?!%)){1,1000}+%\}",
    r"\{\{\{?[^{}]{0,500}+\}\}\}?",
    r"\{#\s[^{}#]{0,500}+#\}",
    r"\{(?:[#/](?:if|each|await)|:else)\b[^{}]{0,200}+\}",
    r"<\?(?:[^?<]|\?(?!>)|<(?!\?))++\?>",
    r"<%(?![\w(]+\$?\w?>)(?:[^%<]|%(?!>)|<(?!%))++%>",
)
_TEX = rf"(?:\\text\{{[^{{}}$\n]{{0,80}}\}}|[^$\n{JAPANESE}、。])"
MATHS = _any(
    r"\$\$[^$]{1,2000}+\$\$",
    rf"(?<![\w$])\$(?![\s{{]){_TEX}{{1,300}}+(?<![\s\\])\$(?![\w{{])",
    rf"\\\((?:(?!\\[()]){_TEX}){{1,300}}+\\\)",
    rf"\\\[(?:(?!\\[][]){_TEX}){{1,500}}+\\\]",
)

_VALUE = r"""(?:"[^"<]*+"|'[^'<]*+'|[^\s"'<>]++)"""
_ELEMENT = rf"[A-Za-z][\w:.-]*+(?:={_VALUE})?(?:\s++[\w:.-]++(?:={_VALUE})?)*+\s*+"
_TAG = _any(
    rf"</?(?:{_ELEMENT}|\d{{1,3}})/?>",
    r"\{(?:\d{1,3}|[biu_^]{1,3})>|<(?:\d{1,3}|[biu_^]{1,3})\}",  # Phrase.
    r"\[(?P<bbcode>[bius]|url|color|size)(?:=[^][\n]{1,200})?\](?=.{0,300}?\[/(?P=bbcode)\])",
    r"\[/(?:[bius]|url|color|size)\]",
)

# Formatting that starts or ends inside a run of letters and digits.
_ALNUM = "[0-9A-Za-z０-９]"
_RUN = rf"{_ALNUM}(?:[.,]?{_ALNUM}){{0,60}}+"
_INNER = rf"[-+−.,]?{_RUN}[-+−.,]?"
_INLINE = r"(?:su[bp]|[bius]|em|strong|span|small|big|del|ins|strike|font|mark|a|g?\d+)"
_OPENS, _CLOSES = rf"<{_INLINE}(?:\s[^<>]{{0,200}}+)?(?<!/)>", f"</{_INLINE}>"
_STYLED = _any(
    f"{_OPENS}{_INNER}{_CLOSES}",
    f"{_OPENS}{_OPENS}{_INNER}{_CLOSES}{_CLOSES}",
    rf"\*\*{_INNER}\*\*",
    f"~~{_INNER}~~",
)
_POINT = r"(?:[.,](?=\d|<\w{1,6}>\d))?"
_FORMATTED = _any(
    rf"(?=<(?:s|del|strike)\b|~~){_STYLED} (?:{_STYLED}|\d[\d,.]*+(?<=\d))(?![百千万億兆])",
    rf"(?<!{_ALNUM}){_RUN}(?:{_POINT}{_STYLED}(?:{_POINT}{_RUN})?)++",
    rf"{_STYLED}(?:{_POINT}(?:{_STYLED}|{_RUN}))++",
    rf"(?<!{_ALNUM})\d{{1,30}}+(?:(?:<x\d+/>|<wbr/?>)[.,]?\d++)++",
)

# A folder's name may hold hiragana, but a name that ends in it is the sentence going on.
_IN_NAME = rf"(?![をはが])[\w{JAPANESE}-]"
_FOLDER = rf"(?:{_IN_NAME}|[.$]|~\d){{1,60}}+(?<![{HIRAGANA}])(?<![{HIRAGANA}]\.)"
_FILE = _any(
    rf"(?:{_IN_NAME}){{1,60}}+(?:\.[A-Za-z0-9]{{1,8}}+)++",
    rf"\.?[\w*$-]++(?:\.[\w*-]++)*+|[{_NOUN}]++\w*+|",
)
_PATH = _any(
    rf"(?:(?<!\w)[A-Za-z]:|%[A-Za-z_]{{3,30}}%|[\\¥]{{2}}[\w.-]++)[\\¥]"
    rf"(?:(?:{_FOLDER}|[\w()-]++(?: [\w()-]++){{1,3}})[\\¥])*+{_FILE}",
    rf"(?<![\w./<~-])(?:~|\.\.?|/\.?[A-Za-z][\w.-]{{0,60}}+)/(?:{_FOLDER}/)*+{_FILE}",
    rf"(?<![\w./-])[A-Za-z][\w.-]{{0,60}}+/(?:{_FOLDER}/){{0,9}}+[{_NOUN}]\w*+"
    rf"(?:{_IN_NAME}){{0,60}}+\.[a-z][a-z0-9]{{1,4}}\b",
)

# With no folder to start it, a name takes in only the hiragana that ends a noun: お見積もり書.xlsx.
_EXTENSION = re.compile(
    r"\.(?:docx?|xls[xm]?|pptx?|od[tsp]|pdf|txt|rtf|md|[ct]sv|html?|xml|json|ini|log|zip|exe"
    r"|png|jpe?g|gif|svg|bmp|mp[34]|wav|mov)(?![A-Za-z\d])",
    re.IGNORECASE,
)
_OKURIGANA = f"(?<=[{KANJI}])[もわらかま]?[きしちみりびけせめれえ]"
_STEM = rf"(?:[おご](?=[{KANJI}]))?(?:[{_NOUN}\w-]|{_OKURIGANA})+\Z"
_LONGEST_STEM = 60

# Where two match at one place, the first is taken.
_PATTERNS = {
    Kind.FORMATTED: _FORMATTED,
    Kind.LITERAL: _any(
        r"``[^`].{0,500}?``|＜/?[A-Za-z]\w{0,30}＞",
        rf"{ROLE}`(?:{_FOREIGN}|\*)+`",
        r"(?<!`)`(?![\s)]|%\w+')[^`\n]{1,500}`_{0,2}",
    ),
    Kind.EMPHASIS: (
        rf"(?P<stars>\*{{1,2}})(?:\\\*)*(?=[\w\\-]){_FOREIGN}{{1,200}}(?<!\s)(?P=stars)"
    ),
    Kind.LINK: _any(
        rf"!?(?<!\w)\[(?:[^][\n{JAPANESE}]|!\[[^][\n]{{0,200}}+\]){{0,300}}+\]{LINK_TARGET}",
        r"\[\^[^][\s]{1,40}\]|\[[#\d]\w*\]_",
    ),
    Kind.ADDRESS: _any(
        rf"(?:https?|ftp|file)://(?:[!#-&(-;=?-\[\]_a-z~]|(?<=[/=#_])[{_NOUN}]++)*"
        rf"(?<=[\w/=#{_NOUN}])",
        r"(?<![\w.+-])[\w.+-]++@[\w-]+(?:\.[\w-]+)+",
    ),
    Kind.PATH: _PATH,
    Kind.TEMPLATE: TEMPLATE,
    Kind.MATHS: MATHS,
    Kind.PLACEHOLDER: _any(
        rf"[$%#]?\{{(?![\w^]{{1,3}}>)[^{{}}\n{JAPANESE}]{{0,200}}+\}}",
        r"\{\w{0,40}:[^{}\s]{1,20}\}",
        rf"[$%#]?\{{ ?{_NAME}(?:{_NAME}|\.){{0,40}}+ ?(?:[:!]\S{{0,20}}?|, ?[a-z]+,[^{{}}\n]+)?\}}",
        r"'[{}#]{1,3}'",  # ICU's way to write these as text.
        r"%[A-Z][A-Z_\d]{2,40}%|%[a-z][a-z_]{2,40}%(?![\w%])|%[A-Z]{4}[A-Z_]*+",
        r"(?<!\d)%\d{1,2}+(?![\d%$]|\.\d|[a-z]{0,2}[A-Za-z@])",
        r"\$[A-Za-z_]\w*+|\$\([A-Za-z_]\w*+\)",
        r"\[X\d+X\]|\|[A-Za-z][\w-]*\|",
        # Laravel's :name. Straight after a noun, a colon is more often a label's.
        r"(?<![^\s(「『（、。\"'はがをにのでともへらり]):(?:[a-z][a-z_\d]++|Attribute|Name)"
        r"(?![`/(]|[.:-]\w|:`):?",
        rf"(?<![\w:]):(?:(?:attribute|count|max|min|size)\b|[a-z_]{{2,30}}+(?={COUNTER}))",
    ),
    # Conversions that touch, as in %s.%s, %Y-%m-%d and 50%%, move as one.
    Kind.PERCENT: rf"(?:(?<![\d.])\d++(?:\.\d++)?(?=%%)|(?<!\d)){PERCENT}(?:[./:-]?{PERCENT})*+",
    Kind.DOLLAR: r"(?<!\w)\$[1-9](?![\d万億千百]|[.,]\d| [mbt]r?illion)",
    Kind.COMMENT: r"<!--.{0,500}?-->",
    Kind.TAG: _TAG,
    Kind.ESCAPE: _any(
        r"(?:\x1b|\\(?:0?33|x1[bB]|u001[bB]|e))\[[\d;?]{0,30}+[A-Za-z]|[\a\x08]",
        r"\\[A-Za-z]{1,12}\[(?:[^][\s]|\[\d+\]){1,40}+\]",  # Games: \C[2], \N[\V[1]].
        r"\\(?:u[\dA-Fa-f]{4}|x[\dA-Fa-f]{2}|[nrt](?![a-z])|[A-Za-z]++|[{}$.|!><^])",
    ),
    Kind.ENTITY: r"&(?:[A-Za-z]+|#\d+|#x[\dA-Fa-f]+);",
}
# The lookahead spares each Japanese letter a trial of every pattern.
CODE = "(?=[!-~０-９＜¥\a\x08\x1b])" + _any(*(f"(?P<{k}>{p})" for k, p in _PATTERNS.items()))
_SIGN = re.compile("[$%&*/:<@[\\\\`{|~＜¥\a\x08\x1b]")  # All but a file name have one.
_COUNTER = re.compile(rf" ?({COUNTER})(?:(?<!名)(?=[以未目間中前後])|(?![{_NOUN}]))")
_NUMERIC = re.compile(r"%\S*[diuf]$|^\d|count|num|remainder|\bn\b", re.IGNORECASE)
_STATEMENT = re.compile(
    r"\{[#/:]|\{\{[-~ ]*(?:[#/^!]|(?:else|end)[-~ ]*\}|(?:else |if|range|with) +[^\s|}])"
    r"|(?:\{%|<%|<\?(?:php)?)[-+~\s]*"
    r"(?:[}#@]|(?:end\w*|if|el(?:se|s?if)\w*|unless|for(?:each)?|while|switch|case|when|with)\b)"
    r"|\{%[-+\s]*(?:block\w*|empty|plural|load|extends|include|set|assign|macro|comment|raw)\b"
    r"|<%[^=].*\bdo\b|<\?xml"
)
_ALTERNATIVE = re.compile(r"[{<][{%?:](?:php)?[-+~\s}]*(?:else|elif|elsif|empty|plural|when|case)")


def codes(text: str) -> list[Code]:
    """The codes of a text, in order."""
    found = _marked_codes(text) if _SIGN.search(text) else []
    names = [
        name
        for name in _file_names(text)
        if not any(code.start < name.end and name.start < code.end for code in found)
    ]
    return sorted(found + names) if names else found


def _file_names(text: str) -> Iterator[Code]:
    position = 0
    for extension in _EXTENSION.finditer(text):
        dot, end = extension.span()
        stem = re.compile(_STEM, re.ASCII).search(text, max(position, dot - _LONGEST_STEM), dot)
        if stem and has_japanese(stem[0]) and not stem[0].endswith("拡張子"):
            yield Code(stem.start(), end, Kind.FILE, text[stem.start() : end])
            position = end


def _marked_codes(text: str) -> list[Code]:
    found, position = list[Code](), 0
    for choice in icu.choices(text):
        found += _simple_codes(text, position, choice.start)
        found.append(Code(choice.start, choice.end, Kind.CHOICE, text[choice.start : choice.end]))
        position = choice.end
    found += _simple_codes(text, position, len(text))
    dollars = {code.text for code in found if code.kind is Kind.DOLLAR}
    are_prices = dollars and "$1" not in dollars and not has_japanese(text)
    return [code for code in found if code.kind is not Kind.DOLLAR] if are_prices else found


def code_spans(text: str) -> list[tuple[int, int]]:
    """Where the text holds codes."""
    return [(code.start, code.end) for code in codes(text)]


def is_statement(template: str) -> bool:
    """Whether a template's code steers its output, as {% if %} does, rather than prints a word."""
    return _STATEMENT.match(template) is not None


def is_alternative(statement: str) -> bool:
    """Whether a statement starts another branch, as {% else %} does."""
    return _ALTERNATIVE.match(statement) is not None


def is_count(text: str, start: int, end: int) -> bool:
    """Whether the code at [start, end) stands for a number, as the counter after it shows."""
    counter = _COUNTER.match(text, end)
    if not counter or text[start] in "`*/~":
        return False
    # After a name, these are nouns: the %s column.
    return counter[1] not in "名本行列字点番年ページ" or bool(_NUMERIC.search(text, start, end))


def outside_codes(text: str, kept: Iterable[Code], change: Callable[[str], str]) -> str:
    """The text with `change` made to each stretch between the `kept` codes."""
    pieces, position = list[str](), 0
    for code in kept:
        pieces += change(text[position : code.start]), code.text
        position = code.end
    return "".join(pieces) + change(text[position:])


def _simple_codes(text: str, start: int, end: int) -> list[Code]:
    matches = re.compile(CODE, re.ASCII).finditer(text, start, end)  # Slow only the first time.
    return [Code(*match.span(), Kind(str(match.lastgroup)), match[0]) for match in matches]
