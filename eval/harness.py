"""What every suite shares: a throwaway brain, timers, and figures printed beside their targets."""

import math
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import platformdirs

Item = TypeVar("Item")


def cache_folder(name: str) -> Path:
    """A folder that outlives the run, under `AMBER_EVAL_CACHE` or the user's cache."""
    folder = Path(os.environ.get("AMBER_EVAL_CACHE") or platformdirs.user_cache_dir("amber-eval")) / name
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def amber_command(home: Path, *arguments: str | Path) -> list[str]:
    """The command line of the `amber` that is installed beside this interpreter."""
    return [str(Path(sys.executable).with_name("amber")), "--home", str(home), *map(str, arguments)]


def run_amber(home: Path, *arguments: str | Path) -> str:
    """Run one `amber` command and return what it printed; a failure raises with its error output."""
    done = subprocess.run(amber_command(home, *arguments), capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(f"amber {arguments[0]} exited with {done.returncode}: {done.stderr or done.stdout}")
    return done.stdout.strip()


def admin_dsn(home: Path) -> str:
    return run_amber(home, "dsn", "--admin")


@contextmanager
def scratch_home(*init_arguments: str) -> Iterator[Path]:
    """The home of a fresh brain. On the way out its server and housekeeper stop and its files go."""
    with tempfile.TemporaryDirectory(prefix="amber-eval-") as folder:
        # Under root the server runs as another account, which has to pass through this folder.
        Path(folder).chmod(0o711)
        home = Path(folder) / "home"
        try:
            run_amber(home, "init", "--keys", "file", *init_arguments)
            yield home
        finally:
            subprocess.run(amber_command(home, "stop"), stdout=subprocess.DEVNULL)


@dataclass(frozen=True)
class Timings:
    """How long each of a series of calls took, in milliseconds."""

    samples: Sequence[float]

    @property
    def median(self) -> float:
        return statistics.median(self.samples)

    @property
    def p95(self) -> float:
        return sorted(self.samples)[math.ceil(0.95 * len(self.samples)) - 1]


@dataclass
class Stopwatch:
    seconds: float = 0.0


@contextmanager
def stopwatch() -> Iterator[Stopwatch]:
    """Time a block by the wall clock; read `seconds` after it."""
    watch, start = Stopwatch(), time.perf_counter()
    yield watch
    watch.seconds = time.perf_counter() - start


def time_each(call: Callable[[Item], object], items: Iterable[Item], warm_up: int = 0) -> Timings:
    """Time `call` on each item, leaving the first `warm_up` calls out."""
    samples = []
    for item in items:
        start = time.perf_counter()
        call(item)
        samples.append(1000 * (time.perf_counter() - start))
    return Timings(samples[warm_up:])


@dataclass(frozen=True)
class Figure:
    """One measurement, with its target if it has one."""

    name: str
    value: float
    unit: str = ""
    at_least: float | None = None
    at_most: float | None = None

    @property
    def met(self) -> bool:
        high_enough = self.at_least is None or self.value >= self.at_least
        return high_enough and (self.at_most is None or self.value <= self.at_most)

    @property
    def target(self) -> str:
        bounds = ((">=", self.at_least), ("<=", self.at_most))
        return ", ".join(f"{sign} {bound:g}" for sign, bound in bounds if bound is not None)


def format_number(value: float) -> str:
    """Three significant digits, and never an exponent for a large number."""
    return f"{value:,.0f}" if abs(value) >= 100 or isinstance(value, int) else f"{value:#.3g}"


def report(title: str, figures: Iterable[Figure]) -> bool:
    """Print the figures beside their targets, and return whether all were met."""
    rows = list(figures)
    name_width = max(len(figure.name) for figure in rows)
    unit_width = max(len(figure.unit) for figure in rows)
    print(f"\n{title}")
    for figure in rows:
        verdict = f"target {figure.target:<9} {'met' if figure.met else 'MISSED'}" if figure.target else ""
        measured = f"{format_number(figure.value):>9} {figure.unit:<{unit_width}}"
        print(f"  {figure.name:<{name_width}} {measured}  {verdict}".rstrip(), flush=True)
    return all(figure.met for figure in rows)
