"""A backup is a ZIP file with every table's rows and no code, so it restores onto any server and either binding."""

import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from psycopg import sql

from amber.ceremonies.database import columns_by_table, table
from amber.errors import InvalidInput
from amber.postgres import Connection, snapshot, value

MANIFEST = "amber-backup.json"
MANIFEST_LIMIT = 1 << 20
CHUNK = 1 << 18
# Rows are written and read as text, which these settings would change.
PLAIN_TEXT = "SET LOCAL DateStyle = 'ISO'; SET LOCAL extra_float_digits = 3; SET LOCAL statement_timeout = 0"


@dataclass(frozen=True)
class Manifest:
    brain: str
    master_key: str
    made_at: str
    revision: str
    tables: dict[str, list[str]]


def back_up(dsn: str, file: IO[bytes]) -> Manifest:
    """One snapshot, while others write."""
    with snapshot(dsn) as connection:
        return write_backup(connection, file)


def write_backup(connection: Connection, file: IO[bytes]) -> Manifest:
    connection.execute(PLAIN_TEXT)
    [(brain, master_key)] = connection.execute("SELECT id::text, encode(master_key, 'hex') FROM amber_core.brain")
    made_at = datetime.now(UTC).isoformat(timespec="seconds")
    manifest = Manifest(brain, master_key, made_at, _revision(connection), columns_by_table(connection))
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(MANIFEST, json.dumps(asdict(manifest), indent=2))
        for name, columns in manifest.tables.items():
            # As a query: on Citus, a transaction that has copied a bare table deadlocks when it drops it.
            query = sql.SQL("COPY (SELECT {} FROM {}) TO STDOUT").format(_listed(columns), table(name))
            with connection.cursor().copy(query) as rows, archive.open(f"{name}.tsv", "w", force_zip64=True) as member:
                for row in rows:
                    member.write(row)
    return manifest


class Backup:
    def __init__(self, archive: ZipFile):
        self._archive = archive
        with archive.open(MANIFEST) as member:
            try:
                self.manifest = Manifest(**json.loads(member.read(MANIFEST_LIMIT)))
            except (TypeError, ValueError, RecursionError) as error:
                raise BadZipFile("its manifest cannot be read") from error

    def load(self, connection: Connection) -> None:
        """Into a newly installed schema. Indexes are made afterwards, which is many times quicker."""
        tables = columns_by_table(connection)
        if (self.manifest.revision, self.manifest.tables) != (_revision(connection), tables):
            hint = "Restore it with the version of Amber that made it, and then run: amber upgrade"
            raise InvalidInput("backup_unfit", "the backup's tables are not those of this version", hint)
        if missing := {f"{name}.tsv" for name in tables} - set(self._archive.namelist()):
            raise BadZipFile(f"it lacks {min(missing)}")
        connection.execute(PLAIN_TEXT)
        indexes = connection.execute(
            """SELECT indexrelid::regclass::text, pg_get_indexdef(indexrelid)
               FROM pg_index JOIN pg_class c ON c.oid = indrelid
               WHERE c.relnamespace = 'amber_core'::regnamespace AND NOT indisunique"""
        ).fetchall()
        for index, _ in indexes:
            connection.execute(f"DROP INDEX {index}")
        for name, columns in tables.items():
            query = sql.SQL("COPY {} ({}) FROM STDIN").format(table(name), _listed(columns))
            with connection.cursor().copy(query) as rows, self._archive.open(f"{name}.tsv") as member:
                while chunk := member.read(CHUNK):
                    rows.write(chunk)
        for _, definition in indexes:
            connection.execute(definition)


@contextmanager
def opened(path: Path) -> Iterator[Backup]:
    try:
        with ZipFile(path) as archive:
            if MANIFEST not in archive.namelist():
                raise BadZipFile("it has no manifest")
            yield Backup(archive)
    except (BadZipFile, EOFError, NotImplementedError, zlib.error) as error:
        hint = "Use a file that amber backup wrote. After a pg_restore of your own, run: amber restore --accept"
        raise InvalidInput("bad_backup", f"{path} is not a whole backup: {error}", hint) from error


def _revision(connection: Connection) -> str:
    return str(value(connection, "SELECT version_num FROM amber_core.alembic_version"))


def _listed(columns: list[str]) -> sql.Composed:
    return sql.SQL(", ").join(map(sql.Identifier, columns))
