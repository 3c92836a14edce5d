"""Finding the subject of a finite verb among chunks, and its person and number."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from alignment.lexicon.inflection import MASS_NOUNS, inflect
from ebmt.generator.output.grammar.japanese import Japanese
from ebmt.generator.output.grammar.phrases import Chunk
from ebmt.generator.output.grammar.words import Part, Word
from ebmt.models.clauses.realising import PERSONS

RELATIVES = ("that", "which", "who")
_PARTITIVES = frozenset("all any some none most more half rest lot lots majority percent".split())
_EITHER_NUMBER = frozenset(
    "data police staff family series means there here mine yours number couple".split()
)
_PLURALS = frozenset("these those both many several few us them".split())
_PERSONS = {pronoun.lower(): person for pronoun, person in PERSONS.items()}
_ONE = re.compile(r"this|that|each|(one|1)( [a-z]+[^s])?")  # "one year" is one literal.
_LINKS = (Part.PREPOSITION, Part.ADVERB, Part.ADJECTIVE)


class Subject(NamedTuple):
    head: Word
    person: str | None  # "I", "singular" or "plural". None where the words do not tell.
    opens_clause: bool = True  # If not, it follows a verb, and may be that verb's object.
    is_compound: bool = False


def is_finite(word: Word) -> bool:
    if word.part != Part.VERB or word.governor or "VBG" in word.verb:
        return False
    return "VBN" not in word.verb or "tense" in word.shown or word.key == "had"


def _first_verb(verb: Word) -> Word:
    """The first verb of its group: the "has" of "has been opened"."""
    while verb.governor and verb.governor.part == Part.VERB:
        verb = verb.governor
    return verb


class Subjects:
    """Finds subjects by walking left from the verb, over whatever modifies a noun."""

    def __init__(self, chunks: Sequence[Chunk], japanese: Japanese) -> None:
        self._chunks, self._japanese = chunks, japanese

    def before(self, at: int) -> int:
        """The nearest chunk to the left that is no adverb, or -1."""
        at -= 1
        while at >= 0 and self._chunks[at].head.part == Part.ADVERB:
            at -= 1
        return at

    def of(self, at: int) -> Subject | None:
        """The subject that stands before the finite verb in chunk `at`."""
        left = self.before(at)
        if left < 0:
            return None
        word, verb = self._chunks[left].head, self._chunks[at].head
        if word.part == Part.WH_WORD:
            return self._antecedent(left, verb) if word.key in RELATIVES else None
        if word.part == Part.CONJUNCTION:
            return self._shared(left, verb)
        if word.key == "," and verb.shown.get("tense") != "base":
            return self._before_comma(left)
        return self._ending_at(left)

    def after(self, at: int) -> Subject | None:
        """The subject that follows its verb, as in a question."""
        for later, chunk in enumerate(self._chunks[at + 1 :], at + 1):
            if chunk.is_noun and chunk.head.key not in ("there", "here"):
                keys = [each.head.key for each in self._chunks[later + 1 : later + 2]]
                person = None if keys == ["and"] else self._person(later)
                return Subject(chunk.head, person)
            if chunk.head.part != Part.ADVERB and chunk.head.key != "there":
                break
        return None

    def _before_comma(self, comma: int) -> Subject | None:
        """The subject that an aside parts from its verb: "Six papers, including ours, have"."""
        heads = [chunk.head for chunk in self._chunks[:comma]]
        opening = max((at for at, word in enumerate(heads) if word.key == ","), default=-1)
        aside = heads[opening + 1 :]
        if opening > 0 and aside and (aside[0].key in RELATIVES or not any(map(is_finite, aside))):
            found = self._ending_at(opening - 1)
            if found and found.opens_clause and not any(w.key == "," for w in heads[:opening]):
                return found
        found = self._ending_at(comma - 1)
        is_subject = found and found.opens_clause and self._japanese.is_subject(found.head)
        return found if is_subject else None

    def _ending_at(self, at: int) -> Subject | None:
        """The subject whose last word is in chunk `at`: "the list of the files that you open"."""
        chunks, nouns = self._chunks, list[int]()
        while True:
            start = self._past_links(at)
            word = chunks[start].head if start >= 0 else None
            if word and chunks[start].is_noun:
                links = (chunk.head.part for chunk in chunks[start + 1 : at + 1])
                if nouns and {Part.PREPOSITION, Part.VERB}.isdisjoint(links):
                    return self._subject(nouns[-1])
                nouns.append(start)
                at = start - 1
            elif word and word.part == Part.VERB:
                if (at := self._past_relative(start, nouns)) < 0:
                    follows = nouns and nouns[-1] == start + 1
                    return self._subject(start + 1, opens_clause=False) if follows else None
                nouns = []
            elif start < at:
                return self._after_links(start + 1, nouns)
            elif nouns and word and word.key in ("and", "or"):
                return self._coordinated(start, nouns)
            else:
                return self._subject(nouns[-1]) if nouns else None

    def _past_links(self, at: int) -> int:
        """Go left over the words that link a modifier to its noun: "used in", "able to open"."""
        while at >= 0:
            word = self._chunks[at].head
            is_link = word.part in _LINKS or (
                word.part == Part.VERB and not is_finite(_first_verb(word))
            )
            if not is_link:
                break
            at -= 1
        return at

    def _past_relative(self, verb: int, nouns: list[int]) -> int:
        """The noun before the relative clause of this finite verb, or -1 if it is in none."""
        chunks, at = self._chunks, self.before(self._place(_first_verb(self._chunks[verb].head)))
        if nouns and nouns[-1] == verb + 1 and self._japanese.is_subject(chunks[verb + 1].head):
            return -1
        is_bare = at > 0 and chunks[at].head.part == Part.PRONOUN and chunks[at - 1].is_noun
        if is_bare and self._japanese.is_adnominal(chunks[verb].head):
            return at - 1
        at -= at >= 0 and chunks[at].is_noun
        is_relative = at > 0 and chunks[at].head.key in RELATIVES and chunks[at - 1].is_noun
        return at - 1 if is_relative else -1

    def _after_links(self, first: int, nouns: list[int]) -> Subject | None:
        """The subject in a clause that opens with a verb, a preposition or an adverb."""
        chunks = self._chunks
        while first + 1 < len(chunks) and chunks[first].head.part == Part.ADVERB:
            first += 1
        if nouns and first == nouns[-1]:
            return self._subject(first)
        marked = [at for at in nouns if self._japanese.is_subject(chunks[at].head)]
        if marked and chunks[marked[-1] - 1].head.part != Part.VERB:
            return self._subject(marked[-1], opens_clause=False)
        word = chunks[first].head
        is_gerund = "VBG" in word.verb and chunks[first + 1].words[0].part > Part.ADJECTIVE
        return Subject(word, "singular", False) if is_gerund else None

    def _coordinated(self, conjunction: int, nouns: list[int]) -> Subject | None:
        """The subject that ends with the nouns after "and" or "or"."""
        chunks, last = self._chunks, self._subject(nouns[-1])
        at = conjunction - 1 - (conjunction > 1 and chunks[conjunction - 1].head.key == ",")
        if at < 0 or not chunks[at].is_noun or last.head.key in ("it", "we", "they", "there"):
            return last
        first = self._ending_at(at)
        if at and chunks[at - 1].head.key == "between":
            return first
        is_paired = self._japanese.depends(chunks[at].head, last.head)
        if not first or not (is_paired or first.opens_clause):
            return last
        if first.head is not chunks[at].head and first.head.token > last.head.token:
            return first  # The Japanese head comes last, so this is "the list of A and B".
        if chunks[conjunction].head.key == "or":
            return last
        return Subject(last.head, "plural", first.opens_clause, True)

    def _antecedent(self, relative: int, verb: Word) -> Subject | None:
        """The noun that a relative pronoun stands for: the one that its Japanese modifies."""
        chunks, at = self._chunks, relative - 1
        if at < 0 or not chunks[at].is_noun:
            return None
        nouns = [at]
        while at > 1 and chunks[at - 1].head.part == Part.PREPOSITION and chunks[at - 2].is_noun:
            nouns.append(at := at - 2)
        at = next((n for n in nouns if self._japanese.depends(verb, chunks[n].head)), nouns[0])
        is_listed = at > 0 and chunks[at - 1].head.key == "and"
        return None if is_listed else self._subject(at)

    def _shared(self, conjunction: int, verb: Word) -> Subject | None:
        """The subject of the earlier verb that a verb after "and" goes with."""
        for at in reversed(range(conjunction)):
            word = self._chunks[at].head
            if word.part == Part.VERB and self._japanese.depends(word, verb):
                first = _first_verb(word)
                if not is_finite(first) or first.verb.keys().isdisjoint(("VBZ", "VBP", "VB")):
                    return None
                if first is self._chunks[0].head:  # "Opens the file and saves it."
                    return Subject(first, "singular" if "VBZ" in first.verb else None)
                return self.of(self._place(first))
        return None

    def _place(self, word: Word) -> int:
        return next((at for at, chunk in enumerate(self._chunks) if chunk.head is word), 0)

    def _subject(self, at: int, *, opens_clause: bool = True) -> Subject:
        return Subject(self._chunks[at].head, self._person(at), opens_clause)

    def _person(self, at: int) -> str | None:
        chunks, head = self._chunks, self._chunks[at].head
        is_partitive = at + 2 < len(chunks) and chunks[at + 1].head.key == "of"
        if head.key in _PARTITIVES:
            return self._person(at + 2) if is_partitive and chunks[at + 2].is_noun else None
        if head.key == "number" and is_partitive:
            return "singular" if chunks[at].words[0].key != "a" else "plural"
        if head.part == Part.PRONOUN and (person := _PERSONS.get(head.key)):
            return person
        if head.key in _PLURALS or (head.part == Part.NOUN and head.is_plural):
            return "plural"
        if head.part in (Part.NUMBER, Part.DETERMINER):
            return "singular" if _ONE.fullmatch(head.key) else None
        is_doubtful = head.key.rstrip('`*_"').endswith("s") and head.part == Part.NAME
        is_invariable = head.part == Part.NOUN and "NNS" in head.tags and head.key not in MASS_NOUNS
        is_invariable = is_invariable and inflect(head.key, "NNS") == head.key
        return None if is_doubtful or is_invariable or head.key in _EITHER_NUMBER else "singular"
