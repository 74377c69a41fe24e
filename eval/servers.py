"""Scratch databases on a given server. On Citus that means one on every node, joined as the given one is."""

from psycopg.conninfo import conninfo_to_dict, make_conninfo

from amber.postgres import open_connection, value
from amber.schema import has_workers

Address = tuple[str, int]


def nodes(dsn: str) -> dict[Address, str]:
    """The connection string of each worker, by its host and port; none on a single server."""
    with open_connection(dsn) as connection:
        if not has_workers(connection):
            return {}
        found = connection.execute("SELECT * FROM citus_get_active_worker_nodes() ORDER BY 1, 2").fetchall()
    return {(host, port): make_conninfo(dsn, host=host, port=port) for host, port in found}


def join_workers(server_dsn: str, dsn: str) -> None:
    """Make the database of `dsn`, which may exist already, a coordinator of the server's workers."""
    database = conninfo_to_dict(dsn)["dbname"]
    workers = nodes(server_dsn)
    if not workers:
        return
    for node in (server_dsn, *workers.values()):
        with open_connection(node) as connection:
            if not value(connection, "SELECT true FROM pg_database WHERE datname = %s", database):
                connection.execute(f"CREATE DATABASE {database}")
        with open_connection(make_conninfo(node, dbname=database)) as connection:
            connection.execute("CREATE EXTENSION citus")
    with open_connection(dsn) as connection:
        connection.execute("SELECT citus_set_coordinator_host(%s)", [connection.info.host])
        for host, port in workers:
            connection.execute("SELECT citus_add_node(%s, %s)", [host, port])


def drop_database(server_dsn: str, database: str) -> None:
    for node in (server_dsn, *nodes(server_dsn).values()):
        with open_connection(node) as connection:
            connection.execute(f"DROP DATABASE IF EXISTS {database} WITH (FORCE)")


def placement(dsn: str, tenant: str) -> tuple[int, Address]:
    """The tenant's shard, and the host and port of the worker that holds it."""
    with open_connection(dsn) as connection:
        [(shard, host, port)] = connection.execute(
            """SELECT shardid, nodename, nodeport FROM pg_dist_shard_placement
               WHERE shardid = get_shard_id_for_distribution_column('amber_core.route', %s::text)""",
            [tenant],
        )
    return shard, (host, port)
