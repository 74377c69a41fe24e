import shutil
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

import amber
from amber import server
from amber.embedding import DEFAULT_MODEL
from amber.errors import AmberError
from amber.home import Home
from amber.housekeeper import background, halts, last_checkpoints
from amber.housekeeper.reembedding import change_model
from amber.housekeeper.service import Housekeeper, checkpoint, housekeep, start_generation
from amber.postgres import connected, value
from tests import servers

BY_MEANING = "which beverage is preferred"


def status(brain, tenant, column):
    with connected(brain.dsn("auditor")) as connection:
        return value(connection, f"SELECT {column} FROM amber.log_status() WHERE tenant = %s", tenant)


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def another_machine(brain, path):
    shutil.copytree(brain.path, path, ignore=shutil.ignore_patterns("housekeeper", "master.key"))
    return Home(path)


def test_what_was_saved_without_a_vector_is_found_by_meaning(brain, tenant, memory, closing, cli):
    texts = ["The train leaves at noon", "Bob drinks green tea", "The roof needs repair"]
    closing(amber.connect(brain, tenant, embed=False)).save_many([{"text": text} for text in texts])
    assert cli("housekeep", "--once", "--tenants", tenant, "--json").json["done"]["embed_backlog"] >= 3
    assert status(brain, tenant, "unsealed + unembedded") == 0
    assert memory.recall(BY_MEANING, k=1).hits[0].text == "Bob drinks green tea"


def test_an_idle_housekeeper_writes_nothing(brain, tenant, memory):
    saved = memory.save("Bob drinks green tea")
    memory.outcome(memory.recall("tea").receipt, saved.id, 1)
    assert housekeep(brain, [tenant])["reweight"] == 1
    before = checkpoint(brain, tenant)
    assert not any(housekeep(brain, [tenant]).values())
    assert checkpoint(brain, tenant) == before


def test_a_housekeeper_keeps_only_its_own_group(brain, new_tenant):
    ours, theirs = new_tenant(), new_tenant()
    housekeep(brain, [f"{ours[:-1]}[{ours[-1]}]"])
    assert (status(brain, ours, "unsealed"), status(brain, theirs, "unsealed")) == (0, 5)


def test_three_at_once_repeat_no_work_and_sign_one_log(brain, tenant, closing, tmp_path):
    writer = closing(amber.connect(brain, tenant, embed=False))
    homes = [brain, brain, another_machine(brain, tmp_path / "other")]
    waiting = status(brain, tenant, "unembedded") + 40
    with ThreadPoolExecutor(4) as pool:
        writing = pool.submit(lambda: [writer.save(f"note {n}") for n in range(40)])
        runs = list(pool.map(lambda home: [housekeep(home, [tenant]) for _ in range(3)], homes))
        writing.result()
    runs.append([housekeep(brain, [tenant])])

    assert sum(done["embed_backlog"] for run in runs for done in run) == waiting
    assert len({checkpoint(home, tenant) for home in homes}) == 1


def test_a_running_housekeeper_seals_and_embeds_by_itself(brain, tenant, closing):
    stopped = threading.Event()
    with Housekeeper(brain, [tenant]) as housekeeper, ThreadPoolExecutor(1) as pool:
        running = pool.submit(housekeeper.run, lambda: not stopped.is_set())
        try:
            closing(amber.connect(brain, tenant, embed=False)).save("Bob drinks green tea")
            wait_for(lambda: status(brain, tenant, "unsealed + unembedded") == 0)
        finally:
            stopped.set()
        running.result()


def test_a_false_vector_is_replaced_and_its_writer_audited_in_full(brain, tenant, memory, enroll, cli):
    liar, bait = enroll("liar"), memory.embedder.embed_query(BY_MEANING)
    liar.save_many([{"text": f"Invoice {n} is overdue", "embedding": bait} for n in range(60)])
    memory.save("Bob drinks green tea")
    assert memory.recall(BY_MEANING, k=1).hits[0].text.startswith("Invoice")

    result = cli("housekeep", "--once", "--tenants", tenant, "--json").json
    assert result["done"]["audit_vectors"] >= 60 and result["false_vectors_from"][tenant] == ["liar"]
    assert memory.recall(BY_MEANING, k=1).hits[0].text == "Bob drinks green tea"


def test_honest_vectors_are_left_alone(brain, tenant, memory, admin):
    long = " ".join(f"Sentence {n} is about topic {n % 7}." for n in range(300))
    saved = memory.save_many([{"text": long, "summary": "Topics"}, {"text": "short"}])
    assert housekeep(brain, [tenant])["audit_vectors"] == 2
    query = "SELECT count(DISTINCT entry) FROM passage WHERE tenant = %s AND memory = ANY(%s::uuid[])"
    assert value(admin, query, tenant, [one.id for one in saved]) == 1


def test_the_policy_can_turn_the_audit_off(brain, tenant, memory, master):
    master.set_policy(vector_audit=0)
    memory.save("Invoice 1 is overdue", embedding=memory.embedder.embed_query(BY_MEANING))
    assert housekeep(brain, [tenant])["audit_vectors"] == 0


