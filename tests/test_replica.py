"""A DBA verifies and exports from a streaming replica, which takes no writes."""

import subprocess
import sys
import time
from pathlib import Path

import pytest
from psycopg.conninfo import conninfo_to_dict, make_conninfo

import amber
from amber import server
from amber.housekeeper.service import checkpoint, housekeep
from amber.postgres import open_connection, value
from amber.verification import verify


@pytest.fixture(scope="module")
def primary(new_brain):
    return new_brain(distributed=False)


@pytest.fixture(scope="module")
def replica(request, primary, server_dsn, tmp_path_factory):
    """Where a standby of the test server listens. It is run as another home's embedded server."""
    if request.config.getoption("--dsn"):
        pytest.skip("only the embedded server can be copied and started here")
    home = tmp_path_factory.mktemp("replica")
    (home / "server").mkdir()
    (home / "server/password").write_text(conninfo_to_dict(server_dsn)["password"])
    backup = [server.bin_dir(home) / "pg_basebackup", "--write-recovery-conf", "--checkpoint=fast", "--no-sync"]
    subprocess.run([*backup, "--dbname", server_dsn, "--pgdata", home / "server/data"], check=True)
    yield conninfo_to_dict(server.ensure_running(home))["host"]
    server.destroy(home)


def caught_up(primary, replica):
    with open_connection(primary.admin_dsn()) as ahead, open_connection(on(replica, primary.admin_dsn())) as behind:
        position = value(ahead, "SELECT pg_logical_emit_message(false, 'test', '', flush => true)")
        deadline = time.monotonic() + 30
        while not value(behind, "SELECT pg_last_wal_replay_lsn() >= %s::pg_lsn", position):
            assert time.monotonic() < deadline
            time.sleep(0.01)


def on(replica, dsn):
    return make_conninfo(dsn, host=replica)


def run(command, *arguments):
    return subprocess.run([Path(sys.executable).with_name(command), *arguments], capture_output=True, text=True)


def test_both_verifiers_work_from_a_replica_and_see_a_tamper_arrive(primary, replica, tmp_path):
    with amber.connect(primary) as memory:
        saved = memory.save("Bob drinks green tea")
        memory.outcome(memory.recall("tea").receipt, saved.id, +1)
    housekeep(primary, ["*"])
    (tmp_path / "checkpoint").write_text(checkpoint(primary, "default"))
    auditor = on(replica, primary.dsn("auditor"))

    def verdicts():
        caught_up(primary, replica)
        with open_connection(auditor) as connection:
            assert value(connection, "SELECT pg_is_in_recovery()")
            assert value(connection, "SELECT ok FROM amber.verify_cognitive_weight_chain(%s)", saved.id)
            in_sql = value(connection, "SELECT bool_and(ok) FROM amber.verify_ledger()")
        bundle = tmp_path / "bundle"
        exported = run("amber", "--home", primary.path, "export", bundle, "--dsn", on(replica, primary.admin_dsn()))
        assert exported.returncode == 0, exported.stderr
        trusted = ["--master", primary.settings.master_key, "--checkpoint", tmp_path / "checkpoint"]
        return in_sql, run("amber-verify", bundle, *trusted).returncode

    assert verdicts() == (True, 0)
    assert verify(primary, dsn=on(replica, primary.admin_dsn())).ok
    with open_connection(primary.admin_dsn()) as admin:
        admin.execute("UPDATE amber_core.memory SET text = 'Bob drinks coffee' WHERE id = %s", [saved.id])
    assert verdicts() == (False, 1)
