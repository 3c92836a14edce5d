"""Time matching from English into Japanese, and compare its fuzzy matches with a full scan.

python benchmarks/into_japanese.py BASE CORPUS/test.tsv
"""

import time
from collections.abc import Callable, Sequence
from itertools import islice
from pathlib import Path
from typing import TypeVar

import typer

import ebmt
from corpora.documents.xliff_marks import CLOSE_MATCH
from corpora.memory import read_pairs

Result = TypeVar("Result")


def timed(name: str, work: Callable[[str], Result], texts: Sequence[str]) -> list[Result]:
    """Processor time, with the first call apart: that one builds the index."""
    start = time.process_time()
    work("A sentence that no memory holds.")
    ready = time.process_time()
    found = list(map(work, texts))
    each = 1000 * (time.process_time() - ready) / len(texts)
    print(f"{name}: {ready - start:.2f} s for the first call, then {each:.1f} ms a sentence")
    return found


def main(base: Path, corpus: Path, rows: int = 200) -> None:
    texts = [pair.english for pair in islice(read_pairs([corpus]), rows)]
    with ebmt.Translator(base, to="ja") as translator, ebmt.Search(base) as search:
        with translator.base.reading() as reader:
            print(f"{reader.counts()['pairs']:,} pairs")
            stored = [pair.english for pair in islice(reader.all_pairs(), rows)]
        translations = timed("New sentences", translator.translate, texts)
        exact = timed("Stored sentences", translator.translate, stored)
        scans = timed("Search", lambda text: search.matches(text, limit=1, to="ja"), texts)
    print(f"Stored sentences that matched exactly: {sum(t.exact for t in exact)} of {len(exact)}")
    close = [
        translation.match >= matches[0].percent
        for translation, matches in zip(translations, scans, strict=True)
        if matches and matches[0].percent >= CLOSE_MATCH
    ]
    print(f"Close matches that translating found too: {sum(close)} of {len(close)}")


if __name__ == "__main__":
    typer.run(main)
