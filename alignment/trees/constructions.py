"""Constructions: runs of tokens that state a fact together, such as なければならない.

They are listed in constructions.tsv, whose columns are:

- pattern: a regular expression over the text, which must start and end between tokens.
- follows: the kinds of host that it attaches to (see `_hosts`). A `word` stands alone, an
  `opening` starts a sentence, and a `prefix` attaches to what follows it.
- first tag: what its first token must be, by a name in `tags`.
- needs: the facts that English must show. `must|need` is met by either.
- allows: other facts that English may show for it.
- frame: the decisions by which a clause frame says it; `plain` if any frame does.
- English: its renderings. X stands for the host, VB, VBN or VBG for a form of its verb.
  Y stands for a causee before it.
"""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from alignment.literals import CODE, kinds
from alignment.trees import tags
from alignment.trees.facts import Fact, facts_named
from alignment.trees.groups import continuations, is_counter
from alignment.trees.tree import Token
from corpora.text.script import is_katakana

TABLE = Path(__file__).with_suffix(".tsv")
WORD, OPENING, PREFIX, CAUSEE = "word", "opening", "prefix", "causee"
_NO = "(?:な|無)(?:い|かっ|く|けれ)"
_GOOD = "(?:いい|(?:よ|良|よろし)(?:い|かっ))"
_MACROS = {
    "<NOT>": "(?:ない|なかっ|なく|なけれ|ません|ず|ぬ|ん)",
    "<NO>": _NO,
    "<NONE>": f"(?:{_NO}|(?:あり|ござい)ません)",
    "<BE>": "(?:ある|あり|あっ|あれ|ござい)(?!ません)",
    "<CAN>": "(?:でき|出来)[るれ]?",
    "<GOOD>": _GOOD,
    "<FINE>": f"(?:{_GOOD}|(?:構|かま)(?:わない|いません)|結構|大丈夫|差し支え(?:ない|ありません))",
    "<END>": "(?=[。!」]|$)",
}
_NOMINAL = tags.NOUN, tags.PRONOUN, tags.SUFFIX, tags.NA_ADJECTIVE, tags.CLOSING_BRACKET
ADJECTIVES = tags.ADJECTIVE, tags.GENERAL_NA_ADJECTIVE
_VOICES = "せる", "させる", "れる", "られる"
_DURATIONS = kinds.DURATION, kinds.SMALL[kinds.DURATION]
_MOMENTS = *kinds.DATE, kinds.TIME, kinds.HOUR
_TIME_UNIT = re.compile("(?:[秒分日週年]|[かヶカヵケ]月)間?|時間|世紀")
_RECEIVING = frozenset("貰う 頂く 借りる 習う 教わる".split())
_PEOPLE = frozenset(
    "さん 君 ちゃん 様 氏 私 僕 彼 彼女 母 父 親 母親 父親 子供 息子 娘 学生 生徒 部下 "
    "兄 姉 弟 妹 人 者 員 達 客 先生 上司 友達 警察".split()
)


class Entry(NamedTuple):
    """A row of the table."""

    pattern: re.Pattern[str]
    follows: frozenset[str]
    tag: str
    negates: bool
    needs: tuple[int, ...]  # Besides negation. Each is a set of facts, of which any will do.
    allows: int  # With all that it needs.
    frame: dict[str, list[str]] | None  # None if no frame can say it.
    english: tuple[str, ...]

    @property
    def commands(self) -> bool:
        """Whether English may say it by the imperative, which no word shows."""
        return "imperative" in (self.frame or {}).get("mood", ())

    @property
    def is_bound(self) -> bool:
        """Whether it is part of the phrase before it."""
        return not self.follows & {WORD, OPENING, PREFIX}


class Construction(NamedTuple):
    """An entry at work on tokens [start, end)."""

    start: int
    end: int
    entry: Entry


@lru_cache(512)  # Parsing, encoding, generating and checking each ask.
def constructions(tokens: tuple[Token, ...]) -> tuple[Construction, ...]:
    """The constructions of a sentence, from left to right. They do not overlap."""
    texts = [
        "\0" if token.kind else token.text if token.norm not in "?!" else token.norm
        for token in tokens
    ]
    for position in continuations(tokens):  # A counter belongs to its number.
        texts[position] = "\0"
    text, offsets = "".join(texts), [0, *accumulate(map(len, texts))]
    boundaries = {offset: index for index, offset in enumerate(offsets)}
    (entries, any_entry), found, index = _table(), list[Construction](), 0
    while index < len(tokens):
        start, index = index, index + 1
        if first := any_entry.match(text, offsets[start]):
            hosts = set(_hosts(tokens, start))
            for entry in entries[(first.lastindex or 1) - 1 :]:
                if (
                    not hosts.isdisjoint(entry.follows)
                    and (match := entry.pattern.match(text, offsets[start]))
                    and match.end() in boundaries
                    and tokens[start].tag.startswith(entry.tag)
                ):
                    index = boundaries[match.end()]
                    found.append(Construction(start, index, entry))
                    break
        if tags.POTENTIAL in tokens[start].form and not (found and found[-1].end > start):
            found.append(Construction(start, index, _potential()))
    return tuple(_with_shika(tokens, found))


