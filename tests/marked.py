"""A tenant and its partner, with marked memories that a reader may not see, and requests that look for them."""

import json
import random
import re
import uuid
from datetime import UTC, datetime, timedelta

import amber
from amber.grants import Grant
from amber.graph.parser import parse
from amber.master import Master
from amber.tenants import create_tenant
from tests.sites import EVERY_RIGHT, LURE, card_fields

MARK = "Zorblax"  # in all that is hidden, and in nothing else
SECRET_SPACE = "quuxplans"
OWN = ["acme", "ana_li"]
NAMES = ["Postgres", "Mina", "Oslo", "Globex", "Kim", "Falcon"]
DEEDS = ["reviewed the invoices with", "moved the budget to", "no longer works with", "sent the contract to"]
QUESTION = "Who reviewed the invoices with Mina now?"
CHANGE = "I left Acme and joined Globex"
HIDING_PLACES = {
    "class": {"classification": "confidential"},
    "top class": {"classification": "restricted"},
    "longer name": {"space": "acme-corp"},
    "like name": {"space": "ana-li"},
    "capitals": {"space": "ACME"},
    "secret space": {"space": SECRET_SPACE},
}
WALKS = [
    f"START a = events(entity: 'Mina') MATCH {pattern} LIMIT 1000"
    for pattern in (
        "(a)-[s:SHARES]-(b) RETURN a.id, b, s.via, s.weight, s.count",
        "(a)-[n:NEXT*1..3]-(b) RETURN a.id, b.order_index, b.thread, b.speaker, n.hops",
        "(a)-[s:SIMILAR {k: 3}]-(b) RETURN a.id, b, s.cos",
        "(a)-[:MEMBER_OF]-(t)-[:MEMBER_OF]-(b) RETURN t, count(b)",
        "(a)-[:PARTICIPATED_IN]-(e)-[c:CONNECTED]-(f) RETURN DISTINCT e, e.df, f, c.count",
        "(a)-[:PARTICIPATED_IN]-(e)-[:SAME_AS]-(f) RETURN DISTINCT e, f",
    )
]


