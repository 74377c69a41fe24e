"""The housekeeper's part in weights: it signs the findings, transitions and calibration that the database works out."""

import hashlib
from collections.abc import Callable, Iterable
from typing import Any
from uuid import UUID

import psycopg

from amber.client.base import Client, Json
from amber.client.database import submit
from amber.client.envelope import Payload, SignedRequest, prefixed
from amber.postgres import Connection, value


def transition_hash(request: SignedRequest, memory: str, old: int, new: int) -> bytes:
    node = hashlib.sha256(prefixed("request", request.signature + request.envelope.encode())).digest()
    tenant = request.tenant.encode()
    weights = old.to_bytes(8, signed=True) + new.to_bytes(8, signed=True)
    head = b"aimos.cognitive-transition/v2\0" + len(tenant).to_bytes(4) + tenant
    return hashlib.sha256(head + UUID(memory).bytes + weights + node).digest()


def sign_reweight(keeper: Client, body: dict[str, Any]) -> SignedRequest:
    """The request, with the signature over its transition as the one attachment."""
    request = keeper.sign("reweight", Payload(body))
    request.attachments.append(keeper.key.sign(transition_hash(request, body["memory"], body["old"], body["new"])))
    return request


def weigh(keeper: Client, connection: Connection) -> int:
    """Do one slice of what is due, and return how much that was. `connection` is the housekeeper's own."""

    def settle(function: str, sign: Callable[[list[Json]], Iterable[SignedRequest]]) -> int:
        """What the function hands out stays locked until its requests are in; a refusal puts it all back."""
        with connection.transaction() as transaction:
            due = [body for (body,) in connection.execute(f"SELECT * FROM amber.{function}(%s)", [keeper.tenant])]
            for request in sign([body for body in due if body]):
                ticket, accepted = submit(connection, request)
                if ticket.startswith(":"):  # it did not authenticate, which this raises
                    value(connection, "SELECT amber.result(%s)", ticket)
                if not accepted:
                    raise psycopg.Rollback(transaction)
            return len(due)
        return 0

    done = settle("due_findings", lambda due: [keeper.sign("consensus", Payload({"findings": due}))] if due else [])
    reweighed = settle("due_reweights", lambda due: (sign_reweight(keeper, body) for body in due))
    if reweighed:
        settle("due_calibration", lambda due: (keeper.sign("calibrate", Payload(body)) for body in due))
    return done + reweighed
