"""Filling the caches on first use, on a second core, while the starter base is built."""

from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from alignment.lexicon.dictionary import load_dictionary
from ebmt.building.assembly import BuildOptions, assemble
from ebmt.models.glossary import Glossary
from ebmt.translating.engine import Engine
from ebmt.translating.loading import KNOWN_WORDS
from storage.base import Base
from storage.rows import Entry


def compile_dictionary() -> None:
    load_dictionary()


def compile_kernels(entries: list[Entry]) -> None:
    """Build a tiny base and translate with it, since numba compiles a kernel at its first call."""
    with TemporaryDirectory() as folder, closing(Base(Path(folder, "base"), is_draft=True)) as base:
        assemble(base, entries, BuildOptions(tunes=False, screens=False))
        list(Engine(base, "general", Glossary({})).translate([[KNOWN_WORDS]], 0))
