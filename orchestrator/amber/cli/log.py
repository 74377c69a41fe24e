"""Commands of the housekeeper and the log."""

import logging
import time
from collections.abc import Callable
from typing import IO
from uuid import UUID

import click

from amber.cli.common import Place, json_option
from amber.cli.output import show, wants_json
from amber.home import Home
from amber.housekeeper import halts, suspects

SERVER_GRACE_SECONDS = 5


@click.command("housekeep")
@click.option("--once", is_flag=True, help="Return when nothing is left to do.")
@click.option(
    "--tenants", metavar="PATTERNS", default="*", help="Keep only these, such as 'acme,eu-*'.  [default: all]"
)
@click.option("--retry", is_flag=True, help="Check halted tenants again, once the cause has been removed.")
@click.option("--with-server", is_flag=True, hidden=True)
@json_option
@click.pass_obj
def housekeep_command(place: Place, once: bool, tenants: str, retry: bool, with_server: bool) -> None:
    """Embed, index, reweight and seal: until stopped, or once."""
    from amber.housekeeper.service import Housekeeper, housekeep

    patterns = [pattern.strip() for pattern in tenants.split(",")]
    if once:
        _show_round(housekeep(place.ready_home(), patterns, retry=retry), suspects(place.home))
        return
    logging.basicConfig(format="%(asctime)s %(message)s")
    is_wanted = _while_server_runs(place.home) if with_server else lambda: True
    if is_wanted():
        with Housekeeper(place.home if with_server else place.ready_home(), patterns) as housekeeper:
            if retry:
                housekeeper.run_once(retry=True)
            housekeeper.run(is_wanted)


def _show_round(done: dict[str, int], caught: dict[str, list[str]]) -> None:
    steps = ", ".join(f"{step.replace('_', ' ')} {amount:,}" for step, amount in done.items() if amount)
    lines = [f"Done: {steps}." if steps else "Nothing to do."]
    lines += [f"Caught saving false vectors in {tenant}: {', '.join(writers)}." for tenant, writers in caught.items()]
    show({"done": done, "false_vectors_from": caught}, "\n".join(lines))


def _while_server_runs(home: Home) -> Callable[[], bool]:
    """The grace covers a restart. Whoever starts the server later starts a housekeeper with it."""
    from amber import server

    last_seen = -float("inf")

    def is_wanted() -> bool:
        nonlocal last_seen
        if not home.settings_path.exists():
            return False
        if server.is_running(home.path):
            last_seen = time.monotonic()
        return time.monotonic() - last_seen < SERVER_GRACE_SECONDS

    return is_wanted


def _show_note(name: str, note: str) -> None:
    """Byte for byte, so that it can be redirected to a file."""
    origin, size, root = note.rsplit("\n\n", 2)[-2].split("\n")[:3]
    if wants_json():
        show({name: note, "origin": origin, "size": int(size), "root": root}, "")
    else:
        click.echo(note.encode(), nl=False)


@click.command("checkpoint")
@json_option
@click.pass_obj
def checkpoint_command(place: Place) -> None:
    """Seal the tenant's log and print the signed checkpoint. Keep it where the database's administrator cannot."""
    from amber.housekeeper.service import checkpoint

    _show_note("checkpoint", checkpoint(place.ready_home(), place.tenant))


@click.group("prove")
def prove_command() -> None:
    """Print a proof that the log holds an entry, or extends an earlier checkpoint."""


@prove_command.command("inclusion")
@click.argument("entry", type=click.UUID)
@json_option
@click.pass_obj
def inclusion_command(place: Place, entry: UUID) -> None:
    """A C2SP tlog-proof for ENTRY, the id in a receipt."""
    _show_note("proof", _prove(place, "SELECT amber.inclusion_proof(%s, %s)", entry))


@prove_command.command("consistency")
@click.argument("checkpoint", type=click.File(encoding="utf-8-sig", errors="replace"))
@json_option
@click.pass_obj
def consistency_command(place: Place, checkpoint: IO[str]) -> None:
    """A proof that the log extends the one in the file CHECKPOINT."""
    note = checkpoint.read(1 << 16).replace("\0", "").strip() + "\n"
    _show_note("proof", _prove(place, "SELECT amber.consistency_proof(%s, %s)", note))


def _prove(place: Place, query: str, subject: object) -> str:
    """A home that can seal does so first, so that what was just saved can be proved."""
    from amber.housekeeper.service import checkpoint
    from amber.postgres import connected, value

    home = place.ready_home()
    tenant, _ = home.resolve(place.tenant, place.agent)
    if home.keys.has_key(tenant, "housekeeper") and tenant not in halts(home):
        checkpoint(home, tenant)
    with connected(home.dsn()) as connection:
        return str(value(connection, query, tenant, subject))


@click.command("reembed")
@click.option("--model", metavar="NAME", help="The new model: its name on the hub, or a folder. Without it, resume.")
@click.option("--file", metavar="PATH", help="The ONNX file within it.")
@click.option("--pooling", type=click.Choice(["mean", "cls", "last", "max"]), help="[default: the model's own]")
@click.option("--query-prefix", metavar="TEXT", help="[default: the model's own]")
@click.option("--document-prefix", metavar="TEXT", help="[default: the model's own]")
@json_option
@click.pass_obj
def reembed_command(place: Place, /, model: str | None, **options: str | None) -> None:
    """Change the tenant's model and embed every memory anew. Recall works meanwhile; run it again to resume."""
    from amber.embedding import resolve_model
    from amber.housekeeper.reembedding import change_model, finish_embedding

    if any(options.values()) and not model:
        raise click.UsageError("Name the model too, with --model.")
    home = place.ready_home()
    if model:
        change_model(home, place.tenant, resolve_model(model, **options))
    embedded = finish_embedding(home, place.tenant)
    show({"embedded": embedded}, f"Embedded {embedded:,} memories. None is waiting.")
