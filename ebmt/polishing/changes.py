"""Small changes that no example offered: to an article, a preposition or an inflection."""

from collections.abc import Container, Iterator, Sequence
from threading import Lock
from typing import NamedTuple

import numpy as np

from alignment.examples.vocabulary import Vocabulary
from alignment.lexicon.inflection import indefinite_article, inflect
from alignment.lexicon.word_forms import readings, singular_of
from alignment.meaning.english import is_content
from alignment.trees.spacing import JOIN, uncapitalised
from ebmt.generator.decoding import Search
from ebmt.generator.features.names import FEATURES
from ebmt.generator.features.names import Feature as F
from ebmt.generator.features.stateful import add_sentence_features
from ebmt.models.english.model import EnglishModel, PrefixTree
from ebmt.polishing.candidates import Candidate
from ebmt.polishing.features import Feature
from ebmt.polishing.reading import features_of, read, spellings

_ARTICLES = "a", "an", "the"
_PREPOSITIONS = "in", "on", "at", "of", "for", "to"  # None says a role that another cannot.
_OTHER_NUMBER = {"is": "are", "was": "were", "has": "have", "does": "do"}
_OTHER_NUMBER |= {plural: singular for singular, plural in _OTHER_NUMBER.items()}
_PRESENT = "VB", "VBZ", "VBG"
_WINDOW = 3  # The model reads a changed word and those after it, so many in all.
_TOKENS = 50  # How many it reads for all the changes.
_NUMBERING = Lock()  # Tuning has several threads, and a new word changes the vocabulary.


class Change(NamedTuple):
    at: int  # The word that is changed.
    texts: list[str]  # What the words from there on become.
    features: np.ndarray  # What it adds to the candidate's.


def changes_of(
    model: EnglishModel,
    tree: PrefixTree,
    search: Search,
    vocabulary: Vocabulary,
    candidate: Candidate,
    weights: np.ndarray,
    fixed: Container[int],
) -> list[Change]:
    """The most promising changes, scored. The words of the `fixed` input tokens get none."""
    tied = search.edges.words[candidate.path.positions]
    own, before = features_of(tree, candidate.readings), _decoder_score(search, vocabulary, tied)
    promising = []
    for at, kind, words in _proposals(search, candidate.texts, tied, fixed):
        features = np.zeros(len(Feature))
        after = _decoder_score(search, vocabulary, _edited(vocabulary, tied, at, words))
        features[Feature.DECODER], features[kind] = after - before, 1
        change = Change(at, _written(candidate.texts, at, words), features)
        spelled = spellings(changed(candidate.texts, [change]))[at : at + _WINDOW]
        # The first token's probability costs nothing, since the model has read all before it.
        first = model.tokens("".join(spelled))[:1]
        start = candidate.readings[at].start
        gain = tree.log_probability(tree.extend(start, first), start)
        gain -= own[at : at + 1 + (not words), Feature.ENGLISH].sum()
        promising.append((features @ weights + gain * weights[Feature.ENGLISH], change, spelled))
    limit, tried = tree.cost + _TOKENS, []
    for _, change, spelled in sorted(promising, key=lambda each: -each[0]):
        tried.append((change, read(model, tree, candidate.readings[change.at].start, spelled)))
        if tree.cost > limit:
            break
    for change, window in tried:
        replaced = own[change.at : change.at + _WINDOW]
        change.features[:] += features_of(tree, window).sum(axis=0) - replaced.sum(axis=0)
    return [change for change, _ in tried]


def best_changes(changes: Sequence[Change], weights: np.ndarray) -> list[Change]:
    """Those that gain, the best first, less any within the window of a better one."""
    kept: list[Change] = []
    for change in sorted(changes, key=lambda each: -each.features @ weights):
        if change.features @ weights > 0 and all(abs(change.at - k.at) >= _WINDOW for k in kept):
            kept.append(change)
    return kept


def changed(texts: Sequence[str], changes: Sequence[Change]) -> list[str]:
    """The words with these changes. Each keeps its place, and so its link and its piece."""
    found = list(texts)
    for change in changes:
        found[change.at : change.at + len(change.texts)] = change.texts
    return found


def _proposals(
    search: Search, texts: Sequence[str], tied: np.ndarray, fixed: Container[int]
) -> Iterator[tuple[int, Feature, tuple[str, ...]]]:
    """Each change's place and kind, and the words that take that place."""
    tokens, links = search.problem.given.tree.tokens, tied["token"].tolist()
    words = [search.vocabulary[word] for word in tied["id"].tolist()]
    for at, (text, following) in enumerate(zip(texts, [*texts[1:], ""], strict=True)):
        word = uncapitalised(text) if at == 0 and words[0].islower() else text
        if links[at] in fixed or not (word.isalpha() and word.isascii() and word.islower()):
            continue
        leads = following[:1].isalnum()
        if word in _ARTICLES and leads:
            other = indefinite_article(following) if word == "the" else "the"
            yield from ((at, Feature.OTHER_ARTICLE, (other,)), (at, Feature.NO_ARTICLE, ()))
        elif word in _PREPOSITIONS and leads:
            yield from ((at, Feature.PREPOSITION, (p,)) for p in _PREPOSITIONS if p != word)
        elif word in _OTHER_NUMBER:
            yield at, Feature.INFLECTION, (_OTHER_NUMBER[word],)
        elif is_content(word):
            if at == 0 or not (texts[at - 1].lower() in _ARTICLES or texts[at - 1].endswith(JOIN)):
                articles = "the", indefinite_article(word)
                yield from ((at, Feature.NEW_ARTICLE, (each, word)) for each in articles)
            # A quantity has settled the number of the noun after it.
            if not any(tokens[link].kind for link in links[max(0, at - 2) : at]):
                yield from ((at, Feature.INFLECTION, (form,)) for form in _other_forms(word))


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


def _written(texts: Sequence[str], at: int, words: Sequence[str]) -> list[str]:
    """The `Change.texts` for these words, with the sentence's capital on what now comes first."""
    found = [" ".join(words)] if words else [JOIN, texts[at + 1]]
    if texts[at][0].isupper() and found[-1].islower():
        found[-1] = found[-1][0].upper() + found[-1][1:]
    return found


def _edited(vocabulary: Vocabulary, tied: np.ndarray, at: int, words: Sequence[str]) -> np.ndarray:
    """The EDGE_WORDs of a sentence, with these words in the place of one."""
    new = tied[[at] * len(words)]
    with _NUMBERING:
        new["id"] = [vocabulary.id(word, _tag_of(word)) for word in words]
    new["unaligned"][:-1] = True
    return np.concatenate([tied[:at], new, tied[at + 1 :]])


def _tag_of(word: str) -> str:
    return next(iter(readings(word)), "other")


def _decoder_score(search: Search, vocabulary: Vocabulary, tied: np.ndarray) -> float:
    """The part of the decoder's score that a small change can alter."""
    features = np.zeros(FEATURES, np.float32)
    add_sentence_features(search.models._replace(vocabulary=vocabulary.table), tied, features)
    features[F.WORDS], features[F.UNALIGNED_ENGLISH] = len(tied), tied["unaligned"].sum()
    return float(features @ search.models.weights)
