"""Seals one tenant's log, taking nothing on the database's word.

A checkpoint is in the journal before anyone else sees it, and each later tree is grown from the journal's own.
So whatever the database shows it, a housekeeper never signs two trees of one generation that disagree.
"""

from base64 import b64encode
from urllib.parse import quote

from filelock import FileLock

from amber.errors import Unavailable
from amber.files import make_private_folder
from amber.home import Home
from amber.housekeeper.audit import Sampler
from amber.housekeeper.entries import follow
from amber.housekeeper.journal import Halt, Journal, Position
from amber.keys import Key
from amber.postgres import Connection, value
from amber_verifier import Authority, Fault
from amber_verifier.notes import key_id

BATCH = 2000
NO_KEY = Halt("no_key", "this home holds no key of the housekeeper's current epoch")


def sign_checkpoint(key: Key, log: Authority) -> str:
    text = f"{log.origin}\n{log.size}\n{b64encode(log.root).decode()}\n"
    signature = key_id(log.origin, bytes.fromhex(key.public)) + key.sign(text.encode())
    return f"{text}\n— {log.origin} {b64encode(signature).decode()}\n"


class Sealer:
    def __init__(self, home: Home, tenant: str):
        self.home = home
        self.tenant = tenant
        self._journal = Journal(home)
        self._sampler = Sampler(self._journal, tenant)
        self._tried_generation = 0
        make_private_folder(self._journal.path.parent)
        self._lock = FileLock(self._journal.path.with_name(f"{quote(tenant, safe='')}.lock"))

    def seal(self, connection: Connection, *, retry: bool = False) -> int:
        """Seal one batch and sign for it. Returns its size; raises if the tenant is halted."""
        with self._lock:
            position, halt = self._journal.position(self.tenant), self._journal.halts().get(self.tenant)
            claimed = value(connection, "SELECT generation FROM amber.log_head(%s)", self.tenant)
            is_restored = claimed > position.generation
            if halt is None or retry or (is_restored and claimed != self._tried_generation):
                try:
                    sealed = self._advance(connection, position, is_restored, halt is not None)
                    if sealed is not None:
                        return sealed
                    halt = NO_KEY
                except Fault as fault:
                    self._tried_generation = claimed
                    halt = Halt(fault.reason, fault.detail)
                    self._journal.halt(self.tenant, halt)
            connection.execute("SELECT amber.report_halt(%s, %s, %s)", [self.tenant, halt.reason, halt.detail])
        raise _halted(self.tenant, halt)

    def _advance(self, connection: Connection, position: Position, is_restored: bool, was_halted: bool) -> int | None:
        """None if there is no key to sign with. A log that claims a new generation is checked from its start."""
        start = Position() if is_restored else position
        log, mandates = self._resume(start)
        published = value(connection, "SELECT amber.checkpoint(%s)", self.tenant)
        samples = self._sampler.pick(connection, follow(connection, log, mandates))
        # Another housekeeper's checkpoint, or ours from before the journal was lost, binds this one too.
        is_foreign = published not in (None, position.note) and not is_restored
        if is_foreign and not value(connection, "SELECT amber.extends(%s, %s)", self.tenant, published):
            raise Fault("log_forked", "the stored tree does not extend the stored checkpoint")
        with connection.transaction():
            connection.execute("SET TRANSACTION ISOLATION LEVEL READ COMMITTED; SET LOCAL synchronous_commit = on")
            sealed: int = value(connection, "SELECT amber.seal(%s, %s)", self.tenant, None if is_restored else BATCH)
            samples += self._sampler.pick(connection, follow(connection, log, mandates))
            if is_restored and log.generation <= position.generation:
                raise Fault("log_forked", "the master has signed no discontinuity for this log")

        key = self._key(log)
        note = sign_checkpoint(key, log) if key else start.note
        if (log.size, note) != (position.size, position.note) or is_restored or was_halted:
            reached = Position(log.generation, log.size, note, log.dump())
            self._journal.record(self.tenant, reached, start.size, mandates, samples)
        if key and (note != published or was_halted):
            connection.execute("SELECT amber.publish_checkpoint(%s, %s)", [self.tenant, note])
        return sealed if key or sealed == BATCH else None

    def _resume(self, position: Position) -> tuple[Authority, dict[str, int]]:
        if position.authority:
            return Authority.load(position.authority), self._journal.mandates(self.tenant)
        settings = self.home.settings
        return Authority(bytes.fromhex(settings.master_key), settings.brain, self.tenant), {}

    def _key(self, log: Authority) -> Key | None:
        keys, certified = self.home.keys, log.identities.get("housekeeper")
        if certified is None or certified.revoked or not keys.has_key(self.tenant, "housekeeper"):
            return None
        key = keys.load_key(self.tenant, "housekeeper")
        return key if key.public == certified.key.hex() else None


def _halted(tenant: str, halt: Halt) -> Unavailable:
    hint = (
        f"Give it a new key with: amber --tenant {tenant} rotate housekeeper"
        if halt == NO_KEY
        else "Run amber verify. Once the cause is gone, run: amber housekeep --once --retry"
    )
    message = f"the housekeeper signs nothing for the tenant {tenant}: {halt.detail}"
    return Unavailable("halted", message, hint, {"tenant": tenant, "reason": halt.reason})
