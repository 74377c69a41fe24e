"""Give a peer its own virtual environment and database, and run the workload there."""

import asyncio
import hashlib
import json
import os
import subprocess
import sys
import tempfile
import venv
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from urllib.parse import urlencode
from uuid import uuid4

import psycopg
import rattler
from huggingface_hub import snapshot_download
from psycopg import sql
from psycopg.conninfo import conninfo_to_dict
from rattler.package_streaming import download_and_extract

from amber.embedding import DEFAULT_MODEL
from eval.harness import cache_folder
from eval.peers.workload import Job, Result, Site

# No telemetry, downloads or advice. Some are read on import, so they are set before a peer's interpreter starts.
_QUIET = {
    "MEM0_TELEMETRY": "False",
    "ORT_DISABLE_TELEMETRY": "1",
    "HF_HUB_OFFLINE": "1",
    "TRANSFORMERS_NO_ADVISORY_WARNINGS": "1",
    "LITELLM_LOCAL_MODEL_COST_MAP": "True",
}


@dataclass(frozen=True)
class Peer:
    module: str
    requirements: tuple[str, ...]
    conda_model: str | None = None


_MEM0_NEEDS = ("psycopg[binary,pool]", "onnxruntime", "tokenizers")

# mem0 runs twice: its plain install is its fastest, and its `nlp` extra adds the lemmas of its keyword search.
PEERS = {
    "mem0": Peer("eval.peers.mem0", ("mem0ai==2.2.1", *_MEM0_NEEDS)),
    "mem0+nlp": Peer("eval.peers.mem0", ("mem0ai[nlp]==2.2.1", *_MEM0_NEEDS), "spacy-model-en_core_web_sm==3.8.0"),
    "Hindsight": Peer("eval.peers.hindsight", ("hindsight-api-slim[local-onnx]==1.2.0",)),
}


def install(peer: Peer) -> Path:
    """The interpreter of the peer's environment, which is built once for each set of requirements."""
    requirements = (*peer.requirements, "platformdirs")
    digest = hashlib.sha256(repr((requirements, sys.version)).encode()).hexdigest()[:12]
    folder = cache_folder("peers") / f"{peer.module.rpartition('.')[2]}-{digest}"
    python, complete = folder / "bin" / "python", folder / "complete"
    if not complete.exists():
        print(f"Installing {requirements[0]} in {folder}", file=sys.stderr)
        venv.create(folder, clear=True, symlinks=True, with_pip=True)
        subprocess.run([python, "-m", "pip", "install", "-qq", "--no-compile", *requirements], check=True)
        if peer.conda_model:
            asyncio.run(_unpack_model(peer.conda_model, next(folder.glob("lib/python*"))))
        complete.touch()
    return python


async def _unpack_model(spec: str, library: Path) -> None:
    """spaCy's models are not pip's to install. conda-forge packs each as a `site-packages` folder."""
    [records] = await rattler.Gateway().query(["conda-forge"], ["noarch"], [spec], recursive=False)
    await download_and_extract(rattler.Client(), records[0].url, library, records[0].sha256)


def measure_peer(peer: Peer, job: Job, server: str) -> Result:
    """Run the workload in a new database on `server`, a superuser's connection string."""
    python = install(peer)
    files = [DEFAULT_MODEL.file, "config.json", "tokenizer*.json"]
    model = snapshot_download(DEFAULT_MODEL.name, revision=DEFAULT_MODEL.revision, allow_patterns=files)
    with _scratch_database(server) as url, tempfile.TemporaryDirectory(prefix="amber-peer-") as scratch:
        order = {"job": asdict(job), "site": asdict(Site(url, model, DEFAULT_MODEL.file, scratch))}
        subprocess.run(
            [python, "-m", peer.module],
            input=json.dumps(order).encode(),
            cwd=Path(__file__).parents[2],
            env=os.environ | _QUIET | {"MEM0_DIR": scratch},
            check=True,
        )
        return Result(**json.loads(Path(scratch, "result.json").read_text()))


@contextmanager
def _scratch_database(server: str) -> Iterator[str]:
    name = f"peer_{uuid4().hex}"
    settings = {key: value for key, value in conninfo_to_dict(server).items() if key not in ("dbname", "user")}
    with psycopg.connect(server, autocommit=True) as admin:
        admin.execute(sql.SQL("CREATE DATABASE {}").format(sql.Identifier(name)))
        try:
            yield f"postgresql://{admin.info.user}@/{name}?{urlencode(settings, safe='/')}"
        finally:
            admin.execute(sql.SQL("DROP DATABASE {} WITH (FORCE)").format(sql.Identifier(name)))
