import networkx
import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

import ebmt
from alignment.trees.tree import Phrase, Token, Tree, TreePair
from corpora.errors import DataError
from ebmt.workbench.reports.aligned import AlignedTrees, pair_trees, translation_trees

PARIS = "パリで開かれた会議"


def texts(svg, side):
    phrases = etree.fromstring(svg).xpath(f"//*[@data-{side}]")
    return [[text.text for text in phrase.iterfind("{*}text")] for phrase in phrases]


def rows(conllu):
    return [line.split("\t") for line in conllu.split("\n") if line and not line.startswith("#")]


def test_a_picture_has_both_trees_their_links_and_the_unsaid_verb(small):
    svg = pair_trees(PARIS, small)[0].svg()

    drawn = etree.fromstring(svg).xpath("//*[@class='link']")
    assert texts(svg, "ja") == [["パリで", "C"], ["開かれた", "unsaid"], ["会議", "P"]]
    assert texts(svg, "en") == [["a conference", "P′"], ["in Paris", "C′"]]
    assert [(link.get("data-from"), link.get("data-to")) for link in drawn] == [
        ("0", "1"),
        ("2", "0"),
    ]


def test_a_graph_is_two_trees_joined_by_links(small):
    graph = pair_trees(PARIS, small)[0].graph()

    links = [(a, b) for a, b, kind in graph.edges(data="kind") if kind == "link"]
    assert sorted(links) == [(("ja", 0), ("en", 1)), (("ja", 2), ("en", 0))]
    assert graph.nodes["ja", 1] == {"text": "開かれた", "vp": True, "unsaid": True}
    graph.remove_edges_from(links)
    assert networkx.is_branching(graph)
    assert networkx.number_weakly_connected_components(graph) == 2


def test_spacy_reads_the_conllu_back(small):
    from spacy.training.converters import conllu_to_docs

    conllu = pair_trees(PARIS, small)[0].conllu()

    japanese, english = conllu_to_docs(conllu, n_sents=1, no_print=True)
    assert (japanese.text.strip(), english.text.strip()) == (PARIS, "a conference in Paris")
    assert [token.head.text for token in english] == ["conference"] * 2 + ["Paris", "conference"]
    assert rows(conllu)[0][9].startswith("Align=4|")


def test_a_translation_has_trees_for_generated_and_stored_sentences(small):
    with ebmt.Translator(small) as translator:
        translation = translator.translate("大阪で開かれた会議\nOK\n雨が降った。風も吹いた。")

    generated, *stored = translation_trees(translation, small)

    assert generated.pair.english.text == translation.sentences[0].text
    assert generated.unsaid == {1}
    graph = generated.graph()
    assert [graph.nodes[node]["text"].split()[-1] for node in graph["ja", 0]] == ["Osaka"]
    assert [each.pair.english.text for each in stored] == ["It rained.", "The wind blew too."]


@given(st.lists(st.text(min_size=1), min_size=1, max_size=4))
def test_any_words_leave_the_svg_and_the_conllu_well_formed(words):
    starts = [len("".join(words[:index])) for index in range(len(words))]
    tokens = tuple(Token(w, at, w, w, "NN") for w, at in zip(words, starts, strict=True))
    tree = Tree("".join(words), tokens, tuple(Phrase((i,), i, -1, "") for i in range(len(words))))
    trees = AlignedTrees(TreePair(tree, tree, ((0, 0),)), frozenset())

    assert len(texts(trees.svg(), "ja")) == len(texts(trees.svg(narrow=True), "en")) == len(words)
    assert [len(row) for row in rows(trees.conllu())] == [10] * 2 * len(words)
    assert [row[7] for row in rows(trees.conllu())].count("root") == 2


def test_the_command_goes_by_the_name_of_its_output(run, small, tmp_path):
    run("trees", PARIS, "-b", small, "-o", tmp_path / "pair.svg")

    assert (tmp_path / "pair.svg").read_text("utf-8") == pair_trees(PARIS, small)[0].svg()
    assert run("trees", PARIS, "-b", small).stdout == pair_trees(PARIS, small)[0].conllu()
    with pytest.raises(DataError, match="no Japanese"):
        run("trees", "Hello", "-b", small)
