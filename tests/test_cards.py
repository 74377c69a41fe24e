import io
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import httpx2
import psycopg
import pytest
from PIL import Image

from amber.cards.site import Site, cards_app
from amber.errors import AmberError
from amber.postgres import open_connection
from tests.sites import EVERY_RIGHT, MARKUP, card_fields, fetch


@pytest.fixture
def writer(enroll):
    return enroll("writer", operations=EVERY_RIGHT)


@pytest.fixture
def source(writer):
    return writer.save("Bob drinks green tea").id


@pytest.fixture
def site(brain, serve, closing):
    return closing(
        httpx2.Client(timeout=60, trust_env=False, base_url=serve(cards_app(brain, "https://local.example")))
    )


def refusal(function, **arguments):
    with pytest.raises(AmberError) as raised:
        function(**arguments)
    return raised.value.code, raised.value.details.get("field")


def test_a_card_is_public_at_once_with_its_preview_tags_and_images(writer, source, site, master):
    master.set_policy(card_address="https://cards.example.org/")
    card = writer.create_card(**card_fields(source, body="## Why\n\nIt is **green**."))
    assert next(iter(card)) == "notice" and "fit" not in card
    assert card["url"] == f"https://cards.example.org/{card['key']}"

    html = site.get(f"/{card['key']}").text
    assert f'<meta property="og:image" content="{card["og_url"]}">' in html
    assert "<h2>Why</h2>" in html and "From 1 memory" in html and "noindex" in html
    assert "writer" not in html and source not in html
    for shape, size in (("wide", (1200, 630)), ("square", (1080, 1080))):
        assert Image.open(io.BytesIO(site.get(f"/{card['key']}/{shape}.png").content)).size == size


def test_deleting_takes_down_the_page_and_the_images_already_drawn(writer, source, site):
    key = writer.create_card(**card_fields(source))["key"]
    paths = [f"/{key}", f"/{key}/wide.png"]
    assert [site.get(path).status_code for path in paths] == [200, 200]
    writer.delete_card(key)
    assert [site.get(path).status_code for path in paths] == [404, 404]
    assert writer.cards()["cards"] == []


def test_what_an_author_wrote_stays_text(writer, source, site):
    card = writer.create_card(**card_fields(source, title=MARKUP, conclusion=MARKUP, bullets=[MARKUP] * 3, body=MARKUP))
    writer.file_card(card["key"], listed=True, filing_tags=['"><img src=x>'])
    writer.set_nickname('"><script>')
    for html in (site.get(f"/{card['key']}").text, site.get("/", params={"q": MARKUP}).text):
        assert "&lt;script&gt;" in html and "<script" not in html and "<img src=x" not in html


def test_odd_addresses_and_searches_get_plain_answers(site):
    for path in ("/nosuchcard", "/%00", "/한글/wide.png", "/abc/huge.png", "/static/none.css"):
        assert site.get(path).status_code == 404
    assert site.get("/?q=%00%ff&tag=%5C&after=%27&nickname=" + "x" * 5000).status_code == 200


def test_the_gallery_pages_through_every_listed_card(enroll, source, brain, tenant):
    keys = []
    for author in (enroll(f"author{n}", operations=EVERY_RIGHT) for n in range(3)):
        for _ in range(9):
            keys.append(author.call("create_card", private={"card": card_fields(source)})["key"])
            author.file_card(keys[-1], listed=True, filing_tags=[tenant])
    with open_connection(brain.dsn("visitor")) as visitor:
        query = "SELECT amber.public_cards(filing_tag => %s, after => %s)"
        [(first,)] = visitor.execute(query, [tenant, ""])
        [(second,)] = visitor.execute(query, [tenant, first["next"]])
    assert [card["key"] for card in first["cards"] + second["cards"]] == keys[::-1]
    assert second["next"] is None


def test_fit_reports_what_the_images_cut(writer, source):
    card = writer.create_card(**card_fields(source, bullets=["가" * 120, "나", "다", "라", "마" * 120]))
    assert card["fit"]["bullets_truncated"] == [1, 5]
    assert writer.describe_cards()["quotas"]["per_hour"] == {"limit": 10, "used": 1}


