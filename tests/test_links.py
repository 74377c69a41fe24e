"""Links between tenants: the contract, what crosses it, and what both ledgers keep."""

import json
import time
import uuid
from dataclasses import asdict
from datetime import UTC, datetime, timedelta

import pytest
from psycopg.types.json import Jsonb

import amber
from amber.grants import Grant
from amber.master import Master
from tests.servers import beside

SHARES = "START a = events(entity: 'Postgres') MATCH (a)-[s:SHARES]-(b) RETURN b, s.via ORDER BY b.timestamp"


@pytest.fixture
def partner(brain, new_tenant, closing):
    return closing(amber.connect(brain, new_tenant()))


@pytest.fixture
def link(memory, partner):
    proposal = memory.propose_link(partner.tenant, direction="inbound", aliases={"Postgres": "PostgreSQL"})
    return partner.accept_link(proposal.link_id).link_id


@pytest.fixture
def theirs(memory, partner):
    memory.save("We tried Postgres for the invoices.", entities=["Postgres", "Mina"])
    items = [
        {"text": "PostgreSQL needs vacuum tuning when a table is rewritten every night.", "entities": ["PostgreSQL"]},
        {"text": "PostgreSQL replicas lag on Mondays.", "entities": ["PostgreSQL"]},
        {"text": "Our own Mina is a different person.", "entities": ["Mina"]},
        {"text": "PostgreSQL vacuum layoffs", "entities": ["PostgreSQL"], "classification": "confidential"},
        {"text": "PostgreSQL vacuum payroll", "entities": ["PostgreSQL"], "space": "hr"},
    ]
    return [saved.id for saved in partner.save_many(items)]


def reason(memory, link_id):
    try:
        memory.search_partner("anything", link_id)
    except amber.AmberError as refusal:
        return refusal.code
    return None


def test_a_link_is_open_only_while_both_owners_stand_by_its_terms(memory, partner):
    assert reason(memory, str(uuid.uuid4())) == "no_links"
    link = memory.propose_link(partner.tenant, direction="inbound").link_id
    assert reason(memory, str(uuid.uuid4())) == "link_not_found"
    memory.accept_link(link)
    assert reason(memory, link) == "link_not_active"
    (offer,) = partner.links().links
    assert (offer["direction"], offer["status"], offer["reconsent"]) == ("outbound", "proposed", [partner.tenant])
    partner.accept_link(link)
    assert (reason(memory, link), reason(partner, link)) == (None, "we_are_provider")

    partner.suspend_link(link)
    memory.resume_link(link)
    assert reason(memory, link) == "link_not_active"
    assert partner.resume_link(link).status == "active"

    assert memory.propose_link(partner.tenant, partner_spaces=["default", "hr"], link_id=link).version == 2
    assert reason(memory, link) == memory.links().links[0]["reason"] == "contract_version_too_old"
    with pytest.raises(amber.Forbidden, match="contract_version_too_old"):
        partner.accept_link(link, version=1)
    assert partner.accept_link(link, version=2).terms["spaces"] == ["default", "hr"]
    assert (reason(memory, link), reason(partner, link)) == (None, None)

    partner.revoke_link(link)
    assert reason(memory, link) == "link_not_active"
    with pytest.raises(amber.Forbidden, match="revoked"):
        partner.resume_link(link)


def test_a_link_expires(memory, partner):
    end = datetime.now(UTC) + timedelta(seconds=1)
    link = memory.propose_link(partner.tenant, expires=end).link_id
    partner.accept_link(link)
    time.sleep(max(0, (end - datetime.now(UTC)).total_seconds()))
    assert reason(memory, link) == "link_expired"


def test_a_link_ends_with_its_signers_authority(brain, memory, partner, closing):
    master = closing(Master(brain, partner.tenant))
    master.enroll("owner", Grant(operations=["recall", "link"]))
    link = memory.propose_link(partner.tenant).link_id
    closing(amber.connect(brain, partner.tenant, "owner")).accept_link(link)
    master.revoke("owner")
    assert reason(memory, link) == "principal_not_active"
    partner.accept_link(link)
    assert reason(memory, link) is None


def test_only_owners_sign_and_only_for_what_they_can_read(brain, memory, partner, link, enroll, new_tenant, closing):
    with pytest.raises(amber.Forbidden, match="not_granted"):
        enroll("agent").revoke_link(link)
    with pytest.raises(amber.Forbidden, match="not_granted"):
        memory.propose_link(partner.tenant, ceiling="restricted")
    for stranger in (memory.tenant, "nobody", "_brain"):
        with pytest.raises(amber.AmberError, match=r"org_not_party|invalid_argument"):
            memory.propose_link(stranger)
    with pytest.raises(amber.InvalidInput, match="once on each side"):
        memory.propose_link(partner.tenant, aliases={"a": "x", "b": "X"})
    third = closing(amber.connect(brain, new_tenant()))
    with pytest.raises(amber.NotFound, match="link_not_found"):
        third.revoke_link(link)
    assert reason(third, link) == reason(enroll("elsewhere", spaces=["other"]), link) == "no_links"
    assert len(memory.links().links) == len(partner.links().links) == 1


