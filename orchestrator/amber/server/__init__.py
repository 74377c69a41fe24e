"""The embedded PostgreSQL: one private server for each home, installed and started on first use."""

from pathlib import Path

from amber.server import runtime
from amber.server.cluster import Cluster

__all__ = ["bin_dir", "destroy", "ensure_running", "is_running", "log_path", "socket_dir", "stop"]


def ensure_running(home: Path) -> str:
    """Return the superuser's connection string to the database `postgres`, once the server accepts it."""
    cluster = Cluster(home)
    if not cluster.is_ready():
        from amber.server import lifecycle

        lifecycle.start(cluster)
    return cluster.conninfo()


def is_running(home: Path) -> bool:
    return Cluster(home).is_ready()


def stop(home: Path) -> None:
    """Shut the server down cleanly, if it runs."""
    from amber.server import lifecycle

    lifecycle.stop(Cluster(home))


def destroy(home: Path) -> None:
    """Stop the server and erase its data, log and password."""
    from amber.server import lifecycle

    lifecycle.destroy(Cluster(home))


def bin_dir(home: Path) -> Path:
    """The folder of `psql`, `pg_dump` and the rest, installed if need be. All of a user's homes share it."""
    return runtime.ensure_installed() / "bin"


def log_path(home: Path) -> Path:
    return Cluster(home).log


def socket_dir(home: Path) -> Path:
    """The `host` of the home's server. It follows from the home's path, so a copied or moved home has another."""
    return Cluster(home).socket_dir
