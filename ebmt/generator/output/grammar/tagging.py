"""Parts of speech for output words, from the lexicon, their frame tags and their Japanese."""

from collections.abc import Sequence

from alignment.trees import tags
from alignment.trees.spacing import JOIN
from ebmt.generator.output.grammar.japanese import Japanese
from ebmt.generator.output.grammar.words import Part, Word

NOMINATIVES = frozenset("i he she we they".split())
_BEFORE_NOUN = frozenset({Part.DETERMINER, Part.POSSESSIVE})
_NOMINAL = frozenset({Part.OPEN, Part.NAME, Part.NUMBER})
_STAND_ALONE = frozenset("this these those that each some any all both either many her".split())
_HOSTS = frozenset("he she it that there here what who where how".split())
_HYPHEN = JOIN + "-" + JOIN
_ALSO_NOUNS = frozenset("while mine can will might above below inside outside".split())


def tag(words: Sequence[Word], japanese: Japanese) -> None:
    """Give every word its part of speech, from left to right."""
    before = None  # The last word that is no adverb.
    lacks_verb = not any("tense" in word.shown for word in words)
    for index, word in enumerate(words):
        after = words[index + 1] if index + 1 < len(words) else None
        if word.text == _HYPHEN or (after and after.text == _HYPHEN):
            word.part = Part.ADJECTIVE
        elif word.part != Part.OPEN:
            word.part = _closed_class(word, before, after, japanese)
        elif before and before.key == "no" and word.key == "longer":
            before.part = word.part = Part.ADVERB
        elif not word.verb or (before and before.text == _HYPHEN and "tense" not in word.shown):
            word.part = _nominal(word, before, after)
        elif before and not word.text.islower() and "tense" not in word.shown:
            word.part = Part.NAME
        elif word.verb.keys().isdisjoint(("VB", "VBZ", "MD")):
            word.part = _participle(word, before, after, japanese)
        elif _is_verb(word, before, after, japanese, lacks_verb=lacks_verb):
            word.part = Part.VERB
        else:
            word.part = _nominal(word, before, after)
        if word.part == Part.VERB:  # "What does Tom buy?"
            lacks_verb = words[-1].key == "?" and (word.lemma == "do" or "MD" in word.verb)
        if word.part != Part.ADVERB:
            before = word


def _closed_class(word: Word, before: Word | None, after: Word | None, japanese: Japanese) -> Part:
    if word.key == "'s" and before:
        is_verb = "tense" in word.shown or before.key in _HOSTS
        return Part.PRONOUN if before.key == "let" else Part.VERB if is_verb else Part.POSSESSIVE
    if word.text == JOIN + "'" and before and before.is_plural:
        return Part.POSSESSIVE
    if word.key == "that" and "complementiser" not in word.shown:
        points = japanese.token(word).tag in (tags.ADNOMINAL, tags.PRONOUN)
        return Part.DETERMINER if points or not before else Part.WH_WORD
    if word.part == Part.PREPOSITION and "connective" in word.shown:
        return Part.PREPOSITION if after and "VBG" in after.verb else Part.SUBORDINATOR
    is_noun = word.key in _ALSO_NOUNS and "tense" not in word.shown and _needs_noun(before)
    return Part.NOUN if is_noun else word.part


def _needs_noun(word: Word | None) -> bool:
    return word is not None and word.part in _BEFORE_NOUN and word.key not in _STAND_ALONE


