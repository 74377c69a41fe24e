"""Finding a model's files, in a folder or in the hub's cache, and checking that they are the recorded ones."""

import hashlib
import os
import sys
from pathlib import Path

from amber.embedding.spec import ModelSpec
from amber.errors import Unavailable


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def checked(spec: ModelSpec, file: str, digest: str) -> Path:
    path = locate(spec.name, spec.revision, file)
    if sha256(path) != digest:
        remedy = "Put the original back" if is_folder(spec.name) else f"Delete {path.resolve()} to download it again"
        raise Unavailable(
            "model_damaged",
            f"{path} is damaged or was changed: it is not the file that this brain's vectors were made with.",
            f"{remedy}, or choose another model with: amber reembed",
        )
    return path


def is_folder(name: str) -> bool:
    return Path(name).is_absolute()


def locate(name: str, revision: str | None, file: str) -> Path:
    path = Path(name, file) if is_folder(name) else _cached(name, revision, file)
    if path.is_file():
        return path
    if is_folder(name):
        raise Unavailable("model_missing", f"The model file {path} is missing.", "Put the model's folder back.")
    return _download(name, revision, file)


def _cached(name: str, revision: str | None, file: str) -> Path:
    """Where the hub's documented cache layout puts a file. Importing its client would take longer than a recall."""
    hub_home = os.environ.get("HF_HOME") or Path(os.environ.get("XDG_CACHE_HOME") or "~/.cache", "huggingface")
    cache = Path(os.environ.get("HF_HUB_CACHE") or Path(hub_home, "hub")).expanduser()
    return cache / f"models--{name.replace('/', '--')}" / "snapshots" / str(revision) / file


def _download(name: str, revision: str | None, file: str) -> Path:
    from huggingface_hub import hf_hub_download

    print(f"Downloading {file} of {name} (once)", file=sys.stderr)
    try:
        return Path(hf_hub_download(name, file, revision=revision))
    except Exception as error:  # the hub's client raises its own, its HTTP library's and the system's errors
        raise Unavailable(
            "model_missing",
            f"{file} of the model {name} could not be downloaded: {error}",
            "Check the network and the free disk space, and try again.",
        ) from error
