"""Which text gets a vector, and the vectors that callers bring."""

import re
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from amber.errors import InvalidInput

if TYPE_CHECKING:
    from numpy.typing import NDArray

LONGEST = 51_000
UNFIT = re.compile("[\0\ud800-\udfff]")


def embeddable(text: object) -> bool:
    """No time is spent on text that the database is going to refuse."""
    return isinstance(text, str) and len(text) <= LONGEST and bool(text.strip()) and not UNFIT.search(text)


def document_of(item: Mapping[str, Any]) -> str:
    """What a memory's vectors stand for. The housekeeper embeds, and audits, the same."""
    return "\n".join(part for part in (item.get("summary"), item.get("text")) if part and isinstance(part, str))


def unit_vectors(given: Any, dimensions: int) -> "NDArray[Any]":
    """One vector, or one for each passage, scaled to length 1."""
    import numpy

    try:
        vectors = numpy.array(given, dtype=numpy.float32, ndmin=2)
        lengths = numpy.linalg.norm(vectors, axis=1, keepdims=True)
        if vectors.shape[1:] == (dimensions,) and numpy.isfinite(lengths).all() and lengths.all():
            scaled: NDArray[Any] = vectors / lengths
            return scaled
    except (TypeError, ValueError):
        pass
    message = f"the vector cannot be used: it must be {dimensions} finite numbers, not all zero"
    raise InvalidInput("bad_vector", message, "Send vectors from the tenant's model, or none.")
