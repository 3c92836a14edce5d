import json
import re
import shutil
from collections import Counter

import pytest

import ebmt
from alignment.phrases import phrase_links
from alignment.trees.japanese import parse_japanese
from cap.chains import verb_phrases
from cap.marks import mark_of
from corpora.errors import DataError
from ebmt.workbench.corrections.ranking import Ranking
from ebmt.workbench.corrections.review import Review
from ebmt.workbench.reports.cap_list import list_caps
from storage.corrections import Corrections

PETS, PARIS = "ポチがタマを見た。", "パリで開かれた会議"
SWAPPED = {0: [2], 1: [0]}  # The aligner guesses that ポチ is Rex, from the word order.


def links(base, japanese):
    with Review(base) as review:
        return phrase_links(review.find(japanese)[0].trees)


def translated(base, text):
    with ebmt.Translator(base) as translator:
        return translator.translate(text)


def children(base):
    return {cap["child"]: cap for cap in list_caps(base)}


def test_a_corrected_link_and_a_rejected_cap_show_in_translations_after_a_rebuild(base, review):
    pet, conference = "私はタマを買った。", "大阪で開かれた会議"
    assert "Whiskers" in translated(base, pet).text
    assert translated(base, conference).omitted == ["開かれた"]

    review.correct(review.find(PETS)[0].id, SWAPPED)
    review.judge([cap["id"] for cap in list_caps(base, verb="開く")], "reject")
    ebmt.rebuild(base, jobs=1)

    assert "Rex" in translated(base, pet).text
    assert "conference held in Osaka" in translated(base, conference).text


def test_a_running_translator_stops_using_a_cap_as_soon_as_it_is_rejected(base, review):
    def caps_used(translator):
        sentence = translator.translate("大阪で開かれた会議").sentences[0]
        return [piece.cap for piece in sentence.derivation.pieces if piece.cap]

    with ebmt.Translator(base) as translator:
        assert caps_used(translator)
        review.judge([cap["id"] for cap in list_caps(base)], "reject")

        assert caps_used(translator) == []


def test_a_rejected_cap_is_not_brought_back_by_its_siblings(base, review):
    paris, text = children(base)["パリ"], "私はパリで開かれた会議を見た。"
    assert translated(base, text).omitted == ["開かれた"]

    review.judge([paris["id"]], "reject")

    assert translated(base, text).omitted == []
    assert translated(base, "大阪で開かれた会議").omitted == ["開かれた"]
    assert [cap["id"] for cap in list_caps(base, rejected=True)] == [paris["id"]]


def test_a_rejected_pattern_takes_in_later_caps_and_is_restored_as_it_was(base, review):
    paris = children(base)["パリ"]
    review.judge([paris["id"]], "reject")
    review.judge_patterns([paris["pattern_id"]], "reject")
    review.add("ドイツで開かれた会議", "a conference in Germany")
    ebmt.rebuild(base, jobs=1)

    assert translated(base, "大阪で開かれた会議").omitted == []
    assert "ドイツ" not in children(base)

    review.judge_patterns([paris["pattern_id"]], None)

    assert [cap["child"] for cap in list_caps(base, rejected=True)] == ["パリ"]
    assert "ドイツ" in children(base)


def test_a_rejected_pattern_holds_against_a_wider_one_but_not_a_narrower(starter_copy):
    def condensed(pattern_of_parent):
        caps = list_caps(starter_copy, verb="開く", context="P" if pattern_of_parent else "PC")
        chosen = Counter(cap["pattern_id"] for cap in caps).most_common(1)[0][0]
        review.judge_patterns([chosen], "reject")
        with review.base.reading() as reader:
            judged = Corrections(reader).judged(reader.caps())
        review.judge_patterns([chosen], None)
        return [bool(judged.matches(tree, general=True)) for tree in trees]

    trees = parse_japanese(["ペルーで開かれた会議", "ペルーで開かれた競技会"])
    with Review(starter_copy) as review:
        assert condensed(pattern_of_parent=True) == [False, True]
        assert condensed(pattern_of_parent=False) == [True, False]


