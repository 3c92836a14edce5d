"""English sentences to trees of content words, each with its function words."""

import re
from collections import defaultdict
from collections.abc import Sequence

from alignment import literals
from alignment.literals import Literal
from alignment.parsers import UNSPACED, spacy_english
from alignment.parsers.english_model import EnglishModel
from alignment.parsers.spacy_english import Analysis
from alignment.trees.tree import Phrase, Token, Tree

_PREPOSITIONS = frozenset({"prep", "agent", "dative"})
_FUNCTION_LABELS = _PREPOSITIONS | {
    "aux", "auxpass", "case", "cc", "det", "expl", "mark", "neg", "preconj", "prt", "punct",
}  # fmt: skip
_STAND_INS = {literals.CODE: "X", literals.ASIDE: "X", literals.SYMBOL: "X"}
_TRAILING = re.compile(" (?:or|and) [a-z]+$")  # The "or more" of a quantity, which is not its head.


def parse_english(pairs: Sequence[tuple[str, str]], model: EnglishModel = None) -> list[Tree]:
    """Parse the English of (Japanese, English) pairs. The Japanese shows what was copied."""
    spans = [
        _spans(english, literals.japanese_literals(japanese), model) for japanese, english in pairs
    ]
    texts = [english for _, english in pairs]
    words = [_words(*each) for each in zip(texts, spans, strict=True)]
    parses = spacy_english.analyse(words, model)
    return [phrase_tree(*parts) for parts in zip(texts, spans, parses, strict=True)]


def _words(text: str, spans: list[Literal]) -> list[str]:
    """What the parser sees: one word for each literal."""
    return [
        (_STAND_INS.get(span.kind) or _TRAILING.sub("", text[span.start : span.end]).split()[-1])
        + UNSPACED * (not text[span.end : span.end + 1].isspace())
        for span in spans
    ]


def _spans(text: str, japanese: list[Literal], model: EnglishModel) -> list[Literal]:
    """Literals, and the words between them as literals of no kind."""
    spans, position = [], 0
    for item in [*literals.english_literals(text, japanese), Literal(len(text), 0, "", "")]:
        between = spacy_english.word_spans(text[position : item.start], model)
        spans += [Literal(position + start, position + end, "", "") for start, end in between]
        spans.append(item)
        position = item.end
    return spans[:-1]


def phrase_tree(text: str, spans: list[Literal], words: list[Analysis]) -> Tree:
    """Group parsed words into phrases. A preposition joins its object: "at a conference"."""
    function = [
        word.label in _FUNCTION_LABELS
        and not span.kind
        and (word.label != "dative" or word.tag == "IN")
        for span, word in zip(spans, words, strict=True)
    ]
    heads, labels = _content_heads(words, function)

    def owner(index: int) -> int:
        while heads[index] != index and (function[index] or labels[index] == "compound"):
            index = heads[index]
        return index

    members = defaultdict(list)
    for index in range(len(words)):
        members[owner(index)].append(index)
    number = {head: position for position, head in enumerate(sorted(members))}
    phrases = tuple(
        Phrase(
            tuple(members[head]),
            head,
            -1 if heads[head] == head else number[owner(heads[head])],
            labels[head].lower(),
        )
        for head in number
    )
    tokens = tuple(
        _token(text, span, word, is_function)
        for span, word, is_function in zip(spans, words, function, strict=True)
    )
    return Tree(text, tokens, phrases)


def _content_heads(words: list[Analysis], function: list[bool]) -> tuple[list[int], list[str]]:
    """Turn each preposition's arc round, so that it depends on its object."""
    heads, labels = [word.head for word in words], [word.label for word in words]
    for index, word in enumerate(words):
        above = word.head
        is_object = word.label in ("pobj", "pcomp") and not function[index]
        if is_object and function[above] and heads[above] == words[above].head != above:
            heads[index], labels[index] = heads[above], labels[above]
            heads[above] = index
    return heads, labels


def _token(text: str, span: Literal, word: Analysis, function: bool) -> Token:
    written = text[span.start : span.end]
    lemma = written if span.kind else word.lemma
    return Token(
        written, span.start, lemma, lemma.lower(), word.tag, word.label, "", function, *span[2:]
    )
