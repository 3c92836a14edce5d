"""A readable summary of each clause of a translation: predicted frame, tense, pronouns."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from alignment.trees import tags
from alignment.trees.frames import DECISIONS, FRAME_TAGS, RELATION_OF

if TYPE_CHECKING:
    from ebmt.generator.output.derivation import Derivation


@dataclass(frozen=True, slots=True)
class ClauseSummary:
    predicate: str
    frame: dict[str, str]  # What the clause model predicted, less default values.
    roles: dict[str, str]  # What it predicted that each child becomes.
    # The rest is what the translation has.
    tense: str | None
    pronouns: list[str]  # Subjects and objects that the Japanese leaves out.
    connective: str | None
    relation: str | None
    related_to: str | None  # The connective's other argument; None for the previous sentence.


def summarise(derivation: "Derivation") -> list[ClauseSummary]:
    tree, plan = derivation.tree, derivation.plan

    def text(phrase: int) -> str:
        return tree.between(tree.phrases[phrase].start, tree.phrases[phrase].end).rstrip("、。")

    summaries = []
    for number, clause in enumerate(plan.clauses):
        words = [word for word in derivation.words if plan.clause_of[word.token] == number]
        shown = {name: value for word in words for name, value in FRAME_TAGS[word.frame_tag]}
        supplied = [
            word for word in words if word.unaligned or tree.tokens[word.token].tag != tags.PRONOUN
        ]
        connective = shown.get("connective")
        summaries.append(
            ClauseSummary(
                text(clause.phrase),
                {
                    name: v
                    for name, v in plan.frames[number][0][0].items()
                    if v != DECISIONS[name][0]
                },
                {text(child): plan.role(child) for child in clause.children},
                shown.get("tense"),
                [
                    v
                    for word in supplied
                    for name, v in FRAME_TAGS[word.frame_tag]
                    if name in ("subject", "object")
                ],
                connective,
                RELATION_OF.get(connective or ""),
                text(plan.clauses[clause.parent].phrase)
                if connective and clause.parent >= 0
                else None,
            )
        )
    return summaries
