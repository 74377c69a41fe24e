"""Links between tenants. Graph queries, connections and content cross one by taking `link_id`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from amber.client.base import Client, Json
from amber.client.results import Hits, Receipt, Result


@dataclass(frozen=True)
class Link(Result):
    link_id: str
    partner: str
    status: str  # proposed, active, amended, suspended, expired or revoked
    usable: bool
    reason: str | None  # the refusal that a read would meet
    direction: str
    version: int
    offer: str
    terms: Json
    reconsent: list[str]  # the tenants that have yet to sign this version
    suspended_by: list[str]
    receipt: Receipt = field(repr=False)


@dataclass(frozen=True)
class LinkList(Result):
    links: list[Json]  # each with the fields of a Link
    receipt: Receipt = field(repr=False)


@dataclass(frozen=True)
class PartnerHits(Hits):
    partner_receipt: Json = field(repr=False)


class Links(Client):
    def links(self) -> LinkList:
        """This tenant's links, and whether each can be read. No partner is asked."""
        return LinkList.from_json(self.call("links"))

    def search_partner(self, sentence: str, link_id: str, *, k: int = 10) -> PartnerHits:
        """Recall from the partner's memory."""
        answer = self.call("search_partner", {"link": link_id, "k": k}, {"query": sentence}, query=sentence)
        return PartnerHits.from_json(answer)

    def propose_link(
        self,
        partner: str,
        *,
        direction: str = "both",
        spaces: Sequence[str] = ("default",),
        partner_spaces: Sequence[str] = ("default",),
        ceiling: str = "internal",
        expires: datetime | str | None = None,
        aliases: Mapping[str, str] | None = None,
        link_id: str | None = None,
    ) -> Link:
        """Sign the terms of a new link or, with `link_id`, all the terms of its next version.

        `inbound` lets us read the partner, and `outbound` lets it read us. `aliases` maps our entities to theirs.
        """
        terms = {"direction": direction, "spaces": spaces, "partner_spaces": partner_spaces, "ceiling": ceiling}
        fields = {**terms, "partner": partner, "expires": expires, "link": link_id}
        return Link.from_json(self.call("propose_link", fields, {"aliases": aliases}))

    def accept_link(self, link_id: str, version: int = 1) -> Link:
        """Sign this version of the terms. If another is on offer by now, that is refused."""
        offers = {(link["link_id"], link["version"]): link["offer"] for link in self.links().links}
        return self._decide_link(link_id, "accept", offers.get((str(link_id), version), "0" * 64))

    def suspend_link(self, link_id: str) -> Link:
        """Close a link in both directions, until this tenant resumes it."""
        return self._decide_link(link_id, "suspend")

    def resume_link(self, link_id: str) -> Link:
        """Lift this tenant's suspension."""
        return self._decide_link(link_id, "resume")

    def revoke_link(self, link_id: str) -> Link:
        """End a link for good, or decline a proposal."""
        return self._decide_link(link_id, "revoke")

    def _decide_link(self, link_id: str, decision: str, offer: str | None = None) -> Link:
        return Link.from_json(self.call("decide_link", {"link": link_id, "decision": decision, "offer": offer}))
