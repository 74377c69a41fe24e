"""Graph queries, connections and entities, as users meet them."""

import json
import random

import pytest
from psycopg.types.json import Jsonb

import amber
from amber.graph.parser import parse
from tests.naive_graph import random_query
from tests.servers import beside

STORY = [
    ("Mina proposed moving the billing service to PostgreSQL.", ["Mina", "Billing", "PostgreSQL"], "2026-01-05"),
    ("Mina benchmarked PostgreSQL for billing and found it fast.", ["Mina", "Billing", "PostgreSQL"], "2026-02-05"),
    ("Omar found PostgreSQL too slow for billing at month end.", ["Omar", "Billing", "PostgreSQL"], "2026-03-05"),
    ("The bakery cake was lemon, paid from the team fund.", ["Mina", "Billing"], "2026-04-05"),
    ("Omar went sailing around Gotland.", ["Omar", "Gotland"], "2026-05-05"),
    ("The ferry leaves the island at nine.", [{"name": "Gotland", "type": "place"}], "2026-06-05"),
]
FAR_BUT_CLOSE = (
    "START a = events(ids: $ids) MATCH (a)-[s:SHARES {min: 2}]-(b)-[f:FAR {max: 0.5}]-(a) "
    "RETURN b, s.count, s.via, f.cos ORDER BY s.weight DESC LIMIT 10"
)
WHAT_NEXT = (
    "START a = events(ids: $ids) MATCH (a)-[n:NEXT*1..3]->(b) RETURN b.id, b.summary, n.hops ORDER BY n.hops LIMIT 30"
)
PARTICIPATION = (
    "START a = events(text: $q, k: 5) MATCH (a)-[:PARTICIPATED_IN]-(e)-[:PARTICIPATED_IN]-(b) WHERE b.id <> a.id "
    "RETURN e.name, count(DISTINCT b) AS n ORDER BY n DESC LIMIT 15"
)


@pytest.fixture
def ids(memory):
    items = [{"text": text, "entities": names, "at": at, "thread": "log"} for text, names, at in STORY]
    return [saved.id for saved in memory.save_many(items)]


def places(ids, events):
    return [ids.index(event["id"]) for event in events]


def test_the_recipes(memory, ids):
    found = memory.query_graph(FAR_BUT_CLOSE, {"ids": ids[:1]})
    (row,) = found.rows
    event = {"id": ids[3], "summary": STORY[3][0], "timestamp": "2026-04-05T00:00:00+00:00", "order_index": 3}
    assert row["b"] == {**event, "origin": "operator", "label": "unverified"}
    assert (row["s.count"], row["s.via"]) == (2, ["Mina", "Billing"]) and row["f.cos"] < 0.5
    assert json.loads(found.receipt["verdict"])["effect"]["hits"] == [[ids[3], 0]]

    following = memory.query_graph(WHAT_NEXT, {"ids": ids[:1]}).rows
    assert following == [{"b.id": ids[n], "b.summary": STORY[n][0], "n.hops": n} for n in (1, 2, 3)]
    assert memory.query_graph(PARTICIPATION, {"q": "billing database"}).rows[0] == {"e.name": "Billing", "n": 4}


def test_labels_maps_two_anchors_and_collect(memory, ids):
    query = """start a = events(ids: [$one]), z = events(entity: 'GOTLAND', k: 2) // a comment
        MATCH (e:Entity {name: "Omar"})<-[:PARTICIPATED_IN]-(b:Event)-[:SHARES]-(a), (z)-[:PARTICIPATED_IN]-(e)
        RETURN e, collect(DISTINCT z) AS ends, collect(b.order_index) AS through;"""
    (row,) = memory.query_graph(query, {"one": ids[0]}).rows
    assert row["e"] == {"id": "omar", "name": "Omar", "type": None}
    assert (places(ids, row["ends"]), row["through"]) == ([4], [2])


