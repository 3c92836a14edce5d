"""Start-up, and every command, Python call and server route on a small and a large input.

    python benchmarks/interfaces.py BASE CORPORA [PART]...

BASE is built from CORPORA/tatoeba/train.tsv.xz, and is not changed. Times are by the clock, so use
a quiet machine on which ebmt has run before. The parts are start, first-run, commands, python,
formats, server, assistants and tenfold.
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
from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters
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
        self.many = sample("office/train.tsv.xz", 10_000)
        self.sentences = [pair.japanese for pair in self.unseen]

    def memory(self, pairs: Sequence[Pair], suffix: str = ".tsv") -> Path:
        return memory_file(pairs, self.folder / f"memory-{len(pairs)}{suffix}")

    def document(self, sentences: Sequence[str], suffix: str = ".txt") -> Path:
        return document_file(sentences, self.folder / f"document-{len(sentences)}{suffix}")

    def command(self, command: str, *cases: tuple[str, list[Any]], base: bool = True) -> Row:
        """Time a command in a new process, with each case's further arguments."""
        line = [*EBMT, *command.split(), *(["--base", self.base] if base else [])]
        timed = ((text, _timed(partial(_run, [*line, *more]))) for text, more in cases)
        return f"`{command}`", *(cell for case in timed for cell in case)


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
    row = given.command

    def lines(size: int) -> tuple[str, list[Any]]:
        return f"{size:,} lines", ["--input", given.document(given.sentences[:size])]

    def pairs(source: list[Pair], size: int, *option: Any) -> tuple[str, list[Any]]:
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
    yield row("verify", pairs(given.unseen, 10), pairs(given.unseen, 1000))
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
    yield row("align", articles(30), articles(3000), base=False)
    one, many = given.foreign[-1], pairs(given.foreign, 1000, "--input")
    yield row("add", ("a pair", [one.japanese, one.english]), many)
    yield row("translate", ("a sentence, after those", [SENTENCE]))
    yield row("remove", ("a pair", [one.japanese]), (many[0], ["--origin", many[1][1]]))
    built = "--base", given.folder / "built.ebmt"
    sizes = (pairs(given.stored, size, *built) for size in (30, 3000))
    yield row("build --force", *sizes, base=False)
    yield row("rebuild", ("3,000 pairs", [*built]), base=False)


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
        yield row("POST /editor/drafts", partial(_drafts, http), **both(30))
        yield row("POST /editor/confirm", partial(_confirm, http), short=given.unseen[-30:])
        files = {f"{n:,} rows": [given.document(given.sentences[:n], ".docx")] for n in (10, 1000)}
        yield row("POST /editor/files/open", partial(_open, http), **files)
        yield row("POST /detect", post("/detect"), **both(30))
        yield row("GET /tmserver", lambda q: http.get(f"/tmserver/ja/en/unit/{q}"), **both(30))
        yield row("POST /suggest", post("/suggest", s="It is so."), **both(15))
        review = partial(_get, http, "/review/pairs")
        yield row("GET /review/pairs", review, all=[""] * 3, search=["会議", "本", "の"])
        yield row("GET /review/caps", http.get, all=["/review/caps"] * 3)


def assistants(given: Inputs) -> Iterator[Row]:
    """Medians over different inputs, as a client of `ebmt mcp` sees them."""
    arguments = [*EBMT[1:], "mcp", "--base", str(given.base), "--allow-writes"]
    process = StdioServerParameters(command=EBMT[0], args=arguments, env=dict(os.environ))
    tools = {"translate": ["text"], "search": ["text"], "guidance": ["sentence"]}
    tools |= {"verify": ["source", "translation"], "add": ["japanese", "english"]}
    samples = given.unseen[:30], given.foreign[:30]
    with (
        start_blocking_portal() as portal,
        portal.wrap_async_context_manager(Client(process)) as client,
    ):

        def call(tool: str, pair: Pair) -> None:
            fields = dict(zip(tools[tool], (pair.japanese, pair.english), strict=False))
            assert not portal.call(client.call_tool, tool, fields).is_error

        for tool in tools:
            short, long = (_median(partial(call, tool), each) for each in samples)
            yield f"`{tool}`", "short", short, "long", long


def tenfold(given: Inputs) -> Iterator[Row]:
    """Commands on ten times the large inputs of the other parts."""
    row, japanese = given.command, given.memory(given.many, ".ja")
    lines, pairs = ("10,000 lines", ["--input", japanese]), given.memory(given.many)
    for command in ("translate", "translate --document", "prompts --model none"):
        yield row(command, lines)
    yield row("translate --to ja", ("10,000 lines", ["--input", japanese.with_suffix(".en")]))
    yield row("verify", ("10,000 pairs", [pairs]))
    job = [pair.japanese + f"({n})" for n in range(10) for pair in given.many]
    yield row("analyse", ("100,000 lines", [given.document(job)]))
    exact = [pair.japanese for pair in given.stored] * 3
    for suffix in (".xlf", ".docx", ".xlsx", ".json"):
        source = given.document(exact[:50_000], suffix)
        files = ["--input", source, "--output", source.with_stem("translated")]
        yield row("translate", (f"50,000 segments of {suffix}", files))
    articles = given.memory(given.stored + given.many, ".ja")
    yield row("align", ("30,000 sentences", [articles, articles.with_suffix(".en")]), base=False)
    yield row("add", ("10,000 pairs", ["--input", pairs]))
    yield row("translate", ("a sentence, after those", [SENTENCE]))


PARTS = {
    part.__name__.replace("_", "-"): part
    for part in (start, first_run, commands, python, formats, server, assistants, tenfold)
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


def _drafts(http: httpx.Client, source: str) -> httpx.Response:
    return http.post("/editor/drafts", json={"rows": [{"source": source}]})


def _confirm(http: httpx.Client, pair: Pair) -> httpx.Response:
    row = {"row": pair.japanese, "source": pair.japanese, "target": pair.english}
    return http.post("/editor/confirm", json=row)


def _open(http: httpx.Client, path: Path) -> httpx.Response:
    return http.post("/editor/files/open", files={"file": (path.name, path.read_bytes())})


def _get(http: httpx.Client, route: str, q: str, **more: str) -> httpx.Response:
    return http.get(route, params={"q": q, **more})


def _run(command: list[Any], **options: Any) -> None:
    done = subprocess.run(command, capture_output=True, text=True, **options)
    if done.returncode and not ("verify" in command and done.stdout):  # It exits 1 on a finding.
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
