"""The direction that a request asks for."""

from starlette.exceptions import HTTPException

from corpora.text.direction import Language, target_of
from corpora.text.languages import ENGLISH, language_of
from corpora.text.script import has_japanese


def known_target(source: str, target: str) -> Language | None:
    """The target language, if the codes name one of our two directions."""
    if not (source.strip() and target.strip()):
        return None
    return target_of("" if language_of(source) == "auto" else source, target)


def required_target(source: str, target: str, *texts: str) -> Language:
    """The target language. Another direction is refused only for Japanese text.

    Weblate tests a service with English into German, and expects a reply.
    """
    to = known_target(source, target)
    if to is None and any(map(has_japanese, texts)):
        raise HTTPException(400, "Only Japanese to English, or back, is translated: ja and en.")
    return to or ENGLISH
