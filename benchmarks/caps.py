"""How often CAPs leave out the verbs that the references do, and what that does to the scores.

python benchmarks/caps.py BASE TEST [--show]    BASE is built with `--background none`

Sentences are translated one by one, so that only those with a chain can differ between settings.
Whether a reference says a verb is judged by links and the dictionary alone. None of the checks by
which CAPs are learned has a part in it, and a free translation may count as leaving the verb out.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import typer
from sacrebleu import corpus_bleu, corpus_chrf

import ebmt
from alignment.phrases import content_links, content_tokens
from alignment.trees.parsing import parse_pairs
from alignment.trees.tree import Token, Tree, TreePair
from cap import chain_predicates
from cap.evidence import glossed
from corpora.memory import read_pairs
from corpora.pair import Pair

_PLAIN_PREPOSITIONS = frozenset("in on at of for from with to by".split())


class Verb(NamedTuple):
    """The VP of a chain in the test set."""

    row: int
    text: str  # With the phrase before it, to tell it from others in its row.


def main(base: Path, test: Path, show: bool = False) -> None:
    pairs = list(read_pairs([test]))
    is_unsaid = dict(_judged_verbs(base, pairs))
    unsaid = {verb for verb in is_unsaid if is_unsaid[verb]}
    print(f"{len(is_unsaid)} chains; the reference leaves the verb of {len(unsaid)} unsaid")
    off = _translated(base, "off", pairs, list(range(len(pairs))))
    for setting in ("off", "exact", "general"):
        rows = [] if setting == "off" else sorted({verb.row for verb in is_unsaid})
        found = off | _translated(base, setting, pairs, rows)
        condensed = {verb for row in rows for verb in _condensed(row, found[row])}
        agreed = len(condensed & unsaid)
        print(
            f"{setting}: {_scores(found, pairs, list(found))}; condenses {len(condensed)},",
            f"of which the reference agrees on {agreed} ({agreed / max(1, len(condensed)):.0%}),",
            f"which is {agreed / len(unsaid):.1%} of the unsaid",
        )
    if fired := sorted({verb.row for verb in condensed}):
        print(f"where a CAP fires: off {_scores(off, pairs, fired)},", _scores(found, pairs, fired))
    for verb in sorted(condensed) if show else ():
        texts = pairs[verb.row].japanese, found[verb.row].text, pairs[verb.row].english
        print(f"{verb.text} ({'unsaid' if verb in unsaid else 'said'})", *texts, sep="\n  ")


def _judged_verbs(base: Path, pairs: list[Pair]) -> Iterator[tuple[Verb, bool]]:
    """Each chain's VP, and whether the reference leaves it unsaid."""
    with ebmt.Memory(base) as memory:
        aligner = memory.aligner()
    for row, packed in enumerate(parse_pairs([(pair.japanese, pair.english) for pair in pairs])):
        pair = TreePair.unpack(packed)
        if predicates := chain_predicates(pair.japanese):
            pair = pair.linked(aligner.align(pair))
        for phrase in predicates:
            yield _verb(row, pair.japanese, phrase), _is_unsaid(pair, phrase)


def _is_unsaid(pair: TreePair, phrase: int) -> bool:
    """Whether no full word of the reference is the verb's alone, by links or the dictionary."""
    verb = content_tokens(pair.japanese, phrase)
    is_listed = glossed([pair.japanese.tokens[j] for j in verb])
    own = {e for j, e in pair.links if j in verb}
    taken = {e for j, e in content_links(pair) if j not in verb}
    return not any(
        e not in taken
        and _can_say_a_verb(word)
        and (e in own or (is_listed(word) and not word.function))
        for e, word in enumerate(pair.english.tokens)
    )


def _can_say_a_verb(word: Token) -> bool:
    """A verb can, and so can "against" or "without". A pronoun or "in" cannot."""
    if word.tag.startswith(("VB", "IN")):
        return word.norm not in _PLAIN_PREPOSITIONS
    return not word.function and not word.tag.startswith(("W", "PRP"))


def _verb(row: int, tree: Tree, phrase: int) -> Verb:
    return Verb(row, tree.between(tree.phrases[phrase - 1].start, tree.phrases[phrase].end))


def _translated(
    base: Path, setting: str, pairs: list[Pair], rows: list[int]
) -> dict[int, ebmt.Translation]:
    with ebmt.Translator(base, caps=setting) as translator:
        documents = translator.translate_documents([pairs[row].japanese] for row in rows)
        return {row: found for row, (found,) in zip(rows, documents, strict=True)}


def _condensed(row: int, translation: ebmt.Translation) -> Iterator[Verb]:
    for derivation in filter(None, (each.derivation for each in translation.sentences)):
        owners = derivation.tree.owners()
        for piece in derivation.pieces:
            if piece.cap:
                yield _verb(row, derivation.tree, owners[piece.unlinked[0]])


def _scores(found: dict[int, ebmt.Translation], pairs: list[Pair], rows: list[int]) -> str:
    texts, references = [found[row].text for row in rows], [[pairs[row].english for row in rows]]
    bleu, chrf = corpus_bleu(texts, references, force=True), corpus_chrf(texts, references)
    return f"BLEU {bleu.score:.2f} chrF {chrf.score:.2f}"


if __name__ == "__main__":
    typer.run(main)
