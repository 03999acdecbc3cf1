from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

import anaphora
from anaphora import Document
from anaphora.formats.project import FILE
from anaphora.text import segment
from anaphora.web.annotate import chains
from anaphora.web.annotate.sheet import Sheet, Text

STORY = "Ada met Bo. She waved."


def holders(manager):
    return [sorted(doc["people"]) for doc in manager("documents")["documents"]]


def test_documents_are_dealt_evenly_and_begun_work_stays(project):
    mei = project("chains", *(f"Text {n}." for n in range(12)))
    ana, _ = mei.team("Ana", "Bo")
    tab = ana.open(12)
    tab("add", **tab.span("Text"))
    mei.joined("Cy")
    mei.joined("Di")
    dealt = holders(mei)
    assert {len(names) for names in dealt} == {2}
    assert set(Counter(name for names in dealt for name in names).values()) == {6}
    assert len(set(map(tuple, dealt))) == 6
    assert ana.open(12).marks == tab.marks
    mei("people/change", {"name": "Ana", "annotates": False, "manages": False})
    assert all(len(names) == 2 and "Ana" not in names for names in holders(mei))
    ana("documents", status=401)
    ana("login", {"name": "Ana", "password": ana.password}, 401)


def test_the_first_login_takes_over_the_work_done_alone(project, client_of):
    mei = project("chains", STORY)
    tab = mei.open()
    tab("add", **tab.span("Ada"))
    mei("people", {"name": "Mei", "password": mei.password})
    assert mei.open().marks == tab.marks
    assert "only manager" in mei("people/change", {"name": "Mei", "annotates": True, "manages": False}, 422)
    assert "already someone" in mei("people", {"name": " MEI ", "password": mei.password}, 422)
    assert client_of(mei.url)("project") == {"name": "project-1", "logins": True}


def test_every_other_route_needs_a_login_and_the_projects_a_manager(project, client_of):
    mei = project("chains", STORY)
    (ana,) = mei.team("Ana")
    managing = {"folder": None, "progress": None, "documents/1/gold": None, "documents/1/comparison": None}
    managing |= {path: {} for path in ("settings", "import", "export", "people", "people/change")}
    managing |= {f"documents/1/{what}": {} for what in ("remove", "adjudicate", "give-back")}
    managing |= {
        "documents/1/gold/actions": {"revision": 0, "action": "undo"},
        "documents/1/gold/comments": {"text": "x"},
    }
    others = {"documents": None, "documents/1/mine": None, "password": {}, "comments/1/remove": {}}
    others |= {"documents/1/mine/actions": {}, "documents/1/mine/comments": {}}
    for path, body in (managing | others).items():
        client_of(mei.url)(path, body, 401)
    for path, body in managing.items():
        ana(path, body, 403)


def test_nobody_sees_or_changes_anothers_work_before_adjudication(project):
    mei = project("chains", STORY)
    (ana,) = mei.team("Ana", each=3)
    bo, cy = mei.joined("Bo"), mei.joined("Cy", manages=True)
    for client in (ana, bo):
        tab = client.open()
        assert tab.marks == {"mentions": {}}
        assert tab.state["comments"] == []
        tab("add", **tab.span("Ada"))
        client("documents/1/mine/comments", {"text": "secret", "flag": True})
        tab("finish")
    assert b"Bo" not in ana.send("/api/documents").content.replace(STORY.encode(), b"")
    ana("comments/2/remove", {}, 404)
    ana("documents/1/comparison", status=403)
    # Cy manages, but has yet to annotate this document too.
    assert cy("progress") == {"agreement": [], "comments": []}
    assert "finish your own" in cy("documents/1/adjudicate", {}, 403)
    cy("export", {"annotator": "Ana"}, 422)
    assert "wait for Cy" in mei("documents/1/adjudicate", {}, 403)
    cy.open()("finish")
    mei("documents/1/adjudicate", {})
    assert "gone to adjudication" in ana.open()("reopen", 403)
    ana("documents/1/comparison", status=403)
    gold = mei.open(1, "gold")
    gold("settle", choice=2)
    gold("finish")
    assert [version["name"] for version in ana("documents/1/comparison")["versions"]] == ["Ana", "Bo", "Cy"]
    assert next(anaphora.read(mei.folder)).mentions == ()
    assert b'"kind": "name"' in mei.exported(annotator="Ana")
    mei("documents/1/give-back", {})
    assert ana.open()("reopen")["finished"] is False
    assert "whoever finished first" in mei("export", {})["notes"][0]


def test_passwords_and_cookies_are_stored_only_as_salted_hashes(project, client_of):
    mei = project("chains")
    (ana,) = mei.team("Ana")
    stored = (mei.folder / FILE).read_bytes()
    assert mei.password.encode() not in stored
    assert ana.cookie.partition("=")[2].encode() not in stored
    assert len({piece[:110] for piece in stored.split(b"scrypt$16$")[1:]}) == 2
    other = client_of(mei.url)
    cookie = other.send("/api/login", {"name": "ana", "password": ana.password}).headers["Set-Cookie"]
    assert "HttpOnly" in cookie
    assert "SameSite=strict" in cookie
    assert "at least 8" in ana("password", {"old": ana.password, "new": "short"}, 422)
    assert "wrong" in ana("password", {"old": "guess", "new": "a longer one"}, 422)
    ana("password", {"old": ana.password, "new": "a longer one"})
    other("documents", status=401)
    other.cookie = ana.cookie
    ana("logout", {})
    other("documents", status=401)
    for _ in range(10):
        other("login", {"name": "Ana", "password": ana.password}, 401)
    other("login", {"name": "Ana", "password": "a longer one"}, 429)


