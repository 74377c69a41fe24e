"""Turns a query in the Cypher subset into a plan (docs/graph-queries.md), which the database checks and runs."""

import json
import re
from functools import cache
from itertools import count
from typing import Any

from lark import Lark, Token, UnexpectedCharacters, UnexpectedToken, v_args
from lark.exceptions import VisitError
from lark.tree import Meta
from lark.visitors import Transformer_NonRecursive

from amber.errors import InvalidInput

Plan = dict[str, Any]

MAX_LENGTH = 20_000
MAX_DEPTH = 30
CLAUSES = ["START", "MATCH", "WHERE", "RETURN", "ORDER BY", "SKIP", "LIMIT"]
READ_ONLY = "Graph queries only read. Save a memory to change the graph."
FOREIGN_CLAUSES = {
    **dict.fromkeys(["CREATE", "MERGE", "SET", "DELETE", "DETACH", "REMOVE", "DROP", "FOREACH"], READ_ONLY),
    **dict.fromkeys(["OPTIONAL", "UNWIND", "UNION", "CALL", "LOAD"], "Use START, MATCH, WHERE and RETURN."),
    "WITH": "Put the condition in the relation's options, as in [s:SHARES {min: 3}], and aggregate in RETURN.",
}
ESCAPES = {"n": "\n", "r": "\r", "t": "\t", "b": "\b", "f": "\f"}


def parse(query: str) -> Plan:
    """The plan for a query. `$names` stay references, so one plan serves any parameters."""
    if len(query) > MAX_LENGTH:
        raise _rejected("syntax", f"the query is longer than {MAX_LENGTH} characters", "Pass long values as $params.")
    try:
        plan: Plan = _Planner(query).transform(_parser().parse(query))
    except UnexpectedToken as error:
        position = len(query) if error.token.type == "$END" else error.pos_in_stream or 0
        raise _unexpected(query, position, error.accepts or error.expected) from None
    except UnexpectedCharacters as error:
        raise _unexpected(query, error.pos_in_stream or 0, error.allowed) from None
    except VisitError as error:
        raise error.orig_exc from None
    if _depth(plan) > MAX_DEPTH:
        raise _rejected("grammar", "the query is nested too deeply", "Use fewer nested operators.")
    return plan


@cache
def _parser() -> Lark:
    return Lark.open("cypher.lark", rel_to=__file__, start="query", parser="lalr", propagate_positions=True)


def _rejected(blocked_by: str, detail: str, hint: str, **allowed: list[str]) -> InvalidInput:
    details = {"blocked_by": blocked_by, "allowed_clauses": CLAUSES, **allowed}
    return InvalidInput("invalid_graph_query", f"the graph query is rejected: {detail}", hint, details)


def _unexpected(query: str, position: int, expected: set[str]) -> InvalidInput:
    found = next(iter(re.findall(r"\w+|\S", query[position : position + 40])), "")
    if found.upper() in FOREIGN_CLAUSES:
        return _rejected("grammar", f"{found.upper()} is not supported", FOREIGN_CLAUSES[found.upper()])
    if expected == {"_START"}:
        return _rejected("grammar", "a query begins with START", "Begin with START a = events(text: $q, k: 5).")
    allowed = sorted(_spelling(name) for name in expected)
    what = repr(found) if found else "end of the query"
    message = f"unexpected {what} at character {position + 1}"
    return _rejected("syntax", message, f"Expected one of: {' '.join(allowed)}", allowed_next=allowed)


def _spelling(terminal: str) -> str:
    if terminal == "$END":
        return "END"
    pattern = _parser().get_terminal(terminal).pattern
    return pattern.value if pattern.type == "str" else terminal.lstrip("_")


def _depth(plan: Plan) -> int:
    depth, level = 0, list[Any]([plan])
    while level:
        depth += 1
        nested = (node.values() if isinstance(node, dict) else node for node in level)
        level = [child for children in nested for child in children if isinstance(child, dict | list)]
    return depth


def _op(name: str, *args: Plan) -> Plan:
    return {"op": name, "args": list(args)}


def _present(**fields: Any) -> Plan:
    return {name: value for name, value in fields.items() if value not in (None, False, {}, [])}


def _unique(pairs: tuple[tuple[str, Plan], ...]) -> Plan:
    if len(dict(pairs)) < len(pairs):
        raise _rejected("grammar", "an option is given twice", "Give each option once.")
    return dict(pairs)


def _unescape(escape: re.Match[str]) -> str:
    return chr(int(escape[1][1:], 16)) if len(escape[1]) > 1 else ESCAPES.get(escape[1], escape[1])


