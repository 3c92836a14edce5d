"""The draft of each row, with all that the editor shows beside it."""

from collections.abc import Sequence
from typing import Any

from ebmt.models.glossary import Glossary
from ebmt.search import Search
from ebmt.server import evidence
from ebmt.server.editor import lookups
from ebmt.server.editor.jobs import Row
from ebmt.server.editor.tags import tags_of
from ebmt.translator import Translator


def drafts(
    translator: Translator, search: Search, glossary: Glossary, rows: Sequence[Row], shared: bool
) -> list[dict[str, Any]]:
    sources = [row.source for row in rows]
    found = translator.translate_all(sources, document=shared, alternatives=evidence.ALTERNATIVES)
    return [
        evidence.explained(translator, translation)
        | {
            "note": translation.note,
            "matches": lookups.matches(search, row.source),
            "terms": lookups.terms(glossary, row.source),
            "tags": tags_of(row.source),
        }
        | _in_its_form(translator, row)
        for row, translation in zip(rows, found, strict=True)
    ]


def _in_its_form(translator: Translator, row: Row) -> dict[str, Any]:
    """The text, if the format demands a plural form or arguments in order."""
    if row.form == Row(row.source).form:
        return {}
    return {"text": translator.drafts([row.source], False, [row.form])[0].text}
