"""Running a sentence model.

Each passage runs alone, on one core. A quantised model scales its activations over the whole batch, so batching
would make a text's vector depend on its batch mates, and nobody could audit it. Cores share the passages instead.
"""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import accumulate

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

from amber.embedding import files, passages
from amber.embedding.passages import Tokens
from amber.embedding.spec import TOKENIZER_FILE, ModelSpec
from amber.errors import InvalidInput

Vectors = NDArray[np.float32]

MOST_THREADS = 8
POOL: dict[str, Callable[[Vectors], Vectors]] = {
    "mean": lambda states: states.sum(axis=0),  # The same direction as the mean.
    "cls": lambda states: states[0],
    "last": lambda states: states[-1],
    "max": lambda states: states.max(axis=0),
}


class Embedder:
    """Safe to share between threads."""

    def __init__(self, spec: ModelSpec) -> None:
        self.spec = spec
        tokenizer_file = files.checked(spec, TOKENIZER_FILE, spec.tokenizer_sha256)
        with ThreadPoolExecutor(1) as pool:  # Both release the interpreter's lock, and every shell command waits here.
            tokenizer = pool.submit(lambda: Tokenizer.from_file(str(tokenizer_file)).compile())
            self._session = _open_session(str(files.checked(spec, spec.file, spec.file_sha256)))
        self._tokenizer = tokenizer.result()
        self._inputs = {given.name for given in self._session.get_inputs()}
        outputs = [output.name for output in self._session.get_outputs()]
        self._output = ["sentence_embedding"] if "sentence_embedding" in outputs else outputs[:1]
        self._opening, self._closing = self._special_tokens()
        self._room = spec.max_tokens - len(self._opening) - len(self._closing)

    def embed_query(self, text: str) -> Vectors:
        """One unit vector. A query longer than the model reads is the mean of its passages."""
        parts = self._passages(text, self.spec.query_prefix)
        return self._run(parts[0]) if len(parts) == 1 else _unit(np.sum(self._run_all(parts), axis=0))

    def embed_documents(self, texts: Sequence[str]) -> list[Vectors]:
        """For each text, one row for each of its passages: a unit vector."""
        documents = [self._passages(text, self.spec.document_prefix) for text in texts]
        vectors = self._run_all([part for parts in documents for part in parts])
        ends = accumulate(map(len, documents))
        return [np.array(vectors[end - len(parts) : end]) for parts, end in zip(documents, ends, strict=True)]

    def _passages(self, text: str, prefix: str) -> list[Tokens]:
        lead = self._tokenize(prefix.rstrip()) if prefix else []
        gap = prefix[len(prefix.rstrip()) :]
        parts = passages.split(gap + text, self._tokenize, self._room - len(lead))
        return [[*self._opening, *lead, *part, *self._closing] for part in parts]

    def _tokenize(self, text: str) -> Tokens:
        try:
            # A user who writes "[SEP]" means those five characters.
            return self._tokenizer.encode(
                text, add_special_tokens=False, encode_special_tokens=True, padding=None, truncation=None
            ).ids
        except (UnicodeError, TypeError) as error:
            raise InvalidInput(
                "invalid_text", "Only valid Unicode text can be embedded.", "Remove any half of a surrogate pair."
            ) from error

    def _special_tokens(self) -> tuple[Tokens, Tokens]:
        """What the tokenizer puts before and after a text, such as [CLS] and [SEP]."""
        bare = self._tokenize("a")
        framed = self._tokenizer.encode("a", padding=None, truncation=None).ids
        start = framed.index(bare[0])
        return framed[:start], framed[start + len(bare) :]

    def _run_all(self, parts: list[Tokens]) -> list[Vectors]:
        threads = min(len(parts), os.cpu_count() or 1, MOST_THREADS)
        if threads <= 1:
            return [self._run(part) for part in parts]
        with ThreadPoolExecutor(threads) as pool:
            return list(pool.map(self._run, parts))

    def _run(self, tokens: Tokens) -> Vectors:
        ids = np.array([tokens or [0]], dtype=np.int64)
        feed = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        if "position_ids" in self._inputs:
            feed["position_ids"] = np.arange(ids.size, dtype=np.int64)[None]
        states = self._session.run(self._output, {name: feed[name] for name in self._inputs})[0][0]
        states = states.astype(np.float32, copy=False)
        return _unit(states if states.ndim == 1 else POOL[self.spec.pooling](states))


def _open_session(path: str) -> onnxruntime.InferenceSession:
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    # A second thread saves a third on an idle machine, but triples the time when the database has the other core.
    options.intra_op_num_threads = 1
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])


def _unit(vector: Vectors) -> Vectors:
    unit: Vectors = vector / (np.sqrt(vector @ vector) or np.float32(1))
    return unit
