"""Fallback options, from the dictionary, literals and grammar, so that every token has one."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice

import numpy as np
from msgspec.structs import replace

from alignment.examples import columns as c
from alignment.examples.records import Origin
from alignment.examples.vocabulary import Vocabulary
from alignment.lexicon.word_forms import is_countable, singular_of
from alignment.trees import tags
from alignment.trees.frames import MODALS, RELATION_OF, frame_tag
from alignment.trees.morphemes import READING
from alignment.trees.spacing import JOIN
from alignment.trees.tree import Token
from corpora.text.script import has_japanese
from ebmt.generator.inputs import Input
from ebmt.generator.options.glosses import NOUN_TAGS, Wording, read_aloud, senses_of, wordings
from ebmt.generator.options.literals import LiteralOptions, numeral_texts
from ebmt.generator.options.packing import OptionWord, PackedOptions, packed_option, place, slot
from ebmt.generator.options.senses import contexts
from ebmt.models.domain import Domain

Placed = tuple[tuple[int, ...], PackedOptions]

_WELL_KNOWN = 8  # Examples alone serve a word that is in this many sentences.
_MULTIPLE = re.compile("twice|doubl")
_POSSESSIVE = re.compile(r"(?<=\w)'s\b")
_MOST_TOKENS = 4  # In a headword.
_BRACKETS = {
    **dict.fromkeys('「『“‘"｢', ('"~', '~"')),
    **dict.fromkeys("[【〔", ("[~", "~]")),
    **dict.fromkeys("〈《", ("<~", "~>")),
    "(": ("(~", "~)"),
    "{": ("{~", "~}"),
}
# "~" stands for the joiner, and "" for no English.
_PUNCTUATION = {
    "。": ["~.", "~?"], "、": ["~,", ""], ",": ["~,", ""], "・": ["", "~,", "and"], "...": ["~..."],
    "〜": ["-"], "~": ["-"], "」": ['~"'], "』": ['~"'], "「": ['"~'], "『": ['"~'], "(": ["(~"],
    **{symbol: ["~" + symbol] for symbol in ".!?:;%)"},
    READING: [""],
}  # fmt: skip
_PARTICLES = {  # Those that state no fact. The others are constructions.
    "の": ["of"], "に": ["to", "in"], "で": ["in", "with"], "へ": ["to"], "と": ["and", "with"],
    "や": ["and"], "だ": ["is"], "です": ["is"],
}  # fmt: skip
_PRESENT, _PAST = frame_tag(tense="present"), frame_tag(tense="past")
_PENN_FRAME_TAGS = {"VBZ": _PRESENT, "VBP": _PRESENT, "VBD": _PAST}
WORD_FRAME_TAGS = {
    "is": _PRESENT, "has": _PRESENT, "do": _PRESENT, "did": _PAST,
    "make": _PRESENT, "made": _PAST, "had": _PAST,
    "will": frame_tag(tense="future"), "cannot": frame_tag(tense="base", modal="can"),
    "not": frame_tag(polarity="negative"), JOIN + "?": frame_tag(ending="?"),
    **{word: frame_tag(tense="base", modal=word) for word in MODALS},
    **{word: frame_tag(subject=word) for word in ("I", "we", "you", "there")},
    **{word: frame_tag(connective=word) for word in RELATION_OF if word not in ("or", "as")},
}  # fmt: skip


class Fallbacks:
    """Makes fallback options, and caches them by word."""

    def __init__(self, vocabulary: Vocabulary, domain: Domain) -> None:
        self._vocabulary, self._domain = vocabulary, domain
        self._senses = lru_cache(1 << 13)(senses_of)
        self._function = lru_cache(1 << 12)(self._function_options)
        self._literals = LiteralOptions(vocabulary)
        self._content = lru_cache(1 << 17)(self._content_options)

    def options(
        self, given: Input, frequencies: Sequence[int], served: Sequence[bool]
    ) -> Iterator[Placed]:
        """The fallback options of an input. `served` says which tokens have an example alone."""
        tokens, japanese, valid = given.tree.tokens, given.japanese, given.valid
        partners = japanese[:, c.PARTNER].tolist()
        chain_verbs = (japanese[:, c.FLAGS] & c.CHAIN_VERB).tolist()
        has_content = not all(token.function for token in tokens)
        words = tuple([replace(token, start=0, form="") for token in tokens])  # Alike anywhere.
        is_content = japanese[:, c.FLAGS] & c.CONTENT != 0
        near = contexts(np.where(is_content, japanese[:, c.VECTOR], -1))
        for i, token in enumerate(tokens):
            if partners[i] > i:
                yield place(i, partners[i] + 1, (i + 1, partners[i])), self._brackets(token.norm)
            elif token.kind:
                yield from self._literals.options(given, i)
            elif token.function and (has_content or not has_japanese(token.text)):
                yield place(i, i + 1), self._function(token.norm)
                yield from self._named(tokens, i, valid) if token.norm == READING else ()
            else:
                brief = frequencies[i] >= _WELL_KNOWN and not chain_verbs[i]
                yield from self._headwords(words, i, valid, near[i], brief, brief and served[i])

    def worded(self, found: Iterable[Wording], link: int) -> PackedOptions:
        """Pack wordings as options, with every word linked to the pattern's token `link`."""
        packed, id_of = [], self._vocabulary.id
        for text, tag, origin, cost in found:
            is_own_form = tag != "NNS" or origin == Origin.GLOSSARY
            if not (is_own_form or is_real_plural(text, self._vocabulary)):
                continue
            words = (_POSSESSIVE.sub(f" {JOIN}'s", text) if "'" in text else text).split()[:20]
            head = 0 if tag[0] == "V" else len(words) - 1
            penn = ["IN" if tag[0] == "V" else "NNP" if tag == "NNP" else "NN"] * len(words)
            penn[head] = tag
            ids = [
                (id_of(word, each), link, _PENN_FRAME_TAGS.get(each, 0))
                for word, each in zip(words, penn, strict=True)
            ]
            packed.append(packed_option(origin, ids, head=head, cost=cost))
        return PackedOptions.of(packed)

    def _headwords(
        self,
        words: tuple[Token, ...],
        i: int,
        valid: np.ndarray,
        near: np.ndarray,
        brief: bool,
        skips: bool,
    ) -> Iterator[Placed]:
        """Options for each headword at `i`. Token `i` alone has one if `brief`, none if `skips`."""
        is_counted = i > 0 and bool(words[i - 1].value)
        for j in range(i + 1 + skips, min(i + _MOST_TOKENS, len(words)) + 1):
            is_alone = j == i + 1
            if not is_alone and (words[j - 1].kind or not has_japanese(words[j - 1].text)):
                break
            if is_alone or valid[i, j]:
                before_suru, favourite = is_before_suru(words, j), 0
                if is_alone and not brief:
                    senses = self._senses(words[i:j], before_suru, self._domain)
                    favourite = senses.favourite(near) if senses else 0
                context = before_suru, is_counted, brief and is_alone, favourite
                if packed := self._content(words[i:j], *context):
                    yield place(i, j), packed

    def _content_options(
        self,
        tokens: tuple[Token, ...],
        before_suru: bool,
        is_counted: bool,
        brief: bool,
        favourite: int,
    ) -> PackedOptions | None:
        if len(tokens) == 1 and tokens[0].value:
            numerals = numeral_texts(tokens[0], is_spelt=self._literals.spells_numbers)
            found = [Wording(text, "CD", Origin.DICTIONARY, 0) for text in numerals]
        else:
            most = 1 if brief and not is_counted else None
            senses = self._senses(tokens, before_suru, self._domain)
            every = wordings(tokens, senses, before_suru=before_suru, favourite=favourite)
            found = list(islice(every, most))
        if len(tokens) > 1 and tokens[-1].tag.startswith((tags.AUXILIARY, tags.PARTICLE)):
            # しない is not the bamboo sword 竹刀.
            found = [each for each in found if not each.tag.startswith("NN")]
        if not found:
            return None
        if is_counted:  # 倍 alone is "twice", but after a number that would be a second one.
            found = [each for each in found if not _MULTIPLE.search(each.text)] or found
        head = max(k for k, token in enumerate(tokens) if not (k and token.function))
        return self.worded(found[:1] if brief else found, head)

    def _named(self, tokens: Sequence[Token], reading: int, valid: np.ndarray) -> Iterator[Placed]:
        """Options that romanise a name, or a sentence's first nouns, by the reading after it."""
        start = end = reading - (tokens[reading - 1].norm == "(")
        while (
            start
            and end - start < 6
            and tokens[start - 1].tag.startswith(NOUN_TAGS)
            and not tokens[start - 1].kind
        ):
            start -= 1
        is_name = start == 0 or any(
            token.tag.startswith(tags.PROPER_NOUN) for token in tokens[start:end]
        )
        if start < end and is_name and valid[start, end]:
            yield place(start, end), self.worded(read_aloud(tokens[reading]), end - start - 1)

    def _function_options(self, norm: str) -> PackedOptions:
        if norm in _PUNCTUATION:
            texts = [text.replace("~", JOIN) for text in _PUNCTUATION[norm]]
        else:
            texts = (
                ["", *_PARTICLES.get(norm, ())]
                if has_japanese(norm)
                else [norm * (norm[:1] not in " \u3099\u309a")]
            )
        return PackedOptions.of(
            packed_option(Origin.GRAMMAR, self._ids(text.split(), 0), unlinked=not text)
            for text in texts
        )

    def _brackets(self, opening: str) -> PackedOptions:
        before, behind = (text.replace("~", JOIN) for text in _BRACKETS[opening])
        return packed_option(
            Origin.GRAMMAR, [*self._ids([before], 0), slot(0), *self._ids([behind], 1)], head=1
        )

    def _ids(self, words: Sequence[str], link: int, tag: str = "other") -> list[OptionWord]:
        return [
            (self._vocabulary.id(word, tag), link, WORD_FRAME_TAGS.get(word, 0)) for word in words
        ]


def is_real_plural(phrase: str, vocabulary: Vocabulary) -> bool:
    """Whether each plural in a phrase is a countable noun's or in the base: no "longevities"."""
    return all(
        is_countable(singular) or vocabulary.id(word, "NNS") < vocabulary.known
        for word in phrase.split()
        if (singular := singular_of(word))
    )


def is_before_suru(tokens: Sequence[Token], position: int) -> bool:
    """Whether the noun that ends here is used as a verb."""
    return position < len(tokens) and tokens[position].norm in (
        "為る",
        "出来る",
        "致す",
        "下さる",
        "頂く",
        "為さる",
        "申し上げる",
        "可能",
        "不可",
    )
