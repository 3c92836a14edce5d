"""Changing some sentences of a paragraph, and nothing else of it."""

from collections.abc import Iterator, Mapping, Sequence


def with_sentences(text: str, sentences: Sequence[str], changes: Mapping[int, str]) -> str:
    """The text with the sentences of these indices replaced. An empty one takes its space along.

    `sentences` are the text's own, in order, and may differ from it in spacing.
    """
    pieces, position = [], 0
    for index, (start, end) in enumerate(_spans(text, sentences)):
        new = changes.get(index, text[start:end])
        gap = text[position:start]
        pieces += [gap, new] if new else [gap.rstrip()]
        position = end
    return ("".join(pieces) + text[position:]).strip()


def without_spaces(text: str) -> str:
    return "".join(text.split())


def _spans(text: str, sentences: Sequence[str]) -> Iterator[tuple[int, int]]:
    offsets = [offset for offset, letter in enumerate(text) if not letter.isspace()]
    letters, end = without_spaces(text), 0
    for sentence in map(without_spaces, sentences):
        start = letters.index(sentence, end)
        end = start + len(sentence)
        yield offsets[start], offsets[end - 1] + 1
