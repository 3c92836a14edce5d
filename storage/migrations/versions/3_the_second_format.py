"""The second format."""

import json
from collections.abc import Callable
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "3"
down_revision = "2"

_FEATURES = {
    "scorer": "joint_model",
    "echoed_word": "fuzzy_word",
    "echoed_phrase": "fuzzy_ngrams",
    "silence": "unaligned_model",
    "leaning": "unaligned_english",
}
_CONFIDENCE = (  # Format 2 kept these coefficients as a list.
    "language_model class_model joint_model fuzzy_word fuzzy_ngrams jump unseen_words "
    "unaligned_english order unaligned_model dropped forward backward lexical_forward "
    "lexical_backward similarity example join dictionary romanised words rivals word_length "
    "length_ratio plan_entropy jump_entropy match match_squared score log_length literals "
    "inflected intercept "
).split()


def upgrade() -> None:
    _rename_models_and_features()


def _rename_models_and_features() -> None:
    op.execute("UPDATE models SET model = 'joint' WHERE model = 'scorer'")
    op.execute("UPDATE models SET name = 'outputs' WHERE model = 'joint' AND name = 'verdicts'")
    _change_setting("weights", lambda old: {_FEATURES.get(n, n): old[n] for n in old})
    _change_setting("confidence", lambda old: dict(zip(_CONFIDENCE, old, strict=True)))


def _change_setting(name: str, change: Callable[[Any], Any]) -> None:
    connection, named = op.get_bind(), {"name": name}
    stored = connection.scalar(sa.text("SELECT value FROM settings WHERE name = :name"), named)
    if old := json.loads(stored or "null"):
        update = sa.text("UPDATE settings SET value = :value WHERE name = :name")
        connection.execute(update, named | {"value": json.dumps(change(old))})
