"""Citus. These run with --dsn naming a coordinator that has two workers or more."""

import threading
from contextlib import contextmanager

import psycopg
import pytest
from psycopg.conninfo import make_conninfo

import amber
from amber import schema
from amber.ceremonies.backup import back_up
from amber.ceremonies.purge import confirmation, purge
from amber.ceremonies.restore import Choices, restore
from amber.client.database import submit
from amber.client.envelope import Payload
from amber.errors import Unavailable
from amber.home import Home
from amber.postgres import open_connection, value
from amber.verification import verify
from tests import servers


@pytest.fixture(scope="module", autouse=True)
def workers(server_dsn):
    found = servers.nodes(server_dsn)
    if len(found) < 2:
        pytest.skip("the server is not a Citus coordinator with two workers")
    return found


def worker_of(brain, tenant):
    return servers.placement(brain.admin_dsn(), tenant)[1]


@pytest.fixture
def neighbour(brain, tenant, new_tenant):
    """A tenant on another worker."""
    while worker_of(brain, name := new_tenant()) == worker_of(brain, tenant):
        pass
    return name


def move(brain, tenant, workers):
    shard, source = servers.placement(brain.admin_dsn(), tenant)
    target = next(worker for worker in workers if worker != source)
    with open_connection(brain.admin_dsn()) as connection:
        connection.execute("CALL citus_cleanup_orphaned_resources()")
        connection.execute("SELECT citus_move_shard_placement(%s, %s, %s, %s, %s)", [shard, *source, *target])
    assert worker_of(brain, tenant) == target


@contextmanager
def unreachable(worker_dsn, database):
    with open_connection(worker_dsn) as connection:
        connection.execute(f"ALTER DATABASE {database} ALLOW_CONNECTIONS false")
        connection.execute(
            "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = %s", [database]
        )
        try:
            yield
        finally:
            connection.execute(f"ALTER DATABASE {database} ALLOW_CONNECTIONS true")


def test_every_table_with_a_tenant_s_rows_is_distributed(admin):
    kinds = dict(admin.execute("SELECT table_name::text, citus_table_type FROM citus_tables"))
    tables = admin.execute("SELECT tablename::text FROM pg_tables WHERE schemaname = 'amber_core'").fetchall()
    assert {name for (name,) in tables} - set(kinds) == {"alembic_version"}
    assert {name for name, kind in kinds.items() if kind != "distributed"} == {
        "binding", "brain", "operation", "refusal", "setting"
    }  # fmt: skip


def test_a_tenant_moved_during_writes_loses_nothing(brain, tenant, memory, workers, cli, tmp_path):
    memory.save("Written before the move")
    (tmp_path / "checkpoint").write_text(cli("checkpoint").stdout)
    saved, failures, moved = [], [], threading.Event()

    def write(writer):
        try:
            while not moved.wait(0.01):
                saved.append(memory.save(f"Note {len(saved)} of writer {writer}").id)
        except amber.AmberError as error:
            failures.append(error)

    writers = [threading.Thread(target=write, args=[n]) for n in range(3)]
    for writer in writers:
        writer.start()
    try:
        move(brain, tenant, workers)
        move(brain, tenant, workers)
    finally:
        moved.set()
        for writer in writers:
            writer.join()

    assert failures == []
    with servers.beside(brain.admin_dsn(), tenant) as worker:
        kept = worker.execute("SELECT id::text FROM standing WHERE tenant = %s AND space = 'default'", [tenant])
        assert len(saved) > 10
        assert len({id for (id,) in kept} - set(saved)) == 1
        assert kept.rowcount == len(saved) + 1
    assert memory.recall("written before the move").hits[0].text == "Written before the move"
    cli("verify", "--checkpoint", tmp_path / "checkpoint")


def test_a_lost_worker_stops_only_its_own_tenants(brain, memory, tenant, neighbour, workers, bind, closing):
    other, role = closing(amber.connect(brain, neighbour)), bind()
    other.save("Ana drinks coffee")
    with unreachable(workers[worker_of(brain, neighbour)], brain.settings.database):
        memory.save("Bob drinks green tea")
        assert value(role, "CALL amber.recall('tea')")["hits"][0]["text"] == "Bob drinks green tea"
        for _ in range(2):
            with pytest.raises(Unavailable) as failure:
                other.recall("coffee")
            assert failure.value.code == "worker_unavailable"
    assert other.recall("coffee").hits[0].text == "Ana drinks coffee"


