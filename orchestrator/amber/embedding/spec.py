"""What identifies an embedding model: everything that its vectors depend on."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields
from functools import cached_property
from typing import Any, Self

from amber.errors import InvalidInput

POOLINGS = ("mean", "cls", "last", "max")
LONGEST_PASSAGE = 512  # Attention's cost grows with the square of it, and long passages blur.
TOKENIZER_FILE = "tokenizer.json"


@dataclass(frozen=True)
class ModelSpec:
    name: str  # a repository on the Hugging Face hub, or an absolute path to a folder
    dimensions: int
    file: str
    file_sha256: str
    tokenizer_sha256: str
    revision: str | None = None
    pooling: str = "mean"
    query_prefix: str = ""
    document_prefix: str = ""
    max_tokens: int = 256

    def __post_init__(self) -> None:
        if self.pooling not in POOLINGS:
            raise InvalidInput("invalid_model", f"Unknown pooling {self.pooling!r}.", f"Use one of {POOLINGS}.")
        if not 32 <= self.max_tokens <= LONGEST_PASSAGE:
            raise InvalidInput("invalid_model", "max_tokens is out of range.", f"Use 32 to {LONGEST_PASSAGE}.")
        if max(len(self.query_prefix.encode()), len(self.document_prefix.encode())) > self.max_tokens * 3 // 4:
            raise InvalidInput("invalid_model", "A prefix leaves too little room for text.", "Use a shorter one.")

    @cached_property
    def id(self) -> str:
        """Equal for two models exactly when they give the same vectors, wherever their files are kept."""
        facts = {key: value for key, value in asdict(self).items() if key not in ("name", "file", "revision")}
        return hashlib.sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()[:12]

    def to_json(self) -> dict[str, Any]:
        return {"id": self.id, **asdict(self)}

    @classmethod
    def from_json(cls, document: Mapping[str, Any]) -> Self:
        return cls(**{field.name: document[field.name] for field in fields(cls) if field.name in document})


DEFAULT_MODEL = ModelSpec(
    name="Xenova/all-MiniLM-L6-v2",
    revision="751bff37182d3f1213fa05d7196b954e230abad9",
    dimensions=384,
    file="onnx/model_quantized.onnx",
    file_sha256="afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
    tokenizer_sha256="da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
)
