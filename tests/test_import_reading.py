"""Files as people and programs write them, read into the items that will be saved."""

import gzip
import json
import random
import tracemalloc
import zipfile
from zoneinfo import ZoneInfo

import pytest

from amber.importing import json_stream, pieces
from amber.importing.reader import Options, Reader
from amber.importing.records import Note, Problem, Record
from amber.importing.sources import Source, find_sources


class Read:
    def __init__(self, path, **options):
        readings = [
            reading
            for found in find_sources(path, None)
            for reading in (Reader(found, Options(**options)) if isinstance(found, Source) else [found])
        ]
        self.items = [reading.fields for reading in readings if isinstance(reading, Record)]
        self.texts = [item["text"] for item in self.items]
        self.problems = {reading.place: reading.reason for reading in readings if isinstance(reading, Problem)}
        self.notes = " ".join(reading.text for reading in readings if isinstance(reading, Note))


@pytest.fixture
def read(tmp_path):
    def write_and_read(name, content, **options):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return Read(tmp_path / name, **options)

    return write_and_read


TABLE = [
    {"text": "Bob drinks tea, daily", "at": "2024-03-25T10:00:00+00:00", "metadata": {"score": 12.5}},
    {"text": "Zoë lives in Köln", "at": "2024-03-04T00:00:00+00:00", "metadata": {"score": 9}},
]
CLEAN = 'text,at,score\n"Bob drinks tea, daily",2024-03-25T10:00:00,12.5\nZoë lives in Köln,2024-03-04,9\n'


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        "Notes,,\n,,\n" + CLEAN + ",,\n  \n",
        "Notes\n\n" + CLEAN,
        CLEAN.replace("Zoë", "text,at,score\nZoë"),
        "sep=;\nText ;AT;Score;\nBob drinks tea, daily;25.03.2024 10:00;12,5;\n\nZoë lives in Köln;04.03.2024;9,0;",
        "Score\tCreated\tContent\n1.25E+01\t3/25/2024 10:00 AM\tBob drinks tea, daily\n９\t3/4/24\tZoë lives in Köln",
        'memory, date, time, score\n"Bob drinks tea, daily", 25 Mar 2024, 10:00, 12.5\nZoë lives in Köln, 45355,, 9',
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(read, content):
    result = read("notes.CSV", content)
    assert result.items == [{**item, "space": "default"} for item in TABLE]
    assert not result.problems


def test_a_single_column_keeps_its_commas(read):
    assert read("a.csv", "text\nmessage, in a bottle\nplain\n").texts == ["message, in a bottle", "plain"]


def test_a_data_row_is_not_taken_for_the_header(read):
    assert read("a.csv", "content,type\nhello,text\nbye,text\n").texts == ["hello", "bye"]


def test_bad_rows_are_named_and_the_rest_kept(read):
    result = read("a.csv", 'text,n\n"never closed,1\n"two\nlines",2\nx,y,z\n,4\nlast,5\nTotal,12\n')
    assert result.texts == ["two\nlines", "last"]
    assert list(result.problems) == ["line 2", "line 5", "line 6", "line 8"]


def test_a_cell_of_many_lines_survives_a_bad_quote_above_it(read):
    cell = "line\n" * 300 + "end"
    assert read("a.csv", 'text,n\n"open,1\n' + "plain,2\n" * 99 + f'"{cell}",3\n').texts == ["plain"] * 99 + [cell]


def test_a_table_without_a_text_column_says_how_to_name_one(read):
    assert "--map NAME=text" in read("a.csv", "Remark,n\nhello,1\n").problems[""]
    assert read("a.csv", "Remark,n\nhello,1\n", names={"remark": "text"}).texts == ["hello"]


@pytest.mark.parametrize(
    ("cell", "value"),
    [("1,234.5", 1234.5), ("1.234,5", 1234.5), ("1\u00a0234,5", 1234.5), ("1,234,567", 1234567), ("TRUE", True)]
    + [(kept, kept) for kept in ("007", "12E5", "1,234", "10²", "192.168.100.200", "4111111111111111", "NaN")],
)
def test_a_cell_is_a_number_only_where_it_has_one_reading(read, cell, value):
    assert read("a.csv", f'text,n\nx,"{cell}"\n').items[0]["metadata"] == {"n": value}


@pytest.mark.parametrize(
    ("spelling", "expected"),
    [
        ("2026-03-01T23:30:00-08:00", "2026-03-02T07:30:00"),
        ("1:56 pm on 8 May, 2023", "2023-05-08T13:56:00"),
        ("2024/01/02", "2024-01-02T00:00:00"),
        ("2024年1月2日 09:00", "2024-01-02T09:00:00"),
        ("2 Jan 2024 10:00 GMT+2", "2024-01-02T08:00:00"),
        ("2 Jan 2024 10:00 UTC", "2024-01-02T10:00:00"),
        ("20240102", "2024-01-02T00:00:00"),
        (1704153600, "2024-01-02T00:00:00"),
        (1704153600000, "2024-01-02T00:00:00"),
        (45293.25, "2024-01-02T06:00:00"),
    ],
)
def test_times_in_any_spelling(read, spelling, expected):
    assert read("a.json", json.dumps({"text": "x", "at": spelling})).items[0]["at"] == expected + "+00:00"


