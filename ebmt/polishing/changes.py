"""Small changes that no example offered: to an article, a preposition or an inflection.

A changed sentence is finished like any other, so it is made to agree and gets its capitals.
"""

from collections.abc import Container, Iterator, Sequence
from threading import Lock
from typing import NamedTuple

import numpy as np

from alignment.examples.vocabulary import Vocabulary
from alignment.lexicon.inflection import indefinite_article, inflect
from alignment.lexicon.word_forms import readings, singular_of
from alignment.meaning.english import is_content
from alignment.trees.spacing import JOIN
from ebmt.generator.decoding import Search
from ebmt.generator.features.names import FEATURES
from ebmt.generator.features.names import Feature as F
from ebmt.generator.features.stateful import add_sentence_features
from ebmt.generator.output.grammar.determiners import ARTICLES
from ebmt.models.english.model import PrefixTree
from ebmt.polishing.candidates import Candidate
from ebmt.polishing.features import Feature
from ebmt.polishing.reading import features_of, read, spellings

_PREPOSITIONS = "in", "on", "at", "of", "for", "to"  # None says a role that another cannot.
_PRESENT = "VB", "VBZ", "VBG"
_WINDOW = 3  # The model reads a changed word and those after it, so many in all.
_TOKENS = 30  # How many it reads for all the changes.
_NUMBERING = Lock()  # Tuning has several threads, and a new word changes the vocabulary.


class Change(NamedTuple):
    at: int  # The word that is changed. It keeps its place, and so its link and its piece.
    text: str  # No word, or one, or an article and one.
    features: np.ndarray  # What it adds to the candidate's.


def changes_of(
    tree: PrefixTree,
    search: Search,
    vocabulary: Vocabulary,
    candidate: Candidate,
    weights: np.ndarray,
    fixed: Container[int],
) -> list[Change]:
    """The most promising changes, scored. The words of the `fixed` input tokens get none."""
    own, spelled = features_of(tree, candidate.readings), spellings(candidate.texts)

    def promise(change: Change) -> float:
        """Estimate a change's gain from its first token, which needs no new run of the model."""
        at, is_deleted = change.at, change.text == JOIN
        text = spelled[at + 1] if is_deleted else " " + change.text
        text = text if at else text.strip().capitalize()
        start = candidate.readings[at].start
        gain = tree.log_probability(tree.extend(start, tree.model.tokens(text)[:1]), start)
        gain -= own[at : at + 1 + is_deleted, Feature.ENGLISH].sum()
        return change.features @ weights + gain * weights[Feature.ENGLISH]

    limit, tried = tree.cost + _TOKENS, []
    proposed = _proposed(search, vocabulary, candidate, fixed)
    for change in sorted(proposed, key=promise, reverse=True):
        other = spellings(search.words(candidate.path, {change.at: change.text})[0])
        if places := [n for n, text in enumerate(other) if text != spelled[n]]:
            window = slice(places[0], places[-1] + _WINDOW)
            change.features[:] -= own[window].sum(axis=0)
            tried.append((change, read(tree, candidate.readings[places[0]].start, other[window])))
        if tree.cost > limit:
            break
    for change, found in tried:
        change.features[:] += features_of(tree, found).sum(axis=0)
    return [change for change, _ in tried]


def best_changes(changes: Sequence[Change], weights: np.ndarray) -> list[Change]:
    """The changes that gain, the best first, less any within the window of a better one."""
    kept: list[Change] = []
    for change in sorted(changes, key=lambda each: -each.features @ weights):
        if change.features @ weights > 0 and all(abs(change.at - k.at) >= _WINDOW for k in kept):
            kept.append(change)
    return kept


def _proposed(
    search: Search, vocabulary: Vocabulary, candidate: Candidate, fixed: Container[int]
) -> Iterator[Change]:
    """Every change to a candidate, with the features that need no English model."""
    tied, tokens = search.edges.words[candidate.path.positions], search.problem.given.tree.tokens
    before, links = _decoder_score(search, vocabulary, tied), tied["token"].tolist()
    around = ["", *candidate.texts, ""]
    for at, word in enumerate(search.vocabulary[each] for each in tied["id"].tolist()):
        if links[at] in fixed or word != around[at + 1].lower() or not word.isalpha():
            continue
        # A quantity has settled the number of the noun after it.
        is_counted = any(tokens[link].kind for link in links[max(0, at - 2) : at])
        for kind, words in _replacements(around[at].lower(), word, around[at + 2], is_counted):
            features, edited = np.zeros(len(Feature)), _edited(vocabulary, tied, at, words)
            features[Feature.DECODER] = _decoder_score(search, vocabulary, edited) - before
            features[kind] = 1
            yield Change(at, " ".join(words) or JOIN, features)


def _replacements(
    before: str, word: str, after: str, is_counted: bool
) -> Iterator[tuple[Feature, list[str]]]:
    """The words that may take a word's place between two others, with the kind of each change."""
    if word in ARTICLES and after[:1].isalnum():
        yield Feature.OTHER_ARTICLE, [indefinite_article(after) if word == "the" else "the"]
        yield Feature.NO_ARTICLE, []
    elif word in _PREPOSITIONS and after[:1].isalnum():
        yield from ((Feature.PREPOSITION, [other]) for other in _PREPOSITIONS if other != word)
    elif is_content(word) and not is_counted:
        if before not in ARTICLES and not before.endswith(JOIN):
            yield from ((Feature.NEW_ARTICLE, [a, word]) for a in ("the", indefinite_article(word)))
        yield from ((Feature.INFLECTION, [form]) for form in _other_forms(word))


def _other_forms(word: str) -> list[str]:
    """A noun's other number, and a verb's other forms. No tense is gained or lost."""
    lemmas, forms = readings(word), []
    if "NN" in lemmas:
        forms.append(inflect(word, "NNS"))
    if "NNS" in lemmas:
        forms.append(singular_of(word) or word)
    if "VBD" not in lemmas and (verb := next(filter(None, map(lemmas.get, _PRESENT)), None)):
        forms += [inflect(verb, tag) for tag in _PRESENT]
    return [form for form in dict.fromkeys(forms) if form != word]


def _edited(vocabulary: Vocabulary, tied: np.ndarray, at: int, words: Sequence[str]) -> np.ndarray:
    """The EDGE_WORDs of a sentence, with these words in the place of one."""
    new = tied[[at] * len(words)]
    with _NUMBERING:
        new["id"] = [vocabulary.id(word, next(iter(readings(word)), "other")) for word in words]
    new["unaligned"][:-1] = True
    return np.concatenate([tied[:at], new, tied[at + 1 :]])


def _decoder_score(search: Search, vocabulary: Vocabulary, tied: np.ndarray) -> float:
    """The part of the decoder's score that a small change can alter."""
    features = np.zeros(FEATURES, np.float32)
    add_sentence_features(search.models._replace(vocabulary=vocabulary.table), tied, features)
    features[F.WORDS], features[F.UNALIGNED_ENGLISH] = len(tied), tied["unaligned"].sum()
    return float(features @ search.models.weights)
