"""Aligned trees as CoNLL-U: a Japanese sentence, then its English, with the links in MISC."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

from alignment.trees import tags
from alignment.trees.tree import Token, Tree
from cap.marks import relation_of
from ebmt.workbench.reports.outline import Shown, one_line

# Universal tags by the start of a Sudachi or Penn tag. The first that fits is taken.
_UNIVERSAL = {
    "PROPN": (tags.PROPER_NOUN, "NNP"),
    "NUM": (tags.NUMERAL, "CD"),
    "NOUN": (tags.NOUN, tags.PREFIX, tags.NOUN_SUFFIX, "NN"),
    "PRON": (tags.PRONOUN, "PRP", "WP", "EX"),
    "VERB": (tags.VERB, tags.VERB_SUFFIX, "VB"),
    "AUX": (tags.AUXILIARY, tags.AUXILIARY_STEM, "MD"),
    "ADJ": (tags.ADJECTIVE, tags.NA_ADJECTIVE, tags.SUFFIX, "JJ"),
    "ADV": (tags.ADVERB, "RB", "WRB"),
    "DET": (tags.ADNOMINAL, "DT", "PDT", "WDT"),
    "SCONJ": (tags.CONJUNCTIVE_PARTICLE, tags.NOMINALISER),
    "PART": (tags.FINAL_PARTICLE, "TO", "POS"),
    "ADP": (tags.PARTICLE, "IN", "RP"),
    "CCONJ": (tags.CONJUNCTION, "CC"),
    "INTJ": (tags.INTERJECTION, "UH"),
    "SYM": (tags.SYMBOL, "SYM", "$"),
    "PUNCT": (tags.PUNCTUATION, ".", ",", ":", "``", "''", "-", "HYPH", "NFP"),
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


def as_conllu(sentences: Sequence[Shown]) -> str:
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
    found = next((name for name, starts in _UNIVERSAL.items() if token.tag.startswith(starts)), "X")
    return "AUX" if found == "VERB" and token.function else found
