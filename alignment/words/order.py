"""Pre-ordering: Japanese tokens in roughly English order, so that links run near the diagonal."""

from alignment.trees import tags
from alignment.trees.tree import Tree
from corpora.text.script import CLOSING, OPENING

_SUBJECTS = frozenset({"nsubj", "csubj", "dislocated"})
_LEADING = frozenset({"cc", "compound", "det", "amod", "nummod", "discourse", "dep"})


def english_order(tree: Tree) -> list[int]:
    """Tokens in English order: subject and topic, head, then other children, nearest first."""
    children = tree.children()
    subtrees: list[list[int]] = []
    for index in range(len(tree.phrases)):  # Head-final, so children come first.
        particles, core, closing = _split(tree, index)
        before = [child for child in children[index] if _leads(tree, child, index)]
        after = [child for child in reversed(children[index]) if child not in before]
        subtrees.append(
            particles
            + [token for child in before for token in subtrees[child]]
            + core
            + [token for child in after for token in subtrees[child]]
            + closing
        )
    return subtrees[-1] if subtrees else []


def _split(tree: Tree, phrase: int) -> tuple[list[int], list[int], list[int]]:
    """A phrase's particles, its words with the auxiliaries first, and its closing punctuation."""
    particles, auxiliaries, words, closing = (list[int]() for _ in range(4))
    head = tree.phrases[phrase].head
    is_conjunct = _is_conjunct(tree, phrase)
    for index in tree.phrases[phrase].tokens:
        token = tree.tokens[index]
        if token.norm in OPENING:
            particles.append(index)
        elif index <= head or not token.function:
            words.append(index)
        elif tags.is_punctuation(token) or token.norm in CLOSING or is_conjunct:
            closing.append(index)
        elif token.tag.startswith(tags.PARTICLE):
            particles.insert(0, index)
        else:
            auxiliaries.insert(0, index)
    return particles, auxiliaries + words, closing


def _leads(tree: Tree, child: int, parent: int) -> bool:
    """Whether English is likely to put a child before its parent, as Japanese does."""
    label, words = tree.phrases[child].label, tree.words(child)
    return (
        label in _SUBJECTS
        or label in _LEADING
        or any(word.norm == "は" for word in words)
        or (label == "advcl" and words[-1].norm == "、")
        or _is_conjunct(tree, child)
        or tree.words(parent)[0].norm == "("
    )


def _is_conjunct(tree: Tree, phrase: int) -> bool:
    last = tree.words(phrase)[-1]
    return tree.phrases[phrase].label == "nmod" and last.norm in ("、", "・", "と", "や")
