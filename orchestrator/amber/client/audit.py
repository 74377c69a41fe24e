"""Reading the ledger, and where a memory came from."""

from dataclasses import dataclass

from amber.client.base import Client, Json
from amber.client.results import Hits


@dataclass(frozen=True)
class Provenance(Hits):
    """`hits` are the readable memories that this one was derived from."""

    saved_in: Json  # the ledger entry
    epoch: int  # of the key that signed it
    custodial: bool  # whether the database held that key
    digest: str
    sealed: bool
    review_notes: dict[str, str] | None  # reviewers' reasons, by entry; None unless this agent is one
    passages: int  # vectors in force; 0 until it is embedded


class Auditing(Client):
    def ledger(
        self, show: str = "all", *, identity: str | None = None, after: str | None = None, limit: int = 50
    ) -> Json:
        """`entries`, newest first: all, or only writes or refusals. Go on from `next` until it is None."""
        return self.call("ledger", {"show": show, "identity": identity, "after": after, "limit": limit})

    def ledger_entry(self, id: str) -> Json:
        """One entry. Its `receipt` holds the signed envelope, body and verdict."""
        entry: Json = self.call("ledger_entry", {"entry": id})["entry"]
        return entry

    def provenance(self, id: str) -> Provenance:
        return Provenance.from_json(self.call("provenance", {"memory": id}))
