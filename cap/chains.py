"""C → VP → P chains in a Japanese tree: a noun, its predicate, and the noun they describe.

Learning and matching both find their chains here, so that they agree on every key.
"""

import re
from collections.abc import Iterator
from itertools import filterfalse
from typing import NamedTuple

from alignment.trees import tags
from alignment.trees.tree import Token, Tree
from cap.marks import mark_of
from cap.nouns import Noun, is_nominal, noun_of
from cap.prototypes import DATE

Span = tuple[int, int]  # Tokens [start, end).

# Nouns of position, with the prepositions that say them.
POSITIONS = {
    "上": "on above over", "下": "under below beneath", "中": "in inside within among",
    "外": "outside", "近く": "near by", "側": "near by beside", "隣": "beside by",
    "横": "beside by", "後ろ": "behind", "裏": "behind", "周り": "around", "回り": "around",
}  # fmt: skip

_VERB_TAGS = (tags.VERB, tags.VERB_SUFFIX)
_ADJECTIVE_TAGS = (tags.ADJECTIVE, tags.GENERAL_NA_ADJECTIVE, tags.ADJECTIVE_SUFFIX)
_ATTRIBUTIVE = (tags.ATTRIBUTIVE, tags.TERMINAL)  # Spelled alike, so Sudachi confuses them.
# These make a clause of the verb before them. It does not describe them.
_FORMAL_NOUNS = re.compile(
    "こと|事|物|為|際|時|場合|後|前|間|上|中|内|うち|頃|筈|訳|積もり|予定|所|通り|侭|度|限り|以上|以前"
    "|以外|他|外|一方|結果|必要|可能性|ほど|よう|方|直後|直前|途中|最中|かわり|代わり|御陰|せい|見込み"
    "|方針|恐れ|由|旨|故"
)
# With these verbs a particle is only a longer particle: に関する is "about".
_COMPOUND_PARTICLES = re.compile("と言う|に(因る|よる|関する|対する|於く|おく|つく|就く|渡る|亘る)")
# The endings of a further argument that English can put after a noun, with no verb to hang it on.
_OBLIQUE = re.compile("(に|で|から|まで|と|以来)も?")
# A wish, duty or likeness, which no reader could infer.
_MODAL = frozenset({"たい", "たがる", "べし", "様", "よう", "そう", "らしい", "みたい"})


class End(NamedTuple):
    """One end of a chain, C or P, with its place in the tree."""

    phrase: int
    words: tuple[int, ...]  # Its content tokens.
    span: Span  # With its modifiers, as far as they lie inside the chain, and no particles.
    noun: Noun

    @property
    def is_bare(self) -> bool:
        """Whether it has no modifiers."""
        return self.words == tuple(range(*self.span))


class Chain(NamedTuple):
    """A noun C, the VP that it is an argument of, and the noun P that the VP describes."""

    child: End
    predicate: int
    parent: End
    key: str  # C's particle, the verb, and the endings that give tense, voice and polarity.
    position: str  # The 上 of 机の上にある本, where C is 机. Or "".
    verb: str  # The dictionary form.
    middle: str  # As written, from C's particle to the end of the VP: で開かれた.
    others: tuple[int, ...]  # The VP's farther children.
    others_are_oblique: bool
    may_be_inferred: bool  # Not a negated verb, nor the ある of 行ったことがある.


def keys(tree: Tree) -> list[str]:
    """The keys of the CAPs that could match the tree."""
    return sorted({chain.key for chain in chains(tree) if chain.others_are_oblique})


def chain_predicates(tree: Tree) -> list[int]:
    """The phrases whose verb only a CAP may leave unsaid."""
    return [predicate for predicate, _ in _predicates(tree)]


def is_predicate(tree: Tree, phrase: int, *, has_child: bool) -> bool:
    """Whether a phrase is a VP: it has a verb, or an adjective with an argument."""
    if mark := mark_of(tree.phrases[phrase]):
        return mark != "not-vp"
    head, words = tree.head(phrase), tree.words(phrase)
    if head.tag.startswith(_ADJECTIVE_TAGS):
        return has_child
    return head.tag.startswith(_VERB_TAGS) or _suru(head, words) is not None


def verb_phrases(tree: Tree) -> list[int]:
    children = enumerate(tree.children())
    return [index for index, below in children if is_predicate(tree, index, has_child=bool(below))]


def chains(tree: Tree) -> Iterator[Chain]:
    """The chain through each VP that has one. C is the VP's nearest child."""
    for predicate, (*others, child) in _predicates(tree):
        phrase = tree.phrases[predicate]
        landmark = _landmark(tree, child)
        first = _end(tree, child if landmark is None else landmark, tree.subtree_start(child))
        last = _end(tree, _described(tree, predicate), phrase.end)
        if first is None or last is None:
            continue
        middle = [
            token for token in tree.tokens[first.span[1] : phrase.end] if token.tag != tags.COMMA
        ]
        yield Chain(
            child=first,
            predicate=predicate,
            parent=last,
            key=_key(middle if landmark is None else middle[1:]),
            position="" if landmark is None else tree.head(child).norm,
            verb=_dictionary_form(tree, predicate),
            middle="".join(token.text for token in middle),
            others=tuple(others),
            others_are_oblique=all(_is_oblique(tree, other) for other in others),
            may_be_inferred=_may_be_inferred(tree.head(predicate), middle)
            and (first.is_bare or not _is_formal(tree, first.phrase)),
        )


