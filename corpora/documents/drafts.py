"""The step that every document format shares: segments out to the engine, drafts back in."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, Protocol

from corpora.formats.inline import (
    TAG,
    Code,
    Piece,
    Role,
    Side,
    is_well_nested,
    plain,
    split_tags,
    tagged,
)
from corpora.text.direction import Language, is_source
from corpora.text.languages import ENGLISH
from corpora.text.script import HIRAGANA

_LITERAL = object()
STAND_IN = re.compile(
    "|".join(re.escape(role.value.format(0)).replace("0", r"\d+") for role in Role)
)
_PARTICLE = re.compile(f" ?[{HIRAGANA}]")


class Form(NamedTuple):
    """What a format demands of one segment's translation."""

    plural: Literal["one", "other"] | None = None  # The plural form that it is to fill.
    positional: bool = True  # Whether %s may become %1$s.


@dataclass(frozen=True, slots=True)
class Draft:
    """The engine's translation of a segment, with a note for its reviewer. Empty if it has none."""

    text: str
    confidence: float
    note: str
    match: int = 0
    exact: bool = False
    confirmed: bool = False  # Whether a translator stands behind it, so that it needs no review.


@dataclass(slots=True)
class Filled:
    """How many segments were translated, kept as they were, or left without a translation."""

    translated: int = 0
    kept: int = 0
    left_empty: int = 0


@dataclass(frozen=True, slots=True)
class Result:
    """A draft with the source's own codes in place of its tags."""

    pieces: list[Piece]
    note: str
    match: int
    exact: bool
    confirmed: bool


class Translate(Protocol):
    """A translation engine, as the document formats call it."""

    def __call__(
        self, segments: Sequence[str], shared: bool, forms: Sequence[Form] = (), /
    ) -> Sequence[Draft]:
        """A draft for each segment. `shared` tells whether they have one context."""


class Drafter:
    """Gets drafts for the segments of one file, and keeps count."""

    def __init__(self, translate: Translate, min_confidence: float, to: Language = ENGLISH) -> None:
        self.to = to
        self.counts = Filled()
        self._translate = translate
        self._min_confidence = min_confidence

    def is_source(self, text: str) -> bool:
        """Whether a text is in the language that is translated from."""
        return is_source(text, self.to)

    def draft(
        self, segments: Sequence[Sequence[Piece]], *, shared: bool, forms: Sequence[Form] = ()
    ) -> list[Result | None]:
        """One result for each segment; None where the draft is weak or would damage the codes."""
        if not segments:
            return []
        sources = [_spell(segment) for segment in segments]
        texts = [_shown(*source, self.to).strip() for source in sources]
        is_plain = all(form == Form() for form in forms)
        drafts = (
            self._translate(texts, shared) if is_plain else self._translate(texts, shared, forms)
        )
        results = [
            _restore(draft, *source, self.to) if draft.confidence >= self._min_confidence else None
            for draft, source in zip(drafts, sources, strict=True)
        ]
        self.counts.left_empty += results.count(None)
        self.counts.translated += len(results) - results.count(None)
        return results

    def draft_prose(
        self, segments: Sequence[Sequence[Piece]], *, shared: bool
    ) -> list[Result | None]:
        """Like `draft`, for prose: a segment with nothing to translate is kept, and gives None."""
        texts = [plain(segment).strip() for segment in segments]
        wanted = [i for i, text in enumerate(texts) if self.is_source(text)]
        self.counts.kept += sum(map(bool, texts)) - len(wanted)
        results = self.draft([segments[i] for i in wanted], shared=shared)
        by_index = dict(zip(wanted, results, strict=True))
        return [by_index.get(i) for i in range(len(segments))]


def _spell(segment: Sequence[Piece]) -> tuple[str, dict[str, Piece]]:
    """The tagged text, and what each tag stands for."""
    pieces: list[Piece] = []
    for piece in _join_text(segment):
        # Text that merely looks like a tag is protected as a code, and comes back as text.
        parts = TAG.split(piece) if isinstance(piece, str) else [piece]
        pieces += (Code(Side.ALONE, p, _LITERAL) if i % 2 else p for i, p in enumerate(parts))
    spelled = tagged(pieces, {})
    originals = {
        tag: piece.native if piece.link is _LITERAL else piece
        for tag, piece in zip(spelled, pieces, strict=True)
        if isinstance(piece, Code)
    }
    return "".join(spelled), originals


def _stand_ins(source: str, originals: dict[str, Piece], to: Language) -> dict[str, str]:
    """For each lone tag with a role, the code that shows it.

    A word stays a tag, as memories have it, where a particle or English syntax shows it already.
    """
    found, written = dict[str, str](), set(STAND_IN.findall(source))
    for tag in TAG.finditer(source):
        code = originals[tag[0]]
        if isinstance(code, Code) and code.role is not Role.TAG:
            stand_in = code.role.value.format(tag[0].strip("<x/>"))
            is_clear = code.role is Role.WORD and (
                to != ENGLISH or _PARTICLE.match(source, tag.end())
            )
            if not is_clear and stand_in not in written:
                found[tag[0]] = stand_in
    return found


def _shown(source: str, originals: dict[str, Piece], to: Language) -> str:
    stand_ins = _stand_ins(source, originals, to)
    return TAG.sub(lambda tag: stand_ins.get(tag[0], tag[0]), source)


def _restore(draft: Draft, source: str, originals: dict[str, Piece], to: Language) -> Result | None:
    tags = {stand_in: tag for tag, stand_in in _stand_ins(source, originals, to).items()}
    text = STAND_IN.sub(lambda code: tags.get(code[0], code[0]), draft.text.strip())
    pieces = split_tags(text)
    if not text or sorted(TAG.findall(text)) != sorted(originals) or not is_well_nested(pieces):
        return None
    before, _, after = source.partition(source.strip())
    # Halves of pairs that had to travel as lone tags still only make sense in their first order.
    halves = {t: code for t, code in originals.items() if t.startswith("<x") and _is_half(code)}
    arrived = [tag for tag in TAG.findall(text) if tag in halves]
    codes = originals | dict(zip(arrived, halves.values(), strict=True))
    restored = [piece if isinstance(piece, str) else codes[piece.native] for piece in pieces]
    whole = _join_text([before, *restored, after])
    return Result(whole, draft.note, draft.match, draft.exact, draft.confirmed)


def _is_half(piece: Piece) -> bool:
    return isinstance(piece, Code) and piece.side is not Side.ALONE


def _join_text(pieces: Sequence[Piece]) -> list[Piece]:
    joined: list[Piece] = []
    for piece in filter(None, pieces):
        if joined and isinstance(joined[-1], str) and isinstance(piece, str):
            joined[-1] += piece
        else:
            joined.append(piece)
    return joined
