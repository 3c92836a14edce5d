"""Agreement of a finite verb with its subject, and the case of a pronoun."""

from collections.abc import Sequence

from ebmt.generator.output.grammar.japanese import Japanese
from ebmt.generator.output.grammar.phrases import Chunk
from ebmt.generator.output.grammar.subjects import Subject, Subjects, is_finite
from ebmt.generator.output.grammar.tagging import NOMINATIVES
from ebmt.generator.output.grammar.verb_forms import is_auxiliary, is_inverted
from ebmt.generator.output.grammar.words import Part, Word, are_attested
from ebmt.models.clauses.realising import finite_form

_NOMINATIVES = {"me": "I", "him": "he", "us": "we", "them": "they"}
_ACCUSATIVES = {"i": "me", "he": "him", "she": "her", "we": "us", "they": "them", "who": "whom"}


def mend_agreement(chunks: Sequence[Chunk], japanese: Japanese) -> None:
    subjects, heads = Subjects(chunks, japanese), [chunk.head for chunk in chunks]
    for at, verb in enumerate(heads):
        if not is_finite(verb) or "MD" in verb.verb or ("VBD" in verb.verb and verb.lemma != "be"):
            continue
        left = subjects.before(at)
        is_existential = left >= 0 and heads[left].key in ("there", "here")
        if (is_existential and verb.lemma == "be") or _asks(heads, at):
            subject = subjects.after(at)
        else:
            subject = subjects.of(at)
        if subject and subject.person and _is_governed_by(verb, subject, heads[:at], japanese):
            _agree(verb, subject, heads[at + 1 : at + 2])


def _asks(heads: Sequence[Word], at: int) -> bool:
    """Whether the verb comes before its subject. In "Who has the keys?" it does not."""
    verb = heads[at]
    if not (is_auxiliary(verb) and is_inverted(heads, at)):
        return False
    has_verb = any(later.governor is verb for later in heads[at + 1 :])
    return has_verb or verb.lemma == "be" or heads[at + 1].key in (*NOMINATIVES, "you")


def _is_governed_by(
    verb: Word, subject: Subject, earlier: Sequence[Word], japanese: Japanese
) -> bool:
    """Whether the verb must agree: it is no command, bare infinitive or subjunctive."""
    if are_attested(subject.head, verb) and not subject.is_compound:
        return False
    keys = {word.lemma for word in earlier}
    if verb.key == "were":
        return keys.isdisjoint({"if", "wish", "though"}) or subject.head.part == Part.NOUN
    if "VB" not in verb.verb or verb.shown.get("tense") == "present":
        return subject.opens_clause or keys.isdisjoint({"let", "make"}) or "VB" not in verb.verb
    is_request = "下さる" in japanese.ending(verb) or "please" in keys
    if verb.shown.get("mood") == "imperative" and subject.head.part != Part.PRONOUN:
        is_request = is_request or not japanese.is_topic(subject.head)
    return subject.opens_clause and not is_request and not (verb.key == "be" and "that" in keys)


def _agree(verb: Word, subject: Subject, following: Sequence[Word]) -> None:
    assert subject.person
    form = finite_form(verb.lemma, subject.person, is_past="VBD" in verb.verb)
    written = {"'s": "is", "'m": "am", "'re": "are", "'ve": "have"}.get(verb.key, verb.key)
    is_arent_i = form == "am" and written == "are" and verb.place < subject.head.place
    if form != written and not (is_arent_i and following[0].key == "n't"):
        verb.write(form)


def mend_cases(words: Sequence[Word]) -> None:
    """A lone pronoun is nominative before its verb, and accusative after a preposition."""
    for at, word in enumerate(words):
        if word.key not in _NOMINATIVES and word.key not in _ACCUSATIVES:
            continue
        before = words[at - 1] if at else None
        after = next((each for each in words[at + 1 :] if each.part != Part.ADVERB), None)
        if word.key in _NOMINATIVES:
            opens = before is None or before.part in (Part.SUBORDINATOR, Part.WH_WORD)
            if opens and after and is_finite(after) and not are_attested(word, after):
                word.write(_NOMINATIVES[word.key])
        elif before and before.part == Part.PREPOSITION:
            is_alone = after is None or after.part in (Part.PUNCTUATION, Part.PREPOSITION)
            if is_alone and not are_attested(before, word):
                word.write(_ACCUSATIVES[word.key])
