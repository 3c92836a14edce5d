"""The two trees of a stored pair or of a translation, ready to be drawn or exported."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass
from typing import TYPE_CHECKING

from alignment.phrases import correspondences
from alignment.trees.spacing import JOIN, gaps
from alignment.trees.tree import Phrase, Token, Tree, TreePair
from cap.chains import verb_phrases
from cap.marks import mark_of, relation_of
from cap.observation import condensed_chains
from cap.rendering import ARTICLES
from ebmt.runtime.locations import PathLike
from ebmt.starter import base_to_read
from ebmt.translating.results import SentenceTranslation, Translation
from ebmt.workbench.reports.conllu import as_conllu
from ebmt.workbench.reports.drawing import NARROW, WIDE, as_svg
from ebmt.workbench.reports.outline import phrase_text
from storage.base import Base
from storage.queries.reader import Reader
from storage.queries.review import sentences_of_pair, trees_by_id
from storage.rows import Source, match_text

if TYPE_CHECKING:
    import networkx

    from ebmt.generator.output.derivation import Derivation, OutputWord


@dataclass(frozen=True, slots=True)
class AlignedTrees:
    """One sentence in both languages. A notebook shows it as a picture."""

    pair: TreePair
    unsaid: frozenset[int]  # The Japanese phrases that the English leaves to the reader.
    chains: tuple[tuple[int, int], ...] = ()  # The phrases C and P of each condensed chain.

    @staticmethod
    def of(pair: TreePair) -> "AlignedTrees":
        marked = (i for i, each in enumerate(pair.japanese.phrases) if mark_of(each) == "unsaid")
        condensed = condensed_chains(pair)
        unsaid = frozenset({*marked, *(chain.predicate for chain in condensed)})
        return AlignedTrees(
            pair, unsaid, tuple((c.child.phrase, c.parent.phrase) for c in condensed)
        )

    def svg(self, *, narrow: bool = False) -> str:
        """The picture. A `narrow` one wraps its phrases, to fit a phone."""
        return as_svg([self], NARROW if narrow else WIDE)

    def conllu(self) -> str:
        return as_conllu([self])

    def graph(self) -> "networkx.DiGraph":
        """The trees as a graph of phrases, ("ja", 0), ("en", 0) and so on, with two kinds of edge.

        A "dependency" runs from a phrase to its dependent, and a "link" from Japanese to English.
        """
        import networkx

        graph = networkx.DiGraph(japanese=self.pair.japanese.text, english=self.pair.english.text)
        for side, tree in (("ja", self.pair.japanese), ("en", self.pair.english)):
            for index, phrase in enumerate(tree.phrases):
                graph.add_node((side, index), text=phrase_text(tree, index))
                if phrase.parent >= 0:
                    ends = (side, phrase.parent), (side, index)
                    graph.add_edge(*ends, kind="dependency", label=relation_of(phrase))
        predicates = verb_phrases(self.pair.japanese)
        for index in range(len(self.pair.japanese.phrases)):
            graph.add_node(("ja", index), vp=index in predicates, unsaid=index in self.unsaid)
        for link in correspondences(self.pair):
            ends = ("ja", link.japanese), ("en", link.english)
            graph.add_edge(*ends, kind="link", confidence=link.confidence)
        return graph

    def _repr_svg_(self) -> str:
        return self.svg()


def pair_trees(japanese: str, base: PathLike | None = None) -> list[AlignedTrees]:
    """The trees of every stored pair with this Japanese, sentence by sentence."""
    with closing(Base(base_to_read(base))) as opened, opened.reading() as reader:
        sources = reader.exact_matches([japanese]).get(match_text(japanese), [])
        return [trees for source in sources for trees in _stored(reader, source)]


def translation_trees(translation: Translation, base: PathLike | None = None) -> list[AlignedTrees]:
    """The trees of each sentence that has Japanese. An exact match gives its stored trees."""
    with closing(Base(base_to_read(base))) as opened, opened.reading() as reader:
        return [trees for each in translation.sentences for trees in _translated(reader, each)]


def _translated(reader: Reader, sentence: SentenceTranslation) -> Iterable[AlignedTrees]:
    if sentence.derivation:
        return [_derived(sentence.derivation)]
    return _stored(reader, sentence.match) if sentence.match else []


def _stored(reader: Reader, source: Source) -> list[AlignedTrees]:
    is_sentence = reader.sources([source.id]).get(source.id) == source
    ids = [source.id] if is_sentence else sentences_of_pair(reader, source.id)
    return [AlignedTrees.of(TreePair.unpack(row.packed)) for row in trees_by_id(reader, ids)]


def _derived(derivation: "Derivation") -> AlignedTrees:
    japanese, words = derivation.tree, derivation.words
    links = tuple(sorted((word.token, e) for e, word in enumerate(words) if not word.unaligned))
    owners = japanese.owners()
    unsaid = set(verb_phrases(japanese)) - {owners[j] for j, _ in links}
    return AlignedTrees(TreePair(japanese, _english(japanese, words), links), frozenset(unsaid))


def _english(japanese: Tree, words: Sequence["OutputWord"]) -> Tree:
    """The phrase tree of generated words. Those that render no content word join their head."""
    text, tokens = "", []
    for gap, word in zip(gaps(word.text for word in words), words, strict=True):
        written = word.text.strip(JOIN)
        function = (
            word.unaligned or japanese.tokens[word.token].function or written.lower() in ARTICLES
        )
        tokens.append(Token(written, len(text + gap), "", "", "", function=function))
        text += gap + written

    def owner(index: int) -> int:
        while tokens[index].function and words[index].head >= 0:
            index = words[index].head
        return index

    members = defaultdict(list)
    for index in range(len(words)):
        members[owner(index)].append(index)
    numbers = {head: number for number, head in enumerate(sorted(members))}
    phrases = (
        Phrase(tuple(members[head]), head, numbers[owner(above)] if above >= 0 else -1, "dep")
        for head in numbers
        for above in [words[head].head]
    )
    return Tree(text, tuple(tokens), tuple(phrases))
