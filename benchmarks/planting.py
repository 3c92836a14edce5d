"""Faults to plant in a reference translation. Nothing here is shared with the checker.

Each function lists every way in which it can spoil a pair's English.
"""

import re
from collections.abc import Iterator

_AUXILIARY = "am|is|are|was|were|can|could|will|would|should|must|may|might"
_NEGATION = re.compile(
    r"\b(?:can['’]t|cannot|won['’]t)\b|n['’]t\b|(?<! or) not\b| never\b", re.IGNORECASE
)
_AFFIRMED = {"can't": "can", "cannot": "can", "won't": "will"}
_NEGATED = {
    rf"\b(?:{_AUXILIARY}|ha(?:s|ve|d)(?= been| \w+ed\b))(?= )|\w['’](?:m|re|ll|ve)\b": r"\g<0> not",
    r"\b(?:It|That|He|She|There)['’]s\b": r"\g<0> not",
    r"^(?:I|You|We|They)(?= (?:like|love|want|know|think|need|live|feel|have a)\b)": r"\g<0> don't",
    r"^(?:I|You|We|They|He|She|Tom)(?= [a-z]+ed\b)": r"\g<0> never",
    r"^([A-Z][a-z]+[dklnprty])s(?= (?:the|an?) )": r"Does not \1",
    r"^(?:Please )?(Click|Select|Enter|Choose|Press|Use|Open)(?= .*\.$)": r"Do not \1",
}
_ALREADY_NEGATIVE = re.compile(r" (?:not?|never|nothing)\b")
_NUMBER_WORDS = "two three four five six seven eight nine ten eleven twelve twenty thirty".split()
_NUMBER = re.compile(rf"(?<![\w%${{.:-])[0-9]+(?![\w$])|\b(?:{'|'.join(_NUMBER_WORDS)})\b")
_CODE = re.compile(
    r"%(?:[0-9]\$)?[-0-9.]*l*[sdufxm]|%\(\w+\)s|\{\w*\}|</?\w+>|(?::\w+:)?``?[!-_a-~]+``?"
    r"|https?://[!-~]*\w|\$?\b[A-Z]{1,2}\$?[0-9]+\b|\b[A-Za-z]+_\w+|\b\w+\(\)|\b\w+\.[a-z]{3}\b",
    re.ASCII,
)
_OPENER = (
    "in|on|at|for|with|from|to|by|of|about|into|during|after|before"
    "|that|which|who|when|where|while|if|because|and|but"
)
_PHRASE = re.compile(rf" (?:{_OPENER})(?: (?!(?:{_OPENER})\b)[A-Za-z'’-]+)+(?=[ ,.?!]|$)")
_SLIGHT = frozenset(
    "a an the this that these those it its me my you your him his her us our them their i he she "
    f"we they be do does did have has had there all one {_AUXILIARY.replace('|', ' ')}".split()
)
_EMPTY = _SLIGHT | {"not", *_OPENER.split("|")}
_RUN = re.compile(r"(?: [A-Za-z]+){3}(?=[ ,.?!]|$)")


def negation_removed(japanese: str, english: str) -> Iterator[str]:
    """Questions are left alone: "Can't you come?" asks what "Can you come?" does."""
    for found in _NEGATION.finditer(english) if "?" not in english else ():
        yield _spliced(found, _AFFIRMED.get(found[0].lower().replace("’", "'"), ""))


def negation_added(japanese: str, english: str) -> Iterator[str]:
    for pattern, negated in _NEGATED.items() if "?" not in english else ():
        for found in re.finditer(pattern, english):
            if not _ALREADY_NEGATIVE.match(english, found.end()):
                yield _spliced(found, found.expand(negated))


def number_changed(japanese: str, english: str) -> Iterator[str]:
    for found in _NUMBER.finditer(english):
        if found[0].isdigit():
            yield from (_spliced(found, str(int(found[0]) + step)) for step in (1, 2, 5, 10))
        else:
            yield from (_spliced(found, word) for word in _NUMBER_WORDS[:4] if word != found[0])


def code_lost(japanese: str, english: str) -> Iterator[str]:
    """A placeholder, tag, literal, address, cell reference or identifier that both sides have."""
    return (_spliced(found, "") for found in _CODE.finditer(english) if found[0] in japanese)


def phrase_dropped(japanese: str, english: str) -> Iterator[str]:
    return (_spliced(found, "") for found in phrases(english))


def phrase_added(english: str, phrase: str) -> Iterator[str]:
    """Another sentence's phrase, before one of this one's or at its end."""
    places = {len(english.rstrip('.?!"')), *(found.start() for found in phrases(english))}
    return (english[:place] + phrase + english[place:] for place in sorted(places))


def words_dropped(japanese: str, english: str) -> Iterator[str]:
    return (_spliced(found, "") for found in runs(english))


def words_added(english: str, run: str) -> Iterator[str]:
    """Another sentence's words, between any two of this one's."""
    places = (found.end() for found in re.finditer(r"[a-z](?=[ ,.?!]|$)", english))
    return (english[:place] + run + english[place:] for place in places)


def runs(english: str) -> list[re.Match[str]]:
    """Runs of three words, which need not be phrases, with two content words or more."""
    found = (_RUN.match(english, space.start()) for space in re.finditer(" ", english))
    return [each for each in found if each and len({*each[0].lower().split()} - _EMPTY) > 1]


def phrases(english: str) -> list[re.Match[str]]:
    """From a preposition or conjunction to the next, if a content word lies between."""
    found = _PHRASE.finditer(english)
    return [each for each in found if not _SLIGHT.issuperset(each[0].lower().split()[1:])]


def _spliced(found: re.Match[str], text: str) -> str:
    return found.string[: found.start()] + text + found.string[found.end() :]
