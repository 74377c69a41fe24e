"""The gate, as a hostile SQL client meets it."""

import json
import os
import shutil
import subprocess
import threading
import time
from dataclasses import replace
from pathlib import Path

import psycopg
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import amber
from amber.client.database import submit
from amber.client.envelope import Payload, digest, prefixed
from amber.client.items import pack_items
from amber.postgres import as_amber_error, open_connection, value


@pytest.fixture
def client(brain, closing):
    return closing(open_connection(brain.dsn()))


def saving(agent, text="Bob drinks green tea"):
    return agent.sign("save", pack_items([{"text": text}], "default", [None], {}))


def recalling(agent, query="green tea"):
    return agent.sign("recall", Payload.of({}, {"query": query}))


def resigned(agent, request, envelope=None, body=None, **changes):
    body = request.body if body is None else body
    envelope = envelope or json.dumps(json.loads(request.envelope) | {"body": digest("body", body.encode())} | changes)
    return replace(
        request, envelope=envelope, body=body, signature=agent.key.sign(prefixed("envelope", envelope.encode()))
    )


def refusal(call, *arguments):
    with pytest.raises((amber.AmberError, psycopg.Error)) as caught:
        call(*arguments)
    return as_amber_error(caught.value) if isinstance(caught.value, psycopg.Error) else caught.value


def result(connection, ticket):
    return value(connection, "SELECT amber.result(%s)", ticket)


def verdicts(admin, agent):
    query = "SELECT operation, refusal FROM entry WHERE tenant = %s AND identity = %s ORDER BY decided_at"
    return admin.execute(query, [agent.tenant, agent.agent]).fetchall()


def test_nothing_is_disclosed_before_the_entry_is_committed_or_after_a_rollback(memory, client, admin):
    memory.save("Bob drinks green tea")
    with client.transaction(force_rollback=True):
        ticket, accepted = submit(client, recalling(memory))
        assert accepted
        with pytest.raises(psycopg.Error, match="not on record"), client.transaction():
            result(client, ticket)
    assert refusal(result, client, ticket).code == "bad_ticket"
    assert verdicts(admin, memory) == [("save", None)]


def test_a_save_commits_or_rolls_back_with_the_callers_own_transaction(memory, client):
    with client.transaction(force_rollback=True):
        memory.submit(client, [{"text": "never kept"}])
    with client.transaction():
        ticket = memory.submit(client, [{"text": "kept"}])
    assert [hit.id for hit in memory.list()] == [result(client, ticket)["memories"][0]["id"]]


def test_a_ticket_serves_only_its_login_only_briefly_and_not_after_a_revocation(memory, master, client, bind, admin):
    tickets = [submit(client, recalling(memory))[0] for _ in range(2)]
    assert result(client, tickets[0])["hits"] == []
    assert refusal(result, bind(), tickets[0]).code == "bad_ticket"
    admin.execute("UPDATE ticket SET expires_at = now() WHERE tenant = %s AND secret = %s", tickets[0].split(":"))
    assert refusal(result, client, tickets[0]).code == "bad_ticket"
    master.revoke("default")
    assert refusal(result, client, tickets[1]).code == "revoked"


def test_a_refusal_is_an_error_and_on_record_without_its_text(memory, admin):
    error = refusal(memory.save, "MARKED TEXT [truncated]")
    assert error.code == "truncation_marker_detected"
    assert verdicts(admin, memory) == [("save", "truncation_marker_detected")]
    stored = value(
        admin, "SELECT e::text FROM entry e WHERE tenant = %s AND id = %s", memory.tenant, error.details["entry"]
    )
    assert "MARKED" not in stored


def test_a_refusal_reads_the_same_in_python_the_shell_and_sql(memory, cli, bind):
    in_python = refusal(memory.save, " ")
    in_sql = refusal(bind().execute, "CALL amber.save(' ')")
    in_shell = cli("save", " ", "--json", status=1).json["error"]
    assert in_python.code == in_sql.code == in_shell["code"] == "empty_text"
    assert in_python.hint == in_sql.hint == in_shell["hint"] != None  # noqa: E711


def test_a_resent_write_gets_its_first_verdict_and_a_resent_read_nothing(memory, admin):
    write, read = saving(memory), recalling(memory)
    first, again = memory.transport.send(write), memory.transport.send(write)
    assert (again["receipt"], again["memories"][0]["id"]) == (first["receipt"], first["memories"][0]["id"])
    assert len(memory.transport.send(read)["hits"]) == 1
    assert refusal(memory.transport.send, read).code == "replayed"
    assert verdicts(admin, memory) == [("save", None), ("recall", None)]


