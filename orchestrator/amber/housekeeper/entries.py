"""Reads sealed entries from the database, and checks them with the portable verifier."""

from collections.abc import Iterator

from amber.postgres import Connection
from amber_verifier import Authority, Entry, Fault
from amber_verifier.entries import Request, entry_id

PAGE = 200


def read_log(connection: Connection, tenant: str, start: int, stop: int) -> Iterator[tuple[int, str, Entry | None]]:
    """Each leaf's index and id, and its entry unless that is gone."""
    for first in range(start, stop, PAGE):
        rows = connection.execute(
            """SELECT index, id::text,
                   textsend(envelope), signature, textsend(body), textsend(verdict), notary_signature
               FROM amber.read_log(%s, %s, %s)""",
            [tenant, first, min(PAGE, stop - first)],
            binary=True,
        ).fetchall()
        if not rows:
            return
        for index, id, *parts in rows:
            yield index, id, None if parts[0] is None else Entry(*parts)


def follow(connection: Connection, authority: Authority, mandates: dict[str, int]) -> Iterator[Request]:
    """Admit and yield the entries up to the stored tree's end, and then hold that tree against the authority's own.

    `mandates` has the places of the master's entries, so that an old grant cannot be put on the ledger again.
    """
    [(size, root)] = connection.execute("SELECT size, root FROM amber.log_head(%s)", [authority.tenant])
    known = authority.size
    if size < known:
        raise Fault("log_truncated", f"the log has {size} entries, and had {known}")
    for index, id, entry in read_log(connection, authority.tenant, known, size):
        if entry is None or index != authority.size:
            raise Fault("entry_missing", f"entry {authority.size} is gone")
        try:
            if entry_id(entry.envelope) in mandates:
                raise Fault("entry_duplicated", "the log has it already")
            authority.admit(entry)
        except Fault as fault:
            raise Fault(fault.reason, f"entry {index} ({id}): {fault.detail}") from None
        request = Request(entry)
        if request.identity == "master":
            mandates[request.id] = index
        yield request
    if (size, root) != (authority.size, authority.root):
        raise Fault("log_forked", f"the stored tree does not extend the {known} entries that were checked")
