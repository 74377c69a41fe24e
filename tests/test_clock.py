"""A clock that jumps. The database's is replaced inside one scratch database, and the client's in this process."""

import time
from types import SimpleNamespace

import pytest

import amber
from amber.client import envelope
from amber.housekeeper.service import housekeep
from amber.master import Master
from amber.postgres import open_connection, value
from amber.verification import verify

FAKE_CLOCK = """
    SET allow_system_table_mods = on;
    CREATE TABLE public.skew AS SELECT 0 AS seconds;
    GRANT SELECT ON public.skew TO PUBLIC;
    ALTER FUNCTION pg_catalog.clock_timestamp RENAME TO true_clock;
    CREATE FUNCTION pg_catalog.clock_timestamp() RETURNS timestamptz LANGUAGE sql
        AS 'SELECT true_clock() + make_interval(secs => seconds) FROM public.skew'
"""


def test_a_jumping_clock_loses_nothing_and_keeps_the_order(new_brain, closing, monkeypatch):
    home = new_brain()
    admin = closing(open_connection(home.admin_dsn()))
    if value(admin, "SELECT true FROM pg_extension WHERE extname = 'citus'"):
        pytest.skip("each worker has a clock of its own")
    admin.execute(FAKE_CLOCK)
    memory, master = closing(amber.connect(home)), closing(Master(home))

    def jump(server, client):
        admin.execute("UPDATE public.skew SET seconds = %s", [server])
        monkeypatch.setattr(envelope, "time", SimpleNamespace(time=lambda: time.time() + client))

    saved = []
    for n, seconds in enumerate([0, 86400 * 400, -86400, 5, -5]):
        jump(seconds, seconds)
        saved.append(memory.save(f"Turn {n} is about tea", thread="chat", supersedes=saved[0].id if n == 2 else None))
        found = memory.recall("tea")
        memory.outcome(found.receipt, saved[-1].id, 1)
        master.rotate("default")
        if n == 3:
            housekeep(home)

    jump(0, 400)
    with pytest.raises(amber.NotAuthenticated, match="Check both clocks"):
        memory.save("too late")
    jump(0, 0)
    housekeep(home)
    assert [hit.id for hit in memory.list(include_superseded=True)] == [one.id for one in saved]
    assert memory.get(saved[-1].id).weight == 1.092
    assert verify(home).ok
