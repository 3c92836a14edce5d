"""The user's glossary: terms that are always translated one way, or never another."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from unicodedata import normalize

from alignment.trees.morphemes import tokens_of
from alignment.trees.tree import Token
from corpora.terms import GlossaryEntry
from corpora.text.markup import unwrap
from corpora.text.normalisation import normalise
from corpora.text.sentences import split_japanese, split_long
from ebmt.models.compounds import is_in_compound

Term = tuple[int, int, str]  # Tokens [start, end) and their English.
Terms = Mapping[str, str | GlossaryEntry]  # By Japanese term. A string is the English to use.
_Found = tuple[int, int, GlossaryEntry]

_FORMS = ("NN", "NNS", "VB", "VBZ", "VBD", "VBN", "VBG")


class Glossary:
    """A term is a whole word, not part of a compound. Its last word may be inflected."""

    def __init__(self, terms: Terms) -> None:
        self._entries: dict[str, GlossaryEntry] = {}
        for japanese, given in terms.items():
            entry = GlossaryEntry(given) if isinstance(given, str) else given
            earlier = self._entries.get(
                key := term_key(japanese), GlossaryEntry(status=entry.status)
            )
            self._entries[key] = _merged(earlier, entry)
        self._longest = max(map(len, self._entries), default=0)

    def find(self, tokens: Sequence[Token]) -> list[Term]:
        """The terms to use: the longest, from left to right."""
        return [(i, j, entry.english) for i, j, entry in _required(self._occurrences(tokens))]

    def forbidden(self, tokens: Sequence[Token]) -> list[Term]:
        """Each term in the tokens, once for each English term that must not be used for it."""
        return [(i, j, en) for i, j, entry in self._occurrences(tokens) for en in entry.forbidden]

    def faults(self, japanese: str, english: str) -> list[str]:
        """In words, each term that a translation lacks in any form, or has but must not."""
        if not self._entries:
            return []
        english = unwrap(english)[0]
        required, forbidden = dict[str, GlossaryEntry](), dict[str, Sequence[str]]()
        for tokens in sentences_of(japanese):
            found = list(self._occurrences(tokens))
            required |= {_name(tokens[i:j]): entry for i, j, entry in _required(found)}
            forbidden |= {_name(tokens[i:j]): entry.forbidden for i, j, entry in found}
        used = {
            name: _spans(english, [entry.english, *entry.admitted])
            for name, entry in required.items()
        }
        rightful = [span for spans in used.values() for span in spans]
        missing = [
            f'the glossary gives "{entry.english}" for {name}, and it is missing'
            for name, entry in required.items()
            if not used[name]
        ]
        return missing + [
            f'the glossary forbids "{term}" for {name}'
            for name, terms in forbidden.items()
            for term in terms
            if not all(is_inside(span, rightful) for span in _spans(english, [term]))
        ]

    def allows(self, japanese: str, english: str) -> bool:
        """Whether a stored translation may be served."""
        return not self.faults(japanese, english)

    def _occurrences(self, tokens: Sequence[Token]) -> Iterator[_Found]:
        """Every term, by its start and then its length. They may overlap."""
        texts = [term_key(token.text) for token in tokens] if self._entries else []
        for i in range(len(texts)):
            stem = ""
            for j, token in enumerate(tokens[i:], i + 1):
                if len(stem) >= self._longest or token.kind == "code":
                    break
                written, lemma = stem + texts[j - 1], stem + term_key(token.lemma)
                entry = self._entries.get(written) or self._entries.get(lemma)
                if entry and not is_in_compound(tokens, i, j):
                    yield i, j, entry
                stem = written


@lru_cache(1 << 14)
def forms_of(term: str) -> tuple[str, ...]:
    """An English term as a noun or a verb, in every form."""
    from alignment.lexicon.inflection import inflect

    return tuple(dict.fromkeys(inflect(term, tag) for tag in _FORMS))


@lru_cache(1 << 14)
def term_pattern(term: str) -> re.Pattern[str]:
    """Finds any form of an English term, as whole words: "telephone" does not have "phone"."""
    forms = (r"\s+".join(map(re.escape, form.split())) for form in forms_of(term))
    return re.compile(rf"(?<!\w)(?:{'|'.join(forms)})(?!\w)", re.IGNORECASE)


def _merged(first: GlossaryEntry, second: GlossaryEntry) -> GlossaryEntry:
    """The entries of two spellings of one term, such as ｻｰﾊﾞｰ and サーバー."""

    def terms(*listed: str) -> list[str]:
        return [term for term in dict.fromkeys(map(str.strip, listed)) if term]

    return GlossaryEntry(
        first.english or second.english.strip(),
        forbidden=terms(*first.forbidden, *second.forbidden),
        admitted=terms(*first.admitted, *second.admitted),
        status=min(first.status, second.status),
    )


def _required(found: Iterable[_Found]) -> Iterator[_Found]:
    position = 0
    for start, end, entry in sorted(found, key=lambda each: (each[0], -each[1])):
        if entry.english and start >= position:
            yield start, end, entry
            position = end


def sentences_of(text: str) -> Iterator[list[Token]]:
    for sentence in split_japanese(unwrap(text)[0]):
        for piece in split_long(sentence):
            yield tokens_of(piece)


def _name(tokens: Sequence[Token]) -> str:
    """A term as the glossary would list it: with a verb in its dictionary form."""
    *stem, last = tokens
    return "".join(token.text for token in stem) + (last.lemma if last.form else last.text)


def _spans(text: str, terms: Iterable[str]) -> list[tuple[int, int]]:
    return [found.span() for term in terms for found in term_pattern(term).finditer(text)]


def is_inside(span: tuple[int, int], others: Iterable[tuple[int, int]]) -> bool:
    return any(start <= span[0] and span[1] <= end for start, end in others)


def term_key(text: str) -> str:
    """A Japanese term without the differences of width and spacing."""
    return "".join(normalize("NFKC", normalise(text)).split())
