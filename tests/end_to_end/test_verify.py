import json

import pytest

import ebmt

SOUND = "猫が魚を食べた。\tThe cat ate the fish.\n"
FAULTY = {
    "polarity": "値は増えません。\tThe value increases.\n",
    "modality": "ファイルを削除できます。\tYou must delete the file.\n",
    "quantity": "価格は2万5,000円です。\tThe price is 20,000 yen.\n",
    "code": "%s を開きます。\tOpens.\n",
    "omission": "彼は図書館で新聞を読んだ。\tHe read a newspaper.\n",
    "addition": "彼は手紙を書いた。\tHe wrote a letter during the heavy storm.\n",
    "conflict": "猫が魚を食べた。\tA cat ate a fish.\n",
}
FLIPPED = "値は増えません。", "The value increases."
DRAFTS = {
    "a.po": '#, fuzzy\nmsgid "{}"\nmsgstr "{}"\n',
    "a.xlf": '<xliff version="1.2"><file source-language="ja" target-language="en"><body>\n'
    '<trans-unit id="1"><source>{}</source><target state="new">{}</target></trans-unit>\n'
    "</body></file></xliff>",
    "a.tmx": '<tmx version="1.4"><body>\n<tu creationid="MT!"><tuv xml:lang="ja"><seg>{}</seg>'
    '</tuv><tuv xml:lang="en"><seg>{}</seg></tuv></tu></body></tmx>',
    "a.jsonl": '\n{{"source": "{}", "text": "{}", "confidence": 1, "unknown": [], "omitted": []}}',
}


@pytest.fixture
def write(tmp_path):
    def write(name, text):
        (tmp_path / name).write_text(text, "utf-8")
        return tmp_path / name

    return write


def test_each_kind_of_fault_is_reported_on_its_line(run, write, starter):
    file = write("a.tsv", SOUND + "".join(FAULTY.values()))
    outcome = run("verify", file, "--base", starter, "--format", "json")
    rows = json.loads(outcome.out)
    assert outcome.code == 1
    assert {tuple(row) for row in rows} == {("line", "kind", "message")}
    assert {(row["line"], row["kind"]) for row in rows} == set(enumerate(FAULTY, 2))


def test_a_sound_file_passes_with_no_base_of_the_users(run, write, default_starter):
    assert run("verify", write("a.tsv", SOUND))[:2] == (0, "")
    assert run("verify", "a.tsv", "--format", "json")[:2] == (0, "[]\n")


def test_the_table_names_the_file_when_there_are_several(run, write, starter):
    write("a.tsv", SOUND)
    write("b.tsv", FAULTY["polarity"])
    _, row = run("verify", "a.tsv", "b.tsv", "--base", starter).out.splitlines()
    assert row.split()[:3] == ["b.tsv:1", "polarity", "値は増えません。"]


@pytest.mark.parametrize("name", DRAFTS)
def test_drafts_are_checked(name, write, starter):
    (finding,) = ebmt.verify(write(name, DRAFTS[name].format(*FLIPPED)), starter)
    assert (finding.line, finding.kind, finding.pair.english) == (2, "polarity", FLIPPED[1])


def test_the_glossary_is_held_to(run, write, starter):
    write("terms.tsv", "猫\tkitty\n")
    outcome = run("verify", write("a.tsv", SOUND), "--base", starter, "--glossary", "terms.tsv")
    assert outcome.code == 1
    assert '"kitty"' in outcome.out
    assert [f.kind for f in ebmt.verify("a.tsv", starter, glossary={"猫": "kitty"})] == ["glossary"]


def test_only_a_cap_excuses_an_unsaid_verb(write, starter):
    licensed = "東京で開かれた会議\tA conference in Tokyo\n"
    unlicensed = "東京で中止された会議\tA conference in Tokyo\n"
    (finding,) = ebmt.verify(write("a.tsv", licensed + unlicensed), starter)
    assert (finding.line, finding.message) == (2, "the English seems to leave out 中止")


def test_a_file_with_nothing_to_check_does_not_pass(run, write, starter):
    file = write("a.po", 'msgid "保存"\nmsgstr ""\n')
    assert "no translations to check" in run("verify", file, "--base", starter).complaint
