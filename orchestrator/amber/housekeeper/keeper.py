"""The housekeeper as a client of one tenant."""

from typing import Any

from amber.client.base import Client, Transport
from amber.home import Home
from amber.housekeeper.journal import Journal
from amber.postgres import Connection, value


class Keeper(Client):
    """What a job is given: `call` and `send` go through the gate, and `value` asks a function with no entry."""

    def __init__(self, transport: Transport, connection: Connection, home: Home, tenant: str):
        super().__init__(transport, home, tenant, "housekeeper")
        self.connection = connection
        self.journal = Journal(home)

    def value(self, query: str, *parameters: object) -> Any:
        return value(self.connection, query, *parameters)
