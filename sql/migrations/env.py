"""Alembic runs inside the caller's transaction, so a migration that dies leaves nothing behind."""

from alembic import context

context.configure(connection=context.config.attributes["connection"], version_table_schema="amber_core")
context.run_migrations()
