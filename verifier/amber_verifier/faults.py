"""The two ways in which verification ends badly."""

# What picking apart JSON of the wrong shape raises.
MISSHAPEN = (ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError)


class Fault(Exception):
    """The evidence contradicts itself or the master key. `reason` is a stable code."""

    def __init__(self, reason: str, detail: str, entry: str | None = None, memory: str | None = None):
        super().__init__(reason, detail, entry, memory)
        self.reason = reason
        self.detail = detail
        self.entry = entry
        self.memory = memory

    def __str__(self) -> str:
        return f"{self.reason}: {self.detail}" + (f" (entry {self.entry})" if self.entry else "")


class Unreadable(Exception):
    """A file is not what it should be, so nothing can be said of the evidence in it."""
