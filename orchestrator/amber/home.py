"""A home: the folder with one brain's settings, keys and, if it is embedded, server. A location, never authority."""

import json
import os
from dataclasses import asdict, dataclass, field
from pathlib import Path

from amber.errors import Unavailable
from amber.files import write_private
from amber.keys import KeyStore

Location = str | os.PathLike[str] | None


@dataclass
class Settings:
    brain: str
    master_key: str = ""  # the public key, in hex; empty until genesis has finished
    keys: str = "file"
    server: str | None = None  # a connection string; None for the embedded server
    database: str = "amber"
    # Purpose (a key of genesis.LOGINS) or "role:NAME", to the user and password.
    logins: dict[str, dict[str, str]] = field(default_factory=dict)
    # In an agent's own home: its tenant and name. `server` then holds no administrator's login.
    only: list[str] | None = None


class Home:
    def __init__(self, location: "Location | Home" = None):
        if location is None and not (location := os.environ.get("AMBER_HOME")):
            import platformdirs

            location = platformdirs.user_data_path("amber")
        self.path = Path(location).expanduser().resolve()
        self.settings_path = self.path / "settings.json"

    def __fspath__(self) -> str:
        return str(self.path)

    @property
    def has_brain(self) -> bool:
        return self.settings_path.exists() and bool(self.settings.master_key)

    @property
    def settings(self) -> Settings:
        try:
            return Settings(**json.loads(self.settings_path.read_bytes()))
        except FileNotFoundError:
            raise Unavailable("no_brain", f"there is no brain in {self.path}", "Create one with: amber init") from None
        except (ValueError, TypeError) as error:
            message = f"{self.settings_path} cannot be read"
            raise Unavailable("settings_damaged", message, "Restore it, or remove it and run amber init.") from error

    def store(self, settings: Settings) -> None:
        write_private(self.settings_path, json.dumps(asdict(settings), indent=2))

    @property
    def keys(self) -> KeyStore:
        settings = self.settings
        return KeyStore(self.path / "keys", f"amber {settings.brain}" if settings.keys == "keychain" else None)

    @property
    def embedded(self) -> bool:
        return self.settings.server is None

    def resolve(self, tenant: str, agent: str) -> tuple[str, str]:
        """In an agent's own home, "default" means that agent and its tenant."""
        own_tenant, own_agent = self.settings.only or (tenant, agent)
        return own_tenant if tenant == "default" else tenant, own_agent if agent == "default" else agent

    def admin_dsn(self) -> str:
        if self.settings.only:
            raise Unavailable("agent_home", "this home holds one agent's login alone", "Use the brain's own home.")
        return self._dsn({})

    def dsn(self, login: str = "client") -> str:
        """The connection string of one of the home's logins. It starts the embedded server and its housekeeper."""
        logins = self.settings.logins
        if login not in logins:
            message = f"this home has no login for {login.replace(':', ' ')}"
            raise Unavailable("no_login", message, "Bind a role with: amber enroll NAME --role ROLE")
        dsn = self._dsn({"password": "", **logins[login]})
        if self.embedded and login != "housekeeper":
            from amber.housekeeper import background

            background.start(self)
        return dsn

    def _dsn(self, login: dict[str, str]) -> str:
        from psycopg.conninfo import make_conninfo

        from amber import server

        settings = self.settings
        address = server.ensure_running(self.path) if settings.server is None else settings.server
        return make_conninfo(address, dbname=settings.database, **login)
