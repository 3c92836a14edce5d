"""Plain text: each line is a segment, and the file is their context."""

import re
from pathlib import Path

from corpora.documents.drafts import Drafter
from corpora.documents.spans import Span, translate_spans


def translate(path: Path, text: str, drafter: Drafter) -> str:
    """Translate line by line, keeping the line breaks."""
    spans = [Span(*line.span(), [line[0]]) for line in re.finditer(r"[^\r\n]+", text)]
    return translate_spans(text, spans, drafter)
