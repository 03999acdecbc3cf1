"""The routes of a real `anaphora serve`, with the shipped model."""

import json
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import jsonschema
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from anaphora.coref.chunk import Chunker
from anaphora.coref.rewrite import Rewriter
from anaphora.document import Document

TEXT = "Núria Okafor opened a bakery. She bakes all night. Her bread sells out by noon."
FRENCH = "Marie a ouvert une boulangerie dans le village. Elle vend du pain aux habitants tous les matins."
TASKS = ("/resolve", "/rewrite", "/chunk")
ROWS = [
    {"id": "a", "text": TEXT, "shelf": {"row": [1, None]}},
    {"id": 7, "lang": "es", "text": "Marta abrió una tienda. Vende libros."},
    {
        "id": "c",
        "turns": [{"speaker": "Ada", "text": "I met Ivo."}, {"speaker": "Bo", "text": "Is he well?"}],
    },
    {"id": "d", "tokens": [["Ada", "left", "."], ["She", "was", "late", "."]]},
]


@pytest.mark.parametrize("task", ["resolve", "rewrite", "chunk"])
def test_answers_are_the_commands_json(service, command, task):
    rows = "".join(json.dumps(row) + "\n" for row in ROWS)
    arguments = [command, task, "--from", "jsonl", "--to", "json", "--threads", "1"]
    printed = subprocess.run(arguments, input=rows, capture_output=True, encoding="utf-8", check=True).stdout
    answers = [service(f"/{task}", row).json for row in ROWS]
    assert answers == [json.loads(line) for line in printed.splitlines()]


def test_options_reach_the_library(service, resolver):
    doc = Document(TEXT, id="1")
    options = {"threshold": 0, "style": "brackets", "protect": [[30, 33]], "descriptions": True}
    rewritten = service("/rewrite", {"text": TEXT, **options}).json
    assert rewritten == Rewriter(resolver).rewrite(doc, **options).to_dict()
    assert "[" in rewritten["text"] and "She bakes" in rewritten["text"]
    for options in ({"size": 55, "overlap": 25}, {"boundaries": [[0, 29], [30, 79]]}):
        chunks = service("/chunk", {"text": TEXT, **options}).json["chunks"]
        assert chunks == [chunk.to_dict() for chunk in Chunker(resolver).chunk(doc, **options)]
        assert len(chunks) > 1
    few, many = (service("/resolve", {"text": TEXT, "singletons": value}).json for value in (None, True))
    assert len(few["entities"]) < len(many["entities"])
    assert few["meta"] == many["meta"] == {}


@pytest.mark.parametrize("task", TASKS)
def test_hints_steer_every_task(service, task):
    hints = {"entities": {"Dr Okafor": ["Núria Okafor"]}, "must_link": [["Núria Okafor", [30, 33]]]}
    assert "Dr Okafor" in service(task, {"text": TEXT, "hints": hints}).text


@pytest.mark.parametrize("task", TASKS)
def test_a_language_warning_goes_to_its_own_client_every_time(service, task):
    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(lambda text: service(task, {"text": text}).json, [FRENCH, TEXT] * 4))
    for foreign, english in zip(answers[::2], answers[1::2], strict=True):
        [warning] = foreign["warnings"]
        assert warning.startswith("the language 'fr' is not supported")
        assert "warnings" not in english


def test_concurrent_clients_each_get_their_own_answer(service, resolver):
    rows = [{"id": str(n), "lang": "en", "text": f"Ada sold {n} boats. She left."} for n in range(32)]
    with ThreadPoolExecutor(32) as pool:
        answers = list(pool.map(lambda row: service("/rewrite", row).json, rows))
    assert answers == [Rewriter(resolver).rewrite(Document(**row)).to_dict() for row in rows]


