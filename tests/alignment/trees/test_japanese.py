"""Tokens and trees of Japanese, from the real parser."""

from hypothesis import given
from hypothesis import strategies as st

from alignment.trees.japanese import parse_japanese
from alignment.trees.morphemes import READING, tokens_of, words_of
from alignment.trees.tags import POTENTIAL

PARTS = "猫 が を 見た 、 。 「 」 ( ) 東京 で 開かれた 37 1 年 URL %s … ゛ ｶﾞ ㍿ は ※".split()
TEXTS = st.lists(st.sampled_from(PARTS) | st.characters(codec="utf-8"), max_size=25).map("".join)


def arcs(text):
    (tree,) = parse_japanese([text])
    phrases = [tree.between(phrase.start, phrase.end) for phrase in tree.phrases]
    return {phrases[i]: phrases[p.parent] for i, p in enumerate(tree.phrases) if p.parent >= 0}


def test_a_compound_is_parsed_whole_and_matched_in_parts():
    (word,) = words_of("選挙管理委員会")

    assert [token.text for token in word.tokens] == ["選挙", "管理", "委員", "会"]


def test_spellings_of_one_word_share_a_norm():
    assert len({tokens_of(text)[0].norm for text in ("コンピューター", "ｺﾝﾋﾟｭｰﾀ")}) == 1


def test_a_potential_verb_is_told_from_its_plain_form():
    assert tokens_of("本が読める")[-1].form.startswith(POTENTIAL)
    assert not tokens_of("パンを食べる")[-1].form.startswith(POTENTIAL)


def test_a_reading_in_parentheses_is_one_silent_token():
    readings = [t for t in tokens_of("金閣寺（きんかくじ）は寺だ。") if t.norm == READING]

    assert [(token.text, token.function) for token in readings] == [("（きんかくじ）", True)]


def test_a_literal_is_one_token_with_its_own_text():
    found = [(token.text, token.value) for token in tokens_of("%1$sが2万5000円払う") if token.kind]

    assert found == [("%1$s", "%1$s"), ("2万5000円", "25000 yen")]


@given(TEXTS)
def test_every_letter_and_digit_is_in_exactly_one_token(text):
    covered = [at for token in tokens_of(text) for at in range(token.start, token.end)]

    assert covered == sorted(set(covered))
    assert {at for at, letter in enumerate(text) if letter.isalnum()} <= set(covered)


def test_phrases_depend_on_what_they_modify():
    assert arcs("東京で開かれた会議で話した。") == {
        "東京で": "開かれた",
        "開かれた": "会議で",
        "会議で": "話した。",
    }


def test_a_compound_particle_belongs_to_its_noun():
    assert "県によって" in arcs("この公園は県によって管理される。")


def test_a_quotation_of_two_sentences_is_one_subtree():
    found = arcs("兄は「遅いよ。早く来て」と叫んだ。")

    assert [phrase for phrase in found if found[phrase] == "叫んだ。"] == ["兄は", "来て」と"]


def test_each_quoted_sentence_depends_on_the_last_and_the_speaker_on_the_verb():
    found = arcs("兄は「どこにいるの？でも来ないで。鍵がない。」と叫んだ。")

    assert found["いるの？"] == found["来ないで。"] == "ない。」と"
    assert found["兄は"] == "叫んだ。"


@given(TEXTS)
def test_any_text_gives_one_head_final_projective_tree(text):
    (tree,) = parse_japanese([text])
    parents = [phrase.parent for phrase in tree.phrases]

    assert [t for phrase in tree.phrases for t in phrase.tokens] == list(range(len(tree.tokens)))
    assert all(phrase.head in phrase.tokens for phrase in tree.phrases)
    assert parents[-1:] in ([], [-1])
    for child, parent in enumerate(parents[:-1]):
        assert child < parent
        assert all(parents[between] <= parent for between in range(child + 1, parent))
