"""Hindsight as its own server on loopback, with no LLM and no reranker, called over one kept-alive connection."""

import os
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any

import httpx
import psycopg2

from eval.peers.workload import K, Site, Turn, run_as_peer, spoken

HOST = "127.0.0.1"
START_SECONDS = 600

SETTINGS = {
    "LLM_PROVIDER": "none",
    "RERANKER_PROVIDER": "rrf",
    "ENABLE_RERANKING": "false",
    # With no LLM to extract entities, the graph channel costs time and lowers recall.
    "ENABLE_GRAPH_RETRIEVAL": "false",
    "QUERY_ANALYZER_LANGUAGES": "en",
    "EMBEDDINGS_PROVIDER": "onnx",
    # The default prefixes belong to another family of models.
    "EMBEDDINGS_ONNX_QUERY_PREFIX": "",
    "EMBEDDINGS_ONNX_PASSAGE_PREFIX": "",
    "EMBEDDINGS_ONNX_MAX_TOKENS": "256",
    "EMBEDDINGS_ONNX_CPU_MEM_ARENA": "true",
    "MCP_ENABLED": "false",
    "LOG_LEVEL": "error",
}

# Hindsight cuts an answer by tokens, not by count: this is room for `K` long turns.
RECALL = {"budget": "low", "max_tokens": 100 * K, "include": {"entities": None}}


class HindsightStore:
    def __init__(self, client: httpx.Client, database_url: str) -> None:
        self.client = client
        self.database_url = database_url
        self.serial = count()

    def save(self, space: str, turn: Turn) -> None:
        self.load(space, [turn])

    def load(self, space: str, turns: Sequence[Turn]) -> list[str]:
        ids = [str(next(self.serial)) for _ in turns]
        items = [
            {"content": spoken(turn), "timestamp": turn["at"], "metadata": {"id": turn_id}}
            for turn_id, turn in zip(ids, turns, strict=True)
        ]
        self._post(f"{space}/memories", {"items": items})
        return ids

    def settle(self) -> None:
        """Saves are synchronous, but queries should be planned with the statistics that autovacuum would gather."""
        with closing(psycopg2.connect(self.database_url)) as connection, connection:
            connection.cursor().execute("ANALYZE memory_units")

    def recall(self, space: str, query: str) -> list[str]:
        hits = self._post(f"{space}/memories/recall", {"query": query, **RECALL})["results"]
        return [hit["metadata"]["id"] for hit in hits[:K]]

    def _post(self, path: str, body: dict[str, Any]) -> Any:
        return self.client.post(f"/v1/default/banks/{path}", json=body).raise_for_status().json()


@contextmanager
def open_store(site: Site) -> Iterator[HindsightStore]:
    port = _free_port()
    settings = SETTINGS | {
        "DATABASE_URL": site.database_url,
        "EMBEDDINGS_ONNX_MODEL_PATH": str(Path(site.model_folder, site.model_file)),
        "EMBEDDINGS_ONNX_TOKENIZER_NAME_OR_PATH": site.model_folder,
    }
    with (
        subprocess.Popen(
            [Path(sys.executable).with_name("hindsight-api"), "--host", HOST, "--port", str(port)],
            env=os.environ | {f"HINDSIGHT_API_{name}": value for name, value in settings.items()},
            cwd=site.scratch,
            stdout=subprocess.DEVNULL,
        ) as server,
        httpx.Client(base_url=f"http://{HOST}:{port}", timeout=None, trust_env=False) as client,
    ):
        try:
            _wait_until_healthy(server, client)
            yield HindsightStore(client, site.database_url)
        finally:
            server.terminate()


def _free_port() -> int:
    with socket.create_server((HOST, 0)) as listener:
        return int(listener.getsockname()[1])


def _wait_until_healthy(server: subprocess.Popen[bytes], client: httpx.Client) -> None:
    deadline = time.monotonic() + START_SECONDS
    while server.poll() is None and time.monotonic() < deadline:
        with suppress(httpx.TransportError):
            if client.get("/health", timeout=5).is_success:
                return
        time.sleep(0.2)
    raise RuntimeError("Hindsight's server did not start")


if __name__ == "__main__":
    run_as_peer(open_store)
