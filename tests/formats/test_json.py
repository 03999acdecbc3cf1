import json
import subprocess
import sys
from dataclasses import MISSING, fields
from importlib.resources import files

import jsonschema
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from anaphora.document import Document
from anaphora.errors import InputError
from anaphora.formats import read, write
from anaphora.formats.json_reader import schema

LAYERS = (
    "mentions",
    "entities",
    "links",
    "events",
    "states",
    "words",
    "multiword_tokens",
    "sentences",
    "turns",
)
WITHOUT_WORDS = """{"version": 1, "id": "a", "lang": "en", "text": "Peel a pear. Eat.",
 "mentions": [
  {"id": 0, "start": 5, "end": 11, "head": [7, 11], "kind": "nominal", "entity": 0, "confidence": 0.9},
  {"id": 1, "start": 16, "end": 16, "head": [13, 16], "kind": "zero", "entity": 0, "confidence": 0.8}],
 "entities": [{"id": 0, "name": "a pear"}],
 "links": [], "events": [], "states": []}
"""


@pytest.fixture
def frozen(samples):
    """Version 1 as it was released. This file is never regenerated."""
    return (samples / "version-1.json").read_text(encoding="utf-8")


@pytest.fixture
def extended(samples):
    """Version 1 with the optional fields of procedures and grades. Never regenerated either."""
    return (samples / "version-1-procedures.json").read_text(encoding="utf-8")


def test_the_fields_of_procedures_and_grades_read_and_write_as_they_always_did(extended, loads, dumps):
    [doc] = loads(extended)
    assert dumps(doc) == extended
    assert doc.events[0].arguments[0].mention == 0
    assert doc.links[0].probabilities["transformation"] == 0.75
    assert doc.states[0].exists is None


def test_version_1_reads_and_writes_as_it_always_did(frozen, loads, dumps):
    [doc] = loads(frozen)
    assert dumps(doc) == frozen
    assert doc.mentions[1].attributes == (("etype", "food"),)
    assert doc.protected == ((0, 2),)
    assert (doc.entities[2].members, doc.states[0].location) == ((0, 1), "mesa")


@pytest.mark.parametrize("name", LAYERS)
def test_the_frozen_samples_fill_every_field(frozen, extended, loads, name):
    layer = [record for doc in loads(frozen + extended) for record in getattr(doc, name)]
    for spec in fields(layer[0]):
        assert spec.default is MISSING or any(getattr(record, spec.name) != spec.default for record in layer)


def test_the_published_schema_is_current_and_describes_what_is_written(frozen):
    published = (files("anaphora.formats") / "document.schema.json").read_text(encoding="utf-8")
    assert json.loads(published) == json.loads(schema()), "see docs/json.md for how to regenerate it"
    jsonschema.validate(json.loads(frozen), json.loads(published))
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(json.loads(frozen.replace('"nominal"', '"noun"')), json.loads(published))


def test_the_layers_and_meta_are_always_there(dumps):
    empty = {name: [] for name in LAYERS[:5]}
    assert (
        json.loads(dumps(Document("Hi")))
        == {"version": 1, "id": "", "lang": None, "text": "Hi", "meta": {}} | empty
    )


def test_a_pretty_document_without_words(loads, dumps):
    [doc] = loads(WITHOUT_WORDS, name="a.json")
    assert json.loads(dumps(doc)) == json.loads(WITHOUT_WORDS) | {"meta": {}}
    assert (
        loads(WITHOUT_WORDS * 2, "json")
        == loads(f"[\n{WITHOUT_WORDS},{WITHOUT_WORDS}]", "json")
        == [doc, doc]
    )
    assert [m.kind for m in loads(dumps(doc, "conllu"))[0].mentions] == ["nominal", "zero"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"version": 1', '"version": 2', "line 1: the document is version 2.*upgrade"),
        ('"version": 1,', "", 'line 1: the document has no "version"'),
        ('"nominal"', '"noun"', r"line 1: mentions\[0\]\.kind: "),
        ('"end": 11', '"end": 99', "line 1: mention 0 runs from 5 to 99"),
        ('"zero",', '"zero"', "line 4: not JSON at column 70"),
    ],
)
def test_bad_documents_are_refused(loads, old, new, message):
    with pytest.raises(InputError, match=f"^in, {message}"):
        loads(WITHOUT_WORDS.replace(old, new), "json")


@given(st.text(st.characters(exclude_categories=())).map(" ".join))
@example("\x00\x1b\x7f\x85\u2028\r\n\ufeff \udc80 \ud83d")
def test_any_text_survives_on_one_line(loads, dumps, text):
    doc = Document.from_tokens([text.split()], text=text, id=text)
    assert len(dumps(doc).splitlines()) == 1
    assert loads(dumps(doc)) == [doc]


def test_two_surrogates_that_json_would_join_keep_their_offsets(tmp_path):
    text = chr(0xD83D) + chr(0xDE00) + " ok"
    assert write(Document(text), tmp_path / "a.json") == {"lone surrogates": 1}
    assert next(read(tmp_path / "a.json")).text == "\ud83d\ufffd ok"


def test_a_layer_longer_than_one_batch(loads, dumps):
    doc = Document.from_tokens([["la"] * 4001])
    assert loads(dumps(doc)) == [doc]


def test_writing_imports_nothing_heavy():
    code = (
        "import sys; from anaphora.document import Document; from anaphora.formats import write;"
        "write(Document('a'), sys.stdout); sys.exit('pydantic' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True, capture_output=True)
