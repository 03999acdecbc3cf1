"""How long the annotator takes to store an action on a 5,000-word document, and to show it.

    python benchmarks/annotator.py [--browser]

Each kind of work gets a made-up document, marked more densely than a real one. An action is timed from
sending it over HTTP to having its answer; with --browser, from the key to the page being laid out again.
"""

import argparse
import http.client
import json
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from anaphora import Document, write
from anaphora.document import Link, mention_over, with_chains
from anaphora.document.process import Action, Phrase, with_process
from anaphora.text import segment

COMMAND = shutil.which("anaphora", path=Path(sys.executable).parent)
SENTENCE, SENTENCES, ROUNDS = "Stir the flour and some milk into the batter now.", 500, 25
# Keys to get ready, and then keys that each make an action.
KEYS = {"chains": ("jj", "s"), "process": ("j", "d"), "pairs": ("", "n")}
TIMED_KEY = """async ([key, ctrlKey]) => {
  const began = performance.now();
  document.body.dispatchEvent(new KeyboardEvent("keydown", { key, ctrlKey, bubbles: true }));
  const editor = document.querySelector(".editor");
  await new Promise((done) => new MutationObserver(done).observe(editor, { attributes: true }));
  editor.getBoundingClientRect();
  return performance.now() - began;
}"""


def document(task):
    doc = segment(Document("\n\n".join([SENTENCE] * SENTENCES), id=task, lang="en"))
    firsts = [sentence.first for sentence in doc.sentences]
    spans = [range(first + n, first + n + 2) for first in firsts for n in (1, 4, 7)]
    if task == "process":
        actions, phrases = [], []
        for n, first in enumerate(firsts):
            verb, inputs = doc.words[first], (3 * n + 1, 3 * n + 2, 3 * n)
            actions.append(Action(start=verb.start, end=verb.end, inputs=inputs, outputs=(3 * n + 3,)))
            for node, (a, b) in zip(inputs, spans[3 * n :], strict=False):
                phrases.append(Phrase(start=doc.words[a].start, end=doc.words[b].end, node=node, action=n))
        return with_process(doc, actions, phrases)
    mentions = [replace(mention_over(doc.words, s, s[-1], entity=n % 150), id=n) for n, s in enumerate(spans)]
    links = [Link(antecedent=n, anaphor=n + 2, relation="bridging") for n in range(0, len(spans), 3)]
    return with_chains(doc, mentions, links=links if task == "pairs" else ())


@contextmanager
def served(task):
    with tempfile.TemporaryDirectory() as folder:
        write(document(task), Path(folder, "long.json"))
        arguments = [COMMAND, "annotate", folder, "--task", task, "--port", "0", "--no-browser"]
        with subprocess.Popen(arguments, stderr=subprocess.PIPE, text=True) as process:
            try:
                yield next(filter(None, (re.search(r"http://(\S+)", line) for line in process.stderr)))[1]
            finally:
                process.kill()


def over_http(task, address):
    connection = http.client.HTTPConnection(address)

    def ask(path, body=None):
        method, data = ("POST", json.dumps(body).encode()) if body else ("GET", None)
        connection.request(method, f"/api/documents/1/mine{path}", data, {"Content-Type": "application/json"})
        response = connection.getresponse()
        assert response.status == 200, response.read()
        return json.load(response)

    state = ask("")
    layer = state["marks"][{"chains": "mentions", "process": "phrases", "pairs": "pairs"}[task]]
    for key, record in list(layer.items())[:ROUNDS]:
        change = {
            "chains": {"action": "split", "mention": key},
            "process": {"action": "place", "candidate": key, "event": record.get("event"), "slot": "later"},
            "pairs": {"action": "answer", "pair": key, "yes": True},
        }[task]
        for action in (change, {"action": "undo"}):
            began = time.perf_counter()
            state = ask("/actions", {"revision": state["revision"]} | action)
            yield 1000 * (time.perf_counter() - began)


def in_browser(task, address):
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        page.goto(f"http://{address}/#/document/1")
        page.wait_for_selector(".m")
        ready, key = KEYS[task]
        page.keyboard.type(ready)
        return [page.evaluate(TIMED_KEY, own) for _ in range(ROUNDS) for own in ([key, False], ["z", True])]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--browser", action="store_true")
    ways = {"HTTP": over_http} | ({"browser": in_browser} if parser.parse_args().browser else {})
    print("| Task | Timed over | Median, ms | 95th percentile, ms | Slowest, ms |\n|---|---|---|---|---|")
    for task in KEYS:
        with served(task) as address:
            for name, way in ways.items():
                times = sorted(way(task, address))
                figures = statistics.median(times), times[len(times) * 95 // 100], times[-1]
                print(f"| {task} | {name} |", " | ".join(f"{own:.0f}" for own in figures), "|", flush=True)


if __name__ == "__main__":
    main()
