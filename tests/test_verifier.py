"""The portable verifier, on the bundle of a real brain and on changed copies of it."""

import base64
import io
import json
import random
import re
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from amber.postgres import open_connection, value
from amber_verifier import Authority, Checkpoint, Entry, Fault, Unreadable, lines_of, merkle, signatures, spill, times
from amber_verifier.cli import main
from amber_verifier.operations import KEEP_PRIVATE, RIGHTS
from eval import datasets
from tests.bundles import export, faults, master_key, tell_story, verify


@pytest.fixture(scope="module")
def story(new_brain):
    return tell_story(new_brain())


@pytest.fixture
def run(story, tmp_path):
    """Runs amber-verify. Bytes and dicts among the arguments become files."""

    def invoke(*arguments, master=None):
        words = ["--master", master or story.home.settings.master_key, "--json"]
        for n, argument in enumerate(arguments):
            if not isinstance(argument, str):
                content = json.dumps(argument).encode() if isinstance(argument, dict) else argument
                (argument := tmp_path / str(n)).write_bytes(content)
            words.append(str(argument))
        result = CliRunner().invoke(main, words, catch_exceptions=False)
        found = json.loads(result.stdout)
        assert result.exit_code == (not found["ok"])
        return found

    return invoke


def changed(lines, number, field, to):
    fields = lines[number][:-1].split(b"\t")
    fields[field] = to
    return [*lines[:number], b"\t".join(fields) + b"\n", *lines[number + 1 :]]


@pytest.mark.skipif(not datasets.FOLDER.exists(), reason="the public vectors are not here")
def test_proof_checks_agree_with_the_public_vectors():
    decode, checked = base64.b64decode, 0
    for kind in ("inclusion", "consistency"):
        for case in datasets.read_json(f"merkle/{kind}.json"):
            path = [decode(each) for each in case["proof"] or ()]
            if kind == "inclusion":
                ok = merkle.includes(
                    case["leafIdx"], case["treeSize"], decode(case["leafHash"]), path, decode(case["root"])
                )
            else:
                ok = merkle.extends(case["size1"], decode(case["root1"]), case["size2"], decode(case["root2"]), path)
            assert ok != case["wantErr"], case["file"]
            checked += 1
    assert checked == 196


def test_an_untouched_brain_verifies_with_content_and_without(story):
    full = verify(story.home, story.early, story.final, lines=story.lines)
    bare = verify(story.home, story.early, story.final, lines=export(story.home, content=False))
    assert faults(full) == faults(bare) == {}
    assert [tenant.tenant for tenant in full.tenants] == ["_brain", "default", "other"]
    assert (full.tenants, full.corpus_root) == (bare.tenants, bare.corpus_root)
    assert full.tenants[1].root == Checkpoint.parse(story.final).root.hex()
    operations = {line.split(b"\t")[5].decode() for line in story.lines if line.startswith(b"entry\t")}
    assert operations >= {"embed", "reweight", "consensus", "distrust", "relabel", "reverse_supersession"}


def test_its_memory_records_are_those_of_the_sql_verifier(story):
    records = []
    verify(story.home, lines=story.lines, on_memory=records.append)
    with open_connection(story.home.dsn("auditor")) as connection:
        rows = connection.execute("SELECT * FROM amber.verify_all_cognitive_weight_chains()").fetchall()
    assert records == [(tenant, str(memory), *rest) for tenant, memory, *rest in rows]
    assert max(record.transitions for record in records) >= 6


def test_its_table_of_rights_is_the_catalog(admin):
    catalog = admin.execute("SELECT name, capability, keeps_private FROM operation").fetchall()
    assert {name: right for name, right, _ in catalog} == RIGHTS
    assert {name for name, _, keeps in catalog if keeps} == KEEP_PRIVATE
    page = (Path(__file__).parents[1] / "docs/formats/verification.md").read_text()
    rows = re.findall(r"^\| `(\w+)` \| (.*) \|$", page.partition("## Rights")[2], re.MULTILINE)
    assert {name: right for right, names in rows for name in re.findall(r"\w+", names)} == RIGHTS