def test_a_backgrounds_pattern_is_rejected_from_the_base_above_it(small, tmp_path):
    (tmp_path / "own.tsv").write_text("猫が鳴いた。\tThe cat mewed.\n", "utf-8")
    ebmt.build(tmp_path / "own.tsv", own := tmp_path / "own.ebmt", background=small, jobs=1)
    assert translated(own, "大阪で開かれた会議").omitted == ["開かれた"]

    with Review(own) as review:
        review.judge_patterns([children(small)["パリ"]["pattern_id"]], "reject")

    assert translated(own, "大阪で開かれた会議").omitted == []
    assert len(list_caps(own, with_background=True, rejected=True)) >= 4


def test_a_class_that_the_user_gives_decides_what_is_generalised(base, review):
    cap = children(base)["パリ"]
    assert cap["pattern"] == "X で開かれた会議 → conference in X"

    review.judge([cap["id"]], "PC")
    assert children(base)["パリ"]["pattern"] == "パリで開かれた会議 → conference in Paris"

    review.judge([cap["id"]], None)
    assert children(base)["パリ"] == cap


def test_marks_outlast_a_rebuild_and_a_phrase_that_is_no_vp_makes_no_cap(base, review):
    review.correct(review.find(PARIS)[0].id, marks={1: "not-vp"})
    review.correct(review.find("京都で開かれた祭り")[0].id, marks={1: "unsaid"})
    ebmt.rebuild(base, jobs=1)

    assert "パリ" not in children(base)
    assert verb_phrases(review.find(PARIS)[0].trees.japanese) == []
    assert links(base, "京都で開かれた祭り")[1] == []


def test_linking_an_unsaid_verb_takes_the_mark_away(review):
    pair = review.find(PETS)[0].id
    review.correct(pair, marks={2: "unsaid"})

    review.correct(pair, {2: [1]})

    assert mark_of(review.find(PETS)[0].trees.japanese.phrases[2]) == ""


def test_every_copy_of_a_repeated_pair_is_corrected(review):
    review.correct(review.find("私は本を買った。")[0].id, {0: []})

    copies = review.find("私は本を買った。")
    with review.base.reading() as reader:
        assert Corrections(reader).sentences() == [copy.sentence for copy in copies]
    assert [phrase_links(copy.trees)[0] for copy in copies] == [[], []]


def test_a_withdrawn_correction_leaves_the_pair_to_the_aligner(base, review):
    pair = review.find(PETS)[0]
    review.correct(pair.id, SWAPPED, {0: "vp"})

    review.withdraw(pair.id)

    assert review.find(PETS)[0].trees.japanese == pair.trees.japanese
    assert links(base, PETS) == phrase_links(pair.trees)


@pytest.mark.parametrize("name", ["out.tmx", "out.tsv"])
def test_corrections_survive_export_and_build(base, review, tmp_path, name):
    review.correct(review.find(PETS)[0].id, SWAPPED)
    review.judge([children(base)["パリ"]["id"]], "reject")

    review.export(tmp_path / name)
    ebmt.build(tmp_path / name, tmp_path / "new.ebmt", jobs=1)

    assert links(tmp_path / "new.ebmt", PETS) == [[2], [0], [1]]
    assert set(children(base)) == set(children(tmp_path / "new.ebmt")) >= {"インド"}
    assert "パリ" not in children(base)


def test_a_rejected_pattern_goes_with_an_export(base, review, small, tmp_path):
    pattern = children(base)["パリ"]["pattern_id"]
    review.judge_patterns([pattern], "reject")
    review.export(tmp_path / "out.tsv")

    with Review(shutil.copy(small, tmp_path / "other.ebmt")) as other:
        other.add_files([tmp_path / "out.tsv"])
        assert "パリ" not in children(other.base.path)
        other.judge_patterns([pattern], None)
        assert "パリ" in children(other.base.path)


