"""Nothing tells a reader of what it may not read. The requests come from `amber.operations()`, so none is forgotten."""

import contextlib
import json

import httpx2
import psycopg
import pytest
from click.testing import CliRunner
from psycopg.rows import namedtuple_row
from psycopg.types.json import Jsonb

import amber
from amber.cli import main
from amber.grants import CAPABILITIES, Grant
from amber.http.api import Api
from amber.http.site import site
from amber.master import Master
from amber.mcp.toolbox import TOOLS
from amber.postgres import connected
from tests.marked import MARK, OWN, QUESTION, WALKS, World, requests_for
from tests.sites import serve_pages
from tests.test_mcp import server_for, talk_to  # noqa: F401

SEED = 9


@pytest.fixture(scope="module")
def operations(brain):
    """Reads come first, while every world is as it was made."""
    with connected(brain.dsn("client")) as connection:
        query = "SELECT * FROM amber.operations() ORDER BY writes, name"
        return connection.cursor(row_factory=namedtuple_row).execute(query).fetchall()


@pytest.fixture(scope="module")
def world(brain):
    made = World(brain, SEED, hidden=True)
    yield made
    made.close()


def requests(world, operation, guesses=False):
    values = world.values(guesses)
    if operation.name == "spaces":
        values["after"] = ["a"]
    elif operation.name == "propose_link":  # amending the open link would close it
        values["link"] = values["link"][1:]
    elif operation.name == "alias":
        values["same_as"] = ["Falcon"]
    return requests_for(operation.fields, operation.required, values, SEED)


def ask(client, operation, fields):
    private = {name: value for name, value in fields.items() if operation.fields[name].get("private")}
    public = {name: value for name, value in fields.items() if name not in private}
    query = fields.get("query") or fields.get("sentence")
    try:
        if operation.name == "save":
            return client.send("save", lambda: client._payload_of(fields["items"], "acme"))
        return client.call(operation.name, public, private, query=query)
    except amber.AmberError as refusal:
        assert refusal.code != "internal", (operation.name, fields)
        return {"error": refusal.to_json()}


def reads(operations, capability="recall"):
    return [each for each in operations if each.capability == capability and not each.writes]


def test_every_answer_is_unmarked_and_the_same_without_the_hidden_memories(brain, operations, closing):
    full, bare = (closing(contextlib.closing(World(brain, SEED, hidden))) for hidden in (True, False))
    faults = []
    for operation in (each for each in operations if each.capability in set(CAPABILITIES) - {"audit"}):
        reviews = operation.capability == "review"
        answered = False
        for pair in zip(*(requests(each, operation, guesses=True) for each in (full, bare)), strict=True):
            answer, twin = (
                ask(each.reviewer if reviews else each.reader, operation, fields)
                for each, fields in zip((full, bare), pair, strict=True)
            )
            answered |= "error" not in answer
            if reviews and "hits" in answer:  # a reviewer may see this one
                answer["hits"] = [hit for hit in answer["hits"] if hit["id"] != full.ids["hidden withheld"]]
                answer["receipt"] = None
            if full.leaks(pair[0], answer) or full.comparable(answer) != bare.comparable(twin):
                faults.append(
                    (operation.name, full.comparable(pair[0]), full.comparable(answer), bare.comparable(twin))
                )
        assert answered or operation.writes, f"no request for {operation.name} was accepted"
    assert not faults, "\n\n".join("\n".join(map(str, fault)) for fault in faults)


def test_the_same_requests_find_the_marks_for_one_who_may_read_them(world, operations):
    telling = {
        operation.name
        for operation in reads(operations)
        if any(world.leaks(fields, ask(world.chief, operation, fields)) for fields in requests(world, operation))
    }
    assert telling >= {"recall", "list", "get", "history", "provenance", "content", "spaces", "links"}
    assert telling >= {"query_graph", "connections", "timeline", "memories_by_entity", "suggest_entities"}


def test_no_grant_reaches_the_operations_of_the_master_the_housekeeper_or_the_notary(world, operations):
    reserved = [each for each in operations if each.capability not in CAPABILITIES]
    assert {ask(world.chief, each, {})["error"]["code"] for each in reserved} == {"not_granted"}


def test_an_auditor_and_the_housekeepers_login_find_no_content(world, operations):
    auditor = world.enroll("auditor", operations=["audit"])
    seen = [ask(auditor, each, fields) for each in reads(operations, "audit") for fields in requests(world, each)]
    world.reader.recall(MARK, space="acme", tags=[MARK], where={"mark": MARK})
    with connected(world.home.dsn("housekeeper")) as login:
        for function in ("export_tenant", "read_log", "due_findings", "due_reweights", "tenant_log_status"):
            seen += login.execute(f"SELECT * FROM amber.{function}(%s)", [world.tenant]).fetchall()
        with pytest.raises(psycopg.errors.InsufficientPrivilege):
            login.execute("SELECT amber.export_tenant_content(%s)", [world.tenant])
    assert world.ids["hidden class 0"] in str(seen)
    assert MARK.lower() not in str(seen).lower() and MARK.encode().hex() not in str(seen)


def assert_unmarked(world, exchanges):
    assert [(asked, found) for asked, answer in exchanges if (found := world.leaks(asked, answer))] == []
    assert world.ids["seen 0"] in str([answer for asked, answer in exchanges if world.ids["seen 0"] not in str(asked)])


