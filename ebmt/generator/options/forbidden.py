"""Keeping the glossary's forbidden terms out of the translation options."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np

from alignment.examples.records import SLOT_LINK, Origin, starts_of
from alignment.examples.vocabulary import PLACEHOLDER
from alignment.lexicon.romaji import romanise
from alignment.trees.spacing import JOIN, joined
from alignment.trees.tree import Token
from ebmt.generator.inputs import Input
from ebmt.generator.options.fallbacks import Fallbacks, Placed, is_before_suru
from ebmt.generator.options.glosses import Wording, senses_of, wordings
from ebmt.generator.options.packing import Options, place
from ebmt.generator.options.terms import open_groups
from ebmt.models.glossary import Term, forms_of, term_pattern

_LAST_RESORT = 10.0  # The cost of writing a word by its sound. Copying it costs twice that.


def substitute_options(
    given: Input, forbidden: Sequence[Term], fallbacks: Fallbacks
) -> Iterator[Placed]:
    """Every other way to write the terms' words, since all the usual ones may be forbidden."""
    tokens = given.tree.tokens
    for i in sorted({i for start, end, _ in forbidden for i in range(start, end)}):
        if not ((token := tokens[i]).function or token.kind):
            open_groups(given, i, i + 1)
            before_suru = is_before_suru(tokens, i + 1)
            found = [
                *wordings([token], senses_of([token], before_suru, None), before_suru=before_suru),
                Wording(
                    romanise(token.reading or token.text), "NN", Origin.ROMANISED, _LAST_RESORT
                ),
                Wording(token.text, "NN", Origin.ROMANISED, 2 * _LAST_RESORT),
            ]
            yield place(i, i + 1), fallbacks.worded((each for each in found if each.text), 0)


def without_forbidden(
    options: Options, tokens: Sequence[Token], forbidden: Sequence[Term], vocabulary: list[str]
) -> Options:
    """The options that use no forbidden term, unless to translate some other word."""
    if not forbidden:
        return options
    lengths = options.examples["length"]
    starts, is_kept = starts_of(lengths), np.ones(len(lengths), np.bool_)
    for term in forbidden:
        opening = _opening_ids(term[2], options.words["id"], vocabulary)
        suspects = np.repeat(np.arange(len(lengths)), lengths)[opening]
        for number in set(suspects[options.examples["origin"][suspects] != Origin.GLOSSARY]):
            words = options.words[starts[number] : starts[number + 1]]
            texts = [vocabulary[word] for word in words["id"].tolist()]
            own = _own_tokens(options.places[number].tolist())
            is_kept[number] &= not _uses(term, texts, words["link"].tolist(), own, tokens)
    kept_words = options.words[is_kept.repeat(lengths)]
    return Options(options.places[is_kept], options.examples[is_kept], kept_words)


def _opening_ids(english: str, ids: np.ndarray, vocabulary: list[str]) -> np.ndarray:
    """Which of the words could start some form of the term. Shape: (words,)."""
    forms = [form.lower() for form in forms_of(english)]
    texts = ((word, vocabulary[word].strip(JOIN).lower()) for word in np.unique(ids).tolist())
    opening = [word for word, text in texts if any(form.startswith(text) for form in forms)]
    return np.isin(ids, opening)


def _uses(
    term: Term, texts: list[str], links: list[int], own: list[int], tokens: Sequence[Token]
) -> bool:
    """Whether an option over the `own` tokens has the term's English, or starts it."""
    start, end, english = term
    text = joined(texts)
    if any(start <= token < end for token in own):
        return bool(term_pattern(english).search(text) or _unfinished(english).search(text))
    has_source = any(link < SLOT_LINK and not tokens[own[link]].function for link in links)
    return not has_source and term_pattern(english).search(text) is not None


@lru_cache(1 << 10)
def _unfinished(english: str) -> re.Pattern[str]:
    """Finds the first words of a term where a slot or the next option could supply the rest."""
    forms = [form.split() for form in forms_of(english)]
    firsts = {re.escape(" ".join(form[:n])) for form in forms for n in range(1, len(form))}
    return re.compile(
        rf"(?<!\w)(?:{'|'.join(firsts) or '(?!)'}) ?(?:$|{PLACEHOLDER})", re.IGNORECASE
    )


def _own_tokens(where: list[int]) -> list[int]:
    """The tokens of a place that are outside its slots."""
    start, end, a, b, c, d = where
    return [token for token in range(start, end) if not (a <= token < b or c <= token < d)]
