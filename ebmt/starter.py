"""The starter base. `python -m ebmt.starter` parses the corpus's English again after a change."""

import lzma
import time
from collections.abc import Iterable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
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
from corpora.text.script import narrow
from ebmt.runtime.locations import PathLike, general_background, own_base
from ebmt.runtime.progress import Advance, Progress, silent
from storage.rows import Entry, Sentence

_SAMPLED = 100  # One pair in this many is enough to call every kernel.
_UNUSED = 3 * 24 * 3600  # Seconds. Two installed versions may share one cache.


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
    _clear_unused(set(path.parent.glob("starter-*.ebmt")) - {path})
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
    from ebmt.building import first_use
    from ebmt.building.assembly import BuildOptions, assemble
    from ebmt.building.publishing import AlreadyThere, publishing
    from ebmt.runtime.parallel import processes
    from ebmt.translating.loading import load_libraries

    with suppress(AlreadyThere), publishing(path, replace=False) as draft, processes(1) as submit:
        dictionary = submit(first_use.compile_dictionary)
        entries = _entries(progress, dictionary)
        kernels = submit(partial(first_use.compile_kernels, entries[::_SAMPLED]))
        assemble(draft.base, entries, BuildOptions(progress=progress, tunes=False, screens=False))
        advance = progress("Learning to spell loanwords (first use only)")
        load_libraries()
        advance(1)
        _wait_for(kernels, progress("Compiling the decoder (first use only)"))


def _wait_for(task: Future[None], advance: Advance) -> None:
    task.result()
    advance(1)


def _clear_unused(starters: Iterable[Path]) -> None:
    """Delete other versions' starter bases, unless they were read lately or are open."""
    for path in starters:
        with suppress(OSError):  # Another process may have been first.
            if time.time() - path.stat().st_atime > _UNUSED and not _is_open(path):
                path.unlink()


def _is_open(path: Path) -> bool:
    from psutil import process_iter

    files = (
        file for each in process_iter(["open_files"]) for file in each.info["open_files"] or ()
    )
    return str(path.resolve()) in (file.path for file in files)


def _entries(progress: Progress, dictionary: Future[None]) -> list[Entry]:
    """The parsed corpus. Reading a numeral needs the dictionary, so those sentences come last."""
    from alignment.literals.japanese import HAS_NUMERAL
    from alignment.trees.japanese import parse_japanese

    advance, pairs = progress("Parsing the starter corpus (first use only)"), starter_pairs()
    texts = [unwrap(pair.japanese)[0] for pair in pairs]
    plain = [text for text in texts if not HAS_NUMERAL.search(narrow(text))]
    japanese = dict(zip(plain, parse_japanese(plain), strict=True))
    english = msgpack.decode(lzma.decompress(ENGLISH_TREES.read_bytes()), type=list[Tree])
    advance(1)
    _wait_for(dictionary, progress("Compiling the dictionary (first use only)"))
    rest = [text for text in texts if text not in japanese]
    japanese.update(zip(rest, parse_japanese(rest), strict=True))
    return [
        Entry(pair, (Sentence(pair.japanese, pair.english, TreePair(japanese[text], tree).pack()),))
        for pair, text, tree in zip(pairs, texts, english, strict=True)
    ]


def _write_english_trees() -> None:
    from alignment.trees.english import parse_english

    texts = [(unwrap(pair.japanese)[0], unwrap(pair.english)[0]) for pair in starter_pairs()]
    ENGLISH_TREES.write_bytes(lzma.compress(msgpack.encode(parse_english(texts))))


if __name__ == "__main__":
    _write_english_trees()
