import os
import re
import tarfile
import tempfile
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

ROOT = Path(__file__).resolve().parent.parent
ARCHIVES = ROOT.parent / "shared" / "data"
DATA = ROOT / "data"

# For the tests that import ONNX Runtime before anaphora does.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

# The same examples on every run, and no verdict that depends on how busy the machine is.
settings.register_profile(
    "repeatable", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("repeatable")


@pytest.fixture(scope="session")
def corpus():
    """`corpus("gum")` is that corpus's folder under data/, unpacked from its archive on first use."""

    def folder(name):
        target, archive = DATA / name, ARCHIVES / f"{name}.tar.xz"
        if target.is_dir():
            return target
        if not archive.is_file():
            # A skip in CI would pass for a check that was made.
            give_up = pytest.fail if os.environ.get("CI") else pytest.skip
            give_up(f"the corpus {name} is neither in {target} nor in {archive}")
        DATA.mkdir(exist_ok=True)
        # Moved into place whole, so that an interrupted run leaves no half corpus for the next to trust.
        with tempfile.TemporaryDirectory(dir=DATA) as scratch, tarfile.open(archive) as tar:
            tar.extractall(scratch, filter="data")
            try:
                (Path(scratch) / name).rename(target)
            except OSError:
                if not target.is_dir():  # else another worker was quicker
                    raise
        return target

    return folder


@pytest.fixture(scope="session")
def marked_process():
    """A process graph from marked text, each line a step: `{Chop|1>2} [the leek|1] with [a knife|tool]`.

    `{Put|1~2}` is a change of location, `[the pot|2c]` a container of node 2, `[the skin|2p]` a part of it.
    """
    from anaphora.document import Argument, Document, Section
    from anaphora.document.process import Action, Phrase, with_process

    def document(marked, **fields):
        text, actions, phrases = "", [], []
        for plain, words, label in re.findall(r"(?s)(.*?)(?:[{\[]([^|]*)\|([\w ~>]*)[}\]]|\Z)", marked):
            text += plain + words
            span = {"start": len(text) - len(words), "end": len(text)}
            if ">" in label or "~" in label:
                inputs, outputs = (tuple(map(int, side.split())) for side in re.split("[>~]", label))
                kind = "change of location" if "~" in label else "transformation"
                actions.append({**span, "inputs": inputs, "outputs": outputs, "kind": kind, "details": ()})
            elif label.isalpha():
                actions[-1]["details"] += (Argument(role=label, **span),)
            elif label:
                node = int(label.rstrip("cp"))
                own = actions and node in actions[-1]["inputs"] + actions[-1]["outputs"]
                relation = {"c": "metonymy", "p": "meronymy"}.get(label[-1], "identity")
                phrases.append(
                    Phrase(node=node, relation=relation, action=len(actions) - 1 if own else None, **span)
                )
        steps = tuple(Section("step", *line.span()) for line in re.finditer(".+", text))
        doc = Document(text, sections=steps, **fields)
        return with_process(doc, [Action(**action) for action in actions], phrases)

    return document
