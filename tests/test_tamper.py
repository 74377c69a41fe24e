"""What a superuser can do, and what both verifiers then say."""

import random

import psycopg
import pytest
from psycopg import sql

from amber.postgres import value
from tests.history import make_history

OURS = "tenant = 'default'"


@pytest.fixture(scope="module")
def history(new_brain):
    made = make_history(new_brain())
    yield made
    made.admin.close()


def forge(entry, verdict):
    """Rewrite a verdict, given as `v`, and sign it with the notary's key."""
    return f"""
        UPDATE entry SET verdict = (SELECT ({verdict})::text FROM (SELECT verdict::jsonb) old (v))
        WHERE id = '{{{entry}}}';
        UPDATE entry SET notary_signature = sign_as(tenant, 'notary', 'verdict', verdict) WHERE id = '{{{entry}}}';"""


def at(*path):
    return f"ARRAY{list(path)}"


def drop(entry):
    """Remove an entry and close the gap that it leaves."""
    return f"""
        UPDATE leaf SET index = -index WHERE {OURS} AND index > (SELECT index FROM leaf WHERE entry = '{{{entry}}}');
        DELETE FROM leaf WHERE entry = '{{{entry}}}';
        UPDATE leaf SET index = -index - 1 WHERE index < 0;
        DELETE FROM entry WHERE id = '{{{entry}}}';"""


def wipe(condition, *tables):
    return "".join(f"DELETE FROM {table} WHERE {condition};" for table in tables)


CUT_THE_TAIL = f"""
    DELETE FROM entry WHERE id IN (SELECT entry FROM unsealed UNION SELECT entry FROM leaf WHERE {OURS} AND index > 12);
    DELETE FROM leaf WHERE {OURS} AND index > 12; DELETE FROM unsealed;"""
CLEAR_A_LABEL = forge(
    "last",
    f"""jsonb_set(v, {at("effect", "labels")}, jsonb_build_array(append_label(jsonb_populate_record(null::request,
        (SELECT jsonb_build_object('tenant', tenant, 'entry', '{{last}}', 'secret', secret) FROM tenant WHERE {OURS})),
        '{{lie}}', 'unverified', null)))""",
)
SWAP_TWO = f"""
    UPDATE leaf SET index = -index WHERE {OURS} AND index IN (5, 6);
    UPDATE leaf SET index = 11 + index WHERE index < 0"""
INSERT_AN_ENTRY = """
    INSERT INTO entry SELECT decided_at, entry_id(envelope || ' '), tenant, identity, operation, refusal,
        envelope || ' ', signature, body, verdict, notary_signature FROM entry WHERE id = '{last}';"""

