"""Refusals as HTTP statuses, and back."""

from typing import Any

from amber import errors

_STATUS_OF_KIND: dict[type[errors.AmberError], int] = {
    errors.InvalidInput: 400,
    errors.NotAuthenticated: 401,
    errors.Forbidden: 403,
    errors.NotFound: 404,
    errors.Conflict: 409,
    errors.LimitExceeded: 413,
    errors.Unavailable: 503,
}
_STATUS_OF_CODE = {"rate_limited": 429, "quota_exceeded": 429}
_KIND_OF_STATUS = {status: kind for kind, status in _STATUS_OF_KIND.items()} | {429: errors.LimitExceeded}


def status_of(error: errors.AmberError) -> int:
    return _STATUS_OF_CODE.get(error.code) or _STATUS_OF_KIND.get(type(error), 503)


def error_from(status: int, worded: dict[str, Any]) -> errors.AmberError:
    details = {name: value for name, value in worded.items() if name not in ("code", "message", "hint")}
    kind = _KIND_OF_STATUS.get(status, errors.Unavailable)
    return kind(worded["code"], worded["message"], worded.get("hint"), details)
