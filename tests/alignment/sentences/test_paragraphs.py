from hypothesis import given
from hypothesis import strategies as st

from alignment.sentences.paragraphs import sentence_pairs


def test_two_short_sentences_go_with_the_one_that_says_both():
    japanese = "雨が降った。風も吹いた。それでも私たちは朝早くから駅まで歩いて行った。"
    english = "It rained and the wind blew. Even so, we walked to the station early in the morning."

    assert [ja for ja, _ in sentence_pairs(japanese, english)] == [japanese[:12], japanese[12:]]


@given(st.lists(st.integers(1, 9), min_size=1), st.lists(st.integers(1, 9), min_size=1))
def test_every_sentence_is_kept_in_order(ours, theirs):
    japanese = "".join("猫" * size + "。" for size in ours)
    english = " ".join("A" + " cat" * size + "." for size in theirs)

    left, right = zip(*sentence_pairs(japanese, english), strict=True)

    assert ("".join(left), " ".join(right)) == (japanese, english)
    assert all(left + right)
