"""A real language model, through a real server.

    python benchmarks/language_model.py BASE PAIRS NAME URL [--rows N] [--to ja] [--compare]

It lists each translation of the model's that came out with no warning, to be read beside its
reference. `--compare` also scores the model's first replies: unaided, after the four nearest
pairs, and after our prompt. `--options` is JSON, with more fields for each request.
"""

import json
from collections import Counter
from pathlib import Path
from typing import Literal

import typer
from sacrebleu.metrics import BLEU, CHRF

import ebmt
from corpora.memory import read_pairs
from corpora.text.direction import side_of, source_of
from ebmt.guiding.client import ChatClient
from ebmt.guiding.prompts import request_for, translation_in
from ebmt.guiding.protection import protected
from ebmt.translating.phrases import Example

SIDES = {"ja": "japanese", "en": "english"}


def main(
    base: Path,
    pairs: Path,
    name: str,
    url: str,
    rows: int = 40,
    to: Literal["en", "ja"] = "en",
    compare: bool = False,
    concurrency: int = 1,
    options: str = "{}",
) -> None:
    found = list(read_pairs([pairs]))
    found = found[:: max(1, len(found) // rows)]
    sources, references = ([side_of(pair, side) for pair in found] for side in (source_of(to), to))
    model = ebmt.LanguageModel(
        name, url, concurrency=concurrency, timeout=600, options=json.loads(options)
    )
    with ebmt.Translator(base, to=to, model=model) as translator:
        translations = translator.translate_all(sources)
        print(Counter((each.made_by or "left", bool(each.warnings)) for each in translations))
        for each, reference in zip(translations, references, strict=True):
            if any(sentence.by_model and not sentence.warnings for sentence in each.sentences):
                print(f"no warning: {each.source}\n  {each.text}\n  {reference}")
        print("checked:", scores([each.text for each in translations], references, to))
        for prompt, guidance in prompts(translator, sources).items() if compare else ():
            replies = ChatClient(model).replies(list(map(request_for, guidance)))
            texts = [
                translation_in(r.text, protected(s)) for r, s in zip(replies, sources, strict=True)
            ]
            print(f"{prompt}:", scores(texts, references, to))


def prompts(translator: ebmt.Translator, sources: list[str]) -> dict[str, list[ebmt.Guidance]]:
    to = translator.to
    with ebmt.Search(translator.base.path) as search:
        matches = [search.matches(text, limit=4, min_percent=1, to=to) for text in sources]
    nearest = [
        tuple(Example(getattr(m, SIDES[source_of(to)]), getattr(m, SIDES[to]), "") for m in own)
        for own in matches
    ]
    return {
        "unaided": [ebmt.Guidance(text, to) for text in sources],
        "nearest pairs": [
            ebmt.Guidance(text, to, examples=own)
            for text, own in zip(sources, nearest, strict=True)
        ],
        "our prompt": list(map(translator.guidance, sources)),
    }


def scores(outputs: list[str], references: list[str], to: str) -> str:
    metrics = BLEU(tokenize="13a" if to == "en" else "char"), CHRF()
    bleu, chrf = (metric.corpus_score(outputs, [references]).score for metric in metrics)
    return f"BLEU {bleu:.1f}, chrF {chrf:.1f}"


if __name__ == "__main__":
    typer.run(main)
