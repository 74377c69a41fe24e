"""Amber's portable verifier. It shares no code with Amber, and trusts nothing but the master's public key."""

from amber_verifier.authority import Authority
from amber_verifier.bundle import lines_of
from amber_verifier.entries import Entry
from amber_verifier.faults import Fault, Unreadable
from amber_verifier.notes import Checkpoint
from amber_verifier.receipts import Purge, Receipt, verify_receipt
from amber_verifier.report import MemoryRecord, Report, TenantRecord
from amber_verifier.verify import verify_bundle

__all__ = [
    "Authority",
    "Checkpoint",
    "Entry",
    "Fault",
    "MemoryRecord",
    "Purge",
    "Receipt",
    "Report",
    "TenantRecord",
    "Unreadable",
    "lines_of",
    "verify_bundle",
    "verify_receipt",
]
