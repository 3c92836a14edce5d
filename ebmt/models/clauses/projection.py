"""Labels for Japanese clauses, projected from the English through the word links."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from alignment.trees.english_clauses import Labels
from alignment.trees.frames import DECISIONS, QUESTION_OPENERS, RELATION_OF, opening
from alignment.trees.spacing import first_word
from alignment.trees.tree import Token, Tree, TreePair
from ebmt.models.clauses.features import Before, child_features, clause_features
from ebmt.models.clauses.splitting import Clause, split_clauses

ROLES = ("subject", "object", "before", "after")  # What a child becomes, or where it goes.
UNKNOWN = -1
_OBJECTS = frozenset({"dobj", "attr", "acomp", "ccomp", "xcomp"})
_LEAST_LINKED = 0.5  # The share of content words; a freer translation teaches nothing.
_NUMBERS = {
    name: {value: n for n, value in enumerate(values)} for name, values in DECISIONS.items()
}


@dataclass
class Projected:
    """The training data that one pair, or several, gives the clause model."""

    features: np.ndarray  # Shape: (clauses, CLAUSE_FEATURES).
    labels: np.ndarray  # Shape: (clauses, decisions). UNKNOWN where the links leave doubt.
    child_features: np.ndarray
    roles: np.ndarray
    markers: list[str]
    before: Before  # For the next sentence.
    verbs: list[tuple[str, str]] = field(default_factory=list)  # Predicates and their English.

    @staticmethod
    def joined(pairs: Sequence["Projected"]) -> "Projected":
        """Concatenate the data of many pairs, which takes a third of the memory."""
        return Projected(
            np.concatenate([pair.features for pair in pairs]),
            np.concatenate([pair.labels for pair in pairs]),
            np.concatenate([pair.child_features for pair in pairs]),
            np.concatenate([pair.roles for pair in pairs]),
            [marker for pair in pairs for marker in pair.markers],
            pairs[-1].before,
            [verb for pair in pairs for verb in pair.verbs],
        )


def project(
    pair: TreePair, words: Sequence[Labels], links: Sequence[int], before: Before | None
) -> Projected:
    """Project the English tokens' labels, `words`, onto the clauses of the tokens in `links`."""
    tree = pair.japanese
    clauses, clause_of = split_clauses(tree)
    shown: list[list[tuple[str, str]]] = [[] for _ in clauses]
    for labels, link in zip(words, links, strict=True):
        if labels:
            shown[clause_of[link]] += labels.items()
    shown[-1] += _opening(pair.english, words)
    targets = dict(pair.links)
    content = [index for index, token in enumerate(tree.tokens) if not token.function]
    is_literal = sum(index in targets for index in content) >= _LEAST_LINKED * len(content)
    frames = [_frame(values) if is_literal else {} for values in shown]
    numbers = [[_NUMBERS[n][f[n]] if n in f else UNKNOWN for n in DECISIONS] for f in frames]
    owners = pair.english.owners()
    return Projected(
        clause_features(tree, clauses, before),
        np.array(numbers, np.int8),
        child_features(tree, clauses, [sketch(frame) for frame in frames]),
        np.array(
            [role for clause in clauses for role in _roles(pair, clause, targets, owners)], np.int8
        ),
        [clause.marker for clause in clauses],
        Before.of(tree, clauses[-1]),
        linked_verbs(pair, clauses),
    )


def linked_verbs(pair: TreePair, clauses: Sequence[Clause]) -> list[tuple[str, str]]:
    """Each predicate that is linked to one English verb, with that verb."""
    owners = pair.english.owners()
    return [verb for clause in clauses if (verb := _verb(pair, clause, owners))]


def sketch(frame: Labels) -> str:
    """The part of a frame that bears on where children go."""
    return f"{frame.get('voice')} {frame.get('connective')} {frame.get('tense') == 'none'}"


def predicate_name(tokens: Sequence[Token]) -> str:
    return "".join(token.norm for token in tokens if not token.function)


def _opening(english: Tree, words: Sequence[Labels]) -> list[tuple[str, str]]:
    """The label of how a sentence opens. A tag question ("It is late, isn't it?") is a question."""
    first, last = first_word(english), english.tokens[-1]
    found = opening(words[first], english.tokens[first].text.lower() in QUESTION_OPENERS)
    is_inverted = any(shown.get("mood") == "question" for shown in words[:-4])
    if last.text == "?" and found != "question" and not is_inverted:
        return [("opening", "question"), ("mood", "question")]
    return [("opening", found)]


def _frame(shown: list[tuple[str, str]]) -> Labels:
    """A clause's frame from its labels: empty with two finite verbs, less conflicting values."""
    counts = Counter(name for name, _ in set(shown)) if shown else {}
    if sum(name == "tense" for name, _ in shown) > 1:
        return {}
    frame = {name: values[0] for name, values in DECISIONS.items()} | dict(shown)
    frame["relation"] = RELATION_OF.get(frame["connective"], "none")
    return {name: value for name, value in frame.items() if counts.get(name, 0) < 2}


def _roles(pair: TreePair, clause: Clause, targets: dict[int, int], owners: list[int]) -> list[int]:
    phrases, roles = pair.japanese.phrases, []
    verb = targets.get(phrases[clause.phrase].head)
    for child in clause.children:
        word = targets.get(phrases[child].head)
        if verb is None or word is None or owners[word] == owners[verb]:
            roles.append(UNKNOWN)
            continue
        label = pair.english.phrases[owners[word]].label
        if word < verb:
            roles.append(ROLES.index("subject" if "subj" in label else "before"))
        else:
            roles.append(ROLES.index("object" if label in _OBJECTS else "after"))
    return roles


def _verb(pair: TreePair, clause: Clause, owners: list[int]) -> tuple[str, str] | None:
    """The bare English verb, with its particle, that the predicate alone is linked to."""
    english: Tree = pair.english
    head = pair.japanese.phrases[clause.phrase].head
    linked = [e for j, e in pair.links if j == head and not english.tokens[e].function]
    if len(linked) != 1 or not english.tokens[linked[0]].tag.startswith("VB"):
        return None
    rest = [token.norm for token in english.words(owners[linked[0]]) if token.form == "prt"]
    words = [english.tokens[linked[0]].norm, *rest]
    return (
        (predicate_name(clause.content), " ".join(words)) if all(map(str.isalpha, words)) else None
    )
