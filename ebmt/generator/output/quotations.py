"""The capitals and stops of quoted sentences: "It's late. Let's go," he said."""

from collections.abc import Sequence

from alignment.trees.quotations import STOPS, is_reported, quotations
from alignment.trees.spacing import JOIN
from alignment.trees.tree import Tree

_OPENING_QUOTE, _CLOSING_QUOTE = '"' + JOIN, JOIN + '"'
_BEFORE_SPEECH = (JOIN + ",", "said", "asked")
_ENGLISH_STOPS = (".", "?", "!")
_OPENERS = frozenset("he she it we you they my his her our your their a an the this that".split())


def sentence_starts(tree: Tree, words: Sequence[str], links: Sequence[int]) -> set[int]:
    """The positions, other than the first, at which a sentence starts."""
    quoted, starts = _quoted_tokens(tree), set()
    for index, word in enumerate(words[:-1]):
        if word == _OPENING_QUOTE:
            if (index and words[index - 1] in _BEFORE_SPEECH) or links[index + 1] in quoted:
                starts.add(index + 1)
        elif word.strip(JOIN) in _ENGLISH_STOPS and not is_reported(tree, links[index]):
            is_inner = links[index] in quoted and words[index + 1] != _CLOSING_QUOTE
            if is_inner or tree.tokens[links[index]].norm in STOPS:
                starts.add(index + 1)
    return starts


def mend_reported_stops(tree: Tree, links: Sequence[int], texts: list[str]) -> None:
    """A quotation ends in one mark, and the sentence that reports it goes on in lower case."""
    for index in [n for n, text in enumerate(texts) if text == _CLOSING_QUOTE and n > 1]:
        earlier, mark = (each.strip(JOIN) for each in texts[index - 2 : index])
        following = texts[index + 1] if index + 1 < len(texts) else ""
        if earlier in ("?", "!") and mark in (",", "."):
            texts[index - 1] = JOIN
        if mark in _ENGLISH_STOPS and following == JOIN + ".":
            texts[index + 1] = JOIN
        elif following == JOIN + "." and links[index - 1] in _quoted_tokens(tree):
            texts[index : index + 2] = following, _CLOSING_QUOTE
        elif following[:1].isalpha() and is_reported(tree, links[index - 1]):
            texts[index + 1] = following.lower() if following.lower() in _OPENERS else following
            if mark == "." and _is_speech(tree, links[index - 1]):
                texts[index - 1] = JOIN + ","


def _quoted_tokens(tree: Tree) -> set[int]:
    return {token for spans in quotations(tree) for token in range(spans[0][0], spans[-1][1])}


def _is_speech(tree: Tree, stop: int) -> bool:
    """Whether a reported quotation is said, as in 「…」と言った, and not named by という."""
    after = tree.tokens[stop + 2 : stop + 4]
    return after[0].norm in ("と", "って") and after[-1].text != "いう"
