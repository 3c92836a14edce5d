"""Judging a model's reply: the checks of `verify`, and those for what only a model gets wrong."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import compress
from statistics import fmean
from unicodedata import name

from alignment.meaning.faults import MODALITY, POLARITY, Fault
from corpora.pair import Pair
from corpora.text.direction import NAMES, Language, japanese_first
from corpora.text.languages import ENGLISH, JAPANESE
from corpora.text.markup import code_spans, unwrap
from corpora.text.markup.arguments import is_printf, with_escaped_percents
from corpora.text.script import HIRAGANA, KATAKANA, has_japanese, has_words
from corpora.text.script import JAPANESE as JAPANESE_LETTERS
from ebmt.guiding.guide import Briefing
from ebmt.guiding.renderings import overlap
from ebmt.guiding.retrieval import Stored
from ebmt.guiding.support import support_between
from ebmt.guiding.words import Word, Words, grams_of, words_of
from ebmt.translating.checks import CODE, GLOSSARY, QUANTITY, tokenised
from ebmt.verification.verifier import Verifier
from ebmt.verification.words import content_words
from storage.rows import formatting_tags

REPLY, DOUBT = "reply", "doubt"  # Kinds of fault: not a translation; perhaps not one.
GRAVE = frozenset({REPLY, CODE, POLARITY, MODALITY, QUANTITY, GLOSSARY})

_JAPANESE_RUN = re.compile(f"[{JAPANESE_LETTERS}]+")
_KANA = re.compile(f"[{HIRAGANA}{KATAKANA}]")
_MOST_KANJI = 12  # A longer text with no kana is Chinese.
_MOST_LEFT = 0.2  # The share of a sentence's Japanese letters that its English may quote.
_RATIO, _SLACK = 3, 30  # How much longer one side may be, in UTF-8 bytes.
# Mean support of content words: of both sides for no translation, and of either for a doubt.
_UNRELATED, _WEAK = 0.25, 0.4
_FOLLOWED = 0.5  # The overlap at which a reply follows an example.
_FEWEST_WORDS = 5  # Of both sides. Of fewer, the dictionary may well know none.


def reply_faults(briefing: Briefing, text: str, verifier: Verifier) -> list[Fault]:
    """All that is wrong with a translation. If it plainly is none, only that."""
    source, to = briefing.guidance.text, briefing.guidance.to
    if reason := next(_misshapen(source, text, to), None):
        return [Fault(REPLY, reason)]
    # A format string's percent signs are doubled only when its sentences are joined.
    escaped = with_escaped_percents(text, source) if to == ENGLISH and is_printf(source) else text
    pair = Pair(*japanese_first(source, escaped, to))
    faults = list(_unsupported(pair, verifier))
    if any(kind == REPLY for kind, _ in faults):
        return faults
    faults += (Fault(each.kind, each.message) for each in verifier.findings([pair]))
    if not any(kind == CODE for kind, _ in faults):
        faults += _markup_faults(source, text)
    return [*faults, *_parroted(briefing, text, verifier), *_left(text, to)]


def _misshapen(source: str, text: str, to: Language) -> Iterator[str]:
    """Why a reply is no translation, by its form alone."""
    ours, theirs = (len(each.encode(errors="replace")) for each in (source, text))
    if not has_words(text):
        yield "the reply is empty"
    if theirs > _RATIO * ours + _SLACK:
        yield "the reply is far longer than the text"
    if ours > _RATIO * theirs + _SLACK:
        yield "the reply is far shorter than the text"
    if len(text.splitlines()) > len(source.splitlines()):
        yield "the reply has more lines than the text"
    if any(letter not in source and not _is_written(letter) for letter in text):
        yield "the reply has characters of neither language"
    if not _is_in(to, _prose(source), _prose(text)):
        yield f"the reply is not in {NAMES[to]}"


def _is_written(letter: str) -> bool:
    """Whether a character belongs in English or Japanese. An escape would drive the terminal."""
    if letter.isalpha():
        return has_japanese(letter) or bool(re.search("LATIN|GREEK|MICRO", name(letter, "")))
    return (letter.isprintable() or letter in "\u3000\u00a0\u202f\t") and letter != "\ufffd"


def _is_in(to: Language, source: str, text: str) -> bool:
    ours, theirs = (len("".join(_JAPANESE_RUN.findall(each))) for each in (source, text))
    if to == ENGLISH:
        return theirs <= _MOST_LEFT * ours and any(map(str.isalnum, text))
    is_name = text == source and len(text.split()) == 1  # Such as OK or PDF.
    return is_name or bool(_KANA.search(text)) or 0 < theirs <= _MOST_KANJI


def _prose(text: str) -> str:
    text = unwrap(text)[0]
    for start, end in reversed(code_spans(text)):
        text = f"{text[:start]}X{text[end:]}"
    return text


def _markup_faults(source: str, text: str) -> Iterator[Fault]:
    """Added or dropped emphasis, which is a fault in a model's reply though `verify` allows it."""
    ours, theirs = (Counter([*formatting_tags(t), *re.findall(r"\*\*", t)]) for t in (source, text))
    yield from (Fault(CODE, f"the code {tag} is missing") for tag in ours - theirs)
    yield from (Fault(CODE, f"the code {tag} is not in the source") for tag in theirs - ours)


def _unsupported(pair: Pair, verifier: Verifier) -> Iterator[Fault]:
    """Faults for a reply whose words have little support, which `verify` would often pass."""
    words = content_words(tokenised(pair.japanese), unwrap(pair.english)[0], verifier.lexicon)
    sides = words.japanese, words.english
    if not any(sides):
        return
    supports = [fmean([word.support for word in side] or [0]) for side in sides]
    if fmean(supports) < _UNRELATED and sum(map(len, sides)) >= _FEWEST_WORDS:
        yield Fault(REPLY, "the reply seems unrelated to the text")
    elif min(supports) < _WEAK:
        yield Fault(DOUBT, "neither the memory nor the dictionary bears out much of it")


def _parroted(briefing: Briefing, text: str, verifier: Verifier) -> Iterator[Fault]:
    """A doubt if the reply copies a prompt's example even where the source differs from it."""
    guidance, source = briefing.guidance, briefing.words
    said = words_of(text, guidance.to)
    for stored in (each for each in briefing.neighbours if each.example in guidance.examples):
        is_repeated = words_of(stored.example.target, guidance.to).content == said.content
        if is_repeated and stored.source.content != source.content:
            yield Fault(DOUBT, f'it repeats the translation of "{stored.source.text}"')
            return
        if overlap(grams_of(said.words), stored.target_grams) >= _FOLLOWED:
            spare = [w for w in _foreign(stored, source) if w.key in said.content - source.content]
            support = support_between(source.words, spare, guidance.to, verifier.lexicon)
            is_unsupported = (support.max(0, initial=0) < _WEAK).tolist()
            if words := " ".join(word.token.text for word in compress(spare, is_unsupported)):
                yield Fault(DOUBT, f'only an example, and not the text, has "{words}"')
                return


def _foreign(stored: Stored, source: Words) -> list[Word]:
    """The words of a stored translation that render only what this source lacks."""
    theirs, ours = stored.source.keys, source.content
    return [
        word
        for word, links in zip(stored.target.words, stored.sources_of, strict=True)
        if word.is_content and ours.isdisjoint(theirs[link] for link in links)
    ]


def _left(text: str, to: Language) -> Iterator[Fault]:
    if to != JAPANESE and (left := _JAPANESE_RUN.findall(_prose(text))):
        yield Fault(DOUBT, f"{'、'.join(left)} is left in Japanese")
