"""Commands about the brain as a whole."""

import json
from typing import Any

import click

from amber.cli.common import Place, binding_option, json_option
from amber.cli.output import show, table


@click.command("init")
@click.option("--dsn", help="An administrator's connection to your own server. Its database is created if need be.")
@click.option("--keys", type=click.Choice(["file", "keychain"]), default="file", show_default=True)
@click.option("--model", help="An ONNX sentence model: its name on the Hugging Face hub, or a folder.")
@binding_option
@json_option
@click.pass_obj
def init_command(place: Place, dsn: str | None, keys: str, model: str | None, binding: str | None) -> None:
    """Create a brain. Safe to run again; it never overwrites one."""
    from amber.embedding import DEFAULT_MODEL, resolve_model
    from amber.genesis import create_brain

    created = create_brain(place.home, dsn, keys, resolve_model(model) if model else DEFAULT_MODEL, binding)
    settings = place.home.settings
    result = {
        "created": created,
        "brain": settings.brain,
        "home": str(place.home.path),
        "master_key": settings.master_key,
    }
    done = "Created a brain" if created else "Nothing to do: there is already a brain"
    show(result, f"{done} in {place.home.path}\nMaster key: {settings.master_key}")


@click.command("dsn")
@click.option("--role", metavar="PGROLE", help="For a bound login role, which can CALL amber.save and amber.recall.")
@click.option("--admin", is_flag=True, help="For the administrator.")
@click.option("--auditor", is_flag=True, help="For a role that can verify, and cannot read content.")
@json_option
@click.pass_obj
def dsn_command(place: Place, role: str | None, admin: bool, auditor: bool) -> None:
    """Print a connection string for psql; by default, for a client that signs its own requests."""
    if sum((role is not None, admin, auditor)) > 1:
        raise click.UsageError("Choose one of --role, --admin and --auditor.")
    home = place.ready_home()
    dsn = home.admin_dsn() if admin else home.dsn(f"role:{role}" if role else "auditor" if auditor else "client")
    show({"dsn": dsn}, dsn)


@click.command("master-key")
@json_option
@click.pass_obj
def master_key_command(place: Place) -> None:
    """Print the master's public key, which is all that a verifier needs to trust."""
    key = place.ready_home().settings.master_key
    show({"master_key": key}, key)


@click.group("tenant")
def tenant_command() -> None:
    """Create and list tenants."""


@tenant_command.command("create")
@click.argument("name")
@json_option
@click.pass_obj
def create_tenant_command(place: Place, name: str) -> None:
    """Create a tenant, with its own ledger and default agent."""
    from amber.tenants import create_tenant

    create_tenant(place.ready_home(), name)
    show({"tenant": name}, f"Created the tenant {name}. Use it with: amber --tenant {name} ...")


@tenant_command.command("list")
@json_option
@click.pass_obj
def list_tenants_command(place: Place) -> None:
    """List the tenants."""
    with place.master() as master:
        names = master.tenants()
    show({"tenants": names}, "\n".join(names))


def _setting(text: str) -> tuple[str, Any]:
    name, equals, value = text.partition("=")
    if not equals:
        raise click.BadParameter(f"{text!r} is not NAME=VALUE")
    try:
        return name, json.loads({"on": "true", "off": "false"}.get(value.lower(), value))
    except ValueError:
        return name, value


@click.command("policy")
@click.argument("changes", nargs=-1, metavar="[NAME=VALUE]...")
@json_option
@click.pass_obj
def policy_command(place: Place, changes: tuple[str, ...]) -> None:
    """Show the tenant's policy, or change it under the master's signature."""
    with place.master() as master:
        if changes:
            master.set_policy(**dict(map(_setting, changes)))
        settings = master.call("policy")["settings"]
    rows = [
        (s["name"], s["value"]["name"] if s["name"] == "model" else json.dumps(s["value"]), s["summary"])
        for s in settings
    ]
    show({"settings": settings}, table(("setting", "value", "meaning"), rows))
