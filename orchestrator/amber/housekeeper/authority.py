"""Checks entries, in the order of the log, against the master key alone."""

import hashlib
import json
from typing import Any

from nacl.exceptions import CryptoError
from nacl.signing import VerifyKey

from amber.client.envelope import digest, prefixed


class Finding(Exception):
    def __init__(self, reason: str, detail: str):
        super().__init__(reason, detail)
        self.reason, self.detail = reason, detail


class Authority:
    def __init__(self, master_key: str, brain: str, tenant: str):
        self.ledger = (brain, tenant)
        self.generation = 1
        self.keys = {"master": (0, master_key)}
        self._mandates: set[str] = set()

    def admit(self, entry: dict[str, Any]) -> bytes:
        """The leaf hash of an entry that may come next."""
        try:
            return self._admit(entry)
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise Finding("entry_altered", "it cannot be read") from error

    def _admit(self, entry: dict[str, Any]) -> bytes:
        envelope, verdict = json.loads(entry["envelope"]), json.loads(entry["verdict"])
        request = digest("request", bytes.fromhex(entry["signature"]) + entry["envelope"].encode())
        if (envelope["body"], verdict["request"]) != (digest("body", entry["body"].encode()), request):
            raise Finding("entry_altered", "its parts do not belong together")
        if (envelope["brain"], envelope["tenant"]) != self.ledger:
            raise Finding("wrong_ledger", "it was signed for another ledger")
        self._check(envelope["identity"], envelope["epoch"], "envelope", entry["envelope"], entry["signature"])
        if envelope["identity"] == "master" and "refusal" not in verdict:
            if request in self._mandates:
                raise Finding("entry_repeated", "it is in the log already")
            self._mandates.add(request)
            self._obey(envelope["path"].removeprefix("/v1/"), json.loads(entry["body"]))
        self._check("notary", verdict["notary"], "verdict", entry["verdict"], entry["notary_signature"])
        hashed = digest("entry", bytes.fromhex(request + entry["notary_signature"]) + entry["verdict"].encode())
        return hashlib.sha256(b"\0" + bytes.fromhex(hashed)).digest()

    def _check(self, name: str, epoch: int, domain: str, text: str, signature: str) -> None:
        if self.keys.get(name, (None,))[0] != epoch:
            raise Finding("not_certified", f"{name} has no such epoch in force")
        try:
            VerifyKey(bytes.fromhex(self.keys[name][1])).verify(
                prefixed(domain, text.encode()), bytes.fromhex(signature)
            )
        except CryptoError as error:
            raise Finding(
                "bad_verdict" if domain == "verdict" else "bad_signature", f"{name} did not sign it"
            ) from error

    def _obey(self, operation: str, body: dict[str, Any]) -> None:
        if operation in ("open_tenant", "enroll"):
            self.keys[body.get("identity", "notary")] = (body.get("epoch", 1), body["public_key"])
        elif operation == "revoke":
            self.keys.pop(body["identity"], None)
        elif operation == "discontinuity":
            self.generation = body["generation"]
