from dataclasses import replace

import numpy as np
import pytest

from anaphora.document import Document, Link, Word, mention_over, with_chains
from anaphora.errors import AnaphoraError
from anaphora.text import segment
from anaphora.text.tokens import tokens_of
from anaphora.training.calibration import fit
from anaphora.training.catalan import project, translate
from anaphora.training.examples import labels_of
from anaphora.training.layouts import layouts, raw


def parsed(rows, mentions, lang="en"):
    doc = Document.from_tokens([[row[0] for row in rows]], lang=lang)
    words = [replace(w, upos=u, parent=p, deprel=r) for w, (_, u, p, r) in zip(doc.words, rows, strict=True)]
    doc = replace(doc, words=tuple(words))
    return with_chains(
        doc, [mention_over(words, span, head, entity=e, kind=k) for span, head, e, k in mentions]
    )


ROWS = [
    ("Anne-Lise", "PROPN", 3, "nsubj"),
    ("and", "CCONJ", 2, "cc"),
    ("Omar", "PROPN", 0, "conj"),
    ("sold", "VERB", -1, "root"),
    ("their", "PRON", 5, "nmod:poss"),
    ("boat", "NOUN", 3, "obj"),
]
MEMBERS = [([0], 0, 1, "name"), ([2], 2, 2, "name")]
GROUP = [([0, 1, 2], 0, 0, "name"), ([4], 4, 0, "pronoun")]


def spans(doc, **options):
    tokens = tokens_of(segment(raw(doc)))
    labels = labels_of(doc, tokens, **options)
    return {
        tokens.forms[n]: "".join(tokens.forms[n - labels.left[n, 0] : n + labels.right[n, 0] + 1])
        for n in np.flatnonzero(labels.entity[:, 0] >= 0)
    }


def test_conjunction_heads_keep_the_three_mentions_that_plain_heads_cannot():
    doc = parsed(ROWS, MEMBERS + GROUP)
    assert spans(doc) == {"Anne": "Anne-Lise", "and": "Anne-LiseandOmar", "Omar": "Omar", "their": "their"}
    assert spans(doc, conjunction_heads=False) == {
        "Anne": "Anne-LiseandOmar",
        "Omar": "Omar",
        "their": "their",
    }


def test_a_coordination_that_the_corpus_leaves_unmarked_is_still_a_mention():
    assert spans(parsed(ROWS, MEMBERS))["and"] == "Anne-LiseandOmar"


def test_a_dialogue_is_learnt_with_and_without_its_speakers():
    doc = Document.from_tokens([["I", "left", "."], ["You", "did", "."]], speakers=["Ines", "Omar"])
    assert [[s.speaker for s in layout.sentences] for layout in layouts(doc)] == [
        ["Ines", "Omar"],
        [None, None],
    ]


def test_labels_are_carried_through_a_translation_that_fuses_and_splits_words():
    rows = [("Vendió", "VERB", -1, "root"), ("su", "DET", 2, "det"), ("casa", "NOUN", 0, "obj")]
    rows += [("al", "ADP", 4, "case"), ("alcalde", "NOUN", 0, "obl")]
    doc = parsed(rows, [], "es")
    words = (
        Word("_", 0, 0, empty=True, deps=((1, "nsubj"),)),
        *(replace(w, parent=w.parent + (w.parent >= 0)) for w in doc.words),
    )
    doc = replace(doc, words=words, sentences=(replace(doc.sentences[0], last=5),))
    marked = [([0], 0, 0), ([2], 2, 0), ([2, 3], 3, 1), ([5], 5, 2)]
    doc = with_chains(doc, [mention_over(words, span, head, entity=e) for span, head, e in marked])
    line = '<b id="1">Va vendre</b> <b id="2">la seva</b> <b id="3">casa</b> '
    line += '<b id="4"><b id="5">a l\'alcalde</b></b>'
    catalan = project(doc, [line])
    assert catalan.text == "Va vendre la seva casa a l'alcalde"
    assert [[(catalan.text_of(m), catalan.text[slice(*m.head)]) for m in c] for c in catalan.chains()] == [
        [("", "Va"), ("la seva", "seva")],
        [("la seva casa", "casa")],
        [("l'alcalde", "alcalde")],
    ]


def test_apertium_without_transfuse_is_refused_since_its_tags_would_slip(tmp_path, monkeypatch):
    (tmp_path / "apertium").touch(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(AnaphoraError, match=r"Transfuse is not installed: apt-get .* transfuse"):
        next(translate([]))


def test_calibration_brings_an_overconfident_model_down_to_its_rate():
    from anaphora.coref.decoding import calibrated

    right, wrong = parsed(ROWS, GROUP), parsed(ROWS, [GROUP[0], ([4], 4, 1, "pronoun")])
    answer = replace(right, links=(Link(antecedent=0, anaphor=1, relation="identity", confidence=0.99),))
    line = fit([(right, answer)] * 300 + [(wrong, answer)] * 200)["pronoun"]
    assert abs(calibrated(0.99, line) - 0.6) < 0.01
