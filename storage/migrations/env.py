"""What Alembic runs for each command, on the connection that it was given."""

from alembic import context

from storage.schema import metadata

context.configure(
    context.config.attributes["connection"], target_metadata=metadata, render_as_batch=True
)
context.run_migrations()
