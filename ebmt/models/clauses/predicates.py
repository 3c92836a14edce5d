"""The part of a predicate that a frame can say, and the frames that keep its facts."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from alignment.trees.constructions import constructions
from alignment.trees.english_clauses import Labels
from alignment.trees.frames import MODALS
from alignment.trees.tree import Tree
from ebmt.models.clauses.splitting import Clause

# Any frame says these in full. Another auxiliary, such as すぎる, is left to the examples.
_GRAMMAR = frozenset("為る ます た て で 居る てる だ です 有る れる られる".split())
_FINAL_PARTICLES = frozenset("のかよねわなは")
_PAST = {"can": "could", "must": "have to", "may": "might"}


class Predicate(NamedTuple):
    """A predicate's head with the function words that a frame takes in."""

    end: int
    required: dict[str, list[str]]  # The values that its constructions leave to each decision.
    is_past: bool

    def frames(self, predicted: Labels) -> Iterator[Labels]:
        """The predicted frame, changed as little as its constructions demand."""
        unstated = {"polarity": "positive"} | ({"modal": "none"} if self.required else {})
        for values in product(*self.required.values()):
            frame = predicted | unstated | dict(zip(self.required, values, strict=True))
            if self.required:
                frame = self._finite(frame)
            commands, has_modal = frame["mood"] == "imperative", frame["modal"] != "none"
            is_base = frame["tense"] == "base"
            if frame["tense"] != "none" and (
                is_base != has_modal if commands else is_base <= has_modal
            ):
                yield frame

    def _finite(self, frame: Labels) -> Labels:
        """A frame with the mood and tense that its other decisions call for."""
        mood, modal, tense = frame["mood"], frame["modal"], frame["tense"]
        modal = _PAST.get(modal, modal) if self.is_past else modal
        if mood == "imperative" and (modal != "none" or self.is_past):
            mood = "statement"
        if mood == "imperative" or modal in MODALS:
            tense = "base"
        elif tense in ("none", "base") or modal != "none":
            tense = "past" if self.is_past else "present"
        changed = {"mood": mood, "modal": modal, "tense": tense}
        if "mood" in self.required:
            changed |= {"voice": "active", "aspect": "simple"}
            changed |= {"subject": "none"} if mood == "imperative" else {}
        return frame | changed


def read_predicate(tree: Tree, clause: Clause) -> Predicate | None:
    """None if it has an auxiliary that neither a frame nor a construction says."""
    phrase, tokens = tree.phrases[clause.phrase], tree.tokens
    if tokens[phrase.head].function:
        return None
    starts = {each.start: each for each in constructions(tokens)}
    own = starts.get(phrase.head)
    required = dict(own.entry.frame or {}) if own else {}
    end = at = phrase.head + 1
    while at < phrase.end:
        token, found = tokens[at], starts.get(at)
        if found:
            if found.entry.frame is None or required.keys() & found.entry.frame.keys():
                break
            required |= found.entry.frame
            end = at = found.end
        elif token.norm in _GRAMMAR or token.norm in _FINAL_PARTICLES:
            at += 1
            if token.form or (phrase.parent < 0 and token.norm in _FINAL_PARTICLES):
                end = at
        elif any(
            later.form and n not in starts for n, later in enumerate(tokens[at : phrase.end], at)
        ):
            return None
        else:
            break
    is_past = tokens[end - 1].norm == "た" and end > phrase.head + 1
    return Predicate(end, required, is_past)
