"""A process that checks signatures. For each batch on its input it answers with the place of the first bad one."""

import marshal
import os
import signal
import sys
from concurrent.futures import ThreadPoolExecutor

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


def _answer(packed: bytes) -> None:
    try:
        os.write(sys.stdout.fileno(), first_forged(marshal.loads(packed)).to_bytes(4))
    except BaseException:
        os._exit(1)  # or else the answer would be waited for


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # it ends with its input
    checker = ThreadPoolExecutor(1)  # so that the input is drained while a batch is checked
    while length := int.from_bytes(sys.stdin.buffer.read(4)):
        checker.submit(_answer, sys.stdin.buffer.read(length))
    os._exit(0)
