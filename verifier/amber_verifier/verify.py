"""Verifies a bundle, tenant by tenant, in the phases of docs/formats/verification.md."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import closing

from amber_verifier import live, merkle
from amber_verifier.authority import BRAIN, Authority
from amber_verifier.bundle import Reader
from amber_verifier.crypto import NO_HASH, prefixed, uuid_bytes
from amber_verifier.faults import Fault, Unreadable
from amber_verifier.ledger import Ledger
from amber_verifier.live import text
from amber_verifier.notes import Checkpoint
from amber_verifier.receipts import Receipt
from amber_verifier.report import MemoryRecord, Report, TenantRecord
from amber_verifier.signatures import Signatures
from amber_verifier.stored import StoredMemories

MOST_DISCONTINUITIES = 10_000
MOST_TENANTS = 100_000


def verify_bundle(
    lines: Iterable[bytes],
    master_key: bytes,
    checkpoints: Sequence[Checkpoint] = (),
    *,
    receipts: Sequence[Receipt] = (),
    resume: bool = False,
    on_memory: Callable[[MemoryRecord], object] | None = None,
    cores: int | None = None,
) -> Report:
    """Raises `Unreadable` if the lines are no bundle; everything else that is wrong is in the report.

    With `resume`, the signatures of entries under the held checkpoints are taken as checked by an earlier run.
    `on_memory` is called before the last signatures are in: its records count only for a tenant that gets a `root`.
    """
    with closing(Signatures(cores)) as signatures:
        return _Verification(Reader(lines), master_key, checkpoints, receipts, resume, on_memory, signatures).run()


class _Verification:
    def __init__(
        self,
        reader: Reader,
        master_key: bytes,
        held: Sequence[Checkpoint],
        receipts: Sequence[Receipt],
        resume: bool,
        on_memory: Callable[[MemoryRecord], object] | None,
        signatures: Signatures,
    ):
        self._reader = reader
        self._master_key = master_key
        self._held: dict[str, list[Checkpoint]] = {}
        for checkpoint in held:
            self._held.setdefault(checkpoint.tenant, []).append(checkpoint)
        self._receipts = receipts
        self._resume = resume
        self._on_memory = on_memory
        self._signatures = signatures
        self._announced: set[str] = set()
        self._corpus = merkle.Tree()

    def run(self) -> Report:
        reader, records, last = self._reader, dict[str, TenantRecord](), b""
        for (name,) in reader.each(b"tenant"):
            if name <= last or len(name) > 63 or len(records) == MOST_TENANTS:
                raise reader.problem("it follows a tenant that is out of order, misnamed, or one too many")
            records[text(name)], last = self._tenant(text(name)), name
        reader.finish()
        self._check_roster(records)
        tenants = [records[name] for name in sorted(records)]
        whole = all(tenant.root for tenant in tenants)
        corpus_root = self._corpus.root.hex() if whole else None
        return Report(reader.brain[:36], reader.has_content, tenants, corpus_root, self._signatures.count)

    def _check_roster(self, records: dict[str, TenantRecord]) -> None:
        expected = {BRAIN, *self._announced, *self._held, *(it.tenant for it in self._receipts)}
        for name in expected - records.keys():
            records[name] = TenantRecord(name)
            records[name].fail(Fault("tenant_missing", "its whole ledger is gone"))
        for name, record in records.items():
            if self._reader.master_key != self._master_key.hex():
                record.fail(Fault("master_mismatch", "the brain's master key is not the one that was given"))
            elif (
                records[BRAIN].root
                and name != BRAIN
                and name not in self._announced
                and record.reason != "tenant_missing"
            ):
                record.fail(Fault("tenant_unannounced", f"the ledger of {BRAIN} does not announce it"))

    def _tenant(self, name: str) -> TenantRecord:
        reader, record = self._reader, TenantRecord(name)
        held = self._held.get(name, [])
        stored = self._stored_checkpoint()
        sizes = {checkpoint.size for checkpoint in (*held, stored) if isinstance(checkpoint, Checkpoint)}
        for n, (size,) in enumerate(reader.each(b"discontinuity")):
            if not size.isdigit() or len(size) > 18 or n == MOST_DISCONTINUITIES:
                raise reader.problem("it follows a discontinuity that has no size, or is one too many")
            sizes.add(int(size))
        with closing(Ledger(Authority(self._master_key, reader.brain, name), sizes)) as ledger:
            try:
                try:
                    self._replay(ledger, record, max((each.size for each in held), default=0) if self._resume else 0)
                    self._compare(ledger, record, stored, held)
                finally:
                    self._signatures.settle()  # a bad one among those in flight comes before any later fault
            except Fault as fault:
                reader.skip_tenant()
                record = TenantRecord(name)
                record.fail(fault)
            else:
                self._announced |= ledger.authority.announced
        return record

    def _compare(
        self, ledger: Ledger, record: TenantRecord, stored: Checkpoint | Fault | None, held: list[Checkpoint]
    ) -> None:
        """Every memory gets its record, also after a fault."""
        reader = self._reader
        try:
            self._check_tree(ledger, record, stored, held)
            live.check_identities(ledger.authority, reader)
            live.check_policy(ledger.authority, reader)
            live.check_attachments(ledger.attachments, reader)
        except Fault as fault:
            record.fail(fault)
            while reader.kind in (b"identity", b"policy", b"attachment"):
                reader.take()
        self._check_memories(ledger, record)

    def _stored_checkpoint(self) -> Checkpoint | Fault | None:
        if self._reader.kind != b"checkpoint":
            return None
        note = text(self._reader.take()[0])
        try:
            return Checkpoint.parse(note)
        except Unreadable:
            return Fault("bad_checkpoint", "the stored checkpoint cannot be read")

    def _replay(self, ledger: Ledger, record: TenantRecord, trusted: int) -> None:
        reader, authority, check = self._reader, ledger.authority, self._signatures.check
        while reader.kind == b"entry":
            ledger.replay(reader.take(), check if authority.tree.size >= trusted else _skip)
        record.entries, record.sealed = authority.size, ledger.sealed
        if reader.kind == b"unlisted":
            raise Fault("entry_unlisted", "it is neither in the log nor waiting for it", text(reader.fields[0]))
        if not record.entries:
            raise Fault("tenant_missing", "its whole ledger is gone")
        record.generation, record.root = authority.generation, authority.root.hex()
        record.discontinuities = [each._asdict() for each in authority.discontinuities]

    def _check_tree(
        self, ledger: Ledger, record: TenantRecord, stored: Checkpoint | Fault | None, held: list[Checkpoint]
    ) -> None:
        if isinstance(stored, Fault):
            raise stored
        if stored:
            ledger.check_checkpoint(stored, "the stored checkpoint")
        for checkpoint in held:
            if not ledger.was_given_up(checkpoint):
                ledger.check_checkpoint(checkpoint, "the held checkpoint")
                record.held = max(record.held, checkpoint.size)
            elif self._resume:
                raise Fault("cannot_resume", "a restore gave that checkpoint up; verify without resuming")
            else:
                record.given_up += 1
        for receipt in self._receipts:
            if receipt.tenant == record.tenant and not ledger.holds(receipt):
                raise Fault("entry_dropped", "the receipt's entry is not on the ledger", receipt.id)

    def _check_memories(self, ledger: Ledger, record: TenantRecord) -> None:
        memories, name = StoredMemories(ledger, self._reader), record.tenant.encode()
        start = prefixed(b"weight-record", len(name).to_bytes(4) + name)
        for found in memories:
            try:
                weight = (found.weight or 0).to_bytes(8, signed=True)
                chain = weight + found.transitions.to_bytes(8) + bytes.fromhex(found.head or NO_HASH)
                self._corpus.append(merkle.leaf(start + uuid_bytes(found.memory) + chain))
            except ValueError:
                raise self._reader.problem("the memory before it has an id or a hash that is not hex") from None
            record.memories += 1
            if self._on_memory:
                self._on_memory(found)
        if memories.fault and record.ok:
            record.fail(memories.fault)


def _skip(*_: object) -> None:
    """The held checkpoint's root binds this signature."""
