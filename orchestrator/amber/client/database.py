"""Sends requests straight to PostgreSQL, over a pool of connections."""

import struct
import threading
import time
from collections.abc import Callable
from typing import Any

import psycopg
from psycopg.abc import AdaptContext
from psycopg.adapt import Dumper
from psycopg.pq import Format
from psycopg.rows import tuple_row

from amber.client.envelope import SignedRequest
from amber.errors import Unavailable
from amber.postgres import Connection, as_amber_error, open_connection, value

POOL_SIZE = 8
PATIENCE = 60.0  # seconds to keep trying a server that was there before
FIRST_PATIENCE = 0.5  # and one that has never answered
_ARGUMENTS = "(%s, %s, %b, %s, %b, %b)"


class _Array:
    """A one-dimensional array already in PostgreSQL's binary form, which psycopg would build element by element."""

    element: int

    def __init__(self, count: int, elements: bytes):
        self.packed = struct.pack("!iiiii", 1, 0, self.element, count, 1) + elements


class _Attachments(_Array):
    element = psycopg.postgres.types["bytea"].oid


class _Numbers(_Array):
    element = psycopg.postgres.types["float4"].oid


class _AttachmentsDumper(Dumper):
    format = Format.BINARY
    oid = psycopg.postgres.types["bytea"].array_oid

    def dump(self, obj: _Array) -> bytes:
        return obj.packed


class _NumbersDumper(_AttachmentsDumper):
    oid = psycopg.postgres.types["float4"].array_oid


def _register_dumpers(context: AdaptContext) -> None:
    context.adapters.register_dumper(_Attachments, _AttachmentsDumper)
    context.adapters.register_dumper(_Numbers, _NumbersDumper)


_register_dumpers(psycopg.adapters)


def _numbers(halves: bytes) -> _Numbers:
    if not halves:
        return _Numbers(0, b"")
    import numpy

    elements = numpy.empty(len(halves) // 2, dtype=[("size", ">i4"), ("value", ">f4")])
    elements["size"], elements["value"] = 4, numpy.frombuffer(halves, ">f2")
    return _Numbers(len(elements), elements.tobytes())


def gate_arguments(request: SignedRequest) -> tuple[object, ...]:
    """The parameters of amber.request and amber.submit, for psycopg."""
    attachments = b"".join(len(attachment).to_bytes(4) + attachment for attachment in request.attachments)
    packed = _Attachments(len(request.attachments), attachments)
    return request.tenant, request.envelope, request.signature, request.body, packed, _numbers(request.vectors)


def submit(connection: Connection, request: SignedRequest) -> tuple[str, bool]:
    """The gate's first half, in the caller's transaction: the ticket, and whether the request was accepted."""
    cursor = psycopg.Cursor(connection, row_factory=tuple_row)
    _register_dumpers(cursor)  # the caller's connection may be older than this module
    [(ticket, accepted)] = cursor.execute(f"SELECT * FROM amber.submit{_ARGUMENTS}", gate_arguments(request))
    return ticket, accepted


class DatabaseTransport:
    """The connection used last is used next, since it has its plans and its Python interpreter warm."""

    def __init__(self, dsn: Callable[[], str], size: int = POOL_SIZE):
        self._dsn = dsn
        self._idle: list[Connection] = []
        self._slots = threading.BoundedSemaphore(size)
        self._was_there = False
        self._closed = False

    def send(self, request: SignedRequest) -> dict[str, Any]:
        answer: dict[str, Any] = self.value(f"CALL amber.request{_ARGUMENTS}", *gate_arguments(request))
        return answer

    def describe(self, tenant: str) -> dict[str, Any]:
        described: dict[str, Any] = self.value("SELECT amber.describe(%s)", tenant)
        return described

    def warm_up(self) -> None:
        self.value("SELECT amber.warm_up()")

    def value(self, query: str, *parameters: object) -> Any:
        """Run a statement that is safe to repeat, reconnecting as often as it takes."""
        first_failure = None
        pause = 0.01
        while True:
            try:
                with self._slots:
                    return self._try(query, parameters)
            except psycopg.Error as error:
                failure = as_amber_error(error)
                first_failure = first_failure or time.monotonic()
                # A failed connection has no SQLSTATE, only the words of a server that is starting or recovering.
                self._was_there |= "the database system is" in str(error)
                lost = isinstance(error, psycopg.OperationalError) and failure.code == "server_unreachable"
                if not lost or time.monotonic() > first_failure + (PATIENCE if self._was_there else FIRST_PATIENCE):
                    raise failure from None
            time.sleep(pause)
            pause = min(pause * 2, 1.0)

    def _try(self, query: str, parameters: tuple[object, ...]) -> Any:
        if self._closed:
            raise Unavailable("closed", "this client has been closed", "Connect again.")
        try:
            connection = self._idle.pop()
        except IndexError:
            connection = open_connection(self._dsn())
            self._was_there = True
        try:
            return value(connection, query, *parameters)
        finally:
            if connection.pgconn.transaction_status == psycopg.pq.TransactionStatus.IDLE and not self._closed:
                self._idle.append(connection)
            else:
                connection.close()

    def close(self) -> None:
        self._closed = True
        while self._idle:
            self._idle.pop().close()