def test_the_same_envelope_sent_twice_at_once_is_one_entry(memory, admin):
    request = saving(memory)
    answers = []
    threads = [threading.Thread(target=lambda: answers.append(memory.transport.send(request))) for _ in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert len(answers) == 4
    assert verdicts(admin, memory) == [("save", None)]


@pytest.mark.parametrize(
    ("changes", "code"),
    [
        ({"brain": "another"}, "wrong_brain"),
        ({"tenant": "default"}, "wrong_tenant"),
        ({"identity": "nobody"}, "unknown_identity"),
        ({"identity": "housekeeper"}, "bad_signature"),
        ({"epoch": 2}, "stale_epoch"),
        ({"epoch": "1"}, "bad_envelope"),
        ({"time": 1}, "stale_request"),
        ({"time": int(time.time()) + 86400}, "stale_request"),
        ({"nonce": "short"}, "bad_envelope"),
        ({"nonce": None}, "bad_envelope"),
        ({"clearance": 12}, "bad_envelope"),
    ],
)
def test_a_request_that_does_not_authenticate_is_counted_and_gets_no_entry(memory, admin, changes, code):
    counted = "SELECT coalesce(sum(requests), 0) FROM amber_core.stranger WHERE tenant = '_brain' AND code = %s"
    before = value(admin, counted, code)
    error = refusal(memory.transport.send, resigned(memory, saving(memory), **changes))
    assert (type(error), error.code) == (amber.NotAuthenticated, code)
    assert value(admin, counted, code) == before + 1
    assert verdicts(admin, memory) == []


def test_every_part_of_a_request_is_bound_by_its_signature(memory):
    send, request = memory.transport.send, saving(memory)
    assert refusal(send, replace(request, signature=request.signature[:63])).code == "bad_signature"
    assert refusal(send, replace(request, envelope=request.envelope.replace("/save", "/list"))).code == "bad_signature"
    assert refusal(send, replace(request, body=request.body + " ")).code == "body_mismatch"
    assert refusal(send, resigned(memory, request, request.envelope[:-1] + ',"epoch":1}')).code == "bad_envelope"
    assert refusal(send, resigned(memory, request, method="GET")).code == "unknown_operation"
    assert refusal(send, replace(saving(memory), attachments=request.attachments)).code == "bad_attachment"
    assert refusal(send, replace(recalling(memory), attachments=[])).code == "bad_attachment"


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ('{"limit": 1, "limit": 2}', "bad_json"),
        ("[]", "bad_json"),
        ("{", "bad_json"),
        ('{"limit": 1e999}', "bad_json"),
        ('{"spce": "a"}', "unknown_field"),
        ('{"thread": "a"}', "misplaced_field"),
        ('{"limit": "5"}', "invalid_argument"),
        ('{"limit": 1.5}', "invalid_argument"),
        ('{"as_of": "yesterday"}', "invalid_argument"),
        ('{"as_of": "2026-02-30"}', "invalid_argument"),
        ('{"space": "\\u0000"}', "bad_text"),
        ('{"a":' * 100_000 + "1" + "}" * 100_000, "too_large"),
    ],
    ids=lambda part: part[:30],
)
def test_a_bad_body_is_refused_on_record(memory, admin, body, code):
    request = resigned(memory, memory.sign("list", Payload({})), body=body)
    assert refusal(memory.transport.send, request).code == code
    assert verdicts(admin, memory) == [("list", code)]


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.uuids().map(str),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner, max_size=3),
    max_leaves=4,
)
QUICK = settings(max_examples=150, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))


@QUICK
@given(data=st.data())
def test_a_mangled_envelope_is_turned_away_by_name(memory, data):
    request = recalling(memory)
    name = data.draw(st.sampled_from(sorted(set(json.loads(request.envelope)) - {"nonce", "time", "epoch"})))
    changed = json.dumps(json.loads(request.envelope) | {name: data.draw(JSON)})
    envelope = data.draw(st.sampled_from([changed, changed[: data.draw(st.integers(1, 200))]]))
    error = refusal(memory.transport.send, resigned(memory, request, envelope))
    assert isinstance(error, amber.NotAuthenticated) or error.code == "unknown_operation"


@settings(QUICK, max_examples=600)
@given(data=st.data())
def test_no_field_of_any_operation_makes_the_gate_fail(memory, client, data):
    operations = client.execute("SELECT name, fields FROM amber.operations() WHERE fields <> '{}'").fetchall()
    name, fields = data.draw(st.sampled_from(operations))
    given = data.draw(st.dictionaries(st.sampled_from(sorted(fields)), JSON))
    private = {field: given.pop(field) for field in list(given) if "private" in fields[field]}
    try:
        memory.call(name, given, private)
    except amber.AmberError as error:
        assert error.code not in ("internal", "database_error"), (name, given, private)


def test_debug_settings_print_nothing_of_definer_code(memory, client, admin):
    secret = value(admin, "SELECT secret_key FROM held_key WHERE tenant = %s AND identity = 'notary'", memory.tenant)
    heard = []
    client.add_notice_handler(lambda notice: heard.append(f"{notice.message_primary} {notice.message_detail}"))
    for setting in ("debug_print_plan", "debug_print_parse", "debug_print_rewritten"):
        client.execute(f"SET {setting} = on")
    client.execute("SET client_min_messages = debug5; SET plan_cache_mode = force_custom_plan")
    assert submit(client, saving(memory))[1]
    printed = " ".join(" ".join(heard).split())
    assert "PLANNEDSTMT" in printed
    assert "secret_key" not in printed
    assert " ".join(str(byte) for byte in secret[:6]) not in printed


