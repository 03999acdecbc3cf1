import pytest

from anaphora.errors import FallbackWarning, ModelError
from anaphora.procedure.paraphrase import named_by

pytestmark = pytest.mark.filterwarnings("error")
SOUP = "{Boil|1 2>3} [peas|1] and [the water|2].\n{Simmer|3>4}.\n{Pour|4~5} out."


class Scripted:
    name = "cook"

    def __init__(self, *answers):
        self.answers, self.questions = list(answers), []

    def ask(self, messages, max_tokens):
        self.questions.append(messages[-1]["content"].removesuffix("\nName:"))
        if isinstance(answer := self.answers.pop(0), Exception):
            raise answer
        return answer


def results(doc):
    return [doc.entities[entity].name for event in doc.events for entity in event.outputs]


def test_the_model_names_each_subgraph_and_a_move_keeps_the_name(marked_process):
    model = Scripted("hot peas", "pea soup")
    assert results(named_by(marked_process(SOUP), model)) == ["hot peas", "pea soup", "pea soup"]
    assert model.questions == ["['boil', ['peas', 'water']]", "['simmer', [['boil', ['peas', 'water']]]]"]


def test_what_the_text_names_is_not_asked_about(marked_process):
    model = Scripted("bare brie")
    doc = named_by(marked_process("{Remove|1>2 3} [the rind|2] from [the brie|1]."), model)
    assert results(doc) == ["the rind", "bare brie"]
    assert model.questions == ["['remove, taking away rind', ['brie']]"]


@pytest.mark.parametrize(
    "answer", ['"Pea soup."', "Name: **pea soup**\nIt is tasty.", "<think>Hm.</think>\nPea Soup"]
)
def test_an_answer_is_tidied(marked_process, answer):
    assert results(named_by(marked_process("{Boil|1>2} [peas|1]."), Scripted(answer))) == ["pea soup"]


@pytest.mark.parametrize(
    "answer",
    [
        "",
        "I cannot help with that",
        "['boil', ['peas']]",
        "pea pea pea",
        "grated cheddar",
        "12",
        "Boil",
        "<b>soup</b>",
        "soup\x1b[2J",
        "one two three four five six seven eight nine",
        "<think>So the peas",
    ],
)
def test_an_unusable_answer_is_asked_for_again_and_then_falls_back(marked_process, answer):
    model = Scripted(answer, "hot peas", answer, answer)
    message = r"soup: cook gave no usable name for 1 of 2 results \(step 2\); those are named by PrefixP"
    with pytest.warns(FallbackWarning, match=message):
        doc = named_by(marked_process(SOUP, id="soup"), model)
    assert results(doc)[:2] == ["hot peas", "simmered boiled peas and water"]


def test_a_model_that_fails_is_an_error(marked_process):
    with pytest.raises(ModelError):
        named_by(marked_process(SOUP), Scripted(ModelError("down")))


def test_questions_stay_short_over_a_thousand_steps(marked_process):
    steps = [f"{{Mix|{2 * n} {2 * n + 1}>{2 * n + 2}}} [salt{n}|{2 * n + 1}]" for n in range(1000)]
    model = Scripted(*["brine"] * 1000)
    named_by(marked_process("\n".join(steps)), model)
    assert len(model.questions) == 1000
    assert max(map(len, model.questions)) < 200
