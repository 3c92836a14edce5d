"""The form of a verb after an auxiliary or a preposition: "can go", "has gone", "by going"."""

from collections.abc import Sequence

from alignment.lexicon.inflection import inflect
from alignment.trees.spacing import JOIN
from ebmt.generator.output.grammar.japanese import Japanese
from ebmt.generator.output.grammar.tagging import NOMINATIVES
from ebmt.generator.output.grammar.words import Part, Word, are_attested

_BEFORE_GERUND = frozenset("by for without of from in on about after before".split())
_BEFORE_INFINITIVE = frozenset("want need have able order how try wish like".split())
_STATES = frozenset("know have like want need mean contain include belong exist".split())
_NEGATIONS = ("not", "n't")
_OPENERS = (Part.WH_WORD, Part.SUBORDINATOR, Part.PUNCTUATION, Part.CONJUNCTION)
_INFINITIVES = {"can": "be able to", "could": "be able to", "must": "have to"}
_DO = {"VBZ": "does", "VBP": "do", "VBD": "did"}


def mend_verb_forms(words: Sequence[Word], japanese: Japanese) -> None:
    """Find each verb's governor, and give the verb the form that this calls for."""
    for index, word in enumerate(words):
        if word.part != Part.VERB or not (found := _governor(words, index)):
            continue
        at, governor = found
        word.governor = governor
        if are_attested(governor, word) or (governor.key == "'d" and "VBN" in word.verb):
            continue
        after = words[index + 1] if index + 1 < len(words) else None
        has_object = after is not None and after.part <= Part.PRONOUN
        if governor.key == "to":
            _after_to(words, at, word, has_object)
        elif governor.part != Part.VERB:
            _after_preposition(words, at, word, japanese)
        elif "MD" in word.verb:
            _before_modal(governor, word)
        elif governor.lemma == "be":
            _after_be(governor, word, words[at + 1 : index], japanese)
        elif governor.lemma == "have":
            if not (has_object and "VBG" in word.verb):  # "It has conflicting locks".
                _put(word, "VBN")
        elif governor.lemma == "do":
            _after_do(governor, word, words[at + 1 : index])
        elif "VB" not in word.verb:
            is_passive = "VBN" in word.verb and japanese.is_passive(word) and not has_object
            if is_passive and word.lemma != "be":
                word.governor = word.prefix("be")
                word.governor.governor = governor
            else:
                _put(word, "VB")


def is_auxiliary(word: Word) -> bool:
    return word.part == Part.VERB and ("MD" in word.verb or word.lemma in ("be", "do", "have"))


def is_inverted(words: Sequence[Word], index: int) -> bool:
    """Whether the auxiliary at `index` stands before its subject, in a question."""
    word = words[index]
    if word.governor or not any(later.key == "?" for later in words[index:]):
        return False
    if index == 0 or words[index - 1].part in _OPENERS:
        return True
    has_subject = words[index - 1].part == Part.PRONOUN
    opens = words[0].part == Part.WH_WORD and not any(w.part == Part.VERB for w in words[:index])
    return not has_subject and (opens or word.shown.get("mood") == "question")


def _governor(words: Sequence[Word], index: int) -> tuple[int, Word] | None:
    """The auxiliary or preposition before a verb, past adverbs and the subject of a question."""
    at = index - 1
    while at >= 0 and (words[at].part == Part.ADVERB or words[at].text == JOIN):
        at -= 1
    if at < 0:
        return None
    if words[at].part == Part.PREPOSITION:
        is_next = all(each.key.endswith(("ly", "not")) for each in words[at + 1 : index])
        return (at, words[at]) if is_next else None
    if is_auxiliary(words[at]):
        return None if _span_clauses(words, at, index) else (at, words[at])
    at = _before_subject(words, at)
    if at >= 0 and is_auxiliary(words[at]) and is_inverted(words, at):
        is_modifier = words[at].lemma != "be" and "VBG" in words[index].verb
        return None if is_modifier else (at, words[at])
    return None


def _before_subject(words: Sequence[Word], last: int) -> int:
    """The word before the noun phrase that ends at `last`, and before any "n't"."""
    at = last - (words[last].part == Part.PRONOUN)
    if at == last:
        while at >= 0 and (words[at].part <= Part.POSSESSIVE or words[at].key in ("of", "and")):
            at -= 1
    return at - (0 < at < last and words[at].key == "n't")


