"""A bundle made without a database, signed and laid out as a real one is, for sizes that would take hours to save.

Every request is an entry of its own. A save has one chat turn and a vector of 384 numbers, a recall has ten hits, and
each vote is followed by its weight transition. Ids are random, as real ones are.
"""

import hashlib
import json
import random
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any
from uuid import UUID

from nacl.signing import SigningKey

from amber.client.envelope import digest, prefixed
from amber_verifier import merkle

Json = dict[str, Any]

MODEL = "0123456789ab"
TIME = 1_800_000_000_000_000
ZEROS = "00" * 32
GRANT = {"operations": ["save", "recall", "vote"], "spaces": ["*"], "clearance": 4, "origin": "agent"}
ONE_VOTE = 1184  # the weight after one good outcome from another agent


class Ledger:
    def __init__(self, brain: str, tenant: str, master: SigningKey, write: Callable[[str], object]):
        self.brain, self.tenant, self.write = brain, tenant, write
        self.keys = {"master": master, "notary": SigningKey.generate()}
        self.certificates: dict[str, str] = {}
        self.policy: str | None = None
        self.size = 0
        write(f"tenant\t{tenant}\n")
        self.certificates["notary"] = self.enter("master", "open_tenant", {"public_key": self.public("notary")})

    def public(self, name: str) -> str:
        return bytes(self.keys[name].verify_key).hex()

    def enroll(self, name: str, grant: Json | None) -> None:
        self.keys[name] = SigningKey.generate()
        body = {"identity": name, "epoch": 1, "public_key": self.public(name), "grant": grant}
        self.certificates[name] = self.enter("master", "enroll", body)

    def enter(
        self, sender: str, operation: str, fields: Json, effect: Callable[[str, bytes], Json] | None = None
    ) -> str:
        """`effect` gets the entry's id and request hash."""
        body = json.dumps(fields, separators=(",", ":"))
        epoch = int(sender != "master")
        envelope = (
            f'{{"brain":"{self.brain}","tenant":"{self.tenant}","identity":"{sender}","epoch":{epoch},'
            f'"method":"POST","path":"/v1/{operation}","body":"{digest("body", body.encode())}",'
            f'"nonce":"{self.size:016}","time":{TIME // 1_000_000}}}'
        )
        signature = self.keys[sender].sign(prefixed("envelope", envelope.encode())).signature
        id, request = (
            str(UUID(digest("envelope", envelope.encode())[:32])),
            digest("request", signature + envelope.encode()),
        )
        decided = {
            "time": TIME,
            "grant": None if sender in ("master", "housekeeper") else self.certificates[sender],
            "rules": 1,
            "effect": effect(id, bytes.fromhex(request)) if effect else {},
            "format": 1,
            "notary": 1,
            "policy": self.policy,
            "request": request,
        }
        verdict = json.dumps(decided)
        notarised = self.keys["notary"].sign(prefixed("verdict", verdict.encode())).signature
        leaf = merkle.leaf(bytes.fromhex(digest("entry", bytes.fromhex(request) + notarised + verdict.encode())))
        self.write(
            f"entry\t{self.size}\t{leaf.hex()}\t{id}\t{sender}\t{operation}\t\t{TIME}\t{signature.hex()}\t"
            f"{notarised.hex()}\t{envelope}\t{body}\t{verdict}\n"
        )
        self.size += 1
        return id

    def write_authority(self, policy: Json) -> None:
        for name, entry in sorted(self.certificates.items()):
            own = f'\t1\tpublic\texternal\t["{name}"]\t[]'
            granted = f'{entry}\t4\tinternal\tagent\t{json.dumps(GRANT["operations"])}\t["*"]'
            rights = own if name in ("notary", "housekeeper") else granted
            self.write(f"identity\t{name}\t1\t{self.public(name)}\t\tfalse\t\t{entry}\t{rights}\n")
        self.write(f"policy\t{self.policy or ''}\t{json.dumps(policy)}\n")


class Turn:
    """A memory's content, which follows from its id so that none need be held."""

    def __init__(self, id: str):
        self.salt = hashlib.sha256(id.encode()).digest()[:16]
        self.details = f'{{"at":"2026-03-01T23:30:00+00:00","thread":"{id[:3]}","speaker":"Ana"}}'
        self.text = f"We talked about {id} on the way home, and agreed to look at it again on Friday after the review."
        self.vector = self.salt * 48
        self.digest = digest("attachment", self.salt + f"{self.details}\0{self.text}".encode())


def label_hash(id: str, content: str, entry: str) -> str:
    return digest("label", bytes.fromhex((id + content + entry).replace("-", "") + ZEROS) + b"unverified")


