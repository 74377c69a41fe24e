"""amber purge: confirmed, all or nothing, thorough, and proved afterwards."""

import json
import threading
import uuid
from pathlib import Path

import keyring
import pytest
from click.testing import CliRunner
from psycopg.conninfo import make_conninfo

import amber
from amber import server
from amber.ceremonies import database, purge
from amber.cli import main
from amber.genesis import create_brain
from amber.home import Home
from amber.housekeeper import background
from amber.keys import MASTER
from amber.postgres import open_connection, value
from amber.tenants import create_tenant
from amber_verifier import Fault, Unreadable, verify_receipt
from amber_verifier.cli import main as amber_verify
from tests import servers
from tests.bundles import export, faults, master_key, verify
from tests.test_genesis import Keychain


def run(home, *arguments, status=0, **options):
    result = CliRunner().invoke(
        main, ["--home", str(home.path), "purge", *arguments], catch_exceptions=False, **options
    )
    assert result.exit_code == status, result.output
    return result


def confirmed(home, status=0):
    return json.loads(run(home, "--confirm", purge.confirmation(home), "--json", status=status).stdout)


def left_in(home):
    return sorted(path.name.partition("-")[0] for path in home.path.iterdir() if path.suffix != ".lock")


def exists(server_dsn, database, brain):
    query = """SELECT EXISTS (SELECT FROM pg_database WHERE datname = %s),
                   EXISTS (SELECT FROM pg_roles WHERE starts_with(rolname, %s))"""
    with open_connection(server_dsn) as connection:
        return connection.execute(query, [database, f"amber_{brain[:8]}"]).fetchone()


def test_nothing_is_erased_without_the_words_the_master_key_or_from_an_agent_s_home(brain, master, tmp_path):
    for answer in ("y\n", "purge\n", "\n", ""):
        run(brain, status=1, input=answer)
    master.enroll("away", out=tmp_path / "agent")
    assert confirmed(Home(tmp_path / "agent"), status=1)["error"]["code"] == "key_missing"
    path = brain.keys.path(MASTER)
    path.rename(tmp_path / "offline")
    try:
        assert confirmed(brain, status=1)["error"]["code"] == "key_missing"
    finally:
        (tmp_path / "offline").rename(path)
    assert master.identity("away")


def test_no_agent_interface_reaches_it(admin):
    assert not value(admin, "SELECT count(*) FROM operation WHERE name ~ 'purge|restore|backup'")
    package = Path(amber.__file__).parent
    importers = [path for path in package.rglob("*.py") if "amber.ceremonies" in path.read_text()]
    assert {path.parent.name for path in importers} == {"ceremonies", "cli"}


def test_the_receipt_outlives_the_brain_and_its_checkpoints_cover_every_acknowledged_write(
    new_brain, server_dsn, tmp_path
):
    home, saved = new_brain(distributed=False), []
    settings, key = home.settings, master_key(home)
    create_tenant(home, "acme")
    (home.path / "notes.txt").write_text("mine")
    (tmp_path / "bundle").write_bytes(b"".join(export(home)))
    entries = verify(home).tenants[2].entries

    def write():
        with pytest.raises(amber.AmberError):
            while True:
                saved.append(memory.save(f"fact {len(saved)}"))

    with amber.connect(home, embed=False) as memory:
        saved.append(memory.save("first"))
        (writer := threading.Thread(target=write)).start()
        run(home, input=purge.confirmation(home) + "\n")
        writer.join()
    assert left_in(home) == ["notes.txt", "purged"]
    assert exists(server_dsn, settings.database, settings.brain) == (False, False)

    path = purge.receipt_path(home, settings.brain)
    receipt = verify_receipt(path.read_bytes(), key)
    assert (receipt.brain, receipt.erased) == (settings.brain, "database")
    assert [each.tenant for each in receipt.checkpoints] == ["_brain", "acme", "default"]
    assert receipt.checkpoints[2].size - entries - len(saved) in (0, 1)  # one may have lost its answer
    alone = CliRunner().invoke(amber_verify, [str(path), "--master", key.hex()])
    assert alone.exit_code == 0 and "purged the brain" in alone.output
    older = CliRunner().invoke(amber_verify, [str(tmp_path / "bundle"), "--master", key.hex(), "--receipt", str(path)])
    assert older.exit_code == 1 and "log_truncated" in older.output
    with pytest.raises(Fault):
        verify_receipt(path.read_bytes().replace(b"database", b"schemas"), key)


