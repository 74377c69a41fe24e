"""Opens a tenant: its notary, housekeeper, model, default agent and guide, all in one transaction."""

import hashlib
from importlib.resources import files

from amber.client.database import submit
from amber.client.envelope import Payload, sign_request
from amber.client.items import pack_items
from amber.embedding import DEFAULT_MODEL, ModelSpec
from amber.errors import Unavailable
from amber.grants import DEFAULT_AGENT
from amber.home import Home
from amber.keys import MASTER, Key
from amber.postgres import Connection, connected, value

BRAIN = "_brain"
GUIDE_SPACE = "_guide"


def found_brain(connection: Connection, home: Home, master: Key, model: ModelSpec) -> None:
    """Inside genesis's transaction: the reserved tenant, and then the default one."""
    _open(connection, home, master, BRAIN, None)
    _accept(connection, home, master, BRAIN, "create_tenant", Payload.of({"name": "default"}))
    _open(connection, home, master, "default", model)


def create_tenant(home: Home, name: str, model: ModelSpec | None = None) -> None:
    """A tenant with its own default agent. Unless told otherwise it uses the default tenant's model."""
    master = home.keys.load_key(BRAIN, MASTER)
    with connected(home.dsn()) as connection:
        inherited = value(connection, "SELECT amber.describe('default') -> 'model'")
        announcement = sign_request(home.settings.brain, BRAIN, master, "create_tenant", Payload.of({"name": name}))
        with connection.transaction():
            ticket, accepted = submit(connection, announcement)
            if accepted:
                _open(
                    connection,
                    home,
                    master,
                    name,
                    model or (ModelSpec.from_json(inherited) if inherited else DEFAULT_MODEL),
                )
        value(connection, "SELECT amber.result(%s)", ticket)


def _open(connection: Connection, home: Home, master: Key, tenant: str, model: ModelSpec | None) -> None:
    """The keys are stored before the commit, so that no tenant exists without them."""
    notary, housekeeper, agent = Key("notary", 1), Key("housekeeper", 1), Key("default", 1)
    steps = [
        ("open_tenant", Payload.of({"public_key": notary.public}, {"held_key": notary.seed})),
        ("enroll", Payload.of({"identity": "housekeeper", "epoch": 1, "public_key": housekeeper.public})),
    ]
    if model:
        certificate = {"identity": "default", "epoch": 1, "public_key": agent.public, "grant": DEFAULT_AGENT.to_json()}
        steps += [
            ("set_policy", Payload.of({"settings": {"model": model.to_json()}})),
            ("enroll", Payload.of(certificate)),
            ("save", _guide()),
        ]
    for operation, payload in steps:
        _accept(connection, home, master, tenant, operation, payload)
    for key in [housekeeper, agent] if model else [housekeeper]:
        home.keys.save_key(tenant, key)


def _accept(connection: Connection, home: Home, master: Key, tenant: str, operation: str, payload: Payload) -> None:
    ticket, accepted = submit(connection, sign_request(home.settings.brain, tenant, master, operation, payload))
    if ticket.startswith(":"):
        value(connection, "SELECT amber.result(%s)", ticket)
    if not accepted:
        raise Unavailable("internal", f"opening the tenant {tenant} failed at {operation}", "See the server's log.")


def _guide() -> Payload:
    """One master-signed batch: its body, which lists every section's digest, is the guide's manifest."""
    text = files("amber").joinpath("guide.md").read_text(encoding="utf-8")
    metadata = {"guide_sha256": hashlib.sha256(text.encode()).hexdigest()}
    items = [
        {"summary": title, "text": body.strip(), "thread": "guide", "classification": "public", "metadata": metadata}
        for title, body in (section.split("\n", 1) for section in text.split("\n## ")[1:])
    ]
    return pack_items(items, GUIDE_SPACE, [None] * len(items), {})
