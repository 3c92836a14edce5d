"""Faults of agreement in English text, counted from spaCy's parses.

    python benchmarks/agreement.py FILE... [--column N] [--show]

Each file has a segment on each line, or in one of its tab-separated columns. The count shares no
code or word list with the generator. The parser errs too, so count the references as well: their
figure is the floor.
"""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import spacy
import typer
from spacy.tokens import Token

from alignment.parsers.english_model import locate

_CODE = "Xyz"  # Stands for a piece of code, whose number is unknown.
_MARKED_UP = re.compile(r"(?::[\w:]+:)?`+[^`]+`+_*|\*+[^*]+\*+|%[\w$.]+|<[^>]+>")
_EITHER_NUMBER = frozenset(
    "all any some none most more half rest lot number couple majority percent % data series "
    "police staff family kind sort plenty what which that who means news".split()
)
_SINGULAR = frozenset("he she it this a an each every another".split())
_PLURAL = frozenset("we you they these those both many several few people".split())
_VOWEL = re.compile(
    r"[aei](?<!e(?=u))|o(?!nc?e\b)|u(?![bnrst][aeiou])|un[aeiou](?=[mnpx])|hour|hon"
)


def main(files: list[Path], column: int = 1, show: bool = False) -> None:
    parser = spacy.load(locate(), exclude=["ner"])
    for file in files:
        lines = [row.split("\t")[column - 1] for row in file.read_text("utf-8").splitlines()]
        counts = Counter[str]()
        for parse in parser.pipe(_MARKED_UP.sub(_CODE, line) for line in lines):
            for kind, first, second in (fault for word in parse for fault in faults(word)):
                counts[kind] += 1
                if show:
                    print(f"  {kind}: {first} … {second} | {parse}")
        print(f"{file}: {counts.total()} faults in {len(lines)} segments; {dict(counts)}")


def faults(word: Token) -> Iterator[tuple[str, Token, Token]]:
    """The kind and the two words of each fault in which this word is the dependent."""
    head = word.head
    if word.dep_ in ("nsubj", "nsubjpass") or (word.dep_ == "attr" and _has(head, "expl")):
        verb = min([head, *_auxiliaries(head)], key=lambda each: each.i)
        if _disagree(word, verb):
            yield "subject-verb", word, verb
    if word.dep_ in ("det", "nummod", "amod") and _miscounts(word, head):
        yield "determiner-noun", word, head
    if word.dep_ in ("aux", "auxpass"):
        later = [each for each in (*_auxiliaries(head), head) if each.i > word.i]
        if later and _misgoverns(word, later[0]):
            yield "auxiliary-verb", word, later[0]
    if word.dep_ == "det" and word.lower_ in ("a", "an") and word.i + 1 < len(word.doc):
        following = word.nbor()
        is_word = following.is_alpha and following.is_lower and len(following) > 1
        if is_word and bool(_VOWEL.match(following.text)) != (word.lower_ == "an"):
            yield "a-an", word, following


def _has(word: Token, *labels: str) -> bool:
    return any(child.dep_ in labels for child in word.children)


def _auxiliaries(verb: Token) -> list[Token]:
    return [child for child in verb.children if child.dep_ in ("aux", "auxpass")]


def _is_plural(word: Token) -> bool | None:
    """None where the word alone does not tell."""
    if word.lower_ in _EITHER_NUMBER or word.text == _CODE:
        return None
    if word.lower_ in _PLURAL or (word.tag_ == "NNS" and word.lemma_ != word.lower_):
        return True
    is_singular = word.tag_ in ("NN", "NNP") and word.is_alpha and not word.lower_.endswith("s")
    return False if is_singular or word.lower_ in _SINGULAR else None


def _disagree(subject: Token, verb: Token) -> bool:
    is_singular = (verb.tag_ == "VBZ" and verb.lower_ != "'s") or verb.lower_ == "was"
    if not (is_singular or verb.tag_ == "VBP" or verb.lower_ == "were"):
        return False
    if subject.text == "I":
        return verb.tag_ == "VBZ" or verb.lower_ == "are"
    if verb.lower_ == "am":
        return True
    if verb.lower_ == "were" and _has(verb, "mark"):  # "If it were".
        return False
    if subject.conjuncts:
        joins = {child.lower_ for each in (subject, *subject.conjuncts) for child in each.children}
        return is_singular and "and" in joins and subject.i < verb.i
    return _is_plural(subject) is is_singular


def _miscounts(word: Token, noun: Token) -> bool:
    if noun.tag_ not in ("NN", "NNS") or word.i > noun.i:
        return False
    if word.lower_ in _SINGULAR or (word.lower_ == "that" and word.dep_ == "det"):
        is_quantity = any(
            child.dep_ == "nummod" or child.lower_ in _PLURAL for child in noun.children
        )
        return _is_plural(noun) is True and not is_quantity
    is_many = word.lower_ in _PLURAL or (word.dep_ == "nummod" and word.is_alpha)
    is_many = is_many and word.lower_ not in ("one", "zero", "half") and word.text != _CODE
    is_head = noun.dep_ not in ("compound", "amod", "nmod", "npadvmod") and not noun.conjuncts
    return is_many and is_head and _is_plural(noun) is False


def _misgoverns(auxiliary: Token, verb: Token) -> bool:
    if verb.pos_ not in ("VERB", "AUX") or not verb.is_alpha:
        return False
    if auxiliary.tag_ in ("MD", "TO") or auxiliary.lemma_ == "do":
        is_clitic = auxiliary.lower_ == "'d"  # Which may be "had".
        return verb.tag_ not in ("VB", "VBP") and verb.lower_ != verb.lemma_ and not is_clitic
    if auxiliary.lemma_ in ("be", "have"):
        return verb.tag_ in ("VB", "VBP", "VBZ", "MD") or verb.lower_ in ("was", "were")
    return False


if __name__ == "__main__":
    typer.run(main)