# What is done, and the reason and entry that both must name.
MATRIX = {
    "edit a body": ("UPDATE entry SET body = body || ' ' WHERE id = '{save}'", "body_mismatch", "save"),
    "edit a verdict": ("UPDATE entry SET verdict = verdict || ' ' WHERE id = '{save}'", "bad_verdict", "save"),
    "edit a signature": ("UPDATE entry SET signature = '' WHERE id = '{save}'", "bad_signature", "save"),
    "mangle a grant": (
        "UPDATE entry SET body = '[' WHERE id = '{revocation}'", "body_mismatch", "revocation"),
    "delete an entry": ("DELETE FROM entry WHERE id = '{recall}'", "entry_missing", "recall"),
    "delete a save, leaving no gap": (drop("save"), "bad_memory", ...),
    "insert an entry": (INSERT_AN_ENTRY, "entry_unlisted", ...),
    "insert and queue an entry": (
        INSERT_AN_ENTRY
        + "INSERT INTO unsealed SELECT 9e18, entry_id(envelope || ' '), tenant FROM entry WHERE id = '{last}'",
        "bad_signature", ...),
    "repeat an entry": ("INSERT INTO unsealed VALUES (9e18, '{save}', 'default')", "entry_duplicated", "save"),
    "reorder entries": (SWAP_TWO, "log_forked", None),
    "edit a text": ("UPDATE memory SET text = 'Bob drinks gin' WHERE id = '{tea}'", "content_mismatch", "save"),
    "edit a vector": ("UPDATE passage SET vector = vector + vector WHERE memory = '{tea}'", "vector_mismatch", "save"),
    "edit metadata": (
        "UPDATE memory SET details = replace(details::text, '2}}', '3}}')::json WHERE id = '{tea}'",
        "content_mismatch", "save"),
    "edit the metadata that filters use": (
        "UPDATE standing SET metadata = '{{}}' WHERE id = '{tea}'", "standing_mismatch", "save"),
    "edit a label": ("UPDATE standing SET label = 'supported' WHERE id = '{tea}'", "label_mismatch", "save"),
    "edit a weight": ("UPDATE standing SET weight = 3000 WHERE id = '{tea}'", "weight_mismatch", "save"),
    "forget a weight's chain": (
        "DELETE FROM transition; UPDATE standing SET weight = 1000 WHERE id = '{tea}'", "weight_mismatch", ...),
    "hide a memory behind another": (
        "UPDATE standing SET successor = '{lie}' WHERE id = '{tea}'", "supersession_mismatch", "save"),
    "delete a memory": (
        wipe("id = '{tea}'", "memory", "standing") + wipe("memory = '{tea}'", "passage", "occurrence", "label_event"),
        "memory_missing", "save"),
    "plant a memory": (
        "INSERT INTO memory SELECT '{save}', entry, item, tenant, digest, salt, details, text FROM memory"
        " WHERE id = '{tea}'",
        "memory_unrecorded", None),
    "cut the tail": (CUT_THE_TAIL, "log_truncated", None),
    "restore an older state, checkpoint and all": (CUT_THE_TAIL + wipe(OURS, "checkpoint"), "log_truncated", None),
    "undo a revocation": ("UPDATE identity SET revoked = false", "identity_mismatch", None),
    "undo a revocation on the ledger": (
        drop("revocation") + "UPDATE identity SET revoked = false;" + wipe(OURS, "checkpoint"), "log_truncated", None),
    "call a revocation refused": (
        forge("revocation", "v - 'effect' || jsonb_build_object('refusal', 'internal')")
        + "UPDATE entry SET refusal = 'internal' WHERE id = '{revocation}'", "leaf_mismatch", "revocation"),
    "widen a grant": ("UPDATE identity SET clearance = 12 WHERE name = 'eve'", "identity_mismatch", None),
    "change the policy": (f"UPDATE tenant SET policy = policy - 'consensus' WHERE {OURS}", "policy_mismatch", None),
    "clear a label with the notary's key": (CLEAR_A_LABEL, "bad_label", "last"),
    "raise an origin with the notary's key": (
        forge("late_save", f"jsonb_set(v, {at('effect', 'memories', '0', 'origin')}, '\"operator\"')"),
        "bad_memory", "late_save"),
    "correct a memory with the notary's key": (
        forge("late_save", f"""jsonb_set(v, {at("effect", "supersessions")}, jsonb_build_array(jsonb_build_object(
            'old', '{{tea}}', 'new', v #> {at("effect", "memories", "0", "id")}, 'state', 'effective')))"""),
        "bad_supersession", "late_save"),
    "renumber a vote with the notary's key": (
        forge("late_vote", f"jsonb_set(v, {at('effect', 'n')}, '9')"), "bad_vote", "late_vote"),
    "name another grant with the notary's key": (forge("last", "v - 'grant'"), "wrong_authority", "last"),
    "sign nonsense with the notary's key": (
        forge("late_save", f"jsonb_set(v, {at('effect', 'memories')}, '7')"), "entry_malformed", "late_save"),
    "edit the checkpoint": (
        f"UPDATE checkpoint SET note = replace(note, '/1', '/2') WHERE {OURS}", "bad_checkpoint", None),
}  # fmt: skip


def test_an_untouched_brain_passes_both(history):
    with history.changed():
        assert history.in_sql() == history.portable() == {}


@pytest.mark.parametrize("case", MATRIX)
def test_both_verifiers_name_the_first_fault(history, case):
    change, reason, entry = MATRIX[case]
    with history.changed(change):
        found = history.in_sql()
        assert found == history.portable()
    assert found == {"default": (reason, found["default"][1] if entry is ... else history.ids.get(entry))}


def test_a_deleted_tenant_is_missed_even_with_no_checkpoint_of_it(history):
    tables = [table for table, columns in columns_of(history.admin).items() if "tenant" in columns]
    held = history.held.split("amber/" + history.home.settings.brain + "/acme/1\n")[0]
    with history.changed(wipe("tenant = 'acme'", *tables) + wipe("name = 'acme'", "roster")):
        assert history.in_sql(held)["acme"] == history.portable(held)["acme"] == ("tenant_missing", None)


def test_a_swapped_master_key_fails_every_tenant(history):
    with history.changed("UPDATE brain SET master_key = sha256(master_key)"):
        expected = dict.fromkeys(["_brain", "acme", "default"], ("master_mismatch", None))
        assert history.in_sql() == history.portable() == expected


