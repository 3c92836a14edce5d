"""The English verb behind a noun, since JMdict glosses a する verb by its noun."""

from alignment.lexicon.word_forms import can_be_verb

# A noun's ending, and the verb's in its place. The first that makes a known verb is taken.
_ENDINGS = [
    ("", ""), ("ing", ""), ("ing", "e"), ("ion", ""), ("ion", "e"), ("ation", "e"), ("ation", ""),
    ("ication", "y"), ("ment", ""), ("al", "e"), ("al", ""), ("ial", "y"), ("ance", ""),
    ("ance", "e"), ("iance", "y"), ("ence", ""), ("ence", "e"), ("ure", "e"), ("ure", ""),
    ("sion", "de"), ("sion", "d"), ("ssion", "t"), ("rsion", "rt"), ("ulsion", "el"),
    ("ition", "e"), ("ition", ""), ("eption", "eive"), ("iption", "ibe"), ("umption", "ume"),
    ("uction", "uce"), ("olution", "olve"), ("ention", "ene"), ("action", "y"), ("llation", "l"),
    ("anation", "ain"), ("amation", "aim"), ("aint", "ain"), ("ery", "er"), ("ison", "e"),
    ("ysis", "yze"), ("ism", "ize"), ("age", "e"), ("iage", "y"), ("ief", "ieve"), ("nse", "nd"),
]  # fmt: skip
_IRREGULAR = {
    "success": "succeed", "destruction": "destroy", "loss": "lose", "choice": "choose",
    "sale": "sell", "growth": "grow", "proof": "prove", "death": "die", "flight": "fly",
    "advice": "advise", "receipt": "receive", "pursuit": "pursue", "entry": "enter",
    "apology": "apologize", "summary": "summarize", "emphasis": "emphasize", "thought": "think",
    "acquisition": "acquire", "recognition": "recognize", "maintenance": "maintain",
    "repetition": "repeat", "pronunciation": "pronounce", "inquiry": "inquire",
    "intention": "intend", "retention": "retain", "detention": "detain", "argument": "argue",
}  # fmt: skip


def verbs_of(noun: str) -> list[str]:
    """A noun's verbs: "tearing up and discarding" gives "tear up" and "discard"."""
    verbs = []
    for part in noun.split(" and "):
        first, space, rest = part.partition(" ")
        if (not rest or first.endswith("ing")) and (verb := _verb_of(first)):
            verbs.append(verb + space + rest)
    return verbs


def head_verb(noun: str) -> str | None:
    """The verb of a phrase's last word: "rear-end collision" gives "collide"."""
    head = noun.rpartition(" ")[2]
    return verb if (verb := _verb_of(head)) != head else None


def _verb_of(word: str) -> str | None:
    stems = [word.removesuffix(old) + new for old, new in _ENDINGS if word.endswith(old)]
    stems += [word[:-4]] * word.endswith("ing")  # "stopping"
    return _IRREGULAR.get(word) or next(filter(can_be_verb, stems), None)
