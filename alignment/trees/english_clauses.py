"""Reading clause frames off an English tree."""

from alignment.trees.frames import (
    COMPLEMENTISERS,
    DECISIONS,
    MODALS,
    QUESTION_OPENERS,
    RELATION_OF,
    SEMI_MODALS,
)
from alignment.trees.spacing import JOIN
from alignment.trees.tree import Token, Tree

Labels = dict[str, str]  # Decisions and their values.

_NEGATIVE = frozenset(
    "not n't n’t never no nothing nobody none neither nor nowhere cannot without unable unless "
    "hardly seldom rarely".split()
)
_TENSES = {"VBD": "past", "VBZ": "present", "VBP": "present"}
_SHORT_MODALS = {
    "'ll": "will",
    "’ll": "will",
    "wo": "will",
    "ca": "can",
    "'d": "would",
    "’d": "would",
}
_SUBJECTS = frozenset({"nsubj", "nsubjpass", "csubj", "csubjpass", "expl"})
_STATIVE = frozenset(
    "be have know like love want need seem look believe think mean belong own contain include "
    "remain exist live feel understand resemble hate prefer consist depend".split()
)
_PRONOUNS = {
    name: {value.lower(): value for value in DECISIONS[name][1:]}
    for name in ("subject", "object", "possessive")
}


def negates(word: str) -> bool:
    return word.strip(JOIN).lower() in _NEGATIVE


def word_labels(tree: Tree) -> list[Labels]:
    """The frame decisions that each token shows, as values by name. Most show none."""
    labels = [_alone(token) for token in tree.tokens]
    opening = [token.text.lower() for token in tree.tokens[:2]]
    if opening[:1] == ["when"] and opening[-1] in QUESTION_OPENERS:
        labels[0] = {"complementiser": "when"}
    children = tree.children()
    for index, phrase in enumerate(tree.phrases):
        verbs = [
            position
            for position in phrase.tokens
            if tree.tokens[position].form in ("aux", "auxpass")
            or (position == phrase.head and tree.tokens[position].tag.startswith(("VB", "MD")))
        ]
        for position in phrase.tokens:
            token = tree.tokens[position]
            if (
                token.form == "cc"
                and token.norm in RELATION_OF
                and _joins_clauses(tree, index, children)
            ):
                labels[position] = {"connective": token.norm}
        if verbs:
            _label_verbs(tree, index, children[index], verbs, labels)
    return labels


def _alone(token: Token) -> Labels:
    word, label = token.text.lower(), token.form
    if token.kind:
        return {}
    if word in RELATION_OF and (label in ("mark", "advmod") or (label == "prep" and word != "as")):
        return {"connective": word}
    if word in _NEGATIVE:
        return {"polarity": "negative"}
    if word in COMPLEMENTISERS and (token.tag.startswith("W") or label == "mark"):
        return {"complementiser": word}
    role = "subject" if label in _SUBJECTS else "possessive" if label == "poss" else "object"
    if word in _PRONOUNS[role] and token.tag in ("PRP", "PRP$", "EX"):
        return {role: _PRONOUNS[role][word]}
    return {"ending": "?"} if word == "?" else {}


def _joins_clauses(tree: Tree, phrase: int, children: list[list[int]]) -> bool:
    return (
        tree.head(phrase).tag.startswith("VB")
        or tree.phrases[phrase].parent < 0
        or any(
            tree.phrases[child].label == "conj" and tree.head(child).tag.startswith("VB")
            for child in children[phrase]
        )
    )


def _label_verbs(
    tree: Tree, index: int, children: list[int], verbs: list[int], labels: list[Labels]
) -> None:
    """Label a clause's verb group. Its first word carries tense and mood."""
    phrase, tokens = tree.phrases[index], tree.tokens
    first, main = tokens[verbs[0]], tokens[verbs[-1]]
    subjects = [tree.phrases[c].head for c in children if tree.phrases[c].label in _SUBJECTS]
    subjects += [position for position in phrase.tokens if tokens[position].form == "expl"]
    if any(tokens[position].form == "auxpass" for position in verbs[:-1]):
        labels[verbs[-1]] = {"voice": "passive"}
    elif main.tag == "VBG" and any(tokens[position].norm == "be" for position in verbs[:-1]):
        labels[verbs[-1]] = {"aspect": "progressive"}
    semi_modal = _semi_modal(tree, verbs[-1])
    if semi_modal and len(verbs) > 1:
        labels[verbs[-1]] = {"modal": semi_modal}

    word = _SHORT_MODALS.get(first.text.lower(), first.text.lower())
    is_main = phrase.parent < 0 or (phrase.label == "conj" and tree.head(phrase.parent).tag == "VB")
    if first.tag == "MD":
        finite = {"tense": "base", "modal": word} if word in MODALS else {"tense": "future"}
    elif first.tag in ("VB", "VBP") and is_main and not subjects:
        labels[verbs[0]] = {"tense": "base", "mood": "imperative"}
        return
    elif first.tag in _TENSES or (first.tag in ("VB", "VBN") and subjects and phrase.parent < 0):
        finite = {"tense": _TENSES.get(first.tag, "past" if first.tag == "VBN" else "present")}
        if len(verbs) > 1 and (first.norm in ("have", "'ve") or word in ("'ve", "’ve")):
            finite["aspect"] = "perfect"
        elif semi_modal and len(verbs) == 1:
            finite["modal"] = semi_modal
    else:
        return
    if subjects and any(token.text == "?" for token in tokens[verbs[0] :]):
        subject = min(subjects)
        if verbs[0] < subject or (tokens[subject].tag.startswith("W") and phrase.parent < 0):
            finite["mood"] = "question"
    is_event = main.norm not in _STATIVE and "aspect" not in labels[verbs[-1]]
    has_limit = "voice" in labels[verbs[-1]] or any(
        tree.phrases[child].label == "dobj"
        or tokens[tree.phrases[child].start].norm in ("to", "into")
        for child in children
    )
    moves_on = finite == {"tense": "past"} and (phrase.parent < 0 or phrase.label == "conj")
    finite["narrative"] = "yes" if is_event and moves_on else "no"
    is_over = finite["tense"] == "past" or "aspect" in finite
    finite["bounded"] = "yes" if is_event and (has_limit or is_over) else "no"
    labels[verbs[0]] = finite


def _semi_modal(tree: Tree, position: int) -> str | None:
    words = " ".join(token.norm for token in tree.tokens[position : position + 2])
    return words if words in SEMI_MODALS else None
