import pytest

from cap import observe, vp_destinations

JAPANESE, LINKS = "カナダ で | 開か れ た | 会議", "カナダ=Canada 会議=conference"


def condensed(pair):
    return [seen for seen in observe(pair, 0) if seen.rendering]


def test_a_verb_with_no_counterpart_is_condensed_when_its_neighbours_are_joined(pair):
    (seen,) = observe(pair(JAPANESE, "a conference | in Canada", LINKS), 7)

    how = seen.rendering
    assert (seen.sentence, seen.verb, seen.doubtful) == (7, "開く", False)
    assert (how.parent.article, how.parent.words, how.link) == ("a", ("conference",), ("in",))
    assert how.child.words == ("Canada",)


def test_word_order_joins_what_the_english_parse_does_not(pair):
    (seen,) = condensed(
        pair(JAPANESE, "talk | at a conference | in Canada", LINKS, en_parents=[-1, 0, 0])
    )

    assert (seen.rendering.link, seen.rendering.parent.article, seen.doubtful) == (
        ("in",),
        "a",
        False,
    )


def test_the_comma_of_an_address_is_a_doubtful_link(pair):
    (seen,) = condensed(
        pair("パリ に | ある | ルーブル", "Louvre | , Paris", "パリ=Paris ルーブル=Louvre")
    )

    assert seen.rendering.is_address
    assert seen.doubtful


def test_a_parent_that_ends_in_no_is_no_cause_for_doubt(pair):
    (seen,) = condensed(
        pair(
            "各国 から | 派遣 さ れ た | チーム の | 活動",
            "work | of team | from country",
            "各国=country チーム=team 活動=work",
        )
    )

    assert not seen.doubtful


@pytest.mark.parametrize(("link", "keys"), [("on", ["上 に 有る"]), ("in", [])])
def test_a_noun_of_position_is_said_by_its_own_preposition(pair, link, keys):
    book = pair("机 の | 上 に | ある | 本", f"book | {link} the desk", "机=desk 本=book")

    assert [seen.key for seen in condensed(book)] == keys


def test_a_duty_is_never_inferable(pair):
    assert not condensed(pair("カナダ で | 開く べき | 会議", "a conference | in Canada", LINKS))


def test_a_linked_verb_is_said(pair):
    (seen,) = observe(pair(JAPANESE, "a conference | held | in Canada", f"{LINKS} 開か=held"), 0)

    assert seen.rendering is None


def test_a_verb_that_the_aligner_missed_is_not_condensed(pair):
    assert not condensed(pair(JAPANESE, "a conference | convened | in Canada", LINKS))


def test_the_dictionary_finds_a_verb_that_became_a_noun(pair):
    (seen,) = observe(pair(JAPANESE, "the opening | of a conference | in Canada", LINKS), 0)

    assert seen.rendering is None


def test_a_link_from_the_verb_to_the_preposition_does_not_say_it(pair):
    assert condensed(pair(JAPANESE, "a conference | in Canada", f"{LINKS} 開か=in"))


def test_an_adjective_that_nothing_accounts_for_may_be_the_verb(pair):
    english = "lengthy | conference | in Canada"

    assert not condensed(pair(JAPANESE, english, LINKS, en_parents=[1, -1, 1]))


def test_a_preposition_with_a_meaning_of_its_own_is_no_condensation(pair):
    assert not condensed(pair(JAPANESE, "a conference | against Canada", LINKS))


def test_a_genitive_that_was_parsed_as_a_subject_makes_no_cap(pair):
    assert not condensed(
        pair("事件 の | 長い | 再審", "a retrial | of the case", "事件=case 再審=retrial")
    )


def test_a_negated_verb_is_never_inferable(pair):
    assert not condensed(
        pair("カナダ で | 開か れ なかっ た | 会議", "a conference | in Canada", LINKS)
    )


@pytest.mark.parametrize(("link", "count"), [("", 0), ("昨年=year", 1)])
def test_further_arguments_must_be_rendered_too(pair, link, count):
    example = pair(
        f"昨年 | {JAPANESE}",
        "a conference | in Canada | year",
        f"{LINKS} {link}",
        ja_parents=[2, 2, 3, -1],
        en_parents=[-1, 0, 0],
    )

    assert len(condensed(example)) == count


def test_a_link_that_the_dictionary_does_not_bear_out_is_doubtful(pair):
    (seen,) = observe(pair(JAPANESE, "a banana | in Canada", "カナダ=Canada 会議=banana"), 0)

    assert seen.doubtful


@pytest.mark.parametrize(
    ("english", "link", "destination"),
    [
        ("a conference | held | in Canada", "開か=held", "VP"),
        ("a conference | in Canada", "", "nothing within a CAP"),
        ("Canada | conference | delegate", "", "nothing otherwise"),
        ("the opening | of a conference | in Canada", "開か=opening", "NP or PP"),
        ("a conference | lengthy | in Canada", "開か=lengthy", "other"),
    ],
)
def test_each_verb_phrase_has_one_destination(pair, english, link, destination):
    assert vp_destinations(pair(JAPANESE, english, f"{LINKS} {link}")) == {destination: 1}
