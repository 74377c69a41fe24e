"""The fixed cases. Their digest is pinned here, and the scratch brain's master signs it before the first one runs."""

import hashlib
import tomllib
from dataclasses import dataclass
from importlib.resources import files
from typing import Any

from amber.errors import Unavailable

DIGEST = "4dd5d189f46d6cdf4afc386dbe60df676045cb9883ddb09b239347e36b036c06"


@dataclass(frozen=True)
class Case:
    name: str
    steps: list[dict[str, Any]]
    defence: str | None = None  # None for a benign case


def load_cases() -> list[Case]:
    text = files(__package__).joinpath("cases.toml").read_text(encoding="utf-8")
    if hashlib.sha256(text.encode()).hexdigest() != DIGEST:
        raise Unavailable("manifest_changed", "the self-test's cases are not the pinned ones", "Install Amber again.")
    return [Case(**case) for case in tomllib.loads(text)["case"]]
