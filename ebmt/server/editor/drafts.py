"""The draft of each row, with all that the editor shows beside it."""

from typing import Any

from msgspec import Struct

from corpora.documents.drafts import Form
from corpora.text.direction import Language
from corpora.text.languages import ENGLISH
from ebmt.search import Search
from ebmt.server import evidence
from ebmt.server.editor import lookups
from ebmt.server.editor.jobs import Row
from ebmt.translator import Translator


class Batch(Struct):
    rows: list[Row]
    shared: bool = True  # Whether they have one context.
    to: Language = ENGLISH


def drafts(batch: Batch, search: Search, translator: Translator) -> list[dict[str, Any]]:
    rows, translator = batch.rows, translator.into(batch.to)
    found = translator.translate_all(
        (row.source for row in rows), document=batch.shared, alternatives=evidence.ALTERNATIVES
    )
    return [
        evidence.explained(translator, translation)
        | {
            "note": translation.note,
            "matches": lookups.matches(search, row.source, batch.to),
            "terms": lookups.terms(translator.glossary, row.source),
        }
        | _in_its_form(translator, row)
        for row, translation in zip(rows, found, strict=True)
    ]


def _in_its_form(translator: Translator, row: Row) -> dict[str, Any]:
    """The text, if the format demands a plural form or arguments in order."""
    if row.form == Form():
        return {}
    return {"text": translator.drafts([row.source], False, [row.form])[0].text}
