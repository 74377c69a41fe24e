"""amber backup and amber restore, and a DBA's own pg_dump."""

import json
import subprocess
import uuid
import zipfile

import pytest
from click.testing import CliRunner
from psycopg.conninfo import make_conninfo

import amber
from amber import server
from amber.ceremonies import restore
from amber.cli import main
from amber.cli.common import BINDINGS
from amber.grants import Grant
from amber.home import Home
from amber.housekeeper import background, halts
from amber.housekeeper.service import checkpoint, housekeep
from amber.master import Master
from amber.postgres import open_connection, value
from amber.tenants import create_tenant
from tests import servers
from tests.bundles import AWKWARD, DETAILS, faults, verify


def command(home, *arguments, status=0):
    result = CliRunner().invoke(
        main, ["--home", str(home.path), *map(str, arguments), "--json"], catch_exceptions=False
    )
    assert result.exit_code == status, result.output
    found = json.loads(result.stdout)
    return found.get("error", found)


def texts(home):
    with amber.connect(home, embed=False) as memory:
        return sorted(hit.text for hit in memory.recall("tea").hits)


def save(home, text, **fields):
    with amber.connect(home, embed=False) as memory:
        return memory.save(text, **fields)


@pytest.fixture(scope="module")
def backed_up(new_brain, tmp_path_factory):
    """A brain that no test changes, with its backup and key file."""
    home, folder = new_brain(), tmp_path_factory.mktemp("backup")
    with amber.connect(home) as memory, Master(home) as master:
        master.enroll("sql", role=f"role_{uuid.uuid4().hex[:12]}")
        saved = memory.save(AWKWARD + " tea", **DETAILS)
        memory.outcome(memory.recall("tea").receipt, saved.id, 1)
    housekeep(home)
    command(home, "backup", folder / "backup", "--key-file", folder / "keys")
    return home, folder / "backup", folder / "keys"


@pytest.fixture
def elsewhere(server_dsn, tmp_path):
    """An empty home, and a database with no brain."""
    database = f"amber_test_{uuid.uuid4().hex[:12]}"
    servers.join_workers(server_dsn, make_conninfo(server_dsn, dbname=database))
    yield Home(tmp_path / "new"), make_conninfo(server_dsn, dbname=database)
    servers.drop_database(server_dsn, database)


def test_a_restore_over_a_brain_is_asked_for_keeps_what_it_replaces_and_shows_to_every_auditor(new_brain, tmp_path):
    home, file = new_brain(distributed=False), tmp_path / "backup"
    with Master(home) as master:
        master.enroll("leaver")
        master.enroll("robbed")
        master.enroll("away", out=tmp_path / "away")
        save(home, "tea before")
        before = checkpoint(home)
        save(home, "tea unsealed")
        command(home, "backup", file)
        save(home, "tea after")
        master.revoke("leaver")
        stolen = home.keys.load_key("default", "robbed")
        master.rotate("robbed")
        master.rotate("away", out=tmp_path / "away")
        master.rotate("housekeeper")
    create_tenant(home, "later")
    housekeep(home)
    after = checkpoint(home)
    assert command(home, "restore", file, status=1)["code"] == "brain_exists"
    assert len(texts(home)) == 3

    done = command(home, "restore", file, "--replace")
    assert texts(home) == ["tea before", "tea unsealed"]
    assert (done["lost_tenants"], done["revoked"]) == (["later"], [["default", "away"], ["default", "leaver"]])
    with Master(home) as master:
        assert master.identity("leaver")["revoked"] and master.identity("robbed")["public_key"] != stolen.public
    with amber.connect(home, agent="robbed", embed=False) as robbed:
        assert robbed.recall("tea").hits
    housekeep(home)
    record = verify(home, before, after, done["checkpoints"]["default"]).tenants[1]
    assert (record.ok, record.generation, record.given_up, len(record.discontinuities)) == (True, 2, 1, 1)
    assert faults(verify(home, after, resume=True)) == {"default": "cannot_resume"}

    again = command(home, "restore", done["replaced"], "--replace")
    assert len(texts(home)) == 3 and not halts(home)
    assert faults(verify(home, before, after, done["checkpoints"]["default"])) == {}
    assert "/default/3\n" in again["checkpoints"]["default"]


@pytest.mark.parametrize("binding", BINDINGS)
def test_a_copy_on_either_binding_has_the_same_rows_and_leaves_the_original_working(backed_up, elsewhere, binding):
    (original, file, keys), (home, dsn) = backed_up, elsewhere
    with open_connection(original.admin_dsn()) as connection:
        extension = {"plpython": "plpython3u"}.get(binding, binding)
        if not value(connection, "SELECT true FROM pg_available_extensions WHERE name = %s", extension):
            pytest.skip(f"the server has no {extension}")
        assert not value(connection, "SELECT count(*) FROM pg_sequences WHERE schemaname = 'amber_core'")
    command(home, "restore", file, "--dsn", dsn, "--key-file", keys, "--binding", binding)
    report = verify(home, checkpoint(original))
    assert report.ok and report.corpus_root == verify(original).corpus_root
    with amber.connect(home) as copy, amber.connect(original) as first:
        assert copy.recall("what does Bob drink?").hits == first.recall("what does Bob drink?").hits
    definitions = "SELECT array_agg(indexdef ORDER BY indexdef) FROM pg_indexes WHERE schemaname = 'amber_core'"
    definitions += " AND tablename <> 'route'"  # only Citus has that table
    with open_connection(dsn) as copy, open_connection(original.admin_dsn()) as first:
        assert value(copy, definitions) == value(first, definitions)
        assert value(copy, "SELECT binding FROM amber_core.brain") == binding


