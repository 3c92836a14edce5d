"""Aligned trees as CoNLL-U: a Japanese sentence, then its English, with the links in MISC."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import TYPE_CHECKING

from alignment.trees.tree import Token, Tree
from cap.marks import relation_of
from ebmt.workbench.reports.outline import one_line

if TYPE_CHECKING:
    from ebmt.workbench.reports.aligned import AlignedTrees

# Universal tags by the start of a Sudachi or Penn tag. The first that fits is taken.
_UNIVERSAL = {
    "PROPN": ("名詞-固有名詞", "NNP"),
    "NUM": ("名詞-数詞", "CD"),
    "NOUN": ("名詞", "接頭辞", "接尾辞-名詞的", "NN"),
    "PRON": ("代名詞", "PRP", "WP", "EX"),
    "VERB": ("動詞", "接尾辞-動詞的", "VB"),
    "AUX": ("助動詞", "形状詞-助動詞語幹", "MD"),
    "ADJ": ("形容詞", "形状詞", "接尾辞", "JJ"),
    "ADV": ("副詞", "RB", "WRB"),
    "DET": ("連体詞", "DT", "PDT", "WDT"),
    "SCONJ": ("助詞-接続助詞", "助詞-準体助詞"),
    "PART": ("助詞-終助詞", "TO", "POS"),
    "ADP": ("助詞", "IN", "RP"),
    "CCONJ": ("接続詞", "CC"),
    "INTJ": ("感動詞", "UH"),
    "SYM": ("記号", "SYM", "$"),
    "PUNCT": ("補助記号", ".", ",", ":", "``", "''", "-", "HYPH", "NFP"),
}
# How a word depends on the head of its own phrase.
_WITHIN = {
    "ADP": "case",
    "AUX": "aux",
    "CCONJ": "cc",
    "DET": "det",
    "PART": "mark",
    "PUNCT": "punct",
    "SCONJ": "mark",
}


def as_conllu(sentences: Sequence["AlignedTrees"]) -> str:
    lines: list[str] = []
    for number, trees in enumerate(sentences, 1):
        pair = trees.pair
        lines += _sentence(f"{number}-ja", pair.japanese, pair.links, trees.unsaid)
        lines += _sentence(f"{number}-en", pair.english, [(e, j) for j, e in pair.links], ())
    return "".join(f"{line}\n" for line in lines)


def _sentence(
    name: str, tree: Tree, links: Sequence[tuple[int, int]], unsaid: Collection[int]
) -> Iterator[str]:
    if not tree.tokens:
        return
    partners = defaultdict(list)
    for own, other in links:
        partners[own].append(str(other + 1))
    yield f"# sent_id = {name}"
    yield f"# text = {one_line(tree.text)}"
    for index, (token, phrase) in enumerate(zip(tree.tokens, tree.owners(), strict=True)):
        head, relation = _arc(tree, index, phrase)
        notes = {
            "Align": ",".join(partners[index]),
            "Phrase": str(phrase),
            "SpaceAfter": "No" * bool(tree.text[token.end : token.end + 1].strip()),
            "Unsaid": "Yes" * (phrase in unsaid),
        }
        misc = "|".join(f"{key}={value}" for key, value in notes.items() if value)
        word = token.text, token.lemma, _universal(token), token.tag
        columns = index + 1, *word, "", head + 1, relation, "", misc
        yield "\t".join(one_line(str(column)) or "_" for column in columns)
    yield ""


def _arc(tree: Tree, index: int, owner: int) -> tuple[int, str]:
    """A token's head and relation. CoNLL-U allows one root, so any other hangs from the first."""
    phrase, token = tree.phrases[owner], tree.tokens[index]
    if index != phrase.head:
        return phrase.head, _WITHIN.get(_universal(token), "dep") if token.function else "compound"
    if phrase.parent >= 0:
        return tree.phrases[phrase.parent].head, relation_of(phrase)
    root = next(each.head for each in tree.phrases if each.parent < 0)
    return (-1, "root") if index == root else (root, "parataxis")


def _universal(token: Token) -> str:
    if not token.tag:
        return ""
    found = next((name for name, tags in _UNIVERSAL.items() if token.tag.startswith(tags)), "X")
    return "AUX" if found == "VERB" and token.function else found
