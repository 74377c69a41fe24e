"""What is wrong with a brain, and what to do about it."""

from collections.abc import Iterator
from dataclasses import dataclass

from amber.status.survey import Status

LATE_SECONDS = 60
LOW_DISK_BYTES = 1 << 30


@dataclass(frozen=True)
class Problem:
    code: str
    message: str
    hint: str
    serious: bool = False


def problems_in(status: Status) -> list[Problem]:
    """The serious ones first."""
    return [*_serious(status), *_upkeep(status)]


def _serious(status: Status) -> Iterator[Problem]:
    for tenant, halt in status.halted.items():
        yield Problem(
            "halted",
            f"The housekeeper has halted and signs nothing for the tenant {tenant}: {halt.detail} ({halt.reason})",
            "See what changed with: amber verify. Once it is put right: amber housekeep --once --retry",
            serious=True,
        )
    if status.server == "unreachable":
        hint = "Run: amber stop; amber start" if status.embedded else "Check that the server runs and lets Amber in."
        yield Problem("server_unreachable", str(status.failure), hint, serious=True)
    elif status.failure:
        hint = "See the server's log, and on Citus each worker's. If Amber was updated, run: amber upgrade"
        yield Problem("figures_missing", f"Some figures cannot be read: {status.failure}", hint, serious=True)


def _upkeep(status: Status) -> Iterator[Problem]:
    if status.needs_upgrade:
        yield Problem("needs_upgrade", "The database holds another version's rules.", "Run: amber upgrade")
    if status.free_bytes is not None and status.free_bytes < LOW_DISK_BYTES:
        message = f"Only {status.free_bytes >> 20} MB of disk are free."
        yield Problem("disk_low", message, "Make room. On a full disk every request fails, recalls too.")
    late = [t for t in status.tenants if t.oldest_unsealed_seconds > LATE_SECONDS and t.tenant not in status.halted]
    if status.embedded and status.server == "running" and status.housekeeper_pid is None:
        yield Problem("housekeeper_stopped", "The housekeeper is not running.", "Run: amber start")
    elif late:
        worst = max(late, key=lambda ledger: ledger.oldest_unsealed_seconds)
        message = (
            f"Entries of the tenant {worst.tenant} have waited {worst.oldest_unsealed_seconds:.0f} s to be sealed."
        )
        hint = "Run amber housekeep --once, which shows any error, and keep amber housekeep running as a service."
        yield Problem("sealing_late", message, hint)
