"""An agent's secrets: the values stay in its key store, and the ledger records what is done with them."""

import uuid
from dataclasses import dataclass

from amber.client.base import Client, Json
from amber.client.results import Result
from amber.errors import AmberError, InvalidInput, Unavailable


@dataclass(frozen=True)
class Secret(Result):
    name: str
    version: int
    revoked: bool


class Secrets(Client):
    def store_secret(self, name: str, value: str) -> Secret:
        return Secret.from_json(self._put_secret("store_secret", name, value))

    def rotate_secret(self, name: str, value: str) -> Secret:
        """Replace the value, and erase the old one."""
        answer = self._put_secret("rotate_secret", name, value)
        self.home.keys.delete(self._slot(answer["replaced"]))
        return Secret.from_json(answer)

    def use_secret(self, name: str) -> str:
        """The value, once its use is on the ledger."""
        stored = self.home.keys.get(self._slot(self.call("use_secret", {"name": name})["handle"]))
        if stored is None:
            hint = f"Use the home that stored it, or give it a new value with: amber secret rotate {name}"
            raise Unavailable("secret_missing", f"this home's key store has no value for {name}", hint)
        return bytes.fromhex(stored).decode()

    def revoke_secret(self, name: str) -> Secret:
        """End its use, and erase the value."""
        answer = self.call("revoke_secret", {"name": name})
        self.home.keys.delete(self._slot(answer["handle"]))
        return Secret.from_json(answer)

    def secrets(self) -> list[Secret]:
        return [Secret.from_json(secret) for secret in self.call("secrets")["secrets"]]

    def _put_secret(self, operation: str, name: str, value: str) -> Json:
        """The value is stored first, under a new handle, so that the ledger never names one that was lost."""
        handle = str(uuid.uuid4())
        self.home.keys.put(self._slot(handle), _encoded(value))
        try:
            return self.call(operation, {"name": name, "handle": handle})
        except AmberError as error:
            if not isinstance(error, Unavailable):  # or the request may have been accepted after all
                self.home.keys.delete(self._slot(handle))
            raise

    def _slot(self, handle: str) -> str:
        return f"secret+{self.tenant}+{self.agent}+{handle}"


def _encoded(value: str) -> str:
    """Hex, since neither text files nor keychains keep every line ending."""
    if not isinstance(value, str) or not 0 < len(value) <= 65536:
        raise InvalidInput("invalid_argument", "a secret's value is text of 1 to 65,536 characters")
    try:
        return value.encode().hex()
    except UnicodeEncodeError:
        raise InvalidInput("bad_text", "the value is not valid Unicode") from None
