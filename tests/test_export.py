"""amber export: one snapshot, from any server that can be read, and nothing given away without content."""

import json
import stat
import threading
from dataclasses import replace

import psycopg
import pytest
from psycopg.conninfo import make_conninfo

import amber
from amber.client.database import submit
from amber.client.envelope import Payload, digest, prefixed
from amber.export import bundle_lines
from amber.housekeeper.service import housekeep
from amber.postgres import open_connection
from tests.bundles import AWKWARD, DETAILS, export, faults, verify
from tests.servers import beside


@pytest.fixture(scope="module")
def brain(new_brain):
    """Other tests damage tenants of the shared one."""
    return new_brain()


def test_without_content_nothing_that_a_user_wrote_is_there_and_no_salt_to_guess_with(brain, memory, enroll, admin):
    first = memory.save(AWKWARD, **DETAILS)
    memory.save(AWKWARD, **DETAILS)
    correction = memory.save("Marmalade it is", supersedes=first.id)
    memory.recall("marmalade")
    enroll("ana", reviewer=True).reverse_supersession(correction.id, reason="marmalade was wrong")
    full, bare = b"".join(export(brain)).lower(), b"".join(export(brain, content=False)).lower()
    query = """SELECT salt FROM memory UNION ALL SELECT salt FROM occurrence UNION ALL SELECT salt FROM attachment
               UNION ALL SELECT substr(halfvec_send(vector), 5, 32) FROM passage"""
    for written in (b"marmalade", "绿茶".encode(), *(found.hex().encode() for (found,) in admin.execute(query))):
        assert written in full and written not in bare
    for (secret,) in admin.execute("SELECT substr(secret_key, 1, 32) FROM held_key UNION SELECT secret FROM tenant"):
        assert secret.hex().encode() not in full


def test_an_auditor_cannot_export_content_and_a_client_nothing(brain):
    for login, content in [("auditor", True), ("housekeeper", True), ("client", False)]:
        with open_connection(brain.dsn(login)) as connection, pytest.raises(psycopg.errors.InsufficientPrivilege):
            list(bundle_lines(connection, content=content))


def test_the_command_writes_a_private_file_or_a_stream_and_needs_no_right_to_write(brain, cli, tmp_path):
    file = tmp_path / "bundle"
    assert cli("export", file, "--json").json["bytes"] == file.stat().st_size
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    read_only = make_conninfo(brain.admin_dsn(), options="-c default_transaction_read_only=on")
    assert cli("export", "-", "--dsn", read_only).stdout_bytes == file.read_bytes()


def test_a_failed_export_leaves_the_file_that_was_there(brain, cli, tmp_path):
    (file := tmp_path / "bundle").write_text("earlier")
    cli("export", file, "--dsn", brain.dsn("auditor"), status=1)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"]


def test_whatever_the_gate_accepts_verifies_however_it_is_spelt(brain, memory, tenant):
    payload = Payload({})
    details = b' {"at": "2026-03-01 24:00 -0330", "tags": [], "thread": "", "metadata": {"n": [%b-0, 1e-399]}} '
    content = payload.attach(details % (b"1e308," * 20_000) + b"\0\x08\x0b\x0c\xc2\x85\xe2\x80\xa8 odd")
    vector = payload.attach_vectors(memory.embedder.embed_query("odd"), payload.attachments[0][:16])
    item = f'{{"content": "{content}", "vector": "{vector}", "passages": 1e0, "space": "a\\\\b", "origin": null}}'
    for body, refused in [(f'\r\n{{"model": "{memory.model.id}",\t"items": [{item}]}} ', False), ("\t\\\n", True)]:
        request = memory.sign("save", payload)
        envelope = json.dumps(json.loads(request.envelope) | {"body": digest("body", body.encode())}, indent="\t")
        signature = memory.key.sign(prefixed("envelope", envelope.encode()))
        with open_connection(brain.dsn()) as connection:
            assert submit(connection, replace(request, envelope=envelope, signature=signature, body=body))[1] != refused
    assert faults(verify(brain)) == {}


def test_a_verdict_that_no_verifier_would_read_is_refused(tenant, closing, brain):
    query = """SELECT write_entry(jsonb_populate_record(NULL::request, jsonb_build_object('tenant', %s::text)),
                   '', '', '', jsonb_build_object('marks', repeat('0', 4 << 20)), NULL)"""
    with pytest.raises(psycopg.Error, match="too_large"):
        closing(beside(brain.admin_dsn(), tenant)).execute(query, [tenant])


def test_every_export_of_a_brain_in_use_verifies(brain, tenant, closing):
    done, errors = threading.Event(), []

    def repeat(step):
        try:
            while not done.is_set():
                step()
        except Exception as error:
            errors.append(error)

    def use():
        found = agent.recall("tea")
        agent.save(f"tea {found.receipt['id']}", supersedes=first.id)
        agent.outcome(found.receipt, found.hits[0].id, 1)

    agent = closing(amber.connect(brain, tenant, embed=False))
    first = agent.save("tea")
    threads = [threading.Thread(target=repeat, args=[step]) for step in (use, use, lambda: housekeep(brain, [tenant]))]
    for thread in threads:
        thread.start()
    try:
        sizes = set()
        while len(sizes) < 12 and not errors:
            report = verify(brain)
            assert faults(report) == {}
            sizes.add(sum(each.entries for each in report.tenants))
    finally:
        done.set()
        for thread in threads:
            thread.join()
    assert not errors
