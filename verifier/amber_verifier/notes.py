"""C2SP checkpoints, and the proofs that end with one."""

import re
from base64 import b64decode, b64encode
from collections.abc import Iterable
from dataclasses import dataclass
from hashlib import sha256
from typing import Self

from amber_verifier.crypto import is_signed
from amber_verifier.faults import Unreadable

NOTE_LIMIT = 16384

_HASH = "[A-Za-z0-9+/]{42}[AEIMQUYcgkosw048]="
_NOTE = re.compile(
    r"(?P<text>amber/(?P<brain>[-0-9a-f]{36})/(?P<tenant>[!-.0-~]{1,63})/(?P<generation>[1-9][0-9]{0,8})\n"
    rf"(?P<size>[1-9][0-9]{{0,17}})\n(?P<root>{_HASH})\n)\n(?P<signatures>(?:— [^\s+]+ [A-Za-z0-9+/=]+\n)+)"
)
_ED25519_LINE = re.compile("— (\\S+) ([A-Za-z0-9+/]{90}[AEIMQUYcgkosw048]=)\n")
_PATH = rf"(?P<path>(?:{_HASH}\n){{0,64}})\n(?P<note>(?s:.*))"
_INCLUSION = re.compile(
    rf"c2sp\.org/tlog-proof@v1\n(?:extra (?P<extra>[A-Za-z0-9+/=]*)\n)?index (?P<index>0|[1-9][0-9]{{0,17}})\n{_PATH}"
)


def origin_of(brain: str, tenant: str, generation: int) -> str:
    return f"amber/{brain}/{tenant}/{generation}"


def key_id(name: str, public_key: bytes) -> bytes:
    return sha256(name.encode() + b"\n\1" + public_key).digest()[:4]


@dataclass(frozen=True)
class Checkpoint:
    brain: str
    tenant: str
    generation: int
    size: int
    root: bytes
    note: str

    @classmethod
    def parse(cls, note: str) -> Self:
        found = _NOTE.fullmatch(note) if len(note) <= NOTE_LIMIT else None
        if not found:
            raise Unreadable("that is not one of Amber's checkpoints: an origin, a size, a root and signatures")
        return cls(
            found["brain"],
            found["tenant"],
            int(found["generation"]),
            int(found["size"]),
            b64decode(found["root"]),
            note,
        )

    @classmethod
    def parse_all(cls, text: str) -> list[Self]:
        """The checkpoints in a file, which may have been through an editor or a shell's $(...)."""
        notes = re.split(r"\n(?=amber/)", text.replace("\r\n", "\n").strip())
        return [cls.parse(note.rstrip("\n") + "\n") for note in notes]

    @property
    def origin(self) -> str:
        return origin_of(self.brain, self.tenant, self.generation)

    def is_signed_by(self, keys: Iterable[bytes]) -> bool:
        """Signatures under other names or keys, such as a witness's, are skipped."""
        text = b"%b\n%d\n%b\n" % (self.origin.encode(), self.size, b64encode(self.root))
        by_id = {key_id(self.origin, key): key for key in keys}
        blobs = (b64decode(blob) for name, blob in _ED25519_LINE.findall(self.note) if name == self.origin)
        return any(is_signed(by_id.get(blob[:4], b""), blob[4:], text) for blob in blobs)


@dataclass(frozen=True)
class InclusionProof:
    index: int
    path: list[bytes]
    checkpoint: Checkpoint
    extra: bytes

    @classmethod
    def parse(cls, text: str) -> Self:
        found = _INCLUSION.fullmatch(text.replace("\r\n", "\n").strip() + "\n")
        if not found or len(found["extra"] or "") % 4:
            raise Unreadable("that is not a C2SP tlog-proof")
        try:
            extra = b64decode(found["extra"] or "", validate=True)
        except ValueError:
            raise Unreadable("the proof's extra line is not base64") from None
        path = [b64decode(line) for line in found["path"].split()]
        return cls(int(found["index"]), path, Checkpoint.parse(found["note"]), extra)
