"""Parsing sentence pairs, and keeping the parses so that no sentence is parsed twice."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path

from msgspec import DecodeError, msgpack

from alignment.parsers import versions
from alignment.parsers.english_model import EnglishModel
from alignment.support.checksum import Corrupt, verified
from alignment.support.sources import source_stamp
from alignment.trees.english import parse_english
from alignment.trees.japanese import parse_japanese
from alignment.trees.tree import TreePair
from corpora.private import FILE_MODE, private_folder
from corpora.text.markup import plain_pair

Texts = tuple[str, str]  # Japanese and English.


def parse_pairs(pairs: Sequence[Texts], english_model: EnglishModel = None) -> list[bytes]:
    """Packed, unaligned tree pairs. Wrappers such as <b>…</b> are left out of the trees."""
    plain = [plain_pair(japanese, english) for japanese, english in pairs]
    japanese = parse_japanese([pair[0] for pair in plain])
    english = parse_english(plain, english_model)
    return [TreePair(*trees).pack() for trees in zip(japanese, english, strict=True)]


class ParseCache:
    """A folder of parses, one file for each batch, found again by their text."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder / "-".join([*versions().values(), source_stamp(__name__)])

    def find(self, pairs: Iterable[Texts]) -> dict[Texts, bytes]:
        """The cached parses of these pairs. The folder may be large, so files are read singly."""
        wanted, found = {_key(pair): pair for pair in pairs}, dict[Texts, bytes]()
        for file in self._folder.glob("*.parses"):
            with suppress(DecodeError, Corrupt):  # A damaged file's pairs are parsed again.
                batch = msgpack.decode(file.read_bytes(), type=dict[bytes, bytes])
                found |= {wanted[k]: p for k, p in batch.items() if k in wanted and verified(p)}
        return found

    def put(self, pairs: Sequence[Texts], parses: Sequence[bytes]) -> None:
        batch = dict(zip(map(_key, pairs), parses, strict=True))
        private_folder(self._folder)
        partial = self._folder / f"{blake2b(b''.join(batch), digest_size=12).hexdigest()}.partial"
        partial.touch(FILE_MODE)
        partial.write_bytes(msgpack.encode(batch))
        partial.replace(partial.with_suffix(".parses"))


def _key(pair: Texts) -> bytes:
    return blake2b("\0".join(pair).encode(), digest_size=12).digest()
