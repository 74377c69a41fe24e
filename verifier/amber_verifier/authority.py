"""Who may sign what, at each place in one tenant's log. It needs nothing about memories, so its state stays small."""

import json
from collections.abc import Callable
from dataclasses import asdict
from typing import NamedTuple, Self

from amber_verifier import identities
from amber_verifier.crypto import digest, is_signed, prefixed
from amber_verifier.entries import Entry, Json, Request, entry_id
from amber_verifier.faults import MISSHAPEN, Fault
from amber_verifier.identities import Identity
from amber_verifier.labels import check_label_givers
from amber_verifier.merkle import Tree
from amber_verifier.notes import origin_of
from amber_verifier.operations import RIGHTS
from amber_verifier.times import microseconds

BRAIN = "_brain"
CLOCK_SLACK = 300_000_000  # microseconds

# Takes a key, a signature, a message, and the reason and entry of the fault to raise, now or later.
SignatureCheck = Callable[[bytes, bytes, bytes, str, str], None]

SIGNATURE_FAULTS = {
    "bad_signature": "the request is not signed by its sender's certified key",
    "bad_verdict": "the verdict is not signed by the notary's certified key",
    "bad_weight": "the transition is not signed by the housekeeper's certified key",
}


def check_now(key: bytes, signature: bytes, message: bytes, reason: str, entry: str) -> None:
    if not is_signed(key, signature, message):
        raise Fault(reason, SIGNATURE_FAULTS[reason], entry)


class Discontinuity(NamedTuple):
    generation: int
    size: int
    root: str
    place: int  # the index of its own entry


