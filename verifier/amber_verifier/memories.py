"""Replays what entries did to memories: saves, vectors, labels and corrections."""

from collections.abc import Iterator
from dataclasses import dataclass

from amber_verifier.crypto import NO_HASH
from amber_verifier.entries import Json, Request
from amber_verifier.identities import CLASSES, ORIGINS, Identity
from amber_verifier.labels import LABELS, label_hash
from amber_verifier.spill import Spill

# The entry that gave them, the model, how many, and their digest.
Vectors = tuple[str, str, int, str]


@dataclass(slots=True)
class Memory:
    entry: str
    item: int
    content: str
    space: str
    writer: str
    origin: str
    classification: str
    saved_at: int
    derived_from: list[str]
    vectors: list[Vectors]
    model_era: int  # how often the tenant's model had changed when it last got vectors
    label: str = ""
    label_hash: str = NO_HASH
    successor: str = ""
    repeats: int = 0


class Memories:
    def __init__(self) -> None:
        self._stored = Spill()
        self._touched: dict[str, Memory] = {}  # by the entry in hand
        self.occurrences = Spill()
        self.model_era = 0

    def __iter__(self) -> Iterator[tuple[str, Memory]]:
        return ((id, Memory(*fields)) for id, fields in self._stored.items())

    def close(self) -> None:
        self._stored.close()
        self.occurrences.close()

    def find(self, request: Request, id: str, reason: str) -> Memory:
        """A memory that the entry names. Changes to it last once `keep` is called."""
        if id not in self._touched:
            fields = self._stored.get(id)
            if fields is None:
                raise request.fault(reason, "it names a memory that no earlier entry saved", id)
            self._touched[id] = Memory(*fields)
        return self._touched[id]

    def keep(self) -> None:
        for id, m in self._touched.items():
            fixed = (
                m.entry,
                m.item,
                m.content,
                m.space,
                m.writer,
                m.origin,
                m.classification,
                m.saved_at,
                m.derived_from,
            )
            self._stored.put(id, (*fixed, m.vectors, m.model_era, m.label, m.label_hash, m.successor, m.repeats))
        self._touched.clear()

    def save(self, request: Request, effect: Json, writer: Identity) -> None:
        items, facts = request.body["items"], effect["memories"]
        if len(items) != len(facts):
            raise request.fault("bad_memory", "the verdict does not have one fact for each item")
        edges = list(reversed(effect.get("supersessions", ())))
        for n, (item, fact) in enumerate(zip(items, facts, strict=True)):
            if "refused" in fact:
                continue
            memory = self._draft(request, writer, n, item, fact)
            if "repeat" in fact:
                self._repeat(request, fact["id"], memory)
                continue
            if len(fact["id"]) != 36 or fact["id"] in self._touched or self._stored.get(fact["id"]):
                raise request.fault("bad_memory", "a new memory's id is not new", fact["id"])
            if item.get("supersedes") is not None:
                self._supersede(request, writer, item["supersedes"], fact, memory, edges.pop() if edges else {})
            self._touched[fact["id"]] = memory
        if edges:
            raise request.fault("bad_supersession", "the writer did not ask for that correction")
        self.label(request, effect, writer)
        for fact in facts:
            if "refused" not in fact and not self._touched[fact["id"]].label:
                raise request.fault("bad_label", "a new memory has no label", fact["id"])

    def _draft(self, request: Request, writer: Identity, n: int, item: Json, fact: Json) -> Memory:
        space, origin, classification = item.get("space") or "default", fact["origin"], fact["classification"]
        if not writer.covers(space) or (space[0] == "_" and writer.name != "master"):
            raise request.fault("bad_memory", f"{writer.name} was not granted that space", fact["id"])
        most_trust = min(ORIGINS[writer.origin], ORIGINS[item.get("origin") or "operator"])
        least_class = CLASSES[item.get("classification") or "public"]
        derived_from = item.get("derived_from") or []
        for id in derived_from:
            source = self.find(request, id, "bad_memory")
            most_trust = min(most_trust, ORIGINS[source.origin])
            least_class = max(least_class, CLASSES[source.classification])
        if ORIGINS[origin] > most_trust or CLASSES[classification] < least_class:
            raise request.fault("bad_memory", "its origin is above, or its class below, what it came from", fact["id"])
        vectors = [_vectors(request, item)] if item.get("vector") is not None else []
        return Memory(
            request.id, n, item["content"], space, writer.name, origin, classification, request.time, derived_from,
            vectors, self.model_era,
        )  # fmt: skip

    def _repeat(self, request: Request, id: str, draft: Memory) -> None:
        first = self.find(request, id, "bad_memory")
        if (first.writer, first.space) != (draft.writer, draft.space):
            raise request.fault("bad_memory", "it repeats a memory of another writer or space", id)
        first.repeats += 1
        self.occurrences.put(f"{request.id} {draft.item}", (id, draft.content))

    def _supersede(self, request: Request, writer: Identity, named: str, fact: Json, new: Memory, edge: Json) -> None:
        id, old = named, self.find(request, named, "bad_supersession")
        if edge.get("new") != fact["id"] or old.space != new.space:
            raise request.fault("bad_supersession", "the correction is unrecorded, or crosses spaces", fact["id"])
        if (edge["state"], edge["old"]) == ("dispute", named):
            return
        while True:
            if not writer.can_read(old.space, old.classification) or ORIGINS[new.origin] < ORIGINS[old.origin]:
                raise request.fault(
                    "bad_supersession", f"{writer.name} lacked the standing to correct {id}", fact["id"]
                )
            if not old.successor:
                break
            id, old = old.successor, self.find(request, old.successor, "bad_supersession")
        if (edge["state"], edge["old"], fact["label"]) != ("effective", id, "unverified"):
            raise request.fault("bad_supersession", "it does not continue its line, or is not clean", fact["id"])
        old.successor = fact["id"]

    def reverse(self, request: Request, effect: Json, reviewer: Identity) -> None:
        (edge,) = effect["supersessions"]
        old = self.find(request, edge["old"], "bad_supersession")
        asked = old.successor == edge["new"] == request.body["memory"] and edge["state"] == "reversed"
        if not asked or not reviewer.can_read(old.space, old.classification):
            raise request.fault("bad_supersession", "the reviewer could not reverse that correction", edge["new"])
        old.successor = ""

    def embed(self, request: Request) -> None:
        for item in request.body["items"]:
            memory = self.find(request, item["memory"], "bad_memory")
            memory.vectors.append(_vectors(request, item))
            memory.model_era = self.model_era

    def label(self, request: Request, effect: Json, sender: Identity) -> None:
        for fact in effect.get("labels", ()):
            id, label = fact["memory"], fact["label"]
            memory = self.find(request, id, "bad_label")
            if problem := _label_problem(request, effect, sender, memory, label):
                raise request.fault("bad_label", problem, id)
            memory.label, memory.label_hash = (
                label,
                label_hash(id, memory.content, request.id, memory.label_hash, label),
            )
            if fact["hash"] != memory.label_hash:
                raise request.fault("bad_label", "the label does not extend the memory's chain", id)


def _vectors(request: Request, item: Json) -> Vectors:
    return request.id, request.body["model"], item.get("passages") or 1, item["vector"]


def _label_problem(request: Request, effect: Json, sender: Identity, memory: Memory, label: str) -> str | None:
    if not memory.label:
        return None if label == effect["memories"][memory.item]["label"] else "its first label is not the one stated"
    if request.operation == "relabel":
        in_reach = sender.origin != "external" or memory.origin == "external"
        allowed = label in LABELS and in_reach and sender.can_read(memory.space, memory.classification)
        return None if allowed else f"{sender.name} could not review that memory"
    if LABELS[label] <= LABELS[memory.label]:
        return f"only a reviewer can go from {memory.label} to {label}"
    whose = {"save": sender.name, "distrust": request.body.get("identity")}.get(request.operation, memory.writer)
    return None if whose == memory.writer else "it lowers the label of another writer's memory"
