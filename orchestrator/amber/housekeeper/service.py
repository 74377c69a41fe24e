"""The housekeeper's rounds over its tenants. Sealing has a thread of its own, so that no job delays a checkpoint."""

import logging
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from fnmatch import fnmatchcase
from typing import Self

import psycopg

from amber.client.database import DatabaseTransport
from amber.errors import AmberError, NotFound
from amber.home import Home, Location
from amber.housekeeper.jobs import JOBS, OCCASIONAL_JOBS, Job
from amber.housekeeper.journal import Journal
from amber.housekeeper.keeper import Keeper
from amber.housekeeper.sealing import BATCH, Sealer
from amber.postgres import Connection, as_amber_error, connected, open_connection, value

SEAL_SECONDS = 1.0
PATROL_SECONDS = 30.0
logger = logging.getLogger("amber.housekeeper")
logger.addHandler(logging.NullHandler())


class Housekeeper:
    """Keeps the tenants whose names match one of the patterns. Trouble in one never holds up another."""

    def __init__(self, home: Location = None, patterns: Sequence[str] = ("*",)):
        self.home = Home(home)
        self.patterns = patterns
        self.problems: dict[tuple[str, str], AmberError] = {}  # by tenant and step, while they last
        self.done: dict[str, int] = {}  # by step
        self._dsn = self.home.dsn("housekeeper")
        self._database = DatabaseTransport(lambda: self._dsn)
        self._connections: dict[str, Connection] = {}
        self._sealers: dict[str, Sealer] = {}
        self._stirred: set[str] = set()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._database.close()
        for connection in list(self._connections.values()):
            connection.close()

    def run_once(self, *, retry: bool = False, on_progress: Callable[[], None] = lambda: None) -> None:
        """Return when no work is left from before the call. With `retry`, halted tenants are checked again."""
        for tenant in self.tenants():
            self.seal(tenant, retry=retry)
            while self._tend(tenant, JOBS + OCCASIONAL_JOBS):
                self.seal(tenant)
                on_progress()
            self.seal(tenant)
            self._sweep(tenant)
        self._vacuum(truncate=True)

    def run(self, is_wanted: Callable[[], bool] = lambda: True) -> None:
        stopped = threading.Event()
        threading.Thread(target=self._keep_tending, args=[stopped], daemon=True).start()
        next_patrol = 0.0
        try:
            while is_wanted():
                began = time.monotonic()
                with self._noting("*", "seal"):
                    # A patrol also visits quiet tenants: their logs may have been cut, or their keys changed.
                    tenants = self.tenants() if began >= next_patrol else self._waiting()
                    most = max([self._seal_batch(tenant) for tenant in tenants], default=0)
                    if began >= next_patrol:
                        next_patrol = began + _patrol_seconds(len(tenants))
                    self._stirred.update(tenants)
                    if most == BATCH:
                        continue
                time.sleep(max(0.0, began + SEAL_SECONDS - time.monotonic()))
        finally:
            stopped.set()

    def raise_problem(self) -> None:
        for problem in self.problems.values():
            raise problem

    def seal(self, tenant: str, *, retry: bool = False) -> None:
        """Put all that has committed under a checkpoint."""
        while self._seal_batch(tenant, retry) == BATCH:
            pass

    def _seal_batch(self, tenant: str, retry: bool = False) -> int:
        with self._noting(tenant, "seal"):
            if tenant not in self._sealers:
                self._sealers[tenant] = Sealer(self.home, tenant)
            return self._count("seal", self._sealers[tenant].seal(self._connection("seal"), retry=retry))
        return 0

    def _keep_tending(self, stopped: threading.Event) -> None:
        next_patrol = time.monotonic() + PATROL_SECONDS
        gathered: set[str] = set()
        while not stopped.wait(0 if self._stirred else SEAL_SECONDS / 2):
            for tenant in list(self._stirred):
                self._stirred.discard(tenant)
                # A job that failed waits for the patrol, or its refusals would fill the ledger and stir it again.
                ready = [job for job in JOBS if (tenant, job.__name__) not in self.problems]
                if self._tend(tenant, JOBS + OCCASIONAL_JOBS if tenant in gathered else ready):
                    self._stirred.add(tenant)
                else:
                    gathered.discard(tenant)
            if time.monotonic() >= next_patrol:
                gathered = set(self._sealers)
                self._stirred.update(gathered)
                self._vacuum(truncate=not sum(map(self._sweep, gathered)))
                next_patrol = time.monotonic() + _patrol_seconds(len(gathered))

    def _tend(self, tenant: str, jobs: Sequence[Job]) -> int:
        """One slice of each job. Housekeepers take turns at it, so none repeats another's work."""
        done = 0
        with self._noting(tenant, "tend"), self._connection("tend").transaction():
            self._connection("tend").execute("SELECT pg_advisory_xact_lock(hashtext('amber'), hashtext(%s))", [tenant])
            for job in jobs:
                if (tenant, "seal") in self.problems or tenant in Journal(self.home).halts():
                    break
                with self._noting(tenant, job.__name__):
                    keeper = Keeper(self._database, self._connection("jobs"), self.home, tenant)
                    done += self._count(job.__name__, job(keeper))
        return done

    def _sweep(self, tenant: str) -> int:
        with self._noting(tenant, "sweep"):
            return int(value(self._connection("tend"), "SELECT amber.sweep_tickets(%s)", tenant))
        return 0

    def _vacuum(self, *, truncate: bool) -> None:
        """Truncating locks writers out for a moment, so it is left for quiet times."""
        with self._noting("*", "vacuum"):
            if value(self._connection("tend"), "SELECT to_regnamespace('amber_here')"):
                return  # On Citus the rows are on workers, where we have no login; autovacuum does it there.
            options = f"SKIP_LOCKED, INDEX_CLEANUP on, TRUNCATE {truncate}"
            self._connection("tend").execute(f"VACUUM ({options}) amber_core.ticket, amber_core.unsealed")

    def tenants(self) -> list[str]:
        """A tenant that the database has forgotten is still ours to miss."""
        try:
            listed = value(self._connection("seal"), "SELECT array(SELECT amber.tenants())")
        except psycopg.Error as error:
            raise as_amber_error(error) from error
        return self._ours([*listed, *Journal(self.home).tenants()])

    def _waiting(self) -> list[str]:
        query = "SELECT array(SELECT name FROM amber.tenants() name WHERE amber.has_unsealed(name))"
        try:
            return self._ours(value(self._connection("seal"), query))
        except psycopg.Error:
            return self.tenants()  # one worker of a cluster is down; the others' tenants go on

    def _ours(self, names: list[str]) -> list[str]:
        return [name for name in dict.fromkeys(names) if any(fnmatchcase(name, pattern) for pattern in self.patterns)]

    def _connection(self, use: str) -> Connection:
        if use not in self._connections or self._connections[use].closed:
            self._connections[use] = open_connection(self._dsn)
        return self._connections[use]

    def _count(self, step: str, amount: int) -> int:
        self.done[step] = self.done.get(step, 0) + amount
        return amount

    @contextmanager
    def _noting(self, tenant: str, step: str) -> Iterator[None]:
        """Keep a step's failure in `problems`, and log it when it first appears. The next round tries again."""
        try:
            yield
        except Exception as error:
            problem = _as_problem(error)
            if getattr(self.problems.get((tenant, step)), "code", None) != problem.code:
                logger.error("%s: %s: %s", tenant, step, problem, exc_info=problem.code == "internal")
            self.problems[tenant, step] = problem
        else:
            self.problems.pop((tenant, step), None)


