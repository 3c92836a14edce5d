"""From the pairs in a user's files to parsed entries, for building and adding alike."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path

from alignment.parsers.english_model import EnglishModel, locate
from alignment.sentences.paragraphs import sentence_pairs
from alignment.support.chunks import chunked
from alignment.trees.parsing import ParseCache, Texts, parse_pairs
from corpora.errors import DataError
from corpora.pair import Pair
from corpora.text.markup import unwrap
from corpora.text.script import has_japanese, has_words
from ebmt.runtime.parallel import Workers
from ebmt.runtime.progress import Advance
from storage.rows import Entry, Sentence

LONGEST_JAPANESE, LONGEST_ENGLISH = 2000, 6000  # Characters in one sentence.
_CHUNK = 1000

Split = tuple[Pair, list[Texts]]  # A pair with its sentence pairs.


def split_pairs(pairs: Iterable[Pair], skipped: Counter[str]) -> list[Split]:
    """The usable pairs, each with its sentence pairs. The others are counted by reason."""
    kept = []
    for pair in pairs:
        sentences = [
            texts
            for texts in sentence_pairs(pair.japanese, pair.english)
            if all(has_words(unwrap(text)[0]) for text in texts)
        ]
        if reason := _fault(pair, sentences):
            skipped[reason] += 1
        else:
            kept.append((pair, sentences))
    return kept


def _fault(pair: Pair, sentences: list[Texts]) -> str | None:
    if not has_japanese(pair.japanese):
        return "no Japanese in the source"
    if not sentences or pair.english == pair.japanese:
        return "no English in the translation"
    if any(len(ja) > LONGEST_JAPANESE or len(en) > LONGEST_ENGLISH for ja, en in sentences):
        return f"a sentence of over {LONGEST_JAPANESE:,} characters"
    return None


def parse_entries(
    split: list[Split],
    *,
    cache: ParseCache | None,
    workers: Workers,
    advance: Advance,
    english_model: EnglishModel = None,
) -> Iterator[Entry]:
    """Parse the pairs into entries, at the first `next`. The parses are freed after the last."""
    wanted = dict.fromkeys(texts for _, sentences in split for texts in sentences)
    parses = cache.find(wanted) if cache else {}
    chunks = chunked([texts for texts in wanted if texts not in parses], _CHUNK)
    # Found here, so that it is fetched once. A cluster's machines each have their own.
    model = locate(english_model) if chunks and not workers.scheduler else None
    parse = partial(parse_pairs, english_model=model)
    with workers.started() as spread:
        for chunk, parsed in zip(chunks, spread(parse, chunks), strict=True):
            parses |= zip(chunk, parsed, strict=True)
            if cache:
                cache.put(chunk, parsed)
            advance(1 / len(chunks))
    advance(0 if chunks else 1)
    for pair, sentences in split:
        yield Entry(pair, tuple(Sentence(*texts, parses[texts]) for texts in sentences))


def no_pairs(paths: Iterable[Path], skipped: Counter[str]) -> DataError:
    reasons = ", ".join(f"{count:,} {reason}" for reason, count in skipped.most_common())
    return DataError(
        f"{', '.join(map(str, paths))}: no usable pairs ({reasons or 'nothing to read'}). "
        "Give Japanese texts with their English translations."
    )
