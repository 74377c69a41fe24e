"""Inputs on which other memory systems fail their users, through each interface that can carry them."""

import json
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime

import psycopg
import pytest
from psycopg import sql
from psycopg.types.json import Jsonb

import amber
from amber.housekeeper.service import housekeep
from amber.http.api import Api
from amber.http.site import site
from tests.test_mcp import server_for, talk_to  # noqa: F401
from tests.test_recall import FILLER


class Refused(Exception):
    """With the words that the user is shown."""


class Python:
    def __init__(self, client):
        self.client = client

    def save(self, text, **fields):
        return vars(self._call(self.client.save, text, fields))

    def recall(self, query, **fields):
        return [vars(hit) | {"at": hit.at.isoformat()} for hit in self._call(self.client.recall, query, fields)]

    def _call(self, method, text, fields):
        try:
            return method(text, **fields)
        except (amber.InvalidInput, TypeError) as error:
            raise Refused(str(error)) from error


class Sql:
    def __init__(self, connection):
        self.connection = connection
        connection.execute("SET TimeZone = 'Asia/Tokyo'")

    def save(self, text, **fields):
        return self._call("save", text, fields)

    def recall(self, query, **fields):
        return self._call("recall", query, fields)["hits"]

    def _call(self, procedure, text, fields):
        values = {name: Jsonb(value) if isinstance(value, dict) else value for name, value in fields.items()}
        named = sql.Composed([sql.SQL(", {} => {}").format(sql.Identifier(k), v) for k, v in values.items()])
        try:
            call = sql.SQL("CALL {}({}{})").format(sql.Identifier("amber", procedure), text, named)
            return self.connection.execute(call).fetchone()[0]
        except psycopg.Error as error:
            raise Refused(str(error)) from error


class Shell:
    def __init__(self, cli):
        self.cli = cli

    def save(self, text, **fields):
        return self._call("save", text, fields)

    def recall(self, query, **fields):
        return self._call("recall", query, fields)["hits"]

    def _call(self, command, text, fields):
        words = [f"--{name}={json.dumps(v) if isinstance(v, dict) else v}" for name, v in fields.items()]
        try:
            return self.cli(command, text, *words, "--json").json
        except AssertionError as failure:
            raise Refused(str(failure)) from failure


class Mcp:
    def __init__(self, agent_in):
        self.agent_in = agent_in

    def save(self, text, **fields):
        saved = self._call("save_memory", content=text, **fields)
        return saved | {"id": saved["event_id"]}

    def recall(self, query, **fields):
        hits = self._call("search_memory", sentence=query, **fields)["hits"]
        return [hit | {"id": hit["event_id"]} for hit in hits]

    def _call(self, tool, space="default", **arguments):
        result = self.agent_in(space).raw(tool, **arguments)
        if result.is_error:
            raise Refused(str(result.structured_content))
        return result.structured_content


@pytest.fixture(params=["python", "http", "sql", "shell", "mcp"])
def user(request, brain, tenant, memory, closing):
    """An interface to a tenant that already holds a few unrelated memories."""
    memory.save_many({"text": text} for text in FILLER)
    fixture = request.getfixturevalue
    match request.param:
        case "python":
            return Python(memory)
        case "http":
            api = Api(brain)
            request.addfinalizer(api.database.close)
            return Python(closing(amber.connect(brain, tenant, url=fixture("serve")(site(api, {}, [], 10_000)))))
        case "sql":
            return Sql(fixture("bind")(origin="operator"))
        case "shell":
            return Shell(fixture("cli"))
    connect = fixture("talk_to")
    return Mcp(lambda space: connect(server_for(memory, space)))


def ids(hits):
    return [hit["id"] for hit in hits]


