"""Certificates and grants, as the master's entries leave them."""

from dataclasses import dataclass, field

from amber_verifier.entries import Json, Request

# Each rises: more trusted, more sensitive.
ORIGINS = {"external": 0, "agent": 1, "operator": 2}
CLASSES = {"public": 0, "internal": 1, "confidential": 2, "restricted": 3}

RESERVED = ("master", "notary", "housekeeper")
GRANTABLE = {"save", "recall", "vote", "review", "publish", "link", "audit"}


@dataclass(slots=True)
class Identity:
    name: str
    epoch: int = 0
    key: bytes = b""
    expires: int | None = None  # in microseconds
    revoked: bool = False
    login: str | None = None
    certificate: str | None = None
    grant: str | None = None
    rights: list[str] = field(default_factory=list)
    spaces: list[str] = field(default_factory=list)
    clearance: int = 1
    classification: str = "public"
    origin: str = "external"

    def covers(self, space: str) -> bool:
        if "*" in self.spaces or space in self.spaces:
            return True
        return any(granted.endswith("*") and space.startswith(granted[:-1]) for granted in self.spaces)

    def can_read(self, space: str, classification: str) -> bool:
        reads = "recall" in self.rights or "review" in self.rights
        return reads and CLASSES[classification] <= CLASSES[self.classification] and self.covers(space)


def master_identity(key: bytes) -> Identity:
    rights = ["master", "save", "audit"]
    return Identity("master", 0, key, rights=rights, spaces=["*"], classification="restricted", origin="operator")


def certify(identities: dict[str, Identity], request: Request, name: str, epoch: int) -> Identity:
    body = request.body
    identity = identities.get(name) or Identity(name, rights=[name] if name in RESERVED else [])
    expires, login = body.get("expires"), body.get("login")
    if name == "master" or (name in RESERVED and (expires, login) != (None, None)):
        raise request.fault("bad_certificate", f"{name} cannot have such a certificate")
    if epoch != identity.epoch + 1:
        raise request.fault("bad_certificate", f"epoch {epoch} of {name} does not follow {identity.epoch}")
    identity.epoch, identity.key, identity.revoked = epoch, bytes.fromhex(body["public_key"]), False
    identity.expires, identity.login = None if expires is None else expires * 1_000_000, login
    identity.certificate = request.id
    identities[name] = identity
    if body.get("grant") is not None:
        give_grant(identity, request, body["grant"])
    _check_custody(identity, request)
    return identity


def give_grant(identity: Identity, request: Request, grant: Json) -> None:
    reached = list(CLASSES)[min((grant["clearance"] - 1) // 3, 3)]
    classification = grant.get("classification") or reached
    if identity.name in RESERVED or CLASSES[classification] > CLASSES[reached] or set(grant["operations"]) - GRANTABLE:
        raise request.fault("bad_certificate", f"{identity.name} cannot have such a grant")
    identity.grant, identity.rights, identity.spaces = request.id, grant["operations"], grant["spaces"]
    identity.clearance, identity.classification, identity.origin = grant["clearance"], classification, grant["origin"]
    _check_custody(identity, request)


def _check_custody(identity: Identity, request: Request) -> None:
    if identity.login is not None and "review" in identity.rights:
        raise request.fault("bad_certificate", f"the database holds the key of the reviewer {identity.name}")