def test_a_client_cannot_pose_as_a_relay(memory, bind, tenant):
    first, second = bind("first"), bind("second")
    memory.save("Bob drinks green tea")
    ticket = first.execute("CALL amber.recall('tea')").fetchone()[1]
    notes = {"tenant": tenant, "login": first.info.user}
    second.execute("SELECT set_config('amber.relay', %s::text, false)", [psycopg.types.json.Json(notes)])
    with pytest.raises(psycopg.Error, match="not this login's"):
        second.execute("SELECT amber.result(%s)", [ticket])


@pytest.mark.parametrize(
    "setting",
    [
        "citus.select_opens_transaction_block = off",
        "citus.log_remote_commands = on; SET client_min_messages = debug5; SET debug_print_plan = on",
        "citus.propagate_set_commands = 'local'; SET LOCAL citus.worker_min_messages = debug5;"
        " SET LOCAL client_min_messages = debug5; SET LOCAL debug_print_plan = on",
    ],
)
def test_citus_s_settings_give_a_client_no_hold_on_the_gate(brain, memory, admin, tenant, closing, setting):
    client, notices = closing(open_connection(brain.dsn())), []
    with client.transaction(force_rollback=True):
        client.execute(f"SET {setting}")
        client.add_notice_handler(lambda notice: notices.append(f"{notice.message_primary} {notice.message_detail}"))
        ticket, accepted = submit(client, memory.sign("spaces", Payload.of({})))
    assert accepted
    assert not [notice for notice in notices if "amber_here" in notice or "held_key" in notice]
    assert value(admin, "SELECT count(*) FROM entry WHERE tenant = %s AND operation = 'spaces'", tenant) == 0
    with pytest.raises(psycopg.Error, match="ticket is unknown"):
        client.execute("SELECT amber.result(%s)", [ticket])


def test_an_upgrade_distributes_a_brain_whose_database_has_gained_workers(new_brain, server_dsn):
    home = new_brain(distributed=False)
    with amber.connect(home) as memory:
        saved = memory.save("Bob drinks green tea")
        servers.join_workers(server_dsn, home.admin_dsn())
        for _ in range(2):
            with schema.installed(home.admin_dsn()):
                pass
            assert memory.recall("what does Bob drink?").hits[0].id == saved.id
    with servers.beside(home.admin_dsn(), "default") as worker:
        assert value(worker, "SELECT text FROM memory WHERE id = %s", saved.id) == "Bob drinks green tea"


def test_a_tenant_can_be_given_a_shard_of_its_own(brain, tenant, memory):
    saved = memory.save("Bob drinks green tea")
    shared, _ = servers.placement(brain.admin_dsn(), tenant)
    with open_connection(brain.admin_dsn()) as connection:
        connection.execute("SELECT isolate_tenant_to_new_shard('amber_core.route', %s::text, 'CASCADE')", [tenant])
    assert servers.placement(brain.admin_dsn(), tenant)[0] != shared
    assert memory.recall("tea").hits[0].id == saved.id


def test_a_link_reads_across_workers_and_both_ledgers_record_it(brain, memory, tenant, neighbour, closing):
    partner = closing(amber.connect(brain, neighbour))
    partner.save("The harbour crane was inspected in May")
    link = memory.propose_link(neighbour)
    partner.accept_link(link.link_id, link.version)

    def entries():
        with open_connection(brain.admin_dsn()) as connection:
            query = "SELECT count(*) FROM amber_core.entry WHERE tenant = %s"
            return [value(connection, query, name) for name in (tenant, neighbour)]

    before = entries()
    assert memory.search_partner("when was the crane inspected?", link.link_id).hits[0].text.endswith("in May")
    assert entries() == [count + 1 for count in before]


def test_a_single_server_s_backup_restores_onto_workers(new_brain, server_dsn, tmp_path):
    old, new = new_brain(distributed=False), Home(tmp_path / "new")
    with amber.connect(old) as memory:
        saved = memory.save("Bob drinks green tea")
    with (tmp_path / "backup").open("wb") as file:
        back_up(old.admin_dsn(), file)
    database = f"{old.settings.database}_moved"
    dsn = make_conninfo(server_dsn, dbname=database)
    servers.join_workers(server_dsn, dsn)
    try:
        restore(new, tmp_path / "backup", Choices(dsn, key_source=old.path))
        with servers.beside(dsn, "default") as worker:
            assert value(worker, "SELECT text FROM memory WHERE id = %s", saved.id) == "Bob drinks green tea"
        assert verify(new).ok

        purge(new, confirmation(new))
        for node in servers.nodes(dsn).values():
            with open_connection(node) as worker:
                worker.execute("SET citus.show_shards_for_app_name_prefixes = '*'")
                left = "SELECT array_agg(relname) FROM pg_class WHERE relnamespace::regnamespace::text ~ '^amber'"
                assert value(worker, left) is None
    finally:
        servers.drop_database(server_dsn, database)
