"""Start-up, and every command, Python call and server route on a small and a large input.

    python benchmarks/interfaces.py BASE CORPORA [PART]...

BASE is built from CORPORA/tatoeba/train.tsv.xz, and is not changed. Times are by the clock, so use
a quiet machine on which ebmt has run before. The parts are start, first-run, commands, python,
formats and server.
"""

import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Annotated, Any

import httpx
import typer
from sample_files import DOCUMENTS, MEMORIES, document_file, memory_file

import ebmt
from alignment.trees.morphemes import words_of
from corpora.memory import read_pairs
from corpora.pair import Pair

Row = tuple[str, ...]  # What is timed, then each input and its time.

EBMT = [sys.executable, "-m", "ebmt"]
LOAD_GINZA = "import spacy; spacy.load('ja_ginza')"
SENTENCE = "モナークスは東京で開かれた会議で新しい計画を発表した。"


class Inputs:
    """Samples of the corpora, and a scratch folder with a copy of the base."""

    def __init__(self, base: Path, corpora: Path, folder: Path) -> None:
        def sample(name: str, size: int) -> list[Pair]:
            return list(islice(read_pairs([corpora / name]), size))

        self.folder, self.base = folder, Path(shutil.copy(base, folder / "base.ebmt"))
        self.stored = sample("tatoeba/train.tsv.xz", 20_000)
        self.unseen = sample("tatoeba/dev.tsv", 1000)
        self.foreign = sample("news/train.tsv.xz", 3000)  # Long, and unlike the base.
        self.sentences = [pair.japanese for pair in self.unseen]

    def memory(self, pairs: Sequence[Pair], suffix: str = ".tsv") -> Path:
        return memory_file(pairs, self.folder / f"memory-{len(pairs)}{suffix}")

    def document(self, sentences: Sequence[str], suffix: str = ".txt") -> Path:
        return document_file(sentences, self.folder / f"document-{len(sentences)}{suffix}")


def main(
    base: Path, corpora: Path, parts: Annotated[list[str] | None, typer.Argument()] = None
) -> None:
    for name in parts or PARTS:
        title = name.capitalize().replace("-", " ")
        print(f"\n| {title} | Input | Time | Input | Time |\n|---|---|--:|---|--:|")
        with TemporaryDirectory() as folder:
            for row in PARTS[name](Inputs(base, corpora, Path(folder))):
                print(f"| {' | '.join((*row, '', '')[:5])} |", flush=True)


def start(given: Inputs) -> Iterator[Row]:
    """Medians of five new processes."""
    translate = [*EBMT, "translate", "--base", given.base]
    for name, text, command in [
        ("Import spaCy, load stock GiNZA", "", [sys.executable, "-c", LOAD_GINZA]),
        ("`--help`", "", [*EBMT, "--help"]),
        ("`translate`", "an exact match", [*translate, given.stored[0].japanese]),
        ("`translate`", "a new sentence", [*translate, SENTENCE]),
    ]:
        yield name, text, _median(_run, [command] * 5)


def first_run(given: Inputs) -> Iterator[Row]:
    """With nothing in ebmt's cache or numba's, and no base."""
    places = ("EBMT_CACHE", "EBMT_BASE", "NUMBA_CACHE_DIR", "PYTHONPYCACHEPREFIX")
    environment = os.environ | {name: str(given.folder / name) for name in places}
    run = partial(_run, [*EBMT, "translate", SENTENCE], env=environment)
    yield "`translate`", "the first time", _timed(run), "the second", _timed(run)


