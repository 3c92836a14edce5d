"""Comparing the negations of a Japanese text with those of its translation.

They are counted on both sides. Where the counts differ, each spare one needs a paraphrase or a
carrier on the other side.
"""

import re
from collections.abc import Iterator, Sequence

from alignment.meaning import carriers
from alignment.meaning.carriers import Words, is_negator
from alignment.meaning.english import WordFacts, text_facts
from alignment.meaning.headwords import Sentence, has_gloss, headwords, is_rendered, says_not
from alignment.meaning.paraphrases import is_idiom, is_paraphrased
from alignment.trees.constructions import PREFIX, Construction, Entry, constructions
from alignment.trees.facts import Fact, facts_named
from corpora.text.direction import Language
from corpora.text.languages import ENGLISH, JAPANESE

_Negation = tuple[Sentence, Construction]

# The messages, by the language of the translation.
ONLY_IN_ENGLISH = {
    ENGLISH: "nothing in the Japanese calls for {en}",
    JAPANESE: "the Japanese lacks {en}",
}
_ONLY_IN_JAPANESE = {
    ENGLISH: "the English lacks the negation of {ja}",
    JAPANESE: "the Japanese adds a negation: {ja}",
}
_INSIDE_JAPANESE = {
    ENGLISH: "the English lacks the negation in {ja}",
    JAPANESE: "the Japanese adds the negation in {ja}",
}
_MORE_IN_ENGLISH = {
    ENGLISH: "the English has more negations than the Japanese: {en}",
    JAPANESE: "the Japanese lacks one of {en}",
}

_NOT = Fact.NOT.value
_INSTEAD_OF_NOT = facts_named("should want only")
_ASKING = facts_named("request might")  # ませんか and ではないか.
_HEDGED = re.compile(r"\?|\b(?:if|whether|wonder\w*|think|necessarily)\b", re.IGNORECASE)
# Where the Japanese has a negation, these take it up as surely as "not" does.
_IMPLICIT = re.compile(r"hardly|scarcely|barely|seldom|rarely|instead|prevent\w*|unlike|otherwise")
_ABLE = re.compile(r"\bcan (?!only|not)", re.IGNORECASE)
_NOT_ONLY = re.compile("not (?:only|just|merely|more)", re.IGNORECASE)
# A negative question, a tag question and a plain "No," negate nothing, and "nor" nothing more.
_RHETORICAL = re.compile(
    r"(?:^|(?<=[.?!] )|(?<=\"))(?:no(?=[,.!])|(?:why )?\w+n['’ʼ]t(?=[^.!]*\?)|why not)"
    r"|, \w+n['’ʼ]t \w+\?|\bnor\b|not (?:only|just|merely)(?=.*(?:but|also))|not more than",
    re.IGNORECASE,
)
# A negation that the next clause may share in English: "not read or written".
_COORDINATED = re.compile(
    "(?:で[はも]?)?(?:ず|なく|ないし|なかったり|ない、?(?:また|か|あるい|もしく))"
)
_SHARED = re.compile(r"(?:\bnot?|n['’ʼ]t|never|neither|without)\b[^.;]*\bn?or\b", re.IGNORECASE)


def polarity_faults(
    sentences: Sequence[Sentence], english: str, words: Words, to: Language
) -> Iterator[str]:
    """A message for the negations that a translation into `to` lost, and for those it added."""
    ours = [(s, each) for s in sentences for each in constructions(s) if each.entry.negates]
    theirs = _negations(words, bool(ours))
    if not ours and not any(facts.shows & _NOT for _, facts in words) and not theirs:
        lost = (word for s in sentences for word in carriers.unrendered_negatives(s, english))
        yield from (_INSIDE_JAPANESE[to].format(ja=word) for word in lost)
    is_plain = all(map(is_negator, theirs)) and not any(_is_prefix(each) for _, each in ours)
    if not (is_plain and len(ours) == len(theirs)):
        yield from _lost(ours, sentences, english, words, to)
        yield from _added(ours, sentences, english, to)


def text_of(tokens: Sentence, construction: Construction) -> str:
    return "".join(token.text for token in tokens[construction.start : construction.end])


