"""Each channel decides a ranking here, and leaving it out undoes that."""

import pytest

import amber

FILLER = [
    "The printer on the second floor is out of toner.",
    "Lunch is served at noon in the canteen.",
    "The garden needs watering twice a week.",
    "Our invoices are paid at the end of each month.",
    "The train to the coast leaves from the far platform.",
    "She keeps her bicycle in the cellar.",
]


@pytest.fixture
def stocked(memory):
    memory.save_many({"text": text} for text in FILLER)
    return memory


def best(memory, query, **options):
    return memory.recall(query, **options).hits[0].text


def texts(found):
    return [hit.text for hit in found]


def test_an_empty_space_has_nothing(memory):
    found = memory.recall("what is the latest?")
    assert (found.hits, found.relevant) == ([], False)


def test_meaning_needs_no_shared_word(stocked):
    stocked.save("My dog is called Rex.")
    assert best(stocked, "which pet lives here?") == "My dog is called Rex."


@pytest.mark.parametrize(
    ("text", "query"),
    [
        ("我们下周三在上海开产品评审会", "产品评审"),
        ("明日は東京で予算の会議があります", "予算"),
        ("พรุ่งนี้มีประชุมงบประมาณที่กรุงเทพ", "งบประมาณ"),
        ("내일 서울에서 예산을 논의합니다", "예산"),
        ("我们用Redis做缓存", "redis"),
    ],
)
def test_unspaced_scripts_are_found_by_their_words(stocked, text, query):
    others = ["今天天气很好", "猫が好きです", "ฉันชอบแมว", "고양이를 좋아해요"]
    stocked.save_many({"text": each} for each in [text, *others])
    assert best(stocked, query, without=["meaning"]) == text


def test_the_end_of_a_long_text_is_found_by_code_and_by_meaning(stocked):
    minutes = "\n\n".join(f"The committee reviewed budget line {n} and approved the spending. " * 4 for n in range(65))
    text = minutes + "\n\nFinally, the rooftop beehives yielded their first honey harvest. Reference ZX-4471"
    assert len(text) > 17_000
    stocked.save_many([{"text": text}, {"text": "ZX-4470 and ZX-4472 ship in 4471 boxes"}])

    assert best(stocked, "ZX-4471") == text
    assert best(stocked, "ZX-4471", without=["identifier"]) != text
    assert best(stocked, "apiary with bees") == text


def test_a_port_is_not_a_year(stocked):
    stocked.save("The metrics exporter listens on port 2024.", at="2021-01-01T00:00:00Z")
    stocked.save("Every morning Ana runs to the port.", at="2024-05-01T00:00:00Z")
    assert best(stocked, "what runs on port 2024") == "The metrics exporter listens on port 2024."


def test_a_keyword_far_from_the_query_vector_is_returned(memory):
    memory.save_many({"text": f"Brewing tip {n}: steep green tea gently."} for n in range(80))
    memory.save("Invoice paid to Quillfeather for roof repairs.")
    assert "Invoice paid to Quillfeather for roof repairs." in texts(memory.recall("green tea brewing Quillfeather"))


def test_a_date_matches_the_day_that_a_memory_speaks_of(memory):
    memory.save("We went hiking last Friday.", at="2023-05-10T09:00:00Z")
    memory.save("We went hiking.", at="2023-08-01T09:00:00Z")
    assert best(memory, "hiking on 5 May 2023") == "We went hiking last Friday."
    assert best(memory, "hiking on 1 August 2023") == "We went hiking."


@pytest.mark.parametrize("embed", [True, False])
def test_now_prefers_the_later_fact_and_the_save_points_at_the_earlier(brain, tenant, stocked, closing, embed):
    memory = closing(amber.connect(brain, tenant, embed=embed))
    earlier = memory.save("I work at Acme")
    later = memory.save("I left Acme and joined Globex")
    unrelated = memory.save("I now keep bees")

    assert (earlier.may_correct, later.may_correct, unrelated.may_correct) == (None, earlier.id, None)
    assert [hit.id for hit in memory.recall("where do I work now?", k=2)] == [later.id, earlier.id]
    assert best(memory, "where do I work now?", without=["time"]) == "I work at Acme"


def test_a_save_points_at_nothing_that_its_writer_cannot_read(enroll):
    enroll("chief", clearance=10).save("I work at Acme", classification="restricted")
    assert enroll("ana").save("I left Acme and joined Globex").may_correct is None


def test_first_and_latest_order_like_memories(stocked):
    for year, text in [(2021, "I visited Rome with Bo"), (2019, "I visited Rome with Ana"), (2023, "I visited Rome")]:
        stocked.save(text, at=f"{year}-06-01T00:00:00Z")
    assert stocked.recall("my first visit to Rome").hits[0].at.year == 2019
    assert stocked.recall("my latest visit to Rome").hits[0].at.year == 2023


def test_the_speaker_named_is_preferred(memory):
    memory.save_many({"text": f"I like drink number {n}", "speaker": ("Ana", "Bo")[n % 2]} for n in range(40))
    assert {hit.speaker for hit in memory.recall("what does Ana like?")} == {"Ana"}


