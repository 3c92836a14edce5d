"""Checks on what a rebuild starts from: the pairs with their trees, corrections and settings."""

import msgspec

from alignment.trees.tree import Tree, TreePair
from corpora.text.markup.learning import without_additions
from corpora.text.normalisation import normalise
from storage.corrections import Corrections
from storage.queries.checking import all_settings, keys_match_texts, source_is_sound
from storage.queries.reader import Reader
from storage.rows import Entry


class _Settings(msgspec.Struct):
    """The settings that a base cannot do without."""

    build: str
    last_built: int
    ratio: float
    versions: dict[str, str]
    weights: dict[str, float] | None = None


def is_sound(reader: Reader) -> bool:
    """Whether the pairs, corrections and settings are sound. Malformed data may also raise."""
    return (
        source_is_sound(reader)
        and keys_match_texts(reader)
        and all(_entry_is_sound(entry) for _, entry in reader.entries())
        and all(_links_fit(pair) for _, pair in Corrections(reader).stored())
        and msgspec.convert(all_settings(reader), _Settings).last_built >= 0
    )


def _entry_is_sound(entry: Entry) -> bool:
    """Whether an entry's trees are whole and match its English, which has no checksum itself."""
    pairs = [TreePair.unpack(sentence.trees) for sentence in entry.sentences]
    return (
        all(_is_whole(pair.japanese) and _is_whole(pair.english) for pair in pairs)
        and all(map(_links_fit, pairs))
        and _spelled_in(entry.pair.english, [pair.english for pair in pairs])
    )


def _is_whole(tree: Tree) -> bool:
    """Each token is in one phrase, and each phrase has a head of its own and a real parent."""
    members = sorted(token for phrase in tree.phrases for token in phrase.tokens)
    return members == list(range(len(tree.tokens))) and all(
        phrase.head in phrase.tokens and -1 <= phrase.parent < len(tree.phrases)
        for phrase in tree.phrases
    )


def _links_fit(pair: TreePair) -> bool:
    japanese, english = len(pair.japanese.tokens), len(pair.english.tokens)
    return all(0 <= j < japanese and 0 <= e < english for j, e in pair.links)


def _spelled_in(text: str, trees: list[Tree]) -> bool:
    """Whether the trees' letters come in this order in the text, which may also hold markup."""
    remaining = iter(normalise(text))
    letters = "".join(normalise(without_additions(tree.text)) for tree in trees)
    return all(letter in remaining for letter in letters if letter.isalnum())
