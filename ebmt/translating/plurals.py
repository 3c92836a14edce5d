"""Make English agree with a count. Japanese has one form, where a catalogue wants two."""

import re
from collections.abc import Iterator, Sequence

from alignment.lexicon.inflection import inflect
from alignment.lexicon.word_forms import can_be_noun, can_be_verb, singular_of
from corpora.text.markup.arguments import positions
from corpora.text.markup.grammar import COUNTER, Code, Kind, codes

_WORD = re.compile(r"(?:</?\w[^<>]*>|\*)* (?:</?\w[^<>]*>|\*)*([A-Za-z]+(?:['-][A-Za-z]+)*)")
_LONGEST_PHRASE = 4
_ENDS_PHRASE = frozenset(
    "a an the of in on at to for from by with as and or but if that which who per out ago left"
    " can will may must should could would not total yen percent remaining".split()
)
_SINGULAR = {
    "are": "is", "were": "was", "have": "has", "do": "does", "these": "this", "those": "that",
    "aren't": "isn't", "weren't": "wasn't", "haven't": "hasn't", "don't": "doesn't",
}  # fmt: skip
_PLURAL = {singular: plural for plural, singular in _SINGULAR.items() if singular != "that"}
_AGREES_BEFORE = re.compile(
    r"(?i)\b(?:there (?:(?:are|is|were|was|ha[sv]e?)(?= )|(?=\w+ be))|(?:are|is|were|was)(?= there)"
    r"|these|those|this)(?=(?: there| been| only| still| currently| now)* $)"
)
_CLAUSE_START = re.compile(r"(?i)(?:^|[{.,:;>] ?|\b(?:only|all|the|but|because|if|when) )$")
_ARTICLE = re.compile(r"(?<= )an? $")
_NUMERIC = re.compile(r"%\S*[diu]$|count|num|\{n\}|\(n\)", re.IGNORECASE)
_CLASSIFIER = re.compile(" ?[個件人枚冊台](?=[のがをはも])")
_ARGUMENTS = (Kind.PERCENT, Kind.PLACEHOLDER, Kind.TEMPLATE, Kind.DOLLAR, Kind.TAG)


def plural_form(japanese: str, translations: Sequence[str], *, singular: bool) -> str:
    """The first translation that is in this number as it stands, or else the first, inflected."""
    inflected = [_for_count(japanese, english, singular) for english in translations]
    wanted = positions(japanese).keys()
    fitting = (
        english
        for english, stored in zip(inflected, translations, strict=True)
        if english == stored and positions(english).keys() == wanted
    )
    return next(fitting, inflected[0])


def _for_count(japanese: str, english: str, singular: bool) -> str:
    """The English in one number, agreeing with the code that is likeliest to be its count."""

    def is_counted(code: Code) -> bool:
        return re.search(rf"{re.escape(code.text)} ?(?:{COUNTER})", japanese) is not None

    found = [code for code in codes(english) if code.kind in _ARGUMENTS and code.text[-1] != "%"]
    for code in sorted(
        found, key=lambda code: (not _NUMERIC.search(code.text), not is_counted(code))
    ):
        is_count = _NUMERIC.search(code.text) or is_counted(code)
        if is_count and _head(english, code.end):
            return _agreeing(english, code.start, code.end, singular)
    return english if found or not singular else _uncounted_singular(english)


def count_pattern(japanese: str) -> str:
    """A pattern for the codes that count things, as in %d件. It is empty if there is none."""
    found = (code for code in codes(japanese) if _CLASSIFIER.match(japanese, code.end))
    return "|".join(re.escape(code.text) for code in found if code.kind in _ARGUMENTS)


def agreeing(english: str, count: str, *, singular: bool = False) -> str:
    """Make the noun after each match of the pattern `count`, and its verb, singular or plural."""
    places = [match.span() for match in re.finditer(count, english)]
    for start, end in reversed(places):
        english = _agreeing(english, start, end, singular)
    return _uncounted_singular(english) if singular and not places else english


