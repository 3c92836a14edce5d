from alignment.trees.tree import TreePair
from cap import keys, observe, unlink_unsaid, vp_destinations
from cap.marks import marked

CONFERENCE = "カナダ で | 開か れ た | 会議 で"


def with_marks(pair, marks):
    return TreePair(marked(pair.japanese, marks), pair.english, pair.links)


def test_a_phrase_marked_as_no_vp_makes_no_chain(ja):
    assert keys(ja(CONFERENCE))
    assert keys(marked(ja(CONFERENCE), {1: "not-vp"})) == []


def test_a_noun_marked_as_a_vp_is_counted(pair):
    plain = pair("会議 の | 開催", "opening | of conference", "会議=conference 開催=opening")

    assert vp_destinations(plain) == {}
    assert vp_destinations(with_marks(plain, {1: "vp"})) == {"NP or PP": 1}


def test_a_verb_marked_unsaid_is_condensed_whatever_the_checks_suspect(pair):
    suspect = pair(
        CONFERENCE,
        "lengthy | conference | in Canada",
        "カナダ=Canada 会議=conference",
        en_parents=[1, -1, 1],
    )

    (seen,) = observe(with_marks(suspect, {1: "unsaid"}), 1)

    assert observe(suspect, 1) == []
    assert (seen.rendering.link, seen.doubtful) == (("in",), False)


def test_new_marks_replace_the_old(ja):
    tree = ja(CONFERENCE)

    assert marked(marked(tree, {0: "vp", 1: "unsaid"}), {}) == tree


def test_a_condensed_verb_loses_its_link_to_the_parents_word(pair):
    english, links = "at a conference | in Canada", "カナダ=Canada 会議=conference"

    cleaned = unlink_unsaid(pair(CONFERENCE, english, f"{links} 開か=conference"))

    assert cleaned == pair(CONFERENCE, english, links)


def test_a_verb_that_is_said_keeps_its_links(pair):
    links = "カナダ=Canada 会議=conference 開か=held 開か=conference"
    said = pair(CONFERENCE, "a conference | held | in Canada", links)

    assert unlink_unsaid(said) == said
