"""The housekeeper's own copy of a tree's right edge, and the C2SP note that it signs for it."""

import hashlib
from base64 import b64encode
from functools import reduce

from amber.keys import Key


def _node(left: bytes, right: bytes) -> bytes:
    return hashlib.sha256(b"\1" + left + right).digest()


class Frontier:
    """The roots of the complete subtrees of an RFC 6962 tree, largest first."""

    def __init__(self, size: int = 0, packed: bytes = b""):
        self.size = size
        self._roots = [packed[start : start + 32] for start in range(0, len(packed), 32)]

    def append(self, leaf_hash: bytes) -> None:
        self._roots.append(leaf_hash)
        self.size += 1
        while len(self._roots) > self.size.bit_count():
            self._roots[-2:] = [_node(*self._roots[-2:])]

    @property
    def root(self) -> bytes:
        roots = self._roots or [hashlib.sha256().digest()]
        return reduce(lambda right, left: _node(left, right), reversed(roots))

    def __bytes__(self) -> bytes:
        return b"".join(self._roots)


def sign_checkpoint(key: Key, origin: str, tree: Frontier) -> str:
    text = f"{origin}\n{tree.size}\n{b64encode(tree.root).decode()}\n"
    key_id = hashlib.sha256(origin.encode() + b"\n\1" + bytes.fromhex(key.public)).digest()[:4]
    return f"{text}\n— {origin} {b64encode(key_id + key.sign(text.encode())).decode()}\n"
