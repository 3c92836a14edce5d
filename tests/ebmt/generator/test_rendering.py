"""What is mended once the words are chosen."""

from alignment.examples.vocabulary import literal_word
from alignment.trees.japanese import parse_japanese
from alignment.trees.spacing import JOIN
from corpora.text.markup import unwrap
from ebmt.generator.output.rendering import finished, text_of


def written(japanese, *words):
    """Each word comes with the text of the token behind it."""
    plain, wrappers = unwrap(japanese)
    tree = parse_japanese([plain])[0]
    links = [[token.text for token in tree.tokens].index(text) for _, text in words]
    texts = finished(tree, [word for word, _ in words], links)
    return text_of(tree, texts, links, wrappers)


ASIDE = literal_word("aside"), "(regular)"


def test_a_parenthesis_that_repeats_the_translation_goes():
    words = [("regular", "正規"), ASIDE, ("form", "形")]
    assert written("正規 (regular) の形", *words) == "Regular form"


def test_a_parenthesis_that_adds_something_stays():
    words = [("normal", "正規"), ASIDE, ("form", "形")]
    assert written("正規 (regular) の形", *words) == "Normal (regular) form"


def test_an_article_stays_outside_emphasis():
    words = [("make", "作る"), ("a", "コピー"), ("copy", "コピー")]
    assert written("<b>コピー</b>を作る", *words) == "Make a <b>copy</b>"


def test_the_sentence_that_reports_a_quotation_goes_on_after_it():
    words = [('"' + JOIN, "「"), ("run", "走れ"), (JOIN + ".", "。"), (JOIN + '"', "」")]
    words += [("He", "彼"), ("said", "言っ")]
    assert written("「走れ。」と彼は言った", *words) == '"Run," he said'


def test_each_sentence_of_a_quotation_has_a_capital_and_one_stop():
    words = [("say", "言え"), ('"' + JOIN, "「"), ("wait", "待て"), (JOIN + "!", "!")]
    words += [("run", "走れ"), (JOIN + '"', "」"), (JOIN + ".", "。")]
    assert written("「待て！走れ」と言え。", *words) == 'Say "Wait! Run."'


def test_a_heading_in_title_case_keeps_minor_words_and_code_as_they_are():
    [tree] = parse_japanese(["printfの表の挿入"])
    words = ["the", "insertion", "of", "a", literal_word("latin"), "table"]
    texts = finished(tree, words, [2, 4, 3, 0, 0, 2], case="title")
    assert " ".join(texts) == "The Insertion of a printf Table"
