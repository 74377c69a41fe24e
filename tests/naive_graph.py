"""The query language by brute force over plain Python objects, and random graphs and queries to compare it on."""

import itertools
import operator
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta

import numpy as np

NAMES = ["Ada", "Bo", "Cy", "Dee", "Eli", "Fay", "Gus", "Hal", "Ivy"]
AGGREGATES = {
    "count": len,
    "sum": sum,
    "avg": lambda values: sum(values) / len(values) if values else None,
    "min": lambda values: min(values, default=None),
    "max": lambda values: max(values, default=None),
}
OPERATORS = {
    "=": operator.eq,
    "<>": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "not": operator.not_,
    "in": lambda item, items: item in items,
    "contains": operator.contains,
    "starts with": str.startswith,
    "ends with": str.endswith,
    "tolower": str.lower,
    "size": len,
    "cos": lambda one, other: round(float(one.vector @ other.vector), 3),
}


@dataclass(frozen=True)
class Named:
    """An entity or a tag. `side` is None for an entity that a link's aliases make common to both."""

    kind: str
    name: str
    side: str | None


@dataclass(eq=False)
class Event:
    fields: dict
    side: str = "home"
    id: str = ""
    entities: set = field(default_factory=set)

    @property
    def vector(self):
        return self.fields["embedding"].astype(np.float64)

    @property
    def tags(self):
        return {Named("tag", tag, self.side) for tag in self.fields["tags"]}


def random_event(rng, number, side="home"):
    vector = np.zeros(384)
    vector[:6] = [rng.gauss(0, 1) for _ in range(6)]
    fields = {
        "text": f"{side} note {number} on {rng.choice(['tea', 'rain', 'maps'])}",
        "entities": sorted({rng.choice(NAMES[: rng.randint(1, len(NAMES))]) for _ in range(rng.randint(0, 4))}),
        "tags": rng.sample(["red", "green", "blue"], rng.randint(0, 2)),
        "thread": rng.choice([None, "one", "two", "three"]),
        "at": datetime(2026, 1, 1, tzinfo=UTC) + timedelta(days=rng.randrange(20)),
        "embedding": (vector / np.linalg.norm(vector)).astype(np.float16),
    }
    return Event(fields, side)


