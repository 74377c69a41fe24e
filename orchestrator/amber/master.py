"""What the master key signs in one tenant: certificates, grants, revocations and policy."""

import hashlib
import time
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any

from psycopg.conninfo import conninfo_to_dict, make_conninfo

from amber.client.base import Client, Json
from amber.client.database import DatabaseTransport
from amber.errors import Conflict, NotFound
from amber.files import make_private_folder
from amber.grants import Grant
from amber.home import Home, Location, Settings
from amber.keys import MASTER, Key
from amber.postgres import connected, make_login


class Master(Client):
    def __init__(self, home: Location = None, tenant: str = "default"):
        super().__init__(DatabaseTransport(Home(home).dsn), Home(home), tenant, MASTER)

    def identities(self, name: str | None = None) -> list[Json]:
        found: list[Json] = self.call("identities", {"identity": name})["identities"]
        return found

    def tenants(self) -> list[str]:
        with Master(self.home, "_brain") as brain:
            names: list[str] = brain.call("tenants")["tenants"]
        return names

    def enroll(
        self,
        name: str,
        grant: Grant | None = None,
        *,
        role: str | None = None,
        out: Location = None,
        lifetime: timedelta | None = None,
    ) -> Json:
        """Certify a new or revoked identity. With `role` the database holds its key; with `out`, a new home does."""
        epoch = next((known["epoch"] + known["revoked"] for known in self.identities(name)), 1)
        return self._certify(Key(name, epoch), grant or Grant(), role, out, lifetime)

    def rotate(self, name: str, *, out: Location = None, lifetime: timedelta | None = None) -> Json:
        """Give an identity a new key, in a new epoch. Its grant stays, and so does all that it signed."""
        known = self.identity(name)
        return self._certify(Key(name, known["epoch"] + 1), None, known["login"], out, lifetime)

    def grant(self, name: str, grant: Grant) -> Json:
        return self.call("grant", {"identity": name, "grant": grant.to_json()})

    def revoke(self, name: str) -> Json:
        return self.call("revoke", {"identity": name, "epoch": self.identity(name)["epoch"]})

    def distrust(self, name: str, since: datetime | str | None = None) -> int:
        """Discount an identity's votes and withhold its memories, from a time or from the start. Returns how many."""
        labelled = 0
        while True:
            answer = self.call("distrust", {"identity": name, "since": since})
            labelled += len(answer["labels"])
            if answer["done"]:
                return labelled

    def set_policy(self, **settings: Any) -> Json:
        return self.call("set_policy", {"settings": settings})

    def identity(self, name: str) -> Json:
        for known in self.identities(name):
            return known
        raise NotFound("not_enrolled", f"{name} is not enrolled in {self.tenant}", "List them with: amber agents")

    def _certify(
        self, key: Key, grant: Grant | None, role: str | None, out: Location, lifetime: timedelta | None
    ) -> Json:
        keeper = self._agent_home(Home(out), key.identity) if out is not None else self.home
        held = role is not None or key.identity == "notary"
        fields = {
            "identity": key.identity,
            "epoch": key.epoch,
            "public_key": key.public,
            "grant": grant.to_json() if grant else None,
            "login": role,
            "expires": None if lifetime is None else int(time.time() + lifetime.total_seconds()),
        }
        answer = self.call("enroll", fields, {"held_key": key.seed if held else None})
        if role is not None:
            self._add_role(role)
        if out is not None:
            keeper.store(self._agent_settings(key.identity))
        if not held:
            keeper.keys.save_key(self.tenant, replace(key, lifetime=lifetime.total_seconds() if lifetime else None))
        return answer

    def _add_role(self, role: str) -> None:
        with connected(self.home.admin_dsn()) as connection:
            login = make_login(connection, role, "amber_client", new_password=False)
        settings = self.home.settings
        settings.logins[f"role:{role}"] = settings.logins.get(f"role:{role}", {}) | login
        self.home.store(settings)

    def _agent_home(self, out: Home, name: str) -> Home:
        if out.settings_path.exists() and (out.settings.brain, out.settings.only) != (self.brain, [self.tenant, name]):
            raise Conflict("home_in_use", f"{out.path} is already another home", "Name an empty folder.")
        make_private_folder(out.path)
        return out

    def _agent_settings(self, name: str) -> Settings:
        """The server's address and a login of the agent's own, with nothing of the administrator's."""
        own, admin = self.home.settings, self.home.admin_dsn()
        user = f"amber_{own.brain[:8]}_{hashlib.sha256(f'{self.tenant}/{name}'.encode()).hexdigest()[:16]}"
        with connected(admin) as connection:
            login = make_login(connection, user, "amber_client")
        public = ("host", "hostaddr", "port", "sslmode", "sslrootcert")
        address = make_conninfo("", **{name: part for name, part in conninfo_to_dict(admin).items() if name in public})
        return replace(own, keys="file", server=address, logins={"client": login}, only=[self.tenant, name])
