"""`info`: a summary of what a base holds."""

from collections import Counter
from contextlib import closing
from dataclasses import dataclass

from ebmt.backgrounds import background_of
from ebmt.models.background import Background
from ebmt.models.caps import own_caps
from ebmt.runtime.locations import PathLike
from ebmt.runtime.progress import Progress, silent
from ebmt.starter import base_to_read
from storage.base import Base
from storage.corrections import Corrections, distinct_caps
from storage.rows import Suspect
from storage.schema import FORMAT_VERSION


@dataclass(frozen=True, slots=True)
class Info:
    path: str
    format: int
    bytes: int
    pairs: int
    sentences: int  # More than the pairs where some of those are paragraphs.
    examples: int
    caps: dict[str, int]  # By class: P, C and PC.
    skipped: dict[str, int]  # What the build left out, by reason.
    misaligned: list[Suspect]  # As of the last build, worst first.
    origins: dict[str, int]  # Pairs by the file that they came from.
    weights: dict[str, float]  # How much a pair from each counts, where there are several corpora.
    added: int  # Pairs that came by `add`.
    pending: int  # Sentences added or removed since the counts and models were made.
    tuning: dict[str, float] | None  # The number of held-out sentences, and their BLEU.
    versions: dict[str, str]  # Of what built it.
    background: str | None  # Its name, as it was given.
    background_file: str | None  # Where that is kept.
    background_missing: bool


def info(base: PathLike | None = None, *, progress: Progress = silent) -> Info:
    path = base_to_read(base, progress)
    with closing(Base(path)) as opened:
        return _described(opened, background_of(opened, progress))


def _described(base: Base, background: Background | None) -> Info:
    with base.reading() as reader:
        classes = Counter(
            cap.context for cap in Corrections(reader).caps(distinct_caps(own_caps(reader)))
        )
        last_built = reader.setting("last_built")
        changed = reader.sentence_ids(after=last_built) + reader.removed()
        return Info(
            path=str(base.path),
            format=FORMAT_VERSION,
            bytes=base.path.stat().st_size,
            examples=reader.setting("examples"),
            caps={context: classes[context] for context in ("P", "C", "PC")},
            skipped=reader.setting("skipped") or {},
            misaligned=reader.setting("misaligned") or [],
            origins=reader.origins(),
            weights=reader.setting("corpora") or {},
            pending=len(changed),
            tuning=reader.setting("tuning"),
            versions=reader.setting("versions"),
            background=background.name if background else None,
            background_file=str(background.path) if background else None,
            background_missing=bool(background and background.is_missing),
            **reader.counts(),
        )