def test_it_reads_times_as_the_database_does(admin):
    for time in (
        *("2026-03-01", "2026-03-01 24:00", "2016-12-31t23:59:60z", "0001-01-03T00:00+1530", "9999-12-28 01:02:03 -08"),
        *("1969-07-20T20:17:40.1234567Z", "2026-03-01T00:00:00.9999996-03:30", "2026-03-01T00:00:00.0000025"),
    ):
        admin.execute("SET TimeZone = 'UTC'")
        assert times.microseconds(time) == value(admin, "SELECT micros(%s::timestamptz)", time), time


def test_a_change_to_any_field_of_any_kind_of_line_is_caught(story):
    lines, chance, tried = story.lines, random.Random(1), set()
    for number in chance.sample(range(len(lines)), len(lines)):
        kind, *fields = lines[number][:-1].split(b"\t")
        for field, old in enumerate(fields, 1):
            if (kind, field, bool(old)) in tried:
                continue
            tried.add((kind, field, bool(old)))
            place = chance.choice([found.start() for found in re.finditer(rb"[0-9a-z]", old)] or [0])
            new = old[:place] + (b"2" if old[place : place + 1] == b"1" else b"1") + old[place + 1 :]
            try:
                assert story.fault(changed(lines, number, field, new)), (kind, field, new)
            except Unreadable:
                assert field == 1 or kind in (b"amber-bundle", b"transition")
    assert len(tried) > 70


def test_the_loss_or_doubling_of_any_kind_of_line_is_caught(story):
    for kind in (b"entry", b"identity", b"policy", b"attachment", b"memory", b"occurrence", b"vectors", b"transition"):
        number, lines = story.last(kind), story.lines
        assert story.fault(lines[:number] + lines[number + 1 :]), kind
        try:
            assert story.fault(lines[: number + 1] + lines[number:]), kind
        except Unreadable as error:
            assert "out of" in str(error)


@pytest.mark.parametrize(
    ("field", "new", "reason"),
    [
        (20, b"Bob drinks coffee", "content_mismatch"),
        (19, b"{}", "content_mismatch"),
        (17, b'["marmalade thread", "Marmalade", ["marmalade"], {}]', "standing_mismatch"),
        (16, b"0", "standing_mismatch"),
        (15, b"3000", "weight_mismatch"),
        (14, b"00000000-0000-0000-0000-000000000000", "supersession_mismatch"),
        (12, b"supported", "label_mismatch"),
        (11, b"", "vector_mismatch"),
        (8, b"public", "standing_mismatch"),
    ],
)
def test_a_damaged_memory_is_named_with_the_entry_that_saved_it(story, field, new, reason):
    number = next(n for n, line in enumerate(story.lines) if line.startswith(f"memory\t{story.ids['tea']}".encode()))
    found = story.fault(changed(story.lines, number, field, new))
    entry = story.lines[number].split(b"\t")[2].decode()
    assert (found.tenant, found.reason, found.memory, found.entry) == ("default", reason, story.ids["tea"], entry)


def labelling(story, name, label):
    return lambda id: {"labels": [story.next_label(story.ids[name], label, id)]}


def saving(story, fact, item=(), **more):
    fact = {"id": "11111111-1111-1111-1111-111111111111", "classification": "internal", "label": "unverified"} | fact
    return "save", {"items": [{"content": "00" * 32, **dict(item)}]}, {"memories": [fact], **more}


def correcting(story, origin, name):
    edge = {"old": story.ids[name], "new": "11111111-1111-1111-1111-111111111111", "state": "effective"}
    return saving(story, {"origin": origin}, {"supersedes": story.ids[name]}, supersessions=[edge])


def voting(story, **body):
    body = {"receipt": story.receipt["id"], "memory": story.ids["tea"], "value": 1} | body
    return "outcome", body, {"n": 7, "external": False}


