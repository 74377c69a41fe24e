"""Roles, types, tables and indexes, one file an area in the folder 0001."""

from pathlib import Path

from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    for path in sorted(Path(__file__).with_name("0001").glob("*.sql")):
        op.get_bind().exec_driver_sql(path.read_text(encoding="utf-8"), execution_options={"no_parameters": True})
