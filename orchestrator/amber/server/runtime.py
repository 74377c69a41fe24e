"""The server's programs: fetched once from conda-forge into a cache that all of a user's homes share."""

import shutil
import sys
from pathlib import Path

from amber.errors import Unavailable
from amber.server import account

MAJOR_VERSION = 18
PACKAGES = (f"postgresql {MAJOR_VERSION}.*", "pgvector 0.8.*", "postgresql-plpython", "pynacl")


def cache_dir() -> Path:
    import platformdirs

    # Root's own cache is closed to the account that runs the server.
    return platformdirs.site_cache_path("amber") if account.is_root() else platformdirs.user_cache_path("amber")


def ensure_installed() -> Path:
    """Return the installation's prefix. It counts as installed only once its last step has left a mark."""
    prefix = cache_dir() / f"postgresql-{MAJOR_VERSION}"
    mark = prefix / "installed"
    if mark.exists():
        return prefix

    from filelock import FileLock

    _make_public_folder(prefix.parent)
    with FileLock(prefix.with_suffix(".lock")):
        if not mark.exists():
            _install(prefix)
            mark.touch()
    return prefix


def _make_public_folder(folder: Path) -> None:
    if not folder.exists():
        _make_public_folder(folder.parent)
        folder.mkdir(exist_ok=True)
        folder.chmod(0o755 if account.is_root() else 0o700)


def _install(prefix: Path) -> None:
    import subprocess

    print(f"Installing PostgreSQL {MAJOR_VERSION} with pgvector into {prefix} (once, about 85 MB)", file=sys.stderr)
    shutil.rmtree(prefix, ignore_errors=True)
    # A process of its own has its own umask and event loop, and takes the solver's memory with it when it ends.
    # Its input is a pipe so that it sees when we are gone, and its progress stays off our standard output.
    command = [sys.executable, "-P", str(Path(__file__).with_name("download.py")), str(prefix), *PACKAGES]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, umask=0o022) as child:
        assert child.stdout is not None
        reason = child.stdout.read().strip()
        if child.wait() != 0:
            raise Unavailable(
                "server_install_failed",
                f"PostgreSQL could not be installed: {reason or 'the download was interrupted'}",
                "Check the network and the free disk space and try again, or use your own server: amber init --dsn.",
            )
