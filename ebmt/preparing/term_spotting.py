"""The terms of one aligned sentence: each compound noun, and the noun phrase linked to it."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from alignment.lexicon.inflection import inflect
from alignment.phrases import content_links
from alignment.trees import tags
from alignment.trees.tree import Links, Token, Tree, TreePair
from corpora.text.script import has_japanese, is_katakana
from ebmt.models.compounds import GRAMMAR_PREFIXES, GRAMMAR_SUFFIXES

_PARTS = (tags.COMMON_NOUN, tags.PROPER_NOUN, tags.PREFIX, tags.NOUN_SUFFIX)
_ADVERBIAL = (tags.ADVERBIAL_NOUN, tags.ADVERBIAL_SUFFIX)  # 場合, 現在, and the 時 of 印刷時.
_LIGHT_VERBS = ("為る", "出来る")
_INNER_WORDS = ("of", "-", "/")  # The only function words that a term may hold.
_MOST_WORDS = 5
_WORDS = re.compile(r"\w([\w /'’-]*\w)?")


class Wording(NamedTuple):
    """A term's English in one sentence."""

    key: str  # The same whatever its number, case, spaces and hyphens.
    text: str
    is_plural: bool
    is_first: bool  # In its sentence, so its capital says nothing.


class Use(NamedTuple):
    japanese: str
    is_verb: bool
    english: Wording | None  # None unless the links give it a noun phrase of its own.


def uses_in(pair: TreePair) -> Iterator[Use]:
    tokens, links = pair.japanese.tokens, content_links(pair)
    for run in _noun_runs(pair.japanese):
        is_verb = any(after.norm in _LIGHT_VERBS for after in tokens[run.stop : run.stop + 1])
        english = None if is_verb else _wording(pair, links, run)
        yield Use(pair.japanese.between(run.start, run.stop), is_verb, english)


def _noun_runs(tree: Tree) -> Iterator[range]:
    """The longest runs of nouns within a phrase, less the affixes that are only grammar."""
    tokens = tree.tokens
    for phrase in tree.phrases:
        for run in _runs(tokens, phrase.tokens):
            while run and _is_ending(tokens[run[-1]], is_alone=len(run) == 1):
                run = run[:-1]
            if run and tokens[run[0]].text in GRAMMAR_PREFIXES:
                run = run[1:]
            if (
                run
                and not _is_counter(tokens, run[0])
                and has_japanese(tree.between(run.start, run.stop))
            ):
                yield run


def _runs(tokens: Sequence[Token], phrase: Sequence[int]) -> list[range]:
    """A phrase's noun runs. A space ends one, except between loanwords: ダイアログ ボックス."""
    runs: list[range] = []
    for index in (index for index in phrase if _is_part(tokens[index])):
        before, token = tokens[index - 1], tokens[index]
        is_joined = before.end == token.start or is_katakana(before.text + token.text)
        start = runs.pop().start if runs and runs[-1].stop == index and is_joined else index
        runs.append(range(start, index + 1))
    return runs


def _is_ending(token: Token, *, is_alone: bool) -> bool:
    is_adverbial = token.tag.startswith(_ADVERBIAL) and (is_alone or len(token.text) == 1)
    return is_adverbial or token.text in GRAMMAR_SUFFIXES or token.tag.startswith(tags.PREFIX)


def _is_counter(tokens: Sequence[Token], first: int) -> bool:
    """Whether a run only goes on from a number, or from some other word."""
    return tokens[first].tag.startswith(tags.SUFFIX) or (
        first > 0 and tokens[first - 1].tag.startswith(tags.NUMERAL)
    )


def _is_part(token: Token) -> bool:
    return token.tag.startswith(_PARTS) and not (token.function or token.kind)


def _wording(pair: TreePair, links: Links, run: range) -> Wording | None:
    """The run's English noun phrase, if every word of either is linked within the other."""
    own = [(j, e) for j, e in links if j in run]
    if not own:
        return None
    sources, targets = {j for j, _ in own}, {e for _, e in own}
    span = range(min(targets), max(targets) + 1)
    english = pair.english.tokens
    if (
        len(span) > _MOST_WORDS
        or any(
            j not in sources and not pair.japanese.tokens[j].tag.startswith(tags.SUFFIX)
            for j in run
        )
        or any(e not in targets and english[e].norm not in _INNER_WORDS for e in span)
        or any(e in span and j not in run for j, e in links)
    ):
        return None
    words = english[span.start : span.stop]
    head, text = _head(words), pair.english.between(span.start, span.stop)
    has_other = any(word.kind or word.tag in ("VB", "PRP$") for word in words)
    if has_other or not head.tag.startswith("NN") or not _WORDS.fullmatch(text):
        return None
    plural = inflect(head.norm, "NNS")  # Not the lemma, which a tagger leaves plural in a name.
    key = "".join(plural if w is head else w.text.lower() for w in words if not w.function)
    return Wording(key, text, head.text.lower() == plural, span.start == 0)


def _head(words: Sequence[Token]) -> Token:
    """The last word, or the one before "of"."""
    norms = [word.norm for word in words]
    return words[norms.index("of") - 1] if "of" in norms else words[-1]