def test_a_reply_is_found_by_the_question_before_it(stocked):
    turns = ["Which restaurant shall we book for the anniversary?", "Let us take Marlowe's, as we always do."]
    stocked.save_many({"text": text, "thread": "plans"} for text in turns)
    assert turns[1] in texts(stocked.recall("anniversary restaurant", k=2))
    assert "context" in next(
        hit.explain["channels"]
        for hit in stocked.recall("anniversary restaurant", explain=True)
        if hit.text == turns[1]
    )


def test_a_how_to_question_prefers_steps(stocked):
    steps = "Signing key rotation: 1. Make a key. 2. Publish it. 3. Retire the old one."
    stocked.save_many([{"text": steps}, {"text": "We should rotate the signing key."}])
    assert best(stocked, "how do I rotate the signing key?") == steps
    assert best(stocked, "how do I rotate the signing key?", without=["procedure"]) != steps


def test_a_superseded_match_gives_its_current_version(stocked):
    old = stocked.save("The staging database is on host juniper")
    between = stocked.save("It is on larch", supersedes=old.id)
    new = stocked.save("Make that willow", supersedes=between.id)

    found = stocked.recall("staging database host")
    assert found.hits[0].id == new.id and found.relevant
    assert not {old.id, between.id} & {hit.id for hit in found}
    assert stocked.recall("staging database host", as_of=stocked.get(old.id).saved_at).hits[0].id == old.id


def test_many_versions_of_one_memory_leave_room_for_others(stocked):
    last = None
    for n in range(70):
        last = stocked.save(f"The counter stands at {n}", supersedes=last).id
    found = stocked.recall("where does the counter stand?", k=5)
    assert found.hits[0].id == last and len(found.hits) == 5


def test_what_was_derived_from_a_match_follows_it(stocked):
    source = stocked.save("Latency doubled after the Tuesday deploy")
    derived = stocked.save("Decision: freeze everything until spring", derived_from=[source.id])
    assert [hit.id for hit in stocked.recall("why did latency double?", k=2)] == [source.id, derived.id]
    assert [hit.id for hit in stocked.recall("the freeze decision", k=2)] == [derived.id, source.id]


def test_a_summary_is_searched(stocked):
    stocked.save("See the attached figures.", summary="Quarterly zeppelin revenue")
    assert best(stocked, "zeppelin", without=["meaning"]) == "See the attached figures."


def test_recall_says_when_nothing_is_relevant(stocked):
    assert stocked.recall("where is the bike kept?").relevant
    assert not stocked.recall("who composed the Goldberg Variations?").relevant


def test_hits_are_cut_to_a_budget_around_the_match(memory):
    memory.save_many([{"text": "Dull words here. " * 100 + "The walrus is in the bath. " + "More of them. " * 100}])
    memory.save("A walrus.")
    short, long = memory.recall("walrus", max_chars=200).hits
    assert (short.truncated, long.truncated) == (False, True)
    assert len(short.text + long.text) == 200 and "The walrus is in the bath." in long.text
    assert texts(memory.recall("walrus", max_chars=20)) == ["A walrus."]


def test_the_channels_add_up(stocked):
    for hit in stocked.recall("when is lunch served?", explain=True):
        assert sum(hit.explain["channels"].values()) == pytest.approx(hit.explain["evidence"], abs=0.005)


def test_spaces_are_searched_together_or_apart(memory):
    memory.save("tea for one", space="ana_li")
    memory.save("tea for two", space="ana-li")
    assert texts(memory.recall("tea", space="ana_li")) == ["tea for one"]
    assert len(memory.recall("tea", space=["ana_li", "ana-li"]).hits) == 2


@pytest.mark.parametrize("query", ["?", "the", "a-" * 25_000, "7 " * 25_000, "1. " * 16_000], ids=lambda q: q[:4])
def test_odd_queries_and_texts_are_answered(brain, tenant, closing, query):
    memory = closing(amber.connect(brain, tenant, embed=False))
    memory.save(query)
    assert texts(memory.recall(query)) == [query]


def test_the_command_filters_and_explains(stocked, cli):
    stocked.save("Bob drinks green tea", metadata={"score": 10}, tags=["drink"])
    found = cli("recall", "tea", "--where", '{"score": {"gte": 10}}', "--tag", "drink", "--json").json
    assert [hit["text"] for hit in found["hits"]] == ["Bob drinks green tea"]
    assert "MEANING" in cli("recall", "tea", "--explain").output
    assert cli("recall", "Goldberg Variations").output.startswith("Nothing seems relevant")


def test_a_quoted_turn_comes_before_its_reply(stocked):
    turns = [
        "Did the ferry to the island sail despite the storm?",
        "I waited on my own for my whole morning, and I froze.",
    ]
    stocked.save_many({"text": text, "thread": "trip"} for text in turns)
    assert best(stocked, turns[0]) == turns[0]


def test_without_a_query_vector_the_best_matches_stand_in(brain, tenant, stocked, closing):
    stocked.save_many(
        [{"text": "The puppy barks and chews shoes."}, {"text": "Dogs need a walk."}, {"text": "Tax is due."}]
    )
    wordy = closing(amber.connect(brain, tenant, embed=False))
    assert texts(wordy.recall("puppy", k=2)) == ["The puppy barks and chews shoes.", "Dogs need a walk."]
