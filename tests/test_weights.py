import random
from dataclasses import replace

import numpy
import pytest

import amber
from amber.client.base import Client
from amber.client.database import DatabaseTransport
from amber.postgres import connected, open_connection, value
from amber.weighing import sign_reweight, weigh


@pytest.fixture
def keeper(brain, tenant, closing):
    return closing(Client(DatabaseTransport(lambda: brain.dsn("housekeeper")), brain, tenant, "housekeeper"))


@pytest.fixture
def settle(brain, keeper, closing):
    connection = closing(open_connection(brain.dsn("housekeeper")))

    def run():
        while weigh(keeper, connection):
            pass

    return run


@pytest.fixture
def fact(memory):
    return memory.save("Bob drinks green tea").id


def vote(agent, memory_id, *values):
    for one in values:
        agent.outcome(agent.recall("what does Bob drink?").receipt, memory_id, one)


def chain(admin, memory_id):
    return admin.execute(
        "SELECT ok, weight, transitions, reason FROM amber.verify_cognitive_weight_chain(%s)", [memory_id]
    ).fetchone()


def refusal_of(call, *arguments):
    with pytest.raises(amber.AmberError) as caught:
        call(*arguments)
    return caught.value.code


def test_good_bad_good_moves_a_weight_up_down_up(memory, fact, settle, admin):
    weights = []
    for one in (1, -1, 1):
        vote(memory, fact, one)
        settle()
        weights.append(memory.get(fact).weight)
    assert weights == [1.092, 1.0, 1.092]
    assert [(step["old"], step["new"]) for step in memory.history(fact).weights] == [(1, 1.092), (1.092, 1), (1, 1.092)]
    assert chain(admin, fact) == (True, 1092, 3, None)


def test_a_failure_never_raises_a_weight_and_order_does_not_matter(memory, enroll, fact, settle):
    voters = [memory, enroll("ana"), enroll("web", origin="external")]
    chance = random.Random(3)
    votes = [(chance.choice(voters), chance.choice((1, 1, -1))) for _ in range(30)]
    before = 1.0
    for voter, one in votes:
        vote(voter, fact, one)
        settle()
        after = memory.get(fact).weight
        assert (after - before) * one >= 0
        before = after

    twin = memory.save("Bob drinks black tea").id
    for voter, one in reversed(votes):
        vote(voter, twin, one)
    settle()
    assert memory.get(twin).weight == before != 1.0


def test_a_writer_cannot_praise_its_memory_to_the_top_and_spent_evidence_makes_no_transition(
    memory, fact, settle, admin
):
    vote(memory, fact, *[1] * 10)
    settle()
    assert memory.history(fact).lanes == {
        "outcome": 200,
        "consolidation": 150,
        "consensus": 0,
        "target": 1350,
        "votes": 10,
    }
    vote(memory, fact, 1, 1)
    settle()
    settle()
    assert memory.history(fact).lanes["votes"] == 12
    assert chain(admin, fact) == (True, 1350, 1, None)


def test_the_lightest_memory_is_still_recalled(memory, enroll, fact, settle):
    for name in ("ana", "ben", "cal"):
        vote(enroll(name), fact, *[-1] * 4)
    settle()
    assert [(hit.id, hit.weight) for hit in memory.recall("what does Bob drink?").hits] == [(fact, 0.1)]


def test_an_outcome_needs_the_voters_own_receipt_for_that_memory_once(memory, enroll, fact):
    receipt = memory.recall("Bob").receipt
    later = memory.save("Bob has a dog").id
    assert refusal_of(enroll("ana").outcome, receipt, fact, 1) == "receipt_mismatch"
    assert refusal_of(memory.outcome, receipt, later, 1) == "receipt_mismatch"
    assert refusal_of(memory.outcome, receipt, fact, 2) == "invalid_argument"
    memory.outcome(receipt.id, fact, 1)
    assert refusal_of(memory.outcome, receipt, fact, -1) == "already_voted"


def test_each_bad_transition_is_refused_with_its_own_code(
    brain, memory, master, keeper, fact, settle, new_tenant, admin
):
    vote(memory, fact, 1)
    settle()
    vote(memory, fact, 1)
    with connected(brain.dsn("housekeeper")) as connection:
        due = value(connection, "SELECT amber.due_reweights(%s)", memory.tenant)

    def attempt(signer=keeper, spoil=lambda request: request, **changes):
        return refusal_of(keeper.transport.send, spoil(sign_reweight(signer, due | changes)))

    assert attempt(spoil=lambda request: replace(request, tenant=new_tenant())) == "wrong_tenant"
    assert attempt(memory="00000000-0000-0000-0000-000000000001") == "not_found"
    assert attempt(signer=memory) == "not_granted"
    assert attempt(spoil=lambda request: replace(request, signature=bytes(64))) == "bad_signature"
    assert attempt(spoil=lambda request: replace(request, attachments=[b"short"])) == "bad_transition_signature"
    assert attempt(new=3001) == attempt(new=99) == "weight_out_of_bounds"
    assert attempt(new=due["old"]) == "weight_unchanged"
    assert attempt(old=1000) == "weight_discontinuous"
    assert attempt(previous="0" * 64) == "weight_fork"
    assert attempt(new=3000) == "weight_unsupported"
    master.rotate("housekeeper")
    assert attempt() == "stale_epoch"
    keeper.key = brain.keys.load_key(memory.tenant, "housekeeper")

    request = sign_reweight(keeper, due)
    arguments = (request.tenant, request.envelope, request.signature, request.body, *request.attachments)
    assert value(admin, "SELECT accepted FROM amber.apply_signed_cognitive_reweight(%s, %s, %s, %s, %s)", *arguments)
    assert chain(admin, fact) == (True, 1152, 2, None)
    master.revoke("housekeeper")
    assert attempt() == "revoked"


