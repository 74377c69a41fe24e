import hashlib
import json
import uuid
from base64 import b64decode
from pathlib import Path

import pytest
from nacl.signing import VerifyKey

from amber.client.database import submit
from amber.client.envelope import Payload, prefixed
from amber.errors import AmberError
from amber.housekeeper.service import checkpoint
from amber.postgres import connected, value

VECTORS = Path(__file__).parents[2] / "shared/data/merkle"


def ask(brain, query, *parameters, login="client"):
    with connected(brain.dsn(login)) as connection:
        return value(connection, query, *parameters)


def head(note):
    _, size, root = note.split("\n")[:3]
    return int(size), b64decode(root)


@pytest.mark.skipif(not VECTORS.exists(), reason="the public Merkle vectors are not here")
@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("inclusion", ("leafIdx", "treeSize", "leafHash", "proof", "root")),
        ("consistency", ("size1", "root1", "size2", "root2", "proof")),
    ],
)
def test_the_public_vectors(brain, kind, fields):
    def argument(given):
        if isinstance(given, int):
            return int.from_bytes(given.to_bytes(8), signed=True)
        return b64decode(given) if isinstance(given, str) else [b64decode(part) for part in given or []]

    cases = json.loads((VECTORS / f"{kind}.json").read_text())
    with connected(brain.dsn()) as connection:
        query = f"SELECT amber.verify_{kind}(%s, %s, %s, %s, %s)"
        refused = [not value(connection, query, *(argument(case[name]) for name in fields)) for case in cases]
    assert len(cases) == 98
    assert refused == [case["wantErr"] for case in cases]


def test_a_checkpoint_is_a_signed_note(brain, tenant, cli):
    note = cli("checkpoint").stdout
    text, line = note.split("\n\n")
    dash, name, encoded = line.split()
    key = bytes.fromhex(brain.keys.load_key(tenant, "housekeeper").public)

    assert (dash, name) == ("—", f"amber/{brain.settings.brain}/{tenant}/1") and text.startswith(f"{name}\n5\n")
    assert b64decode(encoded)[:4] == hashlib.sha256(name.encode() + b"\n\1" + key).digest()[:4]
    VerifyKey(key).verify(f"{text}\n".encode(), b64decode(encoded)[4:])
    assert ask(brain, "SELECT amber.checkpoint(%s)", tenant, login="auditor") == note


def test_a_receipt_leads_to_the_checkpoint(brain, memory, cli):
    receipt = memory.save("Bob drinks green tea").receipt
    memory.save("Ana drinks coffee")
    lines, note = cli("prove", "inclusion", receipt.id).stdout.split("\n\n", 1)
    header, extra, index, *path = lines.split("\n")

    request = hashlib.sha256(prefixed("request", bytes.fromhex(receipt["signature"]) + receipt["envelope"].encode()))
    entry = prefixed(
        "entry", request.digest() + bytes.fromhex(receipt["notary_signature"]) + receipt["verdict"].encode()
    )
    leaf = hashlib.sha256(b"\0" + hashlib.sha256(entry).digest()).digest()
    size, root = head(note)
    assert (header, index, size) == ("c2sp.org/tlog-proof@v1", "index 5", 7)
    assert json.loads(json.loads(b64decode(extra.split()[1]))["body"])["identity"] == "housekeeper"
    assert ask(brain, "SELECT amber.verify_inclusion(5, %s, %s, %s, %s)", size, leaf, [*map(b64decode, path)], root)


def test_a_later_checkpoint_extends_one_saved_on_windows(brain, memory, cli, tmp_path):
    old = cli("checkpoint").stdout
    (tmp_path / "held").write_text(old, encoding="utf-8-sig", newline="\r\n")
    memory.save("Bob drinks green tea")
    lines, new = cli("prove", "consistency", tmp_path / "held").stdout.split("\n\n", 1)
    first, *path = lines.split("\n")

    assert (first, head(new)[0]) == ("old 5", 6)
    assert ask(
        brain, "SELECT amber.verify_consistency(%s, %s, %s, %s, %s)", *head(old), *head(new), [*map(b64decode, path)]
    )


def test_what_cannot_be_proved_says_why(brain, tenant, new_tenant, memory):
    checkpoint(brain, tenant)
    for function, subject, code in [
        ("inclusion", memory.save("not sealed yet").receipt.id, "not_sealed"),
        ("inclusion", uuid.uuid4(), "not_in_log"),
        ("consistency", checkpoint(brain, new_tenant()), "not_in_log"),
        ("consistency", "tea", "bad_checkpoint"),
    ]:
        with pytest.raises(AmberError) as refused:
            ask(brain, f"SELECT amber.{function}_proof(%s, %s)", tenant, subject)
        assert refused.value.code == code


def test_an_entry_that_commits_late_is_sealed_late(brain, tenant, memory):
    with connected(brain.dsn()) as slow, slow.transaction():
        submit(slow, memory.sign("spaces", Payload.of()))
        memory.save("this one overtakes it")
        assert head(checkpoint(brain, tenant))[0] == 6
    assert head(checkpoint(brain, tenant))[0] == 7


def test_an_unknown_tenant_has_no_checkpoint(brain):
    with pytest.raises(AmberError, match="unknown_tenant"):
        checkpoint(brain, "../nobody")
