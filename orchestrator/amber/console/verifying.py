"""The verification page. A full check takes as long as the ledger is long, so it runs behind the page."""

from dataclasses import dataclass, field
from datetime import UTC, datetime
from threading import Lock, Thread
from typing import Any

from amber.client import Memory
from amber.console.guard import Form
from amber.errors import AmberError
from amber.home import Home
from amber.housekeeper import halts
from amber.verification import Report, verify


@dataclass
class Run:
    """One that has neither a report nor an error when its thread ends has crashed; the terminal says why."""

    started_at: datetime = field(default_factory=lambda: datetime.now(UTC))
    report: Report | None = None
    error: AmberError | None = None

    def carry_out(self, home: Home) -> None:
        try:
            self.report = verify(home)
        except AmberError as error:
            self.error = error


class Verifier:
    def __init__(self) -> None:
        self._run: Run | None = None
        self._thread = Thread()
        self._starting = Lock()

    def view(self, memory: Memory, asked: dict[str, str]) -> dict[str, Any]:
        return {
            "running": self._thread.is_alive(),
            "run": self._run,
            "log": memory.call("log_state"),
            "halt": halts(memory.home).get(memory.tenant),
            "master_key": memory.home.settings.master_key,
        }

    def start(self, memory: Memory, form: Form) -> str:
        memory.call("log_state")  # The gate refuses an agent that may not audit.
        with self._starting:
            if not self._thread.is_alive():
                self._run = Run()
                self._thread = Thread(target=self._run.carry_out, args=(memory.home,), daemon=True)
                self._thread.start()
        return "/verification"
