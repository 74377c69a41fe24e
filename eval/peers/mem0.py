"""mem0 as a library in the caller's process, on pgvector, storing each turn as it is (`infer=False`)."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import onnxruntime
import psycopg
from mem0 import Memory
from tokenizers import Tokenizer

from eval.peers.workload import K, Site, Turn, run_as_peer, spoken


class Embedder:
    """The graph that Amber runs, run in the same way, so that the model costs both the same."""

    def __init__(self, site: Site) -> None:
        self.tokenizer = Tokenizer.from_file(str(Path(site.model_folder, "tokenizer.json"))).compile()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self.session = onnxruntime.InferenceSession(Path(site.model_folder, site.model_file), options)

    def embed(self, text: str, memory_action: str | None = None) -> list[float]:
        ids = np.array([self.tokenizer.encode(text, padding=None, truncation=None).ids])
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        mean = self.session.run(None, inputs)[0][0].mean(axis=0)
        vector: list[float] = (mean / np.linalg.norm(mean)).tolist()
        return vector

    def embed_batch(self, texts: Sequence[str], memory_action: str | None = None) -> list[list[float]]:
        return [self.embed(text) for text in texts]


class Mem0Store:
    def __init__(self, memory: Memory, database_url: str) -> None:
        self.memory = memory
        self.database_url = database_url

    def save(self, space: str, turn: Turn) -> None:
        self.load(space, [turn])

    def load(self, space: str, turns: Sequence[Turn]) -> list[str]:
        messages = [{"role": "user", "content": spoken(turn)} for turn in turns]
        return [added["id"] for added in self.memory.add(messages, user_id=space, infer=False)["results"]]

    def settle(self) -> None:
        """mem0 defers nothing, but its queries should be planned with the statistics that autovacuum would gather."""
        with psycopg.connect(self.database_url, autocommit=True) as connection:
            connection.execute("ANALYZE mem0")

    def recall(self, space: str, query: str) -> list[str]:
        return [hit["id"] for hit in self.memory.search(query, top_k=K, filters={"user_id": space})["results"]]


@contextmanager
def open_store(site: Site) -> Iterator[Mem0Store]:
    if not find_spec("spacy"):
        # The plain install is meant to lack it.
        logging.getLogger("mem0.utils.spacy_models").setLevel(logging.ERROR)
    never_called = {"provider": "openai", "config": {"api_key": "unused"}}
    pgvector = {"connection_string": site.database_url, "embedding_model_dims": 384, "hnsw": True}
    settings = {
        "vector_store": {"provider": "pgvector", "config": pgvector},
        "llm": never_called,
        "embedder": never_called,
    }
    with Memory.from_config(settings) as memory:
        memory.embedding_model = Embedder(site)
        yield Mem0Store(memory, site.database_url)


if __name__ == "__main__":
    run_as_peer(open_store)
