"""Compare the codes of a translation with those of its source.

What a translator may do is no fault: number or reorder arguments, move an access key, translate
a link's text, add or drop emphasis, or set a name in backticks.
"""

import re
from collections import Counter
from collections.abc import Iterator

from corpora.text.markup import arguments, icu
from corpora.text.markup.access_keys import label_of, without_key
from corpora.text.markup.formatting import as_read
from corpora.text.markup.grammar import ROLE, Code, Kind, codes
from corpora.text.markup.wrappers import half_of, protected_spans, unwrap
from corpora.text.script import JAPANESE, has_japanese, narrow

_EMPHASIS = re.compile(r"</?(?:[biu]|em|strong)>", re.IGNORECASE)
_TEXT_VALUE = re.compile(r"""\s(?:alt|title|aria-label|placeholder)=(?:"[^"]*"|'[^']*')""")
_LITERAL = re.compile(rf"(?:{ROLE})?`+[~!.]*(?:[^`<]*<(?=[^`<>]+>`(?!`)))?(.*?)>?(?:\(\))?`+_*")
_TARGET = re.compile(r"(?:\]\(|<(?=[^<>]+>`))([^\s)>]+)")
_DATE_FIELDS = str.maketrans("ybBeIklPa", "YmmdHHHpA")  # Other spellings of the same field.
_ONE = re.compile(r"(?i)^(?:an?|1) |\b(?:one|once)\b")
_PRICE = re.compile(r"\$[A-Za-z]{2,3}$")  # $US
# The kinds that English must not have more of than the Japanese.
_RESERVED = (Kind.PLACEHOLDER, Kind.TEMPLATE, Kind.ADDRESS)


def code_faults(japanese: str, english: str) -> list[str]:
    """A sentence for each code that the translation lost, added or broke."""
    if not (protected_spans(japanese) or codes(english) or label_of(japanese)):
        return []
    if icu.choices(japanese):
        return list(_message_faults(japanese, english))
    japanese, english = as_read(japanese), as_read(english)
    faults = [
        *_argument_faults(japanese, english),
        *_tag_faults(japanese, english),
        *_copy_faults(japanese, english),
    ]
    if (label := label_of(japanese)) and without_key(english, label.marker) == english:
        faults.append(f"The access key {label.marker}{label.letter} is missing.")
    return list(dict.fromkeys(faults))


def _lost(code: str) -> str:
    return f"The code {code} is missing."


def _added(code: str) -> str:
    return f"The code {code} is not in the Japanese."


def _message_faults(japanese: str, english: str) -> Iterator[str]:
    """An ICU message's faults. It may change plural forms, but must parse and use each argument."""
    theirs = icu.choices(english)
    if icu.OPENING.search(english) and not theirs:
        yield "The ICU message does not parse."
        return
    wanted = icu.argument_names(japanese)
    given = icu.argument_names(english) or set(re.findall(r"\{\s*([^\s{},]+)", english))
    yield from (_lost(f"{{{name}}}") for name in sorted(wanted - given))
    yield from (_added(f"{{{name}}}") for name in sorted(given - wanted))
    for choice in theirs:
        if "other" not in choice.branches:
            yield f'The {choice.kind} of {{{choice.name}}} has no branch "other".'
    for choice in icu.choices(japanese):
        has_number = choice.number in choice.branches.get("other", "")
        shown = rf"#|\{{\s*{re.escape(choice.name)}\s*(?:\}}|,\s*number)"
        if has_number and choice.name in given and not re.search(shown, english):
            yield _lost("#")


def _argument_faults(japanese: str, english: str) -> Iterator[str]:
    if arguments.is_date_format(japanese):
        fields = {match[0][-1].translate(_DATE_FIELDS) for match in arguments.conversions(english)}
        for match in arguments.conversions(japanese):
            if match[0][-1].translate(_DATE_FIELDS) not in fields:
                yield _lost(match[0])
        return
    ours, theirs = arguments.positions(japanese), arguments.positions(english)
    yield from _mismatches(ours, theirs, may_say_one=bool(_ONE.search(english)))
    if arguments.mixes_positions(english) and not arguments.mixes_positions(japanese):
        yield "Some arguments are numbered and some are not."
    if arguments.is_printf(japanese) and not arguments.is_printf(english + " %s"):
        yield "A percent sign in a format string must be written %%."


