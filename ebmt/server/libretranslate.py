"""The LibreTranslate API, which Weblate and many other tools speak."""

from functools import partial
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple

from fastapi import APIRouter, HTTPException, Request
from msgspec import Meta, Struct

from alignment.meaning.faults import Fault
from corpora.documents import html
from corpora.documents.drafts import Drafter
from corpora.text.direction import japanese_first
from corpora.text.languages import ENGLISH, JAPANESE, japanese_share
from corpora.text.script import has_japanese
from ebmt.server import messages
from ebmt.server.directions import required_target
from ebmt.server.service import Service
from ebmt.translator import Translator

public = APIRouter()  # These tell nothing of the base, and clients ask them with no key.


class _Translate(Struct):
    q: str | list[str]
    source: str
    target: str
    format: Literal["text", "html", ""] = "text"  # LibreTranslate takes an empty one for text.
    alternatives: Annotated[int, Meta(ge=0, le=messages.MAX_ALTERNATIVES)] = 0


class _Suggest(Struct):
    q: str
    s: str
    source: str
    target: str


class _Reply(NamedTuple):
    text: str
    alternatives: tuple[str, ...]
    warnings: list[Fault]


@public.get("/health")
async def health() -> dict[str, str]:
    return {"status": "ok"}


@public.get("/languages")
async def languages() -> list[dict[str, Any]]:
    """The supported languages. Weblate uses a service only if both are listed."""
    return [
        {"code": JAPANESE, "name": "Japanese", "targets": [ENGLISH]},
        {"code": ENGLISH, "name": "English", "targets": [JAPANESE]},
    ]


def router(service: Service) -> APIRouter:
    routes = APIRouter()

    @routes.post("/translate")
    async def translate(request: Request) -> dict[str, Any]:
        asked = await messages.read(request, _Translate)
        texts = [asked.q] if isinstance(asked.q, str) else asked.q
        messages.check_length(*texts)
        to = required_target(asked.source, asked.target, *texts)
        reply = await service.with_translator(lambda each: _translated(each.into(to), texts, asked))
        return {name: items[0] for name, items in reply.items()} if texts is not asked.q else reply

    @routes.post("/detect")
    async def detect(request: Request) -> list[dict[str, Any]]:
        return [_detected((await messages.read(request, messages.Text)).q)]

    @routes.post("/suggest")
    async def suggest(request: Request) -> dict[str, bool]:
        if not service.writable:
            raise HTTPException(403, "Suggestions are off. Start the server with --allow-writes.")
        asked = await messages.read(request, _Suggest)
        messages.check_length(asked.q, asked.s)
        to = required_target(asked.source, asked.target, asked.q)
        await service.add(*japanese_first(asked.q, asked.s, to))
        return {"success": True}

    return routes


def _translated(translator: Translator, texts: list[str], asked: _Translate) -> dict[str, list]:
    """Each field of the reply, with an item for each text. The texts share no context."""
    if asked.format == "html":
        found = [_translated_html(translator, text) for text in texts]
    else:
        translations = translator.translate_all(texts, alternatives=asked.alternatives)
        found = [_Reply(each.text, each.alternatives, each.warnings) for each in translations]
    reply: dict[str, list] = {"translatedText": [each.text for each in found]}
    if asked.alternatives:
        reply["alternatives"] = [each.alternatives for each in found]
    if any(each.warnings for each in found):
        reply["warnings"] = [[fault._asdict() for fault in each.warnings] for each in found]
    if asked.source == "auto":
        reply["detectedLanguage"] = [_detected(text) for text in texts]
    return reply


def _translated_html(translator: Translator, text: str) -> _Reply:
    warnings: list[Fault] = []
    drafts = partial(translator.drafts, warn=lambda each: warnings.extend(each.warnings))
    translated = html.translate(Path("q"), text, drafter := Drafter(drafts, 0, translator.to))
    is_left = translator.to == JAPANESE and drafter.counts.left_empty  # Its English is still there.
    return _Reply("" if is_left else translated, (), warnings)


def _detected(text: str) -> dict[str, Any]:
    """A text's language, by script. As in LibreTranslate, unknown is English at confidence 0."""
    language = JAPANESE if has_japanese(text) else ENGLISH
    return {"confidence": round(100.0 * japanese_share(text), 1), "language": language}
