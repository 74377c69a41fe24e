"""Runs the SQL verifier and the portable one on one snapshot, and holds their records against each other."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass

from psycopg.rows import dict_row

import amber_verifier
from amber.client.base import Json
from amber.errors import Conflict, InvalidInput
from amber.export import bundle_lines
from amber.home import Home, Location
from amber.housekeeper import last_checkpoints
from amber.postgres import Connection, connected, snapshot, value
from amber_verifier.faults import Unreadable
from amber_verifier.notes import Checkpoint

AGREED = ("ok", "reason", "entry")
REBUILDABLE = {
    "identity_mismatch", "policy_mismatch", "label_mismatch", "supersession_mismatch", "weight_mismatch",
    "standing_mismatch", "projection_damaged",
}  # fmt: skip


@dataclass(frozen=True)
class Report:
    tenants: list[Json]  # the rows of amber.verify_ledger
    corpus_root: str | None  # None unless every ledger replays
    portable: amber_verifier.Report

    @property
    def disagreements(self) -> list[str]:
        """A bundle carries no index, so damage there is the SQL verifier's alone to see."""
        theirs = {record.tenant: record for record in self.portable.tenants}
        found = []
        for row in self.tenants:
            record = theirs.pop(row["tenant"], None)
            ours = (True, None, None) if row["reason"] == "projection_damaged" else tuple(row[key] for key in AGREED)
            if record is None or ours != tuple(getattr(record, key) for key in AGREED):
                says = record and (record.reason or "ok", record.entry)
                found.append(f"{row['tenant']}: SQL says {(row['reason'] or 'ok', row['entry'])}, portable says {says}")
        found += [f"{tenant}: only the portable verifier lists it" for tenant in theirs]
        if self.corpus_root != self.portable.corpus_root:
            found.append(
                f"the corpus proof root: SQL says {self.corpus_root}, portable says {self.portable.corpus_root}"
            )
        return found

    @property
    def ok(self) -> bool:
        return all(row["ok"] for row in self.tenants) and self.portable.ok and not self.disagreements

    def as_json(self) -> Json:
        return {
            "ok": self.ok,
            "tenants": self.tenants,
            "corpus_root": self.corpus_root,
            "parity": not self.disagreements,
            "disagreements": self.disagreements,
            "portable": self.portable.as_json(),
        }


def verify(
    home: Location = None, checkpoint: str | None = None, *, resume: bool = False, dsn: str | None = None
) -> Report:
    """Verify against the home's master key, the given checkpoints, and the last ones that its housekeeper signed.

    With `resume`, the given checkpoints are ones that an earlier run verified, and what lies under them is checked
    without its signatures. `dsn` is an administrator's or an auditor's connection, to a replica say.
    """
    place = Home(home)
    if resume and checkpoint is None:
        raise InvalidInput(
            "bad_checkpoint", "there is no checkpoint to resume from", "Name one that has been verified."
        )
    # Read before the snapshot is taken, so that the log already holds them. A replica may lag behind them.
    own = () if resume or dsn else last_checkpoints(place).values()
    held = _parsed([*([] if checkpoint is None else [checkpoint]), *own])
    master_key = place.settings.master_key
    with snapshot(dsn or place.admin_dsn()) as connection:
        tenants, corpus_root = _verify_in_sql(connection, master_key, held, resume)
        content = value(connection, "SELECT has_function_privilege('amber.export_tenant_content(text)', 'EXECUTE')")
        try:
            with closing(bundle_lines(connection, content=content)) as lines:
                portable = amber_verifier.verify_bundle(lines, bytes.fromhex(master_key), held, resume=resume)
        except Unreadable as error:
            raise Conflict("bad_bundle", f"the database's own export is unsound: {error}") from error
    return Report(tenants, corpus_root, portable)


def rebuild(home: Location = None, tenants: Sequence[str] | None = None) -> list[str]:
    """Make the projections again from the evidence, in all tenants unless told which. Returns their names."""
    place = Home(home)
    notes = last_checkpoints(place)
    with connected(place.admin_dsn()) as connection:
        if value(connection, "SELECT encode(master_key, 'hex') FROM amber_core.brain") != place.settings.master_key:
            hint = "Put the key back, or restore a backup."
            raise Conflict("master_mismatch", "the brain's master key is not this home's", hint)
        known = ["_brain", *value(connection, "SELECT amber.announced_tenants()")]
        for tenant in tenants or known:
            if tenant not in known:
                raise InvalidInput(
                    "unknown_tenant", f"there is no tenant {tenant}", "List them with: amber tenant list"
                )
            connection.execute("SELECT amber.rebuild(%s, %s)", [tenant, [notes[tenant]] if tenant in notes else []])
    return list(tenants or known)


def _parsed(texts: Sequence[str]) -> list[Checkpoint]:
    try:
        return [checkpoint for text in texts for checkpoint in Checkpoint.parse_all(text)]
    except Unreadable as error:
        raise InvalidInput("bad_checkpoint", str(error), "Pass what amber checkpoint printed, unchanged.") from error


def _verify_in_sql(
    connection: Connection, master_key: str, held: Sequence[Checkpoint], resume: bool
) -> tuple[list[Json], str | None]:
    rows = (
        connection.cursor(row_factory=dict_row)
        .execute(
            """SELECT tenant, ok, reason, entry::text, memory::text, detail, entries, sealed, generation
           FROM amber.verify_ledger(master_key => %s, checkpoints => %s, resume => %s)""",
            [master_key, "".join(checkpoint.note for checkpoint in held) or None, resume],
        )
        .fetchall()
    )
    is_whole = all(row["generation"] and row["reason"] != "master_mismatch" for row in rows)
    return rows, value(connection, "SELECT amber.corpus_proof_root()") if is_whole else None
