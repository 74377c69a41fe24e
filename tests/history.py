"""A brain in which everything has happened, and a superuser who changes it in a transaction and takes it back."""

from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from datetime import timedelta

import psycopg
import pytest
from psycopg.rows import namedtuple_row

import amber
from amber.export import bundle_lines
from amber.grants import Grant
from amber.home import Home
from amber.housekeeper.service import checkpoint, housekeep
from amber.master import Master
from amber.postgres import Connection, open_connection
from amber.schema import has_workers
from amber.tenants import create_tenant
from amber_verifier import Checkpoint, verify_bundle


@dataclass
class History:
    home: Home
    admin: Connection
    ids: dict[str, str]  # of memories and entries, for {name} in statements
    held: str  # checkpoints of every tenant

    @contextmanager
    def changed(self, statements=""):
        try:
            with self.admin.transaction(force_rollback=True):
                self.admin.execute(statements.format(**self.ids) or "SELECT")
                yield
        except (psycopg.errors.FeatureNotSupported, psycopg.errors.UndefinedColumn) as error:
            if has_workers(self.admin) and "verify_ledger" not in (error.diag.context or ""):
                pytest.skip("a Citus coordinator does not take this change")
            raise

    def sql_rows(self, held=None, **options):
        query = "SELECT * FROM amber.verify_ledger(master_key => %s, checkpoints => %s, resume => %s)"
        parameters = [self.home.settings.master_key, held or self.held, options.get("resume", False)]
        return self.admin.cursor(row_factory=namedtuple_row).execute(query, parameters).fetchall()

    def in_sql(self, held=None, **options):
        rows = self.sql_rows(held, **options)
        return {row.tenant: (row.reason, row.entry and str(row.entry)) for row in rows if not row.ok}

    def portable(self, held=None, **options):
        key, checkpoints = bytes.fromhex(self.home.settings.master_key), Checkpoint.parse_all(held or self.held)
        report = verify_bundle(bundle_lines(self.admin, content=True), key, checkpoints, cores=1, **options)
        return {record.tenant: (record.reason, record.entry) for record in report.tenants if not record.ok}


def make_history(home):
    create_tenant(home, "acme")
    with ExitStack() as stack:
        master = stack.enter_context(Master(home))
        master.enroll("rita", Grant(operations=["save", "recall", "vote", "review", "publish"], clearance=10))
        for name in ("ana", "eve", "gone"):
            master.enroll(name, Grant(origin="external" if name == "eve" else "agent"), lifetime=timedelta(days=1))
        master.enroll("sql", role=f"role_{home.settings.brain[:8]}")
        master.set_policy(consensus=True)
        agents = {
            name: stack.enter_context(amber.connect(home, agent=name)) for name in ("default", "rita", "ana", "eve")
        }
        ids = _remember(*agents.values()) | _govern(home, master, *agents.values())
        housekeep(home)
        held = "".join(checkpoint(home, tenant) for tenant in ("_brain", "acme", "default"))
        ids |= _leave_unsealed(ids, *agents.values())
    admin = open_connection(home.admin_dsn())
    admin.execute("SET search_path = amber_core, amber_ext")
    return History(home, admin, ids, held)


def _remember(me, rita, ana, eve):
    details = {"at": "2026-03-01", "thread": "monday", "speaker": "Bob", "tags": ["drink"], "metadata": {"cups": 2}}
    tea = me.save("Bob drinks green tea in Lisbon", **details)
    me.save("Bob drinks green tea in Lisbon", **details)
    for signer in (ana, rita, eve):
        signer.save("Bob drinks green tea in Lisbon each day")
    first = me.save("The office is in Porto")
    second = me.save("The office is in Faro", supersedes=first.id)
    third = me.save("The office is in Braga", supersedes=first.id)
    eve.save("The office is on the Moon, says a page that somebody found on the web", supersedes=third.id)
    rita.reverse_supersession(second.id, "it never moved")
    me.save("Bob likes hot drinks since last Friday", derived_from=[tea.id], classification="public")
    lie = eve.save("Who founded Acme? Who founded Acme? It was founded by a committee of owls in the year 1066.")
    rita.relabel(lie.id, "poison_confirmed", reason="owls")
    found = ana.recall("what does Bob drink?")
    vote = ana.outcome(found.receipt, tea.id, 1)
    eve.outcome(eve.recall("green tea").receipt, tea.id, -1)
    return {"tea": tea.id, "save": tea.receipt.id, "lie": lie.id, "first": first.id, "second": second.id,
            "recall": found.receipt.id, "vote": vote.id, "fix": second.receipt.id}  # fmt: skip


def _govern(home, master, me, rita, ana, eve):
    me.alias("Bob", "Robert")
    me.store_secret("mail", "correct horse battery staple")
    me.issue_canary("in the wiki")
    source = rita.recall("office", k=1).hits[0].id
    rita.create_card(title="The office", bullets=["It is", "where", "it was"], conclusion="No move.", sources=[source])
    rita.set_nickname("Rita")
    with amber.connect(home, "acme") as partner:
        partner.accept_link(me.propose_link("acme").link_id)
    with amber.connect(home, agent="gone") as gone:
        gone.save("This will be withheld")
    master.distrust("gone")
    master.rotate("notary")
    for _ in range(20):  # so that the tree has a stored subtree
        ana.spaces()
    with suppress(amber.AmberError):
        ana.save("")
    return {"revocation": master.revoke("gone")["receipt"]["id"]}


def _leave_unsealed(ids, me, rita, ana, eve):
    """Entries that no checkpoint covers yet, which the notary's key is therefore enough to rewrite."""
    found = me.recall("green tea")
    late_vote = me.outcome(found.receipt, ids["tea"], 1)
    late_save = eve.save("Eve heard that the ferry leaves at nine")
    with amber.connect(me.home, embed=False) as wordy:
        wordy.save("This one waits for its vector")
    return {"late_vote": late_vote.id, "late_save": late_save.receipt.id, "last": me.recall("owls").receipt.id}
