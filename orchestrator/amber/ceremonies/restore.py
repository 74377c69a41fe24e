"""Brings a backup back in one transaction, verifies it, and has the master sign for the break in each log."""

import json
import secrets
import time
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from filelock import FileLock
from psycopg.conninfo import make_conninfo

from amber import genesis, schema, server
from amber.ceremonies import backup, database
from amber.ceremonies.keyfile import keys_of, read_keys
from amber.errors import AmberError, Conflict, InvalidInput, Unavailable
from amber.export import bundle_lines
from amber.files import make_private_folder, replacing
from amber.home import Home, Settings
from amber.housekeeper import background
from amber.housekeeper.journal import Journal
from amber.housekeeper.service import start_generation
from amber.keys import MASTER
from amber.master import Master
from amber.postgres import Connection, connected, make_login, value
from amber_verifier import Unreadable, verify_bundle

REPLACED = "replaced"  # the folder in a home for backups of what restores replaced

Name = tuple[str, str]  # a tenant, and an identity in it
Epochs = dict[Name, tuple[int, bool]]  # each one's epoch, and whether it is revoked


@dataclass
class Restored:
    checkpoints: dict[str, str] = field(default_factory=dict)  # each tenant's first of the new generation
    halted: dict[str, str] = field(default_factory=dict)  # the others, with the reason
    lost_tenants: list[str] = field(default_factory=list)
    revoked: list[Name] = field(default_factory=list)
    rotated: list[Name] = field(default_factory=list)
    replaced: str | None = None


@dataclass(frozen=True)
class Choices:
    dsn: str | None = None
    key_source: Path | None = None
    binding: str | None = None
    replace: bool = False
    even_if_damaged: bool = False


def restore(home: Home, file: Path, choices: Choices) -> Restored:
    """Until the rows are all in and verified, nothing changes in the database or the home."""
    make_private_folder(home.path)
    with FileLock(home.path / "genesis.lock"), backup.opened(file) as source:
        settings = _settings_for(home, source.manifest, choices)
        keys = _keys_for(home, source.manifest, choices.key_source)
        address = settings.server or server.ensure_running(home.path)
        genesis.create_database(address, settings.database)
        result = Restored()
        with connected(make_conninfo(address, dbname=settings.database)) as connection, connection.transaction():
            later = _make_room(connection, home, settings.brain, choices, result)
            binding = choices.binding or schema.choose_binding(connection)
            schema.install(connection, binding)
            source.load(connection)
            connection.execute("UPDATE brain SET binding = %s", [binding])
            if not choices.even_if_damaged:
                _verify(connection, settings.master_key)
            _make_logins(connection, settings)
            home.store(settings)
            for name, key in keys.items():
                home.keys.put(name, key)
    with connected(home.admin_dsn()) as connection:
        for name in database.columns_by_table(connection):
            connection.execute(b"ANALYZE " + database.table(name).as_bytes())
    return _begin_generation(home, later, result)


def accept(home: Home, *, even_if_damaged: bool = False) -> Restored:
    """The last step alone, for a database that was put back by other means, such as point-in-time recovery."""
    settings = home.settings
    home.keys.load_key("", MASTER)
    with connected(home.admin_dsn()) as connection, connection.transaction():
        connection.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        if database.brain_in(connection) != settings.brain:
            raise Conflict("wrong_brain", "the database does not hold this home's brain", "Restore a backup of it.")
        if not even_if_damaged:
            _verify(connection, settings.master_key)
    return _begin_generation(home, {}, Restored())


def _settings_for(home: Home, manifest: backup.Manifest, choices: Choices) -> Settings:
    if not home.has_brain:
        where = genesis.database_named(choices.dsn)
        # Keys go in files: in a keychain they would be the original's own, which a purge of this copy would erase.
        return Settings(manifest.brain, manifest.master_key, "file", choices.dsn, where)
    settings = home.settings
    if settings.only or (settings.brain, settings.master_key) != (manifest.brain, manifest.master_key):
        raise Conflict("home_in_use", f"{home.path} is not the home of the backup's brain", "Use another --home.")
    if choices.dsn in (None, settings.server):
        return settings
    return replace(settings, server=choices.dsn, database=genesis.database_named(choices.dsn), logins={})


def _keys_for(home: Home, manifest: backup.Manifest, source: Path | None) -> dict[str, str]:
    """The keys that the home lacks. It must then have the backup's master key, to sign the discontinuity."""
    own = keys_of(home) if home.has_brain else {}
    brought = {name: key for name, key in (read_keys(source) if source else {}).items() if name not in own}
    if not home.has_brain and any(home.path.joinpath("keys").glob("*.key")):
        raise Conflict("home_in_use", f"{home.path} has keys, and no finished brain", "Use an empty --home.")
    with suppress(ValueError, LookupError, TypeError):
        if json.loads((own | brought)[MASTER])["public_key"] == manifest.master_key:
            return brought
    hint = "Give --key-file what amber backup --key-file wrote, or the brain's old home."
    raise Unavailable("key_missing", "a restore needs the master key of the backup's brain", hint)


