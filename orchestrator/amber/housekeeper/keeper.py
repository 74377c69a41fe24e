"""The housekeeper as a client of one tenant."""

from typing import Any

from amber.client.base import Client
from amber.client.database import DatabaseTransport
from amber.home import Home
from amber.housekeeper.journal import Journal


class Keeper(Client):
    """What a job is given: `call` and `send` go through the gate, and `value` asks a function with no entry."""

    def __init__(self, database: DatabaseTransport, dsn: str, home: Home, tenant: str):
        super().__init__(database, home, tenant, "housekeeper")
        self.database = database
        self.dsn = dsn
        self.journal = Journal(home)

    def value(self, query: str, *parameters: object) -> Any:
        return self.database.value(query, *parameters)