def commands(given: Inputs) -> Iterator[Row]:
    """One new process each, so start-up is included."""

    def row(command: str, *cases: tuple[str, list[Any]], base: Path | None = given.base) -> Row:
        line = [*EBMT, *command.split(), *(["--base", base] if base else [])]
        timed = ((text, _timed(partial(_run, [*line, *more]))) for text, more in cases)
        return f"`{command}`", *(cell for case in timed for cell in case)

    def lines(size: int) -> tuple[str, list[Any]]:
        return f"{size:,} lines", ["--input", given.document(given.sentences[:size])]

    def pairs(source: list[Pair], size: int, *option: str) -> tuple[str, list[Any]]:
        return f"{size:,} pairs", [*option, given.memory(source[:size])]

    def articles(size: int) -> tuple[str, list[Any]]:
        japanese = given.memory(given.foreign[:size], ".ja")
        return f"{size:,} sentences", [japanese, japanese.with_suffix(".en")]

    def output(name: str) -> tuple[str, list[Any]]:
        return f"to {Path(name).suffix}", ["--output", given.folder / name]

    yield row("translate", lines(10), lines(1000))
    yield row("translate --document", lines(10), lines(1000))
    yield row("translate --explain --alternatives 3", lines(10), lines(200))
    english = given.memory(given.unseen, ".ja").with_suffix(".en")
    into_japanese = ("a line", [given.unseen[0].english]), ("1,000 lines", ["--input", english])
    yield row("translate --to ja", *into_japanese)
    yield row("prompts --model none", lines(10), lines(1000))
    job = given.document([pair.japanese for pair in given.foreign + given.stored[:7000]])
    yield row("analyse", ("10 lines", lines(10)[1][1:]), ("10,000 lines", [job]))
    yield row("terms", output("terms.csv"))
    yield row("eval", pairs(given.unseen, 10), pairs(given.unseen, 1000))
    yield row("search", ("a word", ["会議"]), ("a sentence", [SENTENCE]))
    yield row("trees", ("a stored pair", [given.stored[0].japanese]), ("a new one", [SENTENCE]))
    yield row("info", ("", []))
    yield row("check", ("", []))
    yield row("connectives", ("", []))
    yield row("caps", ("a table", []), ("the HTML report", ["--format", "html"]))
    yield row("export", output("all.tsv"), output("all.tmx"))
    yield row("corrections export", output("sheet.txt"))
    yield row("corrections import", ("that file", [given.folder / "sheet.txt"]))
    yield row("align", articles(30), articles(3000), base=None)
    one, many = given.foreign[-1], pairs(given.foreign, 1000, "--input")
    yield row("add", ("a pair", [one.japanese, one.english]), many)
    yield row("translate", ("a sentence, after those", [SENTENCE]))
    yield row("remove", ("a pair", [one.japanese]), (many[0], ["--origin", many[1][1]]))
    built = given.folder / "built.ebmt"
    yield row("build --force", pairs(given.stored, 30), pairs(given.stored, 3000), base=built)
    yield row("rebuild", ("3,000 pairs", []), base=built)


def python(given: Inputs) -> Iterator[Row]:
    """Medians over different inputs, so that the first call's loading does not count."""
    short, long = given.sentences[:200], [pair.japanese for pair in given.foreign[:200]]

    def row(name: str, call: Callable[[Any], object], *cases: tuple[str, Iterable[Any]]) -> Row:
        return f"`{name}`", *(cell for text, each in cases for cell in (text, _median(call, each)))

    with ebmt.Translator(given.base) as translator:
        translate, stored = translator.translate, (pair.japanese for pair in given.stored[:200])
        yield row("translate", translate, ("an exact match", stored), ("a new sentence", short))
        run_on = ((f"{size} tokens", _run_on(iter(long), size)) for size in (40, 400))
        yield row("translate", translate, *run_on)
        texts = ((f"{n} sentences", ["".join(given.sentences[-n:])]) for n in (30, 600))
        yield row("translate", translate, *texts)
    with ebmt.Search(given.base) as search:
        yield row("Search.matches", search.matches, ("short", short[:30]), ("long", long[:30]))
        phrases = ("Japanese", ["会議", "を買った", "の"]), ("English", ["meeting", "went to", "a"])
        yield row("Search.concordance", search.concordance, *phrases)
    with ebmt.Memory(given.base) as memory:
        pairs = ("short", given.unseen[:30]), ("long", given.foreign[:30])
        yield row("Memory.add", lambda pair: memory.add(pair.japanese, pair.english), *pairs)
        yield row("Memory.remove", memory.remove, ("short", short[:30]), ("long", long[:30]))


