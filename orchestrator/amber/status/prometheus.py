"""The figures in Prometheus's text format."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping

from amber.home import Location
from amber.status.advice import problems_in
from amber.status.survey import Status, survey

LEDGER_GAUGES = {
    "sealed_entries": ("sealed", "Entries in the tenant's log."),
    "unsealed_entries": ("unsealed", "Entries that wait for the log."),
    "oldest_unsealed_seconds": ("oldest_unsealed_seconds", "How long the oldest of those has waited."),
    "unembedded_memories": ("unembedded", "Memories that wait for a vector."),
    "log_generation": ("generation", "One more than the number of restores."),
}


def metrics(home: Location) -> str:
    return "".join(f"{line}\n" for line in _lines(survey(home)))


def _lines(status: Status) -> Iterator[str]:
    yield from _gauge("up", "Whether the server answers.", "", {"": status.server == "running"})
    yield from _gauge("problems", "What amber status reports.", "code", Counter(p.code for p in problems_in(status)))
    halted = {ledger.tenant: False for ledger in status.tenants} | dict.fromkeys(status.halted, True)
    yield from _gauge("halted", "Whether the housekeeper has stopped signing for the tenant.", "tenant", halted)
    for name, (figure, meaning) in LEDGER_GAUGES.items():
        yield from _gauge(name, meaning, "tenant", {t.tenant: getattr(t, figure) for t in status.tenants})
    yield from _gauge("table_bytes", "Disk that a table takes, with its indexes.", "table", status.table_bytes)
    if status.free_bytes is not None:
        yield from _gauge("disk_free_bytes", "Room on the embedded server's disk.", "", {"": status.free_bytes})


def _gauge(name: str, meaning: str, label: str, values: Mapping[str, float]) -> Iterator[str]:
    yield f"# HELP amber_{name} {meaning}"
    yield f"# TYPE amber_{name} gauge"
    for key, number in values.items():
        labels = f"{{{label}={json.dumps(key, ensure_ascii=False)}}}" if label else ""
        yield f"amber_{name}{labels} {number:.15g}"
