import io
import json

from anaphora import Document, trace, write

STEPS = ["Chop the onions.", "Fry them in butter."]


def test_the_answer_is_the_librarys(service):
    text, stream = " ".join(STEPS), io.StringIO()
    write(trace(Document(text, id="a", meta={"n": 1})), stream)
    answer = service("/trace", {"id": "a", "text": text, "n": 1}).json
    assert answer == json.loads(stream.getvalue()) and answer["events"]


def test_the_body_may_be_a_recipe(service):
    answer = service("/trace", {"@type": "Recipe", "name": "Onions", "recipeInstructions": STEPS}).json
    assert [section["kind"] for section in answer["sections"]] == ["title", "step", "step"]


def test_refusals_and_the_warning(service):
    assert service("/trace", {"text": "Stir. " * 1001}).status == 413
    assert service("/trace", {"text": "Pica la cebolla.", "lang": "es"}).status == 422
    assert service("/trace", {"@type": "WebSite"}).status == 422
    for _ in range(2):
        assert service("/trace", {"text": "?"}).json["warnings"][0].startswith("no procedure")
