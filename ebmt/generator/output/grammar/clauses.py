"""Mending clauses: doubled words, a missing copula, relative pronouns and complementisers."""

from collections.abc import Sequence
from itertools import pairwise

from alignment.trees import tags
from ebmt.generator.output.grammar.japanese import Japanese
from ebmt.generator.output.grammar.phrases import Chunk
from ebmt.generator.output.grammar.subjects import Subjects, is_finite
from ebmt.generator.output.grammar.tagging import NOMINATIVES
from ebmt.generator.output.grammar.verb_forms import is_auxiliary
from ebmt.generator.output.grammar.words import Part, Word, are_attested

_PERSONS = frozenset(
    "person people man men woman women child children boy boys girl girls friend friends student "
    "students user users someone anyone everyone those".split()
)
_CAUSATIVES = frozenset({"let", "make", "help", "see", "watch"})  # They take a bare infinitive.
_QUESTION_WORDS = frozenset({"who", "what", "where", "when"})
_ASKING = frozenset({"know", "ask", "guess", "remember", "me"})  # "Do you know who?"
# English does as well without "that" after these.
_BRIDGES = frozenset("think know hope guess say hear wish believe suppose bet tell be".split())


def drop_repeats(words: Sequence[Word]) -> None:
    """Delete a noun or verb that two translation options both supply: "She looks looks like"."""
    for first, second in pairwise(words):
        is_content = first.part in (Part.NOUN, Part.VERB) and first.key not in ("had", "do")
        if is_content and first.text == second.text and not are_attested(first, second):
            second.delete()


def drop_doubled_subjects(words: Sequence[Word], japanese: Japanese) -> None:
    """Delete a supplied pronoun beside a subject: "Tom he came", "I you need", "I can I go"."""
    for at, (first, second) in enumerate(pairwise(words)):
        if are_attested(first, second):
            continue
        is_supplied = first.key in NOMINATIVES and first.source.unaligned
        if at == 0 and is_supplied and second.part == Part.NOUN and any(map(is_finite, words)):
            first.delete()
        if "subject" not in second.shown:
            continue
        follows = words[at + 2] if at + 2 < len(words) else None
        if not (follows and follows.part in (Part.VERB, Part.ADVERB)):
            continue
        if first.key in NOMINATIVES or "subject" in first.shown:
            if first.part == Part.PRONOUN and (first.source.unaligned or first.key == second.key):
                first.delete()
            elif second.source.unaligned:
                second.delete()
        elif is_auxiliary(first) and at and words[at - 1].key == second.key:
            second.delete()
        elif first.part in (Part.NOUN, Part.NAME) and second.source.unaligned:
            is_own = japanese.is_subject(first) and japanese.depends(first, follows)
            is_own = is_own and all(word.part <= Part.POSSESSIVE for word in words[:at])
            if is_own and second.key in ("he", "she", "it", "they"):
                second.delete()


def supply_copula(words: Sequence[Word], japanese: Japanese) -> None:
    """Mend "The floor dirty.", a sentence whose predicate is an adjective with no verb."""
    if len(words) < 3 or words[-1].key != "." or words[-2].part != Part.ADJECTIVE:
        return
    *subject, adjective = (word for word in words[:-1] if word.part != Part.ADVERB)
    if any(word.part == Part.VERB for word in subject):
        return
    if subject and japanese.is_subject(subject[-1]) and japanese.is_adjective(adjective):
        is_past = "た" in japanese.ending(adjective)
        words[words.index(subject[-1]) + 1].prefix("was" if is_past else "is")


def front_question_word(words: Sequence[Word]) -> None:
    """Mend "Did you hear from who?", where a question word is left behind an inverted verb."""
    if len(words) < 4 or words[-1].key != "?" or not is_auxiliary(words[0]):
        return
    word = next((each for each in words if each.part == Part.WH_WORD), None)
    if word and word.key in _QUESTION_WORDS and not are_attested(words[0], word):
        later = words[words.index(word) + 1 : -1]
        is_embedded = words[words.index(word) - 1].lemma in _ASKING
        if not is_embedded and all(each.part == Part.ADVERB for each in later):
            words[0].prefix(word.key)
            word.delete()


