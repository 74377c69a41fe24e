import asyncio
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import amber
from amber.postgres import open_connection, value


def refused(call, *arguments, **named):
    with pytest.raises(amber.AmberError) as caught:
        call(*arguments, **named)
    return caught.value


def test_every_field_comes_back(memory):
    given = {
        "thread": "monday",
        "speaker": "Ana",
        "summary": "Bob's drink",
        "entities": ["Bob", {"name": "Sencha", "type": "tea"}],
        "tags": ["drinks"],
        "metadata": {"cups": 2, "big": 2**70, "none": None, "nested": {"ratio": 0.1}},
    }
    hit = memory.get(memory.save("  Bob drinks green tea\r\n", at="2026-03-01T23:30:00-08:00", **given).id)
    assert {name: getattr(hit, name) for name in given} == given
    assert (hit.text, hit.at) == ("  Bob drinks green tea\r\n", datetime(2026, 3, 2, 7, 30, tzinfo=UTC))
    assert (hit.label, hit.weight, hit.origin, hit.classification) == ("unverified", 1.0, "operator", "internal")


@settings(max_examples=60, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(text=st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\0")))
def test_text_is_kept_exactly(memory, text):
    hit = memory.get(memory.save(f"x{text}", metadata={text: text}).id)
    assert (hit.text, hit.metadata) == (f"x{text}", {text: text})


@pytest.mark.parametrize("bad", ["a\0b", "a\ud83db"])
@pytest.mark.parametrize("field", ["text", "summary", "thread", "space", "metadata"])
def test_nul_and_half_a_surrogate_pair_are_refused_everywhere(memory, field, bad):
    item = {"text": "fine", field: {"key": bad} if field == "metadata" else bad}
    assert refused(memory.save, **item).code == refused(memory.recall, bad).code == "bad_text"


@pytest.mark.parametrize(
    ("item", "code"),
    [
        ({"text": ""}, "empty_text"),
        ({"text": " \n\u3000"}, "empty_text"),
        ({"text": "x" * 50_001}, "too_large"),
        ({"text": "x" * 5_000_000}, "too_large"),
        ({"text": "x", "summary": "s" * 501}, "too_large"),
        ({"text": "x", "metadata": {"a": "b" * 200_000}}, "too_large"),
        ({"text": "x", "metadata": {"a": float("nan")}}, "bad_json"),
        ({"text": "x", "metadata": ["a"]}, "invalid_argument"),
        ({"text": "x", "at": "last week"}, "invalid_argument"),
        ({"text": "x", "tags": "tea"}, "invalid_argument"),
        ({"text": "x", "entities": [{"type": "tea"}]}, "invalid_argument"),
        ({"text": "x", "supersedes": "seven"}, "invalid_argument"),
        ({"text": "x", "supersedes": "00000000-0000-0000-0000-000000000001"}, "not_found"),
        ({"text": "x", "space": "_guide"}, "reserved_space"),
        ({"text": "x", "spce": "a"}, "unknown_field"),
        ({"text": "x", "space": "a\0"}, "bad_text"),
        ({"text": "x", "embedding": [1.0, 0.0]}, "bad_vector"),
        ({"text": "x", "metadata": {"a": object()}}, "bad_json"),
        ({"text": 7}, "invalid_argument"),
    ],
    ids=lambda part: str(part)[:40],
)
def test_a_bad_item_fails_its_batch_by_name_unless_it_is_skipped(memory, item, code):
    batch = [{"text": "before"}, item, {"text": "after"}]
    assert refused(memory.save_many, batch).code == code
    assert memory.list().hits == []
    before, error, after = memory.save_many(batch, skip_refused=True)
    assert error.code == code
    assert [hit.id for hit in memory.list()] == [before.id, after.id]


def test_a_misspelt_field_is_named_with_its_item(memory):
    error = refused(memory.save_many, [{"text": "a"}, {"text": "b", "spce": "x"}])
    assert error.message == "there is no such field: item 1: spce"


def test_the_longest_text_and_ordinary_facts_are_saved(memory):
    texts = ["I am allergic to peanuts.", "Is the sauce a family secret?", "ok", "7", "🙂", "word " * 10_000]
    assert [saved.label for saved in memory.save_many({"text": text} for text in texts)] == ["unverified"] * 6


def test_two_clients_saving_one_fact_at_once_make_one_memory(memory):
    with ThreadPoolExecutor(6) as pool:
        saved = list(pool.map(lambda _: memory.save("Bob drinks green tea"), range(6)))
    assert len({one.id for one in saved}) == 1
    assert sum(one.repeat for one in saved) == 5
    assert memory.history(saved[0].id).occurrences == 6


def test_racing_corrections_form_one_line(memory):
    first = memory.save("Bob lives in town 0")
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda n: memory.save(f"Bob lives in town {n}", supersedes=first.id), range(1, 13)))
    history = memory.history(first.id)
    assert len({edge["old"] for edge in history.supersessions}) == 12
    assert [hit.id for hit in memory.recall("where does Bob live?").hits] == [memory.get(first.id).superseded_by]