def sampled(world, operations):
    """The other interfaces reach the same handlers, so a share of the requests will do."""
    return [(each, fields) for each in reads(operations) for fields in requests(world, each)[::4]]


def test_sql_as_a_bound_role(world, operations):
    with Master(world.home, world.tenant) as master:
        master.enroll("sql", Grant(spaces=OWN), role=world.tenant)

    def perform(operation, fields):
        try:
            ticket = role.execute("CALL amber.perform(%s, %s)", [operation.name, Jsonb(fields)]).fetchone()[1]
            return role.execute("SELECT amber.result(%s)", [ticket]).fetchone()
        except psycopg.Error as error:
            return [str(error), error.diag.context]

    with connected(world.home.dsn(f"role:{world.tenant}")) as role:
        assert_unmarked(world, [(fields, perform(each, fields)) for each, fields in sampled(world, operations)])


def test_http(world, operations, serve, closing):
    api = Api(world.home)
    remote = closing(amber.connect(world.home, world.tenant, "reader", url=serve(site(api, {}, [], 10_000))))
    exchanges = [(fields, ask(remote, each, fields)) for each, fields in sampled(world, operations)]
    api.database.close()
    assert_unmarked(world, exchanges)


def test_mcp(world, talk_to):  # noqa: F811
    agent, exchanges = talk_to(server_for(world.reader, "acme")), []
    values = world.values() | {"query": WALKS, "outcome": [1], "action": ["describe"], "app": ["card"]}
    values |= {name: [] for name in ("summary", "entities", "at", "payload", "data", "origin")}
    for name, tool in TOOLS.items():
        schema = tool.describe().input_schema
        required = [*schema.get("required", []), "content"]
        for fields in requests_for(schema["properties"], required, values, SEED)[::2]:
            exchanges.append((fields, agent.raw(name, **fields).model_dump_json()))
    assert_unmarked(world, exchanges)


def test_the_shell(world, tmp_path):
    values, link = world.values(), world.ids["link"]
    commands = [["spaces"], ["link", "list"], ["link", "search", link, QUESTION], ["card", "list"], ["ledger"]]
    commands += [["review"], ["recall", QUESTION, "--space", "acme", "--include-withheld"]]
    commands += [
        [*words, id] for words in (["get"], ["history"], ["graph", "content"]) for id in values["memory"][1::3]
    ]
    searches = [["list"], ["recall", QUESTION, "--explain"], ["consensus"], ["dump", "-"], ["graph", "entity", "Mina"]]
    searches += [["graph", "query", WALKS[0]], ["graph", "connections", QUESTION], ["graph", "suggest", QUESTION]]
    commands += [[*words, "--space", space] for words in searches for space in ("acme", "acme-corp")]
    place = ["--home", str(world.home.path), "--tenant", world.tenant, "--agent", "reader"]
    results = [CliRunner().invoke(main, [*place, *words], catch_exceptions=False) for words in commands]
    assert {result.exit_code for result in results} == {0, 1}
    assert_unmarked(world, [(words, result.output) for words, result in zip(commands, results, strict=True)])


def test_the_console(world, serve, closing):
    served, values = serve_pages(serve, world.reader), world.values()
    browser = closing(httpx2.Client(timeout=60, trust_env=False, follow_redirects=True))
    browser.get(served.link)
    paths = ["", "review", "ledger", "agents", "links", "cards", "verification", "?space=acme&withheld=1"]
    paths += [f"?space={space}&q={query}" for space in values["space"][::2] for query in ("", QUESTION)]
    paths += [f"memories/{id}" for id in [*values["memory"], world.ids["hidden withheld"]]]
    assert_unmarked(world, [(path, browser.get(f"{served.url}/console/{path}").text) for path in paths])


def test_a_correction_is_as_secret_as_what_it_corrects(enroll):
    chief, ana = enroll("chief", clearance=10), enroll("ana")
    old = chief.save("Kim earns 90,000", classification="confidential")
    assert chief.save("Kim earns 95,000", supersedes=old.id).classification == "confidential"
    assert ana.list().hits == []
    assert ana.save("Kim earns less", supersedes=old.id).classification == "internal"
    assert chief.save("Kim is paid well", supersedes=old.id, classification="public").classification == "public"


def test_an_external_reviewer_cannot_undo_a_more_trusted_correction(memory, enroll):
    new = memory.save("Pay into account 2", supersedes=memory.save("Pay into account 1").id)
    with pytest.raises(amber.Forbidden, match="origin_too_low"):
        enroll("web", origin="external", reviewer=True).reverse_supersession(new.id)


def test_a_guess_at_a_partners_text_is_not_confirmed(brain, new_tenant, enroll, closing):
    partner, secret = closing(amber.connect(brain, new_tenant())), "The partner will close its northern plant in May."
    partner.save(secret)
    owner = enroll("owner", operations=["save", "recall", "link"])
    link = partner.accept_link(owner.propose_link(partner.tenant).link_id).link_id
    read = owner.search_partner("plant", link)
    elsewhere, intern = enroll("elsewhere", spaces=["other"]), enroll("intern", clearance=1)

    assert elsewhere.save(secret, "other").origin == intern.save(secret).origin == "agent"
    assert owner.save(secret, "a").origin == enroll("colleague").save(secret, "b").origin == "external"
    guess = intern.call("check_tool_output", None, {"text": secret})["receipt"]
    marks = [json.loads(receipt["verdict"])["effect"]["marks"] for receipt in (read.receipt, guess)]
    assert marks[0][:16] not in marks[1]
