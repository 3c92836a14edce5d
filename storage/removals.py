"""Removing pairs for good: a base remembers a hash of each, so that no file can bring it back."""

from collections.abc import Iterable, Sequence

import msgspec

from corpora.pair import Pair
from corpora.text.paragraphs import with_sentences, without_spaces
from storage.queries.reader import Reader
from storage.queries.writer import Writer
from storage.rows import TextKey, digest, formatting_tags, match_text, text_key

REMOVAL = "removal"  # The kind of correction. Its value is the key of the Japanese.

Texts = tuple[str, str]  # Japanese and English.


class Removals:
    """The texts that the user has removed from one base."""

    def __init__(self, reader: Reader) -> None:
        self.keys = msgspec.convert(reader.corrections(REMOVAL), dict[str, TextKey])

    def __contains__(self, texts: Texts) -> bool:
        return bool(self.keys) and _subject(*texts) in self.keys

    def remainder(self, pair: Pair, sentences: Sequence[Texts]) -> Pair | None:
        """The pair without its removed sentences, unless nothing of it is left."""
        gone = {index: "" for index, texts in enumerate(sentences) if texts in self}
        if (pair.japanese, pair.english) in self or (gone and len(gone) == len(sentences)):
            return None
        if not gone:
            return pair
        from corpora.memory.tmx_units import shortened  # Which loads every format.

        japanese, english = zip(*sentences, strict=True)
        left = (
            with_sentences(pair.japanese, japanese, gone),
            with_sentences(pair.english, english, gone),
        )
        return None if left in self else shortened(pair, *left)


def remove_text(writer: Writer, japanese: str, english: str | None) -> int:
    """Remove this Japanese, with this English if given. Returns how many pairs held it.

    It may be one sentence of a longer pair, whose other sentences stay.
    """
    key, text = text_key(japanese), match_text(japanese)
    served = [source.pair for source in writer.exact_matches([japanese]).get(text, ())]
    unused = [pair for pair in writer.unused([key]).values() if match_text(pair.japanese) == text]
    found = [pair for pair in served + unused if english in (None, pair.english)]
    tags = formatting_tags(japanese)
    for pair in [pair for pair in found if formatting_tags(pair.japanese) == tags] or found:
        writer.correct(REMOVAL, _subject(pair.japanese, pair.english), key)
    return apply_removals(writer, [key]) if found else 0


def apply_removals(writer: Writer, keys: Iterable[int]) -> int:
    """Delete the removed texts that have these keys. Returns how many pairs that changed."""
    removals, keys, changed = Removals(writer), list(keys), 0
    for identifier, entry in list(writer.entries(keys=keys)):
        sentences = [(each.japanese, each.english) for each in entry.sentences]
        left = removals.remainder(entry.pair, sentences)
        if left is None:
            writer.remove_ids([identifier])
        elif left is not entry.pair:
            writer.shorten(identifier, left, [texts in removals for texts in sentences])
        changed += left is not entry.pair
    unused = writer.unused(keys).items()
    gone = [identifier for identifier, pair in unused if not removals.remainder(pair, [])]
    writer.remove_unused(gone)
    return changed + len(gone)


def withdraw_removals(writer: Writer, given: Iterable[Texts]) -> None:
    """Cancel the removals of texts that the user has given again, word for word."""
    removals = Removals(writer)
    for texts in filter(removals.__contains__, given):
        writer.correct(REMOVAL, _subject(*texts), None)


def _subject(japanese: str, english: str) -> str:
    return digest([without_spaces(match_text(japanese)), without_spaces(english)])