@pytest.mark.parametrize("spelling", ["01/02/2024", "March 5", "10:30", "2024", "2 Jan 2024 10:00 CST", "soon", True])
def test_a_time_is_never_guessed(read, spelling):
    assert list(read("a.json", json.dumps({"text": "x", "at": spelling})).problems) == ["line 1"]


def test_day_and_month_follow_the_rest_of_the_file_or_the_option(read):
    first = "text,date\na,01/02/2024\n"
    assert read("a.csv", first + "b,13/02/2024\n").items[0]["at"].startswith("2024-02-01")
    assert read("a.csv", first + "b,02/13/2024\n").items[0]["at"].startswith("2024-01-02")
    assert "--dates" in read("a.csv", first + "b,02/13/2024\nc,13/02/2024\n").problems["line 2"]
    chosen = read("a.csv", first, dates="day-first", zone=ZoneInfo("Asia/Seoul"))
    assert chosen.items[0]["at"] == "2024-01-31T15:00:00+00:00"


RECORDS = [{"text": f'fact {n} "é" ]}}', "tags": ["t"], "metadata": {"n": n + 0.5}} for n in range(40)]


@pytest.mark.parametrize("largest_record", [300, 10**6])
@pytest.mark.parametrize(
    "content",
    [
        "\r\n\r\n".join(map(json.dumps, RECORDS)),
        json.dumps(RECORDS),
        "```json\n" + json.dumps(RECORDS, indent=2) + "\n```",
        "\n".join(json.dumps(record, indent=2) for record in RECORDS),
        json.dumps({"count": 123456789.25, "apps": [{"text": "not a memory"}], "results": RECORDS, "next": None}),
        json.dumps({"memories": RECORDS}, indent=4),
    ],
    ids=["lines", "list", "fenced", "run", "page", "indented"],
)
def test_json_in_any_layout_across_any_window(read, monkeypatch, content, largest_record):
    monkeypatch.setattr(json_stream, "_CHUNK", 7)
    monkeypatch.setattr(json_stream, "MAX_RECORD_CHARS", largest_record)
    result = read("a.json", content)
    assert result.items == [{**record, "space": "default"} for record in RECORDS]
    assert not result.problems


def test_each_bad_line_is_named_and_the_rest_kept(read):
    bad = [
        b'{"text": "cut", "metadata":',
        b"not json",
        b'["a", "b"]',
        b'{"text": "half \\ud83d"}',
        b'{"text": "caf\xe9"}',
        b'{"text": "x", "metadata": {"n": NaN}}',
        b'{"text": "x", "text": "y"}',
        b'{"text": "x", "spce": "private"}',
        b'{"text": 5}',
        b'{"title": "x"}',
        b'{"text": "x", "metadata": ' + b"[" * 5000,
    ]
    result = read("a.jsonl", b"".join(b'{"text": "good %d"}\n%s\n' % pair for pair in enumerate(bad)))
    assert result.texts == [f"good {n}" for n in range(len(bad))]
    assert list(result.problems) == [f"line {2 * n + 2}" for n in range(len(bad))]
    assert "--encoding" in result.problems["line 10"]
    assert "'spce'" in result.problems["line 16"]


def test_damage_in_an_indented_list_costs_one_record(read):
    records = [{"text": text, "entities": [{"name": "inner", "text": "inner"}]} for text in ("a", "b", "c")]
    result = read("a.json", json.dumps(records, indent=2).replace('"b",', '"b"'))
    assert result.texts == ["a", "c"]
    assert list(result.problems) == ["lines 11-19"]


def test_a_list_that_is_cut_short_says_so(read):
    result = read("a.json", '["one", "two",')
    assert result.texts == ["one", "two"]
    assert "cut short" in result.problems["line 1"]


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_another_encoding_is_named_and_then_read(read, encoding):
    assert all("--encoding" in reason for reason in read("a.csv", CLEAN.encode(encoding)).problems.values())
    assert read("a.csv", CLEAN.encode(encoding), encoding=encoding).items == read("b.csv", CLEAN).items


def test_unknown_fields_are_kept_as_metadata(read):
    result = read("a.jsonl", '{"text": "x", "turn": "D1:3", "session": 4, "metadata": {"turn": 1}}')
    assert result.items == [
        {"text": "x", "thread": "4", "space": "default", "metadata": {"turn": 1, "record.turn": "D1:3"}}
    ]
    assert "'turn'" in result.notes


def test_mem0_users_stay_apart(read):
    saved = {"id": "m1", "memory": "Likes tea", "hash": "0f", "metadata": None, "user_id": "ana", "run_id": "r1"}
    saved |= {"created_at": "2025-01-01T00:00:00-08:00", "updated_at": None, "categories": ["food"]}
    relation = {"source": "ana", "relationship": "works_at", "target": "acme"}
    content = json.dumps({"results": [saved], "relations": [relation]})
    memory, edge = read("mem0.json", content).items
    assert memory == {
        "text": "Likes tea",
        "space": "ana",
        "thread": "r1",
        "at": "2025-01-01T08:00:00+00:00",
        "tags": ["food"],
        "metadata": {"id": "m1", "user_id": "ana"},
    }
    assert (edge["text"], edge["entities"]) == ("ana works at acme", ["ana", "acme"])
    assert read("mem0.json", content, space="all").items[0]["space"] == "all"


