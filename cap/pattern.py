"""A Condensed Alignment Pattern, as it is stored and listed."""

from typing import Literal

from msgspec import Struct

from alignment.trees.spacing import joined
from cap.nouns import Noun
from cap.rendering import Rendering

Context = Literal["P", "C", "PC"]


class Cap(Struct, frozen=True, array_like=True, gc=False):
    """A chain and its verbless English, with how far it may be generalised."""

    key: str
    verb: str  # The dictionary form.
    middle: str  # C's particle and the VP as written: で開かれた.
    child_noun: Noun
    parent_noun: Noun
    rendering: Rendering
    context: Context  # The side that makes the verb inferable.
    child_frequency: int  # Of the fragment (V, C, C').
    parent_frequency: int  # Of the fragment (V, P, P').
    by_class: bool  # C's word class is context enough, so both sides are generalised.
    any_parent: bool  # Any noun will do as P: many were seen, or C' is an adjective.
    reliability: float  # The smoothed share of chains like it that were condensed, not said.
    sentences: tuple[int, ...]  # Negative ids are those of a background.
    any_child: bool = False  # With `by_class`: any thing will do as C, or any noun before 上.

    @property
    def child(self) -> str:
        return self.child_noun.text

    @property
    def parent(self) -> str:
        return self.parent_noun.text

    @property
    def child_english(self) -> str:
        return joined(list(self.rendering.child.words))

    @property
    def parent_english(self) -> str:
        return joined(list(self.rendering.parent.words))

    @property
    def english(self) -> str:
        return self._english(self.child_english, self.parent_english)

    @property
    def is_lent(self) -> bool:
        """Whether it is a background's."""
        return self.sentences[0] < 0

    @property
    def child_is_open(self) -> bool:
        """Whether other words of C's kind may take its place."""
        return self.rendering.child.nominal and (self.by_class or self.context == "P")

    @property
    def parent_is_open(self) -> bool:
        return self.by_class or self.any_parent or self.context == "C"

    @property
    def pattern(self) -> str:
        """The generalised form, for people: X で開かれた会議 → conference in X."""
        child, parent = (self.child, self.child_english), (self.parent, self.parent_english)
        if self.child_is_open and self.context != "C":
            name = "X" if self.context == "P" else self.child_noun.category
            child = f"{name} ", name
        if self.parent_is_open and self.context != "P":
            parent = " X", "X"
        return f"{child[0]}{self.middle}{parent[0]} → {self._english(child[1], parent[1])}"

    def _english(self, child: str, parent: str) -> str:
        first, last = (child, parent) if self.rendering.child_first else (parent, child)
        return joined([first, *self.rendering.link, last])