FORGERIES = {
    "a label cleared by rule": ("bad_label", lambda s: ("default", "get", {}, labelling(s, "poison", "unverified"))),
    "a label eased by rule": ("bad_label", lambda s: ("default", "get", {}, labelling(s, "poison", "disputed"))),
    "a review by no reviewer": ("not_granted", lambda s: ("default", "relabel", {}, {})),
    "a review widened": (
        "bad_label",
        lambda s: (
            "ana",
            "relabel",
            {"memory": s.ids["tea"], "label": "supported"},
            labelling(s, "poison", "supported"),
        ),
    ),
    "an origin raised": ("bad_memory", lambda s: ("web", *saving(s, {"origin": "agent"}))),
    "an origin laundered": (
        "bad_memory",
        lambda s: ("default", *saving(s, {"origin": "operator"}, {"derived_from": [s.ids["dispute"]]})),
    ),
    "a space not granted": ("bad_memory", lambda s: ("ana", *saving(s, {"origin": "agent"}, {"space": "team"}))),
    "an id used again": ("bad_memory", lambda s: ("ana", *saving(s, {"origin": "agent", "id": s.ids["tea"]}))),
    "a memory with no label": ("bad_label", lambda s: ("ana", *saving(s, {"origin": "agent"}))),
    "a correction from outside": ("bad_supersession", lambda s: ("web", *correcting(s, "external", "new"))),
    "a forked correction": ("bad_supersession", lambda s: ("default", *correcting(s, "operator", "old"))),
    "a second vote": ("bad_vote", lambda s: ("default", *voting(s))),
    "another's receipt": ("bad_vote", lambda s: ("ana", *voting(s, memory=s.ids["derived"]))),
    "a grant by an agent": ("not_granted", lambda s: ("default", "grant", {}, {})),
    "a revoked signer": ("signer_not_certified", lambda s: ("gone", "get", {}, {})),
    "an epoch skipped": (
        "bad_certificate",
        lambda s: ("master", "enroll", {"identity": "ana", "epoch": 3, "public_key": "00" * 32}, {}),
    ),
    "a break in another log": (
        "bad_discontinuity",
        lambda s: ("master", "discontinuity", {"generation": 2, "size": 0, "root": "00" * 32}, {}),
    ),
    "facts of the wrong shape": ("entry_malformed", lambda s: ("default", "save", {"items": 7}, {"memories": []})),
}


@pytest.mark.parametrize("name", FORGERIES)
def test_the_notary_s_key_cannot_make_a_broken_rule_pass(story, name):
    reason, forgery = FORGERIES[name]
    lines, id = story.with_entry(*forgery(story))
    assert (story.fault(lines).reason, story.fault(lines).entry) == (reason, id)


def test_a_verdict_must_name_the_authority_in_force(story):
    assert story.fault(story.with_entry("ana", "get", {}, {})[0]) is None
    for wrong, reason in [
        ({"grant": None}, "wrong_authority"),
        ({"policy": None}, "wrong_authority"),
        ({"custodial": True}, "wrong_authority"),
        ({"notary": 1}, "bad_verdict"),
        ({"time": 0}, "bad_verdict"),
    ]:
        assert story.fault(story.with_entry("ana", "get", {}, {}, **wrong)[0]).reason == reason


def test_the_housekeeper_cannot_sign_a_weight_that_the_evidence_does_not_give(story, monkeypatch):
    from amber_verifier import weights

    monkeypatch.setattr(weights, "VALENCE", (0, 465, *weights.VALENCE[2:]))
    first = next(
        line.split(b"\t")[3].decode() for line in story.lines if b"\treweight\t" in line and b'"votes":1' in line
    )
    assert (story.fault(story.lines).reason, story.fault(story.lines).entry) == ("bad_weight", first)


def test_held_checkpoints_show_a_cut_tail_a_fork_and_a_lost_tenant(story):
    lines, last = story.lines, story.last(b"entry")
    unsealed = changed(changed(lines, last, 1, b""), last, 2, b"")
    cut = [line for line in unsealed if not line.startswith(b"checkpoint")]
    assert story.fault(cut) is None
    assert story.fault(cut, story.final).reason == story.fault(unsealed).reason == "log_truncated"
    assert story.fault(lines, story.final.replace("/1\n", "/2\n")).reason == "bad_checkpoint"
    assert faults(verify(story.home, lines=[*lines[: lines.index(b"tenant\tother\n")], b"end\n"])) == {
        "other": "tenant_missing"
    }


