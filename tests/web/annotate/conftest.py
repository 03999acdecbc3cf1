import base64
import http.client
import json
import os
import re
import shutil
import subprocess
import threading
from contextlib import ExitStack, closing, contextmanager, nullcontext
from itertools import count
from typing import NamedTuple

import pytest

from anaphora.web.annotate import people, store
from anaphora.web.annotate.app import create_app
from anaphora.web.annotate.importing import json_line
from anaphora.web.server import listen, server_of, url_of

PASSWORD = "correct horse"


class Answer(NamedTuple):
    status: int
    headers: object
    content: bytes

    @property
    def json(self):
        return json.loads(self.content)


class Client:
    """One person's browser, as far as the API can tell."""

    password = PASSWORD

    def __init__(self, url, folder=None):
        self.url, self.folder, self.cookie = url, folder, None
        self._kept = None

    @contextmanager
    def connection(self):
        with closing(http.client.HTTPConnection(self.url.removeprefix("http://"), timeout=120)) as own:
            yield own

    @contextmanager
    def kept_alive(self):
        """Requests inside the block share one connection, as a browser's do."""
        with self.connection() as self._kept:
            yield
        self._kept = None

    def send(self, path, body=None, **headers):
        sent = {"Content-Type": "application/json"} | ({"Cookie": self.cookie} if self.cookie else {})
        sent |= {name.replace("_", "-"): value for name, value in headers.items()}
        with nullcontext(self._kept) if self._kept else self.connection() as connection:
            data = None if body is None else json.dumps(body).encode()
            connection.request("GET" if body is None else "POST", path, data, sent)
            response = connection.getresponse()
            self.cookie = (response.headers["Set-Cookie"] or self.cookie or "").partition(";")[0]
            return Answer(response.status, response.headers, response.read())

    def __call__(self, path, body=None, status=200):
        """The answer's JSON or, where a refusal is expected, its message."""
        answer = self.send(f"/api/{path}", body)
        assert answer.status == status, answer.content
        return answer.json if status == 200 else answer.json["detail"]

    def upload(self, files, **options):
        return self(
            "import", {"files": {n: base64.b64encode(c).decode() for n, c in files.items()}} | options
        )

    def add(self, *docs):
        outcome = self.upload({"docs.jsonl": "".join(map(json_line, docs)).encode()})
        assert outcome == {"added": len(docs), "known": 0, "errors": []}

    def exported(self, format="json", **options):
        return base64.b64decode(self("export", {"format": format} | options)["content"])

    def open(self, document=1, version="mine"):
        return Tab(self, f"documents/{document}/{version}")

    def team(self, *names, each=2):
        """This client becomes Mei, who only manages. It gives a logged-in client for each annotator."""
        self("people", {"name": "Mei", "password": PASSWORD, "annotates": False})
        self("settings", {"people_per_document": each})
        return [self.joined(name) for name in names]

    def joined(self, name, **roles):
        self("people", {"name": name, "password": PASSWORD} | roles)
        client = Client(self.url, self.folder)
        client("login", {"name": name, "password": PASSWORD})
        return client


class Tab:
    """An open document, which follows the patches as the page does."""

    def __init__(self, client, path):
        self.client, self.path, self.state = client, path, client(path)
        self.text, self.marks = self.state["text"], self.state["marks"]

    def span(self, words, nth=0):
        found = list(re.finditer(rf"(?<!\w){re.escape(words)}(?!\w)", self.text))[nth]
        return {"start": found.start(), "end": found.end()}

    def key(self, words, nth=0):
        return "{start}-{end}".format(**self.span(words, nth))

    def __call__(self, action, status=200, **fields):
        body = {"revision": self.state["revision"], "action": action} | fields
        answer = self.client(f"{self.path}/actions", body, status)
        if status == 200:
            self.state |= answer
            for layer, records in answer["patch"].items():
                merged = self.marks.get(layer, {}) | records
                self.marks[layer] = {key: record for key, record in merged.items() if record}
        return answer


@pytest.fixture
def client_of():
    return Client


@pytest.fixture
def project(tmp_path, monkeypatch):
    """Starts a blind project with these texts, serves it from a thread, and gives its manager's client."""
    monkeypatch.setattr(people, "_COST", (16, 1, 1))
    monkeypatch.setattr(store, "_SYNCHRONOUS", "OFF")
    numbers = count(1)

    def start(task="chains", *texts, guard=None, **settings):
        folder = tmp_path / f"project-{next(numbers)}"
        store.create(folder)
        listener = stack.enter_context(listen("127.0.0.1", 0))
        server = server_of(create_app(folder, threads=1, **(guard or {})))
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        client = Client(url_of(listener), folder)
        thread.start()
        stack.callback(thread.join, 30)
        stack.callback(setattr, server, "should_exit", True)
        if task:
            client("settings", {"task": task, "blind": True, "lang": "en"} | settings)
        if texts:
            client("import", {"texts": {f"text-{n}": text for n, text in enumerate(texts, 1)}})
        return client

    with ExitStack() as stack:
        yield start


@pytest.fixture
def annotating(command):
    """Runs `anaphora annotate`, and gives a client and the process."""

    @contextmanager
    def launched(folder, *options):
        arguments = [command, "annotate", folder, "--port", "0", "--no-browser", "--threads", "1", *options]
        with subprocess.Popen(arguments, stderr=subprocess.PIPE, text=True) as process:
            try:
                url = next(filter(None, (re.search(r"http://\S+", line) for line in process.stderr)))
                yield Client(url[0], folder), process
            finally:
                process.kill()

    return launched


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("chromium is not installed")
    with (
        sync_playwright() as playwright,
        closing(playwright.chromium.launch(executable_path=chromium)) as own,
    ):
        yield own


class Visit:
    """A page of the app, with the few gestures that the tests are made of."""

    def __init__(self, page):
        self.page = page

    def settle(self):
        self.page.wait_for_selector(".editor:not([aria-busy=true])")

    def keys(self, keys):
        """As fast as they can be typed, and so ahead of the server."""
        self.settle()
        for key in keys.split():
            self.page.keyboard.press(key)
        self.settle()

    def word(self, word, nth=0):
        return self.page.locator(f'.w:text-is("{word}")').nth(nth)

    def click_word(self, word, nth=0):
        self.word(word, nth).click()
        self.settle()

    def drag(self, first, last):
        for word, button in ((first, self.page.mouse.down), (last, self.page.mouse.up)):
            box = word.bounding_box()
            self.page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            button()
        self.settle()

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).last.click()

    def act(self, *names):
        for name in names:
            self.press(name)
            self.settle()

    def texts(self, selector):
        return self.page.locator(selector).all_text_contents()


@pytest.fixture
def visit(browser, project):
    """Opens the app on a laptop's screen. A script error or a request to anywhere else fails the test."""
    from playwright.sync_api import expect

    expect.set_options(timeout=20_000)
    faults = []

    def opened(client, place=""):
        context = stack.enter_context(closing(browser.new_context(viewport={"width": 1366, "height": 768})))
        if client.cookie:
            name, _, value = client.cookie.partition("=")
            context.add_cookies([{"name": name, "value": value, "url": client.url}])
        page = context.new_page()
        own = (client.url, f"blob:{client.url}")
        page.on("pageerror", faults.append)
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.on("request", lambda request: request.url.startswith(own) or faults.append(request.url))
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        page.goto(f"{client.url}/#/{place}")
        return Visit(page)

    with ExitStack() as stack:
        yield opened
    assert not faults
