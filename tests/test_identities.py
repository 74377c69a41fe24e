import time
from datetime import timedelta

import psycopg
import pytest

import amber
from amber.grants import Grant
from amber.home import Home
from amber.master import Master
from amber.postgres import open_connection, value
from amber.tenants import create_tenant


def code_of(call, *arguments, **named):
    with pytest.raises(amber.AmberError) as caught:
        call(*arguments, **named)
    return caught.value.code


def texts(found):
    return sorted(hit.text for hit in found.hits)


def test_a_revoked_agent_is_shut_out_and_what_it_saved_stays(memory, master, enroll):
    ana = enroll("ana")
    saved = ana.save("Bob drinks green tea")
    master.revoke("ana")
    assert code_of(ana.recall, "tea") == "revoked"
    assert memory.get(saved.id).writer == "ana"
    assert master.enroll("ana")["epoch"] == 2


def test_a_running_client_follows_a_rotation_and_the_old_key_stops_working(memory, master):
    old = memory.key
    master.rotate("default")
    master.rotate("notary")
    assert '"notary": 2' in memory.save("Bob drinks green tea").receipt["verdict"]
    assert (memory.key.epoch, memory.key.public != old.public) == (2, True)
    memory.key = old
    assert code_of(memory.transport.send, memory.sign("spaces", amber.client.envelope.Payload({}))) == "stale_epoch"


def test_enrolling_twice_or_under_a_reserved_name_changes_nothing(master, enroll):
    ana = enroll("ana")
    assert code_of(master.enroll, "ana") == code_of(master.enroll, "notary") == "already_enrolled"
    assert code_of(master.enroll, "master") == code_of(master.revoke, "notary") == "reserved_name"
    assert code_of(master.enroll, "../etc") == "invalid_argument"
    assert ana.spaces() == ["_guide"]


def test_an_expired_certificate_is_renewed_by_a_home_with_the_master_key_and_by_no_other(
    brain, master, tenant, tmp_path
):
    master.enroll("local", lifetime=timedelta(seconds=1))
    master.enroll("remote", lifetime=timedelta(seconds=1), out=tmp_path / "remote")
    time.sleep(1)
    with amber.connect(brain, tenant, "local") as local, amber.connect(tmp_path / "remote") as remote:
        assert local.save("still here").label == "unverified"
        assert code_of(remote.save, "locked out") == "certificate_expired"


def test_a_grant_limits_operations_and_spaces(memory, enroll):
    memory.save("the plan", space="team/a")
    hidden = memory.save("the budget", space="teams")
    reader = enroll("reader", operations=["recall"], spaces=["team/*"])
    assert texts(reader.recall("plan", space="team/a")) == ["the plan"]
    assert reader.spaces() == ["team/a"]
    assert code_of(reader.recall, "budget", space=["team/a", "teams"]) == "space_not_granted"
    assert code_of(reader.get, hidden.id) == "not_found"
    assert code_of(reader.save, "mine", space="team/a") == code_of(reader.call, "identities") == "not_granted"
    assert code_of(memory.call, "revoke", {"identity": "reader", "epoch": 1}) == "not_granted"


@pytest.mark.parametrize(("clearance", "seen"), [(3, 1), (4, 2), (6, 2), (7, 3), (9, 3), (10, 4)])
def test_clearance_opens_classes(memory, enroll, clearance, seen):
    classes = ["public", "internal", "confidential", "restricted"]
    memory.save_many({"text": f"a note that is {name}", "classification": name} for name in classes)
    assert {hit.classification for hit in enroll("ana", clearance=clearance).recall("note").hits} == set(classes[:seen])


def test_a_class_ceiling_can_be_below_the_clearance_and_not_above(memory, master, enroll):
    memory.save("a note")
    assert enroll("ana", clearance=12, classification="public").recall("note").hits == []
    assert code_of(master.enroll, "ben", Grant(clearance=4, classification="restricted")) == "invalid_argument"


