"""The background of a base: another base that lies under it, kept in the data folder.

The upper base's vocabulary starts with the background's, so the background's examples and language
models serve as they are. Its other models were only the starting point for the upper base's own,
which is why that still translates where the background is missing.
"""

from collections.abc import Iterable
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from ebmt.runtime.locations import backgrounds_folder
from storage.base import Base
from storage.queries.reader import Reader
from storage.rows import Source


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
    def how_to_get(self) -> str:
        """What to tell a user whose machine lacks it."""
        fetch = "`ebmt get general` and " * (self.name == "general")
        return (
            f"its background ({self.name}) is not on this machine, so it translates from its own "
            f"pairs alone. Copy {self.path.name} into {self.path.parent}, or run {fetch}"
            "`ebmt rebuild --background` with a background that is here."
        )


def cited_sources(reader: Reader, ids: Iterable[int]) -> dict[int, Source]:
    """The stored sentences that pieces cite. A negative id is that of one in the background."""
    wanted = set(ids)
    found = reader.sources(each for each in wanted if each > 0)
    background = Background.of(reader)
    if min(wanted, default=0) < 0 and background and background.path.exists():
        with closing(Base(background.path)) as base, base.reading() as below:
            for number, source in below.sources(-each for each in wanted if each < 0).items():
                origin = f"background {Path(background.name).name}: {source.pair.origin}"
                found[-number] = replace(source, pair=replace(source.pair, origin=origin))
    return found