def _make_room(connection: Connection, home: Home, brain: str, choices: Choices, result: Restored) -> Epochs:
    """Only a purge erases, so what is replaced is backed up first. Returns the identities that it had."""
    schema.lock(connection)
    if not database.has_schemas(connection):
        return {}
    if database.brain_in(connection) not in (brain, None):
        raise Conflict("brain_exists", "that database holds another brain", "Name another database with --dsn.")
    if not choices.replace:
        hint = "Pass --replace to give up all that is newer than the backup, or restore elsewhere with --home or --dsn."
        raise Conflict("brain_exists", "the database holds this brain already", hint)
    if schema.has_workers(connection):  # Citus deadlocks when the drop follows the backup in one transaction
        hint = "Join a new database to the workers, and name it with --dsn."
        raise Conflict("brain_exists", "a brain on Citus cannot be replaced where it stands", hint)
    database.check_no_dependents(connection)
    background.stop(home)
    database.stop_requests(connection)
    later: Epochs = {}
    if database.brain_in(connection):
        kept = home.path / REPLACED / f"{time.strftime('%Y%m%dT%H%M%SZ', time.gmtime())}-{secrets.token_hex(2)}.zip"
        make_private_folder(kept.parent)
        with replacing(kept) as file:
            backup.write_backup(connection, file)
        result.replaced = str(kept)
    if value(connection, "SELECT to_regclass('amber_core.identity')"):
        rows = connection.execute("SELECT tenant, name, epoch, revoked FROM amber_core.identity")
        later = {(tenant, name): (epoch, revoked) for tenant, name, epoch, revoked in rows}
    database.drop_schemas(connection)
    return later


def _verify(connection: Connection, master_key: str) -> None:
    """The master signs for what it restores, so that is checked first."""
    hint = "Nothing was changed. Use another backup; or pass --even-if-damaged, and then run: amber verify"
    try:
        with closing(bundle_lines(connection, content=True)) as lines:
            report = verify_bundle(lines, bytes.fromhex(master_key))
    except Unreadable as error:
        raise InvalidInput("backup_damaged", f"what was restored does not verify: {error}", hint) from error
    for it in report.tenants:
        if not it.ok:
            message = f"what was restored does not verify: the tenant {it.tenant}: {it.reason}: {it.detail}"
            raise InvalidInput("backup_damaged", message, hint, {"reason": it.reason, "entry": it.entry})


def _make_logins(connection: Connection, settings: Settings) -> None:
    """Roles belong to the server. Where another copy of the brain has taken a name, its password must not change."""
    for purpose, group in genesis.LOGINS.items():
        known = settings.logins.get(purpose, {})
        user = known.get("user", f"amber_{settings.brain[:8]}_{purpose}")
        if not known and value(connection, "SELECT true FROM pg_roles WHERE rolname = %s", user):
            user += f"_{secrets.token_hex(2)}"
        settings.logins[purpose] = known | make_login(connection, user, group, new_password=False)
    for (role,) in connection.execute("SELECT login FROM identity WHERE login IS NOT NULL AND NOT revoked").fetchall():
        login = make_login(connection, role, "amber_client", new_password=False)
        settings.logins[f"role:{role}"] = settings.logins.get(f"role:{role}", {}) | login


def _begin_generation(home: Home, later: Epochs, result: Restored) -> Restored:
    with connected(home.admin_dsn()) as connection:
        tenants = value(connection, "SELECT array(SELECT amber.tenants())")
    journal = Journal(home)
    result.lost_tenants = sorted(set(journal.tenants()) - set(tenants))
    for tenant in result.lost_tenants:
        journal.forget(tenant)
    for tenant in tenants:
        try:
            with Master(home, tenant) as master:
                for identity in master.identities():
                    _catch_up(master, identity, later, result)
            result.checkpoints[tenant] = start_generation(home, tenant)
        except AmberError as error:
            result.halted[tenant] = error.message
    return result


def _catch_up(master: Master, restored: dict[str, Any], later: Epochs, result: Restored) -> None:
    """A key that was revoked or replaced since the backup must not come back to life."""
    name, who, keys = restored["name"], (master.tenant, restored["name"]), master.home.keys
    epoch, was_revoked = later.get(who, (0, False))
    key = keys.load_key(*who) if keys.has_key(*who) else None
    holds_another = key is not None and key.epoch >= restored["epoch"] and key.public != restored["public_key"]
    was_replaced = holds_another or epoch > restored["epoch"]
    if name == "housekeeper":  # without it, nothing could be sealed
        must_rotate = was_revoked or restored["revoked"] or key is None or key.public != restored["public_key"]
    elif restored["revoked"]:
        return
    else:
        is_kept_here = key is not None or restored["login"] is not None or name == "notary"
        must_rotate = was_replaced and is_kept_here and not was_revoked
    if must_rotate:
        master.rotate(name)
        result.rotated.append(who)
    elif name != "housekeeper" and (was_revoked or was_replaced):
        master.revoke(name)
        result.revoked.append(who)
