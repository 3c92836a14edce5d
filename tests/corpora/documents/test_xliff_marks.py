from collections import Counter

import pytest
from lxml import etree

from corpora.documents import Draft, Filled, translate_file
from corpora.memory import read_pairs

DRAFTS = {
    "猫": Draft("cat", 1.0, "a note", match=100, exact=True),
    "犬": Draft("dog", 0.8, "a note", match=87),
    "鳥": Draft("bird", 0.4, "a note", match=40),
    "猫<br1/>犬": Draft("cat<br1/>dog", 0.8, ""),
    "<x1/>の犬": Draft("<x1/>'s dog", 0.8, "a note", match=80),
    "私は<g1>本</g1>を<g2>昨日</g2><x3/>買った。": Draft(
        "<g2>Yesterday</g2> I bought <x3/> <g1>books</g1>.", 0.5, ""
    ),
}
PHRASE = 'xmlns:m="http://www.memsource.com/mxlf/2.0"'
THREE = "猫", "犬", "鳥"


def version_1(units, namespace=""):
    return (
        f'<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2" {namespace}>'
        f'<file source-language="ja" target-language="en"><body>{units}</body></file></xliff>'
    )


def version_2(unit):
    return (
        '<xliff version="2.0" xmlns="urn:oasis:names:tc:xliff:document:2.0" srcLang="ja">'
        f'<file id="a"><unit id="1">{unit}</unit></file></xliff>'
    )


def unit(source, attributes="", rest=""):
    return f"<trans-unit {attributes}><source>{source}</source>{rest}</trans-unit>"


def segmented(texts, rest=""):
    marks = "".join(f'<mrk mtype="seg" mid="{n}">{text}</mrk>' for n, text in enumerate(texts))
    return unit("", rest=f"<seg-source>{marks}</seg-source>{rest}")


@pytest.fixture
def fill(tmp_path):
    def fill(text):
        (tmp_path / "a.xlf").write_text(text, encoding="utf-8")
        fill.counts = translate_file(
            tmp_path / "a.xlf", tmp_path / "b.xlf", lambda texts, _: [DRAFTS[t] for t in texts]
        )
        assert not list(read_pairs([tmp_path / "b.xlf"]))  # No draft is learned unreviewed.
        return etree.parse(tmp_path / "b.xlf")

    return fill


def attributes(tree, path, *names):
    rows = [{etree.QName(k).localname: v for k, v in e.items()} for e in tree.iterfind(path)]
    return [tuple(row.get(name) for name in names) for row in rows]


def test_version_1_has_the_standard_qualifiers_and_percentages(fill):
    tree = fill(version_1("".join(map(unit, THREE))))

    assert attributes(tree, ".//{*}trans-unit/{*}target", "state", "state-qualifier") == [
        ("needs-review-translation", kind)
        for kind in ("exact-match", "fuzzy-match", "mt-suggestion")
    ]
    assert attributes(tree, ".//{*}alt-trans", "match-quality") == [("100",), ("87",)]
    assert tree.findtext(".//{*}alt-trans/{*}target") == "cat"


def test_a_shared_target_is_marked_as_its_weakest_segment(fill):
    tree = fill(version_1(segmented(["犬", "猫"])))

    assert tree.find(".//{*}target").get("state-qualifier") == "fuzzy-match"
    assert attributes(tree, ".//{*}alt-trans", "mid", "match-quality") == [
        ("0", "87"),
        ("1", "100"),
    ]


def test_version_2_has_substates_and_translation_candidates(fill):
    tree = fill(version_2("".join(f"<segment><source>{t}</source></segment>" for t in THREE)))

    assert attributes(tree, ".//{*}segment", "id", "state", "subState") == [
        ("s1", "initial", "ebmt:exact-match"),
        ("s2", "initial", "ebmt:fuzzy-match"),
        (None, "initial", "ebmt:machine"),
    ]
    path = ".//{urn:oasis:names:tc:xliff:matches:2.0}match"
    assert attributes(tree, path, "ref", "type", "similarity") == [
        ("#s1", "tm", "100"),
        ("#s2", "am", "87"),
    ]