def test_resuming_skips_only_the_signatures_that_the_checkpoint_binds(story):
    whole, resumed = (verify(story.home, story.early, lines=story.lines, resume=resume) for resume in (False, True))
    assert resumed.ok and whole.signatures - resumed.signatures == 2 * Checkpoint.parse(story.early).size
    number = story.lines.index(b"tenant\tdefault\n") + 4
    forged = changed(story.lines, number, 9, b"00" * 64)
    assert story.fault(forged, story.early, resume=True).reason == "leaf_mismatch"


def test_workers_and_files_change_no_result_and_name_the_first_bad_signature(story, monkeypatch):
    expected = verify(story.home, lines=story.lines)
    monkeypatch.setattr(spill, "HELD_BYTES", 2000)
    monkeypatch.setattr(signatures, "BATCH_BYTES", 3000)
    assert verify(story.home, lines=story.lines, cores=2) == expected
    first = story.last(b"entry") - 25
    forged = changed(story.lines, first, 9, b"11" * 64)
    assert (story.fault(forged, cores=2).reason, story.fault(forged, cores=2).entry) == (
        "bad_verdict",
        forged[first].split(b"\t")[3].decode(),
    )


def test_an_authority_follows_a_log_across_dumps(story):
    authority = Authority(master_key(story.home), story.home.settings.brain, "default")
    with open_connection(story.home.dsn("auditor")) as connection:
        rows = connection.execute("SELECT * FROM amber.read_log('default')").fetchall()
    for _, _, *parts in rows:
        entry = Entry(*(part.encode() if isinstance(part, str) else part for part in parts))
        with pytest.raises(Fault, match="body_mismatch"):
            Authority.load(authority.dump()).admit(entry._replace(body=b"{ }"))
        authority = Authority.load(authority.dump())
        authority.admit(entry)
    assert story.final.startswith(
        f"{authority.origin}\n{authority.size}\n{base64.b64encode(authority.root).decode()}\n"
    )


def test_a_receipt_verifies_alone_and_any_change_to_it_does_not(story, run):
    receipt = dict(story.receipt)
    assert run("--receipt", receipt)["receipts"][0]["operation"] == "recall"
    assert run({"hits": [], "receipt": receipt})["ok"]
    assert run(receipt, master="ab" * 32)["reason"] == "master_mismatch"
    for change, reason in [
        ({"digests": receipt["digests"][::-1]}, "bad_receipt"),
        ({"digests": receipt["digests"][:-1]}, "bad_receipt"),
        ({"body": receipt["body"] + " "}, "body_mismatch"),
        ({"envelope": receipt["envelope"] + " "}, "bad_verdict"),
        ({"verdict": receipt["verdict"] + " "}, "bad_verdict"),
        ({"certificate": receipt["certificate"] | {"body": "{}"}}, "body_mismatch"),
        ({"certificate": None}, "unreadable"),
    ]:
        assert run(receipt | change)["reason"] == reason


def test_a_receipt_shows_an_entry_that_was_dropped_before_it_was_sealed(story, run):
    receipt = dict(story.receipt)
    assert run(b"".join(story.lines), "--receipt", receipt)["ok"]
    number = next(n for n, line in enumerate(story.lines) if line.split(b"\t")[3:4] == [receipt["id"].encode()])
    cut = [line for line in story.lines[:number] + story.lines[story.last(b"entry") + 1 :] if line[:5] != b"check"]
    found = run(b"".join(cut), "--receipt", receipt)["tenants"][1]
    assert (found["reason"], found["entry"]) == ("entry_dropped", receipt["id"])


