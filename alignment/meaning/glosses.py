"""The facts that a Japanese word holds in itself, as the dictionary's glosses of it show."""

from functools import lru_cache
from typing import NamedTuple

from alignment.lexicon.dictionary import load_dictionary
from alignment.meaning.english import text_facts
from alignment.trees.facts import Fact

_MOST_GLOSSES = 4
_NEGATIVE_KANJI = tuple("不無非未否欠")


class GlossedFacts(NamedTuple):
    negates: bool  # Most of its glosses do, as those of 禁止 and 失敗.
    allows: int  # What any of them shows: 嫌い can be "do not like".


@lru_cache(1 << 16)
def glossed_facts(word: str) -> GlossedFacts:
    glosses, negative, allows = load_dictionary().lookup(word)[:_MOST_GLOSSES], 0, 0
    if word.startswith(_NEGATIVE_KANJI):  # 不正 is "invalid", which is none of its glosses.
        allows = Fact.NOT.value
    for gloss in glosses:
        found = [facts for _, facts in text_facts(gloss.text)]
        negative += any(facts.says & Fact.NOT.value for facts in found)
        for facts in found:
            allows |= facts.shows
    return GlossedFacts(bool(glosses) and 2 * negative >= len(glosses), allows)
