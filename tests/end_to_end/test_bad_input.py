"""Bad data gets one line and exit code 1. A wrong call gets exit code 2. Nothing is lost."""

import gzip

import pytest

FILES = {
    "good.tsv": "猫がいる。\tThere is a cat.\n".encode(),
    "empty.tsv": b"",
    "english.tsv": b"cat\tchat\ndog\tchien\n",
    "sjis.tsv": "猫がいる。\tThere is a cat.\n".encode("cp932"),
    "cut.tsv.gz": gzip.compress("猫がいる。\tThere is a cat.\n".encode())[:-9],
    "broken.tmx": b"<tmx><body><tu>",
    "broken.xlf": b"<xliff><file>",
    "broken.docx": b"PK\3\4 not a zip",
    "broken.po": b'msgid "a\nnonsense',
    "picture.png": b"\x89PNG\r\n\x1a\n\0\0",
    "book.pdf": b"%PDF-1.4\n1 0 obj\n<< >>\n",
    "two-lines.txt": b"a\nb\n",
}
LONG = "長" * 200


@pytest.mark.parametrize(
    ("command", "named"),
    [
        ("build missing.tsv -b new.ebmt", "missing.tsv"),
        ("build empty.tsv -b new.ebmt", "empty.tsv"),
        ("build english.tsv -b new.ebmt", "english.tsv"),
        ("build sjis.tsv -b new.ebmt", "sjis.tsv:1"),
        ("build cut.tsv.gz -b new.ebmt", "cut.tsv.gz"),
        ("build broken.tmx -b new.ebmt", "broken.tmx"),
        ("build picture.png -b new.ebmt", "picture.png"),
        ("build good.tsv -b new.ebmt --dev empty.tsv", "empty.tsv"),
        ("build good.tsv -b nowhere/new.ebmt", "nowhere"),
        ("build good.tsv -b good.tsv --force", "not an example base"),
        ("build good.tsv -b bases --force", "bases"),
        ("build good.tsv -b new.ebmt --cache good.tsv", "good.tsv"),
        (f"build good.tsv -b {LONG}", LONG),
        ("build good.tsv", "--force"),
        ("build sjis.tsv --force", "--encoding"),
        ("rebuild -b missing.ebmt", "missing.ebmt"),
        ("translate 猫 -b missing.ebmt", "missing.ebmt"),
        ("translate 猫 -b bases", "bases"),
        (f"translate 猫 -b {LONG}", LONG),
        ("translate 猫 --glossary missing.tsv", "missing.tsv"),
        ("translate 猫 -o nowhere/out.txt", "nowhere"),
        ("translate 猫 -o bases", "bases"),
        ("translate -i missing.txt", "missing.txt"),
        ("translate -i bases", "bases"),
        ("translate -i picture.png", "picture.png"),
        ("translate -i broken.xlf -o out.xlf", "broken.xlf"),
        ("translate -i broken.docx -o out.docx", "broken.docx"),
        ("translate -i broken.po -o out.po", "broken.po"),
        ("add cat 猫", "Japanese, then English"),
        ("add missing.tmx", "missing.tmx"),
        ("add -i good.tsv -i sjis.tsv", "sjis.tsv:1"),
        ("remove 存在しない文", "存在しない文"),
        ("remove --origin missing.tsv", "missing.tsv"),
        ("export -o out.doc", "out.doc"),
        ("export -o bases/tiny.ebmt", "example base"),
        ("caps -o bases/tiny.ebmt", "example base"),
        ("eval empty.tsv", "empty.tsv"),
        ("eval good.tsv --against two-lines.txt", "two-lines.txt"),
    ],
    ids=lambda value: value[:50],
)
def test_bad_data_is_named_in_one_line_and_no_file_changes(
    run, tiny, tmp_path, monkeypatch, command, named
):
    monkeypatch.setenv("EBMT_BASE", str(tiny))
    for name, content in (FILES | {"stdin": b""}).items():
        (tmp_path / name).write_bytes(content)

    def files():
        return {path: path.is_dir() or path.read_bytes() for path in tmp_path.rglob("*")}

    before = files()

    assert named in run(*command.split()).complaint
    assert files() == before


@pytest.mark.parametrize(
    "command",
    [
        "build",
        "add 猫",
        "add 猫\udc82 cat",
        "remove",
        "translate 猫\udc82",
        "translate 猫 -i in.txt",
        "translate 猫 --caps some",
        "translate 猫 --alternatives -1",
        "translate --encoding klingon",
        "translate --encoding base64",
        "translate -i in.xlf",
        "translate -i in.po -o out.po --explain",
        "eval test.tsv --against out.txt --against-caps off",
    ],
    ids=ascii,
)
def test_a_wrong_call_exits_with_two(run, tiny, command):
    code, out, err = run(*command.split(), "--base", tiny)

    assert (code, out) == (2, "")
    assert "Error" in err
