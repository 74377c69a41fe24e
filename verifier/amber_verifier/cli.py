"""The `amber-verify` command."""

import json
import sqlite3
import sys
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from datetime import UTC, datetime
from itertools import chain
from typing import IO, Any

import click

from amber_verifier.bundle import MAGIC, lines_of
from amber_verifier.faults import Fault, Unreadable
from amber_verifier.notes import Checkpoint, InclusionProof
from amber_verifier.receipts import Purge, Receipt, verify_inclusion, verify_receipt
from amber_verifier.report import Report, TenantRecord
from amber_verifier.verify import verify_bundle

SMALL_FILE_LIMIT = 8 << 20

File = IO[bytes]
_file = click.File("rb")


def _master_key(_: click.Context, __: click.Parameter, given: str) -> bytes:
    try:
        key = bytes.fromhex(given)
    except ValueError:
        key = b""
    if len(key) != 32:
        raise click.BadParameter("give the 64 hexadecimal digits that `amber master-key` prints")
    return key


@click.command(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.argument("file", type=_file, required=False)
@click.option("--master", required=True, metavar="KEY", callback=_master_key, help="The master's public key.")
@click.option("--checkpoint", "held", type=_file, multiple=True, help="Checkpoints that the log must begin with.")
@click.option("--receipt", "receipts", type=_file, multiple=True, help="A receipt; with a bundle, it must be in it.")
@click.option("--proof", type=_file, help="A tlog-proof that the one receipt is under a checkpoint.")
@click.option("--resume", is_flag=True, help="Skip the signatures under checkpoints that you have verified before.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def main(
    file: File | None,
    master: bytes,
    held: tuple[File, ...],
    receipts: tuple[File, ...],
    proof: File | None,
    resume: bool,
    as_json: bool,
) -> None:
    """Verify an Amber bundle or receipt offline, trusting only the master's public key.

    FILE is a bundle from `amber export`, a receipt or a purge receipt; - is standard input.
    """
    start = file.read(len(MAGIC)) if file else b""
    bundle = file if start == MAGIC else None
    if not (file or receipts) or (held and not file) or (resume and not held):
        raise click.UsageError("Name a bundle or a receipt. --checkpoint needs a bundle, and --resume a checkpoint.")
    if proof and len(receipts) + bool(file and not bundle) != 1:
        raise click.UsageError("--proof goes with one receipt.")
    try:
        proved = [verify_receipt(_read(each), master) for each in receipts]
        if file and not bundle:
            if held or not start.removeprefix(b"\xef\xbb\xbf").lstrip().startswith(b"{"):
                raise Unreadable(f"{file.name} is not a bundle; make one with: amber export FILE")
            proved.append(verify_receipt(_read(file, start), master))
        checkpoints = [each for source in held for each in Checkpoint.parse_all(_read(source).decode(errors="replace"))]
        if proof:
            _prove_inclusion(proved[0], proof, master)
        report = _verify(bundle, master, checkpoints, proved, resume) if bundle else None
    except (Fault, Unreadable, OSError, sqlite3.Error) as error:
        reason, detail = (error.reason, error.detail) if isinstance(error, Fault) else ("unreadable", str(error))
        _finish({"ok": False, "reason": reason, "detail": detail}, [f"FAILED [{reason}]: {detail}"], as_json)
    else:
        result = (report.as_json() if report else {"ok": True}) | {"receipts": [asdict(each) for each in proved]}
        words = [*map(_describe_receipt, proved), *["The proof puts it under a signed checkpoint."] * bool(proof)]
        _finish(result, [*words, *(_describe(report) if report else ["Verified."])], as_json)


def _read(file: File, start: bytes = b"") -> bytes:
    content = start + file.read(SMALL_FILE_LIMIT)
    if len(content) >= SMALL_FILE_LIMIT:
        raise Unreadable(f"{file.name} is over 8 MiB, which is too large for a receipt, proof or checkpoint")
    return content.removeprefix(b"\xef\xbb\xbf")


def _prove_inclusion(receipt: Receipt | Purge, file: File, master: bytes) -> None:
    if isinstance(receipt, Purge):
        raise Unreadable("a purge is on no ledger, so no proof goes with its receipt")
    verify_inclusion(receipt, InclusionProof.parse(_read(file).decode(errors="replace")), master)


def _verify(
    bundle: File, master: bytes, held: list[Checkpoint], proved: Sequence[Receipt | Purge], resume: bool
) -> Report:
    final = [checkpoint for each in proved if isinstance(each, Purge) for checkpoint in each.checkpoints]
    if resume and final:
        raise click.UsageError("--resume cannot go with a purge receipt, whose checkpoints you have not verified.")
    lines = lines_of(bundle)
    receipts = [each for each in proved if isinstance(each, Receipt)]
    return verify_bundle(
        chain([MAGIC + next(lines, b"")], lines), master, held + final, receipts=receipts, resume=resume
    )


def _finish(result: dict[str, Any], words: list[str], as_json: bool) -> None:
    """A bundle's own words reach the terminal only as printable text."""
    printable = ("".join(char if char.isprintable() else "?" for char in line) for line in words)
    click.echo(json.dumps(result, default=bytes.hex) if as_json else "\n".join(printable))
    sys.exit(0 if result["ok"] else 1)


def _describe(report: Report) -> Iterator[str]:
    for tenant in report.tenants:
        yield from _describe_tenant(tenant)
    if not report.ok:
        yield "FAILED."
        return
    yield f"Corpus proof root: {report.corpus_root}"
    if not report.content:
        yield "The bundle has no content, so that texts and vectors match their digests is the database's word."
    if not any(tenant.held for tenant in report.tenants):
        yield "Only a checkpoint that you hold shows a cut tail or an older backup: pass it with --checkpoint."
    yield "Verified."


def _describe_tenant(it: TenantRecord) -> Iterator[str]:
    if not it.ok:
        where = ", ".join(f"{name} {id}" for name, id in (("entry", it.entry), ("memory", it.memory)) if id)
        yield f"{it.tenant}: {it.reason}{f' at {where}' if where else ''}: {it.detail}"
        return
    held = f", begins with the held checkpoint of {it.held:,}" if it.held else ""
    yield f"{it.tenant}: ok, {it.entries:,} entries ({it.sealed:,} sealed), {it.memories:,} memories{held}"
    for each in it.discontinuities:
        yield f"  restored: the master began generation {each['generation']} after {each['size']:,} entries"
    if it.given_up:
        yield f"  that restore gave up {it.given_up} of the held checkpoints"


def _describe_receipt(it: Receipt | Purge) -> str:
    when = f"{datetime.fromtimestamp(min(max(it.time // 1_000_000, 0), 10**11), UTC):%Y-%m-%d %H:%M:%S} UTC"
    if isinstance(it, Purge):
        sizes = ", ".join(f"{each.tenant} ({each.size:,} entries)" for each in it.checkpoints) or "none"
        return f"The master purged the brain {it.brain} at {when}. Final checkpoints: {sizes}."
    decision = f"refused ({it.refusal})" if it.refusal else "accepted"
    return f"Receipt {it.id}: the tenant {it.tenant} {decision} {it.operation} from {it.identity} at {when}."
