import pytest

from cap import chain_predicates, keys
from cap.chains import chains


def test_a_chain_runs_from_the_childs_subtree_to_the_parents_last_content_word(ja):
    tree = ja("肺 の | 病気 に | かかっ た | 若手 の | 男性 が", [1, 2, 4, 4, -1])

    (chain,) = chains(tree)

    assert tree.between(*chain.child.span) == "肺の病気"
    assert tree.between(*chain.parent.span) == "若手の男性"
    assert (chain.verb, chain.middle, chain.predicate) == ("かかる", "にかかった", 2)


def test_particle_tense_voice_and_polarity_each_change_the_key(ja):
    middles = [
        "で | 開か れ た",
        "に | 開か れ た",
        "で | 開か れる",
        "で | 開く",
        "で | 開か れ なかっ た",
    ]

    found = [key for middle in middles for key in keys(ja(f"東京 {middle} | 会議"))]

    assert len(set(found)) == len(middles)


def test_commas_and_the_choice_of_subject_particle_leave_the_key_alone(ja):
    assert keys(ja("人気 の | ある 、 | 店")) == keys(ja("人気 が | ある | 店")) != []


def test_a_noun_with_suru_is_a_verb(ja):
    (chain,) = chains(ja("各国 から | 派遣 さ れ た | チーム"))

    assert chain.verb == "派遣する"


def test_an_adjective_is_a_predicate_only_with_an_argument(ja):
    assert chain_predicates(ja("髪 の | 長い | 少女")) == [1]
    assert chain_predicates(ja("長い | 髪")) == []


def test_a_verb_with_a_subject_of_its_own_is_protected_but_fetches_no_cap(ja):
    tree = ja("政府 が | 東京 で | 開く | 会議", [2, 2, 3, -1])

    assert chain_predicates(tree) == [2]
    assert keys(tree) == []


def test_a_verb_describes_the_noun_after_a_possessive_pronoun(ja):
    tree = ja("東京 に | ある | 彼 の | 家")

    (chain,) = chains(tree)

    assert (chain.parent.noun.text, tree.between(*chain.parent.span)) == ("家", "彼の家")


@pytest.mark.parametrize(
    "written",
    ["会議 が | 東京 で | 開か れ た", "会議 を | 開く | こと", "貿易 に | 関する | 会議"],
)
def test_main_verbs_nominalised_clauses_and_compound_particles_are_not_chains(ja, written):
    assert chain_predicates(ja(written)) == []
