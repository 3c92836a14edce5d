import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from cap import keys, matches

BUILDINGS = {
    "工場": "factory", "大学": "university", "寺": "temple", "病院": "hospital",
    "店": "shop", "橋": "bridge", "公園": "park", "銀行": "bank",
}  # fmt: skip
CITIES = {"パリ": "Paris", "大阪": "Osaka", "京都": "Kyoto"}


@pytest.fixture(scope="module")
def caps(corpus, caps_from):
    return caps_from(corpus)


def english(tree, caps, general=True):
    """Each match in words, with the Japanese of a slot in brackets."""
    return [
        " ".join(
            f"[{tree.between(*match.slots[part])}]" if isinstance(part, int) else part[0]
            for part in match.english
        )
        for match in matches(tree, caps, general=general)
    ]


def locations(pair, count):
    cities = list(CITIES.items()) * 3
    return [
        pair(f"{city} に | ある | {ja}", f"{en} | in {name}", f"{city}={name} {ja}={en}")
        for (ja, en), (city, name) in zip(list(BUILDINGS.items())[:count], cities, strict=False)
    ]


def test_a_p_context_cap_takes_an_unseen_place(ja, caps):
    tree = ja("東京 で | 開か れ た | 会議 で")

    first = matches(tree, caps, general=True)[0]

    assert english(tree, caps) == ["a conference in [東京]", "conference in [東京]"]
    assert tree.between(first.start, first.end) == "東京で開かれた会議"
    assert (first.predicate, first.generalised, first.frequency) == (1, True, 3)
    assert first.cap.key in keys(tree)


def test_without_generalisation_only_the_words_seen_match(ja, caps):
    assert english(ja("東京 で | 開か れ た | 会議"), caps, general=False) == []
    assert (
        english(ja("パリ で | 開か れ た | 会議"), caps, general=False)[0]
        == "a conference in Paris"
    )


@pytest.mark.parametrize(
    "written",
    [
        "要請 で | 開か れ た | 会議",
        "東京 で | 行わ れる | 会議",
        "東京 で | 開か れる | 会議",
        "東京 で | 開か れ なかっ た | 会議",
        "東京 で | 開か れ た | 口座",
        "病気 に | かかっ た | 費用",
        "インド から | 派遣 さ れ た | チーム",
    ],
)
def test_another_kind_tense_polarity_or_context_does_not_match(ja, caps, written):
    assert english(ja(written), caps) == []


def test_a_c_context_cap_takes_a_like_parent_and_the_childs_modifiers(ja, caps):
    found = english(ja("肺 の | 病気 に | かかっ た | 女性"), caps)

    assert found[0] == "a [女性] with a [肺の病気]"


def test_children_between_the_verb_and_the_parent_go_into_its_slot(ja, caps):
    tree = ja("東京 で | 開か れ た | 環境 の | 会議", [1, 3, 3, -1])

    assert english(tree, caps)[0] == "a [環境の会議] in [東京]"


@pytest.mark.parametrize("argument", ["昨年", "春 に", "今週 から"])
def test_a_further_argument_of_time_or_place_is_handed_on_to_be_rendered(ja, caps, argument):
    tree = ja(f"{argument} | 東京 で | 開か れ た | 会議", [2, 2, 3, -1])

    first = matches(tree, caps, general=True)[0]

    assert tree.between(*first.arguments) == argument.replace(" ", "")
    assert tree.between(first.start, first.end) == "東京で開かれた会議"


@pytest.mark.parametrize("argument", ["政府 が", "扉 を", "サミット は", "要請"])
def test_a_subject_object_or_topic_keeps_its_verb(ja, caps, argument):
    assert english(ja(f"{argument} | 東京 で | 開か れ た | 会議", [2, 2, 3, -1]), caps) == []


@pytest.mark.parametrize("person", ["消防士", "獣医", "バーテンダー", "建築家", "花嫁", "上司"])
def test_a_cap_seen_with_people_takes_any_person(ja, caps, person):
    assert english(ja(f"病気 に | かかっ た | {person}"), caps)[0] == f"a [{person}] with a disease"


@pytest.mark.parametrize(("noun", "fits"), [("体育館", True), ("海辺", True), ("非公開", False)])
def test_a_cap_seen_with_named_places_takes_a_common_noun_for_a_place(ja, caps, noun, fits):
    assert bool(english(ja(f"{noun} で | 開か れ た | 会議"), caps)) == fits


def test_a_backgrounds_cap_serves_only_where_none_of_the_users_does(ja, pair, caps, caps_from):
    lent = [replace(cap, sentences=(-1,)) for cap in caps]
    own = caps_from(
        [pair("東京 で | 開か れ た | 会議", "meeting | at Tokyo", "東京=Tokyo 会議=meeting")]
    )

    assert english(ja("東京 で | 開か れ た | 会議"), lent + own) == ["meeting at Tokyo"]
    assert english(ja("大阪 で | 開か れ た | 会議"), lent + own)[0] == "a [会議] in [大阪]"


def test_a_topic_that_was_parsed_into_the_child_is_not_moved_with_it(ja, caps):
    assert english(ja("サミット は | 東京 で | 開か れ た | 会議"), caps) == []


def test_a_clause_that_was_parsed_into_the_child_is_not_moved_with_it(ja, caps):
    assert english(ja("病気 に | かかっ | 東京 で | 開か れ た | 会議"), caps) == []


