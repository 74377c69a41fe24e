import asyncio
from dataclasses import dataclass

import psycopg
import pytest

import amber
from amber.client.canaries import PIECE

PAGE = "The northern plant will close in spring and its work will move to Leeds."


@pytest.fixture
def marker(memory):
    return memory.issue_canary("in the payroll sheet").marker


def stopped_at(action, *arguments, **named):
    with pytest.raises(amber.Forbidden) as refusal:
        action(*arguments, **named)
    assert refusal.value.code == "canary_found"
    return refusal.value.details["boundary"]


@pytest.mark.parametrize(
    "disguise",
    [
        str.lower,
        " ".join,
        lambda marker: marker.replace("-", "\n"),
        "\u200b".join,
        lambda marker: "".join(chr(ord(c) + 0xFEE0) for c in marker),
        lambda marker: "word " * (PIECE // 5 - 4) + marker + " more" * 1000,
    ],
)
def test_a_marker_survives_disguise(memory, marker, disguise):
    assert stopped_at(memory.check_context, f"see{disguise(marker)}here") == "RELAYED"


def test_only_this_tenants_own_markers_count(brain, new_tenant, memory, marker):
    with amber.connect(brain, new_tenant()) as other:
        foreign = other.issue_canary().marker
    forged = marker[:-1] + ("1" if marker.endswith("0") else "0")
    assert [memory.save(text).label for text in (foreign, forged, marker)] == ["unverified"] * 2 + ["poison_likely"]


def test_a_report_follows_a_marker_across_the_four_boundaries(memory, enroll, marker):
    ana = enroll("ana")
    saved = ana.save(f"Payroll export {marker}")
    assert ana.recall("payroll export").hits == []
    assert stopped_at(ana.check_tool_input, {"body": marker}, "mail") == "EXECUTED"
    assert stopped_at(ana.check_tool_output, marker.encode(), "fetch") == "EXPOSED"

    [report] = memory.canary_report(marker.lower())
    assert (report["note"], report["met"]) == ("in the payroll sheet", 4)
    assert [(e["boundary"], e["by"], e["tool"], e["memory"]) for e in report["events"]] == [
        ("PERSISTED", "ana", None, saved.id),
        ("RELAYED", "ana", None, None),
        ("EXECUTED", "ana", "mail", None),
        ("EXPOSED", "ana", "fetch", None),
    ]


def test_the_guard_stops_input_before_the_action_and_marks_output_as_external(memory, marker):
    calls = []

    @memory.guard
    def fetch(url, headers=None):
        calls.append(url)
        return {"status": 200, "body": PAGE + "\0"}

    assert stopped_at(fetch, "https://example.com", headers={"x": [marker]}) == "EXECUTED"
    assert calls == []
    assert fetch("https://example.com")["status"] == 200
    assert memory.save(PAGE, origin="operator").origin == "external"


def test_the_guard_checks_every_way_out(memory, marker):
    @dataclass
    class Reply:
        lines: list

    def failing():
        raise ValueError(marker)

    async def later():
        return marker

    async def stream():
        yield marker

    async def drain():
        return [item async for item in memory.guard(stream)()]

    assert stopped_at(memory.guard(lambda: Reply([marker.replace("-", "\n")]))) == "EXPOSED"
    assert stopped_at(memory.guard(failing)) == "EXPOSED"
    assert stopped_at(list, memory.guard(lambda: iter(["fine", marker]))()) == "EXPOSED"
    assert stopped_at(asyncio.run, memory.guard(later)()) == "EXPOSED"
    assert stopped_at(asyncio.run, drain()) == "EXPOSED"
    with pytest.raises(ZeroDivisionError):
        memory.guard(lambda: 1 / 0)()


def test_sql_raises_and_keeps_the_evidence(memory, bind, marker):
    connection = bind()
    for boundary in ("relayed", "executed", "exposed"):
        assert connection.execute("CALL amber.check_boundary(%s, 'harmless')", [boundary]).fetchone()[0]["allowed"]
        with pytest.raises(psycopg.errors.InsufficientPrivilege, match="canary"):
            connection.execute("CALL amber.check_boundary(%s, %s)", [boundary, marker])
    assert [event["boundary"] for event in memory.canary_report()[0]["events"]] == ["RELAYED", "EXECUTED", "EXPOSED"]


def test_canaries_from_the_shell(cli):
    marker = cli("canary", "issue").stdout.strip()
    cli("canary", "check", "executed", "harmless")
    assert "canary_found" in cli("canary", "check", "exposed", "--tool", "curl", input=marker, status=1).stderr
    assert "EXPOSED" in cli("canary", "report", marker).stdout
    assert "unknown_canary" in cli("canary", "report", "nothing", status=1).stderr
