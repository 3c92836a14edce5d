"""Trees of English from the real parser, and the spacing of their words."""

from hypothesis import given
from hypothesis import strategies as st

from alignment.trees.english import parse_english
from alignment.trees.spacing import JOIN, joined, spelled

PARTS = ["the cat", " ", " saw ", "n't", "'s", "-", '"', "(", ")", ".", ",", "3", "%s", "<b>", "é"]
TEXTS = st.lists(st.sampled_from(PARTS), min_size=1, max_size=12).map("".join).filter(str.strip)


def parsed(english, japanese="文"):
    return parse_english([(japanese, english)])[0]


def test_a_phrase_is_a_content_word_with_its_function_words():
    tree = parsed("He has spoken at a conference in Canada")
    phrases = [" ".join(word.text for word in tree.words(i)) for i in range(len(tree.phrases))]

    assert phrases == ["He", "has spoken", "at a conference", "in Canada"]
    assert [phrase.parent for phrase in tree.phrases] == [1, -1, 1, 2]


def test_numbers_and_what_was_copied_are_single_tokens():
    tree = parsed(
        "Visual Studio Code has 14 million users.", "Visual Studio Codeの利用者は1400万人だ。"
    )

    assert [t.value for t in tree.tokens if t.kind] == ["Visual Studio Code", "14000000"]


def test_spacing_marks_go_on_punctuation_and_clitics():
    words = spelled(parsed('They don\'t say "well-known".'))

    assert " ".join(words).replace(JOIN, "~") == 'they do ~n\'t say "~ well ~-~ known ~" ~.'


def test_only_a_capital_that_starts_the_sentence_is_lowered():
    firsts = [spelled(parsed(f"{subject} won."))[0] for subject in ("We", "I", "Canada", "NASA")]

    assert firsts == ["we", "I", "Canada", "NASA"]


@given(TEXTS)
def test_marked_words_join_up_as_they_were_written(text):
    assert joined(spelled(parsed(text))) == " ".join(text.split())


@given(TEXTS)
def test_every_token_is_in_one_phrase_and_every_phrase_leads_to_a_root(text):
    tree = parsed(text)

    assert sorted(t for p in tree.phrases for t in p.tokens) == list(range(len(tree.tokens)))
    above = set(range(len(tree.phrases)))
    for _ in tree.phrases:
        above = {tree.phrases[phrase].parent for phrase in above} - {-1}
    assert not above
