"""Creating, starting and stopping a home's server. One process at a time does any of it."""

import fcntl
import os
import secrets
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from amber.errors import Unavailable
from amber.server import account, runtime, tuning
from amber.server.cluster import PORT, SUPERUSER, Cluster, pid_file_line

PATIENCE_SECONDS = 600  # Recovery after a crash replays up to max_wal_size.
LOG_LIMIT_BYTES = 10 << 20
INITDB_OPTIONS = (
    f"--username={SUPERUSER}",
    "--pwfile=/dev/stdin",
    "--auth=scram-sha-256",
    "--encoding=UTF8",
    "--locale=C",
    # PL/Python reads its own path by this locale, and that path may hold any letter.
    "--lc-ctype=en_US.UTF-8" if sys.platform == "darwin" else "--lc-ctype=C.UTF-8",
    "--locale-provider=builtin",
    "--builtin-locale=C.UTF-8",
)


def start(cluster: Cluster) -> None:
    with _reporting_failure(cluster):
        prefix = runtime.ensure_installed()
        cluster.home.mkdir(mode=0o700, parents=True, exist_ok=True)
        cluster.folder.mkdir(mode=0o700, exist_ok=True)
        with _locked(cluster.folder):
            if not cluster.data.exists():
                _create(cluster, prefix)
            # Whoever began a start may have died; the server goes on without them.
            _wait(cluster, lambda: not cluster.is_in_use() or cluster.status() in ("ready", "stopping"))
            if not cluster.is_ready():
                _shut_down(cluster)
                _launch(cluster, prefix)


def stop(cluster: Cluster) -> None:
    if cluster.folder.exists():
        with _locked(cluster.folder):
            _shut_down(cluster)


def destroy(cluster: Cluster) -> None:
    if cluster.folder.exists():
        with _locked(cluster.folder):
            _shut_down(cluster)
            # Set aside in one step, so that an interruption cannot leave half a cluster to be started.
            if cluster.data.exists():
                cluster.data.rename(tempfile.mkdtemp(dir=cluster.folder))
            shutil.rmtree(cluster.folder)


def _create(cluster: Cluster, prefix: Path) -> None:
    """Run initdb beside the data folder and rename it, so that the folder is whole if it is there at all."""
    for leftover in cluster.folder.glob("new-*"):
        shutil.rmtree(leftover, ignore_errors=True)
    draft = Path(tempfile.mkdtemp(prefix="new-", dir=cluster.folder))
    owner = account.for_initdb()
    owner.take(draft)
    password = secrets.token_hex(32)
    _write_private(cluster.password_file, password)
    with tempfile.TemporaryFile("w+", dir=cluster.folder) as password_input, _open_log(cluster) as log:
        password_input.write(password)
        password_input.seek(0)
        os.fchown(password_input.fileno(), owner.uid, -1)
        command = [str(prefix / "bin/initdb"), *INITDB_OPTIONS]
        options = owner.process_options(prefix, draft)
        if subprocess.run(command, stdin=password_input, stdout=log, stderr=log, **options).returncode:
            raise _failure(cluster, _last_words(cluster))
    draft.rename(cluster.data)
    with _opened(cluster.folder) as folder:
        os.fsync(folder)


def _launch(cluster: Cluster, prefix: Path) -> None:
    owner = account.for_server()
    _make_socket_dir(cluster, owner)
    owner.take(cluster.data)
    # Nothing runs on this folder, so the file is stale even if its pid has since gone to another process.
    cluster.pid_file.unlink(missing_ok=True)
    configuration = cluster.data / "postgresql.conf"
    configuration.unlink(missing_ok=True)
    _write_private(configuration, tuning.configuration())
    os.chown(configuration, owner.uid, -1)

    command = [str(prefix / "bin/postgres"), "-k", str(cluster.socket_dir), "-p", str(PORT)]
    with _opened(cluster.data) as in_use, _open_log(cluster) as log:
        fcntl.flock(in_use, fcntl.LOCK_EX)
        process = subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            pass_fds=[in_use],
            start_new_session=True,
            **owner.process_options(prefix, cluster.data),
        )
    threading.Thread(target=process.wait, daemon=True).start()
    _wait(cluster, lambda: process.returncode is not None or cluster.is_ready())
    if process.returncode is not None:
        raise _failure(cluster, _last_words(cluster))


def _make_socket_dir(cluster: Cluster, owner: account.Account) -> None:
    try:
        cluster.socket_dir.mkdir(mode=0o700)
    except FileExistsError:
        raise _failure(cluster, f"its socket folder {cluster.socket_dir} belongs to another user") from None
    owner.take(cluster.socket_dir)


def _shut_down(cluster: Cluster) -> None:
    """Leave no process on the data folder and none on the socket."""
    if cluster.is_in_use():
        _wait(cluster, lambda: not cluster.is_in_use() or cluster.status() != "")
        _interrupt(cluster.pid_file)
        _wait(cluster, lambda: not cluster.is_in_use())
    if cluster.answers():
        # The server of an earlier home at this path. It unlinks its socket last, so it must go first.
        _interrupt(cluster.socket_pid_file)
        _wait(cluster, lambda: not cluster.socket_pid_file.exists() or not cluster.socket.exists())
        with suppress(Unavailable):
            _wait(cluster, lambda: not cluster.socket_pid_file.exists(), seconds=5)
    if cluster.owns_socket_dir():
        shutil.rmtree(cluster.socket_dir)


def _interrupt(pid_file: Path) -> None:
    """Ask for PostgreSQL's fast shutdown."""
    pid = pid_file_line(pid_file, 0)
    if pid.isdigit():
        with suppress(ProcessLookupError):
            os.kill(int(pid), signal.SIGINT)


def _wait(cluster: Cluster, condition: Callable[[], bool], seconds: float = PATIENCE_SECONDS) -> None:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            raise _failure(cluster, f"it is still busy starting or stopping after {seconds} seconds")
        time.sleep(0.01)


@contextmanager
def _opened(path: Path, flags: int = os.O_RDONLY) -> Iterator[int]:
    descriptor = os.open(path, flags, 0o600)
    try:
        yield descriptor
    finally:
        os.close(descriptor)


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    with _opened(folder) as descriptor:
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield


@contextmanager
def _open_log(cluster: Cluster) -> Iterator[int]:
    if cluster.log.exists() and cluster.log.stat().st_size > LOG_LIMIT_BYTES:
        cluster.log.replace(cluster.log.with_suffix(".log.old"))
    with _opened(cluster.log, os.O_WRONLY | os.O_APPEND | os.O_CREAT) as descriptor:
        yield descriptor


def _write_private(path: Path, text: str) -> None:
    with _opened(path, os.O_WRONLY | os.O_CREAT | os.O_TRUNC | os.O_NOFOLLOW) as descriptor:
        os.write(descriptor, text.encode())
        os.fsync(descriptor)


@contextmanager
def _reporting_failure(cluster: Cluster) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise _failure(cluster, str(error)) from error


def _last_words(cluster: Cluster) -> str:
    return " / ".join(cluster.log.read_text(errors="replace").strip().splitlines()[-3:])


def _failure(cluster: Cluster, reason: str) -> Unavailable:
    return Unavailable(
        "server_unavailable",
        f"The embedded PostgreSQL cannot run: {reason}",
        f"Its log is {cluster.log}. Remove the cause and run: amber start",
    )
