"""A translation explained as text: its two trees, and the evidence for each piece."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from alignment.examples.records import Origin
from alignment.trees.spacing import JOIN
from ebmt.models.background import cited_sources
from ebmt.translating.clause_summary import ClauseSummary, summarise
from ebmt.translating.results import SentenceTranslation, Translation
from storage.queries.reader import Reader
from storage.rows import Source

if TYPE_CHECKING:
    from ebmt.generator.output.derivation import Derivation, Piece

ORIGIN_NAMES = {
    Origin.EXAMPLE: "example",
    Origin.SIMILAR: "example",
    Origin.ADDED: "example from an added pair",
    Origin.BACKGROUND: "example from the background",
    Origin.CAP: "CAP",
    Origin.DICTIONARY: "dictionary",
    Origin.NAME: "name dictionary",
    Origin.ROMANISED: "unknown word, written by its sound",
    Origin.LITERAL: "copied or converted",
    Origin.GRAMMAR: "built-in grammar",
    Origin.GLOSSARY: "glossary",
    Origin.FRAME: "clause frame",
    Origin.JOIN: "join",
}


def explain(translation: Translation, reader: Reader) -> str:
    lines = [translation.text]
    for sentence in translation.sentences:
        lines += ["", *_sentence(sentence, reader)]
    return "\n".join(lines)


def _sentence(sentence: SentenceTranslation, reader: Reader) -> Iterator[str]:
    derivation = sentence.derivation
    if sentence.by_model:
        yield from _of_model(sentence)
        return
    if sentence.left:
        yield f"Left for you: {sentence.source}"
        return
    if derivation is None:
        yield (
            f"Exact match: {_cited(sentence.match)}"
            if sentence.match
            else f"Copied: {sentence.text}"
        )
        return
    tree, words, pieces = derivation.tree, derivation.words, derivation.pieces
    shown = [number for number, piece in enumerate(pieces) if piece.origin != Origin.JOIN]
    shown.sort(key=lambda number: pieces[number].tokens[:1])
    labels = {piece: label for label, piece in enumerate(shown, 1)}

    def phrase(index: int) -> str:
        text = tree.between(tree.phrases[index].start, tree.phrases[index].end)
        unsaid = text.rstrip("、。,. ") in derivation.omitted
        return f"{text}  ({tree.phrases[index].label}{', left unsaid' * unsaid})"

    def word(index: int) -> str:
        return f"{words[index].text.strip(JOIN)}  [{labels[words[index].piece]}]"

    yield f"Input: {sentence.source}"
    yield from _drawn([each.parent for each in tree.phrases], phrase)
    yield f"Output: {sentence.text}  (confidence {sentence.confidence:.2f})"
    yield from _drawn([each.head for each in words], word)
    yield "Clauses:"
    yield from map(_clause, summarise(derivation))
    yield "Pieces:"
    sources = cited_sources(reader, (source for piece in pieces for source in piece.sources[:5]))
    for number in shown:
        yield from _piece(derivation, pieces[number], labels[number], sources)


def _of_model(sentence: SentenceTranslation) -> Iterator[str]:
    yield f"Input: {sentence.source}"
    yield f"Output: {sentence.text}  (by the model, confidence {sentence.confidence:.2f})"
    yield "Phrases:"
    for source, target, example in sentence.phrases:
        standing = "borne out by the memory" if example else "the model's own"
        yield f"  {source or '(no source found)'} → {target}  ({standing})"
        if example:
            yield f"      from {example.source} = {example.target}  <{example.place}>"


def _clause(clause: ClauseSummary) -> str:
    frame = ", ".join(f"{name} {value}" for name, value in clause.frame.items()) or "no finite verb"
    parts = [f"tense {clause.tense or 'none'}", *(f'supplies "{word}"' for word in clause.pronouns)]
    if clause.connective:
        other = clause.related_to or "the previous sentence"
        parts.append(f'"{clause.connective}" ({clause.relation}, with {other})')
    return f"  {clause.predicate}: {', '.join(parts)}  (predicted frame: {frame})"


def _piece(
    derivation: "Derivation", piece: "Piece", label: int, sources: Mapping[int, Source]
) -> Iterator[str]:
    japanese, english = derivation.pattern(piece)
    yield f"  [{label}] {japanese} → {english or '(nothing)'}  ({ORIGIN_NAMES[piece.origin]})"
    if cap := piece.cap:
        unsaid = "".join(derivation.tree.tokens[token].text for token in piece.unlinked)
        frequencies = f"freq(P) {cap.parent_frequency}, freq(C) {cap.child_frequency}"
        yield f"      leaves {unsaid} unsaid: {cap.pattern}  ({cap.context}-context, {frequencies})"
    if source := next((sources[each] for each in piece.sources if each in sources), None):
        yield f"      from {_cited(source)}"


def _cited(source: Source) -> str:
    return f"{source.pair.japanese} = {source.pair.english}  <{source.pair.place}>"


def _drawn(parents: Sequence[int], label: Callable[[int], str]) -> Iterator[str]:
    """A tree, one node to a line."""
    stack = [(node, "  ", "  ") for node, parent in enumerate(parents) if parent < 0]
    while stack:
        node, lead, indent = stack.pop()
        yield lead + label(node)
        children = [child for child, parent in enumerate(parents) if parent == node]
        for child in reversed(children):
            branch, trunk = ("└─ ", "   ") if child == children[-1] else ("├─ ", "│  ")
            stack.append((child, indent + branch, indent + trunk))