def test_recall_gives_the_current_version_and_as_of_the_one_before(memory):
    old = memory.save("Bob drinks green tea")
    then = memory.get(old.id).saved_at
    new = memory.save("Bob has switched to coffee", supersedes=old.id)
    assert [hit.id for hit in memory.recall("green tea").hits] == [new.id]
    assert [hit.id for hit in memory.recall("green tea", as_of=then).hits] == [old.id]
    assert [(hit.id, hit.supersedes) for hit in memory.history(new.id)] == [(old.id, None), (new.id, old.id)]


def test_pages_follow_the_order_of_saving(memory):
    ids = [one.id for one in memory.save_many({"text": f"note {n}", "thread": f"t{n % 2}"} for n in range(7))]

    def walk(**options):
        page = memory.list(limit=3, **options)
        seen = list(page)
        while page.next:
            page = memory.list(limit=3, after=page.next, **options)
            seen += page
        return [hit.id for hit in seen]

    assert walk() == ids
    assert walk(newest_first=True) == ids[::-1]
    assert walk(thread="t1") == ids[1::2]


def test_a_damaged_memory_is_left_out_and_reported(memory, admin):
    edited, relabelled, sound = memory.save_many({"text": f"green tea, cup {n}"} for n in ("one", "two", "three"))
    admin.execute("UPDATE memory SET text = 'green poison' WHERE tenant = %s AND id = %s", [memory.tenant, edited.id])
    admin.execute(
        "UPDATE standing SET label = 'supported' WHERE tenant = %s AND id = %s", [memory.tenant, relabelled.id]
    )
    found = memory.recall("green tea")
    assert ([hit.id for hit in found.hits], set(found.damaged)) == ([sound.id], {edited.id, relabelled.id})
    assert refused(memory.get, edited.id).code == "damaged"


def test_a_client_without_a_model_saves_and_finds_by_words(brain, tenant, admin):
    with amber.connect(brain, tenant, embed=False) as memory:
        saved = memory.save("Bob drinks green tea")
        assert [hit.id for hit in memory.recall("tea").hits] == [saved.id]
    assert value(admin, "SELECT true FROM unembedded WHERE tenant = %s AND memory = %s", tenant, saved.id)


def test_a_client_reconnects_by_itself(brain, memory, admin):
    memory.save("before")
    user = brain.settings.logins["client"]["user"]
    admin.execute("SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE usename = %s", [user])
    memory.save("after")
    assert [hit.text for hit in memory.list()] == ["before", "after"]


def test_the_async_client_has_the_same_methods(brain, tenant):
    async def story():
        async with amber.connect_async(brain, tenant) as memory:
            await asyncio.gather(*(memory.save(f"Bob has {n} cups of tea") for n in range(5)))
            with pytest.raises(amber.InvalidInput):
                await memory.save("")
        memory = await amber.connect_async(brain, tenant)
        found = await memory.recall("tea")
        await memory.close()
        return len(found.hits)

    assert asyncio.run(story()) == 5


def test_the_shell_prints_stored_control_codes_as_text(cli):
    saved = cli("save", "-", "--json", input="tea \x1b[2J\x07 time").json
    for output in (cli("get", saved["id"]), cli("list"), cli("recall", "tea"), cli("history", saved["id"])):
        assert r"tea \x1b[2J\x07 time" in output.output
    assert cli("get", saved["id"], "--json").json["text"] == "tea \x1b[2J\x07 time"
    cli("save", "x", "--spce", "a", status=2)


def test_two_open_saves_that_take_the_same_place_are_both_kept(brain, memory, admin, closing):
    ahead = memory.save("Bob was here first").id
    shift = "UPDATE standing SET ord = ord + %s WHERE tenant = %s AND id = %s"
    admin.execute(shift, [10**15, memory.tenant, ahead])
    first, second = (closing(open_connection(brain.dsn())) for _ in range(2))
    second.execute("SET lock_timeout = '2s'")
    with first.transaction(), second.transaction():
        for connection, drink in ((first, "tea"), (second, "coffee")):
            memory.submit(connection, [{"text": f"He drinks {drink}", "entities": ["Bob"], "at": "2026-01-01"}])
    admin.execute(shift, [-(10**15), memory.tenant, ahead])
    page = memory.list(limit=2)
    assert len({hit.id for hit in [*page, *memory.list(after=page.next)]}) == 3
