from pathlib import Path

import pytest

import ebmt

PAIRS = {
    "犬が猫を追った。": "The dog chased the cat.",
    "猫が魚を食べた。": "The cat ate the fish.",
    "学生が本を読んだ。": "The student read the book.",
    "先生は本を読まなかった。": "The teacher did not read the book.",
    "学生が来た。": "The student came.",
    "先生は来ましたか。": "Did the teacher come?",
    "雨が降ったので、犬は寝た。": "The dog slept because it rained.",
    "私は「はい」と言った。": 'I said "yes".',
    "ファイルを3個削除します。": "Deletes 3 files.",
    "ファイルを開きます。": "Opens the file.",
    "フォルダーを開きます。": "Opens the folder.",
    "東京で本を買った。": "I bought a book in Tokyo.",
}


@pytest.fixture(scope="session")
def base_of(tmp_path_factory):
    """Builds a base of `PAIRS` and any others, and gives its path."""

    def base_of(others=()):
        path = tmp_path_factory.mktemp("made") / "pairs.tsv"
        rows = (PAIRS | dict(others)).items()
        path.write_text("".join(f"{ja}\t{en}\n" for ja, en in rows), "utf-8")
        return Path(ebmt.build(path, path.with_suffix(".ebmt"), jobs=1).path)

    return base_of


@pytest.fixture(scope="session")
def small_base(base_of):
    return base_of()
