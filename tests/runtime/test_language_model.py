import copy
import json
import os
import socket
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
import typer

from anaphora.cli.language_model_options import language_model
from anaphora.errors import InputError, ModelError
from anaphora.runtime.language_model import LanguageModel

QUESTION = [{"role": "user", "content": "peas and water"}]
SILENCE, HANG_UP = "silence", "hang up"


def completion(content):
    return 200, {"choices": [{"index": 0, "message": {"role": "assistant", "content": content}}]}


@pytest.fixture(autouse=True)
def no_key(monkeypatch):
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)
    monkeypatch.setenv("no_proxy", "127.0.0.1")


@pytest.fixture
def endpoint():
    """`endpoint(*replies)` gives an address that sends these in turn, and the list of what it is asked."""
    script, asked, over = [], [], threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            asked.append({"path": self.path, "key": self.headers["Authorization"], **body})
            reply = script.pop(0)
            if reply == SILENCE:
                over.wait()
            if reply in (SILENCE, HANG_UP):
                return
            status, said = reply
            self.send_response(status)
            self.send_header("Content-Type", "text/html" if said == "<html>" else "application/json")
            self.send_header("Retry-After-Ms", "1")
            self.end_headers()
            self.wfile.write((said if isinstance(said, str) else json.dumps(said)).encode())

        def log_message(self, *_):
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()

    def serve(*replies):
        script.extend(replies)
        return f"http://127.0.0.1:{server.server_port}/v1", asked

    yield serve
    over.set()
    server.shutdown()
    server.server_close()


