"""Faults under mixed load: kills, many clients for a long time, and a full disk. Linux only."""

import os
import random
import signal
import subprocess
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import click

from amber import server
from amber.errors import AmberError
from amber.home import Home
from amber.housekeeper import background
from amber.master import Master
from amber.postgres import connected, value
from amber.server.cluster import Cluster, pid_file_line
from eval.faults.load import Load
from eval.harness import Figure, report, run_amber, scratch_home


@contextmanager
def under_load(home: Path, clients: int) -> Iterator[Load]:
    with tempfile.TemporaryDirectory() as journals:
        load = Load(Home(home), Path(journals), clients)
        try:
            wait_for_progress(load)
            yield load
        finally:
            load.stop()


def wait_for_progress(load: Load) -> None:
    def acknowledged() -> int:
        return sum("entry" in line for line in load.journal())

    before, deadline = acknowledged(), time.monotonic() + 120
    while acknowledged() < before + 5:
        if time.monotonic() > deadline:
            raise click.ClickException("the clients did not recover")
        time.sleep(0.1)


def backends(home: Home) -> list[int]:
    query = "SELECT array(SELECT pid FROM pg_stat_activity WHERE usename = %s)"
    with connected(home.admin_dsn()) as admin:
        pids: list[int] = value(admin, query, home.settings.logins["client"]["user"])
    return pids


def kill(load: Load, victim: str, chance: random.Random) -> None:
    if victim == "a client":
        agent = chance.choice(load.agents)
        load.processes[agent].kill()
        load.processes[agent].wait()
        load.processes[agent] = load.spawn(agent)
        return
    if victim == "the housekeeper":
        background.start(load.home)
        pid = background.running(load.home)
    elif victim == "a backend":
        pid = chance.choice(backends(load.home))
    else:
        pid = int(pid_file_line(Cluster(load.home.path).pid_file, 0))
    assert pid
    os.kill(pid, signal.SIGKILL)


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
@click.option("--count", default=100, show_default=True)
@click.option("--seed", default=1, show_default=True)
def kills(count: int, seed: int) -> None:
    """SIGKILL the server, one of its backends, the housekeeper or a client, at random moments."""
    chance = random.Random(seed)
    victims = chance.choices(["the server", "a backend", "the housekeeper", "a client"], k=count)
    with scratch_home() as home, under_load(home, 3) as load:
        for victim in victims:
            time.sleep(chance.uniform(0, 0.6))
            kill(load, victim, chance)
            time.sleep(0.1)
            wait_for_progress(load)
        counts = [Figure(f"kills of {victim}", times) for victim, times in sorted(Counter(victims).items())]
        report(f"{count} kills", [*counts, *load.reckon()])


def private_megabytes(pids: list[int]) -> float:
    """The largest process's own memory, without the shared buffers that it has touched."""
    sizes = [0]
    for pid in pids:
        with suppress(FileNotFoundError):
            sizes.append(int(Path(f"/proc/{pid}/status").read_text().split("RssAnon:")[1].split()[0]))
    return max(sizes) / 1024


@main.command()
@click.option("--clients", default=16, show_default=True)
@click.option("--minutes", default=10.0, show_default=True)
def soak(clients: int, minutes: float) -> None:
    """Many clients at once, with one of them revoked and let in again every few seconds."""
    with scratch_home() as home, under_load(home, clients) as load, Master(home) as master:
        start, sizes = time.monotonic(), []
        while time.monotonic() < start + 60 * minutes:
            agent = random.choice(load.agents)
            master.revoke(agent)
            time.sleep(0.5)
            master.enroll(agent)
            time.sleep(4)
            groups = (
                [process.pid for process in load.processes.values()],
                backends(load.home),
                [background.running(home) or 0],
            )
            sizes.append([private_megabytes(pids) for pids in groups])
        third = max(1, len(sizes) // 3)
        growth = [
            Figure(
                f"memory of {name}, last third less middle third",
                max(used[-third:]) - max(used[-2 * third : -third]),
                "MB",
                at_most=10,
            )
            for name, used in zip(("a client", "a backend", "the housekeeper"), zip(*sizes, strict=True), strict=True)
        ]
        counts = [Figure("revocations", len(sizes)), *load.reckon(("revoked", "stale_epoch", "bad_ticket"))]
        report(f"{clients} clients for {minutes:g} minutes", [*counts, *growth])


@main.command()
def disk() -> None:
    """Fill the server's disk under load, and free it again. It mounts a tmpfs, so it needs root."""
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["mount", "-t", "tmpfs", "-o", "size=400m", "tmpfs", folder], check=True)
        home, ballast = Path(folder) / "home", Path(folder) / "ballast"
        try:
            run_amber(home, "init")
            with under_load(home, 2) as load:
                with ballast.open("wb", buffering=0) as filler, suppress(OSError):
                    while filler.write(bytes(1 << 16)):
                        pass
                time.sleep(15)
                ballast.unlink()
                wait_for_progress(load)
                plain = ("out_of_resources", "server_unreachable", "server_failed")
                report("A full disk", load.reckon(plain))
        finally:
            with suppress(AmberError):
                background.stop(home)
                server.stop(home)
            subprocess.run(["umount", folder], check=True)


main()
