import pytest
from hypothesis import given
from hypothesis import strategies as st

from alignment.meaning.english import text_facts
from alignment.trees.constructions import _table, constructions
from alignment.trees.facts import Fact, facts_named
from alignment.trees.japanese import parse_japanese


def stated(text):
    """Whether each construction negates, and what else it needs."""
    found = constructions(parse_japanese([text])[0].tokens)
    return sum(each.entry.negates for each in found), [n for c in found for n in c.entry.needs]


@pytest.mark.parametrize(
    "text",
    [
        "増えません。",
        "削除するな。",
        "お受けできかねます。",
        "未接続",
        "非公開です。",
        "言うまい。",
        "保存せずに閉じる。",
    ],
)
def test_a_negative_is_found_in_any_form(text):
    assert stated(text)[0] == 1


@pytest.mark.parametrize(
    ("text", "fact"),
    [
        ("書かなければならない。", "must need"),
        ("整数でなければなりません", "must need"),
        ("遅れるかもしれません。", "might"),
        ("事故につながりかねない。", "might"),
        ("小銭しかない。", "only"),
        ("認めざるを得ない。", "must need only"),
        ("行きませんか。", ""),
        ("夜道は危ない。", ""),
        ("よく食べるなあ。", ""),
    ],
)
def test_a_form_that_only_looks_negative_is_not(text, fact):
    assert stated(text) == (0, [facts_named(fact)] * bool(fact))


@pytest.mark.parametrize(
    ("text", "needs"),
    [
        ("3日前", ["before"]),
        ("数年後に戻った。", ["after to"]),
        ("午後3時前", ["before", "than"]),
        ("保存後", ["after"]),
        ("起動時に", ["when if"]),
        ("会議の3日前", []),
        ("駅の前", []),
    ],
)
def test_before_and_after_are_facts_of_a_time_or_an_action(text, needs):
    assert stated(text) == (0, list(map(facts_named, needs)))


def test_need_not_is_told_from_must_not():
    assert stated("急がなくてもいい。") == (1, [Fact.NEED])
    assert stated("急いではいけない。") == (1, [])


def test_a_construction_is_function_words_of_its_verbs_phrase():
    (tree,) = parse_japanese(["先に設定を保存する必要があります。"])

    assert tree.between(tree.phrases[-1].start, tree.phrases[-1].end) == "保存する必要があります。"
    assert tree.head(-1).text == "保存"


def test_every_rendering_in_the_table_shows_what_its_row_needs():
    for entry in _table()[0]:
        for english in entry.english:
            shown = 0
            text = english.replace("VBN", "opened").replace("VBG", "opening")
            for _, facts in text_facts(text):
                shown |= facts.shows
            needs = *entry.needs, *[Fact.NOT] * entry.negates
            assert all(needed & shown for needed in needs), (entry.pattern.pattern, english)


PIECES = (
    "猫 が を に は も 食べ 使用 し ない なけれ ば なら ませ ん こと "
    "でき 必要 より 安い 未 。 「 」"
).split()


@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=12).map("".join))
def test_any_text_gives_a_head_final_tree_with_each_construction_in_one_phrase(text):
    (tree,) = parse_japanese([text])

    owners = tree.owners()
    assert all(owners[start] == owners[end - 1] for start, end, _ in constructions(tree.tokens))
    assert [token for phrase in tree.phrases for token in phrase.tokens] == list(range(len(owners)))
    assert all(phrase.parent > n for n, phrase in enumerate(tree.phrases[:-1]))
    assert all(phrase.head in phrase.tokens for phrase in tree.phrases)