def test_a_changed_grant_holds_at_once(memory, enroll, cli):
    memory.save("a note", classification="confidential")
    ana = enroll("ana")
    assert ana.recall("note").hits == []
    assert cli("grant", "ana", "--clearance", 7, "--json").json["operations"] == ["recall", "save", "vote"]
    assert texts(ana.recall("note")) == ["a note"]


def test_tenants_and_similar_spaces_never_mix(brain, memory, new_tenant):
    for space in ("ana_li", "ana-li", "acme", "acme-corp", "ACME", "acme%"):
        memory.save(f"green tea in {space}", space=space)
    for space in ("ana_li", "acme", "acme%"):
        assert texts(memory.recall("green tea", space=space)) == [f"green tea in {space}"]
    with amber.connect(brain, new_tenant()) as other:
        assert other.recall("green tea", space="acme").hits == []
        assert code_of(other.get, memory.list("acme").hits[0].id) == "not_found"


def test_a_tenant_is_never_replaced(brain, memory):
    assert code_of(create_tenant, brain, memory.tenant) == "tenant_exists"
    assert code_of(create_tenant, brain, "_brain") == code_of(create_tenant, brain, "a b") == "invalid_argument"
    with amber.connect(brain, memory.tenant) as again:
        assert again.spaces() == ["_guide"]


def test_a_bound_role_saves_and_recalls_custodially(memory, master, bind):
    role = bind("psql")
    saved = value(role, "CALL amber.save('Bob drinks green tea', thread => 'monday', tags => '{tea}')")
    assert '"custodial": true' in saved["receipt"]["verdict"]
    assert (memory.get(saved["id"]).writer, memory.get(saved["id"]).tags) == ("psql", ["tea"])
    [(result, ticket)] = role.execute("CALL amber.recall('what does Bob drink?')")
    assert [hit["id"] for hit in result["hits"]] == [saved["id"]]
    rows = role.execute("SELECT rank, text, thread FROM amber.hits(%s)", [ticket]).fetchall()
    assert rows == [(1, "Bob drinks green tea", "monday")]
    master.rotate("psql")
    assert len(value(role, """CALL amber.save_many('[{"text": "one"}, {"text": "two"}]')""")["memories"]) == 2
    master.revoke("psql")
    with pytest.raises(psycopg.errors.InvalidAuthorizationSpecification, match="revoked"):
        role.execute("CALL amber.list()")


def test_an_unbound_role_and_a_custodial_reviewer_are_refused(brain, master, closing):
    with pytest.raises(psycopg.Error, match="not bound"):
        closing(open_connection(brain.dsn())).execute("CALL amber.recall('tea')")
    assert code_of(master.enroll, "judge", Grant(operations=["review"]), role="judge") == "custodial_reviewer"


def test_an_agents_own_home_holds_its_key_and_login_alone(brain, memory, cli, tmp_path):
    memory.save("Bob drinks green tea")
    cli("enroll", "ana", "--out", tmp_path / "ana")
    home = Home(tmp_path / "ana")
    assert home.keys.names() == [f"{memory.tenant}~ana"]
    assert not brain.keys.has_key(memory.tenant, "ana")
    written = "".join(path.read_text() for path in home.path.rglob("*") if path.is_file())
    assert all(login["password"] not in written for login in brain.settings.logins.values())
    assert "password" not in home.settings.server
    assert {oct(path.stat().st_mode)[-3:] for path in home.path.rglob("*")} == {"700", "600"}
    with amber.connect(home) as ana:
        assert texts(ana.recall("tea")) == ["Bob drinks green tea"]
    assert code_of(Master, home) == "key_missing"
    assert code_of(home.admin_dsn) == "agent_home"
    assert "home_in_use" in cli("enroll", "ben", "--out", brain.path, status=1).output


def test_the_policy_takes_only_known_settings(cli):
    settings = cli("policy", "consensus=on", "--json").json["settings"]
    assert [setting["value"] for setting in settings if setting["name"] == "consensus"] == [True]
    assert cli("policy", "consensu=on", "--json", status=1).json["error"]["code"] == "unknown_field"
