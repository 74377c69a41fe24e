"""Commands for whoever keeps a brain running."""

from dataclasses import asdict
from typing import TYPE_CHECKING

import click

from amber.cli.common import BINDINGS, Place, json_option
from amber.cli.output import listing, show, table

if TYPE_CHECKING:
    from amber.status import Problem, Status

TENANTS_SHOWN = 20


@click.command("start")
@json_option
@click.pass_obj
def start_command(place: Place) -> None:
    """Start the embedded server and its housekeeper. Any command that needs them does so too."""
    from amber import server
    from amber.housekeeper import background

    home = place.ready_home()
    if not home.embedded:
        show({"embedded": False}, "Nothing to start: this home uses your own server. Run amber housekeep beside it.")
        return
    server.ensure_running(home.path)
    background.start(home)
    show({"embedded": True, "server": "running"}, "The server and the housekeeper are running.")


@click.command("stop")
@json_option
@click.pass_obj
def stop_command(place: Place) -> None:
    """Stop the embedded server and its housekeeper."""
    from amber import server
    from amber.housekeeper import background

    background.stop(place.home)
    server.stop(place.home.path)
    show({"stopped": True}, f"Nothing runs for {place.home.path} now.")


@click.command("upgrade")
@click.option("--binding", type=click.Choice(BINDINGS), help="Change who provides Ed25519.")
@json_option
@click.pass_obj
def upgrade_command(place: Place, binding: str | None) -> None:
    """Bring the database to this version of Amber, all or nothing. Clients wait meanwhile."""
    from amber import schema
    from amber.housekeeper import background
    from amber.postgres import value

    home = place.home
    with schema.installed(home.admin_dsn(), binding) as connection:
        result = {"rules": schema.fingerprint(), "binding": value(connection, "SELECT binding FROM brain")}
    if background.running(home):  # It is still the old version's program.
        background.stop(home)
        background.start(home)
    show(result, f"The database is up to date: rules {result['rules']}, Ed25519 from {result['binding']}.")


@click.command("status")
@click.option("--metrics", "for_prometheus", is_flag=True, help="Print the figures for Prometheus.")
@json_option
@click.pass_obj
def status_command(place: Place, for_prometheus: bool) -> None:
    """Show health, backlogs and sizes, and what to do about a problem. Exits with 1 on a serious one."""
    from amber.status import metrics, problems_in, survey

    if for_prometheus:
        click.echo(metrics(place.home), nl=False)
        return
    status = survey(place.home)
    problems = problems_in(status)
    ok = not any(problem.serious for problem in problems)
    parts = [_overview(status), _ledgers(status), _verdict(status, problems)]
    show({"ok": ok, **asdict(status), "problems": problems}, "\n\n".join(filter(None, parts)))
    if not ok:
        raise click.exceptions.Exit(1)


def _overview(status: "Status") -> str:
    largest = ", ".join(f"{name} {_size(size)}" for name, size in list(status.table_bytes.items())[:3])
    server = [status.server, "embedded" if status.embedded else "your own"]
    housekeeper = f"running, pid {status.housekeeper_pid}" if status.housekeeper_pid else "stopped"
    return listing(
        {
            "home": status.home,
            "server": server + ([f"PostgreSQL {status.postgres}"] if status.postgres else []),
            "ed25519": status.binding,
            "housekeeper": housekeeper if status.embedded else None,
            "size": f"{_size(sum(status.table_bytes.values()))} ({largest})" if largest else None,
            "disk free": None if status.free_bytes is None else _size(status.free_bytes),
        }
    )


def _ledgers(status: "Status") -> str:
    if not status.tenants:
        return ""
    ledgers = sorted(status.tenants, key=lambda t: (t.tenant not in status.halted, -t.unsealed - t.unembedded))
    rows = [
        (t.tenant, t.sealed, t.unsealed, t.unembedded, "HALTED" if t.tenant in status.halted else "ok")
        for t in ledgers[:TENANTS_SHOWN]
    ]
    more = f"\nand {len(ledgers) - len(rows)} more (see --json)" if len(ledgers) > len(rows) else ""
    return table(("tenant", "sealed", "to seal", "to embed", "log"), rows) + more


def _verdict(status: "Status", problems: "list[Problem]") -> str:
    if problems:
        return "\n".join(f"{'Problem' if p.serious else 'Note'}: {p.message}\n  {p.hint}" for p in problems)
    return "All is well." if status.server == "running" else "The next command starts it, as does: amber start"


def _size(size: int) -> str:
    return f"{size / 1e9:.1f} GB" if size >= 1e9 else f"{size / 1e6:.1f} MB"
