"""The HTTP relay, and the Python client over it."""

import asyncio
import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from http.client import HTTPConnection

import httpx2
import jsonschema
import pytest
from starlette.responses import HTMLResponse

import amber
from amber.client.envelope import Payload
from amber.client.items import pack_items
from amber.home import Home
from amber.http.api import Api
from amber.http.site import site
from amber.http.wire import encode_request


@pytest.fixture
def app(brain):
    api = Api(brain)
    yield lambda rate=1000: site(api, {}, ["memory.test"], rate)
    api.database.close()


@pytest.fixture
def url(app, serve):
    return serve(app())


@pytest.fixture
def web(url, closing):
    return closing(httpx2.Client(base_url=url, trust_env=False))


@pytest.fixture
def remote(brain, tenant, url, closing):
    return closing(amber.connect(brain, tenant, url=url))


def refusal(response):
    return response.status_code, response.json()["error"]["code"]


def test_the_client_gets_the_same_hits_over_http(memory, remote):
    saved = remote.save_many([{"text": "Bob drinks green tea", "metadata": {"n": 2**70}}, {"text": "去上海开会"}])
    assert remote.recall("which hot beverage?").hits == memory.recall("which hot beverage?").hits
    assert remote.get(saved[0].id).metadata == {"n": 2**70}


def test_a_home_with_only_a_key_can_use_the_servers_model(master, memory, url, tmp_path, monkeypatch):
    master.enroll("far", out=tmp_path / "far")
    home = Home(tmp_path / "far")
    home.store(replace(home.settings, logins={}))
    monkeypatch.setattr("amber.client.base.Client.embedder", None)
    with amber.connect(home, url=url, embed="server") as far:
        long = "The van is blue. " * 300 + "Her cat sleeps on the piano."
        far.save_many([{"text": "Bob drinks green tea"}, {"text": long}, {"text": "Invoices are due on Friday"}])
        assert far.recall("which hot beverage?").hits[0].text == "Bob drinks green tea"


def test_the_async_client_and_threads_share_it(brain, tenant, url, remote):
    with ThreadPoolExecutor(4) as pool:
        ids = list(pool.map(lambda n: remote.save(f"note {n}").id, range(8)))

    async def read():
        async with amber.connect_async(brain, tenant, url=url) as memory:
            return [(await memory.get(id)).text for id in ids]

    assert asyncio.run(read()) == [f"note {n}" for n in range(8)]


@pytest.mark.parametrize(
    "act",
    [
        lambda memory: memory.save("nul \0"),
        lambda memory: memory.save("half \ud83d"),
        lambda memory: memory.save("x" * 50_001),
        lambda memory: memory.save("x", space="_guide"),
        lambda memory: memory.get("00000000-0000-0000-0000-000000000000"),
        lambda memory: memory.call("recall", {"spce": "a"}, {"query": "x"}),
        lambda memory: memory.call("nothing"),
    ],
)
def test_a_refusal_is_the_same_as_without_http(memory, remote, act):
    with pytest.raises(amber.AmberError) as direct:
        act(memory)
    with pytest.raises(type(direct.value)) as relayed:
        act(remote)
    assert str(relayed.value) == str(direct.value)


def test_an_envelope_works_only_where_and_as_it_was_signed(memory, web):
    sent = encode_request(memory.sign("spaces", Payload.of({})))
    assert refusal(web.post("/v1/list", json=sent)) == (401, "wrong_route")
    assert refusal(web.put("/v1/spaces", json=sent)) == (405, "no_route")
    assert refusal(web.post("/v1/spaces", json=sent | {"body": '{"limit":1}'})) == (401, "body_mismatch")
    assert refusal(web.post("/v1/spaces", json=sent | {"signature": "00" * 64})) == (401, "bad_signature")
    assert web.post("/v1/spaces", json=sent).status_code == 200
    assert refusal(web.post("/v1/spaces", json=sent)) == (401, "replayed")


def test_a_write_whose_answer_was_lost_is_saved_once(brain, tenant, memory, remote, monkeypatch):
    remote.spaces()
    assert remote.model
    answer = HTTPConnection.getresponse

    def lose_one(connection):
        monkeypatch.undo()
        answer(connection).read()
        raise ConnectionResetError

    monkeypatch.setattr(HTTPConnection, "getresponse", lose_one)
    assert memory.history(remote.save("Said once").id).occurrences == 1


GOOD = {"envelope": "{}", "signature": "00", "body": "{}"}


