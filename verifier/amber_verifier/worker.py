"""A process that checks signatures. For each batch on its input it answers with the place of the first bad one."""

import marshal
import signal
import sys

from nacl.bindings import crypto_sign_open
from nacl.exceptions import BadSignatureError


def first_forged(batch: list[tuple[bytes, bytes]]) -> int:
    """An item is a key of 32 bytes, and a signature followed by its message. With none forged, their number."""
    for n, (key, signed) in enumerate(batch):
        try:
            crypto_sign_open(signed, key)
        except BadSignatureError:
            return n
    return len(batch)


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # it ends with its input
    while length := int.from_bytes(sys.stdin.buffer.read(4)):
        sys.stdout.buffer.write(first_forged(marshal.loads(sys.stdin.buffer.read(length))).to_bytes(4))
        sys.stdout.buffer.flush()
