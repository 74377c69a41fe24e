"""Holds a tenant's live state against the replay of its ledger. Memories are in stored.py."""

import json
from binascii import unhexlify
from collections.abc import Iterator

from amber_verifier.authority import Authority
from amber_verifier.bundle import Fields, Reader
from amber_verifier.crypto import digest
from amber_verifier.faults import MISSHAPEN, Fault
from amber_verifier.identities import Identity
from amber_verifier.spill import Spill

STATE_LIMIT = 4 << 20  # for the JSON in one field


def text(field: bytes) -> str:
    return field.decode(errors="replace")


def salted(domain: bytes, salt: bytes, content: bytes) -> str:
    """The digest of content under a salt in hex; empty if that is no salt."""
    try:
        return digest(domain, unhexlify(salt) + content).hex() if len(salt) == 32 else ""
    except ValueError:
        return ""


def check_identities(authority: Authority, reader: Reader) -> None:
    unseen = authority.identities.keys() - {"master"}
    for line in reader.each(b"identity"):
        name = text(line[0])
        if name not in unseen or not _is_row_of(authority.identities[name], line):
            raise Fault("identity_mismatch", f"the certificate or grant of {name[:63]} is not what the master signed")
        unseen.remove(name)
    if unseen:
        raise Fault("identity_mismatch", f"the identity {min(unseen)} is gone")


def _is_row_of(it: Identity, line: Fields) -> bool:
    *plain, rights, spaces = line[1:]
    expected = (
        it.epoch, it.key.hex(), it.expires, str(it.revoked).lower(), it.login, it.certificate, it.grant,
        it.clearance, it.classification, it.origin,
    )  # fmt: skip
    restated = [text(field) for field in plain] == ["" if value is None else str(value) for value in expected]
    return restated and _is_json_of(it.rights, rights) and _is_json_of(it.spaces, spaces)


def check_policy(authority: Authority, reader: Reader) -> None:
    entry, policy = reader.take() if reader.kind == b"policy" else (b"", b"")
    if text(entry) != (authority.policy_entry or "") or not _is_json_of(authority.policy, policy):
        raise Fault("policy_mismatch", "the policy in force is not what the master signed")


def check_attachments(owed: Spill, reader: Reader) -> None:
    due: Iterator[tuple[str, str]] = owed.items()
    for entry, *matter in reader.each(b"attachment"):
        found = text(entry), salted(b"attachment", *matter) if reader.has_content else text(matter[0])
        expected = next(due, None)
        if expected != found:
            first = min(found[0], expected[0]) if expected else found[0]
            raise Fault("attachment_mismatch", "the private fields kept for it are not those that were signed", first)
    for entry_id, _ in due:
        raise Fault("attachment_mismatch", "its private fields are gone", entry_id)


def _is_json_of(expected: object, field: bytes) -> bool:
    try:
        return len(field) <= STATE_LIMIT and bool(json.loads(field) == expected)
    except MISSHAPEN:
        return False
