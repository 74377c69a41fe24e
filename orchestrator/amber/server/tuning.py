"""The embedded server's configuration. It is written anew at each start; ALTER SYSTEM overrides it."""

import os
import sys
from pathlib import Path

MEGABYTE = 1 << 20


def configuration() -> str:
    memory = _memory_bytes() // MEGABYTE
    settings = {
        "listen_addresses": "",
        "unix_socket_permissions": "0700",
        "max_connections": 200,
        "shared_buffers": f"{min(max(memory // 6, 64), 4096)}MB",
        "effective_cache_size": f"{memory // 2}MB",
        "work_mem": "16MB",
        "maintenance_work_mem": f"{min(max(memory // 16, 64), 1024)}MB",
        # A container's /dev/shm is too small for a parallel index build.
        "dynamic_shared_memory_type": "sysv" if sys.platform == "linux" else "posix",
        "random_page_cost": 1.1,
        # Requests take milliseconds: compiling a plan or handing a read to a worker costs more than it saves.
        "jit": "off",
        "io_method": "sync",
        "default_toast_compression": "lz4",
        "wal_compression": "lz4",
        "max_wal_size": "2GB",
        "checkpoint_timeout": "15min",
        "timezone": "UTC",
        "log_timezone": "UTC",
        # Statements and error details can quote memories and queries, which must not end up in a log.
        "log_min_error_statement": "panic",
        "log_error_verbosity": "terse",
        "log_checkpoints": "off",
    }
    if sys.platform == "darwin":
        settings["wal_sync_method"] = "fsync_writethrough"  # Any other method leaves a commit in the drive's cache.
    lines = (f"{name} = '{value}'\n" for name, value in settings.items())
    return "# Amber writes this file at each start. Change settings with ALTER SYSTEM.\n" + "".join(lines)


def _memory_bytes() -> int:
    """The machine's memory, or the container's share of it."""
    physical = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    limit_file = Path("/sys/fs/cgroup/memory.max")
    limit = limit_file.read_text().strip() if limit_file.exists() else ""
    return min(physical, int(limit)) if limit.isdigit() else physical
