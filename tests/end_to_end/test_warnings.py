"""Warnings, wherever a translation goes."""

import json
import shutil
import subprocess
import sys

import polib
import pytest

import ebmt

FLIPPED, SOUND = "鍵は見つかりません。", "窓を閉めました。"
STORED = {FLIPPED: "The key was found.", SOUND: "I closed the window."}


@pytest.fixture(scope="module")
def base(_tiny, tmp_path_factory):
    path = shutil.copy(_tiny, tmp_path_factory.mktemp("warned"))
    with ebmt.Memory(path) as memory:
        for pair in STORED.items():
            memory.add(*pair)
    return path


@pytest.fixture(scope="module")
def translator(base):
    with ebmt.Translator(base) as translator:
        yield translator


def kinds(translation):
    return [warning.kind for warning in translation.warnings]


def test_a_faulty_exact_match_is_served_unchanged_with_its_warning(translator):
    found = translator.translate(SOUND + FLIPPED)

    assert (found.text, found.exact) == (f"{STORED[SOUND]} {STORED[FLIPPED]}", True)
    assert [kinds(sentence) for sentence in found.sentences] == [[], ["polarity"]]
    assert found.confidence < 0.5 < found.sentences[0].confidence == 1


@pytest.mark.parametrize(
    ("japanese", "english", "kind"),
    [
        ("箱が35個あります。", "There are 53 boxes.", "quantity"),
        ("%s を開きます。", "Opens it.", "code"),
        ("署名しなければなりません。", "You sign.", "modality"),
    ],
)
def test_each_grave_kind_holds_confidence(tiny, japanese, english, kind):
    with ebmt.Memory(tiny) as memory:
        memory.add(japanese, english)

    with ebmt.Translator(tiny) as translator:
        found = translator.translate(japanese)

    assert (found.text, kinds(found), found.confidence < 0.5) == (english, [kind], True)


def test_clauses_set_apart_by_a_space_are_matched_and_checked_as_sentences(translator):
    found = translator.translate(f"{SOUND[:-1]} {FLIPPED[:-1]}")

    assert found.text == f"{STORED[SOUND]} {STORED[FLIPPED]}"
    assert [kinds(sentence) for sentence in found.sentences] == [[], ["polarity"]]


def test_a_word_written_by_its_sound_is_a_warning(translator):
    (warning,) = translator.translate("ズヴォグニャ").warnings

    assert (warning.kind, warning.message) == ("unknown", "ズヴォグニャ is written by its sound")


@pytest.mark.parametrize(
    ("text", "expected"), [("안녕하세요", ["copied"]), ("Bonjour", ["copied"]), ("%s: 12", [])]
)
def test_a_copy_is_no_confident_translation(translator, text, expected):
    found = translator.translate(text)

    assert (found.text, found.copied, found.confidence, found.unknown) == (text, True, 0, [])
    assert kinds(found) == expected


def test_a_copied_line_leaves_the_confidence_of_the_others(translator):
    found = translator.translate(f"{SOUND}\n2024")

    assert (found.confidence, found.copied) == (1, False)


def test_stderr_names_each_line_that_has_a_warning_and_no_other(run, base):
    lines = [SOUND, "", FLIPPED, "PDF", *[SOUND] * 199, FLIPPED]

    code, _, err = run("translate", "-b", base, stdin="\n".join(lines))

    assert code == 0
    assert [line.split(": ")[:2] for line in err.splitlines()] == [
        ["line 3", "polarity"],
        ["line 204", "polarity"],
    ]


def test_a_jsonl_row_holds_its_warnings(run, base):
    _, out, err = run("translate", "-b", base, "--format", "jsonl", SOUND, FLIPPED)
    sound, flipped = map(json.loads, out.splitlines())

    assert (sound["warnings"], err) == ([], "")
    assert [(each["kind"], "ません" in each["message"]) for each in flipped["warnings"]] == [
        ("polarity", True)
    ]


def test_a_threshold_leaves_out_a_faulty_exact_match_but_no_copy(run, base):
    out = run("translate", "-b", base, "--min-confidence", 0.5, SOUND, FLIPPED, "PDF").out

    assert out.splitlines() == [STORED[SOUND], "", "PDF"]


def test_a_filled_file_has_the_warning_in_its_note_and_on_stderr(run, base, tmp_path):
    (tmp_path / "a.po").write_text(f'msgid "{FLIPPED}"\nmsgstr ""\n', "utf-8")

    err = run("translate", "-b", base, "-i", "a.po", "-o", "en.po").err

    (entry,) = polib.pofile(tmp_path / "en.po")
    assert (entry.msgstr, entry.fuzzy) == (STORED[FLIPPED], True)
    assert "exact match; polarity: " in (tmp_path / "en.po").read_text("utf-8")
    assert f'"{FLIPPED}": polarity: ' in err


def test_checking_an_exact_match_loads_nothing_slow(base):
    code = (
        "import sys, ebmt; assert ebmt.Translator(sys.argv[1]).translate(sys.argv[2]).warnings;"
        "print(*{'numba', 'spacy', 'alignment.parsers.ginza'} & set(sys.modules))"
    )

    assert subprocess.check_output([sys.executable, "-c", code, base, FLIPPED]).strip() == b""