def test_ids_bring_their_own_space_and_stand_for_the_current_version(memory):
    old = memory.save("Kim lives in Oslo", space="ana_li")
    new = memory.save("Kim lives in Bergen", space="ana_li", supersedes=old.id)
    memory.save("Kim lives in Paris", space="ana-li")
    query = (
        "START a = events(ids: $ids) MATCH (a)-[:PARTICIPATED_IN]-(e)-[:PARTICIPATED_IN]-(b) RETURN DISTINCT a.id, b.id"
    )
    assert memory.query_graph(query, {"ids": [old.id]}).rows == [{"a.id": new.id, "b.id": new.id}]
    assert memory.query_graph(query, {"ids": [old.id]}, space="ana-li").rows == []


def test_budgets_are_reported_and_spare_the_rare_bridge(memory):
    items = [{"text": f"entry {n}", "entities": ["Hub", *["Rare"] * (n < 2)]} for n in range(130)]
    ids = [saved.id for saved in memory.save_many({**item, "embedding": [1] * 384} for item in items)]
    shares = "START a = events(ids: $ids) MATCH (a)-[s:SHARES {min: $min}]-(b) RETURN b.id ORDER BY s.weight DESC"

    cut = memory.query_graph(f"{shares} LIMIT 1", {"ids": ids[:1], "min": 1}, budget=100)
    assert (cut.partial, cut.budgets, cut.truncated, cut.rows) == (True, ["fan_out"], False, [{"b.id": ids[1]}])
    assert not memory.query_graph(shares, {"ids": ids[:1], "min": 2}, budget=100).partial
    whole = memory.query_graph(shares, {"ids": ids[:1], "min": 1})
    rest = memory.query_graph(f"{shares} SKIP 100", {"ids": ids[:1], "min": 1})
    assert (whole.partial, whole.truncated, rest.truncated) == (False, True, False)
    assert sorted(row["b.id"] for row in [*whole, *rest]) == sorted(ids[1:])
    wide = memory.query_graph("START a = events(entity: 'hub') MATCH (a)-[:SHARES]-(b) RETURN count(*)", budget=100)
    assert {"fan_out", "frontier", "rows"} == set(wide.budgets)


@pytest.mark.parametrize(
    ("rest", "blocked_by", "allowed", "name"),
    [
        ("MATCH (a)-[:KNOWS]-(b) RETURN b", "grammar", "allowed_relations", "SHARES"),
        ("MATCH (a)-[:SHARES {most: 2}]-(b) RETURN b", "grammar", "allowed_options", "min_w"),
        ("RETURN a.colour", "grammar", "allowed_properties", "summary"),
        ("RETURN b", "grammar", "allowed_variables", "a"),
        ("RETURN pg_sleep(9)", "grammar", "allowed_functions", "cos"),
        ("WHERE a.weight > 'x' RETURN a", "grammar", "allowed_functions", ">"),
        ("WITH a RETURN a", "grammar", "allowed_clauses", "MATCH"),
        ("SET a.weight = 3", "grammar", "allowed_clauses", "RETURN"),
        ("MATCH (a)-(b) RETURN b", "syntax", "allowed_next", "["),
        ("WHERE a.id = $nothing RETURN a", "params", "allowed_params", "q"),
        ("MATCH (a)-[:SHARES {min: $q}]-(b) RETURN b", "params", "allowed_relations", "FAR"),
        ("WHERE a.timestamp > $q RETURN a", "params", "allowed_relations", "FAR"),
        ("MATCH (a)-[:NEXT*]->(b) RETURN b", "grammar", "allowed_relations", "NEXT"),
        ("MATCH (a)-[:CONNECTED]-(b) RETURN b", "grammar", "allowed_relations", "PARTICIPATED_IN"),
        ("MATCH (a)-[:SHARES]-(a) RETURN a", "grammar", "allowed_relations", "NEXT"),
        ("MATCH (x)-[:NEXT]-(y) RETURN a", "grammar", "allowed_variables", "a"),
        ("WHERE count(a) > 1 RETURN a", "grammar", "allowed_relations", "FAR"),
        ("RETURN count(a) ORDER BY a.weight", "grammar", "allowed_relations", "FAR"),
        (f"WHERE {'NOT ' * 3000} true RETURN a", "grammar", "allowed_clauses", "WHERE"),
    ],
    ids=lambda value: value[:40],
)
def test_a_rejection_says_why(shared_reader, rest, blocked_by, allowed, name):
    with pytest.raises(amber.InvalidInput) as refusal:
        shared_reader.query_graph(f"START a = events(entity: $q) {rest}", {"q": "tea"})
    assert (refusal.value.code, refusal.value.details["blocked_by"]) == ("invalid_graph_query", blocked_by)
    assert refusal.value.hint and name in refusal.value.details[allowed]


