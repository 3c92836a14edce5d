"""Variants of examples, so that one seen in the singular, the past or a heading serves elsewhere.

A variant has the example's head word in another form, or its one capitalised word in lower case. It
cites the same pairs, costs a little more, and is left to the models to choose.
"""

import numpy as np

from alignment.examples import columns as c
from alignment.examples.patterns import token_at, token_count
from alignment.examples.records import SLOT_LINK, WORD, Origin, starts_of
from alignment.examples.vocabulary import Vocabulary
from alignment.lexicon.inflection import inflect
from alignment.lexicon.word_forms import readings, singular_of
from alignment.support.kernels import folded, kernel, wide
from alignment.trees.constructions import ADJECTIVES
from alignment.trees.frames import frame_tag
from alignment.trees.tree import Tree
from ebmt.generator.options.fallbacks import is_real_plural
from ebmt.generator.options.packing import Options

_RARE = 21  # Ten times the log of 8: a pattern that was seen so often has shown its forms.
_COST = 7  # Another form is half as likely as the one that was seen.
_LONGEST = 6  # Words and slots.

# Columns of the table of forms: word ids, or 0 for none.
_IS_FILLED, _LOWER, _NUMBER, _FIRST_VERB = range(4)
_PRESENT, _PAST = frame_tag(tense="present"), frame_tag(tense="past")
_VERB_FORMS = (
    ("VB", 0),
    ("VBP", _PRESENT),
    ("VBZ", _PRESENT),
    ("VBD", _PAST),
    ("VBN", 0),
    ("VBG", 0),
)
_VERB_TAGS = np.array([shown for _, shown in _VERB_FORMS], np.uint8)
_FINITE = _PRESENT, _PAST, frame_tag(tense="base", mood="imperative")
_WIDTH = _FIRST_VERB + len(_VERB_FORMS)


class Variants:
    """Makes the variants of examples, and keeps the other forms of each word."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._forms = np.zeros((0, _WIDTH), np.int32)

    def options(self, examples: Options, tree: Tree, japanese: np.ndarray) -> Options:
        if (missing := len(self._vocabulary.table) - len(self._forms)) > 0:
            self._forms = np.pad(self._forms, ((0, missing), (0, 0)))
        ids = examples.words["id"]
        for word in set(ids[self._forms[ids, _IS_FILLED] == 0].tolist()):
            self._forms[word] = self._forms_of(word)
        is_adjective = np.array([token.tag.startswith(ADJECTIVES) for token in tree.tokens])
        starts = starts_of(examples.examples["length"])
        return _variants(examples, starts, japanese, is_adjective, self._forms)

    def _forms_of(self, word: int) -> list[int]:
        vocabulary, row = self._vocabulary, [1] + [0] * (_WIDTH - 1)
        text = vocabulary.words[word]
        if text.istitle() and text != "I":
            row[_LOWER] = vocabulary.id(vocabulary.truecase(text), "NNP")
        if not (text.isalpha() and text.islower()):
            return row
        lemmas = readings(text)
        if singular := singular_of(text):
            row[_NUMBER] = vocabulary.id(singular, "NN") if "NNS" in lemmas else 0
        elif "NN" in lemmas and is_real_plural(plural := inflect(text, "NNS"), vocabulary):
            row[_NUMBER] = vocabulary.id(plural, "NNS")
        verb = next((lemmas[tag] for tag in ("VBD", "VB", "VBZ", "VBG") if tag in lemmas), None)
        if verb and verb not in ("do", "have"):
            row[_FIRST_VERB:] = (vocabulary.id(inflect(verb, tag), tag) for tag, _ in _VERB_FORMS)
        return row


@kernel
def _variants(
    own: Options,
    starts: np.ndarray,
    japanese: np.ndarray,
    is_adjective: np.ndarray,
    forms: np.ndarray,
) -> Options:
    changes = [(wide(0), wide(0), wide(0)) for _ in range(0)]  # An example, a word and a column.
    for number, example in enumerate(own.examples):
        if example.length > _LONGEST:
            continue
        capitals, can_lower = 0, False
        for at in range(wide(example.length)):
            word = own.words[starts[number] + at]
            capitals += forms[word.id, _LOWER] > 0
            can_lower = can_lower or 0 < forms[word.id, _LOWER] != word.id
            if word.head == at and word.link < SLOT_LINK and example.total < _RARE:
                first, end = _columns(word, at, own.places[number], japanese, is_adjective)
                for column in range(first, end):
                    if 0 < forms[word.id, column] != word.id:
                        changes.append((number, at, column))
        # Several capitals make a name, and a correction stands as it is spelt.
        if can_lower and capitals == 1 and example.origin != Origin.ADDED:
            changes.append((number, 0, _LOWER))
    return _changed(own, starts, forms, changes)


@folded
def _columns(
    word: np.void, at: int, place: np.ndarray, japanese: np.ndarray, is_adjective: np.ndarray
) -> tuple[int, int]:
    """The range of forms that an example's head word may take. Its pattern must fix no tense."""
    token = token_at(place, word["link"])
    if japanese[token, c.CATEGORY] == c.NOUN and not word["frame_tag"]:
        return _NUMBER, _FIRST_VERB
    may_be_verb = at == 0 and not word["frame_tag"] and not is_adjective[token]  # Not "dirty".
    is_verb = word["frame_tag"] in _FINITE or may_be_verb
    is_bare = japanese[token_at(place, token_count(place) - 1), c.FLAGS] & c.CONTENT != 0
    return _FIRST_VERB, _WIDTH if is_verb and is_bare else _FIRST_VERB


@kernel
def _changed(
    own: Options, starts: np.ndarray, forms: np.ndarray, changes: list[tuple[int, int, int]]
) -> Options:
    numbers = np.array([number for number, _, _ in changes], np.int64)
    examples, words, end = own.examples[numbers], np.empty(len(changes) * _LONGEST, WORD), 0
    for row, (number, changed, column) in enumerate(changes):
        example = examples[row]
        example.forward = min(255, example.forward + _COST * (column != _LOWER))
        for at in range(wide(example.length)):
            words[end] = own.words[starts[number] + at]
            word, end = words[end], end + 1
            if (changed == at or column == _LOWER) and forms[word.id, column]:
                word.id = forms[word.id, column]
                if column >= _FIRST_VERB:
                    word.frame_tag = _VERB_TAGS[column - _FIRST_VERB]
    return Options(own.places[numbers], examples, words[:end])
