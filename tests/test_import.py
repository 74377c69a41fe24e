"""`amber import` and `amber dump`, against a real brain."""

import json
import stat
import time

import pytest

import amber
from amber.client.database import DatabaseTransport
from amber.importing import saving


@pytest.fixture
def lines(tmp_path):
    def write(*records):
        path = tmp_path / "records.jsonl"
        path.write_text("\n".join(record if isinstance(record, str) else json.dumps(record) for record in records))
        return path

    return write


def texts(memory, space="default"):
    return [hit.text for hit in memory.list(space, limit=1000)]


def test_what_is_imported_is_recalled_with_its_fields(cli, memory, lines):
    tea = {"text": "Bob drinks green tea", "speaker": "Ana", "at": "2026-03-01T23:30:00-08:00", "turn": 3}
    assert cli("import", lines(tea, {"text": "The van is blue"}), "--space", "chat", "--json").json["saved"] == 2
    hit = memory.recall("which hot beverage?", space="chat").hits[0]
    assert (hit.text, hit.speaker, hit.metadata) == ("Bob drinks green tea", "Ana", {"turn": 3})
    assert hit.at.isoformat() == "2026-03-02T07:30:00+00:00"


def test_bad_records_are_named_wherever_they_are_found(cli, memory, lines):
    bad = [{"text": "nul \0"}, "{oops", {"text": " "}, {"text": "v", "embedding": [1, 2]}, {"text": "t", "tags": [1]}]
    path = lines({"text": "first"}, *bad, {"text": "last"})
    result = cli("import", path, "--json", status=1)
    assert {problem["place"].removeprefix(f"{path}, "): problem["code"] for problem in result.json["problems"]} == {
        "line 2": "bad_text",
        "line 3": "bad_record",
        "line 4": "empty_text",
        "line 5": "bad_vector",
        "line 6": "invalid_argument",
    }
    assert f"{path}, line 4" in result.stderr
    assert texts(memory) == ["first", "last"]


def test_an_interrupted_import_is_finished_in_order_and_without_duplicates(cli, memory, lines, monkeypatch):
    wanted = [f"turn {n}" for n in range(23)]
    path = lines(*({"text": text, "thread": "t"} for text in wanted))
    monkeypatch.setattr(saving, "BATCH_ITEMS", 4)
    send, sent = DatabaseTransport.send, []

    def slow_then_lost(self, request):
        sent.append(request)
        if len(sent) == 3:
            raise amber.Unavailable("server_unreachable", "gone")
        time.sleep(0.05 * (len(sent) % 2))
        return send(self, request)

    monkeypatch.setattr(DatabaseTransport, "send", slow_then_lost)
    assert "Run it again" in cli("import", path, "--no-embed", status=1).stderr
    assert texts(memory) == wanted[:8]
    report = cli("import", path, "--no-embed", "--json").json
    assert (report["saved"], report["repeats"]) == (15, 8)
    assert texts(memory) == wanted


def test_a_document_that_repeats_itself_loses_nothing(cli, memory, tmp_path):
    text = ("The same paragraph again. " * 70 + "\n\n") * 4 + "The end."
    (tmp_path / "echo.md").write_text(text)
    cli("import", tmp_path, "--no-embed")
    assert "".join(hit.text for hit in memory.list(thread="echo.md")) == text


def test_a_dry_run_saves_nothing(cli, memory):
    result = cli("import", "-", "--format", "csv", "--dry-run", "--map", "Remark=text", input="Remark\nhello\n")
    assert json.loads(result.stdout) == {"text": "hello", "space": "default"}
    assert texts(memory) == []


def test_wrong_options_and_missing_files_are_told_apart(cli, tmp_path):
    for option in (["--encoding", "nope"], ["--timezone", "Mars"], ["--map", "a=b"]):
        cli("import", tmp_path, *option, status=2)
    assert "no such file" in cli("import", tmp_path / "absent.csv", status=1).stderr


def described(memory, space):
    names = ("text", "summary", "at", "thread", "speaker", "tags", "entities", "metadata", "origin", "classification")
    return [[getattr(hit, name) for name in names] for hit in memory.list(space)]


@pytest.mark.parametrize("name", ["dump.jsonl", "dump.jsonl.gz"])
def test_a_dump_imports_again_with_its_corrections(cli, brain, memory, new_tenant, closing, tmp_path, name):
    old = memory.save("The office is in Lyon", thread="t", speaker="Zoë", tags=["a,b"], metadata={"n": [1.5, None]})
    new = memory.save("The office is in Lille\r\n", supersedes=old.id, entities=[{"name": "Lille", "type": "city"}])
    memory.save("Trains go there [truncated]", derived_from=[new.id], allow_truncation_marker=True, summary="Trains")
    memory.save("From the web\u2028", space="web", origin="external", classification="public")
    assert cli("dump", tmp_path / name, "--json").json["memories"] == 4
    assert stat.S_IMODE((tmp_path / name).stat().st_mode) == 0o600

    other = closing(amber.connect(brain, new_tenant()))
    cli("--tenant", other.tenant, "import", tmp_path / name)
    assert [described(other, space) for space in ("default", "web")] == [
        described(memory, space) for space in ("default", "web")
    ]
    correction, derived = other.list().hits
    assert other.get(correction.supersedes).text == "The office is in Lyon"
    assert derived.derived_from == [correction.id]

    for tenant in (memory.tenant, other.tenant):
        report = cli("--tenant", tenant, "import", tmp_path / name, "--json").json
        assert (report["saved"], report["repeats"]) == (0, 4)