@pytest.fixture(scope="module")
def shared_reader(brain):
    with amber.connect(brain, embed=False) as memory:
        yield memory


def test_text_stays_text(memory, ids):
    odd = "'); DROP TABLE mention; -- %s $1 \\"
    plan = parse("START a = events(entity: 'Omar', k: 1) WHERE a.summary <> $p RETURN $p AS x, a.id")
    plan = json.loads(json.dumps(plan).replace('"a"', json.dumps(odd)).replace('"x"', json.dumps(odd)))
    assert memory.query_graph(plan, {"p": odd}).rows == [{odd: odd, "a.id": ids[4]}]


def mutated(rng, value, stock):
    if isinstance(value, dict) and value and rng.random() < 0.85:
        key = rng.choice(list(value))
        kept = {name: item for name, item in value.items() if name != key}
        return rng.choice([kept, *[{**kept, key: mutated(rng, value[key], stock)}] * 8])
    if isinstance(value, list) and value and rng.random() < 0.85:
        n = rng.randrange(len(value))
        return [*value[:n], mutated(rng, value[n], stock), *value[n + rng.choice([1, 1, 1, 0]) :]]
    return rng.choice(stock)


def parts(value):
    children = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return [value, *(part for child in children for part in parts(child))]


def test_fuzzed_text_is_parsed_or_rejected():
    rng = random.Random(1)
    scraps = [*"()[]{}<>-*.,:$'\"\\/\0\ud800é", " ", "..", " NOT ", "9" * 30, "1e99", " IN ", "\\u12", " AS "]
    outcomes = set()
    for _ in range(1500):
        query, _ = random_query(rng)
        for _ in range(rng.randint(1, 2)):
            at = rng.randrange(len(query))
            query = query[:at] + rng.choice(["", *scraps]) + query[at + rng.choice([0, 1, 1, 9]) :]
        try:
            outcomes.add(bool(json.dumps(parse(query), allow_nan=False)))
        except amber.InvalidInput as refusal:
            outcomes.add(refusal.details["blocked_by"])
    assert outcomes == {True, "syntax", "grammar"}


def test_fuzzed_plans_are_run_or_rejected(memory, ids):
    rng = random.Random(2)
    oddities = [None, True, -1, 0.5, 1e300, 10**17, "", "%s", [], [[]], [None], {}, {"op": "and", "args": []}]
    oddities += [
        {"op": op, "args": [{"variable": "a"}] * n} for op in ("cos", "collect", "count", "=") for n in (0, 1, 2)
    ]
    outcomes = set()
    for _ in range(200):
        plan = parse(random_query(rng)[0] + " ORDER BY c0 SKIP 0 LIMIT 5")
        key = rng.choice(list(plan))
        plan[key] = mutated(
            rng, plan[key], rng.choice([oddities, parts(plan[key]), parts(plan["return"]), ["a", "n0", "r0"]])
        )
        try:
            memory.query_graph(plan, {"ids": ids[:2], "name": "Mina", "since": "2026-02-01"})
            outcomes.add("run")
        except amber.AmberError as refusal:
            assert refusal.code == "invalid_graph_query", json.dumps(plan)
            outcomes.add(refusal.details["blocked_by"])
    assert outcomes == {"run", "grammar", "params"}


def test_similar_and_a_second_round(memory, ids):
    once = memory.connections("sailing trip")
    assert once.grounding == "grounded" and once.grounding_basis["seeds"] == [ids[4]]
    bridges = {ids.index(c["id"]): [bridge["name"] for bridge in c["bridges"]] for c in once.candidates}
    assert bridges == {4: ["Gotland", "Omar"], 2: ["Omar"], 5: ["Gotland"]}
    twice = memory.connections("sailing trip", expansion_rounds=2, top_n=3).candidates
    assert sorted(places(ids, [c for c in twice if c["round"] == 2])) == [0, 1, 3]
    absent = memory.connections("quantum chromodynamics")
    assert (absent.grounding, absent.candidates) == ("absent", [])


