"""What each page shows. A view takes the agent and the address's parameters, and returns its template's context."""

from typing import Any

from amber.cards.address import local_address, with_addresses
from amber.cards.card import Card
from amber.cards.images import share_image
from amber.client import Memory
from amber.console import plots
from amber.errors import NotFound

Asked = dict[str, str]
Context = dict[str, Any]

PAGE = 20
ENTITIES = "START a = events(ids: $ids) MATCH (a)-[:PARTICIPATED_IN]-(e) RETURN e.name AS name LIMIT 20"
NEIGHBOURS = """START a = events(ids: $ids) MATCH (a)-[s:SHARES]-(b)
    RETURN b.id AS id, b.summary AS summary, s.via AS via ORDER BY s.weight DESC LIMIT 10"""


def search(memory: Memory, asked: Asked) -> Context:
    """The hits for a query or, with none, the space's latest memories."""
    spaces = memory.spaces(limit=200)
    own = [name for name in spaces if not name.startswith("_")]
    space = asked.get("space") or (own[0] if own and "default" not in own else "default")
    query, withheld = asked.get("q", ""), "withheld" in asked
    context = {"spaces": spaces, "space": space, "query": query, "withheld": withheld}
    if query:
        found = memory.recall(query, PAGE, space, include_withheld=withheld, explain=True)
        shares = [abs(share) for hit in found if hit.explain for share in hit.explain["channels"].values()]
        return context | {"found": found, "widest": max(shares, default=1)}
    latest = memory.list(space, after=asked.get("after"), limit=PAGE, newest_first=True, include_withheld=withheld)
    return context | {"found": latest}


def one_memory(memory: Memory, asked: Asked) -> Context:
    hit, history = memory.get(asked["id"]), memory.history(asked["id"])
    transitions = history.weights[-plots.MOST_TRANSITIONS :]
    weights = [transitions[0]["old"], *(step["new"] for step in transitions)] if transitions else [hit.weight]
    entities, neighbours = (memory.query_graph(query, {"ids": [hit.id]}).rows for query in (ENTITIES, NEIGHBOURS))
    return {
        "hit": hit,
        "history": history,
        "provenance": memory.provenance(hit.id),
        "transitions": transitions,
        "plot": plots.weight_plot(weights),
        "graph": plots.neighbourhood([entity["name"] for entity in entities], neighbours),
    }


def review(memory: Memory, asked: Asked) -> Context:
    judged = asked.get("judged", "")
    return {
        "queue": memory.review_queue(limit=PAGE, after=asked.get("after")),
        "judged": judged if judged.isdecimal() else None,
    }


def ledger(memory: Memory, asked: Asked) -> Context:
    show, identity = asked.get("show", "writes"), asked.get("identity")
    entries = memory.ledger(show, identity=identity, after=asked.get("after"))
    return {"page": entries, "filters": {"show": show, "identity": identity or ""}}


def entry(memory: Memory, asked: Asked) -> Context:
    return {"entry": memory.ledger_entry(asked["id"])}


def agents(memory: Memory, asked: Asked) -> Context:
    identities = memory.call("identities")["identities"]
    start = next((n for n, identity in enumerate(identities) if identity["name"] >= asked.get("from", "")), 0)
    shown, rest = identities[start : start + 10 * PAGE], identities[start + 10 * PAGE :]
    return {"identities": shown, "next": rest[0]["name"] if rest else None}


def links(memory: Memory, asked: Asked) -> Context:
    return {"links": memory.links().links}


def cards(memory: Memory, asked: Asked) -> Context:
    return {"page": memory.cards(after=asked.get("after"), limit=PAGE), "after": asked.get("after", "")}


def card_image(memory: Memory, id: str) -> bytes:
    """Drawn here, since the site may be elsewhere, and does not show a card that is held back."""
    for card in memory.call("cards", {"id": id})["cards"]:
        return share_image(Card.from_json(with_addresses(card, local_address(memory.home))), "wide")
    raise NotFound("card_not_found", "there is no such card")
