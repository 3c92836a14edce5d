"""The passes of the grammar, in order, over a sentence and over each aside or quotation in it."""

from collections.abc import Iterator, Sequence

from alignment.trees.spacing import JOIN
from alignment.trees.tree import Tree
from corpora.text.script import bracket_pairs
from ebmt.generator.output.grammar.agreement import mend_agreement, mend_cases
from ebmt.generator.output.grammar.clauses import (
    drop_doubled_subjects,
    drop_repeats,
    front_question_word,
    introduce_clauses,
    supply_copula,
)
from ebmt.generator.output.grammar.determiners import (
    drop_stray_articles,
    mend_determiners,
    supply_articles,
)
from ebmt.generator.output.grammar.japanese import Japanese
from ebmt.generator.output.grammar.phrases import chunks_of
from ebmt.generator.output.grammar.tagging import tag
from ebmt.generator.output.grammar.verb_forms import mend_verb_forms
from ebmt.generator.output.grammar.words import Part, Source, Word, remaining


def grammatical(
    tree: Tree, texts: Sequence[str], links: Sequence[int], sources: Sequence[Source]
) -> list[str]:
    """The texts, mended. A deleted one is a joiner, and an inserted word joins the next text."""
    japanese, mended = Japanese(tree), list(texts)
    words = [
        Word.of(text, place, link, source)
        for place, (text, link, source) in enumerate(zip(texts, links, sources, strict=True))
        if text != JOIN
    ]
    for run in _runs(words):
        for word in run:
            mended[word.place] = JOIN
        for word in reversed(_mended(run, japanese)):
            later = mended[word.place]
            mended[word.place] = word.text if later == JOIN else f"{word.text} {later}"
    return mended


def _runs(words: list[Word]) -> Iterator[list[Word]]:
    """The words inside each pair of brackets, then the rest. A quotation counts as a name there."""
    is_inner = [False] * len(words)
    pairs = bracket_pairs([word.key for word in words])
    for opening, closing in sorted(pairs, key=lambda pair: pair[1]):
        yield [words[at] for at in range(opening + 1, closing) if not is_inner[at]]
        is_inner[opening : closing + 1] = [True] * (closing + 1 - opening)
        if words[opening].key != "(":
            is_inner[opening], words[opening].part = False, Part.NAME
    yield [word for word, inner in zip(words, is_inner, strict=True) if not inner]


def _mended(words: list[Word], japanese: Japanese) -> list[Word]:
    tag(words, japanese)
    drop_repeats(words)
    drop_stray_articles(words := remaining(words))
    drop_doubled_subjects(words := remaining(words), japanese)
    mend_verb_forms(words := remaining(words), japanese)
    front_question_word(words := remaining(words))
    mend_cases(words := remaining(words))
    supply_copula(words, japanese)
    chunks = chunks_of(words := remaining(words))
    mend_determiners(chunks, japanese)
    supply_articles(chunks)
    introduce_clauses(chunks, japanese)
    if (edited := remaining(words)) != words:
        chunks = chunks_of(edited)
    mend_agreement(chunks, japanese)
    return edited