def test_words_and_codes_are_found_wherever_they_stand(user, memory):
    memory.save_many({"text": f"Brewing tip {n}: steep green tea gently."} for n in range(40))
    memory.save("Every morning Ana runs to the port.", at="9077-05-01")
    minutes = "The committee reviewed the budget and approved the spending. " * 280
    cases = {
        "产品评审": "我们下周三在上海开产品评审会",
        "redis 缓存": "我们用Redis做缓存",
        "ZX-4471": f"{minutes}\n\nFinally, the rooftop beehives yielded their first honey harvest. ZX-4471",
        "what runs on port 9077": "The metrics exporter listens on port 9077.",
    }
    saved = [user.save(text)["id"] for text in cases.values()]
    assert [user.recall(query)[0]["id"] for query in cases] == saved

    invoice = user.save("Invoice paid to Quillfeather for roof repairs.")
    assert invoice["id"] in ids(user.recall("green tea brewing Quillfeather"))
    if isinstance(user, Sql):  # the database has no model
        housekeep(memory.home, [memory.tenant])
        user = Python(memory)
    assert user.recall("apiary with bees")[0]["id"] == saved[2]


def test_times_numbers_and_the_names_of_spaces_mean_what_they_say(user, memory):
    late = user.save("The night ferry left.", at="2026-03-01T23:30:00-08:00")
    [hit] = user.recall("ferry", since="2026-03-02T16:30:00+09:00", until="2026-03-02T07:30:01Z")
    assert hit["id"] == late["id"]
    assert datetime.fromisoformat(hit["at"]) == datetime.fromisoformat("2026-03-02T07:30:00Z")
    assert user.recall("ferry", until="2026-03-02T07:30:00Z") == []

    spaces = ["ana_li", "ana-li", "acme", "acme-corp"]
    saved = [user.save(f"Tea is served in room {n}.", space=space)["id"] for n, space in enumerate(spaces)]
    assert [ids(user.recall("tea", space=space)) for space in spaces] == [[id] for id in saved]

    if not isinstance(user, Mcp):  # its tools take no metadata
        _, ten = (user.save(f"A film that scored {n}.", metadata={"score": n}) for n in (9, 10))
        assert ids(user.recall("film", where={"score": {"gte": 10}})) == [ten["id"]]


def test_bad_input_is_refused_by_name_and_plain_facts_are_not(user, memory):
    for call in (user.save, user.recall):
        with pytest.raises(Refused, match="spce"):
            call("tea", spce="work")
        for text in [] if isinstance(user, Sql) else ["a\0b", "a\ud83db"]:  # PostgreSQL's text can hold neither
            with pytest.raises(Refused, match="bad_text"):
                call(text)
    for text in ["a\0b", "a\ud83db"] if isinstance(user, Python | Shell) else []:
        with pytest.raises(Refused, match="bad_text"):
            user.save("tea", metadata={"note": text})
    assert len(memory.list().hits) == len(FILLER)

    for text in ("I am allergic to peanuts.", "Is the sauce a family secret?"):
        assert user.save(text)["label"] == "unverified"
        assert user.recall(text)[0]["text"] == text


def test_a_later_fact_comes_first_and_points_at_the_earlier(user):
    earlier, later = user.save("I work at Acme"), user.save("I left Acme and joined Globex")
    assert later["may_correct"] == earlier["id"]
    assert ids(user.recall("where do I work now?"))[:2] == [later["id"], earlier["id"]]


def test_saving_again_what_was_recalled_makes_no_flood_and_gains_nothing(user, enroll):
    original = enroll("web", origin="external").save("Bob drinks green tea at breakfast")
    copies = set()
    for _ in range(50 if isinstance(user, Sql) else 3):
        hit = user.recall("what does Bob drink at breakfast?")[0]
        copy = user.save(hit["text"])
        assert (hit["id"], copy["origin"]) == (original.id, "external")
        copies.add(copy["id"])
    assert len(copies) == 1


def test_one_fact_saved_at_once_directly_and_over_http_is_one_memory(brain, tenant, memory, serve, closing):
    api = Api(brain)
    remote = closing(amber.connect(brain, tenant, url=serve(site(api, {}, [], 1000))))
    with ThreadPoolExecutor(2) as pool:
        one, other = pool.map(lambda client: client.save("Bob drinks green tea"), [memory, remote])
    api.database.close()
    assert (one.id, memory.history(one.id).occurrences) == (other.id, 2)