def test_in_a_database_of_the_user_s_only_amber_s_part_goes(server_dsn, tmp_path):
    home, name = Home(tmp_path), f"amber_test_{uuid.uuid4().hex[:12]}"
    dsn = make_conninfo(server_dsn, dbname=name)
    with open_connection(server_dsn) as connection:
        connection.execute(f"CREATE DATABASE {name} TEMPLATE template0 ENCODING 'UTF8'")
    try:
        servers.join_workers(server_dsn, dsn)
        create_brain(home, dsn)
        brain = home.settings.brain
        with open_connection(dsn) as connection:
            connection.execute("CREATE VIEW mine AS SELECT * FROM amber.operations()")
            assert "mine" in confirmed(home, status=1)["error"]["message"]
            connection.execute("DROP VIEW mine; CREATE TABLE orders AS SELECT 7 AS n")
            confirmed(home)
            assert value(connection, "SELECT n FROM orders") == 7
            assert not value(connection, "SELECT count(*) FROM pg_namespace WHERE nspname ~ '^amber'")
        assert exists(server_dsn, name, brain) == (True, False)
        assert create_brain(home, dsn) and home.settings.brain != brain
    finally:
        servers.drop_database(server_dsn, name)


def test_a_table_of_the_user_s_keeps_a_database_that_amber_made(new_brain):
    home = new_brain(distributed=False)
    dsn, key = home.admin_dsn(), master_key(home)
    with open_connection(dsn) as connection:
        connection.execute("CREATE TABLE mine AS SELECT '[1,2]'::amber_ext.vector AS v")
        assert verify_receipt(Path(confirmed(home)["receipt"]).read_bytes(), key).erased == "schemas"
        assert value(connection, "SELECT v::text FROM mine") == "[1,2]"


def test_keys_and_secrets_leave_the_keychain(new_brain, monkeypatch):
    keychain = Keychain()
    monkeypatch.setattr(keyring.core, "_keyring_backend", keychain)
    monkeypatch.setattr(keychain, "delete_password", lambda *name: keychain.items.pop(name))
    home = new_brain(distributed=False, keys="keychain")
    with amber.connect(home, embed=False) as memory:
        memory.store_secret("mail", "hunter2")
    assert len(keychain.items) == 5
    confirmed(home)
    assert keychain.items == {} and left_in(home) == ["purged"]


def test_a_crash_leaves_the_brain_whole_or_a_purge_that_finishes(new_brain, server_dsn, monkeypatch):
    home = new_brain(distributed=False)
    settings, key = home.settings, master_key(home)

    def crash_after(owner, name, *arguments):
        step = getattr(owner, name)
        with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
            patch.setattr(owner, name, lambda *given: (step(*given), 1 / 0))
            run(home, *arguments)

    crash_after(database, "drop_schemas", "--confirm", purge.confirmation(home))
    with pytest.raises(Unreadable, match="begun"):
        verify_receipt((home.path / "purge-intent.json").read_bytes(), key)
    with amber.connect(home, embed=False) as memory:
        memory.save("still here")
    entries = verify(home).tenants[1].entries
    assert faults(verify(home)) == {}
    run(home, status=1, input="\n")

    crash_after(purge, "_erase_tables", "--confirm", purge.confirmation(home))
    for step in ("_erase_database", "_drop_logins", "_check_gone", "write_private"):
        crash_after(purge, step)
    crash_after(type(home.keys), "delete")
    receipt = verify_receipt(Path(json.loads(run(home, "--json").stdout)["receipt"]).read_bytes(), key)
    assert receipt.checkpoints[1].size == entries
    assert left_in(home) == ["purged"] and exists(server_dsn, settings.database, settings.brain) == (False, False)


def test_an_embedded_brain_takes_its_server_and_housekeeper_with_it(tmp_path):
    home = Home(tmp_path)
    try:
        with amber.connect(home, embed=False) as memory:
            memory.save("tea")
        key = master_key(home)
        assert verify_receipt(Path(confirmed(home)["receipt"]).read_bytes(), key).erased == "server"
        assert left_in(home) == ["purged"] and not server.is_running(home.path) and not background.running(home)
    finally:
        background.stop(home)
        server.destroy(home.path)