@pytest.mark.parametrize(
    ("path", "body", "status", "cause"),
    [
        ("/resolve", b"", 400, "not JSON"),
        ("/resolve", b'{"text": "a",\n}', 400, "line 2"),
        ("/resolve", '{"text": "Núria"}'.encode("cp1252"), 400, "not UTF-8"),
        ("/resolve", b"[" * 100_000, 400, "nested too deeply"),
        ("/resolve", b'["a"]', 422, "not a JSON object"),
        ("/resolve", {"txet": "a"}, 422, "no \"text\" among 'txet'"),
        ("/resolve", {"text": 5}, 422, '"text" is not a string'),
        ("/resolve", {"text": "a", "id": []}, 422, '"id"'),
        ("/resolve", {"turns": ["a"]}, 422, "turn 1"),
        ("/resolve", {"text": "a", "tokens": [["b"]]}, 422, "not in the text"),
        ("/resolve", {"text": "a", "scheme": "muc"}, 422, "'ontonotes' or 'semeval'"),
        ("/resolve", {"text": "a", "singletons": "no"}, 422, '"singletons": should be a valid boolean'),
        ("/resolve", {"text": "a", "hints": {"mustlink": []}}, 422, "no field 'mustlink'"),
        ("/resolve", {"text": "a", "hints": {"must_link": [["a"]]}}, 422, "must_link"),
        ("/rewrite", {"text": "a", "threshold": 60}, 422, '"threshold": should be less than or equal to 1'),
        ("/chunk", {"text": "a", "size": 5, "overlap": 5}, 422, "overlap"),
        ("/chunk", {"text": "a", "boundaries": [[0, 9]]}, 422, "boundaries"),
        ("/resolve", {"text": "a" * 5_000_001}, 413, "--max-characters"),
        ("/resolve", None, 405, "use POST"),
        ("/resolved", {"text": "a"}, 404, "/docs"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_request_gets_one_line_with_its_cause(service, path, body, status, cause):
    answer = service(path, body)
    assert answer.status == status
    assert cause in answer.json["detail"] and "\n" not in answer.json["detail"]


PIECES = [
    "Ada",
    " she ",
    "Su",
    "\ud83d",
    "\udc00",
    "😀",
    "\0",
    "\r\n",
    "\n\n",
    ". ",
    "\u0301",
    "’",
    "<b>",
    " ",
]
STRINGS = st.lists(st.sampled_from(PIECES) | st.characters(), max_size=8).map("".join)


@settings(max_examples=60)
@given(st.sampled_from([*TASKS, "/view"]), STRINGS, STRINGS)
def test_any_string_gets_an_answer(service, path, text, other):
    row = json.loads(json.dumps({"text": text, "id": other, "lang": other, f"x{other}": other}))
    answer = service(path, row)
    assert answer.status == 200
    if path == "/resolve":
        assert (answer.json["text"], answer.json["id"]) == (row["text"], row["id"])


FIELDS = "text turns tokens speakers id lang hints singletons scheme threshold entities protect style size overlap boundaries"  # noqa: E501
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 9) | st.just(10**30) | st.floats() | STRINGS,
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(st.sampled_from(["text", "entities", "must_link", "\ud83d"]), inner, max_size=2)
    ),
    max_leaves=4,
)


@settings(max_examples=200)
@given(st.sampled_from(TASKS), st.sampled_from(FIELDS.split()), VALUES)
def test_no_value_of_a_field_is_the_servers_fault(service, path, field, value):
    assert service(path, {"text": "Ada left.", "lang": "en", field: value}).status in (200, 422)


def test_meta_nested_to_any_depth_is_answered_or_refused(service):
    for depth in range(900, 1010, 10):
        body = b'{"text": "", "x": ' + b"[" * depth + b"]" * depth + b"}"
        assert service("/resolve", body).status in (200, 400, 422)


def test_openapi_describes_what_is_sent_and_answered(service):
    api = service("/openapi.json").json
    assert set(api["paths"]) == {*TASKS, "/relate", "/trace", "/track", "/health"}
    for path in TASKS:
        route = api["paths"][path]["post"]
        sent = route["requestBody"]["content"]["application/json"]
        assert "$ref" not in json.dumps(sent)
        for row in (sent["example"], *ROWS, {"text": FRENCH}, {}):
            jsonschema.validate(row, sent["schema"])
            answer = service(path, row)
            schema = route["responses"][str(answer.status)]["content"]["application/json"]["schema"]
            jsonschema.validate(answer.json, schema | {"components": api["components"]})
            described = api["components"]["schemas"][schema["$ref"].rpartition("/")[2]]["properties"]
            assert set(answer.json) <= set(described)


@pytest.mark.parametrize("path", ["/", "/docs"])
def test_pages_need_no_other_host(service, path):
    page = service(path)
    assert page.status == 200
    assert "default-src 'none'" in page.headers["Content-Security-Policy"]
    assert not re.search(r'(?:src|href)="(?:https?:)?//|@import|url\(', page.text)


def test_the_snippet_in_the_docs_runs(service):
    page = (Path(__file__).resolve().parents[2] / "docs" / "serving.md").read_text(encoding="utf-8")
    [snippet] = re.findall(r"^```python\n(.*?)^```", page, re.M | re.S)
    exec(snippet.replace("http://127.0.0.1:8000", service.url), variables := {})
    assert len(variables["passages"]) == 2
