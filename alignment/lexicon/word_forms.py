"""The forms of single English words: those of the lexicon, or else the regular ones."""

import re

from alignment.lexicon.english_lexicon import entry_of

_PREFIXED = re.compile("(re|un|over|under|pre|mis|out|sub)([a-z]{3,})")
_ENDINGS = {"NNS": "s", "VBZ": "s", "VBD": "ed", "VBN": "ed", "VBG": "ing"}
# Where a regular ending changes the end of a stem, and what it leaves there.
_SPELLING = {
    "s": [(re.compile("(?<=[^aeiou])y$"), "ie"), (re.compile("([szx]|[cs]h)$"), r"\1e")],
    "ed": [(re.compile("(?<=[^aeiou])y$"), "i"), (re.compile("e$"), "")],
    "ing": [(re.compile("ie$"), "y"), (re.compile("(?<=[^yeo])e$"), "")],
}


def form_of(word: str, tag: str) -> str:
    """A lower-case word as NNS, VBZ, VBD, VBN or VBG.

    One that the lexicon lacks follows the word after its prefix ("unset"), or else is regular.
    """
    if listed := entry_of(word).forms.get(tag):
        return listed[0]
    if (parts := _PREFIXED.fullmatch(word)) and (listed := entry_of(parts[2]).forms.get(tag)):
        return parts[1] + listed[0]
    ending = _ENDINGS[tag]
    for pattern, replacement in _SPELLING[ending]:
        if pattern.search(word):
            return pattern.sub(replacement, word) + ending
    return word + ending


def can_be_verb(word: str) -> bool:
    """Whether the word is the bare form of an English verb: "study" is, "decision" is not."""
    return "VBZ" in entry_of(word.lower()).forms or word == "be"


def is_plural(noun: str) -> bool:
    """Whether a lower-case noun is plural and nothing else: "children" is, "sheep" is not."""
    entry = entry_of(noun)
    looks_plural = noun.endswith("s") and not noun.endswith(("ss", "us", "is"))
    return "NNS" not in entry.forms and (bool(entry.singular) or looks_plural)


def can_be_noun(word: str) -> bool:
    """Whether the word is the singular of an English noun."""
    return "NNS" in entry_of(word.lower()).forms


def is_countable(word: str) -> bool:
    """Whether a lower-case word is the singular of a noun that always counts: not "water"."""
    plurals = entry_of(word).forms.get("NNS", ())
    return bool(plurals) and word not in plurals


def singular_of(noun: str) -> str | None:
    """The singular of a lower-case plural noun. Any other word has none."""
    if noun == "people":
        return "person"
    if noun in ("data", "media") or not is_plural(noun):
        return None
    if singular := entry_of(noun).singular:
        return noun[:-1] if noun.endswith("s") and can_be_noun(noun[:-1]) else singular
    stems = noun.removesuffix("s"), noun.removesuffix("es"), noun.removesuffix("ies") + "y"
    return None if any(map(can_be_verb, stems)) else stems[0]


def lemmas_of(word: str) -> tuple[str, ...]:
    """A lower-case word, then the nouns and verbs that it is a form of: "left" and "leave"."""
    return word, *entry_of(word).lemmas


def readings(word: str) -> dict[str, str]:
    """The Penn tags that a lower-case word can have, with their lemmas. An unlisted word has none.

    The tags are NN, NNS, VB, VBZ, VBD, VBN, VBG, JJ and RB.
    """
    found = {
        tag: lemma
        for lemma in reversed(lemmas_of(word))
        for tag, spellings in entry_of(lemma).forms.items()
        if word in spellings
    }
    bare = {"NN": can_be_noun(word), "VB": can_be_verb(word)}
    return found | {tag: word for tag, fits in bare.items() if fits}
