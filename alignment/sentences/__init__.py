"""Sentence alignment: which sentences of a document and its translation say the same."""

from alignment.sentences.aligner import CONFIDENT, Bead, align_documents
from alignment.sentences.rows import misaligned_rows

__all__ = ["CONFIDENT", "Bead", "align_documents", "misaligned_rows"]
