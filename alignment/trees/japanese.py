"""Parsing Japanese sentences into dependency trees of bunsetsu."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise

from msgspec.structs import replace

from alignment.parsers import ginza
from alignment.trees import tags
from alignment.trees.chunking import with_constructions
from alignment.trees.groups import continuations
from alignment.trees.morphemes import LongUnit, words_of
from alignment.trees.quotations import STOPS
from alignment.trees.tree import SECTION, Phrase, Token, Tree
from corpora.text.normalisation import normalise_prose
from corpora.text.script import OPENING, bracket_pairs, has_japanese

_HEAD_SUFFIX = "_bunsetu"
_FUNCTION_LABELS = frozenset({"aux", "case", "cop", "fixed", "mark"})


def parse_japanese(sentences: Sequence[str]) -> list[Tree]:
    """One tree for each sentence. A sentence with no words gives a tree with no phrases."""
    sentences = list(map(normalise_prose, sentences))
    worded = [words_of(sentence) for sentence in sentences]
    parts = [_parts(sentence, words) for sentence, words in zip(sentences, worded, strict=True)]
    texts = [
        [words[index].text for index in part]
        for words, own in zip(worded, parts, strict=True)
        for part in own
    ]
    parses, trees = iter(ginza.dependencies(texts)), []
    for sentence, words, own in zip(sentences, worded, parts, strict=True):
        heads, labels = [0] * len(words), [""] * len(words)
        for part in own:
            for index, head, label in zip(part, *next(parses), strict=True):
                heads[index], labels[index] = part[head], label
        trees.append(
            bunsetsu_tree(sentence, words, heads, labels) if words else Tree(sentence, (), ())
        )
    return trees


def _parts(text: str, words: list[LongUnit]) -> list[list[int]]:
    """The lists of words that are parsed together, since the parser knows only single sentences.

    A quotation keeps its last sentence. Each earlier one is a part of its own.
    """
    parts, rest = [], list(range(len(words)))
    if any(word.tokens[-1].norm in STOPS for word in words[:-1]):
        for stop, (opening, _) in _dividers(text, words, _brackets(words)).items():
            if words[stop].tokens[-1].norm in STOPS:
                parts.append([index for index in rest if opening < index <= stop])
                rest = [index for index in rest if not opening < index <= stop]
    return [*parts, rest] if rest else parts


def _brackets(words: list[LongUnit]) -> list[tuple[int, int]]:
    return bracket_pairs([word.tokens[0].norm for word in words])


def bunsetsu_tree(text: str, words: list[LongUnit], heads: list[int], labels: list[str]) -> Tree:
    """Group parsed words into phrases, and repair the tree to head-final and projective."""
    owners = _owners(heads, labels)
    brackets = _brackets(words)
    dividers = _dividers(text, words, brackets)
    starts = _phrase_starts(words, owners, brackets, dividers)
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
    sections, firsts = [], dict[tuple[int, int], int]()
    for word, scope in dividers.items():
        sections.append(last := phrase_at(word))
        _enclose(wanted, firsts.get(scope, phrase_at(scope[0])), last, is_aside=False)
        wanted[last], firsts[scope] = phrase_at(scope[1]), last + 1
    for opening, closing in brackets:
        first, last = phrase_at(opening), phrase_at(closing)
        _enclose(wanted, first, last, words[opening].text == "(")
        if (opening, closing) in firsts and _is_quotative(words[closing + 1 :]):
            # The speaker belongs to the verb of saying, not to what is said.
            wanted[:first] = [wanted[last] if each == last else each for each in wanted[:first]]
    parents = _projective(wanted)

    offsets = [0, *accumulate(len(word.tokens) for word in words)]
    tokens, phrases = list[Token](), list[Phrase]()
    for (start, end), leader, parent in zip(ranges, leaders, parents, strict=True):
        for index in range(start, end):
            trailing = index > leader and labels[index] in _FUNCTION_LABELS
            tokens += [_as_function(token) if trailing else token for token in words[index].tokens]
        label = "root" if parent < 0 else labels[leader].removesuffix(_HEAD_SUFFIX).lower()
        label = SECTION if len(phrases) in sections else label
        members = tuple(range(offsets[start], offsets[end]))
        phrases.append(Phrase(members, offsets[leader + 1] - 1, parent, label))
    chunked, phrases = with_constructions(tuple(tokens), phrases)
    parents = _projective([phrase.parent for phrase in phrases])
    repaired = (replace(p, parent=parent) for p, parent in zip(phrases, parents, strict=True))
    return Tree(text, chunked, tuple(repaired))


def _as_function(token: Token) -> Token:
    """The token as a function word, like the いる of ている. A noun or literal stays as it is."""
    if token.function or token.kind or token.tag.startswith(tags.NOUN):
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


def _dividers(
    text: str, words: list[LongUnit], brackets: list[tuple[int, int]]
) -> dict[int, tuple[int, int]]:
    """The punctuation that divides a sentence or quotation into sections, with the span divided.

    These are colons, semicolons and spaced dashes outside brackets, and stops inside them.
    """
    found = {}
    for index, (word, following) in enumerate(pairwise(words[1:]), 1):
        token, after = word.tokens[-1], following.tokens[0]
        if not token.function:
            continue
        is_followed = not after.function or after.norm in OPENING
        if scope := next(((a, b) for a, b in brackets if a < index < b), None):
            # Sudachi takes the でも or だから that opens a sentence for a particle or a copula.
            is_followed = is_followed or after.text.startswith(("で", "だ", "じゃ"))
            is_prose = token.norm == "。" or has_japanese(text[: token.start][-2:])  # Not Yahoo!
            if token.norm in STOPS and is_followed and is_prose and index > scope[0] + 1:
                found[index] = scope
            continue
        is_dash = token.norm.endswith(("-", "—")) and text[token.end : token.end + 1].isspace()
        is_range = words[index - 1].tokens[0].value.isdigit()
        if (token.norm in (":", ";") or is_dash) and is_followed and not is_range:
            found[index] = 0, len(words) - 1
    return found


def _is_quotative(words: list[LongUnit]) -> bool:
    """Whether the words after a quotation open with the particle that reports speech."""
    return bool(words) and words[0].text in ("と", "って")


def _phrase_starts(
    words: list[LongUnit],
    owners: list[int],
    brackets: list[tuple[int, int]],
    dividers: Iterable[int],
) -> list[int]:
    openings = {opening for opening, _ in brackets}
    opens = [index in openings or word.text in OPENING for index, word in enumerate(words)]
    attaches_left = [word.tokens[0].function and not opens[i] for i, word in enumerate(words)]
    tokens = [token for word in words for token in word.tokens]
    grouped = {tokens[position].start for position in continuations(tokens)}
    starts, headed = [0], False
    for index in range(1, len(words)):
        headed = headed or owners[index - 1] == index - 1
        if attaches_left[index] or opens[index - 1] or words[index].tokens[0].start in grouped:
            continue
        # A content word after a case particle starts a phrase even where the parser lost one.
        after_particle = words[index - 1].text in ("を", "は", "が") and owners[index] >= index
        if (headed and owners[index] >= index) or after_particle:
            starts.append(index)
            headed = False
    starts += [word + 1 for word in dividers]
    for opening, closing in brackets:
        if any(opening < start <= closing for start in starts):
            while opening - 1 in openings:
                opening -= 1
            starts.append(opening)
    return sorted(set(starts))


def _leader(words: list[LongUnit], owners: list[int], start: int, end: int) -> int:
    """The word that heads a phrase: the parser's choice, or else the last content word."""
    content = [index for index in range(start, end) if not words[index].tokens[0].function]
    chosen = [index for index in content if owners[index] == index]
    return (chosen or content or [start])[-1]


def _lift_topics(wanted: list[int], phrases: list[list[LongUnit]], labels: list[str]) -> None:
    """Reattach topics that the parser put inside a noun's modifier to the clause above."""
    last = len(wanted) - 1
    for phrase, words in enumerate(phrases):
        ending = "".join(word.text for word in words[-2:])
        is_first = all(parent <= phrase for parent in wanted[:phrase])
        if not (ending == "は、" or (is_first and ending.endswith("は"))):
            continue
        above = wanted[phrase]
        is_inside = False
        while above < last and not _may_have_topic(phrases[above], labels[above]):
            is_inside = is_inside or labels[above].startswith(("acl", "nmod"))
            above = wanted[above]
        if is_inside:
            wanted[phrase] = above


def _may_have_topic(words: list[LongUnit], label: str) -> bool:
    """Whether a phrase can have its own topic: a quotation, or a clause set off by a comma."""
    return label.startswith("ccomp") or (label.startswith("advcl") and words[-1].text == "、")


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
