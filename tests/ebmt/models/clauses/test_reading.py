import pytest

from alignment.trees.english import parse_english
from alignment.trees.english_clauses import word_labels
from alignment.trees.japanese import parse_japanese
from alignment.trees.tags import is_weighty
from ebmt.evaluation.clause_checks import clause_checks
from ebmt.models.clauses.lexicons import induce_connectives
from ebmt.models.clauses.splitting import split_clauses


@pytest.mark.parametrize(
    ("english", "expected"),
    [
        ("Didn't you see it?", {"tense": "past", "mood": "question", "polarity": "negative"}),
        ("May I sit here?", {"modal": "may", "mood": "question", "subject": "I"}),
        ("She has lost her key.", {"aspect": "perfect", "possessive": "her", "bounded": "yes"}),
        ("The bridge was built last year.", {"voice": "passive", "narrative": "yes"}),
        ("They are sleeping.", {"aspect": "progressive", "subject": "they", "bounded": "no"}),
        ("Open the door.", {"mood": "imperative"}),
        ("We will stay because we must.", {"connective": "because"}),
    ],
)
def test_an_english_frame_is_read_off_its_tree(english, expected):
    (tree,) = parse_english([("", english)])
    shown = {item for labels in word_labels(tree) for item in labels.items()}
    assert shown >= set(expected.items())


def test_a_formal_noun_belongs_to_the_clause_that_it_subordinates():
    (tree,) = parse_japanese(["雨が降ったため、試合は中止された。"])
    (reason, main), clause_of = split_clauses(tree)
    position = [token.text for token in tree.tokens].index("ため")
    assert (reason.marker, reason.parent, clause_of[position]) == ("為", 1, 0)
    assert tree.head(main.subject).text == "試合"


@pytest.mark.parametrize(
    ("kana", "kanji"),
    [
        ("どこから来ましたか。", "何処から来ましたか。"),
        ("雨が降ったせいで、遅れた。", "雨が降った所為で、遅れた。"),
        ("彼が来たことを知らない。", "彼が来た事を知らない。"),
    ],
)
def test_a_grammatical_word_is_read_alike_in_kana_and_kanji(kana, kanji):
    def reading(tree):
        clauses, owners = split_clauses(tree)
        return [clause.asks for clause in clauses], owners, list(map(is_weighty, tree.tokens))

    first, second = map(reading, parse_japanese([kana, kanji]))
    assert first == second


def test_the_case_particle_ga_makes_no_clause_but_the_conjunction_does():
    (tree,) = parse_japanese(["彼が来たが、誰もいなかった。"])
    clauses, _ = split_clauses(tree)
    assert [clause.marker for clause in clauses] == ["が", ""]
    assert clauses[1].asks == -1


def test_connectives_are_ranked_by_dice_overlap():
    seen = [("から", "because")] * 6 + [("から", "none")] * 2 + [("が", "but")] * 4
    found = induce_connectives([*seen, ("が", "because"), ("", "and")])
    assert [(entry.japanese, entry.english, entry.relation, entry.dice) for entry in found] == [
        ("が", "but", "comparison", 0.889),
        ("から", "because", "contingency", 0.8),
    ]


def test_the_checks_catch_a_lost_not_and_a_question_left_as_a_statement():
    checks = clause_checks(
        ["彼は来ない。", "彼は来ますか。", "彼は来た。"],
        ["He comes.", "He is coming?", "He came."],
        ["He isn't coming.", "Is he coming?", "He came."],
    )
    assert checks["negatives kept"].percent == 0
    assert checks["questions in question form"].percent == 0
    assert checks["main tense agrees"].percent == checks["subject pronoun F"].percent == 100