@pytest.mark.parametrize(
    ("tampering", "reason"),
    [
        ("UPDATE standing SET weight = 3000 WHERE id = %(id)s", "weight_live"),
        ("UPDATE transition SET new = 2000 WHERE memory = %(id)s AND n = 2", "weight_signature"),
        ("DELETE FROM transition WHERE memory = %(id)s AND n = 1", "weight_chain"),
        ("UPDATE vote SET value = -1 WHERE memory = %(id)s AND n = 2", "weight_evidence"),
        (
            "WITH cut AS (DELETE FROM transition WHERE memory = %(id)s AND n = 2)"
            " UPDATE standing SET weight = 1092 WHERE id = %(id)s",
            "weight_live",
        ),
    ],
)
def test_a_tampered_chain_fails_and_is_rebuilt(memory, fact, settle, admin, tampering, reason):
    for _ in range(2):
        vote(memory, fact, 1)
        settle()
    admin.execute("SET TimeZone = 'UTC'")
    assert admin.execute("SELECT * FROM check_weights(%s)", [memory.tenant]).fetchall() == []
    admin.execute(tampering, {"id": fact})
    assert chain(admin, fact)[::3] == (False, reason)
    admin.execute("SELECT rebuild_weights(%s)", [memory.tenant])
    assert chain(admin, fact) == (True, 1152, 2, None)
    assert admin.execute("SELECT * FROM check_weights(%s)", [memory.tenant]).fetchall() == []


def test_an_auditor_verifies_every_memory_also_unmoved_ones(brain, memory, fact):
    with connected(brain.dsn("auditor")) as auditor:
        rows = auditor.execute(
            "SELECT memory::text, ok FROM amber.verify_all_cognitive_weight_chains(%s)", [memory.tenant]
        )
        assert (fact, True) in rows.fetchall()
        assert chain(auditor, "00000000-0000-0000-0000-000000000001")[::3] == (False, "memory_missing")


def leaning(cosine, towards):
    vector = numpy.zeros(384)
    vector[0], vector[towards] = cosine, (1 - cosine**2) ** 0.5
    return vector


def test_consensus_only_reports_until_the_master_turns_it_on(memory, master, enroll, settle):
    agreed = [
        enroll(name).save(f"The office opens at nine, says {name}", embedding=leaning(0.99, n)).id
        for n, name in enumerate(("ana", "ben", "cal"), 1)
    ]
    odd = memory.save("The office never opens", embedding=leaning(0.75, 9)).id
    report = memory.consensus()
    assert not report.active
    assert {finding["memory"]: finding["factor"] for finding in report.findings} == dict.fromkeys(agreed, 1.3) | {
        odd: 0.7
    }
    settle()
    assert memory.get(odd).weight == 1.0

    master.set_policy(consensus=True)
    settle()
    assert [memory.get(one).weight for one in (agreed[0], odd)] == [1.3, 0.7]
    master.set_policy(consensus=False)
    settle()
    assert [memory.get(one).weight for one in (agreed[0], odd)] == [1.0, 1.0]


def test_one_signers_paraphrases_are_no_consensus(memory, master, settle):
    master.set_policy(consensus=True)
    saved = memory.save_many([{"text": f"Nine it is, take {n}", "embedding": leaning(0.99, n)} for n in range(1, 6)])
    settle()
    assert {memory.get(one.id).weight for one in saved} == {1.0}


def test_calibration_follows_feedback_and_a_forged_snapshot_is_not_used(memory, fact, settle, admin):
    def snapshot():
        return admin.execute("SELECT entry IS NOT NULL, slope FROM calibration_for(%s)", [memory.tenant]).fetchone()

    vote(memory, fact, *[-1] * 19)
    settle()
    assert snapshot() == (False, 1)
    vote(memory, fact, -1)
    settle()
    fitted, slope = snapshot()
    assert fitted
    assert 0.1 <= slope < 1
    with admin.transaction(force_rollback=True):
        admin.execute("UPDATE entry SET body = replace(body, 'slope\":', 'slope\":1') WHERE operation = 'calibrate'")
        assert snapshot() == (False, 1)


def test_outcomes_from_the_shell_and_from_sql(cli, bind, memory, fact, settle):
    cli("outcome", cli("recall", "tea", "--json").json["receipt"]["id"], fact, "-1")
    role = bind()
    found = value(role, "CALL amber.recall('tea')")
    role.execute("CALL amber.outcome(%s, %s, -1)", [found["receipt"]["id"], fact])
    settle()
    assert memory.get(fact).weight == 0.632
    assert "0.632" in cli("history", fact).output
