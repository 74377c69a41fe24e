"""The server's one client, opened in the background: a first start may install PostgreSQL and fetch a model."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait

from amber.client import Memory
from amber.errors import Unavailable

# Under the minute after which many clients give up on a call, so that the model hears why.
PATIENCE = 45.0


class Session:
    def __init__(self, connect: Callable[[], Memory]):
        self._connect = connect
        self._lock = threading.Lock()
        self._opening: Future[Memory] | None = None

    def start(self) -> Future[Memory]:
        """Begin opening, or begin again after a failure that the user may have mended since."""
        with self._lock:
            if self._opening is None or (self._opening.done() and self._opening.exception()):
                self._opening = Future()
                threading.Thread(target=self._open, args=(self._opening,), daemon=True).start()
            return self._opening

    def memory(self) -> Memory:
        opening = self.start()
        if not opening.done() and not wait([opening], PATIENCE).done:
            message = "Amber is still setting up its database and its model"
            raise Unavailable("starting", message, "Nothing was done. Call again in a moment.")
        return opening.result()

    def close(self) -> None:
        if self._opening is not None and self._opening.done() and not self._opening.exception():
            self._opening.result().close()

    def _open(self, opening: Future[Memory]) -> None:
        memory = None
        try:
            memory = self._connect()
            opening.set_result(memory.warm_up())
        except Exception as error:
            if memory is not None:
                memory.close()
            opening.set_exception(error)
