"""Japanese sentences to trees of bunsetsu."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate, pairwise

from msgspec.structs import replace

from alignment.dates import CONSECUTIVE
from alignment.morphemes import Word, words_of
from alignment.parsers import ginza
from alignment.tree import Phrase, Token, Tree
from corpora.script import OPENING, bracket_pairs

_HEAD_SUFFIX = "_bunsetu"
_FUNCTION_LABELS = frozenset({"aux", "case", "cop", "fixed", "mark"})


def parse_japanese(sentences: Sequence[str]) -> list[Tree]:
    """One tree for each sentence. A sentence with no words gives a tree with no phrases."""
    worded = [words_of(sentence) for sentence in sentences]
    parses = iter(ginza.dependencies([[word.text for word in words] for words in worded if words]))
    return [
        bunsetsu_tree(sentence, words, *next(parses)) if words else Tree(sentence, (), ())
        for sentence, words in zip(sentences, worded, strict=True)
    ]


def bunsetsu_tree(text: str, words: list[Word], heads: list[int], labels: list[str]) -> Tree:
    """Group parsed words into phrases, and repair the tree to head-final and projective."""
    owners = _owners(heads, labels)
    brackets = bracket_pairs([word.text for word in words])
    starts = _phrase_starts(words, owners, brackets)
    ranges = list(pairwise([*starts, len(words)]))
    leaders = [_leader(words, owners, start, end) for start, end in ranges]

    def phrase_at(word: int) -> int:
        return bisect_right(starts, word) - 1

    wanted = [
        len(starts)
        if heads[leader] == leader
        else max(phrase + 1, phrase_at(owners[heads[leader]]))
        for phrase, leader in enumerate(leaders)
    ]
    _lift_topics(wanted, [words[start:end] for start, end in ranges], [labels[i] for i in leaders])
    for opening, closing in brackets:
        _enclose(wanted, phrase_at(opening), phrase_at(closing), words[opening].text == "(")
    parents = _projective(wanted)

    offsets = [0, *accumulate(len(word.tokens) for word in words)]
    tokens, phrases = list[Token](), []
    for (start, end), leader, parent in zip(ranges, leaders, parents, strict=True):
        for index in range(start, end):
            trailing = index > leader and labels[index] in _FUNCTION_LABELS
            tokens += [_as_function(token) if trailing else token for token in words[index].tokens]
        label = "root" if parent < 0 else labels[leader].removesuffix(_HEAD_SUFFIX).lower()
        members = tuple(range(offsets[start], offsets[end]))
        phrases.append(Phrase(members, offsets[leader + 1] - 1, parent, label))
    return Tree(text, tuple(tokens), tuple(phrases))


def _as_function(token: Token) -> Token:
    """The いる of ている, the よっ of によって. A noun or a literal stays a content word."""
    if token.function or token.kind or token.tag.startswith("名詞"):
        return token
    return replace(token, function=True)


def _owners(heads: list[int], labels: list[str]) -> list[int]:
    """For each word, the nearest word at or above it that heads a phrase."""
    owners = []
    for word in range(len(heads)):
        while heads[word] != word and not labels[word].endswith(_HEAD_SUFFIX):
            word = heads[word]
        owners.append(word)
    return owners


def _phrase_starts(
    words: list[Word], owners: list[int], brackets: list[tuple[int, int]]
) -> list[int]:
    openings = {opening for opening, _ in brackets}
    opens = [index in openings or word.text in OPENING for index, word in enumerate(words)]
    leans_left = [word.tokens[0].function and not opens[i] for i, word in enumerate(words)]
    starts, headed = [0], False
    for index in range(1, len(words)):
        headed = headed or owners[index - 1] == index - 1
        kinds = words[index - 1].tokens[0].kind, words[index].tokens[0].kind
        if leans_left[index] or opens[index - 1] or kinds in CONSECUTIVE:
            continue
        # A content word after a case particle starts a phrase even where the parser lost one.
        after_particle = words[index - 1].text in ("を", "は", "が") and owners[index] >= index
        if (headed and owners[index] >= index) or after_particle:
            starts.append(index)
            headed = False
    for opening, closing in brackets:
        if any(opening < start <= closing for start in starts):
            while opening and opens[opening - 1]:
                opening -= 1
            starts.append(opening)
    return sorted(set(starts))


def _leader(words: list[Word], owners: list[int], start: int, end: int) -> int:
    """The word that heads a phrase: the parser's choice, or else the last content word."""
    content = [index for index in range(start, end) if not words[index].tokens[0].function]
    chosen = [index for index in content if owners[index] == index]
    return (chosen or content or [start])[-1]


def _lift_topics(wanted: list[int], phrases: list[list[Word]], labels: list[str]) -> None:
    """A topic is not part of a relative clause, where the parser may put it."""
    for phrase, words in enumerate(phrases):
        ending = "".join(word.text for word in words[-2:])
        if not (ending == "は、" or (phrase == 0 and ending.endswith("は"))):
            continue
        above = wanted[phrase]
        if above < len(wanted) - 1 and labels[above].startswith("acl"):
            while above < len(wanted) - 1 and not labels[above].startswith(("advcl", "ccomp")):
                above = wanted[above]
            wanted[phrase] = above


def _enclose(wanted: list[int], first: int, last: int, is_aside: bool) -> None:
    """Make phrases first..last one subtree. A parenthesis also keeps the word that it follows."""
    if first == last:
        return
    for phrase in range(first):
        if first <= wanted[phrase] < last:
            wanted[phrase] = last
    for phrase in range(first, last):
        wanted[phrase] = min(wanted[phrase], last)
    if is_aside and first:
        wanted[first - 1] = last


def _projective(wanted: list[int]) -> list[int]:
    """Give each phrase the parent that it wants, or the first one past that with no crossing."""
    parents = [-1] * len(wanted)
    for phrase in range(len(wanted) - 2, -1, -1):
        parent = phrase + 1
        while parent < wanted[phrase] and parents[parent] >= 0:
            parent = parents[parent]
        parents[phrase] = parent
    return parents
