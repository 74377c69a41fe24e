"""A client that saves, recalls, corrects and votes until it is ended, and the check of what it was told.

It runs as `python -m eval.faults.load HOME AGENT JOURNAL CONTESTED`, and journals each answer as it comes.
"""

import json
import random
import signal
import subprocess
import sys
import threading
import uuid
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy

import amber
from amber.home import Home
from amber.housekeeper.service import housekeep
from amber.master import Master
from amber.postgres import connected, value
from amber.verification import verify
from eval.harness import Figure

WORDS = "tea port deploy flight invoice garden piano budget river laptop doctor recipe".split()  # noqa: SIM905


def work(home: str, agent: str, journal: Path, contested: str) -> None:
    """Vectors are random and supplied, so that the time goes to the database and not to the model."""
    stopping = threading.Event()
    signal.signal(signal.SIGTERM, lambda *_: stopping.set())
    vectors = numpy.random.default_rng()
    with amber.connect(home, agent=agent) as memory, journal.open("a", buffering=1) as lines:
        while not stopping.is_set():
            kind = random.choices(["save", "correct", "recall", "vote"], [8, 1, 4, 3])[0]
            words, vector = " ".join(random.sample(WORDS, 3)), vectors.normal(size=memory.model.dimensions)
            try:
                if kind in ("save", "correct"):
                    corrects = contested if kind == "correct" else None
                    entry = memory.save(f"{words} {uuid.uuid4()}", supersedes=corrects, embedding=vector).receipt.id
                else:
                    found = memory.recall(words, embedding=vector)
                    entry = found.receipt.id
                    if kind == "vote":
                        entry = memory.outcome(found.receipt, found.hits[0].id, random.choice([1, -1])).id
                lines.write(json.dumps({"entry": entry}) + "\n")
            except amber.AmberError as error:
                lines.write(json.dumps({"error": error.code}) + "\n")
                stopping.wait(0.1)


class Load:
    """Some such clients, each its own agent and process."""

    def __init__(self, home: Home, folder: Path, clients: int):
        self.home, self.folder = home, folder
        self.agents = [f"client{n}" for n in range(clients)]
        with Master(home) as master:
            master.set_policy(vector_audit=0)
            for agent in self.agents:
                master.enroll(agent)
        with amber.connect(home, agent=self.agents[0]) as memory:
            self.contested = memory.save("The fact that everyone corrects").id
        self.processes = {agent: self.spawn(agent) for agent in self.agents}

    def spawn(self, agent: str) -> "subprocess.Popen[bytes]":
        journal = self.folder / f"{agent}.{uuid.uuid4().hex}.jsonl"
        return subprocess.Popen([sys.executable, "-m", __name__, self.home.path, agent, journal, self.contested])

    def journal(self) -> list[dict[str, str]]:
        """A line that a kill cut short was never finished, and does not count."""
        texts = (path.read_text() for path in self.folder.glob("client*.jsonl"))
        return [json.loads(line) for text in texts for line in text.split("\n")[:-1]]

    def stop(self) -> None:
        for process in self.processes.values():
            process.terminate()
        for process in self.processes.values():
            process.wait()

    def reckon(self, expected_errors: tuple[str, ...] = ()) -> Iterator[Figure]:
        died = sum(process.poll() is not None for process in self.processes.values())
        self.stop()
        housekeep(self.home)
        journal = self.journal()
        entries = [line["entry"] for line in journal if "entry" in line]
        errors = Counter(line["error"] for line in journal if "error" in line)
        yield Figure("acknowledged requests", len(entries), at_least=1)
        with connected(self.home.admin_dsn()) as admin:
            admin.execute("SET search_path = amber_core")
            kept = value(admin, "SELECT count(*) FROM entry WHERE id = ANY(%s::uuid[]) AND refusal IS NULL", entries)
            yield Figure("of them lost", len(entries) - kept, at_most=0)
            doubled = "SELECT count(*) - count(DISTINCT text) + (SELECT count(*) FROM occurrence) FROM memory"
            yield Figure("writes done twice", value(admin, doubled), at_most=0)
            corrections = "SELECT count(*), count(*) - count(DISTINCT old) FROM supersession WHERE state = 'effective'"
            [(length, forks)] = admin.execute(corrections)
            yield Figure("corrections of one memory", length)
            yield Figure("forks among them", forks, at_most=0)
        for code, count in errors.items():
            yield Figure(f"errors that reached a client: {code}", count, at_most=None if code in expected_errors else 0)
        yield Figure("clients that died by themselves", died, at_most=0)
        yield Figure("both verifiers pass", int(verify(self.home).ok), at_least=1)


if __name__ == "__main__":
    work(sys.argv[1], sys.argv[2], Path(sys.argv[3]), sys.argv[4])