@pytest.mark.parametrize(
    "body",
    [b"", b"[]", b"\xff", b"[" * 100_000, b'{"body": "", "body": ""}']
    + [
        json.dumps(GOOD | change).encode()
        for change in (
            {"extra": 1},
            {"body": {}},
            {"body": "\0"},
            {"envelope": "\ud800"},
            {"signature": "xyz"},
            {"attachments": ["!"]},
            {"attachments": "AA=="},
            {"vectors": "AA=="},
        )
    ],
    ids=lambda body: repr(body[-30:]),
)
def test_a_malformed_body_is_refused_by_name(web, body):
    response = web.post("/v1/recall", content=body, headers={"Content-Type": "application/json"})
    assert refusal(response) == (400, "bad_request")


def test_size_limits_hold_with_or_without_a_stated_length(web, url, tenant):
    embed, headers = f"/tenants/{tenant}/embed", {"Content-Type": "application/json"}
    assert refusal(web.post(embed, content=iter([b" " * 2**20] * 4), headers=headers)) == (413, "request_too_large")
    assert refusal(web.post(embed, json={"texts": ["word " * 9000] * 5, "kind": "query"})) == (413, "too_large")
    connection = HTTPConnection(url.removeprefix("http://"))
    connection.request("POST", "/v1/save", headers=headers | {"Content-Length": str(2**40)})
    assert connection.getresponse().status == 413
    connection.close()


def test_other_sites_are_kept_out(web):
    assert refusal(web.get("/healthz", headers={"Host": "elsewhere.test"})) == (403, "unknown_host")
    assert web.get("/healthz", headers={"Host": "Memory.test:443"}).json() == {"status": "ok"}
    assert refusal(web.post("/v1/recall", content=json.dumps(GOOD))) == (400, "bad_request")


def test_past_the_rate_requests_are_refused_and_the_client_waits(app, serve, brain, tenant):
    url = serve(app(rate=3))
    with httpx2.Client(base_url=url, trust_env=False) as web:
        responses = [web.get("/nothing") for _ in range(20)]
    assert [response.status_code for response in responses[:6]] == [404] * 6
    assert {response.headers["Retry-After"] for response in responses if response.status_code == 429} == {"1"}
    with amber.connect(brain, tenant, url=url, embed=False) as memory:
        assert memory.get(memory.save("Worth the wait").id).text == "Worth the wait"


def test_health_fails_when_the_database_does_not_answer(brain, serve, tmp_path):
    home = Home(tmp_path / "home")
    home.store(replace(brain.settings, database="not_there"))
    response = httpx2.get(serve(Api(home).app()) + "/healthz", trust_env=False)
    assert (response.status_code, response.json()["status"]) == (503, "unavailable")


def test_metrics_stay_on_this_machine(web):
    assert "# TYPE amber_" in web.get("/metrics").text
    assert refusal(web.get("/metrics", headers={"X-Forwarded-For": "192.0.2.1"})) == (403, "private_metrics")


def test_the_openapi_description_fits_real_requests(web, memory, admin):
    paths = web.get("/openapi.json").json()["paths"]
    assert {f"/v1/{name}" for (name,) in admin.execute("SELECT name FROM amber.operations()")} <= paths.keys()
    for operation, payload in (
        ("recall", Payload.of({"k": 3}, {"query": "tea"})),
        ("save", pack_items([{"text": "tea"}], "default", [None], {})),
    ):
        schema = paths[f"/v1/{operation}"]["post"]["requestBody"]["content"]["application/json"]["schema"]
        sent = encode_request(memory.sign(operation, payload))
        jsonschema.validate(sent, schema)
        jsonschema.validate(json.loads(sent["body"]), schema["properties"]["body"]["contentSchema"])


def test_a_wrong_url_is_a_clear_error(brain, tenant, serve):
    with pytest.raises(amber.InvalidInput, match="bad_url"):
        amber.connect(brain, tenant, url="localhost:9100")
    url = serve(HTMLResponse("<p>Hello"))
    with amber.connect(brain, tenant, url=url) as memory, pytest.raises(amber.Unavailable, match="bad_response"):
        memory.spaces()


def test_amber_serve_has_the_api_the_console_and_cards(brain, tenant, cli):
    command = [sys.executable, "-m", "amber", "--home", brain.path, "--tenant", tenant, "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            url = process.stdout.readline().split()[-1]
            with httpx2.Client(base_url=url, trust_env=False, timeout=60) as web:
                assert [web.get(path).status_code for path in ("/healthz", "/cards/")] == [200, 200]
                assert web.get("/").headers["Location"] == "/console/"
            assert "cannot_listen" in cli("serve", "--port", url.rpartition(":")[2], status=1).stderr
        finally:
            process.terminate()
