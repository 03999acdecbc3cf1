import html
import json
import os
import re
import shutil
import subprocess

import pytest

from anaphora.render.process import page

FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    *(["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []),
]

# What a reader does in the second of two views, and what is to be seen after each step.
VISIT = """<script>
const [other, view] = document.querySelectorAll(".an-process");
const word = (text) => [...view.querySelectorAll(".an-w")].find((each) => each.textContent === text);
const box = (name) => view.querySelector(`.an-node[data-name="${name}"]`);
const all = (selector, say) => [...view.querySelectorAll(selector)].map(say).sort();
const seen = {};
const look = (step) => (seen[step] = {
  words: all(".an-w.an-on", (each) => each.textContent),
  boxes: all(".an-node.an-on", (each) => each.dataset.name),
  near: all(".an-node.an-near", (each) => each.dataset.name),
  tip: all(".an-tip:not([hidden])", (each) => each.innerText),
  faded: getComputedStyle(box("Preheat")).opacity < 1,
  elsewhere: other.querySelectorAll(".an-on").length,
});
const mouse = (target, type) => target.dispatchEvent(new MouseEvent(type, { bubbles: true }));
const press = (key) => document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key }));
mouse(word("Ø"), "mousemove"); look("word");
mouse(document.body, "mousemove"); look("leave");
mouse(box("Grill").querySelector("text"), "mousemove"); look("box");
mouse(word("honey"), "click"); mouse(word("thyme"), "mousemove"); look("pin");
press("Escape"); look("escape");
word("the skins").focus(); look("focus");
press("ArrowLeft"); look("back");
document.body.innerText = JSON.stringify(seen);
</script>"""


def test_text_and_graph_light_each_other(pears, tmp_path):
    browser = shutil.which("chromium") or shutil.which("google-chrome")
    if not browser:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("chromium is not on PATH")
    file = tmp_path / "page.html"
    file.write_text(page([pears, pears]) + VISIT, encoding="utf-8")
    command = [browser, *FLAGS, f"--user-data-dir={tmp_path / 'profile'}", "--dump-dom", file.as_uri()]
    dom = subprocess.run(command, capture_output=True, encoding="utf-8", check=True, timeout=120).stdout
    seen = json.loads(html.unescape(re.search("<body>(.*)</body>", dom, re.DOTALL)[1]))

    assert seen["word"]["boxes"] == ["pears without cores"]
    assert seen["word"]["near"] == ["Remove", "the pears"]
    assert seen["word"]["tip"][0].startswith("pears without cores\nDropped argument\nResult of “Remove”")
    assert seen["word"]["faded"] and not seen["leave"]["faded"]
    assert seen["leave"]["boxes"] == seen["leave"]["tip"] == seen["escape"]["boxes"] == []
    assert seen["box"]["words"] == ["5 minutes", "Grill"]
    assert seen["box"]["near"] == ["grilled pears, honey and thyme", "pears, honey and thyme"]
    assert seen["pin"]["words"] == seen["pin"]["boxes"] == ["honey"]
    assert seen["focus"]["boxes"] == ["pears, honey and thyme"]
    assert seen["back"]["boxes"] == ["Add"]
    assert not any(step["elsewhere"] for step in seen.values())
