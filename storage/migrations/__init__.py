"""Alembic's revisions of the format. Only a base of an older format makes anything import this.

A revision's id is its format's number, which a base keeps in SQLite's `user_version`.
"""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

FOLDER = Path(__file__).parent


def formats() -> list[int]:
    """The format numbers that have a revision, oldest first."""
    return sorted(int(script.revision) for script in ScriptDirectory(FOLDER).walk_revisions())


def upgrade(connection: Connection, current: int | None) -> None:
    """Bring a base of this format, or an empty file, up to date in the caller's transaction.

    Foreign keys must be off. To alter a table, Alembic drops it, and that would cascade.
    """
    config = configured(connection)
    command.stamp(config, "base" if current is None else str(current))
    command.upgrade(config, "head")
    connection.exec_driver_sql("DROP TABLE alembic_version")
    connection.exec_driver_sql(f"PRAGMA user_version = {formats()[-1]}")


def configured(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(FOLDER).replace("%", "%%"))
    return config
