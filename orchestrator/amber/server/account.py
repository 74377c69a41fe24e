"""Whom the server runs as. PostgreSQL refuses root, so root lends it an unprivileged account."""

import os
import pwd
from pathlib import Path
from typing import Any, NamedTuple

# In a range that neither useradd nor systemd hands out: unlike `nobody`, no other program shares it.
SERVER_UID = 65521


def is_root() -> bool:
    return os.geteuid() == 0


class Account(NamedTuple):
    uid: int
    gid: int

    def take(self, folder: Path) -> None:
        """Make a folder of ours private to this account, whoever owned it when it was copied here."""
        if folder.stat().st_uid != self.uid:
            for path in (*folder.rglob("*"), folder):
                os.chown(path, *self, follow_symlinks=False)
        folder.chmod(0o700)

    def process_options(self, prefix: Path, data: Path) -> dict[str, Any]:
        """`subprocess` arguments that run a server program on `data`, untouched by the caller's environment."""
        # PL/Python finds its library through the first python3 on PATH.
        environment = {"PATH": f"{prefix / 'bin'}:/usr/bin:/bin", "PGDATA": str(data), "PYTHONNOUSERSITE": "1"}
        options = {"cwd": data, "env": environment, "umask": 0o077}
        if not is_root():
            return options
        # The account may not pass through the folders above the data, and we must not open them to it.
        # It needs no path, though, to the folder that root has already entered for it.
        if Path("/proc/self/cwd").exists():
            environment["PGDATA"] = "/proc/self/cwd"
        return options | {"user": self.uid, "group": self.gid, "extra_groups": []}


def for_server() -> Account:
    return Account(SERVER_UID, SERVER_UID) if is_root() else Account(os.geteuid(), os.getegid())


def for_initdb() -> Account:
    """initdb, unlike the server, insists on an account that has a name."""
    if not is_root():
        return for_server()
    nobody = pwd.getpwnam("nobody")
    return Account(nobody.pw_uid, nobody.pw_gid)
