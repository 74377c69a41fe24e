"""The housekeeper that accompanies the embedded server. It runs exactly while its pid file is locked."""

import fcntl
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO

from amber.files import make_private_folder
from amber.home import Home, Location
from amber.housekeeper.journal import folder_of

LOG_LIMIT_BYTES = 1 << 20


def start(home: Location) -> None:
    """Start it unless it runs, and return at once."""
    place = Home(home)
    with _pid_file(place) as pid_file:
        if not _lock(pid_file, fcntl.LOCK_SH) or not _lock(pid_file, fcntl.LOCK_EX, attempts=5):
            return
        pid_file.truncate(0)
        log_path = folder_of(place) / "log"
        is_full = log_path.exists() and log_path.stat().st_size > LOG_LIMIT_BYTES
        with log_path.open("w" if is_full else "a") as log:
            process = subprocess.Popen(
                [sys.executable, "-m", "amber", "--home", str(place.path), "housekeep", "--with-server"],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                cwd="/",
                pass_fds=[pid_file.fileno()],
                start_new_session=True,
            )
        pid_file.write(f"{process.pid}\n")
    threading.Thread(target=process.wait, daemon=True).start()


def running(home: Location) -> int | None:
    """Its process id, if it runs."""
    if not folder_of(Home(home)).exists():
        return None
    with _pid_file(Home(home)) as pid_file:
        for _ in range(100):
            if _lock(pid_file, fcntl.LOCK_SH):
                break
            pid_file.seek(0)
            if pid := pid_file.read().strip():
                return int(pid)
            time.sleep(0.01)  # it is being started
    return None


def stop(home: Location) -> None:
    """Return once it has gone. Every step that it takes is atomic, so it needs no time to finish one."""
    while pid := running(home):
        with suppress(ProcessLookupError):
            os.kill(pid, signal.SIGKILL)
        time.sleep(0.01)


@contextmanager
def _pid_file(home: Home) -> Iterator[IO[str]]:
    make_private_folder(folder_of(home))
    with (folder_of(home) / "pid").open("a+") as pid_file:
        yield pid_file


def _lock(file: IO[str], mode: int, attempts: int = 1) -> bool:
    for attempt in range(attempts):
        time.sleep(0.01 * attempt)
        with suppress(BlockingIOError):
            fcntl.flock(file, mode | fcntl.LOCK_NB)
            return True
    return False
