"""Cleaning dictionary glosses into words that can stand in a sentence."""

import re

from alignment.lexicon.romaji import shorten_long_vowels, spell_out

_MAX_WORDS = 4
_MAX_WORDS_IN_TITLE = 10  # Ministry of Economy, Trade and Industry
_MACRONS = str.maketrans("āīūēōĀĪŪĒŌ", "aiueoAIUEO")
_REMARK = re.compile(r"\s*\((?:[^()]|\([^()]*\))*\)|\s*\[[^\]]*\]")
_EDGES = re.compile(r"^(?:[\s~]|\.\.\.|one's (?!own))+|(?:[\s~!?,-]|\.\.\.|(?<=.) etc\.)+$")
_OBJECT = re.compile(r" (?:someone|somebody|something)\b(?!')")
_OWNER = re.compile(r"\b(?:some)?one's\b")
_UNUSABLE = re.compile(r'^-|\.\.\.|e\.g\.|i\.e\.|esp\.|.etc\.|[()~;"]|[^\x00-\u024f]')
_GRAMMAR_NOTE = re.compile(
    r"^(?:indicates|expresses|denotes|adds|marks|counter for|used (?:to|for|as|in|with|after)) "
    r"| (?:marker|sentence.end\w*|emphatic) particle| (?:suffix|prefix)\b"
)
_PLAIN = re.compile(r"[A-Za-z]+(?: [A-Za-z]+)*")
_WORD = re.compile(r"[A-Za-z']+")


def word_text(gloss: str, *, verb: bool) -> str:
    """Tidy a JMdict gloss. The result is empty if it explains the word instead of translating it.

    The sentence supplies a verb's object, so "to stare someone down" gives "stare down".
    It seldom says whose a thing is, so "one's" gives the neutral "their".
    """
    text = without_remarks(gloss)
    if verb:
        text = _OBJECT.sub("", text.removeprefix("to "))
    if text.isascii() and text.isalpha() and text != "oneself":  # As most are.
        return text
    text = _OWNER.sub("their", text).replace("oneself", "themselves")
    limit = _MAX_WORDS_IN_TITLE if text[:1].isupper() else _MAX_WORDS
    explains = len(text.split()) > limit or _GRAMMAR_NOTE.search(text)
    return "" if explains or _UNUSABLE.search(text) else text


def name_text(gloss: str, kana: str) -> str:
    """Tidy a JMnedict gloss: Satou gives Sato, and "Luoyang, China" gives Luoyang.

    Only words that spell out the name's kana are shortened, which spares Mount and Bloom.
    """
    typed = spell_out(kana)

    def as_english_writes(word: re.Match[str]) -> str:
        letters = word[0].replace("'", "")
        if letters.isupper() or letters.lower() not in typed:
            return word[0]
        return letters[:1] + shorten_long_vowels(letters.lower())[1:]

    text = re.split(r"; |, (?!.* and )", without_remarks(gloss))[0]
    if len(text.split()) > _MAX_WORDS_IN_TITLE or _UNUSABLE.search(text):
        return ""
    return _WORD.sub(as_english_writes, text)


def without_remarks(gloss: str) -> str:
    """Drop bracketed text, ellipses and tildes at either end, and macrons."""
    if _PLAIN.fullmatch(gloss):
        return gloss
    return _EDGES.sub("", _REMARK.sub("", gloss.translate(_MACRONS)))
