"""The embedded server, under the mishaps that a laptop or a container brings."""

import os
import shutil
import signal
import stat
import subprocess
import sys

import psycopg
import pytest

from amber import server
from amber.errors import Unavailable
from amber.server import runtime


def ask(home, query):
    with psycopg.connect(server.ensure_running(home), autocommit=True) as connection:
        cursor = connection.execute(query)
        return cursor.fetchone()[0] if cursor.description else None


def postmaster(home):
    return int((home / "server/data/postmaster.pid").read_text().split()[0])


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    """A home with one note in it, under a long, closed path with awkward characters."""
    closed = tmp_path_factory.mktemp("closed")
    closed.chmod(0o700)
    home = closed / 'Bob\'s "notes" $HOME é' / ("long" * 40)
    ask(home, "CREATE TABLE note AS SELECT 'original' AS text")
    yield home
    server.destroy(home)
    assert stat.S_IMODE(closed.stat().st_mode) == 0o700


def copy(original, to):
    """With the pid file of the running server. The data is copied while that is stopped, or it could be torn."""
    server.stop(original)
    shutil.copytree(original, to)
    server.ensure_running(original)
    shutil.copy(original / "server/data/postmaster.pid", to / "server/data")


@pytest.fixture
def home(original, tmp_path):
    copy(original, tmp_path / "home")
    yield tmp_path / "home"
    server.destroy(tmp_path / "home")


def test_commits_are_durable_and_text_is_unicode(original):
    assert ask(original, "SELECT current_setting('fsync') || current_setting('synchronous_commit')") == "onon"
    assert ask(original, "SELECT upper('é')") == "É"


def test_the_server_has_vectors_and_ed25519(original):
    ask(original, "CREATE EXTENSION vector; CREATE EXTENSION plpython3u; DO 'import nacl.signing' LANGUAGE plpython3u")
    assert ask(original, "SELECT '[3,4]'::halfvec <-> '[0,0]'") == 5


def test_only_the_socket_and_the_password_let_anyone_in(original):
    assert ask(original, "SHOW listen_addresses") == ""
    assert stat.S_IMODE(server.socket_dir(original).stat().st_mode) == 0o700
    assert stat.S_IMODE((original / "server/password").stat().st_mode) == 0o600
    with pytest.raises(psycopg.OperationalError, match="password authentication failed"):
        psycopg.connect(server.ensure_running(original), password="wrong")


def test_a_copied_home_has_a_server_of_its_own(original, home):
    assert not server.is_running(home)
    ask(home, "UPDATE note SET text = 'copy'")
    assert ask(original, "SELECT text FROM note") == "original"
    server.stop(home)
    assert server.is_running(original)


def test_a_home_put_in_place_of_a_deleted_one_does_not_reach_its_server(original, home):
    ask(home, "UPDATE note SET text = 'deleted'")
    shutil.rmtree(home)
    copy(original, home)
    assert ask(home, "SELECT text FROM note") == "original"


def test_a_home_moved_while_running_keeps_its_data(home, tmp_path):
    ask(home, "UPDATE note SET text = 'moved'")
    moved = home.rename(tmp_path / "moved")
    try:
        assert ask(moved, "SELECT text FROM note") == "moved"
    finally:
        server.destroy(moved)


def test_a_killed_server_comes_back_with_every_commit(home):
    ask(home, "UPDATE note SET text = 'committed'")
    os.kill(postmaster(home), signal.SIGKILL)
    while server.is_running(home):
        pass
    assert ask(home, "SELECT text FROM note") == "committed"


def test_a_stale_pid_file_harms_neither_the_start_nor_the_pid_s_new_owner(home):
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as bystander:
        pid_file = home / "server/data/postmaster.pid"
        pid_file.write_text(pid_file.read_text().replace(str(postmaster(home)), str(bystander.pid), 1))
        server.stop(home)
        assert ask(home, "SELECT text FROM note") == "original"
        assert bystander.poll() is None


def test_a_swept_socket_folder_is_made_again(home):
    server.ensure_running(home)
    shutil.rmtree(server.socket_dir(home))
    assert ask(home, "SELECT text FROM note") == "original"


def test_racing_first_starts_share_one_server(tmp_path):
    program = (
        "import pathlib, sys, psycopg; from amber import server;"
        "connection = psycopg.connect(server.ensure_running(pathlib.Path(sys.argv[1])));"
        "print(connection.execute('SELECT pg_postmaster_start_time()').fetchone())"
    )
    racers = [subprocess.Popen([sys.executable, "-c", program, tmp_path], stdout=subprocess.PIPE) for _ in range(3)]
    try:
        assert len({racer.communicate()[0] for racer in racers}) == 1
        assert [racer.returncode for racer in racers] == [0, 0, 0]
    finally:
        server.destroy(tmp_path)
    assert list(tmp_path.iterdir()) == []
    assert not server.socket_dir(tmp_path).exists()


def test_a_server_that_cannot_start_says_why(home):
    (home / "server/data/global/pg_control").unlink()
    with pytest.raises(Unavailable, match="pg_control") as failure:
        server.ensure_running(home)
    assert str(server.log_path(home)) in failure.value.hint


def test_an_unfinished_installation_is_not_taken_for_a_whole_one(tmp_path, monkeypatch):
    half = tmp_path / f"postgresql-{runtime.MAJOR_VERSION}/bin/postgres"
    half.parent.mkdir(parents=True)
    half.touch()
    monkeypatch.setattr(runtime, "cache_dir", lambda: tmp_path)
    monkeypatch.setattr(runtime, "PACKAGES", ("not a [package",))
    with pytest.raises(Unavailable, match="could not be installed"):
        server.bin_dir(tmp_path)
    assert not half.exists()
