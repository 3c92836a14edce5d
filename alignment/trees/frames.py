"""Clause frames: the decisions that make up an English clause, and the frame tags of words.

"Didn't you see it?" has the tags tense=past and mood=question on "Did", polarity=negative on
"n't", subject=you and object=it. Examples keep the tags of their words, so the generator can
read the frame of any candidate without parsing it.
"""

from collections.abc import Mapping
from itertools import product

RELATIONS = {
    "temporal": ("when", "while", "after", "before", "until", "then", "once"),
    "contingency": ("if", "unless", "because", "since", "as", "so", "therefore"),
    "comparison": ("but", "although", "though", "however"),
    "expansion": ("and", "or", "also"),
}
RELATION_OF = {word: relation for relation, words in RELATIONS.items() for word in words}
COMPLEMENTISERS = ("that", "whether", "which", "who", "what", "where", "when", "why", "how")
MODALS = ("would", "can", "could", "may", "might", "must", "should", "shall")
SEMI_MODALS = ("have to", "want to", "need to")

# In the order that they are predicted. Each one's first value is the default.
DECISIONS: dict[str, tuple[str, ...]] = {
    "relation": ("none", *RELATIONS),
    "connective": ("none", *RELATION_OF),
    "narrative": ("no", "yes"),  # Whether the event moves time on.
    "bounded": ("no", "yes"),  # Whether it has an end point.
    "mood": ("statement", "question", "imperative"),
    "tense": ("none", "present", "past", "future", "base"),  # "base" follows a modal, or commands.
    "modal": ("none", *MODALS, *SEMI_MODALS),
    "aspect": ("simple", "progressive", "perfect"),
    "polarity": ("positive", "negative"),
    "voice": ("active", "passive"),
    "subject": ("none", "I", "we", "you", "he", "she", "it", "they", "there"),
    "object": ("none", "me", "us", "you", "him", "her", "it", "them"),
    "possessive": ("none", "my", "our", "your", "his", "her", "its", "their"),
    "complementiser": ("none", *COMPLEMENTISERS),
    "ending": ("other", "?"),
    "opening": ("other", "question", "command", "verb"),  # Of the sentence: see `opening`.
}
QUESTION_OPENERS = frozenset(
    "am is are was were do does did have has had will wo would can ca could may might must should "
    "shall what where when why how who whom whose which".split()
)

FrameTag = frozenset[tuple[str, str]]  # Decisions and their values.


def _frame_tags() -> list[FrameTag]:
    finite: list[dict[str, str]] = [
        {"tense": tense} | extra
        for tense in ("present", "past")
        for extra in ({}, {"aspect": "perfect"}, *({"modal": modal} for modal in SEMI_MODALS))
    ]
    finite += [{"tense": "future"}, *({"tense": "base", "modal": modal} for modal in MODALS)]
    tags = [{}, *(a | b for a, b in product(finite, ({}, {"mood": "question"})))]
    tags += [{"tense": "base", "mood": "imperative"}]
    alone = "connective modal aspect polarity voice subject object possessive complementiser ending"
    tags += [{name: value} for name in alone.split() for value in DECISIONS[name][1:]]
    return [frozenset(tag.items()) for tag in tags]


FRAME_TAGS = _frame_tags()  # Bases store their numbers: add new ones only at the end.
_NUMBERS = {tag: number for number, tag in enumerate(FRAME_TAGS)}
_SHOWN = frozenset().union(*FRAME_TAGS)


def frame_tag(**values: str) -> int:
    """The number of the frame tag with these values, less those that no word shows."""
    return _NUMBERS[frozenset(values.items()) & _SHOWN] if values else 0


def opening(shown: Mapping[str, str], may_ask: bool) -> str:
    """How a sentence opens, by what its first word shows and whether that is a question opener."""
    if may_ask and (shown.get("mood") == "question" or "complementiser" in shown):
        return "question"
    return (
        "command" if shown.get("mood") == "imperative" else "verb" if "tense" in shown else "other"
    )
