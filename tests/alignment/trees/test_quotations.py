"""Taking the sentences out of a quotation."""

from hypothesis import given
from hypothesis import strategies as st

from alignment.trees.japanese import parse_japanese
from alignment.trees.quotations import quotations, sentence_at
from corpora.text.script import narrow

PARTS = "猫 が 来た でも と 言った 。 ？ 「 」 『 』 ( ) 「来た。 来た。」 %s".split()


def quoted(text):
    (tree,) = parse_japanese([text])
    return [[sentence_at(tree, *span) for span in spans] for spans in quotations(tree)]


def test_only_an_outermost_quotation_of_several_sentences_is_taken_apart():
    text = "「はい。」と答え、「兄が『待て。動くな』と叫んだ。怖かった！」と話した。"

    found = [[tree.text for tree in trees] for trees in quoted(text)]

    assert found == [["兄が『待て。動くな』と叫んだ。", "怖かった！"]]


def test_a_mark_in_a_name_ends_no_sentence():
    assert quoted("「Yahoo!ニュース」を読んだ。") == []


@given(st.lists(st.sampled_from(PARTS), max_size=14).map("".join))
def test_each_quoted_sentence_is_a_whole_tree(text):
    for tree in (tree for trees in quoted(f"「{text}」") for tree in trees):
        parents = [phrase.parent for phrase in tree.phrases]

        assert [t for p in tree.phrases for t in p.tokens] == list(range(len(tree.tokens)))
        assert all(narrow(tree.text[t.start : t.end]) == t.text for t in tree.tokens)
        assert parents[-1] == -1
        assert all(child < parent < len(parents) for child, parent in enumerate(parents[:-1]))
