import re
import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from alembic import command
from sqlalchemy import create_engine

from alignment.trees.tree import Tree, TreePair
from corpora.errors import DataError
from corpora.pair import Pair
from storage import migrations, schema
from storage.base import Base
from storage.corrections import Corrections, pair_subject
from storage.precedence import best_first
from storage.rows import Entry, Sentence

NOW = schema.FORMAT_VERSION
NEXT_REVISION = f"""
import sqlalchemy as sa
from alembic import op

revision, down_revision = "{NOW + 1}", "{NOW}"

def upgrade():
    op.create_table("notes", sa.Column("text", sa.Text))
    with op.batch_alter_table("pairs", recreate="always") as pairs:
        pairs.add_column(sa.Column("rating", sa.Integer))
"""


def query(path, statement):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute(statement).fetchall()


def definitions(path):
    """The clauses of each table and index, in any order."""
    rows = query(path, "SELECT name, sql FROM sqlite_master WHERE sql NOT NULL")
    return {
        name: set(re.split(r"\s*[,\n][,\s]*", sql[:-1].replace('"', "").strip()))
        for name, sql in rows
    }


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "a.ebmt"
    with closing(Base(path, is_draft=True)) as base, base.writing() as writer:
        writer.add([Entry(Pair("猫", "cat", added=True), (Sentence("猫", "cat", b"trees"),))])
    return path


@pytest.fixture
def upgrade_ebmt(tmp_path, monkeypatch):
    """Makes this the next ebmt, which has one more revision."""

    def upgrade_ebmt(script=NEXT_REVISION):
        folder = shutil.copytree(migrations.FOLDER, tmp_path / "100% new")
        (folder / "versions/next.py").write_text(script)
        monkeypatch.setattr(migrations, "FOLDER", folder)
        monkeypatch.setattr(schema, "FORMAT_VERSION", NOW + 1)

    return upgrade_ebmt


def test_the_revisions_give_exactly_the_schema(path, tmp_path):
    engine = create_engine(f"sqlite:///{tmp_path}/migrated")
    with engine.begin() as connection:
        migrations.upgrade(connection, None)
    engine.dispose()

    assert definitions(tmp_path / "migrated") == definitions(path)
    assert query(tmp_path / "migrated", "PRAGMA user_version") == [(NOW,)]


def test_an_older_base_is_migrated_when_opened_and_keeps_its_rows(path, upgrade_ebmt):
    upgrade_ebmt()

    with closing(Base(path)) as base, base.writing() as writer:
        assert writer.counts() == {"pairs": 1, "added": 1, "sentences": 1}
        writer.remove_ids([1])
        assert writer.counts()["sentences"] == 0  # Foreign keys are on again.

    assert query(path, "SELECT text, rating FROM notes, pairs") == []
    assert query(path, "PRAGMA user_version") == [(NOW + 1,)]


def test_a_migration_that_fails_half_way_changes_nothing(path, upgrade_ebmt):
    upgrade_ebmt(NEXT_REVISION + "    raise KeyboardInterrupt")
    before = path.read_bytes()

    with pytest.raises(KeyboardInterrupt):
        Base(path)

    assert path.read_bytes() == before


def test_of_many_that_open_an_older_base_at_once_one_migrates_it(path, upgrade_ebmt):
    upgrade_ebmt()

    with ThreadPoolExecutor(6) as threads:
        list(threads.map(lambda _: Base(path).close(), range(6)))

    assert query(path, "SELECT count(*) FROM sentences") == [(1,)]


def test_a_process_stops_using_a_base_that_a_newer_ebmt_has_migrated(path):
    with closing(Base(path)) as base:
        query(path, f"PRAGMA user_version = {NOW + 1}")

        with pytest.raises(DataError, match="Upgrade ebmt"), base.writing():
            pass


def test_opening_a_current_base_does_not_load_alembic(path):
    script = (
        "import sys, pathlib, storage.base; storage.base.Base(pathlib.Path(sys.argv[1])); "
        "print('alembic' in sys.modules)"
    )

    assert subprocess.check_output([sys.executable, "-c", script, path]) == b"False\n"


def test_format_2_gets_new_keys_and_keeps_the_order_of_its_added_pairs(tmp_path):
    texts = [("<Ctrl>を押す。", english) for english in ("Hit.", "Hit.", "Press.")]
    texts += [("<Delete>を押す。", "Erase.")]
    trees = [TreePair(Tree(ja, (), ()), Tree(en, (), ())) for ja, en in texts]
    engine = create_engine(f"sqlite:///{tmp_path}/old")
    with engine.begin() as connection:
        command.upgrade(migrations.configured(connection), "2")
        run = connection.exec_driver_sql
        run(f"PRAGMA application_id = {schema.APPLICATION_ID}")
        run("PRAGMA user_version = 2")
        for number, (pair, tree) in enumerate(zip(texts, trees, strict=True), 1):
            run("INSERT INTO pairs VALUES (?, 9, ?, ?, '', 'tm.tsv', 1, TRUE)", (number, *pair))
            run("INSERT INTO sentences VALUES (NULL, ?, 9, NULL, NULL, ?)", (number, tree.pack()))
        correction = pair_subject(trees[3]), '{"key": 9, "links": [], "marks": []}'
        run("INSERT INTO corrections VALUES ('pair', ?, ?)", correction)
    engine.dispose()

    with closing(Base(tmp_path / "old")) as base, base.reading() as reader:
        [found] = reader.exact_matches(["<Ctrl>を押す。"]).values()

        assert [p.english for p in best_first([s.pair for s in found])] == [
            "Press.",
            "Hit.",
            "Hit.",
        ]
        assert Corrections(reader).sentences() == [4]
        assert reader.files() == {"tm.tsv": False}
