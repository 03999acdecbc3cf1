from dataclasses import replace

import pytest

pytest.importorskip("torch")

from rich.progress import Progress

from anaphora import Document, InputError, Relater
from anaphora.scalar.marked import with_marked_pair
from anaphora.training.fitting import Run
from anaphora.training.relate.train import Settings, train

THINGS = ("jar", "van", "kite", "drum")
FRAMES = {
    "identity": "I saw [a {}]. [It] was red.",
    "description": "[The {}], [a gift], was red.",
    "transformation": "I burned [a {}]. [The ash] was grey.",
    "bridging": "I saw [a {}]. [The top] was red.",
    "non-identity": "I saw [a {0}]. [Another {0}] was red.",
}


def labelled(frames):
    docs = [
        (with_marked_pair(Document(frame.format(thing), lang="en")), grade)
        for grade, frame in frames.items()
        for thing in THINGS
    ]
    return [replace(doc, links=(replace(doc.links[0], relation=grade),)) for doc, grade in docs]


def trained(docs, init, folder):
    run = Run(folder / "model", folder / "work", folder / "cache", 1, "cpu", "the command", Progress())
    run.begin()
    return train(docs, docs, Settings(init, None, 1, 1e-3, 0), run), Relater(run.output, threads=1)


def test_a_new_model_learns_its_pairs_and_runs_as_it_was_scored(tmp_path):
    scores, relater = trained(labelled(FRAMES), None, tmp_path)
    assert scores["macro"] == 100
    texts = [frame.format("jar") for frame in FRAMES.values()]
    assert [doc.links[0].relation for doc in relater.pipe(texts, marked=True, lang="en")] == list(FRAMES)
    assert "the command" in (tmp_path / "model/README.md").read_text()


def test_fine_tuning_takes_up_a_convention_and_keeps_the_rest(tmp_path):
    frames = {"bridging": FRAMES["non-identity"], "identity": FRAMES["identity"]}
    _, relater = trained(labelled(frames), "default", tmp_path)
    texts = [FRAMES["non-identity"].format("cup"), "[Ada Lind], [a lawyer], resigned."]
    grades = [doc.links[0].relation for doc in relater.pipe(texts, marked=True, lang="en")]
    assert grades == ["bridging", "description"]


def test_data_that_cannot_teach_every_grade_is_refused(tmp_path):
    with pytest.raises(InputError, match="no link has the grade bridging"):
        trained(labelled({"identity": FRAMES["identity"]}), None, tmp_path)
    with pytest.raises(InputError, match="no document has a graded link"):
        trained([Document("Plain text.")], "default", tmp_path)
