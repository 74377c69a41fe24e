"""The notation of docs/formats.md."""

from hashlib import sha256

from nacl.bindings import crypto_sign_open
from nacl.exceptions import BadSignatureError

NO_HASH = "00" * 32


def prefixed(domain: bytes, data: bytes) -> bytes:
    return b"amber.%b/v1\0%b" % (domain, data)


def digest(domain: bytes, data: bytes) -> bytes:
    return sha256(b"amber.%b/v1\0%b" % (domain, data)).digest()


def is_signed(key: bytes, signature: bytes, message: bytes) -> bool:
    # libsodium reads 32 bytes of any key, and takes the signature from the front of the message.
    if len(key) != 32 or len(signature) != 64:
        return False
    try:
        crypto_sign_open(signature + message, key)
    except BadSignatureError:
        return False
    return True


def uuid_text(hashed: bytes) -> str:
    """The first 16 bytes, as a UUID."""
    h = hashed.hex()
    return f"{h[:8]}-{h[8:12]}-{h[12:16]}-{h[16:20]}-{h[20:32]}"


def uuid_bytes(uuid: str) -> bytes:
    return bytes.fromhex(uuid.replace("-", ""))
