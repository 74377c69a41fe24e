"""A home's keys and secrets in one file. They stay out of backups, so that a backup yields no reviewer's key."""

import json
from pathlib import Path

from amber.errors import InvalidInput
from amber.home import Home


def keys_of(home: Home) -> dict[str, str]:
    store = home.keys
    return {name: found for name in store.names() if (found := store.get(name)) is not None}


def pack_keys(home: Home) -> bytes:
    return json.dumps({"brain": home.settings.brain, "keys": keys_of(home)}, indent=2).encode()


def read_keys(source: Path) -> dict[str, str]:
    """From a key file, or from a home or a copy of one."""
    if source.is_dir():
        return keys_of(Home(source))
    try:
        return {str(name): str(key) for name, key in json.loads(source.read_bytes())["keys"].items()}
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        hint = "Name what amber backup --key-file wrote, or the brain's old home."
        raise InvalidInput("bad_key_file", f"{source} is not a key file", hint) from error