def _participle(word: Word, before: Word | None, after: Word | None, japanese: Japanese) -> Part:
    """The part of a past form or a participle, which may be a modifier or a noun."""
    precedes_noun = after is not None and after.part in _NOMINAL
    is_noun = "NN" in word.tags and not word.source.frame_tag and not japanese.is_verb(word)
    is_finite = "tense" in word.shown and japanese.is_verb(word) and "NN" not in word.tags
    if is_finite and _needs_noun(before) and after and after.part >= Part.DETERMINER:
        return Part.VERB  # The determiner is what is left of an example's subject.
    if _needs_noun(before) or (is_noun and not (before and before.lemma == "be")):
        can_head = not precedes_noun and ("VBG" in word.verb or "NN" in word.tags)
        return Part.NOUN if can_head else Part.ADJECTIVE
    opens_phrase = not before or before.part in (Part.PREPOSITION, Part.ADJECTIVE, Part.NUMBER)
    is_modifier = opens_phrase and precedes_noun and "VBN" in word.verb
    return Part.ADJECTIVE if is_modifier and not word.source.frame_tag else Part.VERB


def _is_verb(
    word: Word, before: Word | None, after: Word | None, japanese: Japanese, *, lacks_verb: bool
) -> bool:
    """Whether a word such as "open" or "returns" is a verb. The lexicon lacks many such nouns."""
    has_object = after is not None and after.part in (Part.DETERMINER, Part.PRONOUN)
    is_finite = "tense" in word.shown
    is_action = japanese.is_verb(word) and not word.source.unaligned
    if _needs_noun(before):
        return is_finite and has_object and is_action
    if "JJ" in word.tags and japanese.is_adjective(word) and not has_object:
        return False
    if "NNS" in word.tags and japanese.is_noun(word) and not is_finite:
        return False
    if before and before.lemma == "be" and after and japanese.is_object(after, word):
        return True
    if before and (before.key in NOMINATIVES or "MD" in before.verb):
        return "RB" not in word.tags or not (after and after.verb)
    if before and before.key == "you" and "VB" in word.verb and "JJ" not in word.tags:
        return is_action or is_finite or "NN" not in word.tags
    if after and after.part == Part.VERB and "tense" in after.shown and not is_finite:
        return before is not None and before.key == "to" and is_action
    if word.source.frame_tag:
        is_noun = bool(word.tags.keys() & {"NN", "NNS"}) and japanese.is_noun(word)
        return is_action or has_object or not is_noun
    return _is_untagged_verb(word, before, has_object, japanese, lacks_verb=lacks_verb)


def _is_untagged_verb(
    word: Word, before: Word | None, has_object: bool, japanese: Japanese, *, lacks_verb: bool
) -> bool:
    """Whether a word with no frame tag is a verb. A Japanese verb may be a noun: "take care"."""
    is_action = japanese.is_verb(word) and not word.source.unaligned
    may_act = is_action or word.tags == word.verb
    if before is None or before.part > Part.VERB:
        if before and before.part == Part.PREPOSITION and before.key != "to":
            return has_object and may_act
        return has_object or (may_act and "VB" in word.verb)
    if before.part == Part.VERB and before.lemma == "be":
        is_passive = japanese.is_passive(word) and word.tags.keys().isdisjoint(("JJ", "NNS"))
        return is_action and (has_object or is_passive or word.tags.keys() == {"VBZ"})
    if before.part == Part.VERB:
        is_perfect = before.lemma == "have" and before.place + 1 < word.place  # "have never go"
        return may_act and (has_object or is_perfect or before.lemma == "do")
    is_predicate = has_object or (lacks_verb and japanese.is_predicate(word))
    return is_action and is_predicate and before.part != Part.ADJECTIVE


def _nominal(word: Word, before: Word | None, after: Word | None) -> Part:
    if not word.text.islower():
        return Part.NAME
    if "NN" in word.tags or "NNS" in word.tags:
        return Part.NOUN
    precedes_verb = after is not None and bool(after.verb) and "NN" not in after.tags
    is_predicative = before is not None and before.lemma == "be"
    if "RB" in word.tags and ("JJ" not in word.tags or (precedes_verb and not is_predicative)):
        return Part.ADVERB
    is_noun = word.tags == word.verb and not word.verb.keys() & {"VBN", "VBD"}
    return Part.NOUN if is_noun else Part.ADJECTIVE
