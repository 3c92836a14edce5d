"""Analysing a file before a job: how much of it the memory matches, and the engine can do."""

import random
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from alignment.support.chunks import chunked
from corpora.documents import declared_target, is_document, read_segments
from corpora.files import UTF_8, Encodings, for_file, read_lines
from corpora.formats.inline import TAG
from corpora.text.direction import Language, checked, is_source, source_of
from corpora.text.languages import ENGLISH
from corpora.text.markup import unwrap
from ebmt.models.units import compared
from ebmt.preparing.matching import Matcher
from ebmt.runtime.locations import PathLike
from ebmt.runtime.progress import Advance, Progress, silent
from ebmt.translator import Translator

REPETITIONS = "repetitions"
# Each band's least percentage.
_BANDS = {"100%": 100, "95-99%": 95, "85-94%": 85, "75-84%": 75, "50-74%": 50, "no match": 0}
_BATCH = 128


@dataclass(frozen=True, slots=True)
class Amount:
    """Some source text. Tags and spaces are not counted, and words only in English."""

    segments: int
    characters: int
    words: int | None


@dataclass(frozen=True, slots=True)
class Usable:
    """The share of segments whose translation has at least `min_confidence`."""

    share: float
    low: float  # The ends of a 95% Wilson interval. Both are the share if all were translated.
    high: float
    min_confidence: float
    translated: int  # The size of the random sample.
    seed: int


@dataclass(frozen=True, slots=True)
class Analysis:
    """`bands` add up to `total`: a segment's later occurrences count only as repetitions."""

    to: Language
    total: Amount
    bands: dict[str, Amount]
    kept: int  # Further segments, which have a translation or need none.
    usable: Usable | None


def analyse(
    file: PathLike,
    base: PathLike | None = None,
    *,
    to: Language | None = None,
    encoding: Encodings = UTF_8,
    min_confidence: float = 0.6,
    sample: int = 500,
    seed: int = 0,
    progress: Progress = silent,
) -> Analysis:
    """Count a file's segments by match band, and translate a `sample` to see how many are usable.

    The file is any that `ebmt translate` takes. Without `to`, an XLIFF or PO file's own holds.
    """
    path = Path(file)
    encoding = for_file(encoding, path, UTF_8)
    to = checked(to or declared_target(path, encoding) or ENGLISH)
    given, kept = _segments(path, encoding, to)
    texts = [text for text in given if is_source(unwrap(text)[0], to)]
    with Translator(base, to=to, progress=progress) as translator:
        advance = progress("Matching")
        with translator.base.reading() as reader:
            matcher = Matcher(reader, to)
        bands = _banded(texts, matcher, to, advance)
        drawn = random.Random(seed).sample(texts, min(sample, len(texts)))
        good = _count_usable(translator, drawn, min_confidence, progress) if drawn else 0
    usable = None
    if drawn:
        interval = _interval(good, len(drawn), len(texts))
        usable = Usable(good / len(drawn), *interval, min_confidence, len(drawn), seed)
    amounts = {band: _amount(own, to) for band, own in bands.items()}
    return Analysis(to, _amount(texts, to), amounts, kept + len(given) - len(texts), usable)


def _segments(path: Path, encoding: str, to: Language) -> tuple[list[str], int]:
    """The segments that the format would hand to an engine, and the number that it would keep."""
    if not is_document(path):
        return [text for line in read_lines(path, encoding) if (text := line.strip())], 0
    batches, counts = read_segments(path, encoding, to)
    return [text for batch in batches for text in batch.texts], counts.kept


def _banded(
    texts: list[str], matcher: Matcher, to: Language, advance: Advance
) -> dict[str, list[str]]:
    bands: dict[str, list[str]] = {band: [] for band in (REPETITIONS, *_BANDS)}
    seen = set[str]()
    for text in texts:
        if (key := compared(text, source_of(to))) in seen:
            bands[REPETITIONS].append(text)
        else:
            percent = matcher.percent(text)
            bands[next(band for band, least in _BANDS.items() if percent >= least)].append(text)
        seen.add(key)
        advance(1 / len(texts))
    return bands


def _amount(texts: list[str], to: Language) -> Amount:
    words = [word for text in texts for word in TAG.sub("", unwrap(text)[0]).split()]
    return Amount(len(texts), sum(map(len, words)), None if to == ENGLISH else len(words))


def _count_usable(
    translator: Translator, texts: list[str], least: float, progress: Progress
) -> int:
    counts, usable, advance = Counter(texts), 0, progress("Translating a sample")
    for batch in chunked(list(counts), _BATCH):
        found = zip(batch, translator.translate_all(batch), strict=True)
        usable += sum(
            counts[text] for text, each in found if each.text and each.confidence >= least
        )
        advance(len(batch) / len(counts))
    return usable


def _interval(usable: int, drawn: int, total: int) -> tuple[float, float]:
    if drawn == total:
        return usable / total, usable / total
    from scipy.stats import binomtest

    low, high = binomtest(usable, drawn).proportion_ci(method="wilson")
    return float(low), float(high)
