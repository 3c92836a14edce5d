"""Fitting a built base to held-out pairs: the generator's weights, then its confidence."""

from collections.abc import Sequence

from sacrebleu import sentence_chrf

from alignment.japanese import parse_japanese
from alignment.paragraphs import sentence_pairs
from corpora.markup import unwrap
from corpora.pair import Pair
from corpora.script import has_japanese
from corpora.sentences import LONGEST
from ebmt import confidence
from ebmt.building.tuning import tune
from ebmt.generator.generator import Generator
from ebmt.generator.rendering import text_of
from ebmt.knowledge import Knowledge
from ebmt.parallel import chunked
from ebmt.progress import Advance
from ebmt.weights import named_weights
from storage.base import Base
from storage.rows import match_text

_FEWEST, _MOST = 100, 2000  # Sentences. Fewer would fit noise; more would only take longer.


def calibrate(base: Base, dev: Sequence[Pair], *, jobs: int, advance: Advance) -> None:
    texts = [
        (unwrap(japanese)[0], unwrap(english)[0])
        for pair in dev
        for japanese, english in sentence_pairs(pair.japanese, pair.english)
        if has_japanese(japanese) and len(japanese) <= LONGEST
    ]
    with base.reading() as reader:
        # A sentence that the base holds would teach the tuner only to copy.
        stored = reader.exact_matches(japanese for japanese, _ in texts)
        counted = reader.encodings(source.id for found in stored.values() for source in found)
        known = {text for text, found in stored.items() if any(s.id in counted for s in found)}
        texts = [pair for pair in texts if match_text(pair[0]) not in known]
        texts = texts[:: len(texts) // _MOST + 1]
        if len(texts) < _FEWEST:
            advance(1)
            return
        generator = Generator(Knowledge(reader))
        trees = parse_japanese([japanese for japanese, _ in texts])
        problems = [p for batch in chunked(trees, 64) for p in generator.problems(reader, batch)]
    references = [english for _, english in texts]
    start = generator.knowledge.weights
    weights, bleu = tune(generator, problems, references, start, jobs=jobs, advance=advance)
    best = [generator.search(problem, weights).best() for problem in problems]
    scores = [
        sentence_chrf(text_of(found.tree, found.texts, found.links), [reference]).score / 100
        for found, reference in zip(best, references, strict=True)
    ]
    with base.writing() as writer:
        writer.set("weights", named_weights(weights))
        writer.set("confidence", confidence.fit(best, scores))
        writer.set("tuning", {"sentences": len(texts), "bleu": round(bleu, 2)})
