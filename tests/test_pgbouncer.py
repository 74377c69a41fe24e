"""Everything through PgBouncer in transaction mode, where a client never keeps a server session."""

import shutil
import subprocess
import tempfile
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from click.testing import CliRunner
from psycopg.conninfo import conninfo_to_dict, make_conninfo

import amber
from amber.cli import main
from amber.home import Home
from amber.postgres import open_connection, value
from amber.server import account
from tests import servers

PGBOUNCER = shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")
pytestmark = pytest.mark.skipif(not PGBOUNCER, reason="PgBouncer is not installed")

CONFIGURATION = """
[databases]
* = host={host} port={port}
[pgbouncer]
unix_socket_dir = {folder}
auth_type = scram-sha-256
auth_file = {folder}/users
auth_user = {user}
pool_mode = transaction
default_pool_size = 3
server_round_robin = 1
"""


@pytest.fixture(scope="module")
def pooled_dsn(server_dsn):
    server = {"port": 5432, "password": "unused", **conninfo_to_dict(server_dsn)}
    owner = account.for_server()
    with tempfile.TemporaryDirectory(dir="/tmp") as name:
        folder = Path(name)
        (folder / "users").write_text('"{user}" "{password}"\n'.format(**server))
        (folder / "ini").write_text(CONFIGURATION.format(folder=folder, **server))
        owner.take(folder)
        identity = {"user": owner.uid, "group": owner.gid} if account.is_root() else {}
        with subprocess.Popen([PGBOUNCER, "--quiet", folder / "ini"], **identity) as pooler:
            while not (folder / ".s.PGSQL.6432").exists():
                assert pooler.poll() is None
                time.sleep(0.01)
            yield make_conninfo(**server | {"host": name, "port": 6432})
            pooler.kill()


@pytest.fixture(scope="module")
def home(server_dsn, pooled_dsn, tmp_path_factory):
    home, database = Home(tmp_path_factory.mktemp("pooled")), f"amber_test_{uuid.uuid4().hex[:12]}"
    servers.join_workers(server_dsn, make_conninfo(server_dsn, dbname=database))
    run(home, "init", "--dsn", make_conninfo(pooled_dsn, dbname=database))
    yield home
    servers.drop_database(server_dsn, database)


def run(home, *arguments):
    result = CliRunner().invoke(main, ["--home", str(home.path), *map(str, arguments)], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def test_more_clients_than_sessions_each_get_their_own_answers(home):
    with amber.connect(home) as memory, ThreadPoolExecutor(8) as pool:

        def save_and_recall(n):
            saved = memory.save(f"Parcel ZX-{n} is on shelf {n}", space=f"depot{n % 4}")
            return memory.recall(f"ZX-{n}", space=f"depot{n % 4}").hits[0].id == saved.id

        assert all(pool.map(save_and_recall, range(1000, 1040)))


def test_a_bound_role_saves_and_recalls(home):
    role = f"role_{uuid.uuid4().hex[:12]}"
    run(home, "enroll", "ana", "--role", role)
    with open_connection(home.dsn(f"role:{role}")) as connection:
        connection.execute("CALL amber.save('Bob drinks green tea')")
        ticket = connection.execute("CALL amber.recall('what does Bob drink?')").fetchone()[1]
        assert value(connection, "SELECT text FROM amber.hits(%s)", ticket) == "Bob drinks green tea"


def test_administration_works_and_leaves_no_lock_or_setting_behind(home, tmp_path):
    run(home, "tenant", "create", "acme")
    for command in (["upgrade"], ["housekeep", "--once"], ["status"], ["export", tmp_path / "bundle"], ["verify"]):
        run(home, *command)
    with open_connection(home.admin_dsn()) as connection:
        locks = """SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND objsubid < 3
                   AND database = (SELECT oid FROM pg_database WHERE datname = current_database())"""
        assert value(connection, locks) == 0
    for dsn in (home.admin_dsn(), home.dsn("auditor"), home.dsn("housekeeper")):
        with open_connection(dsn) as connection:
            changed = """SELECT array_agg(name) FROM pg_settings WHERE source = 'session' AND setting <> reset_val
                         AND name NOT IN ('application_name', 'client_encoding', 'DateStyle', 'TimeZone')"""
            assert [value(connection, changed) for _ in range(3)] == [None] * 3
