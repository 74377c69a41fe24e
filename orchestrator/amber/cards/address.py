"""A card's addresses. The policy's `card_address` comes first; without it, wherever this home last served cards."""

from typing import Any

from amber.files import write_private
from amber.home import Home

DEFAULT = "http://127.0.0.1:9100/cards"
NOTE = "card-address"


def note_local_address(home: Home, address: str) -> None:
    write_private(home.path / NOTE, address)


def local_address(home: Home) -> str:
    note = home.path / NOTE
    return note.read_text(encoding="utf-8") if note.exists() else DEFAULT


def with_addresses(card: dict[str, Any], fallback: str) -> dict[str, Any]:
    url = card["url"] or f"{fallback}/{card['key']}"
    return card | {"url": url, "og_url": f"{url}/wide.png", "square_url": f"{url}/square.png"}