def test_a_secret_or_a_canary_is_never_published(writer, source):
    token = "ghp_" + "R8kq2Lm9Xw4Tb7Nc3Vd6Hs1Jf5Gy0PzAeUiO"
    marker = writer.issue_canary().marker
    for field, value, code in (
        ("body", f"Use {token}", "live_secret"),
        ("body", "Use " + token.replace("_", "\\_"), "live_secret"),
        ("bullets", ["a", "b", token], "live_secret"),
        ("conclusion", marker, "canary_found"),
        ("body", f"{marker[:8]}**{marker[8:]}**", "canary_found"),
    ):
        assert refusal(writer.create_card, **card_fields(source, **{field: value})) == (code, field)
    assert writer.cards()["cards"] == []


def test_racing_requests_cannot_pass_the_quota(writer, source):
    def attempt(_):
        try:
            return writer.call("create_card", private={"card": card_fields(source)}) and "made"
        except AmberError as error:
            return error.code

    with ThreadPoolExecutor(8) as pool:
        assert sorted(pool.map(attempt, range(16))) == ["made"] * 10 + ["quota_exceeded"] * 6


def test_a_request_sent_again_gives_the_same_card(writer, source, monkeypatch):
    send = writer.transport.send

    def send_twice(request):
        if request.operation == "create_card":
            send(request)
        return send(request)

    monkeypatch.setattr(writer.transport, "send", send_twice)
    created = writer.create_card(**card_fields(source))
    assert [card["url"] for card in writer.cards()["cards"]] == [created["url"]]


def test_a_bound_role_publishes_from_sql(bind, source):
    connection = bind(operations=("recall", "publish"))
    [(card, _)] = connection.execute("CALL amber.create_card('Tea', '{a,b,c}', 'Green.', %s::uuid[])", [[source]])
    assert connection.execute("SELECT amber.public_card(%s) ->> 'title'", [card["key"]]).fetchone() == ("Tea",)


def test_the_command_line_publishes_files_and_deletes(cli, memory, tmp_path):
    body = tmp_path / "body.md"
    body.write_bytes("\ufeff## 이유\r\n".encode())
    words = ["card", "create", "--title", "Tea", *["--bullet", "a"] * 3, "--conclusion", "Green.", "--body", body]
    words += ["--source", memory.save("Bob drinks green tea").id]
    assert "not_granted" in cli(*words, status=1).output
    cli("grant", "default", "--publisher")
    card = cli(*words, "--json").json
    cli("card", "file", card["url"], "--listed", "--tag", "drinks")
    cli("card", "nickname", "Bo")
    [listed] = cli("card", "list", "--json").json["cards"]
    assert (listed["listed"], listed["filing_tags"], listed["nickname"]) == (True, ["drinks"], "Bo")
    assert memory.transport.value("SELECT amber.public_card(%s)", card["key"])["body"] == "## 이유\n"
    cli("card", "delete", card["key"])
    assert "card_not_found" in cli("card", "delete", card["key"], status=1).output


def test_cards_are_served_alone_with_no_home_and_no_way_to_memory(cli, writer, source, tmp_path):
    key, dsn = writer.create_card(**card_fields(source))["key"], cli("card", "dsn").stdout.strip()
    command = [sys.executable, "-m", "amber", "--home", tmp_path / "none", "card", "serve", "--port", "0", "--dsn", dsn]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            url = server.stdout.readline().split()[-1]
            assert "Green tea" in fetch(f"{url}/{key}").text
            assert {fetch(url + path).status_code for path in ("/console/login", "/openapi.json")} == {404}
        finally:
            server.terminate()
    assert not (tmp_path / "none").exists()
    with open_connection(dsn) as visitor, pytest.raises(psycopg.errors.InsufficientPrivilege):
        visitor.execute("SELECT amber.describe('default')")


def test_the_public_is_not_told_why_the_database_is_away(serve, tmp_path):
    answer = fetch(serve(Site(lambda: f"host={tmp_path}", "https://local.example").app))
    assert answer.status_code == 503 and str(tmp_path) not in answer.text