def test_resuming_skips_no_change_under_the_checkpoint(history):
    with history.changed():
        assert history.in_sql(resume=True) == history.portable(resume=True) == {}
    change = """UPDATE entry SET notary_signature = '' WHERE id = '{save}'; UPDATE leaf SET hash = (
        SELECT entry_leaf(envelope, signature, verdict, '') FROM entry WHERE id = '{save}') WHERE entry = '{save}'"""
    with history.changed(change):
        assert history.in_sql(resume=True) == history.portable(resume=True) == {"default": ("log_forked", None)}


EVIDENCE = ("entry", "attachment", "memory", "occurrence", "passage", "leaf", "checkpoint")
# Not of the record: settings, catalogs, answers in transit, counters, and work that is yet to be done.
UNCHECKED = {
    "alembic_version", "brain", "operation", "refusal", "setting", "route", "ticket", "stranger", "housekeeping",
    "unsealed", "unweighed", "unsurveyed", "held_key", "binding",
}  # fmt: skip
UNCHECKED_COLUMNS = {"tenant": ["secret"], "shown": ["entry"]}  # random; and whichever of two racing reads came first
CHANGES = {
    "bigint": "{0} + 1", "integer": "{0} + 1", "smallint": "{0} + 1", "real": "{0} + 1", "boolean": "NOT {0}",
    "uuid": "md5({0}::text)::uuid", "text": "{0} || 'x'", "bytea": "set_bit({0}, 9, 1 - get_bit({0}, 9))",
    "timestamp with time zone": "{0} + interval '1 microsecond'", "json": "({0}::text || ' ')::json",
    "jsonb": "jsonb_build_array({0})", "halfvec": "{0} + {0}", "sparsevec": "l2_normalize({0})",
    "text[]": "{0} || 'x'::text", "uuid[]": "{0} || md5('')::uuid", "integer[]": "{0} || 7",
    "bigint[]": "{0} || 7::bigint", "bit": "~{0}", "bit varying": "~{0}",
    "datemultirange": "{0} + '{{[1999-01-01,1999-01-02)}}'", "tsvector": "{0} || 'x'::tsvector",
    "bait_shape": "jsonb_populate_record({0}, jsonb_build_object('asks', NOT ({0}).asks))",
}  # fmt: skip
ANOTHER_OF_THE_ENUM = "(SELECT min(e) FROM unnest(enum_range({0})) e WHERE e <> {0})"


def columns_of(connection):
    return dict(
        connection.execute(
            """SELECT relname::text, json_object_agg(attname, atttypid::regtype ORDER BY attnum)
               FROM pg_class JOIN pg_attribute ON attrelid = pg_class.oid AND attnum > 0 AND NOT attisdropped
               WHERE relnamespace = 'amber_core'::regnamespace AND relkind = 'r' GROUP BY relname ORDER BY relname"""
        ).fetchall()
    )


def change_one_value(connection, chance, table, column, kind):
    """In a row picked at random. False if there is none that can take the change."""
    names = {"table": sql.Identifier(table), "column": sql.Identifier(column)}
    changed = sql.SQL(CHANGES.get(kind, ANOTHER_OF_THE_ENUM)).format(names["column"])
    query = sql.SQL("SELECT ctid FROM {table} WHERE {column}::text <> ({changed})::text ORDER BY ctid")
    rows = connection.execute(query.format(**names, changed=changed)).fetchall()
    for (row,) in chance.sample(rows, len(rows)):
        try:
            with connection.transaction():
                update = sql.SQL("UPDATE {table} SET {column} = {changed} WHERE ctid = {row}")
                return bool(connection.execute(update.format(**names, changed=changed, row=row)).rowcount)
        except psycopg.IntegrityError:
            continue
    return False


@pytest.mark.parametrize("table", EVIDENCE)
def test_any_changed_value_of_evidence_is_found_by_both(history, table):
    chance = random.Random(table)
    for column, kind in columns_of(history.admin)[table].items():
        with history.changed():
            assert change_one_value(history.admin, chance, table, column, kind), column
            found = history.in_sql()
            assert found and found == history.portable(), column


def test_a_changed_value_in_any_projection_is_found_and_rebuilt(history):
    chance, missed = random.Random(3), []
    for table, columns in columns_of(history.admin).items():
        if table in UNCHECKED or table in EVIDENCE:
            continue
        for column in chance.sample(sorted(columns.keys() - {"tenant", *UNCHECKED_COLUMNS.get(table, ())}), 1):
            with history.changed():
                if not change_one_value(history.admin, chance, table, column, columns[column]):
                    continue
                found = history.in_sql()
                for tenant in found.keys() & {"_brain", "acme", "default"}:
                    value(history.admin, "SELECT amber.rebuild(%s)", tenant)
                if not found or history.in_sql():
                    missed.append((table, column, "not mended" if found else "not found"))
    assert missed == []