def _hosts(tokens: tuple[Token, ...], start: int) -> Iterator[str]:
    """The kinds of host that the token before `start` is."""
    yield WORD
    if start + 1 < len(tokens) and tokens[start + 1].tag.startswith(_NOMINAL):
        yield PREFIX
    if not start or tokens[start - 1].norm in ("。", "「"):
        yield OPENING
        return
    host, before = tokens[start - 1], tokens[max(0, start - 2)]
    yield "any"
    if host.form:
        yield "verb"
        if (host.tag.startswith(tags.VERB) or host.norm in _VOICES) and host.form.endswith(
            (tags.TERMINAL, tags.ATTRIBUTIVE)
        ):
            yield "plain"
    elif host.tag.startswith(_NOMINAL):
        yield "noun"
        if not (host.value[:1].isdigit() or before.value[:1].isdigit()):
            yield "uncounted"
    if host.tag == tags.CASE_PARTICLE or host.text == "で":
        yield "marked"
    is_counted_code = before.kind == CODE and is_counter(before, host)
    if host.kind or host.tag == tags.PRONOUN or is_counted_code:
        yield "code"
    if _is_duration(tokens[:start]):
        yield "duration"
    if host.kind in _MOMENTS:
        yield "moment"
    is_stem = host.form.endswith(tags.CONTINUATIVE) and host.tag.startswith(tags.VERB)
    is_polite = before.norm == "御" and before is not host
    if host.tag.startswith(tags.VERBAL_NOUN) or (is_polite and is_stem):
        yield "action"
    if is_polite and is_stem:
        yield "polite"
    if tokens[start].text == "より" and any(t.tag.startswith(ADJECTIVES) for t in tokens[start:]):
        yield "compared"
    if tokens[start].text == "に" and host.tag.startswith(_NOMINAL):
        yield from _roles(host, tokens[start + 1 :])


def _is_duration(tokens: tuple[Token, ...]) -> bool:
    """Whether they end in a length of time that is counted from now, unlike 会議の3日."""
    *rest, last = tokens
    if _TIME_UNIT.fullmatch(last.text) and rest and rest[-1].tag == tags.NUMERAL:
        rest.pop()
    elif last.kind not in _DURATIONS:
        return False
    return not (rest and (rest[-1].text in ("の", "より") or rest[-1].form))


def _roles(host: Token, rest: tuple[Token, ...]) -> Iterator[str]:
    """What a noun with に is to the next verb, where English cannot say "to" or "in"."""
    first = next((n for n, token in enumerate(rest) if token.tag.startswith(tags.VERB)), len(rest))
    verb, *auxiliaries = [token.norm for token in rest[first : first + 3]] or [""]
    is_person = host.norm in _PEOPLE or host.tag.startswith(tags.PERSON)
    if (is_person or is_katakana(host.text)) and verb in _RECEIVING:
        yield "source"
    if {"れる", "られる"} & {*auxiliaries}:
        yield "agent" if is_person else "passive"
    elif is_person and {"せる", "させる", "貰う"} & {*auxiliaries}:
        yield CAUSEE


def _with_shika(tokens: tuple[Token, ...], found: list[Construction]) -> Iterator[Construction]:
    """Take the negation out of a negative after しか: 小銭しかない says that there is some."""
    is_open = False
    for each in found:
        if is_open and each.entry.negates:
            english = ("X",) if each.entry.is_bound else ("there is", "have")
            entry = each.entry._replace(negates=False, allows=0, frame={}, english=english)
            each, is_open = each._replace(entry=entry), False
        is_open = is_open or (tokens[each.start].text == "しか" and each.end == each.start + 1)
        yield each


@cache
def _potential() -> Entry:
    """A potential verb, such as 読める, is a construction in one token."""
    return _entry("", WORD, "", "can", "may want", "modal=can", "can VB")


@cache
def _table() -> tuple[list[Entry], re.Pattern[str]]:
    """The entries, and one pattern with a group for each.

    The group comes last, since `re` passes quickly over a branch that starts with a letter.
    """
    lines = TABLE.read_text("utf-8").splitlines()
    entries = [_entry(*line.split("\t")) for line in lines if not line.startswith("#")]
    return entries, re.compile("|".join(f"(?:{entry.pattern.pattern})()" for entry in entries))


def _entry(
    pattern: str,
    follows: str,
    tag: str = "",
    needs: str = "",
    allows: str = "",
    frame: str = "",
    english: str = "",
) -> Entry:
    needed = [facts_named(group) for group in needs.split()]
    decisions = (part.partition("=") for part in frame.split("; "))
    return Entry(
        pattern=re.compile(re.sub("<[A-Z]+>", lambda macro: _MACROS[macro[0]], pattern)),
        follows=frozenset(follows.split()),
        tag=getattr(tags, tag) if tag else "",
        negates=Fact.NOT in needed,
        needs=tuple(group for group in needed if group != Fact.NOT),
        allows=facts_named(f"{needs} {allows}"),
        frame={name: values.split("|") for name, _, values in decisions if values}
        if frame
        else None,
        english=tuple(english.split("; ")) if english else (),
    )