def test_other_origins_and_hosts_are_refused(project):
    client = project("chains", STORY, guard={"hosts": ["notes.example"]})
    port = client.url.rpartition(":")[2]
    for headers, status in (
        ({"Origin": client.url}, 200),
        ({"Host": f"localhost:{port}"}, 200),
        ({"Host": "notes.example", "Origin": "https://notes.example"}, 200),
        ({"Host": f"other.example:{port}"}, 403),
        ({"Host": "localhost.other.example"}, 403),
        ({"Host": "192.0.2.1"}, 403),
        ({"Origin": "http://other.example"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec_Fetch_Site": "same-site"}, 403),
    ):
        assert client.send("/api/documents", **headers).status == status, headers
        assert client.send("/api/settings", {}, **headers).status == status, headers
    assert client.send("/api/settings", {}, Content_Type="text/plain").status == 415
    assert client.send("/api/settings", {"model": "x" * 200_000}).status == 413
    page = client.send("/", Sec_Fetch_Site="cross-site")
    assert page.status == 200
    assert "script-src 'self';" in page.headers["Content-Security-Policy"]


def test_agreement_on_grades(project):
    mei = project("pairs", "a b c d e")
    for client, grades in zip(mei.team("Ana", "Bo"), ("IIBB", "IBBB"), strict=True):
        tab = client.open()
        for words, grade in zip("bcde", grades, strict=True):
            tab("add", first=[0, 1], second=list(tab.span(words).values()))
            tab("grade", pair=f"0-1/{tab.key(words)}", grade={"I": "identity", "B": "bridging"}[grade])
        tab("finish")
    (row,) = mei("progress")["agreement"]
    assert row["kappa"] == 0.5
    assert {name: f1 for name, f1 in row["f1"].items() if f1 is not None} == pytest.approx(
        {"identity": 200 / 3, "bridging": 80, "all relations": 75}
    )
    mei("documents/1/adjudicate", {})
    gold = mei.open(1, "gold")
    assert "still open: 1" in gold("finish", 422)
    gold("settle", key="0-1/4-5", choice=1)
    gold("finish")
    assert [link.relation[0] for link in next(anaphora.read(mei.folder)).links] == list("ibbb")


def test_agreement_and_adjudication_of_process_graphs(project):
    mei = project("process", "Chop leeks. Fry them with oil.")
    for client, slot in zip(mei.team("Ana", "Bo"), ("in2", "in1"), strict=True):
        tab = client.open()
        for verb, thing, own in (("Chop", "leeks", "in1"), ("Fry", "them", slot)):
            tab("add_event", **tab.span(verb))
            tab("add_phrase", **tab.span(thing), event=tab.key(verb), slot=own)
        tab("place", candidate=tab.key("Chop") + "/1", event=tab.key("Fry"), slot="in1")
        tab("add_phrase", **tab.span("oil"), event=tab.key("Fry"), slot="in3")
        tab("finish")
    f1 = mei("progress")["agreement"][0]["f1"]
    assert [f1[name] for name in ("events", "transformation", "aggregation", "identity", "metonymy")] == [
        100,
        100,
        80,
        0,
        None,
    ]
    mei("documents/1/adjudicate", {})
    (difference,) = mei("documents/1/comparison")["differences"]
    assert difference["readings"][1]["lines"] == ["Aggregation", "In: result of “Chop” = “them”", "In: “oil”"]
    gold = mei.open(1, "gold")
    assert gold("settle", key=difference["key"], choice=1)["differences"][0]["settled"]
    gold("finish")
    assert mei.exported() == mei.exported(annotator="Bo") != mei.exported(annotator="Ana")


LETTERS = Text(segment(Document("a b c d e f")))
CHAINS = st.dictionaries(st.integers(0, 5), st.integers(1, 3)).map(
    lambda own: {
        "mentions": {
            f"{2 * n}-{2 * n + 1}": {"start": 2 * n, "end": 2 * n + 1, "chain": c} for n, c in own.items()
        }
    }
)


@given(CHAINS, CHAINS)
def test_following_one_annotator_at_every_difference_gives_their_chains(first, second):
    ours, theirs = (chains.readings(LETTERS, marks, [first, second]) for marks in (first, second))
    gold = Sheet(LETTERS, first)
    for key in sorted(ours.keys() | theirs.keys(), key=lambda key: int(key.partition("-")[0])):
        if key not in ours or key not in theirs or ours[key].sense != theirs[key].sense:
            chains.take(gold, key, second, [first, second])
    assert chains.labels(gold.marks) == chains.labels(second)
