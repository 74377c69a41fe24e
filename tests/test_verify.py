import threading
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest
from click.testing import CliRunner

import amber
from amber.cli import main
from amber.errors import AmberError
from amber.export import bundle_lines
from amber.housekeeper.service import checkpoint, housekeep, start_generation
from amber.postgres import open_connection, value
from amber.verification import rebuild, verify
from amber_verifier import verify_bundle
from tests import servers


@pytest.fixture(scope="module")
def brain(new_brain):
    """One of its own, since these tests verify every tenant; each leaves it sound."""
    return new_brain()


@pytest.fixture
def superuser(brain, tenant, closing):
    return closing(servers.beside(brain.admin_dsn(), tenant))


@pytest.fixture
def auditor(brain, closing):
    return closing(open_connection(brain.dsn("auditor")))


def finding(auditor, tenant, **options):
    names = "".join(f", {name} => %s" for name in options)
    query = f"SELECT reason, entry::text FROM amber.verify_ledger(%s{names}) WHERE tenant = %s"
    return auditor.execute(query, [tenant, *options.values(), tenant]).fetchone()


def test_an_auditor_verifies_read_only_and_reads_no_content(tenant, memory, auditor):
    memory.save("Bob drinks green tea")
    auditor.execute("SET default_transaction_read_only = on")
    assert finding(auditor, tenant) == (None, None)
    for query in ("SELECT text FROM amber_core.memory", "SELECT amber.rebuild('default')"):
        with pytest.raises(psycopg.errors.InsufficientPrivilege):
            auditor.execute(query)


def test_the_two_agree_on_every_memory_and_on_the_root(brain, tenant, memory, admin):
    saved = memory.save("Bob drinks green tea")
    memory.outcome(memory.recall("tea").receipt, saved.id, 1)
    housekeep(brain, [tenant])
    records = []
    key = bytes.fromhex(brain.settings.master_key)
    report = verify_bundle(bundle_lines(admin, content=False), key, on_memory=records.append, cores=1)

    query = "SELECT tenant, memory::text, ok, weight, transitions, head, reason, entry::text"
    assert admin.execute(f"{query} FROM amber.verify_all_cognitive_weight_chains()").fetchall() == records
    assert [record.transitions for record in records if record.memory == saved.id] == [1]
    assert value(admin, "SELECT amber.corpus_proof_root()") == report.corpus_root


def test_the_command_names_damage_and_rebuild_mends_it(memory, superuser, cli):
    saved = memory.save("Bob drinks green tea")
    assert cli("verify", "--json").json["parity"]

    superuser.execute("DELETE FROM standing WHERE id = %s", [saved.id])
    failed = cli("verify", status=1).stdout
    assert saved.receipt.id in failed and "amber rebuild" in failed and "disagree" not in failed
    assert "Verified" in cli("rebuild").stdout
    assert memory.recall("tea", k=1).hits[0].id == saved.id


def test_a_lost_search_index_is_found_and_rebuilt(brain, tenant, memory, superuser, auditor):
    saved = memory.save("The locker code is ZX-4471")
    superuser.execute("DELETE FROM cue WHERE tenant = %s", [tenant])
    assert finding(auditor, tenant) == ("projection_damaged", None)
    rebuild(brain, [tenant])
    assert finding(auditor, tenant) == (None, None)
    assert memory.recall("ZX-4471", k=1).hits[0].id == saved.id


def test_rebuilding_launders_neither_a_text_nor_an_entry(brain, tenant, memory, superuser):
    saved = memory.save("Bob drinks green tea")
    superuser.execute("UPDATE memory SET text = text || '!' WHERE id = %s", [saved.id])
    rebuild(brain, [tenant])
    with pytest.raises(AmberError, match="damaged"):
        memory.get(saved.id)

    superuser.execute("UPDATE entry SET body = body || ' ' WHERE id = %s", [saved.receipt.id])
    with pytest.raises(AmberError, match="log_damaged"):
        rebuild(brain, [tenant])
    superuser.execute("UPDATE entry SET body = rtrim(body) WHERE id = %s", [saved.receipt.id])
    superuser.execute("UPDATE memory SET text = rtrim(text, '!') WHERE id = %s", [saved.id])
    rebuild(brain, [tenant])