class Authority:
    def __init__(self, master_key: bytes, brain: str, tenant: str):
        self.brain = brain
        self.tenant = tenant
        self.identities = {"master": identities.master_identity(master_key)}
        self.housekeeper_keys: list[bytes] = []
        self.policy: Json = {}
        self.policy_entry: str | None = None
        self.distrusted: dict[str, int] = {}
        self.announced: set[str] = set()
        self.discontinuities: list[Discontinuity] = []
        self.tree = Tree()

    @property
    def size(self) -> int:
        return self.tree.size

    @property
    def root(self) -> bytes:
        return self.tree.root

    @property
    def generation(self) -> int:
        return self.generation_at(self.size)

    @property
    def origin(self) -> str:
        return origin_of(self.brain, self.tenant, self.generation)

    def generation_at(self, size: int) -> int:
        return max((each.generation for each in self.discontinuities if each.place < size), default=1)

    def admit(self, entry: Entry) -> bytes:
        """Check the log's next entry, and return its leaf hash. After a `Fault` this object is of no more use."""
        try:
            request = self.read(entry)
            sender = self.authenticate(request, check_now)
            leaf = request.leaf
            self.apply(request, sender, leaf)
        except MISSHAPEN as error:
            raise malformed(entry_id(entry.envelope)) from error
        return leaf

    def read(self, entry: Entry) -> Request:
        request = Request(entry)
        if request.envelope["brain"] != self.brain or request.envelope["tenant"] != self.tenant:
            raise request.fault("entry_malformed", "it was signed for another brain or tenant")
        return request

    def authenticate(self, request: Request, check: SignatureCheck) -> Identity:
        """Both signatures, and that the verdict names the authority in force. Returns the sender."""
        entry, envelope, verdict = request.entry, request.envelope, request.verdict
        sender = self.identities.get(request.identity)
        if sender is None or sender.epoch != envelope["epoch"]:
            raise request.fault("signer_not_certified", f"{request.identity} has no current certificate for that epoch")
        if sender.revoked or (sender.expires is not None and sender.expires <= request.time):
            raise request.fault("signer_not_certified", f"the certificate of {sender.name} was revoked or had expired")
        check(sender.key, entry.signature, prefixed(b"envelope", entry.envelope), "bad_signature", request.id)
        if digest(b"body", entry.body).hex() != envelope["body"]:
            raise request.fault("body_mismatch", "the body is not the one that was signed")

        notary = self._notary_for(request)
        if verdict["request"] != request.hash.hex() or notary is None or verdict["notary"] != notary.epoch:
            raise request.fault("bad_verdict", "the verdict names another request, or not the notary's current epoch")
        if abs(request.time - envelope["time"] * 1_000_000) > CLOCK_SLACK:
            raise request.fault("bad_verdict", "the request was decided over 300 seconds from when it was signed")
        check(notary.key, entry.notary_signature, prefixed(b"verdict", entry.verdict), "bad_verdict", request.id)

        if verdict.get("grant") != sender.grant or verdict.get("policy") != self.policy_entry:
            raise request.fault("wrong_authority", "the verdict does not name the grant and policy in force")
        if verdict.get("custodial", False) != (sender.login is not None or sender.name == "notary"):
            raise request.fault("wrong_authority", "the verdict misstates who held the sender's key")
        return sender

    def apply(self, request: Request, sender: Identity, leaf: bytes) -> None:
        if request.effect is not None:
            right = RIGHTS.get(request.operation)
            if right is not None and right not in sender.rights:
                raise request.fault("not_granted", f"{sender.name} did not have the right to {right}")
            if right == "master":
                self._obey_master(request)
            if "labels" in request.effect:
                check_label_givers(request, request.effect, sender, self.distrusted)
        self.tree.append(leaf)

    def _notary_for(self, request: Request) -> Identity | None:
        """An entry that certifies the notary has its verdict signed by the new epoch."""
        if request.identity == "master" and request.effect is not None:
            opens = request.operation == "open_tenant"
            if opens or (request.operation == "enroll" and request.body["identity"] == "notary"):
                epoch = 1 if opens else request.body["epoch"]
                return Identity("notary", epoch, bytes.fromhex(request.body["public_key"]))
        return self.identities.get("notary")

    def _obey_master(self, request: Request) -> None:
        body = request.body
        match request.operation:
            case "create_tenant":
                if self.tenant != BRAIN or body["name"] in self.announced:
                    raise request.fault("bad_certificate", f"a tenant is announced once, in the ledger of {BRAIN}")
                self.announced.add(str(body["name"]))
            case "open_tenant":
                identities.certify(self.identities, request, "notary", 1)
            case "enroll":
                certified = identities.certify(self.identities, request, body["identity"], body["epoch"])
                if certified.name == "housekeeper":
                    self.housekeeper_keys.append(certified.key)
            case "grant":
                identities.give_grant(self._enrolled(request), request, body["grant"])
            case "revoke":
                revoked = self._enrolled(request)
                if revoked.name in ("master", "notary") or revoked.epoch != body["epoch"]:
                    raise request.fault("bad_certificate", f"that epoch of {revoked.name} cannot be revoked")
                revoked.revoked = True
            case "set_policy":
                self.policy |= {name: value for name, value in body["settings"].items() if value is not None}
                self.policy_entry = request.id
            case "distrust":
                since = max(0, microseconds(body["since"])) if body.get("since") else 0
                self.distrusted[body["identity"]] = min(since, self.distrusted.get(body["identity"], since))
            case "discontinuity":
                if body["generation"] <= self.generation or not 0 <= body["size"] <= self.size:
                    raise request.fault("bad_discontinuity", "its generation is not new, or its size is past the log")
                self.discontinuities.append(Discontinuity(body["generation"], body["size"], body["root"], self.size))

    def _enrolled(self, request: Request) -> Identity:
        if request.body["identity"] not in self.identities:
            raise request.fault("bad_certificate", f"{request.body['identity']} is not enrolled")
        return self.identities[request.body["identity"]]

    def dump(self) -> str:
        state = vars(self) | {
            "identities": [asdict(identity) for identity in self.identities.values()],
            "announced": sorted(self.announced),
            "tree": vars(self.tree),
        }
        return json.dumps(state, default=bytes.hex)

    @classmethod
    def load(cls, dumped: str) -> Self:
        """Raises ValueError for anything but what `dump` wrote."""
        try:
            state = json.loads(dumped)
            self = cls(b"", state["brain"], state["tenant"])
            self.identities = {
                each["name"]: Identity(**each | {"key": bytes.fromhex(each["key"])}) for each in state["identities"]
            }
            self.housekeeper_keys = [bytes.fromhex(key) for key in state["housekeeper_keys"]]
            self.policy, self.policy_entry = state["policy"], state["policy_entry"]
            self.distrusted, self.announced = state["distrusted"], set(state["announced"])
            self.discontinuities = [Discontinuity(*each) for each in state["discontinuities"]]
            self.tree = Tree(state["tree"]["size"], map(bytes.fromhex, state["tree"]["peaks"]))
        except MISSHAPEN as error:
            raise ValueError("that is not a dumped Authority") from error
        return self


def malformed(entry: str | None) -> Fault:
    return Fault("entry_malformed", "its JSON cannot be read, or lacks what its operation needs", entry)