class NaiveGraph:
    """`events` are those that the reader can see, in the order in which they were saved."""

    def __init__(self, events, same=(), aliased=()):
        self.events = events
        for event in events:
            names = event.fields["entities"]
            event.entities = {Named("entity", name, None if name in aliased else event.side) for name in names}
        self.entities = {entity for event in events for entity in event.entities}
        self.nodes = [*events, *self.entities, *{tag for event in events for tag in event.tags}]
        self.same = {frozenset(pair) for pair in same}

    def thread_of(self, event):
        key = (event.side, event.fields["thread"])
        return [other for other in self.events if key[1] and (other.side, other.fields["thread"]) == key]

    def df(self, entity):
        return sum(entity in event.entities for event in self.events)

    def edge(self, step, one, other, closes):
        """The relation's properties if it joins these two nodes, else None."""
        options = {name: value["value"] for name, value in step.get("options", {}).items()}
        events = [node for node in (one, other) if isinstance(node, Event)]
        named = [node for node in (one, other) if isinstance(node, Named)]
        if one == other:
            return None
        match step["relation"], len(events):
            case "SHARES", 2:
                via = sorted(one.entities & other.entities, key=lambda entity: (self.df(entity), entity.name))
                weight = round(sum(1 / self.df(entity) for entity in via), 6)
                edge = {"count": len(via), "weight": weight, "via": [entity.name for entity in via]}
                return edge if len(via) >= options.get("min", 1) and weight >= options.get("min_w", 0) else None
            case "SIMILAR", 2:
                nearest = sorted(self.events, key=lambda event: -(event.vector @ one.vector))
                near = (closes and "k" not in options) or other in nearest[: 1 + options.get("k", 10)]
                cos = OPERATORS["cos"](one, other)
                return {"cos": cos} if near and cos >= options.get("min", -1) else None
            case "FAR", 2:
                cos = OPERATORS["cos"](one, other)
                return {"cos": cos} if cos < options.get("max", 0.5) else None
            case "NEXT", 2 if other in (thread := self.thread_of(one)):
                hops = thread.index(other) - thread.index(one)
                hops = {"forward": hops, "backward": -hops}.get(step.get("direction"), abs(hops))
                fewest, most = step.get("hops", [1, 1])
                return {"hops": hops} if fewest <= hops <= most else None
            case "PARTICIPATED_IN", 1:
                return {} if named[0] in events[0].entities else None
            case "MEMBER_OF", 1:
                return {} if named[0] in events[0].tags else None
            case "CONNECTED", 0:
                count = sum({one, other} <= event.entities for event in self.events)
                return {"count": count} if count >= options.get("min", 1) else None
            case "SAME_AS", 0 if {one, other} <= self.entities and "remote" not in (one.side, other.side):
                return {} if {one.name, other.name} in self.same else None
        return None

    def matches(self, plan, params):
        (anchor,) = plan["start"]
        ((way, given),) = ((way, self.value(value, {}, params)) for way, value in anchor["events"].items())
        rows = [
            {anchor["variable"]: event}
            for event in self.events
            if event.side == "home" and (event.id in given if way == "ids" else given in event.fields["entities"])
        ]
        for n, step in enumerate(plan.get("match", [])):
            rows = [
                {**row, step["to"]: node, step.get("variable", n): edge}
                for row in rows
                for node in ([row[step["to"]]] if step["to"] in row else self.nodes)
                if (edge := self.edge(step, row[step["from"]], node, step["to"] in row)) is not None
            ]
        return [row for row in rows if self.value(plan.get("where", {"value": True}), row, params)]

    def value(self, expression, row, params):
        match expression:
            case {"value": value}:
                return value
            case {"param": name}:
                return params[name]
            case {"list": items}:
                return [self.value(item, row, params) for item in items]
            case {"variable": name, "property": key}:
                return self.property(row[name], key)
            case {"variable": name}:
                return row[name]
        values = [self.value(argument, row, params) for argument in expression["args"]]
        match expression["op"]:
            case "is null":
                return values[0] is None
            case "and" | "or" as connective:
                decisive = connective == "or"
                return decisive if decisive in values else None if None in values else not decisive
        return None if None in values else OPERATORS[expression["op"]](*values)

    def property(self, thing, key):
        match thing, key:
            case dict(), _:
                return thing[key]
            case Named(), "df":
                return self.df(thing)
            case Event(), "order_index":
                return self.thread_of(thing).index(thing) if thing.fields["thread"] else None
            case Event(), "timestamp":
                return thing.fields["at"].isoformat()
            case Event(), "summary" | "thread" | "tags":
                return thing.fields["text" if key == "summary" else key]
        return getattr(thing, key)

    def rows(self, plan, params):
        """Tuples of the columns, in no particular order."""
        columns = [column["expression"] for column in plan["return"]]
        keys = [column for column in columns if column.get("op") not in AGGREGATES]
        grouped = plan.get("distinct") or keys != columns
        groups = {} if keys else {"[]": []}
        for n, row in enumerate(self.matches(plan, params)):
            groups.setdefault(repr([self.value(key, row, params) for key in keys]) if grouped else n, []).append(row)
        return [tuple(self.column(column, group, params) for column in columns) for group in groups.values()]

    def column(self, expression, group, params):
        if expression.get("op") not in AGGREGATES:
            return self.value(expression, group[0], params)
        argument = next(iter(expression["args"]), {"value": 1})
        values = [value for row in group if (value := self.value(argument, row, params)) is not None]
        return AGGREGATES[expression["op"]](set(values) if expression.get("distinct") else values)


