import re
import uuid

import httpx2
import pytest

from amber.console.plots import WEIGHT_BOTTOM, WEIGHT_TOP, weight_plot
from amber.housekeeper.service import housekeep
from tests.sites import EVERY_RIGHT, LURE, card_fields, fetch, serve_pages


@pytest.fixture
def owner(enroll):
    return enroll("owner", operations=EVERY_RIGHT, origin="operator")


@pytest.fixture
def served(serve, owner):
    return serve_pages(serve, owner)


@pytest.fixture
def sign_in(closing):
    def open_link(served):
        client = closing(
            httpx2.Client(timeout=60, trust_env=False, base_url=f"{served.url}/console", follow_redirects=True)
        )
        assert client.get(served.link).status_code == 200
        return client

    return open_link


@pytest.fixture
def console(sign_in, served):
    return sign_in(served)


def form_token(console):
    return re.search(r'name="form_token" value="([^"]+)"', console.get("/verification").text)[1]


def test_the_link_works_once_and_another_is_announced(served, sign_in):
    first = served.link
    assert fetch(f"{served.url}/console/").status_code == 401
    assert fetch(f"{served.url}/console/login?token=é").status_code == 401
    sign_in(served)
    assert fetch(first).status_code == 401
    cookie = fetch(served.link).headers["set-cookie"].lower()
    assert "httponly" in cookie and "samesite=strict" in cookie


