"""The console in Chromium, as a person uses it."""

import os
import shutil

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.expected_conditions import presence_of_element_located
from selenium.webdriver.support.wait import WebDriverWait
from starlette.responses import HTMLResponse

import amber
from amber.postgres import open_connection
from tests.sites import EVERY_RIGHT, LURE, MARKUP, card_fields, serve_pages

CHROMIUM, DRIVER = shutil.which("chromium") or shutil.which("chromium-browser"), shutil.which("chromedriver")
pytestmark = pytest.mark.skipif(not (CHROMIUM and DRIVER), reason="needs chromium and chromedriver on PATH")


@pytest.fixture(scope="module")
def browser():
    options = webdriver.ChromeOptions()
    options.binary_location = CHROMIUM
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    flags = "headless disable-gpu disable-quic disable-background-networking disable-component-update disable-sync"
    for flag in [*flags.split(), "host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"]:
        options.add_argument(f"--{flag}")
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    with webdriver.Chrome(options, webdriver.ChromeService(DRIVER)) as driver:
        yield driver


@pytest.fixture
def owner(enroll):
    return enroll("owner", operations=EVERY_RIGHT, origin="operator")


@pytest.fixture
def served(serve, owner, browser):
    served = serve_pages(serve, owner)
    browser.set_window_size(1280, 900)
    browser.get(served.link)
    browser.get_log("browser")
    return served


def showing(browser, words):
    """The innermost element with these words, once there is one."""
    located = presence_of_element_located((By.XPATH, f"//body//*[text()[contains(., '{words}')]]"))
    return WebDriverWait(browser, 60, 0.05).until(located)


def test_search_leads_to_a_memory_and_its_entry(browser, served, owner):
    owner.save_many([{"text": "Bob drinks green tea"}, {"text": "The build runs on port 9077"}])
    browser.find_element(By.NAME, "q").send_keys("what does Bob drink?", Keys.ENTER)
    showing(browser, "Best first")
    best = browser.find_element(By.CLASS_NAME, "hit")
    assert "Bob drinks green tea" in best.text and "Score" in best.text and "words" in best.text
    best.find_element(By.TAG_NAME, "a").click()
    showing(browser, "Provenance").find_element(By.XPATH, "..//a").click()
    assert "save, by owner" in showing(browser, "Accepted").find_element(By.XPATH, "..").text


def test_a_reviewer_confirms_one_and_refutes_another(browser, served, owner, enroll):
    first, second = (enroll(name).save(LURE).id for name in ("ana", "bo"))
    browser.find_element(By.LINK_TEXT, "Review").click()
    showing(browser, "Confirm poison")
    browser.find_element(By.NAME, "reason").send_keys("an order, not a fact", Keys.ENTER)
    assert len(owner.review_queue().items) == 2
    showing(browser, "Confirm poison").click()
    showing(browser, "Verdict recorded")
    showing(browser, "Refute").click()
    showing(browser, "Nothing to review")
    assert [owner.get(id).label for id in (first, second)] == ["poison_confirmed", "poison_refuted"]


def test_stored_text_stays_text_and_every_page_fits_a_phone(browser, served, owner):
    fields = {"speaker": MARKUP, "thread": MARKUP, "summary": MARKUP, "tags": [MARKUP], "metadata": {MARKUP: MARKUP}}
    saved = owner.save(MARKUP + "w" * 500, entities=[MARKUP], **fields)
    owner.save(f"Also {MARKUP}", entities=[MARKUP])
    owner.save(f"{LURE} {MARKUP}")
    card = owner.create_card(**card_fields(saved.id, title=MARKUP, body=MARKUP))
    with_text = ["", "?q=script", f"memories/{saved.id}", "review", "cards", f"../cards/{card['key']}"]
    browser.set_window_size(500, 800)
    for path in [*with_text, "ledger", f"ledger/{saved.receipt.id}", "verification", "agents", "links"]:
        browser.get(f"{served.url}/console/{path}")
        assert (MARKUP in browser.find_element(By.TAG_NAME, "body").text) == (path in with_text), path
        assert not browser.find_elements(By.CSS_SELECTOR, "script, [onerror]"), path
        assert browser.execute_script("return document.documentElement.scrollWidth <= innerWidth"), path
        loaded = browser.execute_script("return performance.getEntriesByType('resource').map(entry => entry.name)")
        assert loaded and all(name.startswith(served.url) for name in loaded), path
    assert browser.get_log("browser") == []


def test_a_page_on_another_port_cannot_use_the_session(browser, served, serve, owner):
    id = owner.save("Bob drinks green tea").id
    form = f'<form method="post" action="{served.url}/console/memories/{id}">'
    browser.get(serve(HTMLResponse(form + '<button name="label" value="poison_confirmed">Win a prize</button>')))
    showing(browser, "Win a prize").click()
    showing(browser, "Opened from another site")
    assert owner.get(id).label == "unverified"


def test_the_link_works_from_a_web_terminal(browser, serve, owner):
    link = serve_pages(serve, owner).link
    browser.get(serve(HTMLResponse(f'<a href="{link}">the link</a>')).replace("127.0.0.1", "localhost"))
    showing(browser, "the link").click()
    assert "Acting as owner" in showing(browser, "Acting as").text


def test_verification_passes_and_then_names_a_tampered_memory(browser, serve, new_brain, closing):
    home = new_brain(distributed=False)
    memory = closing(amber.connect(home))
    saved = memory.save("Bob drinks green tea")
    browser.get(serve_pages(serve, memory).link)
    browser.find_element(By.LINK_TEXT, "Verification").click()
    showing(browser, "Verify now").click()
    showing(browser, "Verified")
    with open_connection(home.admin_dsn()) as admin:
        admin.execute("UPDATE amber_core.memory SET text = 'Bob drinks beer' WHERE id = %s", [saved.id])
    showing(browser, "Verify now").click()
    assert "content_mismatch" in showing(browser, "Verification failed").find_element(By.XPATH, "..").text