class Story:
    def __init__(self, ledger: Ledger):
        self.ledger = ledger
        self.chance = random.Random(0)
        self.ids: list[str] = []
        self.saved_by: dict[str, str] = {}
        self.transitions: dict[str, str] = {}

    def save(self) -> None:
        id = str(UUID(bytes=self.chance.randbytes(16)))
        turn = Turn(id)
        item = {"space": "default", "content": turn.digest, "vector": digest("vectors", turn.salt + turn.vector)}

        def effect(entry: str, _: bytes) -> Json:
            return {
                "labels": [{"hash": label_hash(id, turn.digest, entry), "label": "unverified", "memory": id}],
                "memories": [{"id": id, "label": "unverified", "origin": "agent", "classification": "internal"}],
            }

        self.saved_by[id] = self.ledger.enter("writer", "save", {"model": MODEL, "items": [item]}, effect)
        self.ids.append(id)

    def recall(self, *, vote: bool) -> None:
        hits = [(id, 5000) for id in self.chance.choices(self.ids, k=10)]
        body = {"k": 10, "spaces": ["default"], "model": MODEL, "private": ZEROS, "vector": ZEROS}
        receipt = self.ledger.enter("reader", "recall", body, lambda *_: {"hits": hits, "root": ZEROS})
        if vote and hits[0][0] not in self.transitions:
            fields = {"receipt": receipt, "memory": hits[0][0], "value": 1}
            effect = {"n": 1, "score": 5000, "external": False}
            self.reweight(hits[0][0], self.ledger.enter("reader", "outcome", fields, lambda *_: effect))

    def reweight(self, id: str, vote: str) -> None:
        def effect(entry: str, request: bytes) -> Json:
            step, tenant = (
                UUID(id).bytes + (1000).to_bytes(8) + ONE_VOTE.to_bytes(8) + request,
                self.ledger.tenant.encode(),
            )
            signed = hashlib.sha256(
                b"aimos.cognitive-transition/v2\0" + len(tenant).to_bytes(4) + tenant + step
            ).digest()
            signature = self.ledger.keys["housekeeper"].sign(signed).signature.hex()
            head = hashlib.sha256(b"aimos.cwc/v1\0" + step + bytes(32)).hexdigest()
            self.transitions[id] = f"transition\t{id}\t1\t{entry}\t1000\t{ONE_VOTE}\t{head}\t{signature}\n"
            return {"n": 1, "hash": head, "signature": signature}

        body = {"memory": id, "old": 1000, "new": ONE_VOTE, "previous": ZEROS, "votes": 1}
        self.ledger.enter("housekeeper", "reweight", body | {"evidence": digest("evidence", UUID(vote).bytes)}, effect)

    def memory_lines(self) -> Iterator[str]:
        for id, entry in sorted(self.saved_by.items()):
            turn, weight = Turn(id), ONE_VOTE if id in self.transitions else 1000
            yield (
                f"memory\t{id}\t{entry}\t0\t{turn.digest}\tdefault\twriter\tagent\tinternal\t{TIME}\t\t{entry}\t"
                f"unverified\t1 {entry} unverified {label_hash(id, turn.digest, entry)}\t\t{weight}\t1772407800000000\t"
                f'["{id[:3]}", "Ana", null, null]\t{turn.salt.hex()}\t{turn.details}\t{turn.text}\n'
                f"vectors\t{id}\t{entry}\t{MODEL}\tdefault\t1 1 1\t{turn.vector.hex()}\n{self.transitions.get(id, '')}"
            )


def write_bundle(path: Path, entries: int, saves: float) -> str:
    """`saves` is their share among saves and recalls; one recall in ten gets a vote. Returns the master key."""
    master, brain, policy = SigningKey.generate(), str(UUID(int=1)), {"model": {"id": MODEL}}
    with path.open("w") as file:
        file.write(f"amber-bundle\t1\t{brain}\t{bytes(master.verify_key).hex()}\tcontent\n")
        reserved = Ledger(brain, "_brain", master, file.write)
        reserved.enter("master", "create_tenant", {"name": "default"})
        reserved.write_authority({})

        ledger = Ledger(brain, "default", master, file.write)
        ledger.policy = ledger.enter("master", "set_policy", {"settings": policy})
        for name, grant in [("housekeeper", None), ("writer", GRANT), ("reader", GRANT)]:
            ledger.enroll(name, grant)
        story = Story(ledger)
        while ledger.size < entries:
            if not story.ids or story.chance.random() < saves:
                story.save()
            else:
                story.recall(vote=story.chance.random() < 0.1)
        ledger.write_authority(policy)
        file.writelines(story.memory_lines())
        file.write("end\n")
    return bytes(master.verify_key).hex()
