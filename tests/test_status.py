"""amber status, start and stop."""

import json
import re
from dataclasses import replace

import pytest
from click.testing import CliRunner

import amber
from amber import schema, server
from amber.cli import main
from amber.home import Home
from amber.housekeeper import Halt, background
from amber.status import Ledger, Status, metrics, problems_in

HEALTHY = Status("/home", "brain", True, "running", housekeeper_pid=1, free_bytes=1 << 40)


def run(home, *arguments, status=0):
    result = CliRunner().invoke(main, ["--home", str(home), *arguments, "--json"], catch_exceptions=False)
    assert result.exit_code == status, result.output
    return json.loads(result.stdout)


def figures(home):
    lines = [line for line in metrics(home).splitlines() if not line.startswith("#")]
    assert all(re.fullmatch(r'amber_\w+(\{\w+="[^"]+"\})? [\d.e+-]+', line) for line in lines)
    return {name: float(number) for name, number in map(str.split, lines)}


def test_backlogs_show_until_the_housekeeper_has_run(brain, tenant, cli, closing):
    closing(amber.connect(brain, tenant, embed=False)).save("Bob drinks green tea", space="notes")
    before = figures(brain)
    cli("housekeep", "--once", "--tenants", tenant)
    after = figures(brain)
    for gauge in ("unsealed_entries", "unembedded_memories"):
        assert before[f'amber_{gauge}{{tenant="{tenant}"}}'] > 0
        assert after[f'amber_{gauge}{{tenant="{tenant}"}}'] == 0
    assert after["amber_up"] == 1
    assert after['amber_table_bytes{table="entry"}'] > 0


def test_a_forged_entry_is_reported_plainly(new_brain):
    home = new_brain()
    with amber.postgres.connected(home.admin_dsn()) as admin:
        admin.execute("UPDATE amber_core.entry SET body = '{}' WHERE tenant = 'default' AND operation = 'save'")
    CliRunner().invoke(main, ["--home", str(home.path), "housekeep", "--once"])
    result = CliRunner().invoke(main, ["--home", str(home.path), "status"])
    assert result.exit_code == 1
    assert "signs nothing for the tenant default" in result.stdout
    assert figures(home)['amber_halted{tenant="default"}'] == 1


def test_another_version_s_rules_call_for_an_upgrade(brain, monkeypatch):
    assert 'amber_problems{code="needs_upgrade"}' not in figures(brain)
    monkeypatch.setattr(schema, "fingerprint", lambda: "newer")
    assert figures(brain)['amber_problems{code="needs_upgrade"}'] == 1


def test_a_server_that_is_gone_is_a_problem_and_no_crash(brain, tmp_path):
    Home(tmp_path).store(replace(brain.settings, server=f"host={tmp_path}"))
    assert [problem["code"] for problem in run(tmp_path, "status", status=1)["problems"]] == ["server_unreachable"]
    assert figures(tmp_path)["amber_up"] == 0


@pytest.mark.parametrize(
    ("change", "codes"),
    [
        ({}, []),
        ({"server": "stopped", "housekeeper_pid": None}, []),
        ({"housekeeper_pid": None}, ["housekeeper_stopped"]),
        ({"free_bytes": 1 << 20}, ["disk_low"]),
        ({"tenants": [Ledger("acme", 5, 1, 2, 0, 1)]}, []),
        ({"tenants": [Ledger("acme", 5, 1, 600, 0, 1)]}, ["sealing_late"]),
        ({"tenants": [Ledger("acme", 5, 1, 600, 0, 1)], "halted": {"acme": Halt("fork", "cut")}}, ["halted"]),
    ],
)
def test_advice(change, codes):
    assert [problem.code for problem in problems_in(replace(HEALTHY, **change))] == codes


def test_start_and_stop_govern_the_server_and_its_housekeeper(tmp_path):
    assert run(tmp_path, "status", status=1)["error"]["code"] == "no_brain"
    try:
        run(tmp_path, "start")
        started = run(tmp_path, "status")
        assert (started["server"], started["housekeeper_pid"]) == ("running", background.running(tmp_path))
        assert started["housekeeper_pid"]
        run(tmp_path, "stop")
        stopped = run(tmp_path, "status")
        assert (stopped["server"], stopped["housekeeper_pid"]) == ("stopped", None)
        assert not server.is_running(tmp_path)
    finally:
        background.stop(tmp_path)
        server.destroy(tmp_path)