def introduce_clauses(chunks: Sequence[Chunk], japanese: Japanese) -> None:
    """Introduce each bare relative or complement clause."""
    verbs = [at for at, chunk in enumerate(chunks) if is_finite(chunk.head)]
    subjects = Subjects(chunks, japanese)
    for at, later in zip(verbs, [*verbs[1:], 0], strict=True) if len(verbs) > 1 else ():
        left = subjects.before(at)
        if left < 0 or not chunks[left].is_noun or are_attested(chunks[left].head, chunks[at].head):
            continue
        main = _main_verb(chunks, at)
        if _is_relative(chunks[left].head, chunks[at].head, main, japanese):
            subject = subjects.of(at)
            is_object = not (subject and subject.opens_clause)
            if is_object or _lacks_subject(chunks, at, later, subjects):
                _introduce_relative(chunks, left, at, main, japanese)
        else:
            _introduce_complement(chunks, left, main, japanese)


def _lacks_subject(chunks: Sequence[Chunk], at: int, later: int, subjects: Subjects) -> bool:
    """Whether the next finite verb follows with nothing to start a clause of its own."""
    if not later or any(chunk.head.part > Part.PREPOSITION for chunk in chunks[at:later]):
        return False
    subject = subjects.of(later)
    return not (subject and subject.head.part == Part.PRONOUN)


def _main_verb(chunks: Sequence[Chunk], at: int) -> Word:
    """The last verb of the group that starts in chunk `at`."""
    verb = chunks[at].head
    for chunk in chunks[at + 1 : at + 6]:
        verb = chunk.head if chunk.head.governor is verb else verb
    return verb


def _is_relative(noun: Word, verb: Word, main: Word, japanese: Japanese) -> bool:
    """Whether a verb that is surely finite has a Japanese clause which modifies the noun."""
    if noun.part == Part.PRONOUN and noun.key not in _PERSONS:
        return False
    is_tensed = "MD" in verb.verb or verb.shown.get("tense") in ("present", "past")
    is_participle = "VBN" in verb.verb and verb is main
    modifies = japanese.is_adnominal(main) and japanese.depends(main, noun)
    return is_tensed and modifies and not is_participle


def _introduce_relative(
    chunks: Sequence[Chunk], left: int, at: int, main: Word, japanese: Japanese
) -> None:
    """Mend "the file has no name is lost". With "is" and a participle, the "is" goes instead."""
    noun, verb = chunks[left].head, chunks[at].head
    if verb.key in ("is", "are") and main is not verb and main is chunks[at + 1].head:
        verb.delete()
    else:
        is_person = noun.key in _PERSONS or japanese.token(noun).tag.startswith(tags.PERSON)
        chunks[left + 1].words[0].prefix("who" if is_person else "that")


def _introduce_complement(
    chunks: Sequence[Chunk], subject: int, main: Word, japanese: Japanese
) -> None:
    """Mend "It indicates the file is open", where the Japanese has こと, と or か."""
    above = chunks[subject - 1].head if subject else None
    first = chunks[subject].words[0]
    if not above or above.part != Part.VERB or is_auxiliary(above) or are_attested(above, first):
        return
    are_clauses = japanese.is_verb(above) and (japanese.is_verb(main) or main.lemma == "be")
    is_participle = not (is_finite(above) or above.governor or "VBG" in above.verb)
    if not are_clauses or is_participle or above.lemma in _CAUSATIVES:
        return
    ending = japanese.ending(main)
    if "か" in ending and "と" not in ending and japanese.depends(main, above):
        first.prefix("whether")
    elif above.lemma not in _BRIDGES and japanese.is_complement(main, above):
        first.prefix("that")
