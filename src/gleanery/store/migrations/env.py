"""Alembic runs this file to apply the revisions on the connection that `upgrade` hands it."""

from alembic import context

from gleanery.store.migrations import VERSION_TABLE

context.configure(connection=context.config.attributes["connection"], version_table=VERSION_TABLE)
context.run_migrations()
