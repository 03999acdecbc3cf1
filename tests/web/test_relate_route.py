from anaphora import Relater


def test_the_route_answers_as_the_library(service, resolver):
    text = "Ivo sold [his scooter]. [The brakes] squeaked."
    (link,) = service("/relate", {"text": text, "marked": True, "lang": "en"}).json["links"]
    (own,) = Relater(resolver=resolver).relate(text, marked=True, lang="en").links
    assert (link["relation"], link["probabilities"]) == (own.relation, own.probabilities)
    raw = service("/relate", {"text": "Ada said she was late.", "lang": "en"}).json
    assert [link["relation"] for link in raw["links"]] == ["identity"]


def test_text_without_two_phrases_is_refused(service):
    answer = service("/relate", {"text": "Only [one] here.", "marked": True})
    assert answer.status == 422
    assert answer.json["detail"].startswith("only one phrase is in square brackets")
