import html
import json
import os
import re
import shutil
import subprocess
from dataclasses import replace
from html.parser import HTMLParser

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from anaphora.document import Link
from anaphora.render import grades
from anaphora.render.grades.wording import SIGNS
from anaphora.render.layout import printable

ODDS = {"identity": 0.1, "description": 0.0, "transformation": 0.0, "bridging": 0.8, "non-identity": 0.1}


@pytest.fixture(scope="module")
def house(build):
    doc = build("Bo saw a house and the door so he sold it", [[0], [8]], [[2, 3], [10]], [[5, 6]], id="a")
    links = (
        Link(antecedent=1, anaphor=2, relation="bridging", probabilities=ODDS, confidence=0.8, scale=0.7),
        Link(antecedent=1, anaphor=4, relation="identity", subtype="same"),
    )
    return replace(doc, links=links)


def test_the_terminal_numbers_linked_mentions_and_lists_each_link(house):
    assert grades.terminal_text(house) == (
        "a  2 links\n"
        "= identity 1   ∩ bridging 1\n\n"
        "Bo saw [a house]₁ and [the door]₂∩₁ so he sold [it]₃=₁\n\n"
        "2 ∩ 1  bridging  0.80  =······●··≠  the door ← a house\n"
        "3 = 1  identity        =●········≠  it ← a house (same)\n"
    )


def test_colour_adds_nothing_that_the_plain_view_lacks(house):
    coloured = grades.terminal_text(house, colour=True, width=40)
    assert "\x1b[" in coloured
    assert re.sub(r"\x1b\[[\d;]*m", "", coloured) == grades.terminal_text(house, width=40)


def test_a_document_without_links_shows_its_text(build):
    assert grades.terminal_text(build("Bo left", [[0]])) == "0 links\n\nBo left\n"


def test_a_notebook_shows_grades_once_a_classifier_gave_them(house):
    assert house._repr_html_() == grades.notebook_html(house)
    assert "an-graded" not in replace(house, links=house.links[1:])._repr_html_()


class Reader(HTMLParser):
    def __init__(self):
        super().__init__()
        self.tags, self.depth, self.text = [], 0, ""

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.depth += bool(self.depth or ("class", "an-text") in attributes)

    def handle_endtag(self, tag):
        self.depth -= bool(self.depth)

    def handle_data(self, data):
        self.text += data if self.depth else ""


@settings(derandomize=True, max_examples=40, deadline=None)
@given(data=st.data())
def test_text_stays_text_whatever_is_linked(tangles, data):
    doc = data.draw(tangles('<q>&"\x1b '))
    ends = st.sampled_from(range(len(doc.mentions)))
    link = st.builds(
        Link, antecedent=ends, anaphor=ends, relation=st.sampled_from(list(SIGNS)), subtype=st.just("<q>\x1b")
    )
    doc = replace(doc, links=tuple(data.draw(st.lists(link, max_size=5))) if doc.mentions else ())
    reader = Reader()
    reader.feed(grades.page([doc]))
    assert reader.text.replace("Ø", "") == printable(doc.text)
    assert "q" not in reader.tags
    shown = grades.terminal_text(doc)
    assert "\x1b" not in shown
    assert shown.count("●") == len(doc.links)


VISIT = """<script>
const views = [...document.querySelectorAll(".an-graded")];
const [house, door] = views[1].querySelectorAll(".an-m");
const seen = {};
const shown = (view, selector) => [...view.querySelectorAll(selector)].filter((e) => e.offsetParent);
const texts = (selector) => views.map((view) => shown(view, selector).map((e) => e.innerText));
const look = (step) =>
  (seen[step] = { lit: texts(".an-m.an-lit"), rows: texts(".an-ends b"), odds: texts(".an-odds").flat() });
const mouse = (target, type) => target.dispatchEvent(new MouseEvent(type, { bubbles: true }));
mouse(door, "mousemove"); look("point");
mouse(house, "mousemove"); look("antecedent");
mouse(door, "click"); mouse(document.body, "mousemove"); look("pin");
document.dispatchEvent(new KeyboardEvent("keydown", { key: "Escape" })); look("escape");
views[1].querySelector(".an-legend button").click(); mouse(house, "mousemove"); look("hide");
document.body.innerText = JSON.stringify(seen);
</script>"""


def test_pointing_lights_both_ends_and_the_legend_hides_a_grade(house, tmp_path):
    browser = shutil.which("chromium") or shutil.which("google-chrome")
    if not browser:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("chromium is not on PATH")
    page = tmp_path / "page.html"
    page.write_text(grades.page([house]).replace("</main>", grades.notebook_html(house)) + VISIT, "utf-8")
    flags = ["--headless", "--disable-gpu", "--disable-background-networking", "--disable-component-update"]
    flags += ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    command = [browser, *flags, f"--user-data-dir={tmp_path / 'profile'}", "--dump-dom", page.as_uri()]
    dom = subprocess.run(command, capture_output=True, encoding="utf-8", check=True, timeout=120).stdout
    seen = json.loads(html.unescape(re.search("<body>(.*)</body>", dom, re.DOTALL)[1]))

    assert seen["point"]["lit"] == seen["pin"]["lit"] == seen["hide"]["lit"] == [[], ["a house", "the door"]]
    assert seen["antecedent"]["lit"] == [[], ["a house", "the door", "it"]]
    assert not seen["point"]["odds"] and "0.80" in seen["pin"]["odds"][0]
    assert seen["escape"]["lit"] == [[], []]
    assert seen["hide"]["rows"] == [["the door", "it"], ["the door"]]