def test_a_brain_on_citus_is_not_replaced_where_it_stands(backed_up, server_dsn):
    if not servers.nodes(server_dsn):
        pytest.skip("the server has no Citus workers")
    assert "--dsn" in command(backed_up[0], "restore", backed_up[1], "--replace", status=1)["hint"]


def test_a_lost_machine_comes_back_on_a_fresh_embedded_server(backed_up, tmp_path):
    (original, file, _), home = backed_up, Home(tmp_path / "new")
    try:
        command(home, "restore", file, "--key-file", original.path)
        [role] = [login for login in home.settings.logins if login.startswith("role:")]
        with open_connection(home.dsn(role)) as connection:
            connection.execute("CALL amber.save('tea by SQL')")
        assert texts(home) == [AWKWARD + " tea", "tea by SQL"]
        assert faults(verify(home, checkpoint(original))) == {}
    finally:
        background.stop(home)
        server.destroy(home.path)


def test_a_backup_holds_no_key_of_the_home(backed_up):
    home, file, keys = backed_up
    with zipfile.ZipFile(file) as archive:
        everything = b"".join(archive.read(name) for name in archive.namelist())
    seeds = [json.loads(key)["seed"] for key in json.loads(keys.read_bytes())["keys"].values()]
    assert home.keys.load_key("", "master").seed in seeds
    assert not any(seed.encode() in everything for seed in seeds)


def edited(file, target, name, change):
    with zipfile.ZipFile(file) as source, zipfile.ZipFile(target, "w") as copy:
        for member in source.namelist():
            copy.writestr(member, change(source.read(member)) if member == name else source.read(member))
    return target


def test_what_cannot_be_restored_changes_nothing(backed_up, elsewhere, brain, tmp_path):
    (_, file, keys), (home, dsn) = backed_up, elsewhere
    (cut := tmp_path / "cut").write_bytes(file.read_bytes()[:-200])
    forged = edited(file, tmp_path / "forged", "memory.tsv", lambda rows: rows.replace(b"Bob", b"Eve"))
    for arguments, code in [
        ((cut, "--dsn", dsn, "--key-file", keys), "bad_backup"),
        ((file, "--dsn", dsn), "key_missing"),
        ((file, "--dsn", dsn, "--key-file", brain.path), "key_missing"),
        ((file, "--dsn", dsn, "--key-file", cut), "bad_key_file"),
        ((file, "--dsn", brain.admin_dsn(), "--key-file", keys, "--replace"), "brain_exists"),
        ((forged, "--dsn", dsn, "--key-file", keys), "backup_damaged"),
    ]:
        assert command(home, "restore", *arguments, status=1)["code"] == code
        assert [path.name for path in home.path.iterdir()] in ([], ["genesis.lock"])
    assert command(brain, "restore", file, "--key-file", keys, "--replace", status=1)["code"] == "home_in_use"
    command(home, "restore", forged, "--dsn", dsn, "--key-file", keys, "--even-if-damaged")
    assert faults(verify(home)) == {"default": "content_mismatch"}


def test_a_restore_that_dies_before_the_master_signs_is_finished_by_accept(new_brain, tmp_path, monkeypatch):
    home = new_brain(distributed=False)
    command(home, "backup", tmp_path / "backup")
    save(home, "tea")
    held = checkpoint(home)
    monkeypatch.setattr(restore, "start_generation", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        command(home, "restore", tmp_path / "backup", "--replace")
    monkeypatch.undo()
    assert faults(verify(home, held)) == {"default": "log_truncated"}
    with pytest.raises(amber.AmberError, match="signs nothing"):
        housekeep(home)
    command(home, "restore", "--accept")
    assert faults(verify(home, held)) == {} and not halts(home)


def test_a_plain_dump_restored_by_a_dba_verifies_and_goes_on(new_brain, server_dsn, tmp_path):
    home = new_brain(distributed=False)
    with Master(home) as master:
        master.enroll("ana", Grant())
    save(home, AWKWARD + " tea", **DETAILS)
    housekeep(home)
    held, dsn, programs = checkpoint(home), home.admin_dsn(), server.bin_dir(home.path)
    subprocess.run([programs / "pg_dump", "--create", "--format=custom", "--file", tmp_path / "dump", dsn], check=True)
    servers.drop_database(server_dsn, home.settings.database)
    subprocess.run(
        [programs / "pg_restore", "--create", "--exit-on-error", "-d", server_dsn, tmp_path / "dump"], check=True
    )
    save(home, "more tea")
    housekeep(home)
    assert len(texts(home)) == 2
    assert faults(verify(home, held)) == {} and verify(home).tenants[1].generation == 1
