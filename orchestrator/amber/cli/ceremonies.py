"""Commands that copy, restore or erase a whole brain. No agent interface reaches them."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

import click

from amber.cli.common import Place, json_option
from amber.cli.output import show
from amber.files import replacing

_target = click.Path(dir_okay=False, allow_dash=True, path_type=Path)


@contextmanager
def _written(path: Path) -> Iterator[IO[bytes]]:
    """A file appears whole or not at all, and for its owner alone. A pipe or a device is written as it is."""
    is_stream = path == Path("-") or (path.exists() and not path.is_file())
    with click.open_file(path, "wb") if is_stream else replacing(path.resolve()) as file:
        yield file


@click.command("export")
@click.argument("file", type=_target)
@click.option(
    "--no-content", is_flag=True, help="Digests in place of all that users wrote. An auditor's login will do."
)
@click.option("--dsn", help="Read from this connection, such as a replica's, and not from the home's.")
@json_option
@click.pass_obj
def export_command(place: Place, file: Path, no_content: bool, dsn: str | None) -> None:
    """Write every tenant's ledger and live state to one bundle, for amber-verify. FILE may be -."""
    from amber.export import write_bundle

    source = dsn or (place.home.dsn("auditor") if no_content else place.home.admin_dsn())
    with _written(file) as out:
        size = write_bundle(source, out, content=not no_content)
    if file != Path("-"):
        holds = "no content" if no_content else "all content"
        words = f"Wrote {file}: {size:,} bytes, with {holds}. Check it with: amber-verify {file} --master KEY"
        show({"file": str(file), "bytes": size, "content": not no_content}, words)
