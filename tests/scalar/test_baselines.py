import json
import threading
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

import anaphora
from anaphora.cli.app import app
from anaphora.document import Document, Link, Mention, with_chains
from anaphora.scalar.baselines.prompts import grade_in
from anaphora.scalar.baselines.question import ANSWERS, questions
from anaphora.scalar.excerpts import excerpts

HOUSE = "We saw [a house]. [The door] was red."


def paired(text, first, second, grade="identity"):
    mentions = [
        Mention(id=n, start=a, end=b, head=(a, b), kind="nominal" if a < b else "zero", entity=n)
        for n, (a, b) in enumerate((first, second))
    ]
    return with_chains(Document(text), mentions, links=[Link(antecedent=0, anaphor=1, relation=grade)])


def run(*args, input=None):
    return CliRunner().invoke(app, list(args), input=input, catch_exceptions=False)


@pytest.fixture
def endpoint(tmp_path, monkeypatch):
    """Gives its `answers` in turn and then refuses; `asked` has each conversation."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            server.asked.append(json.loads(self.rfile.read(int(self.headers["Content-Length"])))["messages"])
            self.send_response(200 if server.answers else 401)
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            choices = [{"message": {"content": server.answers.pop(0)}}] if server.answers else []
            self.wfile.write(json.dumps({"choices": choices}).encode())

        def log_message(self, *args):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, server.answers = [], []
        url = f"http://127.0.0.1:{server.server_port}/v1"
        server.command = ["baseline", "prompt", "--llm", "mock", "--llm-url", url, "--marked"]
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield server
        server.shutdown()


def test_the_question_has_each_phrases_sentence_within_reach():
    doc = paired("Long ago we saw a house [sic]. It rained.\nThe door was red.", (16, 23), (42, 50))
    assert list(questions(doc, 60)) == [
        "question: What is the relation between [a house] and [The door]? "
        "context: Long ago we saw [a house] (sic). ... [The door] was red."
    ]
    assert next(excerpts(doc, 1)).context == "saw [a house] ( ... [The door] was"


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.text("aB .[\n", max_size=30), st.data())
def test_an_excerpt_marks_its_two_phrases_and_nothing_else(text, data):
    span = st.lists(st.integers(0, len(text)), min_size=2, max_size=2).map(sorted)
    (a, b), (c, d) = data.draw(span), data.draw(span)
    context = next(excerpts(paired(text, (a, b), (c, d)), 1)).context
    assert context.count("[") == context.count("]") == 2
    if a < b <= c < d:
        found = [part.partition("]")[0].replace(" ", "") for part in context.split("[")[1:]]
        assert found == ["".join(own.replace("[", "(").split()) for own in (text[a:b], text[c:d])]


@pytest.mark.parametrize(
    ("answer", "grade"),
    [
        ("Bridging.", "bridging"),
        ("**Non Identity**", "non-identity"),
        ("[identity]", "identity"),
        ("It is not identity.\n**Label**: transformation, not description", "transformation"),
        ("[the job description] and [it] show identity", "identity"),
        ("identity or bridging", None),
        ("", None),
    ],
)
def test_an_answer_is_read_or_not_guessed_at(answer, grade):
    assert grade_in(answer) == grade


@pytest.mark.parametrize("instructions", ["flat", "hierarchical"])
@pytest.mark.parametrize("shots", ["zero", "random", "in-domain", "chain-of-thought"])
def test_each_prompt_has_its_instructions_and_examples(endpoint, instructions, shots):
    anaphora.write([paired("Oslo and Bergen", (0, 4), (9, 15), grade) for grade in ANSWERS], "train.json")
    own = ["--examples", "train.json"] * (shots not in ("zero", "random"))
    endpoint.answers.append("Label: Bridging")
    done = run(*endpoint.command, "--instructions", instructions, "--shots", shots, *own, input=HOUSE)
    assert "The door ← a house" in done.stdout and "bridging" in done.stdout
    (turns,) = [[turn["content"] for turn in turns] for turns in endpoint.asked]
    assert HOUSE in turns[-1]
    assert ("steps in order" in turns[0]) == (instructions == "hierarchical")
    assert sorted(map(grade_in, turns[1::2])) == ([] if shots == "zero" else sorted(ANSWERS))
    assert ("[Oslo] and [Bergen]" in turns[0]) == bool(own)
    assert any("Label:" in turn for turn in turns[1::2]) == (shots == "chain-of-thought")


def test_answers_so_far_are_kept_when_the_endpoint_fails(endpoint):
    rows = [HOUSE, "No brackets.", HOUSE, HOUSE, HOUSE]
    Path("rows.jsonl").write_text("\n".join(json.dumps({"text": text}) for text in rows))
    endpoint.answers += ["bridging", "I can't tell."]
    done = run(*endpoint.command, "rows.jsonl", "-o", "out.json")
    assert done.exit_code == 1 and len(endpoint.asked) == 3
    assert all(said in done.stderr for said in ("square brackets", "status 401", "1 of 2 answers"))
    assert [[link.relation for link in doc.links] for doc in anaphora.read("out.json")] == [["bridging"], []]


def test_a_toy_t5_learns_its_pairs_and_grades_them_from_its_folder(tmp_path, monkeypatch):
    transformers = pytest.importorskip("transformers")
    monkeypatch.chdir(tmp_path)
    transformers.set_seed(0)
    pieces = [f"▁{word}" for word in (*ANSWERS.values(), "ox", "it")] + ["▁", "[", "]", "ox", "it"]
    vocabulary = [(piece, -1.0) for piece in ("<pad>", "</s>", "<unk>", *pieces)]
    transformers.T5Tokenizer(vocab=vocabulary, extra_ids=0).save_pretrained("base")
    sizes = {"d_model": 32, "d_kv": 8, "d_ff": 32, "num_layers": 1, "num_heads": 2, "dropout_rate": 0.0}
    config = transformers.T5Config(vocab_size=len(vocabulary), decoder_start_token_id=0, **sizes)
    transformers.T5ForConditionalGeneration(config).save_pretrained("base")
    docs = [paired("ox it", (0, 2), (3, 5))] * 3 + [paired("ox ox", (0, 2), (3, 5), "non-identity")]
    anaphora.write([replace(doc, id=str(n)) for n, doc in enumerate(docs)], "pairs.json")

    options = ["--pairs", "2", "--epochs", "40", "--learning-rate", "0.02", "--threads", "1"]
    said = run("train", "relate-t5", "pairs.json", "--base", "base", "-o", "t5", *options).stdout
    assert "2 of 4 pairs (identity 1," in said
    run("baseline", "t5", "pairs.json", "--model", "t5", "--threads", "1", "-o", "out.json")
    assert anaphora.score("pairs.json", "out.json", task="relate").scores["macro"].f1 == 100
    (link,) = next(anaphora.read("out.json")).links
    assert sum(link.probabilities.values()) == pytest.approx(1, abs=0.001) and link.scale < 0.5
