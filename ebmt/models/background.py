"""The background of a base: another base that lies under it, kept in the data folder.

The upper base's vocabulary starts with the background's, so the background's examples and language
models serve as they are. Its other models were only the starting point for the upper base's own,
which is why that still translates where the background is missing.
"""

from collections.abc import Iterable
from contextlib import closing
from dataclasses import replace
from pathlib import Path, PurePath
from typing import NamedTuple

from corpora.pair import Pair
from ebmt.runtime.locations import backgrounds_folder
from storage.base import Base
from storage.queries.reader import Reader
from storage.rows import Source

NONE, STARTER, GENERAL = "none", "starter", "general"

_MOST_OWN, _HALF_TRUSTED = 0.8, 300


class Background(NamedTuple):
    """A background as a base names it."""

    name: str  # As the user gave it: starter, general, or the path of a base.
    content: str  # A hash of its pairs and its vocabulary.

    @staticmethod
    def of(reader: Reader) -> "Background | None":
        named = reader.setting("background")
        return Background(**named) if named else None

    @property
    def path(self) -> Path:
        return backgrounds_folder() / f"{self.content}.ebmt"

    @property
    def is_missing(self) -> bool:
        return not self.path.exists()

    @property
    def how_to_get(self) -> str:
        """What to tell a user whose machine lacks it."""
        other = (
            "`ebmt get general` and then `ebmt rebuild --background general`"
            if self.name == GENERAL
            else "`ebmt rebuild --background` with one that is here"
        )
        return (
            f"its background ({self.name}) is not on this machine, so it has only its own pairs. "
            f"Copy {self.path.name} into {self.path.parent} from where the base was built, or "
            f"run {other}."
        )


def open_background(reader: Reader) -> Base | None:
    """A base's background, if it has one and that is here. The caller closes it."""
    background = Background.of(reader)
    return Base(background.path) if background and not background.is_missing else None


def as_lent(pair: Pair) -> Pair:
    """A background's pair, with an origin that says so: "background: manual.tmx"."""
    return replace(pair, origin=f"background: {PurePath(pair.origin).name}")


def cited_sources(reader: Reader, ids: Iterable[int]) -> dict[int, Source]:
    """The stored sentences that pieces cite. A negative id is that of one in the background."""
    wanted = set(ids)
    found = reader.sources(each for each in wanted if each > 0)
    if min(wanted, default=0) < 0 and (base := open_background(reader)):
        with closing(base), base.reading() as below:
            for number, source in below.sources(-each for each in wanted if each < 0).items():
                found[-number] = replace(source, id=-number, pair=as_lent(source.pair))
    return found


def lent_share(sentences: int) -> float:
    """The background's share in a mixture with a model of so many of the user's sentences."""
    return 1 - _MOST_OWN * sentences / (sentences + _HALF_TRUSTED)
