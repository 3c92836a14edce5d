"""The pattern of a frame option: the tokens of a clause that it translates, and its slots."""

from typing import NamedTuple

from alignment.examples.records import MOST_PATTERN_TOKENS
from alignment.trees import tags
from alignment.trees.english_clauses import Labels
from alignment.trees.tree import SECTION, Tree
from ebmt.models.clauses.splitting import Clause

SUBJECT, ASKS, REST = "subject", "asks", "rest"
Span = tuple[int, int]

_MODIFIERS = frozenset({"nmod", "acl", "amod", "det", "advmod", "compound"})


class Layout(NamedTuple):
    """The parts of a clause in terms of one pattern. Numbers count the pattern's own tokens."""

    slots: tuple[str, ...]  # What each slot holds: SUBJECT, ASKS or REST.
    head: int  # The token that the verbs render.
    pronoun: int  # The one that the subject pronoun renders, or -1.
    asks: int  # The one that the question word renders, or -1.
    stop: int  # The one that a full stop renders, or -1.


class _Part(NamedTuple):
    name: str
    start: int
    end: int


def lay_out(
    tree: Tree, clause: Clause, frame: Labels, subject: int, end: int, *, is_copula: bool
) -> tuple[list[Span], Layout] | None:
    """The span and slots of the pattern that ends at `end`, or None if the frame does not fit."""
    phrase = tree.phrases[clause.phrase]
    # A sentence that ends in a noun has only its full stop for the copula to stand for.
    is_bare = is_copula and end == phrase.head + 1 == len(tree.tokens) - 1
    is_bare = is_bare and tree.tokens[end].norm == "。" and frame["mood"] == "statement"
    parts, end = _parts(tree, clause, frame, subject, is_copula, takes_all=is_bare), end + is_bare
    start = parts[0].start if parts else phrase.start
    spoken = {part.name: part.start for part in parts if _is_supplied(tree, part, frame)}
    slots = [part for part in parts if part.name not in spoken]
    own = [t for t in range(start, end) if not any(a <= t < b for _, a, b in slots)]
    names = tuple(part.name for part in slots)
    if len({part.name for part in parts}) < len(parts) or len(slots) > 2:
        return None
    if not 0 < len(own) <= MOST_PATTERN_TOKENS or any(
        tree.tokens[t].kind or tree.tokens[t].tag.startswith(tags.BRACKET) for t in own
    ):
        return None
    head = own.index(next((token for token in own if token >= phrase.head), own[-1]))
    where = {name: own.index(token) for name, token in spoken.items()}
    layout = Layout(
        names, head, where.get(SUBJECT, -1), where.get(ASKS, -1), len(own) - 1 if is_bare else -1
    )
    return [(start, end), *((part.start, part.end) for part in slots)], layout


def _parts(
    tree: Tree, clause: Clause, frame: Labels, subject: int, is_copula: bool, *, takes_all: bool
) -> list[_Part]:
    """The parts that a frame places: those a question moves, a copula's subject and complement."""
    phrase, children = tree.phrases[clause.phrase], clause.children
    inverts = frame["mood"] == "question" and (subject < 0 or clause.asks != subject)
    asks = clause.asks if inverts else -1
    moved = [c for c in children if c == asks or (c == subject and (inverts or is_copula))]
    taken = children[children.index(moved[0]) :] if moved else ()
    while is_copula and not moved and len(taken) < len(children):
        label = tree.phrases[children[-1 - len(taken)]].label
        if label not in _MODIFIERS and not (takes_all and label not in ("cc", "advcl", SECTION)):
            break
        taken = children[-1 - len(taken) :]
    parts: list[_Part] = []

    def add(name: str, start: int, end: int) -> None:
        follows = name == REST and parts and parts[-1].name == REST
        parts.append(_Part(name, parts.pop().start if follows else start, end))

    for child in taken:
        start, end = tree.subtree_start(child), tree.phrases[child].end
        while (
            child == subject
            and tree.tokens[end - 1].norm in ("は", "が", "って", "、")
            and end - 1 > start
        ):
            end -= 1
        add(SUBJECT if child == subject else ASKS if child == asks else REST, start, end)
    if is_copula:
        add(ASKS if asks == clause.phrase else REST, phrase.start, phrase.head + 1)
    return parts


def _is_supplied(tree: Tree, part: _Part, frame: Labels) -> bool:
    """Whether a part is just a pronoun or a question word, which the frame has a word for."""
    first, *rest = tree.tokens[part.start : part.end]
    if part.name == SUBJECT:
        return not rest and first.tag == tags.PRONOUN and frame["subject"] != "none"
    is_bare = part.name == ASKS and all(token.norm in "をがでに" for token in rest)
    return (
        is_bare
        and first.tag in (tags.PRONOUN, tags.ADVERB)
        and frame["complementiser"] not in ("none", "that")
    )
