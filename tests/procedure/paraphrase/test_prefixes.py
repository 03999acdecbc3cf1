import pytest

from anaphora.procedure.paraphrase import prefixed
from anaphora.procedure.paraphrase.nouns import bare


def test_each_result_gets_its_events_participle(marked_process):
    doc = prefixed(marked_process("{Chop|1>2} [the garlic|1]. {Fry|2>3}."))
    assert [entity.name for entity in doc.entities] == [
        "the garlic",
        "chopped garlic",
        "fried chopped garlic",
    ]
    assert prefixed(doc) == doc


@pytest.mark.parametrize(
    ("marked", "names"),
    [
        ("{Boil|1 2>3} [peas|1] and [water|2]. {Simmer|3>4}.", ["simmered boiled peas and water"]),
        ("{Bring|1 2~3} [peas|1] and [water|2] to a boil.", ["boiled peas and water"]),
        ("{Return|1~2} [milk|1] to a very gentle simmer.", ["simmered milk"]),
        ("{Return|1~2} [milk|1] to the pan to boil later.", ["milk"]),
        ("{Bring|1~2} [milk|1]. Get ready to boil.", ["milk"]),
        ("{Peel|1>2} [a pear|1], {cut|2>3}, {poach|3>4}, {chill|4>5}.", ["chilled poached pear"]),
        ("{Grate|1>2} [2 cups of Gouda|1]. {Put|2~3} [it|2] by. {Serve|3>4}.", ["grated Gouda"]),
        ("{Toast|1>2} [oats|1]. {Add|3 2>4} [honey|3].", ["toasted oats and honey"]),
        ("{Fry|1 2>3} [the leek|1] in [olive oil|2].", ["fried leek"]),
        ("{Boil|1 2>3} [water|1] and [orzo|2]. {Drain|3>4}.", ["drained boiled orzo"]),
        ("{Season|1 2>3} [the trout|1] with [dill|2].", ["seasoned trout"]),
        ("{Scatter|1>2} [nuts|1]. {Sprinkle|3 4>5} [mint|3] over [the figs|4].", ["figs with mint"]),
        (
            "{Mix|1 2 3 4>5} [salt|1], [rye|2], [malt|3], [yeast|4]. {Bake|5>6}.",
            ["baked rye and malt mixture"],
        ),
        # The text's own name takes over, unless it is vague, a container, or what went in.
        ("{Mix|1 2>3} [rye|1] and [water|2]. {Knead|3>4} [the dough|3].", ["kneaded dough"]),
        ("{Mash|1>2} [figs|1]. {Chill|2>3} [the mixture|2].", ["chilled mashed figs"]),
        ("{Mash|1>2} [figs|1]. {Chill|2>3} [the bowl|2c].", ["chilled mashed figs"]),
        ("{Mash|1>2} [a fig|1]. {Chill|2>3} [the figs|2].", ["chilled mashed fig"]),
        ("{Cut|1>2} [the melon|1] into [wedges|2]. {Grill|2>3}.", ["grilled wedges of melon"]),
        ("{Remove|1>2 3} [the rind|2] from [the brie|1].", ["the rind", "brie without rind"]),
        (
            "{Boil|1 2>3} [kale|1] and [stock|2]. {Drain|3>4 5}, keep [the stock|5].",
            ["drained boiled kale", "the stock"],
        ),
        ("{Halve|1>2 3} [the batter|1].", ["halved batter (part 1)", "halved batter (part 2)"]),
        ("[Plums|1] are {stewed|1>2}.", ["stewed plums"]),
        ("{Stew|1>2} gently.", ["stewed something"]),
    ],
)
def test_the_last_events_results(marked_process, marked, names):
    doc = prefixed(marked_process(marked))
    assert [doc.entities[entity].name for entity in doc.events[-1].outputs] == names


def test_names_stay_short_over_a_thousand_steps(marked_process):
    verbs = ["Add", "Whisk", "Boil", "Season with", "Spin"]
    steps = [
        f"{{{verbs[n % 5]}|{2 * n} {2 * n + 1}>{2 * n + 2}}} [{'very ' * (n % 30)}salt{n}|{2 * n + 1}]"
        for n in range(1000)
    ]
    doc = prefixed(marked_process("\n".join(steps)))
    assert max(len(doc.entities[event.outputs[0]].name) for event in doc.events) <= 90


@pytest.mark.parametrize(
    ("phrase", "noun"),
    [
        ("2 cups of flour, sifted", "flour"),
        ("the remaining 1/2 tsp. salt", "salt"),
        ("a pinch of mace (optional)", "mace"),
        ("50µl of 10% SDS", "10% SDS"),
        ("10 µl 3 M sodium acetate", "3 M sodium acetate"),
        ("2 cloves", "cloves"),
        ("the", "the"),
    ],
)
def test_a_phrase_loses_its_determiner_and_amount(phrase, noun):
    assert bare(phrase) == noun
