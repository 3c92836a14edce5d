"""What a prompt tells a model, and what guiding and checking cost.

    python benchmarks/guidance.py BASE PAIRS [--rows N] [--to ja]

Prompts are held to the length of the four nearest pairs, and both are compared with the reference.
Words and tokens are counted here, with nothing of the product's. For the cost, a loopback server
replies with the references, and then with nonsense, which takes a second try and the engine.
"""

import json
import re
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import pairwise
from pathlib import Path
from threading import Thread
from typing import Any, Literal
from uuid import uuid4

import typer
from spacy.lang.en.stop_words import STOP_WORDS

import ebmt
from alignment.examples.encoding import encode_japanese
from alignment.trees.japanese import parse_japanese
from corpora.memory import read_pairs
from corpora.pair import Pair
from corpora.text.markup import unwrap
from ebmt.guiding.guidance import compact, tokens_in
from ebmt.models.similarity import SimilarityIndex

TOKEN = re.compile(r"[A-Za-z]+|\d+|[!-~]+?(?![!-/:-@\[-`{-~])|\S")  # A run of ASCII marks is one.
NEAREST = 4


def main(
    base: Path,
    pairs: Path,
    rows: int = 600,
    to: Literal["en", "ja"] = "en",
    quality: bool = True,
    speed: bool = True,
) -> None:
    found = list(read_pairs([pairs]))
    found = found[:: max(1, len(found) // rows)]
    with ebmt.Translator(base, to=to) as translator:
        asked = translator.requests([sides(pair, to)[0] for pair in found], False)
        single = [(pair, own[0]) for pair, own in zip(found, asked, strict=True) if len(own) == 1]
        found = [pair for pair, _ in single]
        print(f"{len(found)} rows are one sentence with no exact match")
        if quality and to == "en":
            compare(translator, found)
    if speed:
        references = {text_of(each.messages): sides(pair, to)[1] for pair, each in single}
        texts = [sides(pair, to)[0] for pair in found]
        run(base, to, texts, "references", lambda text: references.get(text, ""))
        run(base, to, texts, "nonsense", lambda text: "The moon is made of green cheese.")


def sides(pair: Pair, to: str) -> tuple[str, str]:
    return (pair.japanese, pair.english) if to == "en" else (pair.english, pair.japanese)


def text_of(messages: Sequence[dict[str, str]]) -> str:
    return json.loads(messages[-1]["content"])["text"]


def compare(translator: ebmt.Translator, pairs: list[Pair]) -> None:
    default = [translator.guidance(pair.japanese).as_dict() for pair in pairs]
    print("at the default budget:", shares(pairs, default))
    for name, finder in {"edit distance": by_edits, "word overlap": by_words}.items():
        nearest = [
            {"examples": examples, "text": pair.japanese}
            for pair, examples in zip(pairs, finder(translator.base.path, pairs), strict=True)
        ]
        print(f"nearest by {name}:", shares(pairs, nearest))
        print("  ours, no longer:", shares(pairs, [no_longer(translator, n) for n in nearest]))


def by_edits(base: Path, pairs: list[Pair]) -> Iterator[list[list[str]]]:
    with ebmt.Search(base) as search:
        for pair in pairs:
            matches = search.matches(pair.japanese, limit=NEAREST, min_percent=1)
            yield [[each.japanese, each.english] for each in matches]


def by_words(base: Path, pairs: list[Pair]) -> Iterator[list[list[str]]]:
    """As the engine finds its fuzzy matches: rare words and word pairs count most."""
    with ebmt.Search(base) as search, search.base.reading() as reader:
        index = SimilarityIndex(**reader.model("similarity"))
        for tree in parse_japanese([unwrap(pair.japanese)[0] for pair in pairs]):
            sources = reader.sources(index.nearest(encode_japanese(tree), NEAREST))
            yield [[each.pair.japanese, each.pair.english] for each in sources.values()]


def no_longer(translator: ebmt.Translator, other: dict[str, Any]) -> dict[str, Any]:
    """The product counts tokens otherwise, so its budget is lowered until the prompt fits."""
    budget = tokens_in(other["examples"]) + 20
    while length(ours := translator.guidance(other["text"], budget=budget).as_dict()) > length(
        other
    ):
        budget -= 10
    return ours


def length(prompt: dict[str, Any]) -> int:
    return len(TOKEN.findall(compact({k: v for k, v in prompt.items() if k != "text"})))


def shares(pairs: list[Pair], prompts: list[dict[str, Any]]) -> str:
    counts = Counter[str]()
    for pair, prompt in zip(pairs, prompts, strict=True):
        english = [target for _, target in prompt.get("examples", ())]
        english += [*prompt.get("phrases", {}).values(), *prompt.get("patterns", ())]
        shown, reference = list(map(words, english)), words(pair.english)
        content, ours = (
            set(reference) - STOP_WORDS,
            {w for each in shown for w in each} - STOP_WORDS,
        )
        word_pairs = set(pairwise(reference))
        counts.update(
            content=len(content),
            held=len(content & ours),
            ours=len(ours),
            pairs=len(word_pairs),
            held_pairs=len(word_pairs & {both for each in shown for both in pairwise(each)}),
            running=sum(map(len, shown)),
            in_reference=sum(word in reference for each in shown for word in each),
            tokens=length(prompt),
        )
    return (
        f"{counts['tokens'] / len(pairs):.0f} tokens;"
        f" holds {counts['held'] / counts['content']:.1%} of content words"
        f" and {counts['held_pairs'] / counts['pairs']:.1%} of word pairs;"
        f" in the reference: {counts['held'] / counts['ours']:.1%} of its content words,"
        f" {counts['in_reference'] / counts['running']:.1%} of all its English"
    )


def words(english: str) -> list[str]:
    return re.findall("[a-z0-9_]+", english.lower())


def run(base: Path, to: Any, texts: list[str], name: str, reply: Callable[[str], str]) -> None:
    """The process's CPU time, which takes in the server's. The first rows only warm it up."""
    with serving(reply) as url:
        model = ebmt.LanguageModel(uuid4().hex, url)  # No kept reply has this name.
        with ebmt.Translator(base, to=to, model=model) as translator:
            translator.translate_all(texts[:20])
            start = time.process_time()
            found = translator.translate_all(texts[20:])
            cost = 1000 * (time.process_time() - start) / len(found)
    used = [each for each in found if each.made_by == "model"]
    print(
        f"{name}: {cost:.1f} ms a sentence; of {len(found)}, {len(found) - len(used)} refused, "
        f"{sum(bool(each.warnings) for each in used)} used with a warning"
    )


@contextmanager
def serving(reply: Callable[[str], str]) -> Iterator[str]:
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            text = text_of(request["messages"])
            self.send_response_only(200)
            self.end_headers()
            self.wfile.write(compact({"choices": [{"message": {"content": reply(text)}}]}).encode())

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/v1"
        finally:
            server.shutdown()


if __name__ == "__main__":
    typer.run(main)
