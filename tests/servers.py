"""The server under test: an embedded one, or whichever --dsn names, Citus included."""

from amber.postgres import open_connection, value
from eval.servers import drop_database, join_workers, nodes, placement

__all__ = ["beside", "drop_database", "join_workers", "nodes", "placement"]


def beside(dsn, tenant):
    """A superuser's connection on which bare names are the tenant's tables, as they are for a request."""
    path = "amber_core, amber_ext, public"
    workers = nodes(dsn)
    connection = open_connection(workers[placement(dsn, tenant)[1]] if workers else dsn)
    connection.execute(f"SET search_path = {path}")
    if workers:
        connection.execute("SET citus.enable_ddl_propagation = off; SET citus.enable_manual_changes_to_shards = on")
        connection.execute(
            "SELECT set_config('amber.relay', json_build_object('tenant', %s::text)::text, false)", [tenant]
        )
        connection.execute("SET ROLE amber_gate")
        views = value(connection, "SELECT shard_views(%s)", tenant)
        connection.execute(f"RESET ROLE; SET search_path = {views}, {path}")
    return connection