def test_an_older_export_does_not_undo_a_later_change(base, review, tmp_path):
    cap = children(base)["パリ"]["id"]
    review.judge([cap], "reject")
    review.export(tmp_path / "out.tsv")
    review.judge([cap], None)

    ebmt.build(tmp_path / "out.tsv", base, force=True, jobs=1)

    assert "パリ" in children(base)


def test_adding_an_export_brings_its_corrections(review, small, tmp_path):
    review.correct(review.find(PETS)[0].id, SWAPPED)
    review.export(tmp_path / "out.tsv")
    other = tmp_path / "other.ebmt"
    other.write_bytes(small.read_bytes())

    with Review(other) as memory:
        memory.add_files([tmp_path / "out.tsv"])

        assert [phrase_links(each.trees) for each in memory.find(PETS)] == [[[2], [0], [1]]]


def test_a_damaged_companion_file_stops_the_build_and_is_named(review, tmp_path):
    review.export(tmp_path / "out.tsv")
    (tmp_path / "out.tsv.corrections").write_text('{"pairs": {"会議": 1}, "caps": {}}', "utf-8")

    with pytest.raises(DataError, match=r"out\.tsv\.corrections: not corrections"):
        ebmt.build(tmp_path / "out.tsv", tmp_path / "new.ebmt", jobs=1)


def test_no_word_of_a_corrected_pair_outlasts_its_removal_and_a_rebuild(base, review):
    review.correct(review.find(PARIS)[0].id, marks={1: "unsaid"})
    review.judge([children(base)["パリ"]["id"]], "C")

    review.remove(PARIS)
    ebmt.rebuild(base, jobs=1)

    with review.base.reading() as reader:
        stored = json.dumps(reader.all_corrections(), ensure_ascii=False)
        assert Corrections(reader).sentences() == []
    assert stored.isascii()
    assert not re.search("Paris|パリ".encode(), base.read_bytes(), re.IGNORECASE)


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        ({"links": {3: [0]}}, "no phrase J3"),
        ({"links": {0: [-1]}}, "no phrase E-1"),
        ({"marks": {0: "noun"}}, "not a mark"),
        ({"links": {2: [1]}, "marks": {2: "unsaid"}}, "both unsaid and linked"),
    ],
)
def test_an_impossible_correction_changes_nothing(review, edit, message):
    before = review.find(PETS)

    with pytest.raises(DataError, match=message):
        review.correct(before[0].id, **edit)

    assert review.find(PETS) == before


def test_a_wrong_translation_comes_first_and_a_corrected_pair_last(review):
    review.add("犬が川で泳いだ。", "Interest rates fell sharply.")
    wrong, corrected = review.find("犬が川で泳いだ。")[0].sentence, review.find(PETS)[0].sentence
    with review.base.reading() as reader:
        ranking, sentences = Ranking(reader), reader.sentence_ids()

    assert ranking.step(review.base) == 1
    ordered = ranking.ordered(sentences, {corrected})

    assert (ordered[0], ordered[-1]) == (wrong, corrected)


def test_correcting_the_starter_base_makes_the_users_own(default_starter, own_base):
    before = default_starter.read_bytes()

    with Review() as review:
        review.judge([list_caps()[0]["id"]], "reject")

    assert len(list_caps(own_base, with_background=True)) < len(list_caps(default_starter))
    assert default_starter.read_bytes() == before


def test_scoring_on_every_core_gives_what_scoring_in_steps_gives(starter, monkeypatch):
    monkeypatch.setattr("ebmt.workbench.corrections.ranking._CHUNK", 200)
    with Review(starter) as review:
        with review.base.reading() as reader:
            stepped, spread, sentences = Ranking(reader), Ranking(reader), reader.sentence_ids()
        stepped.step(review.base)
        spread.score_all(review.base, sentences[:300], lambda share: None)

    assert spread.scores == stepped.scores != {}
