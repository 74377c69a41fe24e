"""Checks signatures on the other cores while the replay runs ahead."""

import marshal
import os
import subprocess
import sys
from collections import deque
from contextlib import suppress
from select import select
from typing import IO, NamedTuple, cast

from amber_verifier import worker
from amber_verifier.authority import SIGNATURE_FAULTS
from amber_verifier.faults import Fault

BATCH_BYTES = 60_000  # fits in a pipe
BACKLOG = 1000  # batches; the workers catch up while the live state is compared, which needs no signatures
BATCHES_ALONE = 4  # a short ledger is done before a worker could start
MOST_WORKERS = 4  # the replay feeds no more


class _Sent(NamedTuple):
    answer: IO[bytes]
    blame: list[tuple[str, str]]


class Signatures:
    """The first bad signature is raised as a `Fault`, by a later `check` or else by `settle`."""

    def __init__(self, cores: int | None = None):
        cores = cores or (len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1)
        self._wanted = min(cores, MOST_WORKERS) if cores > 1 and os.name == "posix" else 0  # select needs POSIX
        self._workers: list[subprocess.Popen[bytes]] = []
        self._batches = 0
        self._batch: list[tuple[bytes, bytes]] = []
        self._blame: list[tuple[str, str]] = []
        self._bytes = 0
        self._sent: deque[_Sent] = deque()
        self.count = 0

    def check(self, key: bytes, signature: bytes, message: bytes, reason: str, entry: str) -> None:
        if len(key) != 32 or len(signature) != 64:
            raise _fault(reason, entry)
        self._batch.append((key, signature + message))
        self._blame.append((reason, entry))
        self._bytes += len(message) + 110
        if self._bytes > BATCH_BYTES:
            self._hand_over()

    def settle(self) -> None:
        """Wait for every answer, and start afresh."""
        batch, blame = self._take()
        found = self._collect(0) or _judge(worker.first_forged(batch), blame)
        if found:
            raise found

    def close(self) -> None:
        for process in self._workers:
            process.kill()
            with suppress(OSError):
                process.communicate()

    def _hand_over(self) -> None:
        self._batches += 1
        # A huge message is checked at once, before the replay spends time on what it says.
        if not self._wanted or self._batches <= BATCHES_ALONE or self._bytes > 4 * BATCH_BYTES:
            self.settle()
            return
        if not self._workers:
            self._workers = [_start_worker() for _ in range(self._wanted)]
        batch, blame = self._take()
        process, packed = self._workers[self._batches % self._wanted], marshal.dumps(batch, 2)
        questions = cast(IO[bytes], process.stdin)
        questions.write(len(packed).to_bytes(4) + packed)
        questions.flush()
        self._sent.append(_Sent(cast(IO[bytes], process.stdout), blame))
        if found := self._collect(BACKLOG):
            raise found

    def _take(self) -> tuple[list[tuple[bytes, bytes]], list[tuple[str, str]]]:
        taken = self._batch, self._blame
        self.count += len(self._batch)
        self._batch, self._blame, self._bytes = [], [], 0
        return taken

    def _collect(self, leave: int) -> Fault | None:
        """Read the answers that are ready, and wait until only so many are due. After a fault, read them all."""
        found = None
        while self._sent and (found or len(self._sent) > leave or select([self._sent[0].answer], [], [], 0)[0]):
            sent = self._sent.popleft()
            answer = os.read(sent.answer.fileno(), 4)
            if len(answer) < 4:
                raise ChildProcessError("a process that was checking signatures has died")
            found = found or _judge(int.from_bytes(answer), sent.blame)
        return found


def _start_worker() -> "subprocess.Popen[bytes]":
    # -P: nothing is imported from the working folder, which may be where a suspect bundle was unpacked.
    command = [sys.executable, "-P", worker.__file__]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)


def _judge(first_forged: int, blame: list[tuple[str, str]]) -> Fault | None:
    return _fault(*blame[first_forged]) if first_forged < len(blame) else None


def _fault(reason: str, entry: str) -> Fault:
    return Fault(reason, SIGNATURE_FAULTS[reason], entry)
