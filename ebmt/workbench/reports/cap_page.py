"""The CAP report: one page that needs no server."""

import gzip
from base64 import b64encode
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from msgspec import json

from alignment.support.chunks import chunked
from alignment.trees.tree import TreePair
from cap import DESTINATIONS, vp_destinations
from cap.destinations import IN_PAPER
from cap.nouns import Noun
from ebmt.runtime.locations import PathLike
from ebmt.runtime.progress import Advance, Progress, silent
from ebmt.workbench.reports import cap_plot
from ebmt.workbench.reports.aligned import AlignedTrees
from ebmt.workbench.reports.cap_list import Layers, Listed, listed_caps, opened_layers, selected
from ebmt.workbench.reports.cap_reasons import class_reason, reach
from ebmt.workbench.reports.templates import render

_RATIOS = (1, 1.5, 2, 3, 5)
_BATCH = 200  # Sentences read in one transaction, and pictures compressed together.


def cap_report(
    base: PathLike | None = None,
    *,
    verb: str | None = None,
    context: str | None = None,
    ratio: float | None = None,
    with_background: bool = False,
    progress: Progress = silent,
) -> str:
    """The CAP report as HTML. With `ratio`, the classes are those that a rebuild would give."""
    with opened_layers(base, with_background, progress) as layers:
        listed = listed_caps(layers)
        in_use = [each for each in listed if not each.is_rejected]
        caps = selected(in_use, verb=verb, context=context, ratio=ratio)
        with layers[1].reading() as reader:
            built_with, sentences = reader.setting("ratio"), reader.sentence_ids()
            versions = reader.setting("versions")
        destinations = Counter[str]()
        for batch in _batches(layers, sentences, progress("Counting verb phrases")):
            destinations = sum(map(vp_destinations, batch.values()), destinations)
        shown = sorted({source.id for each in caps for source in each.sources})
        pictures = [
            {sentence: pictures_of(pair) for sentence, pair in batch.items()}
            for batch in _batches(layers, shown, progress("Drawing"))
        ]
    narrowing = {"the verb": verb, "class": context}
    return render(
        "workbench/reports/pages/caps.html",
        name=layers[1].path.name,
        sentences=len(sentences),
        versions=versions,
        **_summary(caps, destinations, ratio or built_with, built_with),
        narrowing=[f"{name} {value}" for name, value in narrowing.items() if value],
        in_use=len(in_use),
        rejected=len(listed) - len(in_use),
        lent=sum(each.cap.is_lent for each in in_use),
        data=_packed(
            {"caps": [page_row(each, lambda n: n) for each in caps], "verbs": _verbs(caps)}
        ),
        pictures={max(batch): _packed(batch) for batch in pictures if batch},
    )


def page_row(listed: Listed, address: Callable[[int], object]) -> dict[str, Any]:
    """A CAP as both pages show it. `address` gives what the page asks for a sentence by.

    Its shortest source comes first, as the easiest to read.
    """
    sources = sorted(listed.sources, key=lambda source: len(source.pair.japanese))
    return listed.row() | {
        "middle": listed.cap.middle,
        "english": listed.cap.english,
        "reason": class_reason(listed),
        "reach": reach(listed.cap),
        "verdict": listed.verdict,
        "rejected": listed.is_rejected,
        "pattern_rejected": listed.pattern_is_rejected,
        "lent": listed.cap.is_lent,
        "sources": [(address(each.id), each.pair.japanese, each.pair.english) for each in sources],
    }


def pictures_of(pair: TreePair) -> dict[str, str]:
    trees = AlignedTrees.of(pair)
    return {"wide": trees.svg(), "narrow": trees.svg(narrow=True)}


def _batches(layers: Layers, ids: Sequence[int], advance: Advance) -> Iterator[dict[int, TreePair]]:
    """The sentences' trees, read in short transactions so that no writer is held up."""
    for batch in chunked(ids, _BATCH):
        packed: dict[int, bytes] = {}
        for sign, base in layers.items():
            with base.reading() as reader:
                packed |= {sign * n: t for n, t in reader.trees([sign * i for i in batch]).items()}
        yield {sentence: TreePair.unpack(trees) for sentence, trees in packed.items()}
        advance(len(batch) / len(ids))


def _summary(
    caps: list[Listed], destinations: Counter[str], ratio: float, built_with: float
) -> dict[str, Any]:
    return {
        "ratio": ratio,
        "built_with": built_with,
        "classes": Counter(each.cap.context for each in caps),
        "at_ratios": {
            other: Counter(each.context_at(other) for each in caps)
            for other in sorted({*_RATIOS, ratio, built_with})
        },
        "destinations": {name: (destinations[name], IN_PAPER[name]) for name in DESTINATIONS},
        "totals": (destinations.total(), sum(IN_PAPER.values())),
        "plot": cap_plot.plot((each.cap for each in caps), ratio),
        "side": cap_plot.SIDE,
    }


def _verbs(caps: Iterable[Listed]) -> list[dict[str, Any]]:
    """Each verb's parent and child fragments, as (Japanese, English, frequency)."""
    by_verb = defaultdict(list)
    for each in caps:
        by_verb[each.cap.verb].append(each.cap)
    return [
        {
            "verb": verb,
            "parents": _commonest(
                (c.parent_noun, c.rendering.parent.lemma, c.parent_frequency) for c in own
            ),
            "children": _commonest(
                (c.child_noun, c.rendering.child.lemma, c.child_frequency) for c in own
            ),
        }
        for verb, own in sorted(by_verb.items(), key=lambda item: -len(item[1]))
    ]


def _commonest(fragments: Iterable[tuple[Noun, str, int]]) -> list[tuple[str, str, int]]:
    distinct = {(noun.norm, lemma): (noun.text, lemma, count) for noun, lemma, count in fragments}
    return sorted(distinct.values(), key=lambda fragment: (-fragment[2], fragment))


def _packed(value: object) -> str:
    """Compressed JSON, which the page unpacks when it needs it. No text in it can end a tag."""
    return b64encode(gzip.compress(json.encode(value), 6, mtime=0)).decode()
