"""Encoding trees and aligned pairs as the integer arrays of `columns`."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np

from alignment import literals
from alignment.examples import columns as c
from alignment.examples import copies
from alignment.examples.vocabulary import PLACEHOLDER, Numbering
from alignment.lexicon import vectors
from alignment.support.hashing import text_hash
from alignment.trees import tags
from alignment.trees.constructions import constructions
from alignment.trees.english_clauses import Labels
from alignment.trees.frames import frame_tag
from alignment.trees.groups import continuations
from alignment.trees.spacing import JOIN, first_word, spelled
from alignment.trees.tags import POTENTIAL, is_weighty
from alignment.trees.tree import Token, Tree, TreePair
from corpora.text.script import bracket_pairs, has_japanese

# The next token tells most conjugations apart. These carry a meaning of their own.
_MEANINGFUL_FORMS = (tags.IMPERATIVE, tags.VOLITIONAL, tags.HYPOTHETICAL)
_WEAK_TAGS = frozenset({"IN", "TO", "DT", "POS", "CC", "WDT", "HYPH", ",", ".", ":", "``", "''"})
_UNLINKED = (-1, -1, -1, 0, -1)  # The English columns from PARTNER to LINK.
# For a pair added on its own, with no counts to go by.
_LINKED_COST, _UNLINKED_COST = 15, 35


def match_key(token: Token) -> str:
    """The text by which patterns match a token."""
    if token.kind:
        return PLACEHOLDER + token.kind
    form = token.form.removeprefix(POTENTIAL)
    return token.norm + POTENTIAL * (form != token.form) + form * (form in _MEANINGFUL_FORMS)


def match_keys_of(norm: str) -> list[str]:
    """Every `match_key` that a word can have, in one form or another."""
    return [norm + can + form for can in ("", POTENTIAL) for form in ("", *_MEANINGFUL_FORMS)]


def encode_japanese(tree: Tree, chain_predicates: Iterable[int] = ()) -> np.ndarray:
    """A Japanese tree as an array, with no links. Shape: (tokens, JAPANESE_WIDTH)."""
    rows, chained = [], set(chain_predicates)
    for index, phrase in enumerate(tree.phrases):
        label = text_hash(phrase.label)
        above = tree.phrases[phrase.parent].head if phrase.parent >= 0 else -1
        for position in phrase.tokens:
            word, flags, category, norm, tag, vector = _token_columns(tree.tokens[position])
            head = phrase.head
            if position == head:
                flags, head = flags | c.HEADS_PHRASE | c.CHAIN_VERB * (index in chained), above
            flags |= c.STARTS_PHRASE * (position == phrase.tokens[0])
            rows.append([word, flags, head, -1, -1, -1, 0, category, norm, tag, label, vector])
    for position in continuations(tree.tokens):
        rows[position][c.FLAGS] |= c.CONTINUES
    for start, end, _ in constructions(tree.tokens):
        for position in range(start + 1, end):
            rows[position][c.FLAGS] |= c.CONTINUES
    for opening, closing in bracket_pairs([token.norm for token in tree.tokens]):
        if closing > opening + 1:
            rows[opening][c.PARTNER], rows[closing][c.PARTNER] = closing, opening
    return np.array(rows, np.int32).reshape(-1, c.JAPANESE_WIDTH)


def _token_columns(token: Token) -> tuple[int, ...]:
    key = (token.norm, token.tag, token.form, token.function, token.kind)
    return _cached_columns(*key)


@lru_cache(1 << 17)
def _cached_columns(norm: str, tag: str, form: str, function: bool, kind: str) -> tuple[int, ...]:
    token = Token("", 0, "", norm, tag, form, "", function, kind)
    flags = c.CONTENT * (not function) | c.LITERAL * bool(kind)
    flags |= c.WEIGHTY * is_weighty(token) | c.ENDS_SENTENCE * (norm in ("。", "?", "!"))
    flags |= c.PRONOUN * (tag == tags.PRONOUN)
    key = match_key(token)
    word = norm.partition("`")[0] or "`" if kind == literals.CODE else norm  # A role's name.
    return (
        text_hash(key),
        flags,
        _category(token),
        text_hash(word if kind else key),
        text_hash(kind or f"{tag} {form} {function}"),
        -1 if kind else vectors.row_of(norm),
    )


def _category(token: Token) -> int:
    if token.form:
        finite = token.form.endswith((tags.TERMINAL, tags.ATTRIBUTIVE, *_MEANINGFUL_FORMS[:2]))
        return c.FINITE if finite else c.STEM
    if token.tag.startswith(tags.PUNCTUATION):
        return c.PUNCTUATION
    if token.tag in (tags.CONJUNCTIVE_PARTICLE, tags.FINAL_PARTICLE):
        return c.CLAUSE_PARTICLE
    if token.tag.startswith(tags.PARTICLE):
        return c.GENITIVE if token.norm == "の" else c.CASE
    return c.NOUN if token.tag.startswith((tags.NOUN, tags.PRONOUN, tags.SUFFIX)) else c.OTHER


def english_words(pair: TreePair) -> list[str]:
    """The English as examples hold it: with joiners, and placeholders for copied literals."""
    words = spelled(pair.english)
    for source, target in pair.links:
        literal, copy = pair.japanese.tokens[source], pair.english.tokens[target]
        if literal.kind and copies.is_copy(literal, copy):
            word = words[target]
            words[target] = word.replace(word.strip(JOIN), copies.placeholder(literal, copy))
    return words


def encode_pair(
    pair: TreePair, vocabulary: Numbering, labels: Sequence[Labels]
) -> tuple[np.ndarray, np.ndarray]:
    """Both sides of an aligned pair, with their links. `labels` are the English `word_labels`."""
    source = encode_japanese(pair.japanese).tolist()
    words, tokens = english_words(pair), pair.english.tokens
    if (first := first_word(pair.english)) >= 0:
        words[first] = vocabulary.truecase(words[first])
    heads = _token_heads(pair.english)
    target = [
        [
            vocabulary.id(word, token.tag),
            c.CONTENT * (not token.function),
            head,
            *_UNLINKED,
            frame_tag(**shown),
        ]
        for word, token, head, shown in zip(words, tokens, heads, labels, strict=True)
    ]
    for opening, closing in bracket_pairs([token.text for token in tokens]):
        target[opening][c.PARTNER], target[closing][c.PARTNER] = closing, opening
    explained, qualifiers = set(), copies.qualifiers(pair.english)
    for i, j in pair.links:
        token, word = pair.japanese.tokens[i], tokens[j]
        if token.kind and not (PLACEHOLDER in words[j] and copies.is_copy(token, word)):
            continue
        _link(source[i], j)
        _link(target[j], i)
        source[i][c.FLAGS] |= c.SAID * (word.tag not in _WEAK_TAGS)
        target[j][c.FLAGS] |= c.LITERAL * bool(token.kind)
        if (
            target[j][c.LINK] < 0
            or token.kind
            or (not token.function and PLACEHOLDER not in words[j])
        ):
            target[j][c.LINK] = i
        if copies.explains(token, word, is_unpaired=source[i][c.PARTNER] < 0) or (
            j in qualifiers and copies.may_qualify(pair.japanese, i)
        ):
            explained.add(j)
    for j, word in enumerate(tokens):
        is_foreign = PLACEHOLDER in word.text or JOIN in word.text or has_japanese(word.text)
        is_fact = copies.needs_explaining(word, is_unpaired=target[j][c.PARTNER] < 0)
        if is_foreign or (j not in explained and (is_fact or j in qualifiers)):
            target[j][c.FLAGS] |= c.STRAY
        if word.text == "(" and (target[j][c.LOW] < 0 or source[target[j][c.LOW]][c.PARTNER] < 0):
            target[j][c.FLAGS] |= c.GLOSS
    _affiliate(target)
    for row in source + target:
        row[c.COST] = _LINKED_COST if row[c.LOW] >= 0 else _UNLINKED_COST
    return (
        np.array(source, np.int32).reshape(-1, c.JAPANESE_WIDTH),
        np.array(target, np.int32).reshape(-1, c.ENGLISH_WIDTH),
    )


def _link(row: list[int], other: int) -> None:
    row[c.LOW] = other if row[c.LOW] < 0 else min(row[c.LOW], other)
    row[c.HIGH] = max(row[c.HIGH], other)


def _token_heads(tree: Tree) -> list[int]:
    heads = [-1] * len(tree.tokens)
    for phrase in tree.phrases:
        for token in phrase.tokens:
            heads[token] = phrase.head
        heads[phrase.head] = tree.phrases[phrase.parent].head if phrase.parent >= 0 else -1
    return heads


def _affiliate(target: list[list[int]]) -> None:
    """Affiliate each unaligned word with the token of its head, if near, or else of a neighbour."""
    links = [row[c.LINK] for row in target]
    for index, row in enumerate(target):
        if links[index] < 0:
            own = [links[row[c.HEAD]]] if max(0, index - 2) <= row[c.HEAD] <= index + 4 else []
            near = own + links[index:] + links[index::-1]
            row[c.LINK] = next((link for link in near if link >= 0), 0)