def test_a_candidate_of_version_2_comes_first_and_has_the_data_of_its_codes(fill):
    data = '<originalData><data id="d">{0}</data></originalData>'

    tree = fill(
        version_2(data + '<segment><source><ph id="s1" dataRef="d"/>の犬</source></segment>')
    )

    assert [
        [etree.QName(child).localname for child in tree.find(f".//{{*}}{parent}")]
        for parent in ("unit", "match")
    ] == [["matches", "notes", "originalData", "segment"], ["originalData", "source", "target"]]
    assert tree.find(".//{*}match").get("ref") == "#s2"


def test_trados_memoq_and_phrase_get_the_match_in_their_own_attributes(fill):
    statuses = "".join(f'<sdl:seg id="{n}" percent="60"/>' for n in range(3))
    trados = segmented(THREE, f"<sdl:seg-defs>{statuses}</sdl:seg-defs>")
    memoq = "".join(unit(text, 'mq:status="NotStarted"') for text in THREE)

    tree = fill(version_1(trados, 'xmlns:sdl="http://sdl.com/FileTypes/SdlXliff/1.0"'))
    found = attributes(tree, ".//{*}seg", "origin", "percent")
    assert found == [("tm", "100"), ("tm", "87"), ("mt", None)]

    tree = fill(version_1(memoq, 'xmlns:mq="MQXliff"'))
    assert attributes(tree, ".//{*}trans-unit", "percent") == [("100",), ("87",), (None,)]

    tree = fill(version_1("".join(map(unit, THREE)), PHRASE))
    found = attributes(tree, ".//{*}trans-unit", "trans-origin", "score")
    assert found == [("tm", "1.0"), ("tm", "0.87"), ("mt", "0.0")]


def test_phrase_codes_follow_their_words_and_locked_units_stay_empty(fill):
    source = "私は{1&gt;本&lt;1}を{b&gt;昨日&lt;b}{j}{2}買った。"
    units = unit(source, 'm:locked="false"') + unit("猫", 'm:locked="true"', "<target/>")

    tree = fill(version_1(units, PHRASE))

    targets = [target.text for target in tree.iter("{*}target")]
    assert targets == ["{b>Yesterday<b} I bought {2} {1>books<1}.", None]
    assert fill.counts == Filled(translated=1, kept=1)


def test_a_units_name_chooses_the_plural_form(tmp_path):
    ids = "/n:dict/a:dict/one:dict/:string", "a|==|plural.other", "a[one]", "one"
    units = "".join(unit("猫", f'id="{name}"') for name in ids)
    units += f'<group restype="x-gettext-plurals">{unit("猫") * 2}</group>'
    source, target = tmp_path / "a.xlf", tmp_path / "b.xlf"
    source.write_text(version_1(units), encoding="utf-8")

    translate_file(
        source, target, lambda _, __, forms: [Draft(str(f.plural), 1, "") for f in forms]
    )

    found = [each.text for each in etree.parse(target).iter("{*}target")]
    assert found == ["one", "other", "one", "None", "one", "other"]


def test_the_engine_is_told_which_code_is_a_line_break(fill):
    tree = fill(version_1(unit('猫<x id="1" ctype="lb"/>犬')))

    target = tree.find(".//{*}target")
    assert (target.text, target[0].get("ctype"), target[0].tail) == ("cat", "lb", "dog")


def test_only_what_was_confirmed_in_phrase_is_learned(tmp_path):
    units = [
        unit("猫", 'm:confirmed="0" m:trans-origin="mt"', "<target>raw</target>"),
        unit("犬", 'm:confirmed="0" m:trans-origin="tm"', "<target>unchecked</target>"),
        unit(
            "{1}の{i&gt;本&lt;i}",
            'm:confirmed="2" m:trans-origin="mt" m:locked="true"',
            "<target>{i&gt;book&lt;i} of {1}</target>",
        ),
    ]
    (tmp_path / "a.mxliff").write_text(version_1("".join(units), PHRASE), encoding="utf-8")
    skipped = Counter()

    (pair,) = read_pairs([tmp_path / "a.mxliff"], skipped=skipped)

    assert (pair.japanese, pair.english) == ("<x1/>の<g2>本</g2>", "<g2>book</g2> of <x1/>")
    assert skipped == {"unreviewed machine translation": 1, "fuzzy or awaiting review": 1}
