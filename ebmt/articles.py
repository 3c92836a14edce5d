"""Making pairs from documents and their translations."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from alignment.sentences import CONFIDENT, Bead, align_documents
from corpora.files import UTF_8, Encodings
from corpora.memory import write_pairs
from corpora.memory.articles import Article, read_articles
from corpora.memory.scored import ScoredPair
from corpora.pair import Pair
from ebmt.runtime.locations import PathLike
from storage.base import refuse_as_output


@dataclass(frozen=True, slots=True)
class Alignment:
    pairs: list[ScoredPair]  # In order, with each sentence of each document in exactly one.
    unpaired_files: list[Path]  # Those of the folders that are not text or have no partner.

    def confident(self, min_score: float = CONFIDENT) -> list[ScoredPair]:
        return [pair for pair in self.pairs if pair.score >= min_score]

    def write(self, file: PathLike, min_score: float = CONFIDENT) -> int:
        """Write the confident pairs as TSV or TMX, by suffix, and return their number."""
        refuse_as_output(Path(file))
        return write_pairs(self.confident(min_score), Path(file))


def align(japanese: PathLike, english: PathLike, *, encoding: Encodings = UTF_8) -> Alignment:
    """Pair the sentences of two text files, or of two folders whose files match by name."""
    articles, unpaired = read_articles(Path(japanese), Path(english), encoding)
    found = align_documents(
        [(each.japanese.sentences, each.english.sentences) for each in articles]
    )
    pairs = [
        _pair(article, match)
        for article, matches in zip(articles, found, strict=True)
        for match in _with_unmatched(article, matches)
    ]
    return Alignment(pairs, unpaired)


def _with_unmatched(article: Article, matches: list[Bead]) -> Iterator[Bead]:
    rows, columns = len(article.japanese.sentences), len(article.english.sentences)
    last = Bead(range(rows, rows), range(columns, columns), 0.0)
    row = column = 0
    for match in [*matches, last]:
        for alone in range(row, match.japanese.start):
            yield Bead(range(alone, alone + 1), range(0), 0.0)
        for alone in range(column, match.english.start):
            yield Bead(range(0), range(alone, alone + 1), 0.0)
        if match is not last:
            yield match
        row, column = match.japanese.stop, match.english.stop


def _pair(article: Article, match: Bead) -> ScoredPair:
    rows, columns, score = match
    text, first = (article.japanese, rows[0]) if rows else (article.english, columns[0])
    return ScoredPair(
        "".join(article.japanese.sentences[row] for row in rows),
        " ".join(article.english.sentences[column] for column in columns),
        article.name,
        origin=str(text.path),
        line=text.lines[first],
        score=round(score, 3),
        shape=(len(rows), len(columns)),
    )


def document_pairs(
    japanese: PathLike, english: PathLike, encoding: Encodings, skipped: Counter[str]
) -> list[Pair]:
    """The confident 1:1 pairs. The rest are counted by reason."""
    found = align(japanese, english, encoding=encoding)
    confident = found.confident()
    kept = [pair for pair in confident if pair.shape == (1, 1)]
    alone = sum(not all(pair.shape) for pair in found.pairs)
    skipped += {
        "with no counterpart": alone,
        "aligned with doubt": len(found.pairs) - len(confident) - alone,
        "aligned with two sentences": len(confident) - len(kept),
        "file with no partner": len(found.unpaired_files),
    }
    return [Pair(p.japanese, p.english, p.document, p.origin, p.line) for p in kept]
