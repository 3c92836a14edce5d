"""The starter base. `python -m ebmt.starter` parses the corpus's English again after a change."""

import lzma
from contextlib import suppress
from hashlib import blake2b
from importlib.metadata import version
from pathlib import Path

from msgspec import msgpack

from alignment.cache import cache_dir
from alignment.parsers import parser_versions
from alignment.tree import Tree, TreePair
from corpora.markup import unwrap
from corpora.starter import ENGLISH_TREES, starter_pairs
from ebmt.progress import Progress
from storage.rows import Entry, Sentence
from storage.schema import FORMAT_VERSION


def starter_base(progress: Progress) -> Path:
    if not (path := starter_path()).exists():
        build_starter(path, progress)
    return path


def starter_path() -> Path:
    """Its name holds a hash of all that it is made from, so an upgrade builds a new one."""
    made_from = f"{version('ebmt')} {FORMAT_VERSION} {parser_versions()}".encode()
    stamp = blake2b(made_from + ENGLISH_TREES.read_bytes(), digest_size=6).hexdigest()
    return cache_dir() / f"starter-{stamp}.ebmt"


def build_starter(path: Path, progress: Progress) -> None:
    """If another process builds it meanwhile, that one's stays."""
    from ebmt.building.assembly import Options, assemble
    from ebmt.building.publishing import AlreadyThere, publishing

    with suppress(AlreadyThere), publishing(path, replace=False) as draft:
        assemble(draft.base, starter_entries(progress), Options(progress=progress))


def starter_entries(progress: Progress) -> list[Entry]:
    from alignment.japanese import parse_japanese

    advance, pairs = progress("Parsing the starter corpus (first use only)"), starter_pairs()
    japanese = parse_japanese([unwrap(pair.japanese)[0] for pair in pairs])
    english = msgpack.decode(lzma.decompress(ENGLISH_TREES.read_bytes()), type=list[Tree])
    advance(1)
    return [
        Entry(pair, (Sentence(pair.japanese, pair.english, TreePair(source, target).pack()),))
        for pair, source, target in zip(pairs, japanese, english, strict=True)
    ]


def _write_english_trees() -> None:
    from alignment.english import parse_english

    texts = [(unwrap(pair.japanese)[0], unwrap(pair.english)[0]) for pair in starter_pairs()]
    ENGLISH_TREES.write_bytes(lzma.compress(msgpack.encode(parse_english(texts))))


if __name__ == "__main__":
    _write_english_trees()
