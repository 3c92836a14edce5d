"""The second format."""

import json
import time

import sqlalchemy as sa
from alembic import op

from alignment.trees.tree import TreePair
from storage.corrections import pair_subject
from storage.rows import text_key

revision = "3"
down_revision = "2"

_FEATURES = {
    "scorer": "joint_model",
    "echoed_word": "fuzzy_word",
    "echoed_phrase": "fuzzy_ngrams",
    "silence": "unaligned_model",
    "leaning": "unaligned_english",
}


def upgrade() -> None:
    _rename_models_and_features()
    _add_dates_and_units()
    _add_files()
    _renew_keys()


def _add_dates_and_units() -> None:
    """Added pairs get dates a second apart, up to the present, so that the latest still wins."""
    op.add_column("pairs", sa.Column("date", sa.Integer(), nullable=False, server_default="0"))
    op.add_column("pairs", sa.Column("number", sa.Integer()))
    op.add_column("pairs", sa.Column("unit", sa.Text()))
    dated = "UPDATE pairs SET date = :now + id - (SELECT max(id) FROM pairs) WHERE added"
    op.execute(sa.text(dated).bindparams(now=int(time.time())))
    op.create_table(
        "unused",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("key", sa.Integer(), nullable=False, index=True),
        sa.Column("japanese", sa.Text(), nullable=False),
        sa.Column("english", sa.Text(), nullable=False),
        sa.Column("origin", sa.Text(), nullable=False),
        sa.Column("added", sa.Boolean(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("unit", sa.Text(), nullable=False),
    )


def _add_files() -> None:
    op.create_table(
        "files",
        sa.Column("origin", sa.Text(), primary_key=True),
        sa.Column("removed", sa.Boolean(), nullable=False),
    )
    op.execute("INSERT INTO files SELECT DISTINCT origin, FALSE FROM pairs WHERE line")


def _renew_keys() -> None:
    """Format 2 compared texts in another way: it took <Ctrl> for a tag, for one."""
    run = op.get_bind().exec_driver_sql
    corrected = {
        subject: correction
        for subject, value in run("SELECT subject, value FROM corrections WHERE kind = 'pair'")
        if (correction := json.loads(value))
    }
    for number, key, japanese in run("SELECT id, key, japanese FROM pairs").all():
        if key != (new := text_key(japanese)):
            run("UPDATE pairs SET key = ? WHERE id = ?", (new, number))
    texts = "SELECT s.id, s.key, coalesce(s.japanese, p.japanese) FROM sentences s JOIN pairs p"
    for number, key, japanese in run(f"{texts} ON p.id = s.pair").all():
        if key == (new := text_key(japanese)):
            continue
        run("UPDATE sentences SET key = ? WHERE id = ?", (new, number))
        trees = run("SELECT trees FROM sentences WHERE id = ?", (number,)).scalar_one()
        if corrected and (subject := pair_subject(TreePair.unpack(trees))) in corrected:
            value = json.dumps(corrected[subject] | {"key": new})
            run("UPDATE corrections SET value = ? WHERE subject = ?", (value, subject))


def _rename_models_and_features() -> None:
    op.execute("UPDATE models SET model = 'joint' WHERE model = 'scorer'")
    op.execute("UPDATE models SET name = 'outputs' WHERE model = 'joint' AND name = 'verdicts'")
    op.execute("DELETE FROM models WHERE model = 'documents'")
    # Its coefficients were for other features. The shipped ones serve until the base is tuned.
    op.execute("DELETE FROM settings WHERE name = 'confidence'")
    connection = op.get_bind()
    stored = connection.scalar(sa.text("SELECT value FROM settings WHERE name = 'weights'"))
    if weights := json.loads(stored or "null"):
        renamed = {_FEATURES.get(name, name): weight for name, weight in weights.items()}
        update = sa.text("UPDATE settings SET value = :value WHERE name = 'weights'")
        connection.execute(update, {"value": json.dumps(renamed)})