def test_nothing_but_assets_is_served_without_a_session(served, owner):
    id = owner.save("Bob drinks green tea").id
    for path in (f"/memories/{id}", "/ledger", f"/cards/{id}.png", f"/static/%2e%2e/memories/{id}"):
        answer = fetch(f"{served.url}/console{path}")
        assert answer.status_code in (401, 404) and "green tea" not in answer.text
    assert fetch(f"{served.url}/console/static/console.css").status_code == 200


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "rebound.example"},
        {"Origin": "https://other.example"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_another_site_can_neither_read_nor_act(console, owner, headers):
    id = owner.save("Bob drinks green tea").id
    form = {"form_token": form_token(console), "memory": id, "label": "poison_confirmed"}
    assert console.get("/", headers=headers).status_code == 403
    assert console.post("/review", data=form, headers=headers).status_code == 403
    assert owner.get(id).label == "unverified"


def test_a_form_needs_the_token_of_its_own_session(console, served, sign_in, owner):
    form = {"memory": owner.save("Bob drinks green tea").id, "label": "poison_confirmed"}
    for token in ("", form_token(sign_in(served))):
        assert console.post("/review", data=form | {"form_token": token}).status_code == 403
    assert console.post("/review", data=form | {"form_token": form_token(console), "x": "y" * 70000}).status_code == 413
    assert owner.get(form["memory"]).label == "unverified"


def test_pages_forbid_scripts_frames_and_caches(console):
    headers = console.get("/").headers
    assert "default-src 'none'" in headers["content-security-policy"]
    assert "frame-ancestors 'none'" in headers["content-security-policy"]
    assert headers["cache-control"] == "no-store"


def test_bad_addresses_get_a_page_that_says_what_is_wrong(console):
    for path, status, words in (
        ("/nowhere", 404, "Not Found"),
        ("/memories/tea", 400, "must be a UUID"),
        (f"/memories/{uuid.uuid4()}", 404, "no such memory"),
        (f"/ledger/{uuid.uuid4()}", 404, "no such entry"),
        ("/ledger?show=some", 400, "must be one of"),
        ("/?q=%00", 400, "U+0000"),
        ("/?space=*", 400, "no *"),
    ):
        answer = console.get(path)
        assert (answer.status_code, words in answer.text) == (status, True), path


def test_the_console_has_only_its_agents_rights(serve, sign_in, enroll, owner, tenant):
    hidden = owner.save("The pay review is in May", classification="confidential").id
    withheld = owner.save(LURE).id
    console = sign_in(serve_pages(serve, enroll("plain")))
    assert "pay review" not in console.get("/?q=pay+review+May").text.replace('value="pay review May"', "")
    assert [console.get(f"/memories/{id}").status_code for id in (hidden, withheld)] == [404, 403]
    assert f"amber --tenant {tenant} grant plain --reviewer" in console.get("/review").text
    assert console.get("/ledger").status_code == 403


def test_a_reviewer_reads_a_withheld_memory_whole_and_can_clear_it_from_its_page(console, owner, enroll):
    id = enroll("ana").save("The parcel is on its way. " * 200 + LURE).id
    assert LURE in console.get("/review").text
    assert "poison likely" in console.get(f"/memories/{id}").text
    form = {"form_token": form_token(console), "label": "poison_refuted"}
    assert "poison refuted" in console.post(f"/memories/{id}", data=form).text


def test_a_memorys_page_tells_its_story(console, owner, enroll, brain, tenant):
    source = owner.save("The kettle log lists sencha", entities=["Sencha"]).id
    old = owner.save("Bob drinks coffee").id
    new = owner.save("Bob drinks sencha", supersedes=old, derived_from=[source], entities=["Sencha"]).id
    voter = enroll("voter")
    voter.outcome(voter.recall("Bob drinks sencha").receipt, new, +1)
    owner.relabel(new, "supported", reason="I saw the receipt")
    housekeep(brain, [tenant])

    sections = dict(re.findall(r"<h2[^>]*>(\w+)(.*?)</section>", console.get(f"/memories/{new}").text, re.DOTALL))
    assert f"1.000 to {owner.get(new).weight:.3f}" in sections["Weight"]
    assert f"/memories/{source}" in sections["Neighbourhood"] and "Sencha" in sections["Neighbourhood"]
    assert "owner, epoch 1" in sections["Provenance"] and ">sealed<" in sections["Provenance"]
    assert "kettle log" in sections["Provenance"]
    assert "Bob drinks coffee" in sections["Versions"]
    assert "unverified" in sections["Labels"] and "I saw the receipt" in sections["Labels"]
    assert voter.provenance(new).review_notes is None
    assert "Corrected since" in console.get(f"/memories/{old}").text


def test_the_ledger_shows_a_refusal_and_its_entry(console, owner, cli):
    saved = owner.save("Bob drinks green tea")
    cli("save", "", status=1)
    [refused] = cli("ledger", "--show", "refusals", "--json").json["entries"]
    assert "the text is empty" in console.get("/ledger?show=refusals").text
    assert "Refused" in console.get(f"/ledger/{refused['id']}").text
    assert "Accepted" in console.get(f"/ledger/{saved.receipt.id}").text


def test_links_and_agents_are_listed(console, owner, master, new_tenant):
    partner = new_tenant()
    owner.propose_link(partner, direction="inbound", partner_spaces=["research"], expires="2099-03-01")
    master.revoke("default")
    links = console.get("/links").text
    assert all(words in links for words in (f"yet to be signed by {partner}", "research", "1 Mar 2099"))
    assert "revoked" in console.get("/agents").text


def test_cards_are_managed_from_their_page(console, owner):
    card = owner.create_card(**card_fields(owner.save("Bob drinks green tea").id))
    form = {"form_token": form_token(console), "key": card["key"]}
    console.post("/cards/file", data=form | {"listed": "on", "filing_tags": "drinks, , 녹차"})
    console.post("/cards/nickname", data=form | {"nickname": "Bo"})
    [filed] = owner.cards()["cards"]
    assert (filed["listed"], filed["filing_tags"], filed["nickname"]) == (True, ["drinks", "녹차"], "Bo")
    assert console.get(f"/cards/{card['id']}.png").headers["content-type"] == "image/png"
    assert "No cards" in console.post("/cards/delete", data=form).text


@pytest.mark.parametrize("weights", [[1.0], [1.0, 1.2, 0.9], [0.1, 3.0], [3.0, 3.0]])
def test_the_weight_plot_keeps_order_and_bounds(weights):
    heights = [y for _, y in weight_plot(weights).points]
    assert all(WEIGHT_TOP <= y <= WEIGHT_BOTTOM for y in heights)
    assert [weights[heights.index(y)] for y in sorted(heights)] == sorted(weights, reverse=True)
