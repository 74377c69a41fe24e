"""The `amber` command. A subcommand's module is imported only when it is needed, and must be cheap to import."""

import atexit
import gc
from importlib import import_module
from typing import Any

import click

from amber.cli.common import Place
from amber.cli.output import report_error
from amber.errors import AmberError
from amber.home import Home

# Each command is `<name>_command` in its module, with _ for -.
COMMANDS = {
    "agents": "identities",
    "backup": "ceremonies",
    "canary": "canary",
    "card": "cards",
    "checkpoint": "log",
    "consensus": "feedback",
    "demo": "demo",
    "distrust": "review",
    "dsn": "brain",
    "dump": "transfer",
    "enroll": "identities",
    "export": "ceremonies",
    "get": "memories",
    "grant": "identities",
    "graph": "graph",
    "history": "memories",
    "housekeep": "log",
    "import": "transfer",
    "init": "brain",
    "link": "links",
    "ledger": "audit",
    "list": "memories",
    "master-key": "brain",
    "mcp": "serving",
    "outcome": "feedback",
    "policy": "brain",
    "prove": "log",
    "purge": "ceremonies",
    "rebuild": "verify",
    "recall": "recall",
    "reembed": "log",
    "relabel": "review",
    "restore": "ceremonies",
    "reverse": "memories",
    "review": "review",
    "revoke": "identities",
    "rotate": "identities",
    "save": "memories",
    "secret": "secret",
    "selftest": "selftest",
    "serve": "serving",
    "skills": "serving",
    "spaces": "memories",
    "start": "running",
    "status": "running",
    "stop": "running",
    "tenant": "brain",
    "upgrade": "running",
    "verify": "verify",
}


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module = import_module(f"amber.cli.{COMMANDS[cmd_name]}")
        command: click.Command = getattr(module, f"{cmd_name.replace('-', '_')}_command")
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except AmberError as error:
            report_error(error)
        except BrokenPipeError:
            raise
        except OSError as error:
            report_error(AmberError("file_error", str(error)))
        raise click.exceptions.Exit(1)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.option("--home", metavar="DIR", help="Where the keys, settings and embedded server live.  [env: AMBER_HOME]")
@click.option("--tenant", default="default", metavar="NAME", show_default=True, help="The organisation to act in.")
@click.option("--agent", default="default", metavar="NAME", show_default=True, help="The identity to act as.")
@click.version_option(package_name="amber-memory")
@click.pass_context
def main(ctx: click.Context, home: str | None, tenant: str, agent: str) -> None:
    """Memory for AI agents that keeps everything and proves what happened to it."""
    ctx.obj = Place(Home(home), tenant, agent)


def run() -> None:
    """Most of a command's life is importing, which makes many objects and no garbage worth looking for."""
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    main(prog_name="amber")
