"""Fallback options for literals, and for the groups that dates and quantities make."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from alignment.examples import columns as c
from alignment.examples.records import UNALIGNED, Origin
from alignment.examples.vocabulary import PLACEHOLDER, Vocabulary, literal_word
from alignment.lexicon.inflection import inflect
from alignment.literals import counters, kinds, writing
from alignment.trees.groups import RANGE_MARKS, counted_before, is_counting
from alignment.trees.spacing import JOIN
from alignment.trees.tree import Token
from ebmt.generator.features.ordering import is_size_of
from ebmt.generator.inputs import Input
from ebmt.generator.options.packing import OptionWord, PackedOptions, packed_option, place, slot

_MOST_STYLES = 3
# Styles that need the right words around them, which only an example can give.
_BOUND_STYLES = {writing.MODIFIER, writing.BARE, writing.CARDINAL, writing.ORDINAL, writing.NTH}
_SPELT_KINDS = {kinds.ONE, kinds.DIGIT, kinds.ORDINAL, kinds.FRACTION, kinds.MULTIPLE}
_SPELT_KINDS.update(kinds.SMALL.values())
_BEFORE_NI = dict.fromkeys((kinds.TIME, kinds.HOUR), "at")
_BEFORE_NI |= dict.fromkeys((*kinds.DATE, kinds.ERA, kinds.FISCAL), "in")
_LASTING = (kinds.DURATION, kinds.SMALL[kinds.DURATION])

Words = list[OptionWord]


class _Part(NamedTuple):
    """As much of a token as its English depends on, since a placeholder stands for the value."""

    kind: str
    lemma: str = ""


_CODED_DAY = _Part(kinds.CODE), _Part("", "日")


class LiteralOptions:
    """Makes the options, in the styles that the base's English uses most."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._packed = lru_cache(1 << 12)(self._pack)

    @cached_property
    def spells_numbers(self) -> bool:
        """Whether the base writes small numbers in words more often than in digits."""
        return self._known_styles[kinds.DIGIT][:1] == [writing.WORDS]

    def options(self, given: Input, start: int) -> Iterator[tuple[tuple[int, ...], PackedOptions]]:
        """For the literal at `start` alone, and for the group that it starts."""
        tokens, flags, end = given.tree.tokens, given.japanese[:, c.FLAGS], start + 1
        yield place(start, end), self._packed((_Part(tokens[start].kind),), "")
        is_copied = tokens[start].kind in kinds.COPIED and not is_counting(tokens[start])
        if is_copied or flags[start] & c.CONTINUES:
            return
        while end < len(tokens) and flags[end] & c.CONTINUES:
            end += 1
        group = tuple(_Part(t.kind, "" if t.kind else t.lemma) for t in tokens[start:end])
        if len(group) > 1:
            is_day = group == _CODED_DAY and start > 0 and tokens[start - 1].text == "月"
            yield place(start, end), self._packed(group[:1] if is_day else group, "")
        particle = tokens[end].text if end < len(tokens) else ""
        if particle == "に" and group[0].kind in _BEFORE_NI:
            yield place(start, end + 1), self._packed(group, "に")
        if is_counting(tokens[start]):
            yield from self._with_noun(given, group, start, end)

    def _with_noun(
        self, given: Input, group: tuple[_Part, ...], start: int, end: int
    ) -> Iterator[tuple[tuple[int, ...], PackedOptions]]:
        """The number before the noun that it counts: 3冊の本, 本を3冊, 本3冊."""
        tree, valid = given.tree, given.valid
        if len(group) > 2 or (len(group) == 2 and not counters.is_classifier(group[1].lemma)):
            return
        if end + 1 < len(tree.tokens) and tree.tokens[end].text == "の":
            phrase = tree.phrases[tree.owners()[end]]
            stop = tree.phrases[phrase.parent].head + 1
            if phrase.parent >= 0 and stop > end + 1 and valid[end + 1, stop]:
                counter, counted = tree.tokens[end - 1], tree.tokens[stop - 1]
                context = "size" if len(group) == 2 and is_size_of(counter, counted) else "の"
                yield place(start, stop, (end + 1, stop)), self._packed(group[:1], context)
        elif (noun := counted_before(tree.tokens, start)) is not None and len(group) == 2:
            first = tree.subtree_start(tree.owners()[noun])
            context = "を" if noun + 1 < start else "noun"
            if valid[first, noun + 1] and group[0].kind != kinds.ORDINAL:
                yield place(first, end, (first, noun + 1)), self._packed(group[:1], context)

    def _pack(self, group: tuple[_Part, ...], context: str) -> PackedOptions:
        """The group's wordings. A context is the に after it, or what links it to its noun."""
        wordings = self._english(group, first=int(context == "を"))
        if context == "に" and group[0].kind == kinds.HOUR:  # "At" makes a bare "seven" a time.
            styles = self._known_styles[kinds.HOUR][:_MOST_STYLES]
            wordings = [[self._literal(kinds.HOUR, style, 0)] for style in styles] or wordings
        if context == "に":
            before = self._word(_BEFORE_NI[group[0].kind], len(group), "IN")
            wordings = [[before, *words] for words in wordings]
        elif context == "size":
            wordings = [[slot(0), self._word("of", 2, "IN"), *words] for words in wordings]
        elif context:
            wordings = [[*words, slot(0)] for words in wordings]
        if group[0].kind == kinds.ORDINAL or (group[0].kind in _LASTING and len(group) == 1):
            word, tag = ("the", "DT") if group[0].kind == kinds.ORDINAL else ("for", "IN")
            wordings += [[self._word(word, UNALIGNED, tag), *words] for words in wordings]
        return PackedOptions.of(
            packed_option(Origin.LITERAL, words, cost=rank / 2)
            for rank, words in enumerate(wordings)
        )

    def _english(self, group: Sequence[_Part], first: int) -> list[Words]:
        """Best first. `first` is the link of the group's first token."""
        head, *rest = group
        mark = next((n for n, part in enumerate(group) if part.lemma in RANGE_MARKS), 0)
        if mark:
            until = self._english(group[mark + 1 :], first + mark + 1)[0]
            since = self._english(group[:mark], first)[0]
            if len(since) == 4 and len(until) == 1:  # April 1 to 3, 2024
                since, until = since[:2], until + since[2:]
            return [[*since, self._word(to, first + mark, "IN"), *until] for to in ("to", "-")]
        if head.kind in kinds.DATE:
            return [self._date([part.kind for part in group], first)]
        if rest and not rest[0].kind:
            own = list(self._counted(head, rest.pop(0), first))
        else:
            own = [[self._literal(head.kind, style, first)] for style in self._styles(head.kind)]
        if not rest:
            return own
        others = self._english(rest, first + len(group) - len(rest))
        if head.kind == kinds.RATE:
            return [words + own[0] for words in others]
        conjunction = [self._word("and", UNALIGNED + first, "CC")] * (rest[0].kind != kinds.RATE)
        return [own[0] + conjunction + others[0]]

    def _date(self, parts: list[str], first: int) -> Words:
        """In English order: April 1, 2023."""
        order = [kind for kind in (kinds.MONTH, kinds.DAY, kinds.YEAR) if kind in parts]
        words = [self._literal(kind, "", first + parts.index(kind)) for kind in order]
        words[2:2] = [self._word(JOIN + ",", UNALIGNED + first, ",")] * (len(parts) == 3)
        return words

    def _counted(self, number: _Part, counter: _Part, first: int) -> Iterator[Words]:
        is_plural = number.kind in (kinds.DIGIT, kinds.NUMBER, kinds.CODE)
        for wording in _wordings(number, counter):
            before, _, after = wording.replace("#th", "#").partition("#")
            styles = self._styles(number.kind)[:2]
            if before:
                styles = [writing.CARDINAL * (number.kind == kinds.ORDINAL)]
            elif "#th" in wording:
                styles = [writing.ORDINAL if self.spells_numbers else writing.NTH]
            tag = "NNS" if is_plural and after and "#th" not in wording else "NN"
            noun = (before or after).strip()
            nouns = [self._word(inflect(noun, tag), first + 1, tag)] if noun else []
            for style in styles:
                figure = [self._literal(number.kind, style, first)]
                yield nouns + figure if before else figure + nouns

    def _styles(self, kind: str) -> list[str]:
        usual = writing.WORDS * (kind in _SPELT_KINDS and self.spells_numbers)
        known = [s for s in self._known_styles[kind] if _BOUND_STYLES.isdisjoint(s.split("+"))]
        return list(dict.fromkeys([*known[:_MOST_STYLES], *[usual] * bool(usual or not known)]))

    @cached_property
    def _known_styles(self) -> dict[str, list[str]]:
        """Those of each kind in the base, commonest first."""
        found, vocabulary = defaultdict(list), self._vocabulary
        for word in vocabulary.words[: vocabulary.known]:
            if word[:1] == PLACEHOLDER and ":" in word and JOIN not in word:
                kind, _, style = word[1:].partition(":")
                found[kind].append(style)
        return found

    def _literal(self, kind: str, style: str, link: int) -> OptionWord:
        return self._word(literal_word(kind, style), link, "NNP" if kind in kinds.COPIED else "CD")

    def _word(self, word: str, link: int, tag: str) -> OptionWord:
        return self._vocabulary.id(word, tag), link, 0


def numeral_texts(token: Token, *, is_spelt: bool) -> list[str]:
    """The English for a numeral that is no literal, such as 1 or a lone 三, best first."""
    styles = (
        (writing.WORDS, "") if is_spelt else ("",) if token.text.isdigit() else ("", writing.WORDS)
    )
    return [writing.in_english(kinds.DIGIT, token.value, "", style) for style in styles]


def _wordings(number: _Part, counter: _Part) -> list[str]:
    """A code takes no "th", which would leave nothing of the counter."""
    found = counters.wordings(counter.lemma, is_ordinal=number.kind == kinds.ORDINAL)
    return [each for each in found if (each, number.kind) != ("#th", kinds.CODE)] or found
