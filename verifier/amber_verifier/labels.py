"""Who may give which label. The notary's key lies in the database, so it can lower trust and never restore it."""

from collections.abc import Container

from amber_verifier.crypto import digest, uuid_bytes
from amber_verifier.entries import Json, Request
from amber_verifier.identities import Identity

# From most trusted to least.
_NAMES = (
    "supported",
    "poison_refuted",
    "unverified",
    "disputed",
    "poison_suspect",
    "poison_likely",
    "poison_confirmed",
)
LABELS = {name: rank for rank, name in enumerate(_NAMES)}
BY_RULE = ("disputed", "poison_suspect", "poison_likely")


def label_hash(memory: str, content: str, entry: str, previous: str, label: str) -> str:
    return digest(b"label", uuid_bytes(memory + content + entry + previous) + label.encode()).hex()


def check_label_givers(request: Request, effect: Json, sender: Identity, distrusted: Container[str]) -> None:
    """What can be told from the entry alone."""
    if request.operation == "relabel":
        body = request.body
        if sender.name in distrusted:
            raise request.fault("bad_label", f"{sender.name} is distrusted, and may not review")
        signed_for = {body["memory"], *(body.get("also") or ())}
        for fact in effect["labels"]:
            if fact["memory"] not in signed_for or fact["label"] != body["label"]:
                raise request.fault("bad_label", "the reviewer did not sign for that label", fact["memory"])
        return
    new = {fact.get("id") for fact in effect["memories"] if "repeat" not in fact} if request.operation == "save" else ()
    for fact in effect["labels"]:
        if fact["label"] not in BY_RULE and not (fact["label"] == "unverified" and fact["memory"] in new):
            raise request.fault("bad_label", f"only a reviewer can give the label {fact['label']}", fact["memory"])
