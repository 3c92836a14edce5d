"""English word forms, for dictionary glosses that have to fit into a sentence."""

import re
from functools import lru_cache

from alignment.lexicon.word_forms import can_be_verb, form_of, is_plural, readings

_CACHED = 1 << 16
_PREPOSITIONS = frozenset({"of", "in", "on", "for", "to", "at", "with", "from", "by", "about"})
_MODALS = frozenset({"can", "cannot", "could", "may", "might", "must", "shall", "should", "would"})
# lemminflect puts every attested plural first, "informations" and "persons" among them.
MASS_NOUNS = frozenset(
    "advice baggage data documentation equipment evidence feedback furniture garbage hardware "
    "homework information knowledge luggage machinery money music news progress research rice "
    "scenery software traffic weather".split()
)
_NO_PLURAL = re.compile(
    r"fish|staff|(any|every|no|some)(thing|one|body)|this|that|it|each|all|both|some|many|another"
    r"|\w+self|\w{3,}(ible|[^e]ed)"  # The last are adjectives, which gloss many nouns.
)
_USUAL_FORMS = {
    ("person", "NNS"): "people",
    ("be", "VBP"): "are",
    ("be", "VBZ"): "is",
    ("be", "VBD"): "was",
    ("be", "VBN"): "been",
    ("be", "VBG"): "being",
    ("can", "VBD"): "could",
    ("cannot", "VBD"): "could not",
    ("may", "VBD"): "might",
    ("shall", "VBD"): "should",
    ("will", "VBD"): "would",
    ("lie", "VBN"): "lain",
    ("light", "VBN"): "lit",
    ("sting", "VBG"): "stinging",
    ("wake", "VBN"): "woken",
}
_SPELLED_OUT = re.compile(r"[A-Z]{1,3}s?\b|[A-Z][^AEIOUa-z]*\b|U[A-Z]+\b|[A-Z]+\d|[a-z]\b")
_VOWEL_SOUND = re.compile(
    r"hour|heir|honest|honou?r|8|1[18](?:\d\d)?(?![\d,])|1[18](?:,?\d{3})+(?!\d)"
    r"|(?!eu|ewe|once|one\b|uk|ubi|uga|uni(?![mn]|de)|unanim|u[rst][aeiou])[aeiouàáâäèéêíóôö]"
)


@lru_cache(_CACHED)
def inflect(text: str, tag: str) -> str:
    """Put a bare verb or noun phrase in the form that a Penn tag names.

    The tags are VB, VBZ, VBP, VBD, VBN, VBG, NN and NNS. "give up" gives "gave up" and
    "point of view" gives "points of view". A form that the phrase lacks leaves it as it is.
    """
    if tag in ("VB", "NN"):
        return text
    words = text.split(" ")
    head = _noun_head(words) if tag == "NNS" else _verb_head(words)
    if head and words[head - 1] == "not" and tag in ("VBZ", "VBP", "VBD"):
        return f"{_inflect_word('do', tag)} {text}"
    words[head] = _inflect_word(words[head], tag)
    return " ".join(words)


def indefinite_article(next_word: str) -> str:
    """The article that the word's sound asks for: an hour, a university, an 8, an FBI agent."""
    word = re.sub(r"^\W+", "", next_word)
    if _SPELLED_OUT.match(word):
        return "an" if word[0].upper() in "AEFHILMNORSX" else "a"
    return "an" if _VOWEL_SOUND.match(word.lower()) else "a"


def _noun_head(words: list[str]) -> int:
    """The index of a noun phrase's head: the last word before any preposition or participle."""
    last = next((i for i, word in enumerate(words[1:]) if word in _PREPOSITIONS), len(words) - 1)
    tags = readings(words[last]) if last else {}
    return last - ("VBN" in tags and not tags.keys() & {"NN", "VB"})


def _verb_head(words: list[str]) -> int:
    """The index of the verb: the first word, unless it is an adverb ("gradually increase")."""
    adverb = words[0] in ("not", "never") or (words[0].endswith("ly") and not can_be_verb(words[0]))
    return int(adverb and len(words) > 1)


def _inflect_word(word: str, tag: str) -> str:
    if usual := _USUAL_FORMS.get((word, tag)):
        return usual
    if tag == "NNS" and word.endswith("-in-law"):
        return _inflect_word(word.removesuffix("-in-law"), tag) + "-in-law"
    prefix, hyphen, last = word.rpartition("-")
    if not last.isalpha() or not last.isascii() or _is_invariable(last, tag):
        return word
    if last[1:] != last[1:].lower():  # DVDs and iPhones keep their capitals.
        return word + "s" if tag == "NNS" and last[-1] not in "sS" else word
    form = form_of(last.lower(), tag)
    return prefix + hyphen + (form if last.islower() else form.capitalize())


def _is_invariable(word: str, tag: str) -> bool:
    if tag == "NNS":  # Many glosses are plural already: "parents", "children".
        return word in MASS_NOUNS or bool(_NO_PLURAL.fullmatch(word)) or is_plural(word.lower())
    is_inflected = not can_be_verb(word) and any(each[0] == "V" for each in readings(word))
    return tag == "VBP" or word in _MODALS or is_inflected