def test_brackets_stay_together(ja, caps):
    assert english(ja("「 東京 」 で | 開か れ た | 会議"), caps)[0] == "a conference in [「東京」]"
    assert english(ja("「 東京 で | 開か れ た | 会議 」"), caps) == []


def test_a_literal_is_never_taken_from_the_example(ja, pair, caps_from):
    caps = caps_from(
        [pair("GitHub に | ある | ファイル", "file | in GitHub", "GitHub=GitHub ファイル=file")]
    )

    assert english(ja("GitHub に | ある | ファイル"), caps) == ["file in [GitHub]"]


def test_an_adjective_is_used_only_for_the_very_noun(ja, pair, caps_from):
    caps = caps_from(
        [
            pair(
                "影響 の | ある | 詩",
                "influential | poem",
                "影響=influential 詩=poem",
                en_parents=[1, -1],
            )
        ]
    )

    assert english(ja("影響 の | ある | 詩"), caps) == ["influential poem"]
    assert english(ja("影響 の | ある | 人物"), caps) == ["influential [人物]"]
    assert english(ja("政治 の | 影響 の | ある | 詩"), caps) == []


def test_a_word_class_is_context_when_no_one_word_is(ja, pair, caps_from):
    caps = caps_from(locations(pair, 3))

    assert {(cap.context, cap.pattern) for cap in caps} == {("PC", "PLACE にある X → X in PLACE")}
    assert english(ja("東京 に | ある | 神社"), caps) == ["[神社] in [東京]"]
    assert english(ja("東京 に | ある | 資産"), caps) == []
    assert english(ja("東京 に | ある | 神社"), caps_from(locations(pair, 2))) == []


def test_many_different_parents_open_the_slot_to_any_noun(ja, pair, caps_from):
    caps = caps_from(locations(pair, 8))

    assert english(ja("東京 に | ある | 楽譜"), caps) == ["[楽譜] in [東京]"]
    assert english(ja("傾向 に | ある | 大学"), caps) == []


def test_many_different_things_open_the_childs_slot_to_any_thing(ja, pair, caps_from):
    things = {
        "眼鏡": "glasses", "武器": "weapon", "経験": "experience", "障害": "disability",
        "資産": "asset", "才能": "talent", "権利": "right", "車": "car",
    }  # fmt: skip
    people = [("男性", "man"), ("女性", "woman"), ("子供", "child")] * 3
    pairs = [
        pair(f"{ja} の | ある | {who}", f"{name} | with {en}", f"{ja}={en} {who}={name}")
        for (ja, en), (who, name) in zip(things.items(), people, strict=False)
    ]

    assert english(ja("髭 の | ある | 医師"), caps_from(pairs)) == ["[医師] with [髭]"]
    assert english(ja("髭 の | ある | 医師"), caps_from(pairs[:4])) == []
    assert english(ja("開く | 必要 の | ある | 医師"), caps_from(pairs)) == []


def test_a_noun_of_position_is_context_by_itself(ja, pair, caps_from):
    caps = caps_from([pair("机 の | 上 に | ある | 本", "book | on desk", "机=desk 本=book")])

    assert english(ja("丘 の | 上 に | ある | 学校"), caps) == ["[学校] on [丘]"]
    assert english(ja("机 の | 下 に | ある | 本"), caps) == []


def test_unknown_names_do_not_make_a_class_of_one_person(ja, pair, caps_from):
    pairs = [
        pair(f"{ja} に | ある | {parent}", f"{en} | in {name}", f"{ja}={name} {parent}={en}")
        for (ja, name), (parent, en) in zip(
            [("Foo", "Foo"), ("Bar", "Bar"), ("Baz", "Baz"), ("母", "mother")],
            BUILDINGS.items(),
            strict=False,
        )
    ]

    assert english(ja("Qux に | ある | 神社"), caps_from(pairs))
    assert english(ja("少年 に | ある | 神社"), caps_from(pairs)) == []


def test_a_class_whose_verb_is_mostly_said_is_not_generalised(ja, pair, caps_from):
    said = pair("東京 に | ある | 寺", "temple | held | in Tokyo", "東京=Tokyo ある=held 寺=temple")

    assert english(ja("東京 に | ある | 神社"), caps_from(locations(pair, 3) + [said] * 12)) == []


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    before=st.sampled_from(["", "日本 の |"]),
    chain=st.sampled_from(
        [
            "東京 で | 開か れ た | 会議",
            "病気 に | かかっ た 、 | 女性",
            "病気 に | かかっ た | 男性",
        ]
    ),
    after=st.sampled_from(["", "で", "の | 名前"]),
)
def test_every_content_word_but_the_verb_is_rendered_exactly_once(ja, caps, before, chain, after):
    tree = ja(f"{before} {chain} {after}")

    found = matches(tree, caps, general=True)

    assert 0 < len(found) <= 16
    for match in found:
        slots = [match.slots[part] for part in match.english if isinstance(part, int)]
        in_slots = [token for slot in slots for token in range(*slot)]
        worded = {part[1] for part in match.english if not isinstance(part, int)}
        content = {t for t in range(match.start, match.end) if not tree.tokens[t].function}
        assert sorted(slots) == list(match.slots)
        assert content - worded - set(in_slots) == {tree.phrases[match.predicate].head}
