"""The exception family. Codes, messages and hints of refusals come from the database's catalog."""

from typing import Any


class AmberError(Exception):
    """Something Amber would not or could not do. `code` is stable; `hint` says what to do next."""

    def __init__(self, code: str, message: str, hint: str | None = None, details: dict[str, Any] | None = None):
        super().__init__(code, message, hint, details)
        self.code = code
        self.message = message
        self.hint = hint
        self.details = details or {}

    def __str__(self) -> str:
        return f"{self.message} [{self.code}]" + (f" {self.hint}" if self.hint else "")

    def to_json(self) -> dict[str, Any]:
        return {**self.details, "code": self.code, "message": self.message, "hint": self.hint}


class InvalidInput(AmberError, ValueError):
    """The request was malformed, or its content cannot be kept."""


class NotAuthenticated(AmberError):
    """The request did not prove who sent it."""


class Forbidden(AmberError):
    """The sender's grant does not cover the request."""


class NotFound(AmberError, LookupError):
    """The thing is absent, or not the sender's to see."""


class Conflict(AmberError):
    """The request contradicts what is already on record."""


class LimitExceeded(AmberError):
    """The request is past a stated limit."""


class Unavailable(AmberError):
    """The server, a key or the model cannot be used right now."""


_BY_SQLSTATE: dict[str, type[AmberError]] = {
    "22": InvalidInput,
    "23": Conflict,
    "28": NotAuthenticated,
    "42": Forbidden,
    "54": LimitExceeded,
    "P0": NotFound,
}


def from_refusal(refusal: dict[str, Any]) -> AmberError:
    """The exception for a refusal as the database words it: code, sqlstate, message, hint and any details."""
    details = {key: value for key, value in refusal.items() if key not in ("code", "message", "hint")}
    kind = _BY_SQLSTATE.get(refusal.get("sqlstate", "")[:2], Unavailable)
    return kind(refusal["code"], refusal["message"], refusal.get("hint"), details)
