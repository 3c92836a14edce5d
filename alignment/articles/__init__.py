"""Sentence alignment: which sentences of a document and its translation say the same."""

from alignment.articles.aligner import CONFIDENT, Match, align_documents
from alignment.articles.rows import misaligned_rows

__all__ = ["CONFIDENT", "Match", "align_documents", "misaligned_rows"]
