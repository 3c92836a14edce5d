"""The English branches of an ICU plural or select."""

import re

from corpora.text.markup.grammar import Kind, codes, outside_codes
from corpora.text.markup.icu import Choice
from ebmt.translating.plurals import agreeing

MOST_VARIANTS = 256  # Of one sentence. Each choice in it multiplies them.

_ENGLISH_FORMS = {"plural": ("one",), "selectordinal": ("one", "two", "few")}
_ORDINAL_ENDINGS = {"one": "st", "two": "nd", "few": "rd", "other": "th"}
# What is quoted already, and what ICU would take for the start of a quotation.
_APOSTROPHE = re.compile(r"('[{}#]+'|'')|'(?=[{#]|$)")
_HASH = re.compile("('[{}#]+')|#")


def english_branches(choice: Choice) -> dict[str, str]:
    """The Japanese for each selector that English needs. Its plural forms start as `other`."""
    branches = dict(choice.branches)
    if "other" in branches:
        other = branches.pop("other")
        forms = _ENGLISH_FORMS.get(choice.kind, ()) if choice.variants <= MOST_VARIANTS else ()
        branches |= {form: other for form in (*forms, "other") if form not in branches}
    return branches


def finished_branch(choice: Choice, selector: str, english: str) -> str:
    """A branch's translation in the right number, quoted for ICU, and with its # back."""
    count = rf"\{{\s*{re.escape(choice.name)}\s*(?:,\s*(?:number|remainder)[^{{}}]*)?\}}"
    if choice.kind == "plural":
        is_one = selector in ("one", f"={choice.offset + 1}")
        english = agreeing(english, count, singular=is_one)
    elif choice.kind == "selectordinal" and selector in _ORDINAL_ENDINGS:
        english = re.sub(
            f"({count}) ?(?:st|nd|rd|th)\\b", rf"\1{_ORDINAL_ENDINGS[selector]}", english
        )

    def quoted(text: str) -> str:
        text = _APOSTROPHE.sub(lambda mark: mark[1] or "''", text)
        if choice.kind == "select":
            return text
        return _HASH.sub(lambda mark: mark[1] or "'#'", text).replace(choice.number, "#")

    nested = [code for code in codes(english) if code.kind is Kind.CHOICE]
    return outside_codes(english, nested, quoted)
