"""Canaries, and the checks at the boundaries that text crosses on its way to a model or a tool."""

from dataclasses import dataclass, field

from amber.client.base import Client, Json
from amber.client.guard import Tool, guarded, text_of
from amber.client.results import Receipt, Result
from amber.errors import from_refusal

# Longer text is checked in pieces, which overlap so that none cuts a marker in two.
PIECE = 100_000
OVERLAP = 2_000


@dataclass(frozen=True)
class Canary(Result):
    id: str
    marker: str  # plant this where no agent should take it from
    note: str | None
    receipt: Receipt = field(repr=False)


class Canaries(Client):
    def issue_canary(self, note: str | None = None) -> Canary:
        """A new marker. Needs the right to audit."""
        return Canary.from_json(self.call("issue_canary", None, {"note": note}))

    def canary_report(self, canary: str | None = None) -> list[Json]:
        """Every canary, or the one with this id or marker, and where it was met. Needs the right to audit."""
        canaries: list[Json] = self.call("canary_report", None, {"canary": canary})["canaries"]
        return canaries

    def check_context(self, value: object) -> None:
        """RELAYED: raises `canary_found` if this must not go into a model's context."""
        self._check("check_context", value, None)

    def check_tool_input(self, value: object, tool: str | None = None) -> None:
        """EXECUTED: raises `canary_found` if a tool must not act on this."""
        self._check("check_tool_input", value, tool)

    def check_tool_output(self, value: object, tool: str | None = None) -> None:
        """EXPOSED: raises `canary_found` if this must not come back. Its text is external from now on."""
        self._check("check_tool_output", value, tool)

    def guard(self, tool: Tool) -> Tool:
        """Decorates a function or coroutine: its arguments are checked before it runs, and then what comes out."""
        return guarded(tool, self.check_tool_input, self.check_tool_output)

    def _check(self, operation: str, value: object, tool: str | None) -> None:
        text = text_of(value)
        for start in range(0, max(len(text) - OVERLAP, 1), PIECE - OVERLAP):
            answer = self.call(operation, {"tool": tool} if tool else None, {"text": text[start : start + PIECE]})
            if not answer["allowed"]:
                raise from_refusal(answer["refusal"])
