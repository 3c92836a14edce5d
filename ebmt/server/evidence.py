"""A translation cut into phrases, each with the Japanese that it renders and its evidence.

Texts go to the page as runs, not offsets, because JavaScript counts characters in another way.
"""

from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from typing import TYPE_CHECKING, Any, NamedTuple

from fastapi import APIRouter, Request, Response
from msgspec import Struct

from alignment.trees.spacing import JOIN
from corpora.pair import Pair
from corpora.text.direction import Language, japanese_first
from corpora.text.markup import unwrap
from ebmt.models.background import cited_sources
from ebmt.server import messages
from ebmt.server.service import Service
from ebmt.translating.explanation import ORIGIN_NAMES
from ebmt.translating.phrases import AlignedPhrase
from ebmt.translating.results import SentenceTranslation, Translation
from ebmt.translator import Translator
from storage.queries.reader import Reader
from storage.rows import Source

if TYPE_CHECKING:
    from ebmt.generator.output.derivation import Derivation, Piece


ALTERNATIVES = 4


class Example(Struct):
    japanese: str
    english: str
    origin: str


class Evidence(Struct):
    """One phrase's translation, and where it came from."""

    kind: str
    japanese: str
    english: str
    example: Example | None = None
    unsaid: str = ""  # The predicate that a CAP leaves out.
    is_own: bool = False  # Whether a language model wrote it, and no stored pair bears it out.


class Run(NamedTuple):
    text: str
    evidence: int | None  # None for what stands between phrases.


def router(service: Service) -> APIRouter:
    routes = APIRouter()

    @routes.post("/explain")
    async def explain(request: Request) -> Response:
        text = (await messages.read(request, messages.Text)).q
        messages.check_length(text)
        found = await service.with_translator(
            lambda each: explained(each, each.translate(text, alternatives=ALTERNATIVES))
        )
        return messages.reply(found)

    return routes


def explained(translator: Translator, translation: Translation) -> dict[str, Any]:
    """A translation's fields, with `japanese` and `english` as runs that point into `evidence`."""
    evidence: list[Evidence] = []
    source, target = list[Run](), list[Run]()
    with translator.base.reading() as reader:
        for sentence in translation.sentences:
            sources, targets = _runs(sentence, len(evidence))
            source += sources
            target += targets
            evidence += _evidence(sentence, reader, translator.to)
    japanese, english = japanese_first(source, _filled(translation.text, target), translator.to)
    return translation.as_dict() | {"japanese": japanese, "english": english, "evidence": evidence}


def _runs(sentence: SentenceTranslation, first: int) -> tuple[list[Run], list[Run]]:
    """The source and the target of a sentence whose evidence is numbered from `first`."""
    if sentence.by_model:
        phrases = list(enumerate(sentence.phrases, first))
        sources = (Run(each.source, number) for number, each in phrases if each.source)
        ordered = sorted(sources, key=lambda run: sentence.source.find(run.text))
        targets = (Run(each.target, number) for number, each in phrases)
        searched = _without_wrappers(sentence)
        return _filled(sentence.source, ordered), _filled(sentence.text, targets, searched)
    derivation = sentence.derivation
    if derivation is None:
        return [Run(sentence.source, first)], [Run(sentence.text, first)]
    tree, pieces = derivation.tree, enumerate(derivation.pieces, first)
    owners = {token: number for number, piece in pieces for token in piece.tokens}
    tokens = (Run(token.text, owners.get(index)) for index, token in enumerate(tree.tokens))
    words = (Run(word.text.strip(JOIN), first + word.piece) for word in derivation.words)
    return _filled(tree.text, tokens), _filled(sentence.text, words, _without_wrappers(sentence))


def _without_wrappers(sentence: SentenceTranslation) -> str:
    """The English with its wrappers blanked out, or the word "a" would be found in <a>."""
    text = sentence.text
    for wrapper in unwrap(sentence.source)[1]:
        for markup in (wrapper.opening, wrapper.closing):
            text = text.replace(markup, "\0" * len(markup), 1)
    return text


def _filled(text: str, runs: Iterable[Run], searched: str | None = None) -> list[Run]:
    """All of `text`: the runs, found in order, and what lies between. Like neighbours merge."""
    found, position = list[Run](), 0
    for run in runs:
        if (start := (searched or text).find(run.text, position)) >= 0:
            continues = found and found[-1].evidence == run.evidence
            found += [Run(text[position:start], run.evidence if continues else None), run]
            position = start + len(run.text)
    found.append(Run(text[position:], None))
    groups = groupby((run for run in found if run.text), lambda run: run.evidence)
    return [Run("".join(run.text for run in group), number) for number, group in groups]


def _evidence(sentence: SentenceTranslation, reader: Reader, to: Language) -> Iterator[Evidence]:
    texts = japanese_first(sentence.source, sentence.text, to)
    if derivation := sentence.derivation:
        sources = cited_sources(
            reader, (each for piece in derivation.pieces for each in piece.sources[:5])
        )
        yield from (_of_piece(derivation, piece, sources) for piece in derivation.pieces)
    elif sentence.by_model:
        yield from (_of_phrase(phrase, to) for phrase in sentence.phrases)
    elif sentence.match:
        yield Evidence("exact match", *texts, _cited(sentence.match.pair))
    else:
        yield Evidence("not translated" if sentence.left else "copied", *texts)


def _of_phrase(phrase: AlignedPhrase, to: Language) -> Evidence:
    texts = japanese_first(phrase.source, phrase.target, to)
    if not (stored := phrase.example):
        return Evidence("the model's own", *texts, is_own=True)
    example = Example(*japanese_first(stored.source, stored.target, to), stored.place)
    return Evidence("borne out by the memory", *texts, example)


def _of_piece(derivation: "Derivation", piece: "Piece", sources: Mapping[int, Source]) -> Evidence:
    examples = (_cited(sources[each].pair) for each in piece.sources if each in sources)
    unsaid = "".join(derivation.tree.tokens[token].text for token in piece.unlinked if piece.cap)
    japanese, english = derivation.pattern(piece)
    return Evidence(ORIGIN_NAMES[piece.origin], japanese, english, next(examples, None), unsaid)


def _cited(pair: Pair) -> Example:
    return Example(pair.japanese, pair.english, pair.place)