def test_an_endpoint_is_contacted_only_when_asked_and_gets_the_key(endpoint, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sesame\n")
    url, asked = endpoint(completion(" pea soup\n"), completion(None))
    model = LanguageModel("cook", url=url)
    assert not asked
    assert model.ask(QUESTION, max_tokens=9) == "pea soup"
    sent = {"model": "cook", "messages": QUESTION, "max_tokens": 9, "temperature": 0}
    assert asked == [{"path": "/v1/chat/completions", "key": "Bearer sesame", **sent}]
    assert copy.deepcopy(model).ask(QUESTION) == ""


@pytest.mark.parametrize("failure", [(429, {}), (503, {}), HANG_UP])
def test_a_passing_failure_is_tried_again(endpoint, failure):
    url, asked = endpoint(failure, completion("soup"))
    assert LanguageModel("cook", url=url, retries=1).ask(QUESTION) == "soup"
    assert len(asked) == 2


def test_a_model_that_reasons_is_asked_in_its_own_terms(endpoint):
    refusal = 400, {"error": {"message": "Unsupported parameter", "param": "max_tokens"}}
    url, asked = endpoint(refusal, completion("soup"), completion("stew"))
    model = LanguageModel("cook", url=url)
    assert [model.ask(QUESTION), model.ask(QUESTION)] == ["soup", "stew"]
    assert ["max_completion_tokens" in request for request in asked] == [False, True, True]


@pytest.mark.parametrize(
    ("replies", "message"),
    [
        ([SILENCE] * 2, "no answer within 0.2 s in 2 tries; raise the time-out"),
        ([(500, {"error": {"message": "out of\nmemory\x1b[2J"}})] * 2, "status 500 (out of memory [2J); see"),
        ([(401, {"error": {"message": "sesame is wrong"}})], "status 401 (… is wrong); set OPENAI_API_KEY"),
        ([(404, {"detail": "Not Found"})], "status 404 (Not Found); check the model's name"),
        *(
            ([(200, reply)], "its reply is no chat completion")
            for reply in ["<html>", "{", {}, [], {"choices": []}, {"choices": [{}]}, completion(7)[1]]
        ),
    ],
)
def test_a_lasting_failure_is_one_line(endpoint, monkeypatch, replies, message):
    monkeypatch.setenv("OPENAI_API_KEY", "sesame")
    url, _ = endpoint(*replies)
    with pytest.raises(ModelError) as caught:
        LanguageModel("cook", url=url, timeout=0.2 if SILENCE in replies else 30, retries=1).ask(QUESTION)
    assert str(caught.value).startswith(f"cook at {url}: {message}")
    assert str(caught.value).isprintable()


def test_a_server_that_is_not_running():
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        model = LanguageModel("cook", url=f"http://127.0.0.1:{held.getsockname()[1]}/v1", retries=0)
        with pytest.raises(ModelError, match=r"no connection .*check that it is running"):
            model.ask(QUESTION)


@pytest.mark.parametrize(
    "settings",
    [
        *(
            {"url": url}
            for url in ["", "localhost:8000", "http://", "http://localhost:x", "http://a:b@localhost"]
        ),
        *({"timeout": timeout} for timeout in [0, float("nan"), float("inf")]),
        {"retries": -1},
    ],
)
def test_bad_settings_are_refused_at_once(settings):
    with pytest.raises(InputError):
        LanguageModel("cook", **settings)


def test_the_options_name_a_model_or_none():
    assert language_model(None, None, None) is None
    assert language_model("cook", None, 5).timeout == 5
    for options in [(None, "http://localhost/v1", None), (None, None, 5), ("cook", "localhost", None)]:
        with pytest.raises(typer.BadParameter):
            language_model(*options)


@pytest.mark.parametrize(
    ("module", "url", "extra"), [("openai", "http://localhost/v1", "llm"), ("torch", None, "llm-local")]
)
def test_a_missing_extra_is_named(monkeypatch, module, url, extra):
    monkeypatch.setitem(sys.modules, module, None)
    monkeypatch.delitem(sys.modules, "anaphora.runtime.local_language_model", raising=False)
    with pytest.raises(ModelError, match=rf'needs {module}; .*pip install "\.\[{extra}\]"'):
        LanguageModel("cook", url=url).ask(QUESTION)


def toy(folder, kind):
    """A model with random weights and five words."""
    import tokenizers
    import torch
    import transformers

    words = {word: n for n, word in enumerate(["peas", "and", "water", "soup", "?"])}
    tokenizer = tokenizers.Tokenizer(tokenizers.models.WordLevel(words, unk_token="?"))
    tokenizer.pre_tokenizer = tokenizers.pre_tokenizers.Whitespace()
    template = "{% for m in messages %}{{ m.content }} {% endfor %}" if kind == "chat" else None
    transformers.PreTrainedTokenizerFast(tokenizer_object=tokenizer, chat_template=template).save_pretrained(
        folder
    )
    torch.manual_seed(0)
    ends = {"vocab_size": 5, "bos_token_id": None, "eos_token_id": None}
    if kind == "text to text":
        config = transformers.T5Config(d_model=8, d_ff=8, num_layers=1, decoder_start_token_id=0, **ends)
        transformers.T5ForConditionalGeneration(config).save_pretrained(folder)
    else:
        config = transformers.GPT2Config(n_embd=8, n_layer=1, n_head=1, n_positions=16, **ends)
        transformers.GPT2LMHeadModel(config).save_pretrained(folder)
    return str(folder)


@pytest.mark.parametrize(("kind", "words"), [("chat", 2), ("plain", 2), ("text to text", 3)])
def test_a_local_model_gives_only_its_answer_and_prints_nothing(tmp_path, capfd, kind, words):
    model = LanguageModel(toy(tmp_path, kind))
    capfd.readouterr()
    # The toy has no special tokens, so the token that starts a text-to-text model's answer is a word too.
    assert len(model.ask(QUESTION, max_tokens=2).split()) == words
    assert capfd.readouterr() == ("", "")


def test_a_local_models_failures(tmp_path):
    with pytest.raises(ModelError, match="can't load the language model"):
        LanguageModel(str(tmp_path)).ask(QUESTION)
    folder = toy(tmp_path, "chat")
    with pytest.raises(ModelError, match="23 tokens are more than its 16"):
        LanguageModel(folder).ask(QUESTION, max_tokens=20)
    with pytest.raises(ModelError, match="no answer within"):
        LanguageModel(folder, timeout=1e-9).ask(QUESTION, max_tokens=2)


def test_a_real_server(tmp_path):
    folder = toy(tmp_path, "chat")
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    command = [sys.executable, "-m", "transformers.cli.transformers", "serve", folder]
    command += ["--host", "127.0.0.1", "--port", str(port), "--device", "cpu", "--dtype", "float32"]
    environment = {**os.environ, "HF_HUB_OFFLINE": "1", "OMP_NUM_THREADS": "1"}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(command, env=environment, **pipes) as server:
        watchdog = threading.Timer(300, server.kill)
        watchdog.start()
        try:
            log = ""
            while "running on" not in log and (line := server.stdout.readline()):
                log += line
            assert "running on" in log, log
            model = LanguageModel(folder, url=f"http://127.0.0.1:{port}/v1", timeout=120)
            answer = model.ask(QUESTION, max_tokens=3)
            assert answer.split()
            assert answer.split() == LanguageModel(folder).ask(QUESTION, max_tokens=3).split()
        finally:
            watchdog.cancel()
            server.kill()