def test_it_never_fails_on_a_store_that_is_being_written_to(brain, tenant, memory, auditor):
    stopped = threading.Event()

    def write():
        last = memory.save("The count is 0")
        while not stopped.is_set():
            last = memory.save(f"The count follows {last.id}", supersedes=last.id)
            found = memory.recall("count", k=1)
            memory.outcome(found.receipt, found.hits[0].id, 1)
            housekeep(brain, [tenant])

    with ThreadPoolExecutor(1) as pool:
        writing = pool.submit(write)
        try:
            findings = {finding(auditor, tenant) for _ in range(10)}
            report = verify(brain)
        finally:
            stopped.set()
        writing.result()
    assert findings == {(None, None)} and report.ok, report.as_json()


def test_held_checkpoints_come_from_files(brain, memory, cli, tmp_path):
    (tmp_path / "held").write_text(cli("checkpoint").stdout, encoding="utf-8-sig", newline="\r\n")
    memory.save("Bob drinks green tea")
    assert cli("verify", "--checkpoint", tmp_path / "held", "--resume", "--json").json["ok"]

    (tmp_path / "held").write_bytes(b"\xff\0 no checkpoint")
    assert "bad_checkpoint" in cli("verify", "--checkpoint", tmp_path / "held", status=1).stderr
    cli("verify", "--resume", status=2)


def test_a_home_with_no_brain_has_nothing_to_verify(tmp_path):
    result = CliRunner().invoke(main, ["--home", str(tmp_path), "verify"])
    assert result.exit_code == 1 and "no_brain" in result.stderr


def test_a_discontinuity_excuses_a_lost_tail_and_stays_in_sight(brain, tenant, memory, superuser, auditor, cli):
    lost = memory.recall("tea").receipt.id
    held = checkpoint(brain, tenant)
    superuser.execute(f"DELETE FROM leaf WHERE entry = '{lost}'; DELETE FROM entry WHERE id = '{lost}'")
    assert finding(auditor, tenant, checkpoints=held) == ("log_truncated", None)

    start_generation(brain, tenant)
    assert finding(auditor, tenant, checkpoints=held) == (None, None)
    assert finding(auditor, tenant, checkpoints=held, resume=True) == ("cannot_resume", None)
    assert verify(brain, held).ok
    assert f"{tenant} was restored to 5 entries" in cli("verify").stdout


def test_each_quarter_of_a_long_log_is_checked(brain, tenant, superuser, auditor):
    asking = "SELECT count(submit_held(%s, 'notary', 'nothing', '{}')) FROM generate_series(1, 2000)"
    superuser.execute(asking, [tenant])
    assert finding(auditor, tenant) == (None, None)

    waiting = [id for (id,) in superuser.execute("SELECT id::text FROM unsealed_order(%s) ORDER BY place", [tenant])]
    for id in (waiting[-1], waiting[501]):
        superuser.execute("UPDATE entry SET verdict = verdict || ' ' WHERE id = %s", [id])
        assert finding(auditor, tenant) == ("bad_verdict", id)
    superuser.execute("UPDATE entry SET verdict = rtrim(verdict) WHERE tenant = %s", [tenant])


def test_a_weight_that_the_housekeeper_was_tricked_into_signing_is_caught(new_brain):
    home = new_brain()
    with amber.connect(home, embed=False) as memory, servers.beside(home.admin_dsn(), "default") as superuser:
        saved = memory.save("Bob drinks green tea")
        memory.outcome(memory.recall("tea").receipt, saved.id, -1)
        superuser.execute("UPDATE vote SET value = 1")
        housekeep(home)
        superuser.execute("UPDATE vote SET value = -1")
    report = verify(home)
    assert [row["reason"] for row in report.tenants] == [None, "bad_weight"] and not report.disagreements
