import json

import pytest
from typer.testing import CliRunner

pytest.importorskip("torch")

from anaphora import Document
from anaphora.cli.app import app
from anaphora.procedure.track.parsing import Parser
from anaphora.text import segment
from anaphora.training.roles.corpora import UNNAMED, r2vq, read_corpora, risec, universal_propositions

FRAMES = """<frameset><predicate><roleset id="haul.01"><aliases><alias pos="v">haul</alias></aliases>
<example name="all"><text>Ants haul crumbs to the nest .</text><propbank><rel relloc="1">haul</rel>
<arg type="ARG0" start="0" end="0">Ants</arg><arg type="ARG1" start="2" end="2">crumbs</arg>
<arg type="ARG2" start="3" end="5">to the nest</arg></propbank></example>
<example name="offsets that miss"><text>Mules haul salt .</text><propbank><rel relloc="1">haul</rel>
<arg type="ARG1" start="0" end="0">salt</arg></propbank></example>
</roleset></predicate></frameset>"""
TREE = """\
1 The the DET _ _ 2 det _ _ _ _
2 wax wax NOUN _ _ 3 nsubj _ _ _ ARG1
3 drips drip VERB _ _ 0 root _ _ drip.01 V
4 onto onto ADP _ _ 5 case _ _ _ _
5 paper paper NOUN _ _ 3 obl _ _ _ ARG2
6 . . PUNCT _ _ 3 punct _ _ _ _
""".replace(" ", "\t")
STEP = "1) Tip figs and dates into a jug.\n"
NOTES = """T1\tAC 3 6\tTip\nT2\tFOOD 7 11\tfigs\nT3\tFOOD 16 21\tdates\nT4\tTOOL 27 32\ta jug
R1\tArg1_PPT Arg1:T1 Arg2:T2\nR2\tArg1_PPT Arg1:T1 Arg2:T3\nR3\tArg2_GOL Arg1:T1 Arg2:T4
R4\tArg1_PPT_X Arg1:T1 Arg2:T4\n"""
ROW = {
    "tokens": ["Rub", "quinces", "with", "felt"],
    "arg1": ["B-V", "B-Patient", "B-Instrument", "I-Instrument"],
}


@pytest.fixture
def data(tmp_path):
    files = {
        "propbank/frames/haul.xml": FRAMES,
        "up-english-ewt/en_ewt-up-dev.conllu": TREE,
        "up-english-ewt/en_ewt-up-test.conllu": TREE,
        "risec/data/train/a.txt": STEP,
        "risec/data/train/a.ann": NOTES,
        "r2vq/train.jsonl": json.dumps({"sentences": [ROW]}),
    }
    for name, text in files.items():
        (tmp_path / "data" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "data" / name).write_text(text)
    return tmp_path / "data"


def test_each_corpus_gives_spans_as_propbank_has_them(data):
    [tree] = universal_propositions(data / "up-english-ewt/en_ewt-up-dev.conllu")
    assert (tree.frames, tree.complete) == ({2: [("ARG1", 0, 1), ("ARG2", 3, 4)]}, True)
    assert [s.frames for s in risec(data / "risec/data/train")] == [{0: [("ARG1", 1, 3), ("ARG2", 4, 6)]}]
    assert [s.frames for s in r2vq(data / "r2vq/train.jsonl")] == [{0: [("ARG1", 1, 1), (UNNAMED, 2, 3)]}]
    assert [s.forms[0] for s in read_corpora(data)[0]] == ["Ants", "The", "Tip", "Rub"]


def test_the_folder_labels_what_it_was_taught(data, tmp_path):
    command = ["train", "roles", str(data), "-o", str(tmp_path / "model"), "--epochs", "15", "--threads", "1"]
    result = CliRunner().invoke(app, command)
    assert result.exit_code == 0, result.output
    assert "| EWT test | 100.0 | 100.0 | 100.0 |" in (tmp_path / "model/README.md").read_text()
    [frame] = Parser(tmp_path / "model").parse(segment(Document("The wax drips onto paper."))).frames
    assert [(role.label, role.first, role.last) for role in frame.roles] == [("ARG1", 0, 1), ("ARG2", 3, 4)]


def test_a_missing_corpus_is_named(data, tmp_path):
    (data / "r2vq/train.jsonl").unlink()
    result = CliRunner().invoke(app, ["train", "roles", str(data), "-o", str(tmp_path / "model")])
    assert result.exit_code == 1
    assert "train.jsonl: No such file" in result.output + str(result.exception)