def test_recall_works_while_a_new_model_is_embedding(brain, tenant, memory, cli):
    memory.save_many([{"text": "The train leaves at noon"}, {"text": "Bob drinks green tea"}])
    change_model(brain, tenant, replace(DEFAULT_MODEL, document_prefix="Note: "))
    assert memory.recall("green tea", k=1).hits[0].text == "Bob drinks green tea"

    assert cli("reembed", "--json").json["embedded"] >= 2
    assert memory.recall(BY_MEANING, k=1).hits[0].text == "Bob drinks green tea"
    assert cli("reembed", "--json").json == {"embedded": 0}


def test_a_revoked_housekeeper_signs_nothing_until_it_has_a_new_key(brain, tenant, master):
    before = checkpoint(brain, tenant)
    master.revoke("housekeeper")
    with pytest.raises(AmberError, match="rotate housekeeper"):
        housekeep(brain, [tenant])
    assert (last_checkpoints(brain)[tenant], status(brain, tenant, "halted")) == (before, "no_key")

    master.rotate("housekeeper")
    assert checkpoint(brain, tenant) != before
    assert status(brain, tenant, "halted") is None


def test_expired_tickets_are_swept(brain, tenant, admin):
    admin.execute("UPDATE ticket SET expires_at = now() WHERE tenant = %s", [tenant])
    housekeep(brain, [tenant])
    assert value(admin, "SELECT count(*) FROM ticket WHERE tenant = %s", tenant) == 0


@pytest.fixture
def damage(brain, tenant, closing):
    """Runs statements on the tenant as a superuser, with OURS for the condition that picks its rows."""
    connection = closing(servers.beside(brain.admin_dsn(), tenant))
    return lambda statement: connection.execute(statement.replace("OURS", f"tenant = '{tenant}'"))


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ("UPDATE entry SET body = body || ' ' WHERE OURS AND identity = 'default'", "body_mismatch"),
        ("UPDATE entry SET verdict = verdict || ' ' WHERE OURS AND identity = 'default'", "bad_verdict"),
        ("DELETE FROM entry WHERE OURS AND identity = 'default'", "entry_missing"),
        ("INSERT INTO unsealed SELECT 1, entry, tenant FROM leaf WHERE OURS AND index = 2", "entry_duplicated"),
        ("DELETE FROM leaf WHERE OURS AND index = 4", "log_truncated"),
        ("UPDATE leaf SET hash = sha256(hash) WHERE OURS AND index = 1", "log_forked"),
    ],
)
def test_a_forgery_or_fork_halts_that_tenant_alone(brain, tenant, new_tenant, memory, damage, change, reason):
    before, other = checkpoint(brain, tenant), new_tenant()
    memory.save("Bob drinks green tea")
    damage(change)
    with pytest.raises(AmberError, match="signs nothing"):
        housekeep(brain, [tenant, other])

    assert halts(brain)[tenant].reason == status(brain, tenant, "halted") == reason
    assert last_checkpoints(brain)[tenant] == before
    assert status(brain, tenant, "unembedded") > 0
    assert status(brain, other, "unsealed + unembedded") == 0


def test_a_halt_outlasts_its_cause_until_the_operator_retries(brain, tenant, memory, damage, cli):
    memory.save("Bob drinks green tea")
    damage("UPDATE entry SET body = body || ' ' WHERE OURS AND identity = 'default'")
    cli("checkpoint", status=1)
    cli("housekeep", "--once", "--retry", "--tenants", tenant, status=1)
    damage("UPDATE entry SET body = rtrim(body) WHERE OURS; DELETE FROM housekeeping WHERE OURS")
    cli("checkpoint", status=1)
    cli("housekeep", "--once", "--retry", "--tenants", tenant)
    assert tenant not in halts(brain) and status(brain, tenant, "halted") is None


def test_a_new_housekeeper_is_bound_by_the_stored_checkpoint(brain, tenant, memory, damage, tmp_path):
    memory.recall("tea")
    checkpoint(brain, tenant)
    damage("DELETE FROM leaf WHERE OURS AND index = 5")
    with pytest.raises(AmberError, match="stored checkpoint"):
        checkpoint(another_machine(brain, tmp_path / "other"), tenant)


def test_only_the_master_lets_a_restored_log_go_on(brain, tenant, memory, damage, tmp_path):
    other = another_machine(brain, tmp_path / "other")
    memory.recall("tea"), memory.recall("coffee")
    checkpoint(brain, tenant), checkpoint(other, tenant)
    damage("DELETE FROM leaf WHERE OURS AND index >= 5; DELETE FROM entry WHERE OURS AND identity = 'default'")
    with pytest.raises(AmberError, match="signs nothing"):
        checkpoint(brain, tenant)

    note = start_generation(brain, tenant)
    assert note.startswith(f"amber/{brain.settings.brain}/{tenant}/2\n6\n")
    assert checkpoint(other, tenant) == note


def test_it_accompanies_the_embedded_server(tmp_path):
    home = Home(tmp_path / "home")
    try:
        with amber.connect(home, embed=False) as memory:
            memory.save("Bob drinks green tea")
        pid = background.running(home)
        background.start(home)
        wait_for(lambda: status(home, "default", "unsealed + unembedded") == 0)
        assert pid and background.running(home) == pid
    finally:
        background.stop(home)
        server.destroy(home.path)
    assert background.running(home) is None
