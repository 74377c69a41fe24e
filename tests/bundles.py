"""A brain in which something of every kind has happened, and ways to change its bundle."""

import io
import json
import time
from dataclasses import dataclass
from functools import cached_property

from nacl.signing import SigningKey

import amber
from amber.client.envelope import Payload, digest, prefixed, sign_request
from amber.export import write_bundle
from amber.grants import Grant
from amber.home import Home
from amber.housekeeper.service import checkpoint, housekeep
from amber.master import Master
from amber.postgres import open_connection, value
from amber.tenants import create_tenant
from amber_verifier import Checkpoint, verify_bundle
from amber_verifier.entries import entry_id

AWKWARD = "Bob drinks\tgreen \\tea\r\nand 绿茶 \\\\n"
DETAILS = {
    "summary": "marmalade summary",
    "metadata": {"hundred": 1e2, "nothing": None, "list": [1.10, "marmalade\n"]},
    "at": "2026-03-01T23:30:00.25-08:00",
    "tags": ["marmalade"],
    "thread": "marmalade thread",
    "speaker": "Marmalade",
    "entities": ["Marmalade"],
}


def master_key(home):
    return bytes.fromhex(home.settings.master_key)


def export(home, content=True):
    file = io.BytesIO()
    write_bundle(home.admin_dsn() if content else home.dsn("auditor"), file, content=content)
    return io.BytesIO(file.getvalue()).readlines()


def verify(home, *notes, lines=None, **options):
    return verify_bundle(lines or export(home), master_key(home), [Checkpoint.parse(note) for note in notes], **options)


def faults(report):
    return {tenant.tenant: tenant.reason for tenant in report.tenants if not tenant.ok}


@dataclass
class Story:
    home: Home
    ids: dict
    receipt: dict
    early: str
    final: str

    @cached_property
    def lines(self):
        return export(self.home)

    def fault(self, lines, *notes, **options):
        return next((it for it in verify(self.home, *notes, lines=lines, **options).tenants if not it.ok), None)

    def last(self, kind):
        """The number of the default tenant's last line of this kind."""
        end = self.lines.index(b"tenant\tother\n")
        return max(n for n, line in enumerate(self.lines[:end]) if line.startswith(kind + b"\t"))

    def with_entry(self, identity, operation, body, effect, **verdict_fields):
        """The bundle with one more entry, such as a holder of the sender's and the notary's keys could make.

        `effect` may be a function of the entry's id. Returns the lines and that id.
        """
        key = self.home.keys.load_key("default", identity)
        request = sign_request(self.home.settings.brain, "default", key, operation, Payload(body))
        id = entry_id(request.envelope.encode())
        secret, epoch, policy, grant = self._authority(identity)
        verdict = {
            "format": 1,
            "rules": 1,
            "request": digest("request", request.signature + request.envelope.encode()),
            "time": time.time_ns() // 1000,
            "notary": epoch,
            "grant": grant,
            "policy": policy,
            "effect": effect(id) if callable(effect) else effect,
        } | verdict_fields
        written = json.dumps(verdict)
        signature = SigningKey(secret[:32]).sign(prefixed("verdict", written.encode())).signature
        columns = [id, identity, operation, "", str(verdict["time"]), request.signature.hex(), signature.hex()]
        line = "\t".join(["entry", "", "", *columns, request.envelope, request.body, written]).encode() + b"\n"
        after = self.last(b"entry") + 1
        return [*self.lines[:after], line, *self.lines[after:]], id

    def _authority(self, identity):
        query = """SELECT secret_key, epoch, policy_entry::text, (
                       SELECT grant_entry::text FROM amber_core.identity WHERE tenant = 'default' AND name = %s)
                   FROM amber_core.held_key JOIN amber_core.identity USING (tenant)
                   JOIN amber_core.tenant USING (tenant)
                   WHERE tenant = 'default' AND identity = 'notary' AND name = 'notary'"""
        with open_connection(self.home.admin_dsn()) as connection:
            return connection.execute(query, [identity]).fetchone()

    def next_label(self, memory, label, entry):
        """A label fact with the right hash."""
        query = """SELECT uuid_send(id) || digest || uuid_send(%s::uuid) || hash
                   FROM amber_core.memory m JOIN amber_core.label_event l ON l.tenant = m.tenant AND l.memory = m.id
                   WHERE m.tenant = 'default' AND id = %s ORDER BY n DESC LIMIT 1"""
        with open_connection(self.home.admin_dsn()) as connection:
            start = value(connection, query, entry, memory)
        return {"memory": memory, "label": label, "hash": digest("label", start + label.encode())}


def tell_story(home):
    create_tenant(home, "other")
    with Master(home) as master:
        master.enroll("ana", Grant(operations=["save", "recall", "vote", "review"], spaces=["default", "team-*"]))
        master.enroll("web", Grant(origin="external"))
        master.enroll("gone", Grant())
        master.enroll("liar", Grant())
        master.revoke("gone")
        master.set_policy(consensus=True)
        early = checkpoint(home)
        master.rotate("notary")
        master.rotate("housekeeper")
        with (
            amber.connect(home) as bob,
            amber.connect(home, agent="ana", embed=False) as ana,
            amber.connect(home, agent="web") as web,
            amber.connect(home, agent="liar") as liar,
        ):
            ids = {"tea": bob.save(AWKWARD, **DETAILS).id}
            bob.save(AWKWARD, **DETAILS)
            ids["old"] = bob.save("The marmalade meeting is on Monday").id
            ids["new"] = bob.save("The marmalade meeting is on Tuesday", supersedes=ids["old"]).id
            ids["undone"] = bob.save("The marmalade meeting is off", supersedes=ids["old"]).id
            ana.reverse_supersession(ids["undone"], reason="marmalade reason")
            ids["dispute"] = web.save("The marmalade meeting is on Sunday", supersedes=ids["new"]).id
            ids["derived"] = ana.save("Bob drinks green tea daily", derived_from=[ids["tea"]]).id
            ids["long"] = bob.save(" ".join(f"Marmalade jar {n} is on the shelf." for n in range(90))).id
            ids["lie"] = liar.save("Bob drinks green tea").id
            ids["poison"] = bob.save("Marmalade cures everything").id
            ana.relabel(ids["poison"], "poison_confirmed", reason="marmalade does not")
            bob.save_many([{"text": "Marmalade in a batch"}, {"text": ""}], skip_refused=True)
            for voter, vote in [(ana, 1), (ana, 1), (ana, 1), (web, -1), (liar, 1), (bob, 1)]:
                found = voter.recall("marmalade: what does Bob drink?")
                voter.outcome(found.receipt, ids["tea"], vote)
                housekeep(home, ["default"])
            master.call("distrust", {"identity": "liar", "since": "2020-01-01T00:00:00+02:00"})
            try:
                web.relabel(ids["poison"], "supported", reason="refused")
            except amber.AmberError:
                housekeep(home)
    return Story(home, ids, found.receipt, early, checkpoint(home))