def random_query(rng):
    """A query with $ids, $name and $since, and the places of its columns that can be sorted by."""
    kinds, clauses = {"a": "event"}, []
    for n in range(rng.randint(1, 3)):
        source = rng.choice([name for name, kind in kinds.items() if kind in ("event", "entity", "tag")])
        relation, kind = rng.choice(_relations(rng)[kinds[source]])
        earlier = [name for name in kinds if kinds[name] == kind and name != source]
        target = rng.choice(earlier) if earlier and "{k" not in relation and rng.random() < 0.3 else f"n{n}"
        left, right = rng.choice([("-", "-"), ("-", "->"), ("<-", "-")])
        clauses.append(f"MATCH ({source}){left}[r{n}:{relation}]{right}({target})")
        kinds |= {target: kind, f"r{n}": relation.split("*")[0].split()[0]}
    terms = {sort: [] for sort in ("number", "text", "test", "node")}
    for (name, kind), (sort, found) in itertools.product(kinds.items(), terms.items()):
        found += [term.replace("X", name) for term in _TERMS.get(kind, {}).get(sort, [])]

    tests = [*terms["test"], f"{rng.choice(terms['number'])} * 2 {rng.choice(['<', '>=', '<>'])} {rng.randint(0, 4)}"]
    where = rng.choice(["", "", "WHERE {}", "WHERE NOT {}", "WHERE {} AND {}", "WHERE {} OR NOT ({} AND {})"])
    columns = rng.sample(terms["number"] + terms["text"] + terms["node"], rng.randint(0, 3))
    if not columns or rng.random() < 0.4:
        number = rng.choice(terms["number"])
        counted = rng.choice(["*", number, f"DISTINCT {rng.choice(terms['node'][:1] + terms['text'])}"])
        columns += [f"count({counted})", f"{rng.choice(['sum', 'avg', 'min', 'max'])}({number})"]
    start = rng.choice(["ids: $ids", "entity: $name"])
    returns = ", ".join(f"{column} AS c{n}" for n, column in enumerate(columns))
    query = f"START a = events({start}) {' '.join(clauses)} {where.format(*rng.choices(tests, k=3))}"
    sortable = [n for n, column in enumerate(columns) if column not in terms["node"]]
    return f"{query} RETURN {rng.choice(['', '', 'DISTINCT'])} {returns}", sortable


def _relations(rng):
    between_events = [
        rng.choice(["SHARES", "SHARES {min: 2}", "SHARES {min: 3}", "SHARES {min_w: 0.21}"]),
        rng.choice(["SIMILAR", "SIMILAR {k: 3}", "SIMILAR {min: 0.4}"]),
        rng.choice(["FAR {max: -0.4}", "FAR {max: -0.6}"]),
        rng.choice(["NEXT", "NEXT*1..3", "NEXT*2..4", "NEXT*2"]),
    ]
    from_entity = ["CONNECTED", "CONNECTED {min: 3}", "SAME_AS"]
    return {
        "event": [*((r, "event") for r in between_events), *[("PARTICIPATED_IN", "entity")] * 2, ("MEMBER_OF", "tag")],
        "entity": [("PARTICIPATED_IN", "event"), *((r, "entity") for r in from_entity)],
        "tag": [("MEMBER_OF", "event")],
    }


_TERMS = {
    "event": {
        "node": ["X", "X.tags"],
        "number": ["X.order_index", "cos(a, X)", "size(X.tags) + 1"],
        "text": ["X.id", "X.summary", "X.thread", "X.side", "X.timestamp"],
        "test": [
            "X.id <> a.id",
            "X.timestamp > $since",
            "X.timestamp <= a.timestamp",
            "X.summary ENDS WITH 'tea'",
            "X.summary CONTAINS '1'",
            "X.thread IN ['one', 'two']",
            "X.thread IS NULL",
            "'red' IN X.tags",
        ],
    },
    "entity": {"node": ["X"], "number": ["X.df"], "text": ["X.name", "toLower(X.name)"], "test": ["X.name > 'Bo'"]},
    "tag": {"node": ["X"], "text": ["X.name"], "test": ["X.name STARTS WITH 'r'"]},
    "SHARES": {"node": ["X.via"], "number": ["X.count", "X.weight"], "test": ["'Ada' IN X.via"]},
    "SIMILAR": {"number": ["X.cos"]},
    "FAR": {"number": ["X.cos"]},
    "NEXT": {"number": ["X.hops"]},
    "CONNECTED": {"number": ["X.count"]},
}
