"""Text to vectors, with an ONNX sentence model. Importing this package loads no model and no numerical library."""

import os
import threading
from typing import TYPE_CHECKING

from amber.embedding.resolve import resolve_model
from amber.embedding.spec import DEFAULT_MODEL, ModelSpec

if TYPE_CHECKING:
    from amber.embedding.embedder import Embedder

__all__ = ["DEFAULT_MODEL", "Embedder", "ModelSpec", "load", "resolve_model"]

# Both libraries report to their makers unless told otherwise before they are imported.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")

_loaded: dict[ModelSpec, "Embedder"] = {}
_loading = threading.Lock()


def load(spec: ModelSpec = DEFAULT_MODEL) -> "Embedder":
    """The process's one embedder for this model, downloaded first if it is not on this machine."""
    if spec not in _loaded:
        with _loading:
            if spec not in _loaded:
                from amber.embedding.embedder import Embedder

                _loaded[spec] = Embedder(spec)
    return _loaded[spec]
