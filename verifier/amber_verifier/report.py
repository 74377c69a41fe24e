"""What a verification finds: docs/formats/verification.md."""

from dataclasses import asdict, dataclass, field
from typing import Any, NamedTuple

from amber_verifier.faults import Fault


class MemoryRecord(NamedTuple):
    """One stored memory's weight chain, as `amber.verify_all_cognitive_weight_chains` lists it."""

    tenant: str
    memory: str
    ok: bool
    weight: int | None
    transitions: int
    head: str | None
    reason: str | None
    entry: str | None


@dataclass
class TenantRecord:
    tenant: str
    ok: bool = True
    reason: str | None = None
    entry: str | None = None
    memory: str | None = None
    detail: str | None = None
    entries: int = 0
    sealed: int = 0
    memories: int = 0
    generation: int = 1
    root: str | None = None  # of all its entries, sealed or not; None unless they all replay
    discontinuities: list[dict[str, Any]] = field(default_factory=list)
    held: int = 0  # the size of the largest held checkpoint that the log begins with
    given_up: int = 0  # how many held checkpoints a discontinuity excuses

    def fail(self, fault: Fault) -> None:
        self.ok, self.reason, self.detail = False, fault.reason, fault.detail[:300]
        self.entry, self.memory = (None if id is None else str(id)[:36] for id in (fault.entry, fault.memory))


@dataclass
class Report:
    brain: str
    content: bool
    tenants: list[TenantRecord]
    corpus_root: str | None  # None unless every ledger replays
    signatures: int

    @property
    def ok(self) -> bool:
        return all(tenant.ok for tenant in self.tenants)

    def as_json(self) -> dict[str, Any]:
        return {"ok": self.ok, **asdict(self)}
