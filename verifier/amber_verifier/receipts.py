"""What the master's public key proves with no bundle: a request's receipt, its place in the log, and a purge."""

from dataclasses import dataclass

from amber_verifier import merkle
from amber_verifier.authority import check_now
from amber_verifier.crypto import digest, is_signed, prefixed, uuid_bytes
from amber_verifier.entries import Entry, Json, Request, entry_id, read_object
from amber_verifier.faults import MISSHAPEN, Fault, Unreadable
from amber_verifier.notes import Checkpoint, InclusionProof

_NO_ENTRY = "00" * 16


@dataclass(frozen=True)
class Receipt:
    id: str
    brain: str
    tenant: str
    identity: str
    operation: str
    time: int
    refusal: str | None
    leaf: bytes


@dataclass(frozen=True)
class Purge:
    brain: str
    time: int
    erased: str
    checkpoints: list[Checkpoint]


def verify_receipt(document: bytes, master_key: bytes) -> Receipt | Purge:
    """Takes a receipt, an answer that has one, or a purge receipt."""
    try:
        found = read_object(document)
        found = found.get("receipt", found)
        if "intent" in found and "statement" not in found:
            raise Unreadable("that is a purge that was begun, and not the receipt of one that finished")
        return _purge(found, master_key) if "statement" in found else _receipt(found, master_key)
    except MISSHAPEN as error:
        raise Unreadable("that is not a receipt: its JSON cannot be read, or lacks a field") from error


def verify_inclusion(receipt: Receipt, proof: InclusionProof, master_key: bytes) -> None:
    checkpoint = proof.checkpoint
    try:
        _, key = _certified(read_object(proof.extra), master_key, receipt.brain, receipt.tenant, "housekeeper")
    except MISSHAPEN as error:
        raise Unreadable("the proof's extra line does not hold the housekeeper's certificate") from error
    if (checkpoint.brain, checkpoint.tenant) != (receipt.brain, receipt.tenant) or not checkpoint.is_signed_by([key]):
        raise Fault("bad_checkpoint", "the proof's checkpoint is not signed by this tenant's housekeeper", receipt.id)
    if not merkle.includes(proof.index, checkpoint.size, receipt.leaf, proof.path, checkpoint.root):
        raise Fault("bad_proof", "the proof does not lead from the receipt to the checkpoint", receipt.id)


def _receipt(found: Json, master_key: bytes) -> Receipt:
    envelope, body, verdict = (found[name].encode() for name in ("envelope", "body", "verdict"))
    signature, notary_signature = (bytes.fromhex(found[name]) for name in ("signature", "notary_signature"))
    request = Request(Entry(envelope, signature, body, verdict, notary_signature))
    brain, tenant = request.envelope["brain"], request.envelope["tenant"]
    epoch, key = _certified(found["certificate"], master_key, brain, tenant, "notary")
    check_now(key, notary_signature, prefixed(b"verdict", verdict), "bad_verdict", request.id)
    if (request.verdict["request"], request.verdict["notary"], found["id"]) != (request.hash.hex(), epoch, request.id):
        raise request.fault("bad_verdict", "the verdict is for another request")
    if digest(b"body", body).hex() != request.envelope["body"]:
        raise request.fault("body_mismatch", "the body is not the one that was signed")
    if request.effect and "root" in request.effect:
        _check_hits(request, request.effect, found.get("digests"))
    refusal = request.verdict.get("refusal")
    return Receipt(
        request.id, brain, tenant, request.identity, request.operation, int(request.time), refusal, request.leaf
    )


def _certified(certificate: Json, master_key: bytes, brain: str, tenant: str, identity: str) -> tuple[int, bytes]:
    """The epoch and key that one of the master's requests gives this identity."""
    signed, written = certificate["envelope"].encode(), certificate["body"].encode()
    if not is_signed(master_key, bytes.fromhex(certificate["signature"]), prefixed(b"envelope", signed)):
        raise Fault("master_mismatch", f"the certificate of the {identity} is not signed by that master key")
    envelope = read_object(signed)
    if digest(b"body", written).hex() != envelope["body"]:
        raise Fault("body_mismatch", "the certificate's body is not the one that was signed", entry_id(signed))
    body = read_object(written)
    subject, epoch = {
        "/v1/open_tenant": ("notary", 1),
        "/v1/enroll": (body.get("identity"), body.get("epoch", 0)),
    }.get(envelope["path"], (None, 0))
    if (envelope["brain"], envelope["tenant"], subject) != (brain, tenant, identity):
        raise Fault("bad_certificate", f"the certificate is not that of this tenant's {identity}", entry_id(signed))
    return epoch, bytes.fromhex(body["public_key"])


def _check_hits(request: Request, effect: Json, digests: list[str] | None) -> None:
    authority = (request.verdict.get("grant") or _NO_ENTRY) + (request.verdict.get("policy") or _NO_ENTRY)
    leaves = [prefixed(b"decision", request.hash + uuid_bytes(authority))]
    for rank, ((memory, score), content) in enumerate(zip(effect["hits"], digests or (), strict=False), 1):
        leaves.append(
            prefixed(b"hit", rank.to_bytes(4) + uuid_bytes(memory + content) + score.to_bytes(8, signed=True))
        )
    if len(digests or ()) != len(effect["hits"]) or merkle.root(map(merkle.leaf, leaves)).hex() != effect["root"]:
        raise request.fault("bad_receipt", "the hits' content digests are not those that the notary signed")


def _purge(found: Json, master_key: bytes) -> Purge:
    signed = found["statement"].encode()
    if not is_signed(master_key, bytes.fromhex(found["signature"]), prefixed(b"purge", signed)):
        raise Fault("master_mismatch", "the purge receipt is not signed by that master key")
    statement = read_object(signed)
    checkpoints = [Checkpoint.parse(note) for note in statement["checkpoints"]]
    return Purge(statement["brain"], statement["time"], statement["erased"], checkpoints)
