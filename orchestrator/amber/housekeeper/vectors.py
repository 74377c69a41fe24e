"""Embeds the memories that wait for vectors: those saved without, and all of them after a change of model."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from amber import embedding
from amber.client.envelope import Payload
from amber.client.vectors import document_of
from amber.housekeeper.keeper import Keeper

if TYPE_CHECKING:
    from numpy.typing import NDArray

Embedded = tuple[dict[str, Any], "NDArray[Any]"]


def embed_backlog(keeper: Keeper) -> int:
    if not keeper.value("SELECT amber.has_unembedded(%s)", keeper.tenant):
        return 0
    embedding.load(keeper.model)  # without the model, fail before anything is written
    read = keeper.call("read_texts")
    attach(keeper, read["model"]["id"], embed(read))
    return len(read["memories"])


def embed(read: dict[str, Any]) -> list[Embedded]:
    """Each memory in an answer to read_texts, with its vectors under the model that the answer names."""
    embedder = embedding.load(embedding.ModelSpec.from_json(read["model"]))
    vectors = embedder.embed_documents([document_of(memory) for memory in read["memories"]])
    return list(zip(read["memories"], vectors, strict=True))


def attach(keeper: Keeper, model: str, embedded: Sequence[Embedded], *, audit: bool | None = None) -> None:
    if not embedded:
        return
    payload = Payload.of({"model": model, "audit": audit, "items": []})
    for memory, vectors in embedded:
        digest = payload.attach_vectors(vectors, bytes.fromhex(memory["salt"]))
        payload.fields["items"].append({"memory": memory["id"], "vector": digest, "passages": len(vectors)})
    keeper.send("embed", lambda: payload)
