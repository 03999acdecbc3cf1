import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import anaphora
from anaphora import Document, InputError
from anaphora.document import Argument, Event, Section
from anaphora.document.process import Action, Phrase, with_process
from anaphora.text import segment

TEXT = "Dice red onions. Melt lard in a wok. Stir. Tip the dice into the wok. Drain off fat."
EVENTS = {"Dice": "0>1", "Melt": "2>3", "Stir": "3>4", "Tip": "1 4>5", "Drain": "5>6 7"}
NAMES = {"red onions": 0, "lard": 2, "dice": 1, "the wok": (4, "metonymy"), "fat": 6}


def traced(events=EVENTS, names=NAMES, text=TEXT, **fields):
    def place(words):
        return dict(zip(("start", "end"), re.search(rf"\b{words}\b", text).span(), strict=True))

    actions = []
    for verb, flow in events.items():
        inputs, outputs = (tuple(map(int, side.split())) for side in flow.split(">"))
        actions.append(Action(**place(verb), inputs=inputs, outputs=outputs))
    pairs = {words: own if isinstance(own, tuple) else (own, "identity") for words, own in names.items()}
    phrases = [Phrase(**place(words), node=node, relation=how) for words, (node, how) in pairs.items()]
    return with_process(segment(Document(text, id="d", **fields)), actions, phrases)


def tally(response, key=None):
    """(right, in the response, in the key) by name."""
    report = anaphora.score(key or traced(), response, task="trace")
    return {
        name: (round(report.scores[name].recall * wanted / 100), proposed, wanted)
        for name, (wanted, proposed) in report.counts.items()
    }


def without(items, *keys):
    return {key: value for key, value in items.items() if key not in keys}


def test_the_key_against_itself():
    found = tally(traced())
    assert list(found)[:3] == ["input edges", "joins", "events"]
    sizes = {"input edges": 6, "joins": 1, "events": 5, "identity": 2, "metonymy": 1, "meronymy": 0}
    sizes |= {"transformation": 3, "aggregation": 2, "separation": 2, "coarse identity": 3, "fine": 10}
    assert {name: found[name] for name in sizes} == {name: (n, n, n) for name, n in sizes.items()}


def test_a_missed_event_costs_its_own_edge_and_the_next():
    found = tally(traced(without(EVENTS, "Stir") | {"Tip": "1 3>5"}, NAMES | {"the wok": (3, "metonymy")}))
    assert (found["input edges"], found["events"], found["joins"]) == ((4, 5, 6), (4, 4, 5), (1, 1, 1))


def test_a_new_name_taken_for_a_new_ingredient_misses_the_join():
    found = tally(traced(EVENTS | {"Tip": "8 4>5"}, NAMES | {"dice": 8}))
    assert (found["input edges"], found["joins"], found["identity"]) == ((5, 6, 6), (0, 0, 1), (1, 1, 2))


def test_a_light_event_is_no_event_of_the_graph():
    assert tally(traced(EVENTS | {"off": ">"})) == tally(traced())


def test_a_wrong_fine_relation_can_be_right_coarsely():
    found = tally(traced(names=NAMES | {"the wok": 4}))
    assert (found["metonymy"], found["identity"], found["coarse identity"]) == (
        (0, 0, 1),
        (2, 3, 2),
        (3, 3, 3),
    )


@pytest.mark.parametrize(
    "span, right",
    [
        ("red", 6),
        ("Dice red", 6),
        ("onions", 5),
        ("red onions. Melt lard in a wok. Stir. Tip", 5),
    ],
)
def test_a_mention_of_at_most_eight_words_must_cover_the_first_token(span, right):
    assert tally(traced(names=without(NAMES, "red onions") | {span: 0}))["input edges"][0] == right


def test_one_span_answers_one_mention():
    names = without(NAMES, "red onions", "lard") | {"red onions. Melt lard": 0}
    assert tally(traced(names=names))["mentions"] == (4, 4, 5)


def test_an_article_is_the_first_token_only_in_cutl():
    response = traced(names=without(NAMES, "the wok") | {r"wok(?=\. Drain)": (4, "metonymy")})
    assert tally(response)["metonymy"] == (1, 1, 1)
    assert tally(response, traced(source={"format": "cutl"}))["metonymy"] == (0, 1, 1)


def test_the_response_may_have_a_title_a_list_and_numbers():
    steps = re.findall(r"\w[^.]*\.", TEXT)
    text = "A slow supper for two or three people\n- suet\n" + "\n".join(
        f"{n}) {s}" for n, s in enumerate(steps)
    )
    sections = tuple(Section("step", text.index(step), text.index(step) + len(step)) for step in steps)
    listed = traced(EVENTS | {"Stir": "3 9>4"}, NAMES | {"suet": 9, "supper": 2}, text, sections=sections)
    assert tally(listed)["input edges"] == (6, 6, 6)
    assert tally(listed)["mentions"] == (5, 5, 5)


def test_relations_among_shared_mentions_leave_out_what_was_not_found():
    report = anaphora.score(traced(), traced(names=without(NAMES, "fat")), task="trace")
    assert report.scores["identity"].f1 == pytest.approx(200 / 3)
    assert report.tables["relations among shared mentions"]["identity"] == {"F1": 100}


def test_a_key_without_a_graph_scores_events_and_the_roles_that_it_has():
    def event(id, start, *arguments):
        own = tuple(Argument(role=role, start=a, end=b) for role, a, b in arguments)
        return Event(id=id, start=start, end=start + 4, step=1, arguments=own)

    key = Document(
        TEXT, events=(event(0, 0, ("input", 5, 15)), event(1, 17, ("input", 22, 26), ("place", 30, 35)))
    )
    response = replace(key, events=(event(0, 17, ("input", 5, 15), ("place", 32, 35), ("tool", 22, 26)),))
    assert tally(response, key) == {"events": (1, 1, 2), "written inputs": (0, 1, 2), "places": (1, 1, 1)}


@settings(max_examples=30)
@given(st.sets(st.sampled_from(list(NAMES))), st.sampled_from(["3>4", "3 8>4", "8>4 9"]))
def test_swapping_the_sides_swaps_precision_and_recall(missing, stir):
    other = traced(EVENTS | {"Stir": stir}, without(NAMES, *missing))
    back = tally(traced(), other)
    assert {name: (right, b, a) for name, (right, a, b) in tally(other).items()} == back


def test_intervals_come_from_resampling_documents():
    keys = [replace(traced(), id=id) for id in "ab"]
    report = anaphora.score(keys, [keys[0], Document(TEXT, id="b")], task="trace", bootstrap=200)
    assert report.to_dict()["scores"]["events"] == {
        **{"precision": 100, "recall": 50, "f1": pytest.approx(200 / 3)},
        **{"interval": [0, 100], "key": 10, "response": 5},
    }


@pytest.mark.parametrize(
    "key, options, message",
    [
        (Document(TEXT), {}, "the key has no events"),
        (traced(text=TEXT + " Then wait a good long while for it to set."), {}, "the same text"),
        (traced(), {"match": "head"}, "takes no setting"),
        (traced(), {"bootstrap": 9}, "only one"),
        (traced(), {"task": "tarce"}, "there is no task 'tarce'"),
    ],
)
def test_what_cannot_be_scored_is_refused(key, options, message):
    with pytest.raises(InputError, match=message):
        anaphora.score(key, traced(), **{"task": "trace", **options})
