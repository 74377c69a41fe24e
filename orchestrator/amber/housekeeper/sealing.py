"""Seals one tenant's log, taking nothing on the database's word.

A checkpoint is in the journal before anyone else sees it, and each later tree is grown from the journal's frontier.
So whatever the database shows it, a housekeeper never signs two trees of one generation that disagree.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from filelock import FileLock

from amber.errors import Unavailable
from amber.files import make_private_folder
from amber.home import Home
from amber.housekeeper.audit import Sampler
from amber.housekeeper.authority import Authority, Finding
from amber.housekeeper.checkpoints import Frontier, sign_checkpoint
from amber.housekeeper.entries import read_log
from amber.housekeeper.journal import Halt, Journal, Position
from amber.keys import Key
from amber.postgres import Connection, value

BATCH = 2000


class Reading:
    """A log that is being checked onward from a position."""

    def __init__(self, home: Home, tenant: str, position: Position, mandates: list[dict[str, Any]]):
        settings = home.settings
        self.tenant = tenant
        self.tree = Frontier(position.size, position.frontier)
        self.authority = Authority(settings.master_key, settings.brain, tenant)
        self.new_mandates: dict[int, dict[str, Any]] = {}
        for entry in mandates:
            self.authority.admit(entry)

    def follow(self, connection: Connection) -> Iterator[dict[str, Any]]:
        """Check and yield the entries up to the stored tree's end, and then hold that tree against our own."""
        [(size, root)] = connection.execute("SELECT size, root FROM amber.log_head(%s)", [self.tenant])
        if size < self.tree.size:
            raise Finding("log_cut", f"the log has {size} entries, and had {self.tree.size}")
        known = self.tree.size
        for index, entry in read_log(connection, self.tenant, known, size):
            if index != self.tree.size or entry["envelope"] is None:
                raise Finding("entry_missing", f"entry {self.tree.size} is gone")
            try:
                self.tree.append(self.authority.admit(entry))
            except Finding as finding:
                raise Finding(finding.reason, f"entry {index} ({entry['id']}): {finding.detail}") from None
            if entry["identity"] == "master":
                self.new_mandates[index] = entry
            yield entry
        if (size, root) != (self.tree.size, self.tree.root):
            raise Finding("log_forked", f"the stored tree does not extend the {known} entries that were checked")


class Sealer:
    def __init__(self, home: Home, tenant: str):
        self.home = home
        self.tenant = tenant
        self.journal = Journal(home)
        self.sampler = Sampler(self.journal, tenant)
        self._reading: Reading | None = None
        self._tried_generation = 0
        make_private_folder(self.journal.path.parent)
        self._lock = FileLock(self.journal.path.with_name(f"{tenant}.lock"))

    def seal(self, connection: Connection, *, retry: bool = False) -> int:
        """Seal one batch and sign for it. Returns its size; raises if the tenant is halted."""
        with self._lock:
            position, halt = self.journal.position(self.tenant), self.journal.halts().get(self.tenant)
            generation = value(connection, "SELECT generation FROM amber.log_head(%s)", self.tenant)
            is_restored = generation > position.generation
            if halt is None or retry or (is_restored and generation != self._tried_generation):
                try:
                    return self._advance(connection, position, is_restored, halt is not None)
                except Finding as finding:
                    self._tried_generation = generation
                    halt = Halt(finding.reason, finding.detail)
                    self.journal.halt(self.tenant, halt)
            self._report(connection, halt)
        raise halted(self.tenant, halt)

    def _advance(self, connection: Connection, position: Position, is_restored: bool, was_halted: bool) -> int:
        start = Position() if is_restored else position
        reading, self._reading = self._reading, None  # half a reading is never used again
        if reading is None or bytes(reading.tree) != start.frontier:
            reading = Reading(self.home, self.tenant, start, self.journal.mandates(self.tenant) if start.size else [])
        published = value(connection, "SELECT amber.checkpoint(%s)", self.tenant)
        samples = self.sampler.pick(connection, reading.follow(connection))
        if published and published != position.note and not is_restored:
            self._check_published(connection, published)
        with connection.transaction():
            connection.execute("SET LOCAL synchronous_commit = on; SET TRANSACTION ISOLATION LEVEL READ COMMITTED")
            sealed: int = value(connection, "SELECT amber.seal(%s, %s)", self.tenant, None if is_restored else BATCH)
            samples += self.sampler.pick(connection, reading.follow(connection))
            if is_restored and reading.authority.generation <= position.generation:
                raise Finding("log_forked", "the master has signed no discontinuity for this log")

        tree, generation = reading.tree, reading.authority.generation
        origin = f"amber/{self.home.settings.brain}/{self.tenant}/{generation}"
        key = self._key(reading.authority)
        note = sign_checkpoint(key, origin, tree) if key else start.note
        reached = Position(generation, tree.size, bytes(tree), note)
        if reached != position or was_halted:
            self.journal.record(self.tenant, replace(reached, mandates=reading.new_mandates), start.size, samples)
        reading.new_mandates = {}
        self._reading = reading
        if key is None:
            halt = Halt("no_key", "this home holds no key of the housekeeper's current epoch")
            self._report(connection, halt)
            raise halted(self.tenant, halt)
        if note != published or was_halted:
            connection.execute("SELECT amber.publish_checkpoint(%s, %s)", [self.tenant, note])
        return sealed

    def _check_published(self, connection: Connection, note: str) -> None:
        """Another housekeeper's checkpoint, or ours from before the journal was lost, binds this one too."""
        if not value(connection, "SELECT amber.extends(%s, %s)", self.tenant, note):
            raise Finding("log_forked", "the stored tree does not extend the stored checkpoint")

    def _key(self, authority: Authority) -> Key | None:
        keys = self.home.keys
        key = keys.load_key(self.tenant, "housekeeper") if keys.has_key(self.tenant, "housekeeper") else None
        return key if key and authority.keys.get("housekeeper") == (key.epoch, key.public) else None

    def _report(self, connection: Connection, halt: Halt) -> None:
        connection.execute("SELECT amber.report_halt(%s, %s, %s)", [self.tenant, halt.reason, halt.detail])


def halted(tenant: str, halt: Halt) -> Unavailable:
    hint = (
        f"Give it a new key with: amber --tenant {tenant} rotate housekeeper"
        if halt.reason == "no_key"
        else "Run amber verify. Once the cause is gone, run: amber housekeep --once --retry"
    )
    message = f"the housekeeper signs nothing for the tenant {tenant}: {halt.detail}"
    return Unavailable("halted", message, hint, {"tenant": tenant, "reason": halt.reason})
