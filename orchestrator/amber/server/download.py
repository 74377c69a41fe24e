"""A script that installs conda-forge packages: `download.py PREFIX SPEC...`. It prints only why it failed."""

import asyncio
import os
import shutil
import sys
import threading
from pathlib import Path

import rattler


async def download(prefix: Path, specs: list[str]) -> None:
    cache = prefix / "downloads"
    records = await rattler.solve(
        ["conda-forge"],
        specs,
        gateway=rattler.Gateway(cache_dir=cache / "index", show_progress=True),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    print(f"Fetching {len(records)} packages", file=sys.stderr)
    await rattler.install(records, prefix, cache_dir=cache / "packages", show_progress=True)
    shutil.rmtree(cache)
    os.sync()


def end_with_parent() -> None:
    """The parent holds the installation's lock: without it we would write under the next installer's feet."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


def main() -> None:
    threading.Thread(target=end_with_parent, daemon=True).start()
    try:
        asyncio.run(download(Path(sys.argv[1]), sys.argv[2:]))
    except Exception as error:  # rattler's errors share no base class
        print(error)
        sys.exit(1)


if __name__ == "__main__":
    main()