def test_only_what_is_lent_crosses(memory, link, theirs, enroll):
    hits = memory.search_partner("vacuum", link).hits
    assert hits[0].id == theirs[0] and {hit.id for hit in hits} <= set(theirs[:3])
    assert {(hit.side, hit.link_id, hit.origin) for hit in hits} == {("remote", link, "external")}
    assert enroll("intern", clearance=1).search_partner("vacuum", link).hits == []

    walked = memory.query_graph(SHARES, link_id=link)
    assert {(row["b"]["id"], row["b"]["side"], *row["s.via"]) for row in walked} == {
        (event, "remote", "Postgres") for event in theirs[:2]
    }
    assert [(b["name"], b["df_home"], b["df_remote"]) for b in walked.bridges] == [("Postgres", 1, 2)]
    assert memory.query_graph(SHARES).rows == []

    found = memory.connections("invoices", link_id=link)
    remote = [c for c in found.candidates if c["side"] == "remote"]
    assert {c["id"] for c in remote} == set(theirs[:2]) and remote[0]["bridges"] == walked.bridges
    lost = memory.connections("quantum chromodynamics", link_id=link)
    assert lost.grounding != "absent" and lost.grounding_basis["remote_entry_not_searched"]


def test_absent_and_out_of_scope_look_the_same(memory, link, theirs):
    assert memory.content(theirs[1], limit=10, link_id=link).text == "PostgreSQL"
    pages = [asdict(memory.content(event, link_id=link)) for event in [*theirs[3:], str(uuid.uuid4())]]
    told = [{**page, "id": None, "receipt": None, "partner_receipt": sorted(page["partner_receipt"])} for page in pages]
    assert told[0] == told[1] == told[2] and not told[0]["found"]


def test_partner_text_saved_at_home_is_external(memory, link, theirs):
    text = memory.search_partner("vacuum", link).hits[0].text
    assert memory.save(f"Worth knowing: {text}").origin == "external"


def test_both_ledgers_record_a_read(brain, memory, partner, link, theirs):
    page = memory.content(theirs[0], link_id=link)
    assert json.loads(page.receipt["verdict"])["effect"]["partner_entry"] == page.partner_receipt["id"]
    with beside(brain.admin_dsn(), partner.tenant) as admin:
        query = "SELECT body::jsonb, verdict::jsonb FROM entry WHERE tenant = %s AND operation = 'serve_link'"
        ((body, verdict),) = admin.execute(query, [partner.tenant]).fetchall()
    assert body["request"] == json.loads(page.receipt["verdict"])["request"]
    assert verdict["effect"]["hits"] == [[theirs[0], 0]]


def test_one_call_at_a_time_unless_the_policy_allows_more(memory, master, link, bind):
    sql = bind()
    arguments = Jsonb({"link": link, "query": "vacuum"})
    for calls, outcome in [(1, "busy"), (2, None)]:
        master.call("set_policy", {"settings": {"link_calls": calls}})
        with sql.transaction():
            sql.execute("SELECT amber.submit_as_role(%s, 'search_partner', %s)", [memory.tenant, arguments])
            assert reason(memory, link) == outcome and memory.links().links[0]["usable"]


def test_an_edited_link_is_found_and_rebuilt(brain, memory, partner, link):
    partner.suspend_link(link)
    memory.propose_link(partner.tenant, expires="2099-01-01", link_id=link)
    for side in (memory, partner):
        before = side.links().links
        with beside(brain.admin_dsn(), side.tenant) as admin:
            assert admin.execute("SELECT * FROM check_links(%s)", [side.tenant]).fetchall() == []
            admin.execute("UPDATE link SET consented = 7 WHERE tenant = %s", [side.tenant])
            assert admin.execute("SELECT subject FROM check_links(%s)", [side.tenant]).fetchall() == [(link,)]
            admin.execute("SELECT rebuild_links(%s)", [side.tenant])
        assert side.links().links == before


def test_from_sql_and_the_command_line(partner, theirs, cli, bind):
    link = cli("link", "propose", partner.tenant, "--alias", "Postgres", "PostgreSQL", "--json").json["link_id"]
    partner.accept_link(link)
    assert "active" in cli("link", "list").stdout
    assert "vacuum tuning" in cli("link", "search", link, "vacuum").stdout
    assert "(partner) PostgreSQL replicas" in cli("graph", "query", SHARES, "--link", link).stdout
    for command, status in [("suspend", "suspended"), ("resume", "active"), ("accept", "active")]:
        assert status in cli("link", command, link).stdout

    sql = bind(operations=["recall", "link"])

    def call(statement, *arguments):
        return sql.execute(f"CALL amber.{statement}", arguments).fetchone()[0]

    assert call("search_partner('vacuum', %s)", link)["hits"][0]["id"] == theirs[0]
    offer = call("propose_link(%s, 'outbound', link_id => %s)", partner.tenant, link)["offer"]
    assert call("decide_link(%s, 'accept', %s)", link, offer)["reconsent"] == [partner.tenant]
    assert call("links()")["links"][0]["version"] == 2
    assert cli("link", "revoke", link, "--json").json["status"] == "revoked"
