"""Where a home's server keeps its files, and what state it is in. Every connection asks, so this stays cheap."""

import fcntl
import hashlib
import os
import socket
from pathlib import Path

from amber.server import account

SUPERUSER = "postgres"
PORT = 5432


class Cluster:
    def __init__(self, home: Path) -> None:
        self.home = home.resolve()
        self.folder = self.home / "server"
        self.data = self.folder / "data"
        self.pid_file = self.data / "postmaster.pid"
        self.log = self.folder / "postgres.log"
        self.password_file = self.folder / "password"
        # A socket's path ends at about 100 bytes, so it cannot lie in the home; TMPDIR differs between programs.
        name = hashlib.sha256(os.fsencode(self.home)).hexdigest()[:16]
        self.socket_dir = Path(f"/tmp/amber-{os.geteuid()}-{name}")
        self.socket = self.socket_dir / f".s.PGSQL.{PORT}"
        self.socket_pid_file = self.socket_dir / f".s.PGSQL.{PORT}.lock"

    def conninfo(self) -> str:
        password = self.password_file.read_text()
        return f"host={self.socket_dir} port={PORT} user={SUPERUSER} password={password} dbname=postgres"

    def is_ready(self) -> bool:
        return self.is_in_use() and self.status() == "ready" and self.answers()

    def is_in_use(self) -> bool:
        """Whether any server process lives on this very folder.

        They all inherit a lock on it. Unlike a pid file, that lock is not copied with the folder and does not
        outlive a kill or a reboot.
        """
        try:
            descriptor = os.open(self.data, os.O_RDONLY)
        except FileNotFoundError:
            return False
        try:
            fcntl.flock(descriptor, fcntl.LOCK_SH | fcntl.LOCK_NB)
        except BlockingIOError:
            return True
        finally:
            os.close(descriptor)
        return False

    def status(self) -> str:
        """The server's last word on itself: starting, ready or stopping."""
        return pid_file_line(self.pid_file, 7)

    def answers(self) -> bool:
        with socket.socket(socket.AF_UNIX) as probe:
            return self.owns_socket_dir() and probe.connect_ex(str(self.socket)) == 0

    def owns_socket_dir(self) -> bool:
        try:
            return self.socket_dir.lstat().st_uid in (os.geteuid(), account.for_server().uid)
        except FileNotFoundError:
            return False


def pid_file_line(path: Path, index: int) -> str:
    try:
        return path.read_text(errors="replace").splitlines()[index].strip()
    except (FileNotFoundError, IndexError):
        return ""
