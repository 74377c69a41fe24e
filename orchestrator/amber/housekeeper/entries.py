"""Reads sealed entries from the database, a page at a time."""

import json
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from amber.postgres import Connection

PAGE = 200
FIELDS = ("id", "envelope", "signature", "body", "verdict", "notary_signature")
QUERY = """SELECT index, id::text, envelope, encode(signature, 'hex'), body, verdict, encode(notary_signature, 'hex')
           FROM amber.read_log(%s, %s, %s)"""


def read_log(connection: Connection, tenant: str, start: int, stop: int) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each entry in the form of a receipt, with the identity and path that its envelope claims."""
    for first in range(start, stop, PAGE):
        rows = connection.execute(QUERY, [tenant, first, min(PAGE, stop - first)]).fetchall()
        if not rows:
            return
        for index, *parts in rows:
            entry = dict(zip(FIELDS, parts, strict=True), identity=None, path=None)
            with suppress(ValueError, TypeError, KeyError, RecursionError):
                envelope = json.loads(entry["envelope"])
                entry.update(identity=envelope["identity"], path=envelope["path"])
            yield index, entry