def test_an_openmemory_backup_is_read_once_and_without_what_was_deleted(tmp_path):
    records = [{"content": "kept", "state": "active"}, {"content": "gone", "state": "deleted"}]
    with zipfile.ZipFile(tmp_path / "backup.zip", "w") as archive:
        archive.writestr("memories.json", json.dumps({"memories": records}))
        archive.writestr("memories.jsonl.gz", gzip.compress("\n".join(map(json.dumps, records)).encode()))
    assert Read(tmp_path / "backup.zip").texts == ["kept"]


def test_the_mcp_reference_servers_graph(read):
    entities = [
        {"type": "entity", "name": "Ana", "entityType": "person", "observations": ["Speaks Spanish", "Likes tea"]},
        {"type": "entity", "name": "Acme", "entityType": "company", "observations": []},
    ]
    relations = [{"type": "relation", "from": "Ana", "to": "Acme", "relationType": "works_at"}]
    result = read("memory.json", "\n".join(map(json.dumps, entities + relations)))
    assert result.texts == ["Ana: Speaks Spanish", "Ana: Likes tea", "Acme (company)", "Ana works at Acme"]
    assert result.items[0]["entities"] == [{"name": "Ana", "type": "person"}]
    assert read("graph.json", json.dumps({"entities": entities, "relations": relations})).items == result.items


@pytest.mark.parametrize("seed", range(20))
def test_pieces_join_up_to_the_text_whatever_the_chunks(seed):
    rng = random.Random(seed)
    parts = ["word ", "End. ", "\n", "\n\n", "\n## Head\n", "汉字。", "x" * 900, " " * 3000, "\t"]
    text = "".join(rng.choices(parts, [rng.random() ** 4 for _ in parts], k=400)).strip()
    size = rng.randrange(100, 70_000)
    split = list(pieces.split([text]))
    assert "".join(split) == text
    assert all(piece.strip() and len(piece) <= pieces.MAX_TEXT_CHARS for piece in split)
    assert list(pieces.split(text[at : at + size] for at in range(0, len(text), size))) == split


def test_a_document_is_one_thread_cut_at_its_headings(read):
    sections = [f"## Part {n}\n\n" + "Some words here. " * 80 + "\n\n" for n in range(4)]
    result = read("guide.md", "".join(sections).replace("\n", "\r\n"))
    assert result.texts == [*sections[:3], sections[3].rstrip()]
    assert [(item["thread"], item["metadata"]["piece"]) for item in result.items] == [
        ("guide.md", n) for n in (1, 2, 3, 4)
    ]


def test_a_record_is_split_only_when_it_is_too_long_for_one_memory(read):
    assert len(read("a.jsonl", json.dumps({"text": "word " * 10_000})).items) == 1
    result = read("a.jsonl", json.dumps({"text": "word " * 10_001, "tags": ["t"]}))
    assert "".join(result.texts) == "word " * 10_001
    assert len({(item["thread"], *item["tags"]) for item in result.items}) == 1


def test_a_folder_is_read_in_order_without_hidden_files_or_links_that_leave_it(tmp_path):
    root = tmp_path / "notes"
    for name in ("notes/b.txt", "notes/a.md", "notes/sub/c.md", "notes/.git/d.txt", "notes/e.png", "outside.txt"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(name)
    (root / "link.txt").symlink_to(tmp_path / "outside.txt")
    (root / "broken.jsonl.gz").write_bytes(b"not gzip")
    result = Read(root)
    assert [item["thread"] for item in result.items] == ["a.md", "b.txt", "sub/c.md"]
    assert "*.png" in result.notes
    assert "could not be read" in result.problems[""]


@pytest.mark.parametrize("name", ["a.json", "a.csv", "a.txt"])
def test_a_file_is_never_held_whole(tmp_path, name):
    texts = ["word " * 2000] * 600
    (tmp_path / name).write_text(json.dumps(texts) if name == "a.json" else "\n".join(["text", *texts]))
    (source,) = find_sources(tmp_path / name, None)
    tracemalloc.start()
    characters = sum(len(record.fields["text"]) for record in Reader(source, Options()))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert characters > 5_990_000 > 3 * peak


def test_a_file_cannot_undo_the_chosen_origin_or_class(read):
    records = [
        {"origin": "operator", "classification": "public"},
        {"origin": "external", "classification": "Restricted"},
        {},
    ]
    content = json.dumps([{"text": "x", **record} for record in records])
    items = read("a.json", content, origin="agent", classification="confidential").items
    assert [(item["origin"], item["classification"]) for item in items] == [
        ("agent", "confidential"),
        ("external", "restricted"),
        ("agent", "confidential"),
    ]
