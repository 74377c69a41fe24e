"""Changes a tenant's model. The backlog is in the database, so any housekeeper can finish what this begins."""

import sys

import click

from amber import embedding
from amber.home import Home
from amber.housekeeper.service import Housekeeper, checkpoint
from amber.master import Master
from amber.postgres import connected, value


def change_model(home: Home, tenant: str, model: embedding.ModelSpec) -> None:
    embedding.load(model)  # no vectors are retired for a model that cannot run
    with Master(home, tenant) as master:
        if master.model != model:
            master.set_policy(model=model.to_json())


def finish_embedding(home: Home, tenant: str) -> int:
    """Embed all that waits, showing progress on a terminal, and say how many that was."""
    checkpoint(home, tenant)
    with connected(home.dsn("housekeeper")) as connection:
        waiting = int(value(connection, "SELECT unembedded FROM amber.tenant_log_status(%s)", tenant))
    with (
        Housekeeper(home, [tenant]) as housekeeper,
        click.progressbar(length=waiting, label="Embedding", file=sys.stderr, hidden=not sys.stderr.isatty()) as bar,
    ):
        housekeeper.run_once(on_progress=lambda: bar.update(housekeeper.done.get("embed_backlog", 0) - bar.pos))
        housekeeper.raise_problem()
    return waiting