def test_a_proof_puts_a_receipt_under_a_checkpoint_with_no_bundle(story, run):
    receipt = dict(story.receipt)
    with open_connection(story.home.dsn()) as connection:
        proof = value(connection, "SELECT amber.inclusion_proof('default', %s)", receipt["id"])
    assert run(receipt, "--proof", proof.encode())["ok"]
    assert run(receipt, "--proof", re.sub(r"index \d+", "index 1", proof).encode())["reason"] == "bad_proof"
    assert run(receipt, "--proof", proof.replace("/1\n", "/2\n").encode())["reason"] == "bad_checkpoint"


def test_checkpoints_may_share_a_file_and_have_been_through_windows_or_a_witness(story, run):
    witnessed = story.final + f"— witness.example {base64.b64encode(bytes(76)).decode()}\n"
    file = b"\xef\xbb\xbf" + (story.early + "\n" + witnessed).strip().replace("\n", "\r\n").encode()
    assert run(b"".join(story.lines), "--checkpoint", file)["tenants"][1]["held"] == Checkpoint.parse(story.final).size


JUNK = (b"", b"\t", b"\n", b"\\", b"\0", b"\xff", b"-1", b"9" * 5000, b"[" * 5000, b"null", b'"', b"1e999", b"{}")


def mangled(chance, data):
    start = chance.randrange(len(data))
    end = start + chance.choice((0, 1, 1, 8, 300, len(data)))
    return data[:start] + chance.choice((*JUNK, chance.randbytes(2), data[end : end + 500])) + data[end:]


def test_a_mangled_bundle_gets_a_verdict_or_a_clear_refusal(story):
    chance, whole, refused = random.Random(2), b"".join(story.lines), 0
    for _ in range(150):
        number = chance.randrange(len(story.lines))
        field = chance.randrange(story.lines[number].count(b"\t") + 1)
        by_field = b"".join(changed(story.lines, number, field, chance.choice(JUNK)))
        try:
            refused += not verify(
                story.home, lines=lines_of(io.BytesIO(chance.choice((by_field, mangled(chance, whole)))))
            ).ok
        except Unreadable:
            refused += 1
    assert refused > 135  # the rest changed nothing, or only the spelling of a value


def test_mangled_checkpoints_and_receipts_are_refused_clearly(story, run):
    chance, receipt = random.Random(3), json.dumps(dict(story.receipt)).encode()
    keys = [bytes.fromhex(story.home.keys.load_key("default", "housekeeper").public)]
    for _ in range(300):
        try:
            for found in Checkpoint.parse_all(mangled(chance, story.final.encode()).decode(errors="replace")):
                assert not found.is_signed_by(keys) or found.note.startswith(story.final.partition("—")[0])
        except Unreadable:
            pass
        found = run("--receipt", mangled(chance, receipt))
        assert found.get("detail") or found["receipts"][0]["id"] == story.receipt["id"]


def test_input_past_a_limit_is_refused_without_being_read_whole(story, run):
    class Endless(io.RawIOBase):
        given = 0

        def readable(self):
            return True

        def readinto(self, buffer):
            buffer[:] = b"x" * len(buffer)
            self.given += len(buffer)
            return len(buffer)

    endless = Endless()
    with pytest.raises(Unreadable, match=r"line 2 .* too long"):
        verify(
            story.home,
            lines=(line for part in (story.lines[:1], lines_of(io.BufferedReader(endless))) for line in part),
        )
    assert endless.given < 40 << 20
    assert "over 8 MiB" in run("--receipt", b"{" * (9 << 20))["detail"]
    assert "cut short" in run(b"".join(story.lines[:-1]))["detail"]
    assert "not a bundle" in run(b"PK\3\4")["detail"]


def test_it_imports_nothing_of_amber_and_prints_no_control_codes(story):
    script = "import sys; sys.modules['amber'] = None; from amber_verifier.cli import main; main()"
    bundle = b"".join(story.lines).replace(b"tenant\tother", b"tenant\to\x1b[2J")
    command = [sys.executable, "-c", script, "-", "--master", story.home.settings.master_key]
    done = subprocess.run(command, input=bundle, capture_output=True)
    assert (done.returncode, done.stderr) == (1, b"")
    assert b"default: ok" in done.stdout and b"other: tenant_missing" in done.stdout and b"\x1b" not in done.stdout
