"""Signing keys, and the store that keeps them in 0600 files or the system's keychain."""

import json
import re
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote, unquote

from nacl.signing import SigningKey

from amber.errors import Unavailable
from amber.files import write_private

MASTER = "master"


@dataclass(frozen=True)
class Key:
    identity: str
    epoch: int
    signer: SigningKey = field(repr=False, default_factory=SigningKey.generate)
    lifetime: float | None = None  # of its certificate, in seconds

    @property
    def seed(self) -> str:
        return bytes(self.signer).hex()

    @property
    def public(self) -> str:
        return bytes(self.signer.verify_key).hex()

    def sign(self, message: bytes) -> bytes:
        return self.signer.sign(message).signature


class KeyStore:
    """Named secrets. With a keychain, a secret's file is empty and only shows that the secret exists."""

    def __init__(self, folder: Path, keychain_service: str | None = None):
        self.folder = folder
        self._service = keychain_service

    def path(self, name: str) -> Path:
        # Capitals are escaped too, since some file systems ignore case.
        return self.folder / re.sub("[A-Z]", lambda letter: f"^{letter[0]}", quote(name, safe="@") + ".key")

    def names(self) -> list[str]:
        return sorted(unquote(path.stem.replace("^", "")) for path in self.folder.glob("*.key"))

    def put(self, name: str, value: str) -> None:
        if self._service:
            self._keychain("set_password", name, value)
        write_private(self.path(name), "" if self._service else value)

    def get(self, name: str) -> str | None:
        if not self.path(name).exists():
            return None
        return self._keychain("get_password", name) if self._service else self.path(name).read_text("utf-8", "replace")

    def delete(self, name: str) -> None:
        if self._service and self.get(name) is not None:
            self._keychain("delete_password", name)
        self.path(name).unlink(missing_ok=True)

    def has_key(self, tenant: str, identity: str) -> bool:
        return self.path(_name_of(tenant, identity)).exists()

    def save_key(self, tenant: str, key: Key) -> None:
        stored = {"epoch": key.epoch, "seed": key.seed, "public_key": key.public, "lifetime": key.lifetime}
        self.put(_name_of(tenant, key.identity), json.dumps(stored))

    def load_key(self, tenant: str, identity: str) -> Key:
        name = _name_of(tenant, identity)
        remedy = "Put the master key back." if identity == MASTER else f"Make a new one with: amber rotate {identity}"
        text = self.get(name)
        if text is None:
            hint = remedy if identity == MASTER else f"Check both names, or enroll it with: amber enroll {identity}"
            raise Unavailable("key_missing", f"this home has no key for {identity} in the tenant {tenant}", hint)
        try:
            stored = json.loads(text)
            key = Key(identity, int(stored["epoch"]), SigningKey(bytes.fromhex(stored["seed"])), stored["lifetime"])
            if key.public == stored["public_key"]:
                return key
        except (ValueError, KeyError, TypeError):
            pass
        raise Unavailable("key_damaged", f"the key in {self.path(name)} cannot be read", remedy)

    def _keychain(self, action: str, *arguments: str) -> str | None:
        import keyring

        try:
            value: str | None = getattr(keyring, action)(self._service, *arguments)
        except keyring.errors.KeyringError as error:
            raise Unavailable(
                "no_keychain", f"the keychain failed: {error}", "Unlock it, or use --keys file."
            ) from error
        return value


def _name_of(tenant: str, identity: str) -> str:
    return MASTER if identity == MASTER else f"{tenant}~{identity}"
