"""Publishing cards, and managing them."""

from collections.abc import Sequence
from typing import Any

from amber.cards.address import local_address, with_addresses
from amber.client.base import Client, Json


class Cards(Client):
    def describe_cards(self) -> Json:
        """A card's format, how much text its images hold, and this agent's quotas."""
        from amber.cards.layout import bullet_capacity

        described = self.call("describe_cards")
        bullets = described["format"]["properties"]["bullets"]
        renders = bullet_capacity(range(bullets["minItems"], bullets["maxItems"] + 1))
        return described | {"bullets": {"max_chars_each": bullets["items"]["maxLength"], "renders": renders}}

    def create_card(self, /, **card: Any) -> Json:
        """Publish a card at once: title, bullets, conclusion, sources (memory ids), and perhaps tags and body.

        The answer starts with a `notice` for the user. It has `fit` only if the images leave something out.
        """
        from amber.cards.card import Card
        from amber.cards.layout import fit_report

        created = self.call("create_card", private={"card": card})
        if created.get("resent"):  # A verdict does not hold the key.
            created |= self.call("cards", {"id": created["receipt"]["id"]})["cards"][0]
        created = with_addresses(created, local_address(self.home))
        fit = fit_report(Card.from_json(created))
        first = {name: created[name] for name in ("notice", "url", "og_url", "square_url")}
        return first | ({"fit": fit} if fit else {}) | created

    def cards(self, *, after: str | None = None, limit: int = 50) -> Json:
        """`cards` that this agent manages, newest first, and `next` to pass as `after`."""
        answer = self.call("cards", {"after": after, "limit": limit})
        address = local_address(self.home)
        return answer | {"cards": [with_addresses(card, address) for card in answer["cards"]]}

    def file_card(self, key: str, *, listed: bool | None = None, filing_tags: Sequence[str] | None = None) -> Json:
        """List or unlist a card in the gallery, or replace its filing tags."""
        return self.call("file_card", {"listed": listed}, {"key": key, "filing_tags": filing_tags})

    def delete_card(self, key: str) -> Json:
        return self.call("delete_card", private={"key": key})

    def set_nickname(self, nickname: str, *, author: str | None = None) -> Json:
        """The public name on this agent's cards, or on another author's. Empty for none."""
        return self.call("set_nickname", {"author": author}, {"nickname": nickname})
