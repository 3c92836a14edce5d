"""A derivation: the options that make up one translation, with its words and its tree."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from alignment.examples.records import UNALIGNED, Origin, is_example
from alignment.examples.vocabulary import SLOT_2
from alignment.trees.spacing import joined
from alignment.trees.tags import is_weighty
from alignment.trees.tree import Phrase, Tree
from cap import Cap, CapMatch
from ebmt.generator.options.packing import Options
from ebmt.generator.search.paths import PARENT, SLOT_1_PIECE, Path
from ebmt.models.clauses.model import Plan


class OutputWord(NamedTuple):
    """A word of the translation."""

    text: str  # With the joiners of `alignment.trees.spacing`.
    token: int  # The input token that it renders or, if unaligned, is affiliated with.
    unaligned: bool  # It renders no token: an article, a supplied pronoun.
    piece: int
    head: int  # The word that it depends on, or -1.
    frame_tag: int  # What it shows of its clause: see `alignment.trees.frames`.


@dataclass(frozen=True, slots=True)
class Piece:
    """A translation option as used in a derivation, on tokens [start, end) of the input."""

    start: int
    end: int
    origin: Origin
    parent: int  # The piece whose slot it fills, or -1.
    slots: tuple[int, ...]  # The pieces in its own slots, in Japanese order.
    tokens: tuple[int, ...]  # Those that it covers itself.
    unlinked: tuple[int, ...]  # Those of them that have no English.
    english: tuple[int, ...]  # Its own words by number, and ~n for its nth slot.
    sources: tuple[int, ...]  # The ids of stored sentences that show it.
    cap: Cap | None


@dataclass(frozen=True)
class Derivation:
    tree: Tree
    plan: Plan
    texts: list[str]  # The words, with literals filled in.
    links: list[int]
    similarity: float  # Of the closest stored sentence.
    path: Path
    options: Options  # Only those of its pieces.
    matches: Sequence[CapMatch]
    unfaithful: list[int]  # The pieces that lose or add a fact.

    @cached_property
    def pieces(self) -> list[Piece]:
        """The pieces, top down: each comes before those in its slots."""
        numbers = {position: number for number, position in enumerate(self.path.positions.tolist())}
        ids, found, at = self.options.words["id"].tolist(), [], 0
        fields = self.options.examples[["first", "last", "unlinked", "length", "origin"]].tolist()
        for row, place, (first, last, unlinked, length, origin) in zip(
            self.path.pieces.tolist(), self.options.places.tolist(), fields, strict=True
        ):
            tokens = _own_tokens(place)
            cap = self.matches[first].cap if origin == Origin.CAP else None
            shown_by = (first, last) if is_example(origin) else ()
            found.append(
                Piece(
                    start=place[0],
                    end=place[1],
                    origin=Origin(origin),
                    parent=row[PARENT],
                    slots=tuple(piece for piece in row[SLOT_1_PIECE:] if piece >= 0),
                    tokens=tokens,
                    unlinked=tuple(token for k, token in enumerate(tokens) if unlinked >> k & 1),
                    english=tuple(
                        ~ids[k] if ids[k] <= SLOT_2 else numbers[k] for k in range(at, at + length)
                    ),
                    sources=cap.sentences if cap else tuple(dict.fromkeys(shown_by)),
                    cap=cap,
                )
            )
            at += length
        return found

    def pattern(self, piece: Piece) -> tuple[str, str]:
        """A piece's Japanese and English, with X1 and X2 for its slots."""
        symbols = [(token, self.tree.tokens[token].text) for token in piece.tokens]
        symbols += [(self.pieces[slot].start, f"X{n}") for n, slot in enumerate(piece.slots, 1)]
        english = [f"X{-word}" if word < 0 else self.texts[word] for word in piece.english]
        return " ".join(text for _, text in sorted(symbols)), joined(english)

    @property
    def unaligned(self) -> list[bool]:
        return (self.options.words["link"][self.path.positions] >= UNALIGNED).tolist()

    @cached_property
    def words(self) -> list[OutputWord]:
        """The output words with their heads: each example's arcs, joined at the slots."""
        heads, roots = [-1] * len(self.texts), [-1] * len(self.pieces)
        owners = self.tree.owners()
        arcs, at = self.options.words["head"].tolist(), len(self.options.words)
        for number, piece in reversed(list(enumerate(self.pieces))):
            at -= len(piece.english)
            words = [roots[piece.slots[~word]] if word < 0 else word for word in piece.english]
            above = arcs[at : at + len(words)]
            present = [k for k, word in enumerate(words) if word >= 0]
            tops = [k for k in present if words[above[k]] < 0 or _is_on_cycle(above, k)]
            if not tops:
                continue
            if all(word < 0 for word in piece.english):  # With no words of its own, it has no arcs.
                tops = present
            # Japanese is head-final, so the head renders the last phrase.
            ranks = {k: (owners[self.links[words[k]]], above.count(k), k) for k in tops}
            roots[number] = words[max(ranks, key=ranks.__getitem__)]
            for k in present:
                if words[k] != roots[number]:
                    heads[words[k]] = roots[number] if k in tops else words[above[k]]
        tags = self.options.words["frame_tag"][self.path.positions].tolist()
        columns = self.texts, self.links, self.unaligned, self.path.owners.tolist(), heads, tags
        return [OutputWord(*row) for row in zip(*columns, strict=True)]

    @cached_property
    def unknown(self) -> tuple[str, ...]:
        """The words that were written by their sound, since nothing gave their meaning."""
        spans = self.options.places[self.options.examples["origin"] == Origin.ROMANISED, :2]
        return tuple(self.tree.between(*span) for span in sorted(spans.tolist()))

    @cached_property
    def omitted(self) -> tuple[str, ...]:
        """The phrases left unsaid: by a CAP, or by an example that has no English for them."""
        phrases = self._unsaid_by(np.flatnonzero(self.options.examples["unsaid"]))
        return tuple(map(self._text, phrases))

    @property
    def dropped(self) -> tuple[str, ...]:
        """Those of the omitted phrases that hold a weighty word, and that no CAP licenses."""
        examples, tokens = self.options.examples, self.tree.tokens
        is_dropping = (examples["unsaid"] != 0) & (examples["origin"] != Origin.CAP)
        return tuple(
            self._text(phrase)
            for phrase in self._unsaid_by(np.flatnonzero(is_dropping))
            if any(map(is_weighty, tokens[phrase.start : phrase.end]))
        )

    def _text(self, phrase: Phrase) -> str:
        return self.tree.between(phrase.start, phrase.end).rstrip("、。,. ")

    def _unsaid_by(self, rows: np.ndarray) -> list[Phrase]:
        tree, dropped = self.tree, set[int]()
        masks = self.options.examples[["unlinked", "unsaid"]][rows].tolist()
        for place, (unlinked, unsaid) in zip(
            self.options.places[rows].tolist(), masks, strict=True
        ):
            for k, token in enumerate(_own_tokens(place)):
                if (unsaid if is_weighty(tree.tokens[token]) else unlinked) >> k & 1:
                    dropped.add(token)
        return [
            phrase
            for phrase in tree.phrases
            if phrase.head in dropped and not tree.tokens[phrase.head].function
            if all(token in dropped or tree.tokens[token].function for token in phrase.tokens)
        ]


def _own_tokens(place: list[int]) -> tuple[int, ...]:
    i, j, a, b, c, d = place
    return (*range(i, a), *range(b, c), *range(d, j))


def _is_on_cycle(heads: list[int], start: int) -> bool:
    """Whether a word is its own ancestor, as an example's head is. Its slots can close a cycle."""
    word = heads[start]
    for _ in heads:
        word = word if word == start else heads[word]
    return word == start
