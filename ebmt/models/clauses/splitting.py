"""The clauses of a Japanese tree."""

from dataclasses import dataclass

from alignment.trees import tags
from alignment.trees.tags import is_punctuation
from alignment.trees.tree import Token, Tree

# A clause that depends on one of these is subordinated by it, as by a conjunction.
_FORMAL_NOUNS = frozenset(
    "為 時 後 前 間 場合 際 所 内 うち 侭 度 事 こと 物 限り 以来 頃 上 一方 結果 "
    "御陰 所為 せい".split()
)
WH_WORDS = frozenset(
    "何 誰 どなた 何処 どこ 何時 いつ 何故 どう 何れ どれ 何方 どちら どっち どの どんな "
    "幾ら 幾 如何 何で".split()
)


@dataclass(frozen=True, slots=True)
class Clause:
    phrase: int  # Its predicate.
    parent: int  # The clause that it depends on, or -1.
    children: tuple[int, ...]  # The phrases that depend on the predicate.
    content: tuple[Token, ...]  # The predicate's tokens, up to its head.
    tail: tuple[Token, ...]  # The rest of them, with those of a formal noun that follows.
    marker: str  # What may be its connective: the end of its tail, or an opening conjunction.
    subject: int  # The child with が or は, or -1.
    asks: int  # The child, or the predicate itself, that holds a question word, or -1.


def split_clauses(tree: Tree) -> tuple[list[Clause], list[int]]:
    """The clauses from left to right, and the clause of each token."""
    phrases, children = tree.phrases, tree.children()
    heads = [index for index in range(len(phrases)) if _is_predicate(tree, index, children[index])]
    numbers = {phrase: number for number, phrase in enumerate(heads)}
    owners = [0] * len(phrases)
    for index in reversed(range(len(phrases))):
        owners[index] = numbers.get(index, owners[phrases[index].parent])
    clauses = []
    for index in heads:
        phrase, above = phrases[index], phrases[index].parent
        tail = tree.tokens[phrase.head + 1 : phrase.end]
        parent = owners[above] if above >= 0 else -1
        if above == index + 1 and above not in numbers and tree.head(above).norm in _FORMAL_NOUNS:
            tail, owners[above] = (*tail, *tree.words(above)), numbers[index]
        own = [child for child in children[index] if child not in numbers]
        clauses.append(
            Clause(
                index,
                parent,
                tuple(children[index]),
                tree.tokens[phrase.start : phrase.head + 1],
                tail,
                _marker(tree, own, tail, is_main=above < 0),
                _subject(tree, own),
                next(
                    (child for child in (*own, index) if _asks(tree, child, children, numbers)), -1
                ),
            )
        )
    return clauses, [owners[index] for index, phrase in enumerate(phrases) for _ in phrase.tokens]


def particles(tree: Tree, phrase: int) -> str:
    """A phrase's function words, without its punctuation."""
    words = tree.tokens[tree.phrases[phrase].head + 1 : tree.phrases[phrase].end]
    return "".join([token.norm for token in words if not is_punctuation(token)][-3:])


def _is_predicate(tree: Tree, index: int, children: list[int]) -> bool:
    phrase = tree.phrases[index]
    head, tail = tree.tokens[phrase.head], tree.tokens[phrase.head + 1 : phrase.end]
    if phrase.parent < 0 or head.tag.startswith(tags.VERB):
        return True
    inflected = [token for token in tail if token.form]
    if head.tag.startswith((tags.ADJECTIVE, tags.NA_ADJECTIVE)):
        return (bool(children) and phrase.label != "amod") or len(inflected) > 1
    return bool(inflected) and not (
        tail[0].tag.startswith(tags.PARTICLE) and tail[0].norm in "にとを"
    )


def _marker(tree: Tree, children: list[int], tail: tuple[Token, ...], *, is_main: bool) -> str:
    if is_main:
        first = tree.head(children[0]) if children else None
        return (
            first.lemma if first and first.tag.startswith((tags.CONJUNCTION, tags.ADVERB)) else ""
        )
    words = [token for token in tail if not is_punctuation(token)]
    while (
        len(words) > 1
        and words[-1].norm in ("に", "は")
        and words[-2].tag.startswith((tags.NOUN, tags.CASE_PARTICLE))
    ):
        words.pop()
    if len(words) > 1 and words[-2].norm + words[-1].text in (
        "ので",
        "のに",
        "ても",
        "てから",
        "でも",
    ):
        return words[-2].text + words[-1].text
    if not words or words[-1].form in (tags.ATTRIBUTIVE, tags.TERMINAL, tags.CONTINUATIVE):
        return ""
    return words[-1].norm if words[-1].tag.startswith(tags.NOUN) else words[-1].text


def _subject(tree: Tree, children: list[int]) -> int:
    found = [child for child in children if particles(tree, child) in ("は", "が", "も", "って")]
    found = found or [child for child in children if tree.phrases[child].label == "nsubj"]
    return min(found, key=lambda child: tree.phrases[child].label != "nsubj", default=-1)


def _asks(tree: Tree, phrase: int, children: list[list[int]], clauses: dict[int, int]) -> bool:
    """Whether a phrase holds a question word. 何か and 誰も are not questions."""
    near = [phrase] if phrase in clauses else [*children[phrase][-1:], phrase]
    words = [token.norm for index in near for token in tree.words(index)] + [""]
    return any(
        word in WH_WORDS and (words[k + 1] not in ("か", "も") or phrase in clauses)
        for k, word in enumerate(words[:-1])
    )