def _agreeing(english: str, start: int, end: int, singular: bool) -> str:
    head = _head(english, end)
    if head is None:
        return english
    before, rest = _ARTICLE.sub("", english[:start]), english[head.end() :]
    forms = _SINGULAR if singular else _PLURAL
    before = _AGREES_BEFORE.sub(lambda words: _swapped(words[0], forms), before)
    rest = _with_verb(rest, singular, is_subject=bool(_CLAUSE_START.search(before)))
    return before + english[start : head.start(1)] + _noun(head[1], singular) + rest


def _uncounted_singular(english: str) -> str:
    """Make the first plural noun singular, in a message with no count: "Delete the files"."""
    for word in re.finditer(r"(?<![\w{%$<&-])[A-Za-z]+(?![\w}>'-])", english):
        if _singular(word[0]) and word[0].lower() not in _PLURAL:
            before = re.sub(r"(?i)\b(th[eo]se|there \w+) $", _in_singular, english[: word.start()])
            rest = _with_verb(english[word.end() :], True, is_subject=False)
            return before + _noun(word[0], True) + rest
    return english


def _in_singular(words: re.Match[str]) -> str:
    swapped = _swapped(words[0], _SINGULAR)
    return swapped + "a " * (swapped != words[0] and words[0].lower().startswith("there"))


def _head(english: str, position: int) -> re.Match[str] | None:
    """The noun that the count at `position` counts: the plural one, or else the phrase's last."""
    head = None
    for word in _phrase(english, position):
        if _singular(word[1]):
            head = word
        elif head and (_singular(head[1]) or not can_be_noun(word[1]) or word[1].endswith("ing")):
            break
        elif can_be_noun(word[1]):
            head = word
    return head


def _phrase(english: str, position: int) -> Iterator[re.Match[str]]:
    for _ in range(_LONGEST_PHRASE):
        word = _WORD.match(english, position)
        if not word or any(word[1].lower() in each for each in (_ENDS_PHRASE, _SINGULAR, _PLURAL)):
            return
        yield word
        position = word.end()


def _singular(word: str) -> str | None:
    """The singular of a plural noun, with its capital. Any other word has none."""
    if re.fullmatch("[A-Z]{2,}s", word):
        return word[:-1]
    found = singular_of(word.lower())
    return found and word[0] + found[1:]


def _noun(word: str, singular: bool) -> str:
    if found := _singular(word):
        return found if singular else word
    return word if singular or word.isupper() else inflect(word, "NNS")


def _with_verb(rest: str, singular: bool, *, is_subject: bool) -> str:
    """The text after a noun, with its verb made to agree. Only a subject's may be further off."""
    forms = _SINGULAR if singular else _PLURAL
    gap = r"(?: (?:in|of|on|from|for)(?: [^\s,.;]+){1,4}?)?" * is_subject
    verbs = "|".join(word for word in forms if not word.startswith("th"))
    if verb := re.match(rf"(?:</\w+>|\*)*(?: that| which| who)?{gap} ({verbs})(?![\w'])", rest):
        return rest[: verb.start(1)] + forms[verb[1]] + rest[verb.end() :]
    word = _WORD.match(rest)
    if not word or not is_subject or word[1] in _ENDS_PHRASE:
        return rest
    if singular and can_be_verb(word[1]) and not _is_participle(word[1]):
        return rest[: word.start(1)] + inflect(word[1], "VBZ") + rest[word.end() :]
    stems = (word[1].removesuffix(ending) for ending in ("s", "es"))
    stem = next((s for s in stems if can_be_verb(s) and inflect(s, "VBZ") == word[1]), None)
    return rest[: word.start(1)] + stem + rest[word.end() :] if stem and not singular else rest


def _is_participle(word: str) -> bool:
    """The bare verbs that a terse message more often uses as adjectives: "3 files found"."""
    return word in ("found", "open", "complete", "free") or inflect(word, "VBN") == word


def _swapped(words: str, forms: dict[str, str]) -> str:
    def form(word: re.Match[str]) -> str:
        other = forms.get(word[0].lower(), word[0])
        return other.capitalize() if word[0].istitle() else other

    return re.sub(r"[\w']+", form, words)