def is_attributive(tree: Tree, predicate: int) -> bool:
    """Whether a VP is in the form that describes a noun. One that ends in という only quotes."""
    words = tree.words(predicate)
    ending = next(filterfalse(tags.is_punctuation, reversed(words)), words[-1])
    return ending.form.endswith(_ATTRIBUTIVE) and not (ending.function and ending.norm == "言う")


def _predicates(tree: Tree) -> Iterator[tuple[int, list[int]]]:
    """Each VP that has children and describes a noun, with those children."""
    for index, children in enumerate(tree.children()):
        parent = tree.phrases[index].parent
        if children and parent >= 0 and is_predicate(tree, index, has_child=True):
            particle = tree.words(children[-1])[-1].norm
            if (
                is_attributive(tree, index)
                and _is_noun_phrase(tree, parent)
                and not _is_formal(tree, parent)
                and not _COMPOUND_PARTICLES.fullmatch(particle + tree.head(index).norm)
            ):
                yield index, children


def _landmark(tree: Tree, child: int) -> int | None:
    """The noun that an argument such as 上に is relative to. English has a preposition for 上."""
    position, *particles = tree.words(child)
    is_position = position.norm in POSITIONS and all(word.function for word in particles)
    is_owned = tree.children()[child] == [child - 1] and tree.words(child - 1)[-1].norm == "の"
    return child - 1 if is_position and is_owned else None


def _described(tree: Tree, predicate: int) -> int:
    """The noun that a VP describes. Parsers often take the 彼 of 東京にある彼の家 for it."""
    noun = tree.phrases[predicate].parent
    is_possessive = tree.head(noun).tag == tags.PRONOUN and tree.words(noun)[-1].norm == "の"
    return noun + 1 if is_possessive and tree.phrases[noun].parent == noun + 1 else noun


def _end(tree: Tree, index: int, start: int) -> End | None:
    phrase = tree.phrases[index]
    words = tuple(token for token in phrase.tokens if not tree.tokens[token].function)
    if not words or not _is_noun_phrase(tree, index) or not is_nominal(tree.tokens[words[-1]]):
        return None
    end = words[-1] + 1
    while end < phrase.end and tree.tokens[end].tag == tags.CLOSING_BRACKET:
        end += 1
    return End(index, words, (start, end), noun_of([tree.tokens[word] for word in words]))


def _is_noun_phrase(tree: Tree, phrase: int) -> bool:
    return is_nominal(tree.head(phrase)) and not is_predicate(tree, phrase, has_child=False)


def _is_oblique(tree: Tree, phrase: int) -> bool:
    """Whether an argument tells when, where or with what. A subject or object needs its verb."""
    words = [word for word in tree.words(phrase) if not tags.is_punctuation(word)]
    noun = [word for word in words if not word.function]
    if not noun or not is_nominal(noun[-1]) or is_predicate(tree, phrase, has_child=False):
        return False
    ending = "".join(word.norm for word in words if word.start > noun[-1].start)
    return bool(_OBLIQUE.fullmatch(ending)) if ending else noun_of(noun).category == DATE


def _is_formal(tree: Tree, phrase: int) -> bool:
    noun = "".join(word.norm for word in tree.words(phrase) if not word.function)
    return bool(_FORMAL_NOUNS.fullmatch(noun))


def _suru(head: Token, words: list[Token]) -> Token | None:
    """The する or できる that makes a verb of the noun just before it."""
    after = words[words.index(head) + 1 :]
    return after[0] if after and after[0].norm in ("為る", "出来る") else None


def _dictionary_form(tree: Tree, predicate: int) -> str:
    head, words = tree.head(predicate), tree.words(predicate)
    stem = "".join(word.text for word in words[: words.index(head)] if not word.function)
    return stem + head.lemma + ("する" if _suru(head, words) else "")


def _may_be_inferred(head: Token, middle: list[Token]) -> bool:
    """Whether a reader could infer the VP: it is plain, and an adjective only of C (雨の多い)."""
    if head.tag.startswith(_ADJECTIVE_TAGS) and middle[0].norm not in ("の", "が"):
        return False
    return not any(tags.is_negation(token) or token.norm in _MODAL for token in middle)


def _key(middle: list[Token]) -> str:
    """The key of a chain's middle. In a relative clause の stands for が."""
    first, *rest = map(_key_part, middle)
    return " ".join(["が" if first == "の" else first, *rest])


def _key_part(token: Token) -> str:
    """A token's part of a key. A potential keeps its lemma, or 読める would be 読む."""
    return token.lemma if token.form.startswith(tags.POTENTIAL) else token.norm
