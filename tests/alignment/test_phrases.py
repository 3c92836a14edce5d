from hypothesis import given
from hypothesis import strategies as st

from alignment.phrases import correspondences, counterparts, phrase_links, relinked
from alignment.trees.tree import Phrase, Token, Tree, TreePair

FUNCTION_WORDS = ("で", "の", "at", "a")


def tree(*phrases):
    tokens, built = [], []
    for words in map(str.split, phrases):
        members = tuple(range(len(tokens), len(tokens) + len(words)))
        tokens += [
            Token(word, 0, word, word, "", function=word in FUNCTION_WORDS) for word in words
        ]
        built.append(Phrase(members, max(t for t in members if not tokens[t].function), -1, ""))
    return Tree("", tuple(tokens), tuple(built))


def test_links_of_function_words_join_no_phrases():
    pair = TreePair(tree("会議 で"), tree("at a conference"), ((1, 0), (0, 1)))

    assert correspondences(pair) == []


def test_confidence_is_the_share_of_content_words_linked():
    japanese, english = tree("肺 の", "病気"), tree("a lung disease")

    found = correspondences(TreePair(japanese, english, ((0, 1), (2, 2))))

    assert [each[:3] for each in found] == [(0, 0, 2 / 3), (1, 0, 2 / 3)]


def test_a_compound_stands_where_its_head_does():
    japanese, english = tree("国際 会議"), tree("international", "a peace conference")

    found = counterparts(TreePair(japanese, english, ((0, 0), (1, 3))))

    assert found[0].english == 1


def test_relinking_takes_a_phrases_particle_off_its_old_counterpart():
    pair = TreePair(tree("駅 で", "会議 の"), tree("at a station", "a meeting"), ((2, 2), (3, 0)))

    assert relinked(pair, {0: [0], 1: [1]}).links == ((0, 2), (2, 4))


def test_a_new_link_goes_to_the_words_that_are_still_free():
    pair = TreePair(tree("肺 の", "病気"), tree("a lung disease"), ((2, 2),))

    assert relinked(pair, {0: [0]}).links == ((0, 1), (2, 2))


@given(
    st.sets(st.tuples(st.integers(0, 5), st.integers(0, 6))),
    st.dictionaries(st.integers(0, 2), st.sets(st.integers(0, 2))),
)
def test_relinking_gives_just_the_correspondences_asked_for(links, wanted):
    japanese = tree("国際 会議 で", "肺 の", "病気")
    pair = TreePair(
        japanese, tree("at a peace conference", "a lung", "disease"), tuple(sorted(links))
    )

    expected = [sorted(wanted.get(j, now)) for j, now in enumerate(phrase_links(pair))]

    assert phrase_links(relinked(pair, wanted)) == expected