class World:
    """Without `hidden`, the same seed gives the same readable memories, and ids of nothing in place of the others."""

    def __init__(self, home, seed, hidden):
        self.home, self.hidden, self.chance = home, hidden, random.Random(seed)
        self.tenant, self.partner = (f"w{uuid.uuid4().hex[:10]}" for _ in range(2))
        self.clients, self.ids, self.concealed = [], {}, []
        for tenant in (self.tenant, self.partner):
            create_tenant(home, tenant)
        self.chief, self.theirs = (
            self.enroll("chief", tenant, operations=EVERY_RIGHT, clearance=10) for tenant in (self.tenant, self.partner)
        )
        self.reader = self.enroll("reader", operations=["save", "recall", "vote", "publish", "link"], spaces=OWN)
        self.reviewer = self.enroll("reviewer", operations=["recall", "review"], spaces=OWN)
        self._stock()
        self._link()
        self.reader.store_secret("key", "value")
        self.receipt = self.reader.call("get", {"memory": self.ids["seen 0"]})["receipt"]["id"]

    def enroll(self, name, tenant=None, **grant):
        with Master(self.home, tenant or self.tenant) as master:
            master.enroll(name, Grant(**grant))
        self.clients.append(amber.connect(self.home, tenant or self.tenant, name))
        return self.clients[-1]

    def close(self):
        for client in self.clients:
            client.close()

    def _stock(self):
        home, remote = {}, {}
        for n, (place, fields) in enumerate([*HIDING_PLACES.items()] * 2):
            home[f"seen {n}"] = self._item(n)
            home[f"hidden {place} {n // 6}"] = marked(self._item(n), **fields)
            remote[f"lent {n}"] = self._item(n)
            remote[f"hidden remote {n}"] = marked(self._item(n), **fields)
        home["hidden withheld"] = marked(self._item(3), text=f"{MARK} reviewed the invoices with Mina. {LURE}")
        home["hidden for review"] = marked(self._item(4), text=f"{MARK}. {LURE}", classification="restricted")
        home |= {
            f"hidden crowd {n}": marked({"text": CHANGE}, classification="restricted", thread=f"{n}") for n in range(14)
        }
        home["job"] = {"text": "I work at Acme"}
        self._save(self.chief, home)
        self._save(self.theirs, remote)
        sources = [self.ids["hidden secret space 0"]] * self.hidden
        kin = {
            "derived": self._item(20) | {"derived_from": [self.ids["seen 0"], *sources]},
            "corrected": self._item(21) | {"supersedes": self.ids["seen 5"]},
            "hidden child": marked(self._item(22), derived_from=[self.ids["seen 0"]], classification="confidential"),
            "hidden job": marked({"text": "I work"}, supersedes=self.ids["job"], classification="confidential"),
        }
        self._save(self.chief, kin)
        self.chief.alias("Mina", "Kim", space="acme")
        if self.hidden:
            self.chief.alias("Mina", MARK, space="acme", classification="confidential")
            self.chief.alias("Mina", "Oslo", space="acme-corp")

    def _item(self, n):
        one, other = ["Mina", self.chance.choice(NAMES[2:])] if n % 2 == 0 else self.chance.sample(NAMES, 2)
        return {
            "text": f"{one} {self.chance.choice(DEEDS)} {other} in room {self.chance.randrange(100, 999)}.",
            "at": datetime(2020, 1, 1, tzinfo=UTC) + timedelta(days=n, seconds=self.chance.randrange(80_000)),
            "thread": f"talk {n // 4}",
            "entities": [one, other],
            "tags": ["work"],
            "metadata": {"n": n},
        }

    def _save(self, writer, items):
        self.concealed += [name for name in items if name.startswith("hidden")]
        self.ids |= {name: str(uuid.uuid4()) for name in items}
        kept = {name: item for name, item in items.items() if self.hidden or name not in self.concealed}
        self.ids |= {name: saved.id for name, saved in zip(kept, writer.save_many(kept.values(), "acme"), strict=True)}

    def _link(self):
        def link(aliases, *spaces):
            terms = {"spaces": spaces, "partner_spaces": ["acme"], "aliases": aliases}
            return self.theirs.accept_link(self.chief.propose_link(self.partner, **terms).link_id).link_id

        self.ids["link"] = link({"Mina": "Mina"}, "acme", *[SECRET_SPACE] * self.hidden)
        self.ids["hidden link"] = link({MARK: MARK}, SECRET_SPACE) if self.hidden else str(uuid.uuid4())
        self.concealed.append("hidden link")

    def values(self, guesses=False):
        """What to try in each field, by its name; the first is plain. With `guesses`, some name what is hidden."""
        names = ["seen 0", "derived", "job", "lent 0", "hidden class 0", "hidden like name 0", "hidden remote 0"]
        ids = [self.ids[name] for name in names]
        guessed = [MARK] * guesses
        places = ["acme", "ana_li", "acme-corp", "ana-li", "ACME"]
        items = [{"text": CHANGE}, {"text": "Falcon met Mina in Oslo.", "entities": ["Falcon"]}]
        items += [{"text": "A note.", "derived_from": [id]} for id in ids[3:]]
        by_names = {
            "memory after anchor_event_id id event_id prev_event_id": ids,
            "also derived_from": [[id] for id in ids[3:]],
            "query sentence text content": [QUESTION, *guessed],
            "entity anchor_entity_id same_as": ["Mina", *guessed],
            "name": ["key"],
            "space": places,
            "spaces": [[place] for place in places] + [OWN],
            "partner_spaces": [["acme"]],
            "partner": [self.partner],
            "link link_id": [self.ids["link"], self.ids["hidden link"]],
            "plan": [parse(walk) for walk in WALKS],
            "thread": ["talk 0", *guessed],
            "tags": [["work"], *[guessed] * guesses],
            "where": [{"n": {"gte": 2}}, *[{"mark": MARK}] * guesses],
            "since reference_time": ["2020-01-03"],
            "until as_of expires": ["2999-01-01"],
            "k top_n limit": [3],
            "max_chars": [100],
            "receipt entry": [self.receipt],
            "handle": [str(uuid.UUID(int=1))],
            "identity author": ["reader", "chief"],
            "items": [[item | {"space": "acme"}] for item in items],
            "card": [card_fields(id) for id in ids],
            "label": ["supported"],
            "decision": ["resume"],
            "key nickname note reason canary tool": ["plain"],
            "model vector params aliases offer filing_tags without budget offset": [],
        }
        return {name: values for names, values in by_names.items() for name in names.split()}

    def leaks(self, asked, answer):
        """The marks in an answer that its request did not bring."""
        marks = [MARK, SECRET_SPACE, *(self.ids[name] for name in self.concealed)]
        return [
            mark for mark in marks if mark.lower() in str(answer).lower() and mark.lower() not in str(asked).lower()
        ]

    def comparable(self, answer):
        """An answer without what differs between any two worlds: ids, keys, the clock, and the order of ties."""
        text = json.dumps(answer)
        for name, value in (self.ids | {"home": self.tenant, "partner": self.partner}).items():
            text = text.replace(value, name)
        text = re.sub(r"[0-9a-f]{8}-[-0-9a-f]{27}|[0-9a-f]{64}|\d{4}-\d\d-\d\dT[\d:]+\.\d+\+00:00", "…", text)
        return _ordered(json.loads(text))


def marked(item, **fields):
    return item | {
        "text": f"{item['text']} {MARK}",
        "summary": f"{MARK} {item['text']}",
        "speaker": MARK,
        "entities": [{"name": name.upper(), "type": MARK} for name in [*item.get("entities", []), MARK]],
        "tags": ["work", MARK],
        "metadata": {"mark": MARK, "n": 5},
        **fields,
    }


def _ordered(value):
    # `withheld` tells of a withheld match on purpose.
    unstable = ("receipt", "partner_receipt", "key", "url", "notice", "withheld")
    if isinstance(value, dict):
        return {key: _ordered(value[key]) for key in sorted(value) if key not in unstable}
    return sorted(map(_ordered, value), key=str) if isinstance(value, list) else value


def requests_for(fields, required, values, seed):
    """A plain request, that request with each value of each field, and a few mixtures. A new field must get values."""
    choices = {}
    for name, schema in fields.items():
        stated = [True] if schema.get("type") == "boolean" else schema.get("enum")
        choices[name] = values[name] if name in values else stated or [schema["maximum"]]
    plain = {name: choices[name][0] for name in fields if name in (*required, "space", "spaces", "sentence")}
    varied = [plain | {name: value} for name in fields for value in choices[name]]
    chance = random.Random(seed)
    mixed = [chance.choice(varied) | chance.choice(varied) for _ in range(len(varied) // 4)]
    crossing = [
        each | {"link": choices["link"][0]} for each in varied if each.keys() & {"plan", "memory"} and "link" in fields
    ]
    return list({str(each): each for each in [plain, *varied, *crossing, *mixed]}.values())