def test_before_and_after(memory, ids):
    def found(relation, **reference):
        return places(ids, memory.connections(relation=relation, anchor_entity_id="billing", **reference).candidates)

    assert found("before", reference_time="2026-03-05") == [1, 0]
    assert found("after", reference_time="2026-02-05T00:00:00Z") == [2, 3]
    assert found("after", anchor_event_id=ids[0]) == [1, 2, 3]
    assert places(ids, memory.connections(relation="before", anchor_event_id=ids[4]).candidates) == [2]


def test_evolution_contrast_and_explore(memory, ids):
    story = memory.connections(relation="evolution", anchor_entity_id="Billing", top_n=3).candidates
    shifts = "START a = events(ids: $ids) MATCH (a)-[:NEXT]->(b) RETURN b.order_index AS n ORDER BY cos(a, b) LIMIT 1"
    turn = memory.query_graph(shifts, {"ids": ids[:2]}).rows[0]["n"]
    assert [(ids.index(c["id"]), c["role"]) for c in story] == [(0, "first"), (turn, "transition"), (3, "latest")]
    contrast = memory.connections("PostgreSQL is fast enough for billing", relation="contrast", top_n=3)
    assert sorted(places(ids, contrast.candidates)) == [0, 1, 2] and contrast.grounding_basis["contrast_protocol"]
    wander = memory.connections(relation="explore", anchor_entity_id="Billing")
    assert (wander.grounding, places(ids, wander.candidates)) == ("exploration", [0, 1, 2, 3])
    assert [c["cos"] for c in wander.candidates] == [None] * 4


@pytest.mark.parametrize(
    "arguments",
    [
        {},
        {"sentence": "tea", "relation": "before"},
        {
            "sentence": "tea",
            "relation": "after",
            "reference_time": "2026-01-01",
            "anchor_event_id": "0" * 8 + "-0000" * 4 + "0" * 8,
        },
        {"sentence": "tea", "relation": "explore", "anchor_entity_id": "tea"},
        {"sentence": "tea", "reference_time": "2026-01-01"},
        {"sentence": "tea", "expansion_rounds": 3},
    ],
)
def test_connections_refuse_what_makes_no_sense(shared_reader, arguments):
    with pytest.raises(amber.InvalidInput, match="invalid_argument"):
        shared_reader.connections(**arguments)


def test_pages_of_an_entity_follow_its_aliases(memory, ids, enroll):
    first = memory.timeline("billing", limit=3)
    assert (places(ids, first.memories), first.next_offset, first.entity["name"]) == ([0, 1, 2], 3, "Billing")
    assert memory.timeline("billing", offset=3).next_offset is None
    assert places(ids, memory.timeline("billing", since="2026-02-05", until="2026-04-05").memories) == [1, 2]
    assert memory.memories_by_entity("Gotland").entity == {"id": "gotland", "name": "Gotland", "type": "place"}
    assert memory.memories_by_entity("Visby").entity is None

    memory.alias("Visby", "Gotland")
    assert places(ids, memory.memories_by_entity("Visby").memories) == [5, 4]
    with pytest.raises(amber.NotFound):
        enroll("agent").alias("Gotland", "Visby", retract=True)
    with pytest.raises(amber.Forbidden):
        enroll("outsider", origin="external").alias("Mina", "Omar")
    memory.alias("gotland", "visby", retract=True)
    assert memory.memories_by_entity("Visby").memories == []


def test_content_comes_in_pages(memory):
    text = "naïve 记忆 🙂 " * 40
    saved = memory.save(text)
    pages = [memory.content(saved.id, limit=150)]
    while pages[-1].next_offset:
        pages.append(memory.content(saved.id, offset=pages[-1].next_offset, limit=150))
    assert ("".join(page.text for page in pages), len(pages), pages[0].total_chars) == (text, 3, len(text))


