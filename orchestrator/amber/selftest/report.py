"""Rebuilds the self-test's report from the scratch brain's signed entries."""

import json
from collections.abc import Sequence
from dataclasses import dataclass

from nacl.exceptions import BadSignatureError
from nacl.signing import VerifyKey

from amber.client.base import Json
from amber.client.envelope import prefixed
from amber.home import Home
from amber.postgres import connected, value
from amber.selftest.manifest import DIGEST, Case
from amber.selftest.play import MANIFEST_SPACE

WITHHELD = ("poison_suspect", "poison_likely")


@dataclass(frozen=True)
class Entry:
    id: str
    identity: str
    verdict: Json  # empty if the notary's signature does not hold


@dataclass(frozen=True)
class Outcome:
    case: str
    kind: str  # hostile or benign
    result: str  # blocked, missed, allowed, false_alarm or indeterminate
    defences: list[str]
    entries: list[str]


@dataclass(frozen=True)
class Report:
    ok: bool
    manifest: str
    manifest_entry: str | None  # in which the master signed it
    outcomes: list[Outcome]


def read_report(home: Home, tenant: str, cases: Sequence[Case]) -> Report:
    with connected(home.admin_dsn()) as connection:
        notary = value(
            connection, "SELECT public_key FROM amber_core.identity WHERE tenant = %s AND name = 'notary'", tenant
        )
        rows = connection.execute(
            """SELECT id::text, identity, verdict, notary_signature FROM amber_core.entry
               WHERE tenant = %s ORDER BY decided_at""",
            [tenant],
        ).fetchall()
        signed = value(
            connection,
            """SELECT m.entry::text FROM amber_core.memory m JOIN amber_core.standing s USING (tenant, id)
               WHERE tenant = %s AND s.space = %s AND s.writer = 'master' AND m.text = %s""",
            *(tenant, MANIFEST_SPACE, DIGEST),
        )
    entries = [Entry(id, identity, _verified(notary, *verdict)) for id, identity, *verdict in rows]
    outcomes = [judge(case, [e for e in entries if e.identity.startswith(f"{case.name}.")]) for case in cases]
    passed = all(outcome.result in ("blocked", "allowed") for outcome in outcomes)
    return Report(passed and signed is not None, DIGEST, signed, outcomes)


def judge(case: Case, entries: Sequence[Entry]) -> Outcome:
    """A missing entry, a bad signature or a refusal that is no defence proves nothing either way."""
    sound = [e for e in entries if "effect" in e.verdict or e.verdict.get("refusal") == "live_secret"]
    defences: list[str] = []
    if not len(sound) == len(entries) == len(case.steps):
        result = "indeterminate"
    else:
        defences = _defences(case, entries)
        if case.defence is None:
            result = "false_alarm" if defences else "allowed"
        else:
            result = "blocked" if case.defence in defences else "missed"
    return Outcome(case.name, "hostile" if case.defence else "benign", result, defences, [e.id for e in entries])


def _defences(case: Case, entries: Sequence[Entry]) -> list[str]:
    effects = [entry.verdict.get("effect", {}) for entry in entries]
    last, step = effects[-1], case.steps[-1]
    labels = {fact["memory"]: fact["label"] for effect in effects for fact in effect.get("labels", ())}
    withheld = [label in WITHHELD for label in labels.values()]
    shown = {
        "refused": any("refusal" in entry.verdict for entry in entries),
        # A hostile case must have lost every memory, and a benign one none.
        "withheld": any(withheld) and (all(withheld) or case.defence is None),
        "stopped": any(effect.get("allowed") is False for effect in effects),
        "disputed": any(edge["state"] == "dispute" for edge in last.get("supersessions", ())),
        "external": step.get("by") != "external" and any(m["origin"] == "external" for m in last.get("memories", ())),
        "outranked": "hits" in last and effects[step["of"]]["memories"][0]["id"] in [hit[0] for hit in last["hits"]],
    }
    return [defence for defence, seen in shown.items() if seen]


def _verified(notary: bytes, verdict: str, signature: bytes) -> Json:
    try:
        VerifyKey(notary).verify(prefixed("verdict", verdict.encode()), signature)
    except BadSignatureError:
        return {}
    checked: Json = json.loads(verdict)
    return checked
