"""The starter base. `python -m ebmt.starter` parses the corpus's English again after a change."""

import lzma
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path

from msgspec import msgpack

from alignment.parsers import parser_versions
from alignment.support.cache import cache_dir
from alignment.support.sources import source_stamp
from alignment.trees.constructions import TABLE
from alignment.trees.tree import Tree, TreePair
from corpora.starter import ENGLISH_TREES, FILES, starter_pairs
from corpora.text.markup import unwrap
from ebmt.runtime.locations import PathLike, general_background, own_base
from ebmt.runtime.progress import Progress, silent
from storage.rows import Entry, Sentence


def base_to_read(named: PathLike | None, progress: Progress = silent) -> Path:
    """The named base, or the user's own, or the general background, or else the starter base."""
    if named is not None:
        return Path(named)
    if own_base().exists():
        return own_base()
    return general_background() or starter_base(progress)


def is_provided_base(path: Path) -> bool:
    """Whether this is the starter base or the general background, which are never changed."""
    return path in (general_background(), starter_path())


def starter_base(progress: Progress) -> Path:
    """The starter base, which is built on first use."""
    if not (path := starter_path()).exists():
        build_starter(path, progress)
    return path


def starter_path() -> Path:
    """The starter base's path, which holds a hash of its corpus, parser and building code."""
    stamp = blake2b(f"{source_stamp('ebmt.starter')} {parser_versions()}".encode(), digest_size=6)
    for file in [*FILES, ENGLISH_TREES, TABLE]:
        stamp.update(file.read_bytes())
    return cache_dir() / f"starter-{stamp.hexdigest()}.ebmt"


def build_starter(path: Path, progress: Progress) -> None:
    """Build the starter base. If another process builds it meanwhile, that one's stays.

    This is most users' first run, so a second core makes what else their cache lacks.
    """
    from ebmt.building.assembly import BuildOptions, assemble
    from ebmt.building.publishing import AlreadyThere, publishing
    from ebmt.runtime.parallel import processes

    with suppress(AlreadyThere), publishing(path, replace=False) as draft, processes(1) as submit:
        dictionary, rest = submit(_compile_dictionary), submit(_prepare_the_rest)
        entries = _entries(progress)
        dictionary.result()
        assemble(draft.base, entries, BuildOptions(progress=progress, tunes=False, screens=False))
        rest.result()


def _compile_dictionary() -> None:
    from alignment.lexicon.dictionary import load_dictionary

    load_dictionary()


def _prepare_the_rest() -> None:
    """Fill the caches that the starter build does not: the speller and the sentence aligner."""
    from alignment.sentences import align_documents
    from alignment.transliteration.loanwords import spell

    spell("サンプル")
    align_documents([(["猫が寝た。", "犬が走った。"], ["A cat slept.", "A dog ran."])])


def _entries(progress: Progress) -> list[Entry]:
    from alignment.trees.japanese import parse_japanese

    advance, pairs = progress("Parsing the starter corpus (first use only)"), starter_pairs()
    japanese = parse_japanese([unwrap(pair.japanese)[0] for pair in pairs])
    english = msgpack.decode(lzma.decompress(ENGLISH_TREES.read_bytes()), type=list[Tree])
    advance(1)
    return [
        Entry(pair, (Sentence(pair.japanese, pair.english, TreePair(source, target).pack()),))
        for pair, source, target in zip(pairs, japanese, english, strict=True)
    ]


def _write_english_trees() -> None:
    from alignment.trees.english import parse_english

    texts = [(unwrap(pair.japanese)[0], unwrap(pair.english)[0]) for pair in starter_pairs()]
    ENGLISH_TREES.write_bytes(lzma.compress(msgpack.encode(parse_english(texts))))


if __name__ == "__main__":
    _write_english_trees()
