"""The clause model: one classifier for each decision of a frame, and one for children's roles."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from zlib import crc32

import numpy as np
from msgspec import msgpack

from alignment.trees import tags
from alignment.trees.english_clauses import Labels
from alignment.trees.frames import DECISIONS
from alignment.trees.tree import Tree
from ebmt.models.clauses import beam, linear
from ebmt.models.clauses.features import Before, child_features, clause_features
from ebmt.models.clauses.lexicons import Connective, count_verbs, induce_connectives
from ebmt.models.clauses.projection import ROLES, Projected, sketch
from ebmt.models.clauses.salience import Salience
from ebmt.models.clauses.splitting import Clause, particles, split_clauses

_CONNECTIVE = list(DECISIONS).index("connective")
_NO_TENSE = beam.STARTS[list(DECISIONS).index("tense")]
_PASSIVE = beam.STARTS[list(DECISIONS).index("voice")] + 1
_ACTIVE_ODDS = 8.0
_Verbs = dict[str, list[tuple[str, float]]]


@dataclass(frozen=True)
class Plan:
    """The predicted frames and roles for the clauses of one sentence."""

    clauses: list[Clause]
    clause_of: list[int]  # For each token.
    frames: list[list[tuple[Labels, float]]]  # For each clause, the likeliest, with their shares.
    values: np.ndarray  # Shape: (clauses, beam.VALUES). The probability of each decision's values.
    roles: dict[int, np.ndarray]  # For each child phrase, the log probability of each of ROLES.

    @property
    def has_subject(self) -> bool:
        """Whether some phrase is likely to become the subject. A topic often becomes an object."""
        return any(self.role(child) == "subject" for child in self.roles)

    def role(self, child: int) -> str:
        """The likeliest of ROLES for a child phrase."""
        return ROLES[self.roles[child].argmax()]


@dataclass(frozen=True)
class ClauseModel:
    weights: np.ndarray  # A table for each decision, then one for roles, end to end.
    tables: np.ndarray  # Where each starts.
    connectives: list[Connective]
    verbs: _Verbs

    @classmethod
    def train(cls, pairs: Sequence[Projected], start: "ClauseModel | None" = None) -> "ClauseModel":
        """`start` gives the first weights, and the connectives that these pairs lack."""
        names = DECISIONS["connective"]
        connectives = induce_connectives(
            (marker, names[label])
            for pair in pairs
            for marker, label in zip(
                pair.markers, pair.labels[:, _CONNECTIVE].tolist(), strict=True
            )
            if label >= 0
        )
        markers = {entry.japanese for entry in connectives}
        connectives += [
            e for e in (start.connectives if start else ()) if e.japanese not in markers
        ]
        starts = (
            np.split(start.weights, start.tables[1:-1]) if start else [None] * (len(DECISIONS) + 1)
        )
        verbs = count_verbs(verb for pair in pairs for verb in pair.verbs)
        sample = Projected.joined(pairs)
        features, labels = sample.features, sample.labels
        _add_lexicon_feature(features, sample.markers, _best_of(connectives))
        tables = [
            linear.train(
                beam.with_history(features, labels[:, :n].copy()),
                labels[:, n],
                len(values),
                starts[n],
            )
            for n, values in enumerate(DECISIONS.values())
        ]
        tables.append(linear.train(sample.child_features, sample.roles, len(ROLES), starts[-1]))
        return cls(np.concatenate(tables), np.cumsum([0, *map(len, tables)]), connectives, verbs)

    def plan(self, document: Sequence[Tree]) -> list[Plan]:
        """A plan for each sentence of a document, given the sentences before it."""
        plans, before, salience = [], None, Salience()
        for tree in document:
            clauses, clause_of = split_clauses(tree)
            features = clause_features(tree, clauses, before)
            _add_lexicon_feature(
                features, [clause.marker for clause in clauses], self._best_connectives
            )
            priors = salience.priors(clauses)
            priors[-1, _NO_TENSE] += _fragment_odds(tree)
            priors[:, _PASSIVE] -= [_ACTIVE_ODDS * _is_active(tree, clause) for clause in clauses]
            best, shares, values = beam.search(self.weights, self.tables, features, priors)
            frames = [
                [(_named(frame), share) for frame, share in zip(*each, strict=True) if share > 0.1]
                for each in zip(best.tolist(), shares.tolist(), strict=True)
            ]
            sketches = [sketch(each[0][0]) for each in frames]
            roles = linear.log_probabilities(
                self.weights[self.tables[-2] :], child_features(tree, clauses, sketches), len(ROLES)
            )
            children = (child for clause in clauses for child in clause.children)
            plans.append(
                Plan(clauses, clause_of, frames, values, dict(zip(children, roles, strict=True)))
            )
            if len(plans) < len(document):
                before = Before.of(tree, clauses[-1])
                salience.update(tree, clauses, values)
        return plans

    @cached_property
    def _best_connectives(self) -> dict[str, int]:
        return _best_of(self.connectives)

    def arrays(self) -> dict[str, np.ndarray]:
        lexicons = np.frombuffer(msgpack.encode((self.connectives, self.verbs)), np.uint8)
        return {"weights": self.weights, "tables": self.tables, "lexicons": lexicons}

    @classmethod
    def from_arrays(cls, arrays: dict[str, np.ndarray]) -> "ClauseModel":
        lexicons = msgpack.decode(
            arrays["lexicons"].tobytes(), type=tuple[list[Connective], _Verbs]
        )
        return cls(arrays["weights"], arrays["tables"], *lexicons)


def _fragment_odds(tree: Tree) -> float:
    """Prior log odds that a heading or phrase has no verb, which whole sentences never teach."""
    last = tree.tokens[-1]
    if last.tag.startswith(tags.PARTICLE):
        return (
            0.0
            if last.tag in (tags.FINAL_PARTICLE, tags.CONJUNCTIVE_PARTICLE, tags.NOMINALISER)
            else 8.0
        )
    return 2.0 if last.tag.startswith((tags.NOUN, tags.SUFFIX)) else 0.0


def _is_active(tree: Tree, clause: Clause) -> bool:
    """Whether an active verb has its subject and object, which a passive would turn round."""
    cases = {particles(tree, child) for child in clause.children}
    return cases >= {"が", "を"} and not {"れる", "られる"} & {token.norm for token in clause.tail}


def _named(labels: list[int]) -> Labels:
    return {name: values[n] for (name, values), n in zip(DECISIONS.items(), labels, strict=True)}


def _best_of(connectives: list[Connective]) -> dict[str, int]:
    """For each marker in the lexicon, a feature that stands for its best English."""
    return {entry.japanese: crc32(entry.english.encode()) >> 2 for entry in reversed(connectives)}


def _add_lexicon_feature(
    features: np.ndarray, markers: Sequence[str], best: dict[str, int]
) -> None:
    features[:, -1] = [best.get(marker, -1) for marker in markers]
