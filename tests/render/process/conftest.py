import pytest

from anaphora.document import Document, Entity, Event, Section
from anaphora.procedure.paraphrase import prefixed


@pytest.fixture(scope="session")
def pears(marked_process):
    return prefixed(
        marked_process(
            "{Preheat|>} [the grill|tool] to [200 C|temperature].\n"
            "{Remove|1>2 3} [the cores|2] from [the pears|1], and {put|3~4} in [a dish|place].\n"
            "{Add|4 5 6>7} [honey|5] and [thyme|6] to [the dish|4c].\n"
            "{Grill|7>8} for [5 minutes|time], until [the skins|7p] blister.",
            id="pears",
        )
    )


@pytest.fixture(scope="session")
def cycle():
    """As `track` has it: no mentions, and water is there from the start, made again and used again."""
    text = "It evaporates. It condenses. It freezes."
    events = [(3, 13, 0, 1), (18, 27, 1, 0), (32, 39, 0, 2)]
    return Document(
        text,
        sections=(Section("step", 0, 14), Section("step", 15, 28), Section("step", 29, 40)),
        entities=tuple(Entity(id=n, name=name) for n, name in enumerate(["water", "vapour", "ice", "sun"])),
        events=tuple(
            Event(id=n, start=start, end=end, step=n + 1, inputs=(source,), outputs=(result,))
            for n, (start, end, source, result) in enumerate(events)
        ),
    )
