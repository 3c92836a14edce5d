"""What Sudachi and JMdict say about the words around a numeral."""

import re
from functools import cached_property
from typing import Any

from alignment.lexicon.dictionary import load_dictionary
from alignment.parsers import sudachi

_LONGEST_TAIL = 5  # Characters of an idiom after its number and unit: 第二次世界大戦.
_PIECE = 2000  # Sudachi takes only so much at once.
# The dictionary lists 三年前 and 十日間, but such words mean only what their parts do.
_PLAIN_TAIL = re.compile("[前後間分目ぁ-ん]|以.|[くぐ]らい")


class Words:
    """A text, and its words by Sudachi. Most texts raise no doubt, and are never tokenized."""

    def __init__(self, text: str) -> None:
        self.text = text

    def ends_at(self, position: int) -> bool:
        """Whether a word ends here."""
        return position == 0 or position in self._by_end

    def is_name(self, end: int) -> bool:
        """Whether a proper noun ends here: 八戸, 三条."""
        return end in self._by_end and self._by_end[end].part_of_speech()[1] == "固有名詞"

    def is_numeral(self, end: int) -> bool:
        return end in self._by_end and self._by_end[end].part_of_speech()[1] == "数詞"

    def idiom_end(self, start: int, end: int, *, may_be_all: bool) -> int | None:
        """Where a headword of JMdict ends that starts with the would-be quantity [start, end)."""
        for stop in range(min(end + _LONGEST_TAIL, len(self.text)), end - may_be_all, -1):
            is_candidate = self.ends_at(stop) and not _PLAIN_TAIL.fullmatch(self.text, end, stop)
            if is_candidate and load_dictionary().lookup(self._valid[start:stop]):
                return stop
        return None

    @cached_property
    def _valid(self) -> str:
        return self.text.encode(errors="replace").decode()  # With no lone surrogates.

    @cached_property
    def _by_end(self) -> dict[int, Any]:
        return {
            start + morpheme.end(): morpheme
            for start in range(0, len(self.text), _PIECE)
            for morpheme in sudachi.tokenizer().tokenize(self._valid[start : start + _PIECE])
        }
