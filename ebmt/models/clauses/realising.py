"""A frame as English words around any verb: auxiliaries, inflection, agreement, do-support."""

from functools import lru_cache
from typing import NamedTuple

from alignment.lexicon.inflection import inflect
from alignment.trees.frames import MODALS, SEMI_MODALS, frame_tag
from alignment.trees.spacing import JOIN

_SHORT = {"will": "wo", "can": "ca"}
_NO_CONTRACTION = ("am", "may", "might", "shall")
PERSONS = {
    "I": "I",
    **dict.fromkeys(("he", "she", "it"), "singular"),
    **dict.fromkeys(("we", "you", "they"), "plural"),
}
_BE = {"I": ("am", "was"), "singular": ("is", "was"), "plural": ("are", "were")}


class Shape(NamedTuple):
    """The decisions of a frame that its verbs show."""

    mood: str
    tense: str
    modal: str
    aspect: str
    polarity: str
    voice: str


class Verb(NamedTuple):
    text: str
    tag: str
    frame_tag: int = 0
    is_main: bool = False


@lru_cache(1 << 14)
def verb_group(
    verb: str, shape: Shape, person: str, *, inverts: bool, contracts: bool
) -> tuple[tuple[Verb, ...], tuple[Verb, ...]]:
    """The words that go before the subject, and those after it: "Didn't" you "want to go".

    `person` is "I", "singular" or "plural". A negation is contracted if the corpus `contracts`.
    """
    chain = _chain(verb, shape)
    is_negative, first = shape.polarity == "negative", chain[0][0]
    is_auxiliary = first in ("be", "will", *MODALS) or chain[0][1] == "VBN"
    if (is_negative or inverts) and (not is_auxiliary or shape.mood == "imperative"):
        chain.insert(0, ("do", "VB"))
    words, form = [], "VB"
    for number, (lemma, governs) in enumerate(chain):
        is_main = number == len(chain) - 1
        text, tag = _finite(lemma, shape, person) if number == 0 else (inflect(lemma, form), form)
        head, *rest = text.split()
        shown = _first_tag(lemma, governs, shape) if number == 0 else _later_tag(lemma, form, shape)
        words += [Verb(head, tag, shown, is_main), *(Verb(word, "IN", 0, is_main) for word in rest)]
        form = governs
    if is_negative:
        is_short = contracts and words[0].text not in _NO_CONTRACTION
        words[0] = (
            words[0]._replace(text=_SHORT.get(words[0].text, words[0].text))
            if is_short
            else words[0]
        )
        words.insert(
            1, Verb(JOIN + "n't" if is_short else "not", "RB", frame_tag(polarity="negative"))
        )
    fronted = inverts * (1 + (is_negative and words[1].text != "not"))
    return tuple(words[:fronted]), tuple(words[fronted:])


def _chain(verb: str, shape: Shape) -> list[tuple[str, str]]:
    """Each verb in turn, with the form that it gives the next."""
    chain = [("will", "VB")] * (shape.tense == "future")
    if shape.modal in SEMI_MODALS or (shape.modal in MODALS and not chain):
        chain.append((shape.modal, "VB"))
    if shape.aspect != "simple":
        chain.append(("have", "VBN") if shape.aspect == "perfect" else ("be", "VBG"))
    if shape.voice == "passive" and verb != "be":
        chain.append(("be", "VBN"))
    return [*chain, (verb, "")]


def _finite(lemma: str, shape: Shape, person: str) -> tuple[str, str]:
    if lemma in ("will", *MODALS) or shape.tense == "base":
        return lemma, "VB"
    is_past = shape.tense == "past"
    tag = "VBD" if is_past else "VBZ" if person == "singular" else "VBP"
    return finite_form(lemma, person, is_past=is_past), tag


def finite_form(verb: str, person: str, *, is_past: bool) -> str:
    """A bare verb as it goes with a subject that is "I", "singular" or "plural"."""
    first, space, rest = verb.partition(" ")
    if first == "be":
        return _BE[person][is_past] + space + rest
    return inflect(verb, "VBD" if is_past else "VBZ" if person == "singular" else "VBP")


def _first_tag(lemma: str, governs: str, shape: Shape) -> int:
    if shape.mood == "imperative":
        return frame_tag(tense="base", mood="imperative")
    if lemma in MODALS:
        return frame_tag(tense="base", modal=lemma, mood=shape.mood)
    extra = {"modal": lemma} if lemma in SEMI_MODALS else {}
    extra |= {"aspect": "perfect"} if (lemma, governs) == ("have", "VBN") else {}
    return frame_tag(
        tense="present" if shape.tense == "base" else shape.tense, mood=shape.mood, **extra
    )


def _later_tag(lemma: str, form: str, shape: Shape) -> int:
    if lemma in SEMI_MODALS:
        return frame_tag(modal=lemma)
    if form == "VBG":
        return frame_tag(aspect="progressive")
    return frame_tag(voice=shape.voice) if form == "VBN" and lemma != "be" else 0
