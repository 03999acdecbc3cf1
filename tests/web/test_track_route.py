import io
import json

from anaphora import Document, track, write

TEXT = "Snow falls onto the roof. The snow turns into water."


def test_the_answer_is_the_librarys(service):
    options, stream = {"entities": ["snow", "water"], "method": "symbolic", "reasons": True}, io.StringIO()
    write(track(Document(TEXT, id="a"), **options), stream)
    answer = service("/track", {"id": "a", "text": TEXT, **options}).json
    assert answer == json.loads(stream.getvalue())
    assert len(answer["states"]) == 6


def test_refusals_and_the_warning(service):
    assert service("/track", {"text": "Snow falls. " * 1001}).status == 413
    assert service("/track", {"text": "Nieva.", "lang": "es"}).status == 422
    assert service("/track", {"text": TEXT, "entities": []}).status == 422
    assert (
        "'lava' is never named" in service("/track", {"text": TEXT, "entities": ["lava"]}).json["warnings"][0]
    )
