"""OpenAI's batch format: JSONL of requests going out, and of their replies coming back."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from msgspec import Struct, convert

from corpora.errors import DataError
from corpora.files import UTF_8, read_lines
from ebmt.guiding.language_model import LanguageModel
from ebmt.guiding.protocol import MALFORMED, Reply, Request, body_of, error_in, parsed, reply_in

_MISSING = Reply("", "the batch has no reply to this sentence")
_REMEDY = "Give the output of a batch that `ebmt prompts` wrote."


class _Response(Struct):
    body: Any = None
    status_code: int = 200


class _Row(Struct):
    custom_id: str
    response: _Response | None
    error: Any = None


def batch_rows(
    model: LanguageModel, segments: Iterable[Sequence[Request]]
) -> Iterator[dict[str, Any]]:
    """A row for each distinct request, named by the first segment that has it, counted from 1."""
    seen = set[str]()
    for number, requests in enumerate(segments, 1):
        for key, messages in requests:
            if key not in seen:
                seen.add(key)
                yield {
                    "custom_id": f"{number}-{key}",
                    "method": "POST",
                    "url": "/v1/chat/completions",
                    "body": body_of(model, messages),
                }


class BatchReplies:
    """A batch's output. Replies are found by their sentences, so order and later edits do no harm.

    Where one sentence was asked for in several contexts, each gets its own reply.
    """

    def __init__(self, path: Path) -> None:
        self._replies: dict[str, Reply] = {}
        for number, line in enumerate(read_lines(path, UTF_8), 1):
            if line.strip():
                self._take(line, f"{path}:{number}")
        if not self._replies:
            raise DataError(f"{path}: holds no replies. {_REMEDY}")

    def replies(self, requests: Sequence[Request]) -> list[Reply]:
        found = self._replies.get
        return [found(key) or found(_of_sentence(key)) or _MISSING for key, _ in requests]

    def _take(self, line: str, place: str) -> None:
        """Store one line's reply. Of several for one request, the last good one counts."""
        try:
            row = convert(parsed(line), _Row)
            reply = _reply(row)
        except MALFORMED as error:
            raise DataError(f"{place}: this is no reply ({error}). {_REMEDY}") from None
        key = row.custom_id.partition("-")[2]
        if not _of_sentence(key):
            raise DataError(f"{place}: ebmt wrote no such custom_id. {_REMEDY}")
        for each in (key, _of_sentence(key)):
            if not reply.failure or each not in self._replies:
                self._replies[each] = reply


def _reply(row: _Row) -> Reply:
    response = row.response or _Response()
    if response.status_code == 200 and response.body and not row.error:
        return reply_in(response.body)
    said = error_in({"error": row.error}) or error_in(response.body)
    return Reply("", "the request failed" + (f" ({said})" if said else ""))


def _of_sentence(key: str) -> str:
    return key.rpartition("-")[0]
