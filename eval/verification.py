"""How fast, and in how much memory, a ledger verifies: `python -m eval.verification [--entries 1000000]`."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

import click
import psutil
from nacl.bindings import crypto_sign_open
from nacl.signing import SigningKey

import amber
from eval.harness import Figure, report, run_amber, scratch_home, stopwatch
from eval.synthetic_bundle import write_bundle

CORES = 2
RAW_SIGNATURES = 30_000
AMBER_VERIFY = str(Path(sys.executable).with_name("amber-verify"))


class Run(NamedTuple):
    seconds: float
    entries: int
    signatures: int
    megabytes: float
    cpu_seconds: float


def _verify_raw(count: int) -> float:
    key = SigningKey.generate()
    signed, public = bytes(key.sign(bytes(64))), bytes(key.verify_key)
    with stopwatch() as watch:
        for _ in range(count):
            crypto_sign_open(signed, public)
    return count / watch.seconds


def raw_rate() -> float:
    """Signatures a second over a short message, in a bare loop on every core at once."""
    with ProcessPoolExecutor(CORES) as pool:
        return sum(pool.map(_verify_raw, [RAW_SIGNATURES] * CORES))


def verify_offline(bundle: Path, master: str, *options: str) -> Run:
    """The whole command, start-up included. Its memory is the most that it and its workers held together."""
    before = _cpu_of_children()
    with stopwatch() as watch:
        process = psutil.Popen([AMBER_VERIFY, bundle, "--master", master, "--json", *options], stdout=subprocess.PIPE)
        peak = max(_resident(process), default=0)
    found = json.loads(process.communicate()[0])
    if not found["ok"]:
        raise RuntimeError(f"the bundle does not verify: {found}")
    entries = sum(tenant["entries"] for tenant in found["tenants"])
    return Run(watch.seconds, entries, found["signatures"], peak / 1e6, _cpu_of_children() - before)


def _cpu_of_children() -> float:
    times = os.times()
    return times.children_user + times.children_system


def _resident(process: psutil.Popen) -> Iterator[int]:
    next_look = 0.0
    while process.poll() is None:
        if time.monotonic() > next_look:
            next_look = time.monotonic() + 0.25
            try:
                yield sum(each.memory_info().rss for each in (process, *process.children()))
            except psutil.NoSuchProcess:
                continue
        time.sleep(0.01)


def generated(entries: int, saves: float, raw: float) -> list[Figure]:
    with tempfile.TemporaryDirectory(prefix="amber-eval-") as folder:
        bundle = Path(folder) / "bundle"
        run = verify_offline(bundle, write_bundle(bundle, entries, saves))
        return [
            Figure("bundle", bundle.stat().st_size / 1e6, "MB"),
            Figure("entries", run.entries / run.seconds, "/s"),
            Figure("signatures, of the raw rate", run.signatures / run.seconds / raw, at_least=0.6),
            Figure("processor time an entry", 1e6 * run.cpu_seconds / run.entries, "µs"),
            Figure("peak memory, workers included", run.megabytes, "MB", at_most=300),
        ]


def real(requests: int, raw: float) -> list[Figure]:
    """A brain filled through the client, half by saves and half by recalls."""
    with scratch_home() as home:
        with amber.connect(home) as memory:
            for n, topic in enumerate(islice(cycle(("tea", "trains", "taxes")), requests // 2)):
                memory.save(
                    f"Note {n}: we talked about {topic} on the way home.", thread=f"day {n // 20}", speaker="Ana"
                )
                memory.recall(f"what did note {n // 2} say about {topic}?")
        run_amber(home, "housekeep", "--once")
        bundle, held, master = home / "bundle", home / "checkpoint", run_amber(home, "master-key")
        held.write_text(run_amber(home, "checkpoint"))
        with stopwatch() as export:
            run_amber(home, "export", bundle)
        offline = verify_offline(bundle, master)
        resumed = verify_offline(bundle, master, "--checkpoint", str(held), "--resume")
        with stopwatch() as both:
            run_amber(home, "verify")
    return [
        Figure("amber export, entries", offline.entries / export.seconds, "/s"),
        Figure("amber-verify, entries", offline.entries / offline.seconds, "/s"),
        Figure("amber-verify, signatures, of the raw rate", offline.signatures / offline.seconds / raw),
        Figure("amber-verify --resume, entries", resumed.entries / resumed.seconds, "/s"),
        Figure("amber verify (SQL, export and portable), entries", offline.entries / both.seconds, "/s"),
    ]


@click.command(help=__doc__)
@click.option("--entries", default=200_000, show_default=True, help="In each generated bundle.")
@click.option(
    "--saves", type=float, multiple=True, default=[0.5, 1], show_default=True, help="Their share of requests."
)
@click.option("--requests", default=6000, show_default=True, help="To a real brain; 0 for none.")
def main(entries: int, saves: tuple[float, ...], requests: int) -> None:
    if hasattr(psutil.Process, "cpu_affinity"):
        psutil.Process().cpu_affinity((psutil.Process().cpu_affinity() or [])[:CORES])
    raw = max(raw_rate(), raw_rate())
    report(f"Ed25519 on {CORES} cores", [Figure("raw rate", raw, "/s")])
    for share in saves:
        report(f"amber-verify on {entries:,} generated entries, {share:.0%} saves", generated(entries, share, raw))
    if requests:
        report(f"A real brain after {requests:,} requests, start-up included", real(requests, raw))


if __name__ == "__main__":
    main()
