"""Random queries on random graphs give what brute force gives on the visible events alone."""

import random

import pytest

import amber
from amber.graph.parser import parse
from tests.naive_graph import NAMES, Event, NaiveGraph, Named, random_event, random_query


def fill(memory, rng, side):
    """Saves 36 events among others that are confidential, elsewhere or superseded. Returns the visible and all ids."""
    events = [random_event(rng, number, side) for number in range(56)]
    hidden = rng.sample(events, 20)
    for event in hidden[:16]:
        event.fields |= rng.choice([{"classification": "confidential"}, {"space": "default-2"}])
    for event, saved in zip(events, memory.save_many([event.fields for event in events]), strict=True):
        event.id = saved.id
    for number, old in enumerate(hidden[16:], 100):
        events.append(random_event(rng, number, side))
        events[-1].id = memory.save(**events[-1].fields, supersedes=old.id).id
    return [event for event in events if event not in hidden], [event.id for event in hidden[:16]]


def comparable(value):
    match value:
        case Event(id=found) | {"id": found, "summary": _} | Named(name=found) | {"name": found}:
            return found
        case list():
            return sorted(value)
        case int() | float():
            return round(value + 1e-7, 4) + 0.0
    return value


def compare(reader, graph, hidden, rng, rounds, **options):
    compared = 0
    for _ in range(rounds):
        query, sortable = random_query(rng)
        anchors = [event.id for event in rng.sample(graph.events, 3)] + rng.sample(hidden, 1)
        params = {"ids": anchors, "name": rng.choice(NAMES[3:]), "since": "2026-01-10T00:00:00+00:00"}
        key = rng.choice(sortable) if sortable else None
        order = "" if key is None else f"ORDER BY c{key} DESC"
        found = reader.query_graph(f"{query} {order} LIMIT 5000", params, space="default", budget=20_000, **options)
        wanted = [list(map(comparable, row)) for row in graph.rows(parse(query), params)]
        rows = [[comparable(row[name]) for name in found.columns] for row in found.rows]
        assert not found.partial and found.truncated == (len(wanted) > 1000), query
        if key is not None:
            known = sorted((row[key] for row in wanted if row[key] is not None), reverse=True)
            assert [row[key] for row in rows] == (known + [None] * len(wanted))[: len(rows)], query
        if not found.truncated:
            assert sorted(map(repr, rows)) == sorted(map(repr, wanted)), query
            compared += bool(rows)
    assert compared > rounds / 2


@pytest.mark.parametrize("seed", range(2))
def test_queries_at_home(memory, enroll, seed):
    rng = random.Random(seed)
    visible, hidden = fill(memory, rng, "home")
    same = [("Ada", "Bo"), ("Cy", "Ada"), ("Dee", "Nobody")]
    for pair in same:
        memory.alias(*pair)
    memory.alias("Ada", "Eli", classification="confidential")
    compare(enroll("reader"), NaiveGraph(visible, same), hidden, rng, 60)


def test_queries_across_a_link(brain, memory, new_tenant, closing):
    rng = random.Random(2)
    partner = closing(amber.connect(brain, new_tenant()))
    (ours, hidden), (theirs, _) = fill(memory, rng, "home"), fill(partner, rng, "remote")
    aliased = ["Ada", "Dee"]
    link = memory.propose_link(partner.tenant, aliases={name: name for name in aliased})
    partner.accept_link(link.link_id)
    compare(memory, NaiveGraph(ours + theirs, aliased=aliased), hidden, rng, 40, link_id=link.link_id)
