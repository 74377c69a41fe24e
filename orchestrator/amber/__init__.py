"""Memory for AI agents that lives inside PostgreSQL and proves what happened to it."""

from amber.client import Memory, connect
from amber.client.asynchronous import AsyncMemory, connect_async
from amber.client.results import Hit, Receipt, Saved
from amber.errors import (
    AmberError,
    Conflict,
    Forbidden,
    InvalidInput,
    LimitExceeded,
    NotAuthenticated,
    NotFound,
    Unavailable,
)

__all__ = [
    "AmberError",
    "AsyncMemory",
    "Conflict",
    "Forbidden",
    "Hit",
    "InvalidInput",
    "LimitExceeded",
    "Memory",
    "NotAuthenticated",
    "NotFound",
    "Receipt",
    "Saved",
    "Unavailable",
    "connect",
    "connect_async",
]
