"""The second format."""

import json

import sqlalchemy as sa
from alembic import op

revision = "3"
down_revision = "2"

_FEATURES = {
    "scorer": "joint_model",
    "silence": "unaligned_model",
    "leaning": "unaligned_english",
}


def upgrade() -> None:
    _rename_models_and_features()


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