def _span_clauses(words: Sequence[Word], at: int, index: int) -> bool:
    """Whether adjacent verbs are in different clauses: "all you have is", "all I do is click"."""
    first, second = words[at], words[index]
    if first.lemma in ("do", "have") and second.key in ("is", "was", "are", "were"):
        return at > 1 and words[at - 1].key not in _NEGATIONS and first.token != second.token
    return first.lemma == "be" and at > 0 and words[at - 1].lemma == "do"


def _put(verb: Word, tag: str) -> None:
    if tag not in verb.verb:
        verb.write(inflect(verb.lemma, tag))


def _put_infinitive(modal: Word) -> None:
    """Write "be able to" or "have to", which governs the next verb as the modal did."""
    modal.text = _INFINITIVES[modal.key]


def _after_to(words: Sequence[Word], at: int, verb: Word, has_object: bool) -> None:
    to, before = words[at], words[at - 1] if at else None
    opens_clause = at == 1 or (at > 1 and words[at - 2].part in _OPENERS)
    is_subject = before and (before.key in NOMINATIVES or (before.key == "you" and opens_clause))
    if is_subject and not (at > 1 and words[at - 2].lemma == "be"):  # "If you to open it".
        to.delete()
        verb.governor = None
    elif "MD" in verb.verb:
        if verb.key in _INFINITIVES:
            _put_infinitive(verb)
        else:
            verb.governor = None
    elif before and "VBN" in before.verb and "tense" in verb.shown and verb.lemma == "be":
        verb.governor = None  # "The file referred to is".
    else:
        is_modifier = "VBN" in verb.verb and not has_object and "tense" not in verb.shown
        is_infinitive = before and before.lemma in _BEFORE_INFINITIVE
        if is_infinitive or not (is_modifier or "VBG" in verb.verb):
            _put(verb, "VB")


def _after_preposition(words: Sequence[Word], at: int, verb: Word, japanese: Japanese) -> None:
    is_stranded = at > 0 and words[at - 1].part == Part.VERB and "tense" in verb.shown
    if "VBG" in verb.verb or ("VBN" in verb.verb and "VB" not in verb.verb):
        return
    takes_gerund = words[at].key in _BEFORE_GERUND and not is_stranded and "MD" not in verb.verb
    if takes_gerund and japanese.ending(verb)[-1:] != ["。"]:
        _put(verb, "VBG")
    else:
        verb.governor = None


def _before_modal(auxiliary: Word, modal: Word) -> None:
    """A modal has no form to follow an auxiliary: "will be able to", and "can" for "is can"."""
    if "MD" in auxiliary.verb and modal.key in _INFINITIVES and auxiliary.lemma != modal.lemma:
        _put_infinitive(modal)
    elif auxiliary.key == modal.key:
        modal.delete()
    elif "MD" not in auxiliary.verb and not auxiliary.governor:
        _replace(auxiliary, modal)


def _calls_for_do(between: Sequence[Word]) -> bool:
    """Whether the words between an auxiliary and its verb hold a negation or a subject."""
    return any(word.key in _NEGATIONS or word.part != Part.ADVERB for word in between)


def _after_do(do: Word, verb: Word, between: Sequence[Word]) -> None:
    if verb.lemma == "be" and do.shown.get("mood") != "imperative" and not do.governor:
        verb.write("was" if "VBD" in do.verb else "is" if "VBZ" in do.verb else "are")
        _replace(do, verb)
    elif _calls_for_do(between) or "VBG" not in verb.verb:
        _put(verb, "VB")


def _after_be(be: Word, verb: Word, between: Sequence[Word], japanese: Japanese) -> None:
    if verb.verb.keys() & {"VBN", "VBG"}:
        return
    ending = japanese.ending(verb)
    if verb.lemma == "be":
        verb.delete()
    elif japanese.is_passive(verb):
        _put(verb, "VBN")
    elif ("居る" in ending or "てる" in ending) and verb.lemma not in _STATES:
        _put(verb, "VBG")
    elif be.governor or "VB" in be.verb:
        _put(verb, next(iter(be.verb)) if "VBP" not in be.verb else "VB")
        be.delete()
        verb.governor = be.governor
    elif tense := next((tag for tag in be.verb if tag in _DO), None):
        if _calls_for_do(between):
            be.write(_DO[tense])
            _put(verb, "VB")
        else:
            _put(verb, "VB" if tense == "VBP" else tense)
            be.delete()
            verb.governor, verb.source = None, verb.source._replace(frame_tag=be.source.frame_tag)


def _replace(auxiliary: Word, verb: Word) -> None:
    """Put a verb in the place of a surplus auxiliary before it."""
    auxiliary.write(verb.text.strip(JOIN).lower())
    verb.delete()