@v_args(inline=True)
class _Planner(Transformer_NonRecursive[Token, Plan]):
    """One method for each rule of cypher.lark."""

    def __init__(self, query: str) -> None:
        super().__init__()
        self._query = query
        self._anonymous = count(1)
        self._anchors: list[Plan] = []
        self._steps: list[Plan] = []
        self._conditions: list[Plan] = []
        self._labels: dict[str, str] = {}

    def query(self, *clauses: Any) -> Plan:
        returns, order, skip, limit = clauses[-4:]
        where = _op("and", *self._conditions) if len(self._conditions) > 1 else next(iter(self._conditions), None)
        pattern = _present(start=self._anchors, match=self._steps, labels=self._labels, where=where)
        return {**pattern, **returns, **_present(order=order, skip=skip, limit=limit)}

    def anchor(self, variable: str, source: str, *options: tuple[str, Plan]) -> None:
        if source.lower() != "events":
            raise _rejected("grammar", "a walk starts from events", 'Write START a = events(entity: "name").')
        self._anchors.append({"variable": variable, "events": _unique(options)})

    def path(self, *parts: Any) -> None:
        for source, edge, target in zip(parts[:-1:2], parts[1::2], parts[2::2], strict=True):
            self._steps.append({"from": source, **edge, "to": target})

    def node(self, variable: str | None, label: str | None, properties: Plan | None) -> str:
        name = variable or f"#{next(self._anonymous)}"
        if label and self._labels.setdefault(name, label.lower()) != label.lower():
            raise _rejected("grammar", f"{name} has two labels", "A node is an Event, an Entity or a Tag.")
        self._conditions += [_op("=", self.property(name, key), value) for key, value in (properties or {}).items()]
        return name

    def both(self, relation: Plan) -> Plan:
        return relation

    def forward(self, relation: Plan) -> Plan:
        return {**relation, "direction": "forward"}

    def backward(self, relation: Plan) -> Plan:
        return {**relation, "direction": "backward"}

    def relation(self, variable: str | None, name: str, hops: list[int | None] | None, options: Plan | None) -> Plan:
        return _present(relation=name.upper(), variable=variable, hops=hops, options=options)

    def hops(self, fewest: str | None, most: str | None) -> list[int | None]:
        return [int(fewest or 1), int(most) if most else None]

    def exact_hops(self, hops: str | None) -> list[int | None]:
        return self.hops(hops, hops)

    def map(self, *pairs: tuple[str, Plan]) -> Plan:
        return _unique(pairs)

    def pair(self, name: str, value: Plan) -> tuple[str, Plan]:
        return name, value

    def where(self, condition: Plan) -> None:
        self._conditions.append(condition)

    def returns(self, distinct: Token | None, *columns: Plan) -> Plan:
        return {"return": list(columns), **_present(distinct=bool(distinct))}

    def column(self, column: Plan, alias: str | None) -> Plan:
        return {**column, **_present(name=alias)}

    @v_args(meta=True, inline=True)
    def spelled(self, meta: Meta, value: Plan) -> Plan:
        return {"name": self._query[meta.start_pos : meta.end_pos], "expression": value}

    def order(self, *keys: Plan) -> list[Plan]:
        return list(keys)

    def sort(self, value: Plan, direction: Token | None) -> Plan:
        return _present(expression=value, descending=direction is not None and direction.type == "DESC")

    def skip(self, value: Plan) -> Plan:
        return value

    limit = skip

    def any_of(self, *terms: Plan) -> Plan:
        return _op("or", *terms)

    def all_of(self, *terms: Plan) -> Plan:
        return _op("and", *terms)

    def negate(self, term: Plan) -> Plan:
        return _op("not", term)

    def infix(self, left: Plan, operator: Token, right: Plan) -> Plan:
        return _op(" ".join(operator.lower().split()).replace("!=", "<>"), left, right)

    def negated_infix(self, left: Plan, operator: Token, right: Plan) -> Plan:
        return _op("not", self.infix(left, operator, right))

    def is_null(self, term: Plan) -> Plan:
        return _op("is null", term)

    def is_not_null(self, term: Plan) -> Plan:
        return _op("not", _op("is null", term))

    def variable(self, name: str) -> Plan:
        return {"variable": name}

    def property(self, variable: str, name: str) -> Plan:
        return {"variable": variable, "property": name}

    def call(self, name: str, distinct: Token | None, *args: Plan) -> Plan:
        return {**_op(name.lower(), *args), **_present(distinct=bool(distinct))}

    def call_on_rows(self, name: str) -> Plan:
        return _op(name.lower())

    def param(self, token: Token) -> Plan:
        return {"param": token[1:]}

    def number(self, minus: Token | None, digits: Token) -> Plan:
        return {"value": (int(digits) if digits.isdigit() else float(digits)) * (-1 if minus else 1)}

    def string(self, token: Token) -> Plan:
        text = re.sub(r"\\(u[0-9a-fA-F]{4}|.)", _unescape, token[1:-1], flags=re.DOTALL)
        # The round trip joins an escaped surrogate pair into its one character.
        return {"value": json.loads(json.dumps(text))}

    def boolean(self, token: Token) -> Plan:
        return {"value": token.lower() == "true"}

    def null(self) -> Plan:
        return {"value": None}

    def items(self, *values: Plan) -> Plan:
        return {"list": list(values)}

    def NAME(self, token: Token) -> str:
        return str(token)
