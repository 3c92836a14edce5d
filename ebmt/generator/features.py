"""The features of the log-linear model, and their weights for a base too small to tune."""

from enum import IntEnum, auto


class Feature(IntEnum):
    # Of each word, given those before it.
    LANGUAGE_MODEL = 0
    CLASS_MODEL = auto()
    SCORER = auto()
    # Of each piece.
    WORDS = auto()
    UNSEEN_WORDS = auto()  # That the corpus's English does not have.
    ORDER = auto()  # Log probability of the order in which it puts related tokens.
    SILENCE = auto()  # Log probability that just these tokens have no English.
    DROPPED = auto()  # Content tokens with no English.
    LOST_NEGATION = auto()
    ADDED_NEGATION = auto()
    # Of an example.
    FORWARD = auto()
    BACKWARD = auto()
    LEXICAL_FORWARD = auto()
    LEXICAL_BACKWARD = auto()
    COUNT = auto()
    SINGLETON = auto()
    RARE_PATTERN = auto()
    INSERTED = auto()  # English content words with no Japanese.
    LEANING = auto()  # Any English words with no Japanese.
    ONE_SLOT = auto()
    TWO_SLOTS = auto()
    SWAPPED_SLOTS = auto()
    SLOT_MISMATCH = auto()  # Slots that hold a category never seen in them.
    SUPPORTED = auto()  # By a similar pair.
    SIMILARITY = auto()  # Of that pair, for each token.
    CLOSENESS = auto()  # The same for close matches alone.
    LEARNED = auto()  # Tokens of an example from an added pair.
    # Of other pieces.
    SWAPPED_JOIN = auto()
    SENSE_RANK = auto()
    LOOKED_UP_TOKENS = auto()
    GRAMMAR_DROP = auto()
    CAP_RELIABILITY = auto()
    CAP_COUNT = auto()
    # One for each `Origin`, in its order.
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


FEATURES = len(Feature)
