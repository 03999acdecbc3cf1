import json
from pathlib import Path

ROWS = [
    {"id": "a", "text": "Ivo sold [his scooter]. [The brakes] squeaked.", "n": 1},
    {"id": "b", "text": "Only [one] here."},
    {"id": "c", "text": "[Ivo] said that [he] was late."},
]


def test_marked_rows_are_graded_and_a_bad_one_reported(anaphora):
    Path("in.jsonl").write_text("".join(json.dumps(row) + "\n" for row in ROWS))
    done = anaphora("relate", "in.jsonl", "--marked", "--lang", "en", "--to", "json", status=1)
    docs = [json.loads(line) for line in done.stdout.splitlines()]
    assert [(doc["id"], [link["relation"] for link in doc["links"]]) for doc in docs] == [
        ("a", ["bridging"]),
        ("c", ["identity"]),
    ]
    assert docs[0]["meta"] == {"n": 1} and "[" not in docs[0]["text"]
    assert len(docs[0]["links"][0]["probabilities"]) == 5
    assert "b: only one phrase is in square brackets" in done.errors[0]


def test_raw_text_is_shown_with_its_grades(anaphora):
    shown = anaphora(
        "relate", "--lang", "en", input=b"Ada Lind, a lawyer, said she was late."
    ).stdout.decode()
    assert "description" in shown and "identity" in shown


def test_two_ways_to_choose_pairs_are_bad_usage(anaphora):
    assert "give only one" in anaphora("relate", "--marked", "--gold-pairs", status=2).stderr.decode()
