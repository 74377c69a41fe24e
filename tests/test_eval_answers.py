import pytest
from starlette.applications import Starlette
from starlette.responses import JSONResponse
from starlette.routing import Route

from eval.answers import Chat, accuracy, locomo_f1
from eval.datasets import Corpus, Question


@pytest.mark.parametrize(
    ("answer", "kind", "reference", "f1"),
    [
        ("The painted sunsets.", "single-hop", "painting a sunset", 1),
        ("green tea", "single-hop", "tea", 2 / 3),
        ("", "temporal", "May", 0),
        ("pottery, chess", "multi-hop", "chess, hiking", 0.5),
        ("yes", "open-domain", "Yes; she said so", 1),
    ],
)
def test_token_f1(answer, kind, reference, f1):
    assert locomo_f1(answer, Question("", frozenset(), kind, reference)) == pytest.approx(f1)


def test_a_stand_in_endpoint_answers_from_the_hits_and_judges(memory, serve):
    async def complete(request):
        assert request.headers["authorization"] == "Bearer not-a-key"
        body = await request.json()
        prompt = body["messages"][0]["content"]
        if body["model"] == "reader":
            content = "green tea" if "Bob: I drink green tea" in prompt else "no idea"
        else:
            content = "INCORRECT" if "no idea" in prompt else "Correct."
        return JSONResponse({"choices": [{"message": {"content": content}}]})

    url = serve(Starlette(routes=[Route("/v1/chat/completions", complete, methods=["POST"])])) + "/v1"
    memory.save_many([{"text": "I drink green tea", "speaker": "Bob"}, {"text": "The car is red"}], "talk")
    questions = [
        Question("what does Bob drink?", frozenset(), "single-hop", "green tea"),
        Question("what colour is the car?", frozenset(), "single-hop", "red"),
        Question("what does Ana drink?", frozenset(), "adversarial"),
    ]
    reader, judge = Chat(url, "reader", "not-a-key"), Chat(url, "judge", "not-a-key")

    figures = accuracy(memory, [Corpus("talk", [], [], questions)], 1, reader, judge)
    assert [figure.value for figure in figures] == [2, 0.5, 0.5]
