"""Program messages and markup through the real engine."""

import re
import shutil
import subprocess

import polib
import pytest

CATALOGUE = r"""msgid ""
msgstr "Content-Type: text/plain; charset=UTF-8\nPlural-Forms: nplurals=2; plural=(n != 1);\n"

#, c-format
msgid "%sから%sを削除しました。"
msgstr ""

#, python-format
msgid "%sから%dを削除しました。"
msgstr ""

#, c-format
msgid "%sの12.5％が完了しました。"
msgstr ""

#, c-format
msgid "%d個のファイル"
msgid_plural "%d個のファイル"
msgstr[0] ""
msgstr[1] ""

#, c-format
msgid "\033[1m%.*s\033[0mを開けません: %m\a\n"
msgstr ""
"""


@pytest.mark.parametrize(
    ("japanese", "pattern"),
    [
        ("%sから%sを削除しました。", r"%2\$s from %1\$s"),
        ("{}から{}を削除しました。", r"\{1\} from \{0\}"),
        ("%sを%sに移動しました。", "%s to %s"),
        ("%sを開けません: %m", "%s.*: %m$"),
        ("{name}は%(n)d件のメッセージを受け取りました。", r"%\(n\)d messages"),
        ("{min}文字以上で入力してください。", r"at least \{min\} characters|characters or more"),
        ("価格は<b>1</b>,980円です。", "<b>1</b>,980 yen"),
        ("{name}さんは{n, plural, other {#件}}のメッセージを受け取りました。", "# message[^s]"),
        ("ファイル(&F)", "^&File$"),
        ("［設定］→［印刷］を選択します。", r"\[(Setting|Config)\w*\] → \[Print\w*\]"),
        ("<x1/>設定を保存します。<x2/>", "^<x1/>[^<]+<x2/>$"),
        ("10<sup>3</sup>個のファイルがあります。", "10<sup>3</sup> files"),
        ("価格は<s>1000</s>800円です。", "<s>1000</s> 800"),
        (
            "[Google](https://a.b)で[本](a.md)を探す。",
            r"(?=.*\[Google\]\(https://a.b\)).*\]\(a.md\)",
        ),
        (
            "{n, plural, other {#個のファイル}}を削除しました。",
            r"^\{n, plural, one \{.*# file\b.*\} other \{.*# files.*\}\}$",
        ),
    ],
)
def test_a_message_keeps_its_codes_in_their_roles(starter_translator, japanese, pattern):
    found = starter_translator.translate(japanese)

    assert re.search(pattern, found.text)
    assert [warning for warning in found.warnings if warning.kind == "code"] == []


@pytest.fixture
def filled(starter_translator, tmp_path):
    (tmp_path / "ja.po").write_text(CATALOGUE, "utf-8")
    starter_translator.translate_file(tmp_path / "ja.po", tmp_path / "en.po")
    return tmp_path / "en.po"


def test_a_catalogue_gets_positions_where_they_work_and_a_singular(filled):
    in_c, in_python, percent, plural, _ = polib.pofile(filled)

    assert "%2$s from %1$s" in in_c.msgstr
    assert re.findall(r"%\S", in_python.msgstr) == ["%s", "%d"]
    assert re.search("12.5(%%| percent) ", percent.msgstr)
    assert "code:" not in percent.tcomment
    assert plural.msgstr_plural == {0: "%d file", 1: "%d files"}


@pytest.mark.skipif(not shutil.which("msgfmt"), reason="gettext is not installed")
def test_gettext_accepts_the_format_strings_of_a_filled_catalogue(filled):
    command = ["msgfmt", "-c", "--use-fuzzy", "-o", filled.with_suffix(".mo"), filled]

    assert subprocess.run(command).returncode == 0