def housekeep(home: Location = None, patterns: Sequence[str] = ("*",), *, retry: bool = False) -> dict[str, int]:
    """Do all that is left, as `amber housekeep --once` does, and say how much of what that was."""
    with Housekeeper(home, patterns) as housekeeper:
        housekeeper.run_once(retry=retry)
        housekeeper.raise_problem()
        return housekeeper.done


def checkpoint(home: Location = None, tenant: str = "default") -> str:
    """Seal the tenant's log, and return the signed checkpoint."""
    with Housekeeper(home) as housekeeper:
        if tenant not in housekeeper.tenants():
            raise NotFound("unknown_tenant", f"there is no tenant {tenant}", "List them with: amber tenant list")
        housekeeper.seal(tenant)
        housekeeper.raise_problem()
    return Journal(Home(home)).notes()[tenant]


def start_generation(home: Location, tenant: str) -> str:
    """After a restore: the master accepts the log as it now stands. Returns the new generation's first checkpoint."""
    from amber.master import Master

    place = Home(home)
    with connected(place.dsn("housekeeper")) as connection:
        [(size, root, generation)] = connection.execute("SELECT * FROM amber.log_head(%s)", [tenant])
    generation = max(generation, Journal(place).position(tenant).generation) + 1
    with Master(place, tenant) as master:
        master.call("discontinuity", {"generation": generation, "size": size, "root": root.hex()})
    return checkpoint(place, tenant)


def _patrol_seconds(tenants: int) -> float:
    return max(PATROL_SECONDS, tenants / 2)


def _as_problem(error: Exception) -> AmberError:
    if isinstance(error, psycopg.Error):
        return as_amber_error(error)
    return error if isinstance(error, AmberError) else AmberError("internal", repr(error))