def _mismatches(ours: dict[str, str], theirs: dict[str, str], may_say_one: bool) -> Iterator[str]:
    """The lost, added and retyped arguments. A singular may put its only number into words."""
    if may_say_one and not theirs and [code[-1] for code in ours.values()] in (["d"], ["u"]):
        return
    lost, added = (
        Counter(a.values()) - Counter(b.values()) for a, b in ((ours, theirs), (theirs, ours))
    )
    if len(ours) != len(theirs) and not (lost and added):
        yield from (*map(_lost, lost), *map(_added, added))
        return
    for key, code in ours.items():
        if key not in theirs:
            yield _lost(code)
        elif theirs[key][-1] != code[-1]:
            yield f"Argument {code} is read as {theirs[key]}. To move one, number them all."
    yield from (_added(code) for key, code in theirs.items() if key not in ours)


def _tag_faults(japanese: str, english: str) -> Iterator[str]:
    ours, theirs = _tags(japanese), _tags(english)
    # A Japanese ＜名前＞ or <名前> is prose, and its translation only looks like a tag.
    prose = re.search(f"[＜〈]|<[^<>\"'=]{{0,40}}[{JAPANESE}]", japanese)
    added = [tag for tag in theirs - ours if not (prose and re.fullmatch(r"<[\w\s]+>", tag))]
    faults = [*map(_lost, ours - theirs), *map(_added, added)]
    yield from faults
    if not faults and not prose and _unpaired(english) > _unpaired(japanese):
        yield "The tags do not pair up as they do in the Japanese."


def _tags(text: str) -> Counter[str]:
    """Count the tags, without emphasis or the attributes that a translator translates."""
    found = (code.text for code in codes(arguments.numbered(text)) if code.kind is Kind.TAG)
    return Counter(_TEXT_VALUE.sub("", tag) for tag in found if not _EMPHASIS.fullmatch(tag))


def _unpaired(text: str) -> int:
    return sum(code.kind is Kind.TAG and bool(half_of(code)) for code in codes(unwrap(text)[0]))


def _copy_faults(japanese: str, english: str) -> Iterator[str]:
    """The faults in codes that must be copied, though perhaps with other markup around them."""
    plain, wrappers = unwrap(japanese)
    ours, theirs = _copied(plain), _copied(english)
    wanted, given = (Counter(map(_content, found)) for found in (ours, theirs))
    for content, code in {_content(code): code for code in ours}.items():
        if given[content] < wanted[content] and _mentions(english, content) < wanted[content]:
            yield _lost(code.text)
    for code in {code.text: code for code in theirs}.values():
        is_prose = _PRICE.match(code.text) or (code.text.startswith("{") and "｛" in japanese)
        if code.kind in _RESERVED and not is_prose and not _mentions(japanese, code.text):
            yield _added(code.text)
    for wrapper in wrappers:
        if (target := _TARGET.search(wrapper.closing)) and target[1] not in english:
            yield f"The link to {target[1]} is missing."


def _copied(text: str) -> list[Code]:
    """The codes that are neither arguments nor tags, and hold nothing to translate."""
    return [
        code
        for code in codes(text)
        if code.kind not in (Kind.PERCENT, Kind.TAG, Kind.ENTITY, Kind.COMMENT)
        if not (code.kind is Kind.LITERAL and has_japanese(code.text))
        if not arguments.positions(code.text)
    ]


def _content(code: Code) -> str:
    """What must be found again: a literal's name, a link's target, or else all of it.

    A translator may rename a file, but not change its type.
    """
    if code.kind is Kind.FILE:
        return code.text[code.text.rindex(".") :]
    if code.kind is Kind.LITERAL and (literal := _LITERAL.fullmatch(code.text)):
        return literal[1] or code.text
    if code.kind is Kind.LINK and (target := _TARGET.search(code.text)):
        return target[1]
    return code.text.strip("*") if code.kind is Kind.EMPHASIS else code.text


def _mentions(text: str, content: str) -> int:
    """How often the text has it, whatever its spacing, and not as a part of a longer name."""
    pattern = r"\s*".join(map(re.escape, narrow(content).split()))
    before, behind = (
        r"\b" * bool(re.match(r"\w", end, re.ASCII)) for end in (content, content[-1])
    )
    return len(re.findall(before + pattern + behind, narrow(text), re.ASCII))
