"""The user's glossary read from its English side, for translating into Japanese."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from corpora.terms import Status
from corpora.text.direction import Language, without_codes
from corpora.text.languages import JAPANESE
from corpora.text.markup import unwrap
from corpora.text.markup.grammar import Kind, codes
from ebmt.models.glossary import Glossary, Terms, forms_of, is_inside, sentences_of, term_key

_WORD = re.compile(r"\w+(?:-\w+)*|[^\w\s]")  # CS-Map is one word, and no map.
_Words = tuple[str, ...]


class EnglishTerm(NamedTuple):
    """What a glossary says of one English term."""

    english: str
    japanese: list[str]  # Any of these will do. The first is the one to write.
    forbidden: list[str]


class ReverseGlossary(Glossary):
    """An English term, in any of its forms, calls for a Japanese term that is listed with it.

    A table does not say which side of a forbidden row is at fault. It is taken to be the Japanese
    if that has no usable English, and the English has other Japanese.
    """

    def terms_in(self, english: str) -> list[EnglishTerm]:
        """The terms of a text, outside its codes: the longest, from left to right."""
        if not self._entries:
            return []
        words, found, position = _words(_prose(english)), dict[str, EnglishTerm](), 0
        while position < len(words):
            sizes = range(self._most_words, 0, -1)
            phrases = (words[position : position + size] for size in sizes)
            phrase = next((each for each in phrases if each in self._by_form), ())
            found |= {term.english: term for term in self._by_form.get(phrase, ())[:1]}
            position += max(len(phrase), 1)
        return list(found.values())

    def faults(self, japanese: str, english: str) -> list[str]:
        """In words, each term that the Japanese lacks in any form, or has but must not."""
        if not (terms := self.terms_in(english)):
            return []
        text = _Japanese(japanese)
        used = {term.english: text.spans(term.japanese) for term in terms}
        rightful = [span for spans in used.values() for span in spans]
        missing = [
            f'the glossary gives {term.japanese[0]} for "{term.english}", and it is missing'
            for term in terms
            if term.japanese and not used[term.english]
        ]
        return missing + [
            f'the glossary forbids {word} for "{term.english}"'
            for term in terms
            for word in term.forbidden
            if not all(is_inside(span, rightful) for span in text.spans([word]))
        ]

    @cached_property
    def _by_form(self) -> dict[_Words, list[EnglishTerm]]:
        """A term that is listed in this very form comes first: "setting" before "set"."""
        terms = dict[_Words, EnglishTerm]()
        for english, japanese, is_forbidden in self._listed():
            term = terms.setdefault(_words(english), EnglishTerm(english, [], []))
            (term.forbidden if is_forbidden else term.japanese).append(japanese)
        by_form = defaultdict(list, {words: [term] for words, term in terms.items()})
        for term in terms.values():
            for form in forms_of(term.english):
                by_form[_words(form)].append(term)
        return dict(by_form)

    @cached_property
    def _most_words(self) -> int:
        return max(map(len, self._by_form), default=0)

    def _listed(self) -> Iterator[tuple[str, str, bool]]:
        """Each English and Japanese term, and whether the Japanese is forbidden. Best first."""
        entries = sorted(self._entries.items(), key=lambda each: each[1].status)
        usable = [(entry.english, word, entry) for word, entry in entries if entry.english]
        usable += ((english, word, entry) for word, entry in entries for english in entry.admitted)
        yield from ((english, w, entry.status is Status.FORBIDDEN) for english, w, entry in usable)
        translated = {_words(english) for english, _, _ in usable}
        for word, entry in entries:
            for english in () if entry.english else entry.forbidden:
                if _words(english) in translated:
                    yield english, word, True


def glossary_for(terms: Terms, to: Language) -> Glossary:
    return ReverseGlossary(terms) if to == JAPANESE else Glossary(terms)


class _Japanese:
    """A translation to find terms in. One may be part of a compound: 設定 is in 設定値."""

    def __init__(self, text: str) -> None:
        self._text = ""
        self._inflected: list[tuple[int, int, str]] = []  # Each one's span and dictionary form.
        for token in (token for tokens in sentences_of(text) for token in tokens):
            start, self._text = len(self._text), self._text + term_key(token.text)
            if token.form:
                self._inflected.append((start, len(self._text), term_key(token.lemma)))

    def spans(self, terms: list[str]) -> list[tuple[int, int]]:
        found: list[tuple[int, int]] = []
        for term in terms:
            stem = term.removesuffix("する") or term
            found += (each.span() for each in re.finditer(re.escape(stem), self._text))
            found += (
                (start + len(lemma) - len(term), end)
                for start, end, lemma in self._inflected
                if (self._text[:start] + lemma).endswith(term)
            )
        return found


def _words(english: str) -> _Words:
    return tuple(_WORD.findall(english.lower().replace("’", "'")))


def _prose(english: str) -> str:
    """Without its codes: {file} is no file, and *file* may be a parameter's name."""
    text = unwrap(english)[0]
    return without_codes(text, [code for code in codes(text) if code.kind is not Kind.CHOICE])