def test_a_client_cannot_bend_the_rules_with_its_own_settings(memory, client):
    client.execute("CREATE TEMP TABLE operation (name text); CREATE TEMP TABLE identity (name text)")
    client.execute("SET search_path = pg_temp; SET standard_conforming_strings = off; SET amber.tenant = 'default'")
    assert [submit(client, saving(memory, text))[1] for text in ("fine", "…12 tokens truncated…")] == [True, False]


@pytest.mark.parametrize("level", ["REPEATABLE READ", "SERIALIZABLE"])
def test_an_old_snapshot_cannot_outlive_a_revocation(memory, master, client, level):
    client.execute(f"BEGIN ISOLATION LEVEL {level}; SELECT 1")
    master.revoke("default")
    ticket, accepted = submit(client, saving(memory))
    client.execute("COMMIT")
    assert not accepted
    assert refusal(result, client, ticket).code == "wrong_isolation"


def test_an_open_transaction_sees_a_revocation_and_the_clock(memory, master, client):
    with client.transaction():
        client.execute("SELECT 1")
        master.revoke("default")
        assert submit(client, saving(memory)) == (":revoked", False)


def test_a_revocation_waits_for_an_open_request(memory, master, client, admin):
    revoking = threading.Thread(target=master.revoke, args=["default"])
    with client.transaction():
        submit(client, saving(memory))
        revoking.start()
        revoking.join(0.3)
        assert revoking.is_alive()
    revoking.join()
    order = (
        "SELECT operation FROM unsealed u JOIN entry e ON (e.tenant, e.id) = (u.tenant, u.entry) WHERE u.tenant = %s"
    )
    assert admin.execute(f"{order} ORDER BY position", [memory.tenant]).fetchall()[-1] == ("revoke",)
    assert verdicts(admin, memory) == [("save", None)]


def test_a_revocation_ends_a_request_that_stays_open(memory, master, client, admin):
    client.execute("BEGIN")
    submit(client, saving(memory))
    master.revoke("default")
    with pytest.raises(psycopg.Error):
        client.execute("COMMIT")
    assert verdicts(admin, memory) == []


def test_evidence_is_on_disk_before_hits_even_without_synchronous_commit(memory, client, admin, position_of):
    client.execute("SET synchronous_commit = off")
    for _ in range(5):
        ticket, _ = submit(client, recalling(memory))
        committed = position_of("pg_current_wal_insert_lsn() - 64")
        result(client, ticket)
        assert position_of("pg_current_wal_flush_lsn()") >= committed


@pytest.fixture
def position_of(admin):
    return lambda expression: value(admin, f"SELECT {expression} - '0/0'")


def test_a_statement_timeout_leaves_an_entry(memory, client, admin):
    old = memory.save("Bob drinks green tea").id
    correction = memory.sign(
        "save", pack_items([{"text": "Bob drinks coffee", "supersedes": old}], "default", [None], {})
    )
    submit(client, recalling(memory))
    client.execute("SET statement_timeout = 500")
    with admin.transaction():
        admin.execute("SELECT FROM standing WHERE tenant = %s AND id = %s FOR UPDATE", [memory.tenant, old])
        ticket, accepted = submit(client, correction)
    assert not accepted
    assert refusal(result, client, ticket).code == "cancelled"
    assert verdicts(admin, memory)[-1] == ("save", "cancelled")


def test_a_call_inside_a_transaction_says_what_to_do(bind):
    role = bind()
    with pytest.raises(psycopg.errors.InvalidTransactionTermination) as caught, role.transaction():
        role.execute("CALL amber.save('Bob drinks green tea')")
    assert "autocommit" in caught.value.diag.message_hint
    assert "amber.submit" in caught.value.diag.message_hint


def test_queries_are_not_stored(memory, admin):
    memory.recall("a MARKED question")
    tables = admin.execute("SELECT tablename FROM pg_tables WHERE schemaname = 'amber_core'").fetchall()
    assert [
        name for (name,) in tables if value(admin, f"SELECT true FROM {name} t WHERE t::text LIKE '%MARKED q%'")
    ] == []


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node")
def test_the_javascript_example_saves_and_recalls(brain, tenant):
    example = Path(__file__).parents[1] / "examples" / "save.mjs"
    path = f"{amber.server.bin_dir(brain.path)}{os.pathsep}{os.environ['PATH']}"
    command = ["node", example, brain.dsn(), brain.keys.path(f"{tenant}~default"), tenant]
    assert subprocess.check_output(command, env=os.environ | {"PATH": path}, text=True) == "I drink green tea\n"
