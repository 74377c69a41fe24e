"""One server and one brain for the whole run; each test gets a tenant of its own. No housekeeper runs unless asked."""

import itertools
import json
import shutil
import uuid
from contextlib import ExitStack

import pytest
from click.testing import CliRunner
from psycopg.conninfo import make_conninfo

import amber
from amber import server
from amber.cli import main
from amber.genesis import create_brain
from amber.grants import Grant
from amber.home import Home
from amber.master import Master
from amber.postgres import open_connection
from amber.tenants import create_tenant
from tests import servers

_numbers = itertools.count(1)


def pytest_addoption(parser):
    parser.addoption("--dsn", help="a superuser's connection to the server to test on, instead of an embedded one")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    """An `internal` refusal's cause is only in the server's log."""
    report = yield
    log = getattr(item.config, "server_log", None)
    if report.failed and log and log.exists():
        text = log.read_text(errors="replace")
        if "amber: " in text:
            report.sections.append(("last internal error in the server's log", text[text.rindex("amber: ") :][:2500]))
    return report


@pytest.fixture(scope="session")
def server_dsn(request, tmp_path_factory):
    if request.config.getoption("--dsn"):
        yield request.config.getoption("--dsn")
        return
    folder = tmp_path_factory.mktemp("server")
    request.config.server_log = server.log_path(folder)
    yield server.ensure_running(folder)
    server.destroy(folder)


@pytest.fixture(scope="session")
def new_brain(server_dsn, tmp_path_factory):
    """Makes a brain in a database of its own, for tests that damage or drop one."""
    made = []

    def make(distributed=True, **options):
        home = Home(tmp_path_factory.mktemp("home"))
        made.append((home, f"amber_test_{uuid.uuid4().hex[:12]}"))
        dsn = make_conninfo(server_dsn, dbname=made[-1][1])
        if distributed:
            servers.join_workers(server_dsn, dsn)
        create_brain(home, dsn, **options)
        return home

    yield make
    for home, database in made:
        servers.drop_database(server_dsn, database)
        shutil.rmtree(home.path, ignore_errors=True)


@pytest.fixture(scope="session")
def brain(new_brain):
    """The shared brain's home."""
    return new_brain()


@pytest.fixture
def new_tenant(brain):
    def make():
        name = f"t{next(_numbers)}"
        create_tenant(brain, name)
        return name

    return make


@pytest.fixture
def tenant(new_tenant):
    return new_tenant()


@pytest.fixture
def closing():
    """Closes what it is given when the test ends."""
    with ExitStack() as stack:
        yield stack.enter_context


@pytest.fixture
def memory(brain, tenant, closing):
    """The tenant's default agent."""
    return closing(amber.connect(brain, tenant))


@pytest.fixture
def master(brain, tenant, closing):
    return closing(Master(brain, tenant))


@pytest.fixture
def enroll(brain, tenant, master, closing):
    """enroll("ana", clearance=7, origin="external", reviewer=True) enrolls an agent and connects as it."""

    def make(name, reviewer=False, operations=("save", "recall", "vote"), **grant):
        master.enroll(name, Grant(operations=[*operations, *["review"] * reviewer], **grant))
        return closing(amber.connect(brain, tenant, name))

    return make


@pytest.fixture
def bind(brain, master, closing):
    """bind() enrolls a login role and opens an autocommit connection as it."""

    def make(name="sql", **grant):
        role = f"role_{uuid.uuid4().hex[:12]}"
        master.enroll(name, Grant(**grant), role=role)
        return closing(open_connection(brain.dsn(f"role:{role}")))

    return make


@pytest.fixture
def admin(brain, closing, request):
    """A superuser's autocommit connection that sees the tables by their bare names; on Citus, the test's tenant's."""
    if "tenant" in request.fixturenames:
        return closing(servers.beside(brain.admin_dsn(), request.getfixturevalue("tenant")))
    connection = closing(open_connection(brain.admin_dsn()))
    connection.execute("SET search_path = amber_core, amber_ext, public")
    return connection


@pytest.fixture
def cli(brain, tenant):
    """cli("save", "text") runs the command in the test's tenant. With --json, the result has `.json`."""

    def run(*arguments, status=0, **options):
        words = ["--home", str(brain.path), "--tenant", tenant, *map(str, arguments)]
        result = CliRunner().invoke(main, words, catch_exceptions=False, **options)
        assert result.exit_code == status, result.output
        if "--json" in arguments:
            result.json = json.loads(result.stdout)
        return result

    return run


@pytest.fixture
def serve():
    """serve(app) runs an ASGI application on a free loopback port until the test ends, and returns its URL."""
    from threading import Thread

    from amber.http.running import listen, server_for

    running = []

    def start(app):
        listener, url = listen("127.0.0.1", 0)
        web = server_for(app)
        running.append((web, Thread(target=web.run, args=([listener],))))
        running[-1][1].start()
        return url

    yield start
    for web, thread in running:
        web.should_exit = True
        thread.join()
