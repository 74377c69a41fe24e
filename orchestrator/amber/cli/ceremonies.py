"""Commands that copy, restore or erase a whole brain. No agent interface reaches them."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

import click

from amber.cli.common import Place, binding_option, json_option
from amber.cli.output import show
from amber.files import replacing

if TYPE_CHECKING:
    from amber.ceremonies.restore import Restored

NO_KEYS = "It holds no keys, and cannot be restored without the master's. Keep a copy apart, with: --key-file FILE"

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


@click.command("backup")
@click.argument("file", type=_target)
@click.option("--key-file", type=_target, help="Also write the home's keys and secrets there. Keep it apart.")
@json_option
@click.pass_obj
def backup_command(place: Place, file: Path, key_file: Path | None) -> None:
    """Write all of the brain's rows to one file, from one snapshot, while it is in use. FILE may be -."""
    from amber.ceremonies.backup import back_up
    from amber.ceremonies.keyfile import pack_keys

    if key_file and key_file.resolve() == file.resolve():
        raise click.UsageError("The keys go in a file of their own.")
    dsn = place.home.admin_dsn()
    with _written(file) as out:
        manifest = back_up(dsn, out)
    if key_file:
        with _written(key_file) as out:
            out.write(pack_keys(place.home))
    if Path("-") not in (file, key_file):
        keys = f"Wrote the keys to {key_file}." if key_file else NO_KEYS
        result = {"file": str(file), "key_file": key_file and str(key_file), "brain": manifest.brain}
        show(result | {"made_at": manifest.made_at}, f"Wrote {file}.\n{keys}")


@click.command("restore")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path), required=False)
@click.option("--replace", is_flag=True, help="Restore over this brain. What it holds now is backed up into the home.")
@click.option("--dsn", help="Onto this server, as for amber init. By default the home's, or an embedded one.")
@click.option(
    "--key-file", type=click.Path(exists=True, path_type=Path), help="For a new home: a key file, or the old home."
)
@binding_option
@click.option("--even-if-damaged", is_flag=True, help="Go on although what is restored does not verify.")
@click.option("--accept", is_flag=True, help="With no FILE: sign for the database as your own tools restored it.")
@json_option
@click.pass_obj
def restore_command(place: Place, /, file: Path | None, key_file: Path | None, accept: bool, **choices: Any) -> None:
    """Bring a backup back. The master signs a discontinuity, which every auditor will see."""
    from amber.ceremonies import restore

    if (file is None) != accept:
        raise click.UsageError("Give either a backup FILE or --accept.")
    if file:
        done = restore.restore(place.home, file, restore.Choices(key_source=key_file, **choices))
    else:
        done = restore.accept(place.home, even_if_damaged=choices["even_if_damaged"])
    show(done, "\n".join(_describe_restore(done)))
    if done.halted:
        raise click.exceptions.Exit(1)


def _describe_restore(done: "Restored") -> Iterator[str]:
    for tenant, note in done.checkpoints.items():
        origin, size = note.split("\n")[:2]
        yield f"{tenant}: generation {origin.rpartition('/')[2]} begins, with {int(size):,} entries"
    for tenant, reason in done.halted.items():
        yield f"{tenant}: restored, but not sealed: {reason}"
    for tenant in done.lost_tenants:
        yield f"{tenant}: newer than the backup, and gone"
    for tenant, name in done.rotated:
        yield f"{tenant}: {name} has a new key, since the backup's has been replaced or lost"
    for tenant, name in done.revoked:
        yield f"{tenant}: {name} is revoked, as its key was since the backup; if it should go on: amber rotate {name}"
    if done.replaced:
        yield f"What was there before is in {done.replaced}"
    yield "Grants, labels and policy are as they were in the backup. Check who has access with: amber agents"


@click.command("purge")
@click.option("--confirm", "typed", metavar="WORDS", help="What the prompt would ask you to type.")
@json_option
@click.pass_obj
def purge_command(place: Place, typed: str | None) -> None:
    """Erase the whole brain and its keys, for good, and leave a signed receipt. Run it again if it is interrupted."""
    from amber.ceremonies import purge

    home, settings = place.home, place.home.settings
    if typed is None and not purge.is_past_return(home):
        click.echo(f"This erases every tenant, memory and key of the brain {settings.brain}, for good.", err=True)
        typed = click.prompt(f"To go on, type '{purge.confirmation(home)}'", default="", show_default=False, err=True)
    receipt = purge.purge(home, typed)
    words = f"Purged. The receipt is {receipt}\nCheck it with: amber-verify {receipt} --master {settings.master_key}"
    show({"receipt": str(receipt), "brain": settings.brain, "master_key": settings.master_key}, words)
