"""Replays votes, findings and transitions, and recomputes each target weight: docs/formats/weights.md."""

import struct
from collections import Counter
from collections.abc import Mapping
from hashlib import sha256
from typing import NamedTuple

from amber_verifier.authority import Authority, SignatureCheck
from amber_verifier.crypto import NO_HASH, digest, uuid_bytes
from amber_verifier.entries import Json, Request
from amber_verifier.identities import Identity
from amber_verifier.memories import Memories
from amber_verifier.spill import Spill

VALENCE = (0, 462, 762, 905, 964, 987, 995, 998, 999, 1000)

# Its entry, its time, the signer's number, whether the signer was external, and its value.
_VOTE = struct.Struct("16sqI?b")


class Chain(NamedTuple):
    """A memory's weight, and the evidence so far."""

    weight: int = 1000
    transitions: int = 0
    head: str = NO_HASH
    votes: bytes = b""
    finding: int = 0
    supporters: tuple[str, ...] = ()
    opponents: tuple[str, ...] = ()


UNMOVED = Chain()


def target_weight(nets: Mapping[tuple[str, bool], int], writer: str, consensus: int) -> int:
    """`nets` has the sum of the votes that count, by signer and by whether it was external."""
    outcome = confirmed = 0
    for (signer, external), net in nets.items():
        reach = 100 if external else 200 if signer == writer and net > 0 else 400
        pull = reach * VALENCE[min(abs(net), 9)] // 1000
        outcome += pull if net > 0 else -pull
        confirmed += min(net, 8) if net > 0 and not external else 0
    consolidation = min(300, 25 * max(0, confirmed - 2))
    return min(3000, max(100, max(0, 1000 + outcome + consolidation) * (1000 + consensus) // 1000))


class Weights:
    def __init__(self, authority: Authority, memories: Memories):
        self._authority = authority
        self._memories = memories
        self._stored = Spill()  # chains by memory, links by "link" and entry, and which receipts have voted
        self._voters: list[str] = []
        self._voter_numbers: dict[str, int] = {}

    def close(self) -> None:
        self._stored.close()

    def chain(self, memory: str) -> Chain:
        fields = self._stored.get(memory)
        return UNMOVED if fields is None else Chain(*fields)

    def link(self, entry: str) -> list[str] | None:
        """The transition that an entry made: memory, old, new, signature, n and hash."""
        link: list[str] | None = self._stored.get(f"link {entry}")
        return link

    def vote(self, request: Request, effect: Json, voter: Identity, receipt: tuple[str, str, bytes] | None) -> None:
        """`receipt` begins with the sender and the hits of the entry that the vote cites."""
        id, value, external = request.body["memory"], request.body["value"], voter.origin == "external"
        memory, chain = self._memories.find(request, id, "bad_vote"), self.chain(id)
        ballot = f"{request.body['receipt']} {id}"
        if not receipt or receipt[0] != voter.name or id not in receipt[1].split():
            raise request.fault("bad_vote", "it does not cite a receipt of the voter's that holds the memory", id)
        if self._stored.get(ballot) or value not in (1, -1) or not voter.can_read(memory.space, memory.classification):
            raise request.fault("bad_vote", "the receipt has voted before, or the voter could not give that vote", id)
        if (effect["n"], effect["external"]) != (len(chain.votes) // _VOTE.size + 1, external):
            raise request.fault("bad_vote", "the verdict misnumbers the vote, or misstates the voter's origin", id)
        number = self._voter_numbers.setdefault(voter.name, len(self._voters))
        if number == len(self._voters):
            self._voters.append(voter.name)
        self._stored.put(ballot, True)
        vote = _VOTE.pack(uuid_bytes(request.id), int(request.time), number, external, int(value))
        self._stored.put(id, tuple(chain._replace(votes=chain.votes + vote)))

    def find_consensus(self, request: Request) -> None:
        for finding in request.body["findings"]:
            id = finding["memory"]
            self._memories.find(request, id, "bad_vote")
            chain = self.chain(id)
            if not self._consensus_is_on or finding["n"] != chain.finding + 1:
                raise request.fault("bad_vote", "the finding is misnumbered, or the consensus lane was off", id)
            sides = tuple(finding["supporters"]), tuple(finding["opponents"])
            self._stored.put(id, tuple(chain._replace(finding=finding["n"], supporters=sides[0], opponents=sides[1])))

    def reweight(self, request: Request, effect: Json, housekeeper: Identity, check: SignatureCheck) -> None:
        body = request.body
        id, old, new = body["memory"], body["old"], body["new"]
        writer, chain = self._memories.find(request, id, "bad_weight").writer, self.chain(id)
        step = uuid_bytes(id) + old.to_bytes(8) + new.to_bytes(8) + request.hash
        tenant = self._authority.tenant.encode()
        transition = sha256(b"aimos.cognitive-transition/v2\0" + len(tenant).to_bytes(4) + tenant + step).digest()
        check(housekeeper.key, bytes.fromhex(effect["signature"]), transition, "bad_weight", request.id)

        n, head = chain.transitions + 1, sha256(b"aimos.cwc/v1\0" + step + bytes.fromhex(chain.head)).hexdigest()
        if old == new or (old, body["previous"], effect["n"], effect["hash"]) != (chain.weight, chain.head, n, head):
            raise request.fault("bad_weight", "the transition changes nothing, or does not continue its chain", id)
        if any(body.get(name) != value for name, value in self._case(chain, writer).items()):
            raise request.fault("bad_weight", f"the evidence on the ledger does not give the weight {new}", id)
        self._stored.put(id, tuple(chain._replace(weight=new, transitions=n, head=head)))
        self._stored.put(f"link {request.id}", [id, str(old), str(new), effect["signature"], str(n), head])

    @property
    def _consensus_is_on(self) -> bool:
        return self._authority.policy.get("consensus") is True

    def _case(self, chain: Chain, writer: str) -> Json:
        """What a reweight's body must say of the evidence now."""
        distrusted = self._authority.distrusted
        entries = bytearray()
        nets: Counter[tuple[str, bool]] = Counter()
        for entry, time, number, external, value in _VOTE.iter_unpack(chain.votes):
            entries += entry
            signer = self._voters[number]
            if signer not in distrusted or time < distrusted[signer]:
                nets[signer, external] += value
        finding = chain.finding if self._consensus_is_on else 0
        agree, disagree = (
            min(3, sum(name not in distrusted for name in side)) for side in (chain.supporters, chain.opponents)
        )
        return {
            "new": target_weight(nets, writer, 100 * (agree - disagree) if finding else 0),
            "votes": len(entries) // 16,
            "evidence": digest(b"evidence", bytes(entries)).hex(),
            "finding": finding or None,
            "distrusted": distrusted or None,
        }