def _lost(
    ours: list[_Negation], sentences: Sequence[Sentence], english: str, words: Words, to: Language
) -> Iterator[str]:
    lost = [each for each in ours if not _is_put_otherwise(*each, english)]
    rests = ("".join(token.text for token in s[each.start :]) for s, each in lost[:-1])
    shared = sum(bool(_COORDINATED.match(rest) and _SHARED.search(english)) for rest in rests)
    if any(_denies_ability(*each) for each in lost) and _ABLE.search(english):
        words = [each for each in words if is_negator(each[0])]  # "can undo" is not "cannot".
    if lost and len(lost) > shared + carriers.english_carriers(sentences, words):
        texts = dict.fromkeys(text_of(*each) for each in lost)
        yield _ONLY_IN_JAPANESE[to].format(ja=" or ".join(texts))


def _denies_ability(tokens: Sentence, negation: Construction) -> bool:
    """Whether it negates a potential form, as in できない and 戻せない."""
    touching = (each for each in constructions(tokens) if each.end == negation.start)
    return any(Fact.CAN in each.entry.needs for each in (negation, *touching))


def _added(
    ours: list[_Negation], sentences: Sequence[Sentence], english: str, to: Language
) -> Iterator[str]:
    words = list(text_facts(_RHETORICAL.sub("", english)))
    added = _negations(carriers.unglossed(sentences, words), bool(ours))
    if any(carriers.has_negative_sense(tokens, english) for tokens in sentences):
        added = list(filter(is_negator, added))
    expected = sum(not (_is_prefix(each) and is_idiom(s, each, english)) for s, each in ours)
    held = sum(carriers.japanese_carriers(tokens, english) for tokens in sentences)
    implied = carriers.english_carriers(
        sentences, [each for each in words if each[0] not in added and not _negates(*each)]
    )
    allowed = max(0, held - implied) + sum(_allowed(tokens, english, words) for tokens in sentences)
    if len(added) > expected + allowed:
        quoted = " and ".join(f'"{word}"' for word in added)
        yield (_MORE_IN_ENGLISH if expected else ONLY_IN_ENGLISH)[to].format(en=quoted)


def _is_put_otherwise(tokens: Sentence, negation: Construction, english: str) -> bool:
    """Whether it is paraphrased, or a prefix whose word is not there: 非推奨, "deprecated"."""
    hosts = (word for word in headwords(tokens) if word.start == negation.end)
    is_absorbed = _is_prefix(negation) and not any(is_rendered(word, english) for word in hosts)
    return is_absorbed or is_paraphrased(_NOT, tokens, negation, english)


def _allowed(tokens: Sentence, english: str, words: Words) -> int:
    """How many negations a sentence allows besides its own: for すみません or a copied NOT NULL."""
    copied = text_facts(" ".join(token.text for token in tokens))
    allowing = sum(_may_negate(each.entry, english, words) for each in constructions(tokens))
    return allowing + sum(_negates(*each) for each in copied)


def _may_negate(entry: Entry, english: str, words: Words) -> bool:
    """Whether a construction allows a negation, and has not been rendered without one."""
    if entry.negates or not entry.allows & _NOT:
        return False
    if entry.allows & Fact.IF.value:  # てもいい and かどうか allow it in set phrases only.
        return any(word == "mind" for word, _ in words)
    if entry.allows & _ASKING and not entry.needs:
        return bool(_HEDGED.search(english))
    if any(
        not says_not(each) and has_gloss(english, each.replace("X", "")) for each in entry.english
    ):
        return False
    renderings = (entry.allows & _INSTEAD_OF_NOT, *entry.needs)
    return not any(facts.says & each for _, facts in words for each in renderings)


def _is_prefix(construction: Construction) -> bool:
    return PREFIX in construction.entry.follows


def _negations(words: Words, with_implicit: bool) -> list[str]:
    return [
        w for w, facts in words if _negates(w, facts) or (with_implicit and _IMPLICIT.fullmatch(w))
    ]


def _negates(word: str, facts: WordFacts) -> bool:
    return bool(facts.says & _NOT or _NOT_ONLY.match(word))
