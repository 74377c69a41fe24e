"""Each bound that an operation declares is enforced, and stands in the manual."""

import re
from pathlib import Path

import pytest

import amber
from amber.grants import CAPABILITIES
from amber.postgres import connected

TABLE = (Path(__file__).parents[1] / "docs/limits.md").read_text()
PAST = {
    "maxLength": (lambda bound: "a" * (bound + 1), "too_large"),
    "maxItems": (lambda bound: ["a"] * (bound + 1), "too_large"),
    "maximum": (lambda bound: bound + 1, "invalid_argument"),
}


def test_one_past_each_declared_bound_is_refused_by_name(brain, enroll):
    agent = enroll("ana", operations=CAPABILITIES)
    with connected(brain.dsn("client")) as connection:
        fields = connection.execute(
            "SELECT name, key, value FROM amber.operations(), jsonb_each(fields) WHERE capability = ANY (%s)",
            [list(CAPABILITIES)],
        ).fetchall()
    bounds = [(*field, kind) for field in fields for kind in PAST if kind in field[2]]
    assert len(bounds) > 40
    for operation, field, schema, kind in bounds:
        past, code = PAST[kind]
        given = {field: past(schema[kind])}
        with pytest.raises(amber.AmberError) as refusal:
            agent.call(operation, *((None, given) if schema.get("private") else (given,)))
        assert (refusal.value.code, refusal.value.details["field"]) == (code, field), operation
        assert re.search(rf"(?<![\d,]){schema[kind]:,}(?!,?\d)", TABLE), f"{operation}'s {field} is not in the table"


@pytest.mark.parametrize("newest_first", [False, True])
def test_each_version_of_interleaved_lines_names_the_latest_that_its_reader_can_see(enroll, newest_first):
    chief, ana, lines = enroll("chief", clearance=10), enroll("ana"), {"a": [None], "b": [None]}
    for n, secrecy in enumerate(["internal", "internal", "restricted", "internal", "internal", "restricted"]):
        for name, line in lines.items():
            line.append(chief.save(f"{name} {n}", supersedes=line[-1], classification=secrecy).id)
    page = ana.list(include_superseded=True, newest_first=newest_first)
    assert {hit.id: hit.superseded_by for hit in page} == {
        line[n]: line[5] if n < 5 else None for line in lines.values() for n in (1, 2, 4, 5)
    }
    assert [hit.text for hit in ana.list()] == ["a 4", "b 4"]
