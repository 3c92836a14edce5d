"""Choices that the library and the command line share."""

from typing import Literal

# No CAPs; CAPs only with the very words that they were seen with; generalised CAPs.
CapSetting = Literal["off", "exact", "general"]
