"""The callbacks by which long jobs report their progress."""

from collections.abc import Callable

Advance = Callable[[float], None]  # Takes the further share of a stage that is now done.
Progress = Callable[[str], Advance]  # Starts a stage with this name.


def silent(stage: str) -> Advance:
    return lambda share: None
