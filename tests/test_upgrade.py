"""amber upgrade: all or nothing, under load, and to the same database as a fresh genesis makes."""

import shutil
import threading

import pytest

import amber
from amber import schema
from amber.client.database import submit
from amber.client.envelope import Payload
from amber.errors import Unavailable
from amber.postgres import open_connection, value

DESCRIPTIONS = (
    """SELECT pg_get_functiondef(oid), proowner::regrole::text, proacl::text, obj_description(oid, 'pg_proc')
       FROM pg_proc WHERE pronamespace::regnamespace::text IN ('amber', 'amber_core', 'amber_here')""",
    """SELECT relname, relowner::regrole::text, relacl::text, attname, format_type(atttypid, atttypmod), attnotnull
       FROM pg_class JOIN pg_attribute ON attrelid = oid
       WHERE relnamespace = 'amber_core'::regnamespace AND attnum > 0 AND relkind IN ('r', 'c')""",
    "SELECT indexdef FROM pg_indexes WHERE schemaname = 'amber_core'",
    *(f"SELECT t::text FROM amber_core.{table} t" for table in ("operation", "refusal", "setting", "alembic_version")),
)


def description(home):
    with open_connection(home.admin_dsn()) as connection:
        return [set(connection.execute(query)) for query in DESCRIPTIONS]


def upgrade(home):
    with schema.installed(home.admin_dsn()):
        pass


@pytest.fixture
def other_version(tmp_path, monkeypatch):
    """A copy of the SQL, which Amber takes for its own until `monkeypatch.undo()`."""
    monkeypatch.setattr(schema, "SQL", shutil.copytree(schema.SQL, tmp_path / "sql"))
    return schema.SQL


def test_an_upgraded_database_equals_a_fresh_one(brain, new_brain, other_version, monkeypatch):
    (other_version / "functions/gate/lock_key.sql").write_text(
        """CREATE FUNCTION retired() RETURNS integer LANGUAGE sql AS 'SELECT 1';
           CREATE FUNCTION lock_key(p_tenant text, p_name text) RETURNS bigint LANGUAGE sql AS 'SELECT 1'"""
    )
    (other_version / "catalog/old.sql").write_text("INSERT INTO refusal VALUES ('retired', '22023', 'gone', 'gone')")
    old = new_brain()
    monkeypatch.undo()
    assert description(old) != description(brain)
    upgrade(old)
    assert description(old) == description(brain)


def test_a_migration_that_dies_half_way_leaves_no_change_and_no_lock(brain, memory, other_version):
    before = description(brain)
    (other_version / "migrations/versions/9999_dies.py").write_text(
        f"""from alembic import op
revision, down_revision = "9999", "{next(iter(before[-1]))[0].strip("()")}"
def upgrade():
    op.execute("ALTER TABLE identity ADD COLUMN nickname text")
    op.execute("SELECT pg_terminate_backend(pg_backend_pid())")
"""
    )
    with pytest.raises(Unavailable):
        upgrade(brain)
    assert description(brain) == before
    assert memory.get(memory.save("Still here").id).text == "Still here"


def test_an_older_amber_leaves_a_newer_database_alone(brain, other_version):
    (other_version / "migrations/versions/0001_first.py").write_text('revision, down_revision = "0000", None')
    with pytest.raises(Unavailable, match="later version"):
        upgrade(brain)


def test_an_open_transaction_makes_an_upgrade_give_up(brain, memory, closing, monkeypatch):

    monkeypatch.setattr(schema, "LOCK_SECONDS", 0.05)
    client = closing(open_connection(brain.dsn()))
    with client.transaction():
        submit(client, memory.sign("spaces", Payload.of({})))
        with pytest.raises(Unavailable, match="brain_busy"):
            upgrade(brain)


def test_clients_lose_nothing_and_see_no_error_during_an_upgrade(memory, cli, admin, tenant):
    saved, failures, done = [], [], threading.Event()

    def work(worker):
        try:
            while not done.wait(0.01):
                saved.append(memory.save(f"Note {len(saved)} of worker {worker}").id)
                assert memory.recall("note").hits
        except (amber.AmberError, AssertionError) as error:
            failures.append(error)

    memory.recall("warm up")
    workers = [threading.Thread(target=work, args=[n]) for n in range(3)]
    for worker in workers:
        worker.start()
    try:
        for _ in range(2):
            assert cli("upgrade", "--json").json["rules"] == schema.fingerprint()
    finally:
        done.set()
        for worker in workers:
            worker.join()
    assert failures == []
    kept = value(admin, "SELECT count(*) FROM standing WHERE tenant = %s AND space = 'default'", tenant)
    assert kept == len(set(saved)) > 0