def formats(given: Inputs) -> Iterator[Row]:
    """The segments are exact matches, so that generation hides nothing of a format's own cost."""
    for suffix in MEMORIES:
        cells = []
        for size in (200, 20_000):
            path = given.memory(given.stored[:size], suffix)
            files = [path, path.with_suffix(".en")] if suffix == ".ja" else [path]
            cells += [f"{size:,} pairs", _timed(partial(list, read_pairs(files)))]
        yield f"Read `{suffix}`", *cells
    with ebmt.Translator(given.base) as translator:
        for suffix in DOCUMENTS:
            cells = []
            for size in (50, 5000):
                source = given.document([pair.japanese for pair in given.stored[:size]], suffix)
                fill = partial(translator.translate_file, source, source.with_stem("translated"))
                cells += [f"{size:,} segments", _timed(fill)]
            yield f"Translate `{suffix}`", *cells


def server(given: Inputs) -> Iterator[Row]:
    """Medians over different inputs, as one client on the same machine sees them."""
    short, long = iter(given.sentences), (pair.japanese for pair in given.foreign)
    languages = {"source": "ja", "target": "en"}
    with _serving(given.base) as http:

        def post(route: str, **more: str) -> Callable[[Any], httpx.Response]:
            return lambda q: http.post(route, json={"q": q, **languages, **more})

        def row(route: str, call: Callable[[Any], httpx.Response], **cases: Iterable[Any]) -> Row:
            def checked(each: Any) -> None:
                call(each).raise_for_status()

            return f"`{route}`", *(c for k, v in cases.items() for c in (k, _median(checked, v)))

        def both(size: int) -> dict[str, Iterable[str]]:
            return {"short": islice(short, size), "long": islice(long, size)}

        yield row("POST /translate", post("/translate"), **both(200))
        batches = {f"{n} texts": [list(islice(short, n))] for n in (10, 500)}
        yield row("POST /translate", post("/translate"), **batches)
        apertium = partial(_get, http, "/translate", langpair="ja|en")
        yield row("GET /translate", apertium, **both(30))
        yield row("POST /explain", post("/explain"), **both(30))
        yield row("POST /editor/concordance", post("/editor/concordance"), words=["会議", "本"])
        yield row("POST /detect", post("/detect"), **both(30))
        yield row("GET /tmserver", lambda q: http.get(f"/tmserver/ja/en/unit/{q}"), **both(30))
        yield row("POST /suggest", post("/suggest", s="It is so."), **both(15))
        review = partial(_get, http, "/review/pairs")
        yield row("GET /review/pairs", review, all=[""] * 3, search=["会議", "本", "の"])
        yield row("GET /review/caps", http.get, all=["/review/caps"] * 3)


PARTS = {
    part.__name__.replace("_", "-"): part
    for part in (start, first_run, commands, python, formats, server)
}


def _run_on(sentences: Iterator[str], tokens: int) -> Iterator[str]:
    """Five sentences of this many tokens, made by joining others with commas."""
    for _ in range(5):
        found: list[str] = []
        while len(found) < tokens:
            words = words_of(next(sentences).replace("。", "、"))
            found += [token.text for word in words for token in word.tokens]
        yield "".join(found[: tokens - 1]) + "。"


@contextmanager
def _serving(base: Path) -> Iterator[httpx.Client]:
    command = [*EBMT, "serve", "--base", base, "--port", "0", "--allow-writes"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            url = next(line for line in process.stderr if line.startswith("Listening")).split()[-1]
            with httpx.Client(base_url=url, timeout=120, trust_env=False) as http:
                yield http
        finally:
            process.terminate()


def _get(http: httpx.Client, route: str, q: str, **more: str) -> httpx.Response:
    return http.get(route, params={"q": q, **more})


def _run(command: list[Any], **options: Any) -> None:
    done = subprocess.run(command, capture_output=True, text=True, **options)
    if done.returncode:
        sys.exit(done.stderr)


def _timed(call: Callable[[], object]) -> str:
    return _median(lambda _: call(), [None])


def _median(call: Callable[[Any], object], inputs: Iterable[Any]) -> str:
    times = []
    for each in inputs:
        begun = time.perf_counter()
        call(each)
        times.append(time.perf_counter() - begun)
    seconds = median(times)
    return f"{seconds:.2f} s" if seconds >= 0.1 else f"{1000 * seconds:.1f} ms"


if __name__ == "__main__":
    typer.run(main)
