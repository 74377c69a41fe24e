"""Replays one tenant's entries in the order of the log, and holds the tree against checkpoints."""

from binascii import unhexlify
from collections.abc import Iterable

from amber_verifier.authority import Authority, SignatureCheck, malformed
from amber_verifier.bundle import Fields
from amber_verifier.entries import Entry, Json, Request
from amber_verifier.faults import MISSHAPEN, Fault
from amber_verifier.identities import Identity
from amber_verifier.memories import Memories
from amber_verifier.notes import Checkpoint
from amber_verifier.operations import KEEP_PRIVATE
from amber_verifier.receipts import Receipt
from amber_verifier.spill import Spill
from amber_verifier.weights import Weights


class Ledger:
    def __init__(self, authority: Authority, sizes: Iterable[int]):
        """`sizes` are those at which the tree's root will be wanted."""
        self.authority = authority
        self.memories = Memories()
        self.weights = Weights(authority, self.memories)
        self.entries = Spill()  # by id: the sender, the memories that it was shown, and the leaf hash
        self.attachments = Spill()  # by entry: the digest of what must have been kept
        self.sealed = 0
        self._roots = dict.fromkeys(sizes, b"") | {0: authority.root}
        self._model: str | None = None

    def close(self) -> None:
        for part in (self.memories, self.weights, self.entries, self.attachments):
            part.close()

    def replay(self, line: Fields, check: SignatureCheck) -> None:
        index, leaf, id, *restated, signature, notary_signature, envelope, body, verdict = line
        authority, tree = self.authority, self.authority.tree
        if not envelope or (index and (index != b"%d" % tree.size or self.sealed != tree.size)):
            detail = "the log has a gap before this entry" if envelope else "the log lists an entry that is gone"
            raise Fault("entry_missing", detail, id.decode("ascii", "replace"))
        try:
            entry = Entry(envelope, unhexlify(signature), body, verdict, unhexlify(notary_signature))
            request = authority.read(entry)
            refusal = request.verdict.get("refusal", "")
            said = f"{request.id}\0{request.identity}\0{request.operation}\0{refusal}\0{request.time}"
            if said.encode() != b"\0".join([id, *restated]):
                raise request.fault("entry_malformed", "its columns do not restate what was signed")
            if self.entries.get(request.id):
                raise request.fault("entry_duplicated", "the log lists it twice")
            sender = authority.authenticate(request, check)
            leaf_hash = request.leaf
            if leaf != (leaf_hash.hex().encode() if index else b""):
                raise request.fault("leaf_mismatch", "it is not the entry that was sealed here")
            authority.apply(request, sender, leaf_hash)
            effect = request.effect or {}
            if request.effect is not None:
                self._apply(request, effect, sender, check)
            hits = " ".join([hit[0] for hit in effect["hits"]]) if "hits" in effect else ""
            self.entries.put(request.id, (sender.name, hits, leaf_hash))
        except Fault as fault:
            fault.entry = id.decode("ascii", "replace") if fault.reason == "entry_malformed" else fault.entry
            raise
        except MISSHAPEN as error:
            raise malformed(id.decode("ascii", "replace")) from error
        if index:
            self.sealed += 1
        if tree.size in self._roots:
            self._roots[tree.size] = tree.root

    def _apply(self, request: Request, effect: Json, sender: Identity, check: SignatureCheck) -> None:
        operation, memories = request.operation, self.memories
        if operation == "save":
            memories.save(request, effect, sender)
        elif operation == "reverse_supersession":
            memories.reverse(request, effect, sender)
        elif operation == "embed":
            memories.embed(request)
        elif operation == "outcome":
            self.weights.vote(request, effect, sender, self.entries.get(request.body["receipt"]))
        elif operation == "consensus":
            self.weights.find_consensus(request)
        elif operation == "reweight":
            self.weights.reweight(request, effect, sender, check)
        elif operation == "set_policy":
            model = self.authority.policy.get("model", {}).get("id")
            memories.model_era += model != self._model
            self._model = model
        elif operation == "discontinuity" and self._roots.get(request.body["size"], b"").hex() != request.body["root"]:
            raise request.fault("bad_discontinuity", "the log does not begin with the tree that the master accepted")
        if "labels" in effect and operation != "save":
            memories.label(request, effect, sender)
        if "supersessions" in effect and operation not in ("save", "reverse_supersession"):
            raise request.fault("bad_supersession", f"{operation} cannot correct a memory")
        memories.keep()
        if operation in KEEP_PRIVATE and request.body.get("private"):
            self.attachments.put(request.id, request.body["private"])

    def holds(self, receipt: Receipt) -> bool:
        found = self.entries.get(receipt.id)
        return found is not None and found[2] == receipt.leaf

    def begins_with(self, checkpoint: Checkpoint) -> bool:
        return checkpoint.size <= self.sealed and self._roots.get(checkpoint.size) == checkpoint.root

    def check_checkpoint(self, checkpoint: Checkpoint, name: str) -> None:
        authority = self.authority
        if (checkpoint.brain, checkpoint.tenant) != (authority.brain, authority.tenant):
            raise Fault("bad_checkpoint", f"{name} is of another brain or tenant")
        # A cut tail can take the signing key's certificate with it, so that is told first.
        if checkpoint.size > self.sealed:
            raise Fault("log_truncated", f"{name} has {checkpoint.size} entries, and the log only {self.sealed}")
        if not checkpoint.is_signed_by(authority.housekeeper_keys):
            raise Fault("bad_checkpoint", f"{name} is signed by no housekeeper of this ledger")
        if not self.begins_with(checkpoint):
            raise Fault("log_forked", f"the log's first {checkpoint.size} entries are not those of {name}")
        if checkpoint.generation != authority.generation_at(checkpoint.size):
            raise Fault("bad_checkpoint", f"{name} is of the wrong generation")

    def was_given_up(self, checkpoint: Checkpoint) -> bool:
        """Whether the master has since accepted a restored log that cannot begin with this checkpoint's tree."""
        breaks = self.authority.discontinuities
        abandoned = checkpoint.generation not in (1, *(each.generation for each in breaks))
        return (
            checkpoint.brain == self.authority.brain
            and not self.begins_with(checkpoint)
            and any(
                each.generation > checkpoint.generation and (abandoned or each.size < checkpoint.size)
                for each in breaks
            )
        )
