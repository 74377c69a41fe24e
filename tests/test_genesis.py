import json
import uuid

import keyring
import pytest
from keyring.backend import KeyringBackend
from psycopg.conninfo import make_conninfo

import amber
from amber import genesis, schema, tenants
from amber.client.envelope import digest
from amber.home import Home
from amber.postgres import connected, value


@pytest.fixture
def dsn(server_dsn):
    name = f"amber_test_{uuid.uuid4().hex[:12]}"
    yield make_conninfo(server_dsn, dbname=name)
    with connected(server_dsn) as connection:
        connection.execute(f"DROP DATABASE IF EXISTS {name} WITH (FORCE)")


def test_genesis_can_be_interrupted_at_any_step_and_run_again(dsn, tmp_path, monkeypatch):
    home = Home(tmp_path)
    steps = [(genesis, "create_database"), (schema, "_load"), (tenants, "_guide"), (genesis, "make_login")]

    def interrupt(*_, **__):
        raise KeyboardInterrupt

    for module, step in steps:
        with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
            patch.setattr(module, step, interrupt)
            genesis.create_brain(home, dsn)
        assert not home.has_brain
    assert genesis.create_brain(home, dsn)
    with amber.connect(home) as memory:
        saved = memory.save("Bob drinks green tea")

    home.store(genesis.replace(home.settings, master_key=""))  # cut off between the commit and the last write
    assert genesis.create_brain(home, dsn)
    assert not genesis.create_brain(home, dsn)
    with amber.connect(home) as memory:
        assert memory.get(saved.id).text == "Bob drinks green tea"


def test_genesis_never_takes_over_another_brain(brain, memory, tmp_path):
    with pytest.raises(amber.Conflict, match="another master's brain"):
        genesis.create_brain(Home(tmp_path), brain.settings.server)
    with pytest.raises(amber.Conflict, match="another server"):
        genesis.create_brain(brain, "dbname=elsewhere")
    assert memory.spaces() == ["_guide"]


def test_the_guide_is_bound_by_the_masters_signed_request(memory, admin):
    page = memory.list("_guide")
    body = value(admin, "SELECT body FROM entry WHERE tenant = %s AND operation = 'save'", memory.tenant)
    assert {hit.writer for hit in page} == {"master"}
    assert [item["content"] for item in json.loads(body)["items"]] == page.receipt["digests"]
    assert digest("body", page.receipt["body"].encode()) in page.receipt["envelope"]
    assert memory.recall("how is a memory corrected?", space="_guide").hits[0].summary == "How to correct a memory"
    assert memory.recall("how is a memory corrected?").hits == []


class Keychain(KeyringBackend):
    priority = 0

    def __init__(self):
        self.items = {}

    def get_password(self, service, username):
        return self.items.get((service, username))

    def set_password(self, service, username, password):
        self.items[service, username] = password


def test_keys_can_live_in_the_keychain(dsn, tmp_path, monkeypatch):
    monkeypatch.setattr(keyring.core, "_keyring_backend", Keychain())
    genesis.create_brain(Home(tmp_path), dsn, keys="keychain")
    assert {path.read_text() for path in (tmp_path / "keys").iterdir()} == {""}
    with amber.connect(tmp_path) as memory:
        assert memory.save("Bob drinks green tea").label == "unverified"


def test_a_missing_or_damaged_key_is_named_and_the_master_can_replace_it(brain, tenant, cli):
    path = brain.keys.path(f"{tenant}~default")
    path.write_text(path.read_text().replace('"seed": "', '"seed": "ff'))
    assert cli("spaces", "--json", status=1).json["error"]["code"] == "key_damaged"
    path.unlink()
    assert cli("spaces", "--json", status=1).json["error"]["code"] == "key_missing"
    cli("rotate", "default")
    assert cli("spaces").output == "_guide\n"


def test_a_server_without_ed25519_says_what_to_install(dsn, tmp_path, monkeypatch):
    monkeypatch.setattr(schema, "_is_available", lambda _, extension: extension in schema.EXTENSIONS)
    with pytest.raises(amber.Unavailable, match="Install pgsodium, or PL/Python"):
        genesis.create_brain(Home(tmp_path), dsn)
