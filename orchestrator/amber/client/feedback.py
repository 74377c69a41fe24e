"""Outcomes, and the consensus lane's report."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from amber.client.base import Client, Json
from amber.client.results import Page, Receipt


@dataclass(frozen=True)
class ConsensusReport(Page):
    """`hits` are the memories that the lane would move, and `findings` say why and by what factor."""

    findings: list[Json]
    active: bool


class Feedback(Client):
    def outcome(self, receipt: Mapping[str, Any] | str, id: str, value: int) -> Receipt:
        """Say that a memory helped (+1) or misled (-1), citing the receipt, or its id, of the read that returned it.

        The housekeeper moves the weight shortly afterwards.
        """
        cited = receipt.get("id") if isinstance(receipt, Mapping) else receipt
        return Receipt(self.call("outcome", {"receipt": cited, "memory": id, "value": value})["receipt"])

    def consensus(self, space: str = "default", *, after: str | None = None, limit: int = 200) -> ConsensusReport:
        """Survey a page of a space for memories that independent signers support or contradict."""
        return ConsensusReport.from_json(
            self.call("consensus_report", {"space": space, "after": after, "limit": limit})
        )