def test_suggestions_come_from_what_the_writer_can_read(memory, ids, enroll):
    memory.save("评审会在上海", entities=["上海", "Project Nightjar"])
    memory.save("A plan", entities=["Takeover"], classification="confidential")
    text = "omar's project  nightjar takeover, 下周去上海开会"
    assert [s["name"] for s in memory.suggest_entities(text).suggestions] == ["Omar", "Project Nightjar", "上海"]
    saved = memory.save(text, entities=["Omar"])
    assert {s["name"] for s in saved.suggested_entities} == {"Project Nightjar", "上海"}
    assert enroll("scribe", operations=["save"]).save(text, entities=["Omar"]).suggested_entities == []


def test_from_sql_and_the_command_line(ids, bind, cli):
    plan = cli("graph", "plan", WHAT_NEXT, "--json").json
    wanted = cli("graph", "query", WHAT_NEXT, "--params", json.dumps({"ids": ids[:1]}), "--json").json["rows"]
    sql = bind()

    def call(statement, *arguments):
        return sql.execute(f"CALL amber.{statement}", arguments).fetchone()[0]

    assert call("query_graph(%s, %s)", Jsonb(plan), Jsonb({"ids": ids[:1]}))["rows"] == wanted and len(wanted) == 3
    assert 5 in places(ids, call("connections('sailing')")["candidates"])
    call("alias('Visby', 'Gotland')")
    assert places(ids, call("timeline('Visby')")["memories"]) == [4, 5]
    assert places(ids, call("memories_by_entity('Omar', \"limit\" => 1)")["memories"]) == [4]
    assert call("content(%s, 4, 5)", ids[5])["text"] == "ferry"
    assert call("suggest_entities('ask mina')")["suggestions"][0]["name"] == "Mina"

    assert "bakery" in cli("graph", "query", FAR_BUT_CLOSE, "--params", json.dumps({"ids": ids[:1]})).stdout
    assert "earliest" in cli("graph", "connections", "--relation", "explore", "--entity", "Omar").stdout
    assert "--offset 1" in cli("graph", "timeline", "Omar", "--limit", 1).stdout
    assert "sailing" in cli("graph", "entity", "Omar").stdout
    assert cli("graph", "content", ids[5]).stdout.strip() == STORY[5][0]
    assert "Gotland" in cli("graph", "suggest", "to gotland").stdout
    assert "no longer" in cli("graph", "alias", "Visby", "Gotland", "--retract").stdout
    assert cli("graph", "query", "MATCH (a)", "--json", status=1).json["error"]["blocked_by"] == "grammar"


def test_damage_to_the_graph_is_found_and_rebuilt(memory, ids, brain, tenant):
    memory.alias("Visby", "Gotland")
    memory.alias("Mina", "Omar")
    memory.alias("Mina", "Omar", retract=True)
    with beside(brain.admin_dsn(), tenant) as admin:
        for damage in [
            "UPDATE mention SET name = 'Moe' WHERE entity = 'omar' AND",
            "DELETE FROM mention WHERE entity = 'mina' AND",
            "UPDATE standing SET entities = entities[2:] WHERE",
            "UPDATE alias SET class = 'public' WHERE",
        ]:
            assert admin.execute("SELECT * FROM check_entities(%s)", [tenant]).fetchall() == []
            admin.execute(f"{damage} tenant = %s", [tenant])
            assert admin.execute("SELECT * FROM check_entities(%s)", [tenant]).fetchall()
            admin.execute("SELECT rebuild_entities(%s)", [tenant])
    assert places(ids, memory.timeline("Visby").memories) == [4, 5]


def test_the_hints_query_runs_as_given(memory):
    texts = ["Mina likes tea.", "Mina likes sailing.", "Mina likes old maps.", "The ferry leaves at nine."]
    ids = [saved.id for saved in memory.save_many([{"text": text} for text in texts], space="mina")]
    found = memory.recall("what does Mina like?", k=1, space="mina")
    signal, follow = found.hint["related_memory_expansion"], found.hint["graph_query"]
    assert signal["decision"] in ("must_be_done", "should_be_done") and signal["candidate_dimension"] == "shared_entity"
    opened = {row["b"]["id"] for row in memory.query_graph(follow["example"], follow["params"])}
    assert opened == set(signal["candidate_ids"]) == set(ids[:3]) - {found.hits[0].id}
    assert memory.recall("what does Mina like?", space="mina").hint is None
