"""`python -m storage.migrations "What changes"` drafts the revision that leads to `schema.py`."""

import sys

from alembic import command
from sqlalchemy import create_engine

from storage.migrations import configured
from storage.schema import FORMAT_VERSION

with create_engine("sqlite://").begin() as connection:
    config = configured(connection)
    command.upgrade(config, "head")
    command.revision(config, sys.argv[1], autogenerate=True, rev_id=str(FORMAT_VERSION))
