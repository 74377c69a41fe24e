"""What the subcommands share."""

import json
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import click

from amber.client import Memory, connect
from amber.home import Home

if TYPE_CHECKING:
    from amber.master import Master

BINDINGS = ("pgsodium", "plpython")


@dataclass(frozen=True)
class Place:
    """The options before the subcommand; `@click.pass_obj` gives it."""

    home: Home
    tenant: str
    agent: str

    def connect(self, *, embed: bool = True) -> Memory:
        return connect(self.home, self.tenant, self.agent, embed=embed)

    def master(self) -> "Master":
        from amber.master import Master

        return Master(self.ready_home(), self.tenant)

    def ready_home(self) -> Home:
        """The home, given a brain first if it has none."""
        if not self.home.has_brain:
            connect(self.home).close()
        return self.home


class JsonValue(click.ParamType[Any]):
    name = "json"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        try:
            return json.loads(value)
        except (ValueError, RecursionError) as error:
            self.fail(f"not JSON: {error}", param, ctx)


def _remember_json(ctx: click.Context, _: click.Parameter, wanted: bool) -> None:
    ctx.meta["json"] = wanted


json_option = click.option("--json", is_flag=True, expose_value=False, callback=_remember_json, help="Print JSON.")
binding_option = click.option(
    "--binding", type=click.Choice(BINDINGS), help="Ed25519 in the database.  [default: best]"
)
space_option = click.option("--space", default="default", show_default=True, help="The space.")
