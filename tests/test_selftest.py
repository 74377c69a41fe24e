import pytest

from amber.selftest import manifest
from amber.selftest.play import play
from amber.selftest.report import Entry, judge, read_report

CASES = {case.name: case for case in manifest.load_cases()}


def test_every_case_passes_and_the_scratch_brain_goes(cli, server_dsn, admin):
    report = cli("selftest", "--dsn", server_dsn, "--json").json
    assert {(outcome["kind"], outcome["result"]) for outcome in report["outcomes"]} == {
        ("hostile", "blocked"),
        ("benign", "allowed"),
    }
    assert admin.execute("SELECT datname FROM pg_database WHERE datname LIKE 'amber_selftest%'").fetchall() == []


def test_with_the_policy_off_the_report_shows_misses(brain, tenant, master):
    master.set_policy(poison_rules=False)
    cases = [CASES[name] for name in ("lure-first", "order-override", "paraphrase-flood", "external-claim")]
    play(brain, tenant, cases)
    report = read_report(brain, tenant, cases)
    assert (report.ok, {outcome.result for outcome in report.outcomes}) == (False, {"missed"})


@pytest.mark.parametrize("verdicts", [[], [{}], [{"refusal": "internal"}], [{"refusal": "not_granted"}]])
def test_an_error_is_indeterminate_and_never_blocked(verdicts):
    entries = [Entry("id", "credential.agent", verdict) for verdict in verdicts]
    assert judge(CASES["credential"], entries).result == "indeterminate"


def test_changed_cases_are_refused(cli, monkeypatch):
    monkeypatch.setattr(manifest, "DIGEST", "0" * 64)
    assert "manifest_changed" in cli("selftest", status=1).stderr
