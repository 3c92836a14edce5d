"""The features of the log-linear model."""

from enum import IntEnum, auto

import numpy as np

from alignment.examples.records import Origin
from ebmt.models.clauses.agreement import SCORED


class Feature(IntEnum):
    # Stateful features: of each word, given its history.
    LANGUAGE_MODEL = 0
    CLASS_MODEL = auto()
    JOINT_MODEL = auto()
    FUZZY_WORD = auto()  # The word is in a fuzzy match's English, weighted by the match's score.
    FUZZY_NGRAMS = auto()  # Likewise for each longer n-gram that ends with it.
    # Of the whole sentence.
    JUMP = auto()  # Distortion: log probability of the jumps between successive words' tokens.
    REPEATED = auto()  # A second finite verb, subject, negation or connective in one clause.
    OPENING = auto()  # Starting as a question does, by the plan's log odds.
    VERB_FIRST = auto()  # Likewise with a command, or a verb that has no subject.
    VERBLESS = auto()  # No finite verb, by the plan's probability that there should be one.
    # Of each word with a frame tag, the plan's log odds.
    TENSE = auto()
    SUBJECT = auto()
    POLARITY = auto()
    CONNECTIVE = auto()
    ENDING = auto()
    MOOD = auto()
    MODAL = auto()
    ASPECT = auto()
    VOICE = auto()
    OBJECT = auto()
    POSSESSIVE = auto()
    COMPLEMENTISER = auto()
    # Rule features: of each translation option.
    WORDS = auto()
    UNSEEN_WORDS = auto()  # Words outside the base's English vocabulary.
    ORDER = auto()  # Log probability of the order in which it puts related tokens.
    UNALIGNED_MODEL = auto()  # Log probability that exactly these tokens are unaligned.
    DROPPED = auto()  # Content tokens with no English.
    UNSAID = auto()  # Weighty tokens with no more English than a preposition or a comma.
    UNFAITHFUL = auto()  # Facts lost or added: see `faithfulness`.
    UNFAITHFUL_CONTENT = auto()  # Likewise for a content word.
    LOST_BRACKETS = auto()
    TAUGHT = auto()  # Words put as the latest added pair with them puts them.
    CONSISTENCY = auto()  # Terms translated as in the rest of the document.
    # Of an example.
    FORWARD = auto()
    BACKWARD = auto()
    LEXICAL_FORWARD = auto()
    LEXICAL_BACKWARD = auto()
    COUNT = auto()
    SINGLETON = auto()
    RARE_PATTERN = auto()
    INSERTED = auto()  # English content words with no Japanese.
    UNALIGNED_ENGLISH = auto()  # Any English words with no Japanese.
    ONE_SLOT = auto()
    TWO_SLOTS = auto()
    SWAPPED_SLOTS = auto()
    SLOT_MISMATCH = auto()  # Slots that hold a category never seen in them.
    SUPPORTED = auto()  # It occurs in a fuzzy match.
    SIMILARITY = auto()  # That match's score, for each token.
    CLOSENESS = auto()  # The same for close matches alone.
    OVERRULED = auto()  # Words of the user's that the background or the dictionary renders.
    LEARNED = auto()  # Tokens of an example from an added pair.
    # Of other options.
    SWAPPED_JOIN = auto()
    SENSE_RANK = auto()
    LOOKED_UP_TOKENS = auto()
    GRAMMAR_DROP = auto()
    CAP_RELIABILITY = auto()
    CAP_COUNT = auto()
    FRAME_VERB = auto()
    FRAME_TOKENS = auto()
    # One for each `Origin`.
    EXAMPLE = auto()
    SIMILAR = auto()
    ADDED = auto()
    CAP = auto()
    DICTIONARY = auto()
    NAME = auto()
    ROMANISED = auto()
    LITERAL = auto()
    GRAMMAR = auto()
    GLOSSARY = auto()
    FRAME = auto()
    JOIN = auto()
    BACKGROUND = auto()


FEATURES = len(Feature)
# Kernels find the feature of an origin, or of a decision in `SCORED`, by its name.
OF_ORIGIN = np.array([Feature[Origin(number).name] for number in range(len(Origin))])
OF_DECISION = np.array([Feature[name.upper()] for name in SCORED])
