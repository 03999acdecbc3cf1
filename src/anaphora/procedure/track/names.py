"""The entities that a caller asks to have tracked."""

from collections.abc import Iterable

from anaphora.errors import InputError

MOST_ENTITIES = 200


def names_of(entities: str | Iterable[str]) -> list[str]:
    """Each name once, as it was given but for the spaces around it. In one string, commas part the names."""
    given = entities.split(",") if isinstance(entities, str) else list(entities)
    if not all(isinstance(name, str) for name in given):
        raise TypeError("entities are names, each a str: ['water', 'rain;raindrops']")
    names = list(dict.fromkeys(name.strip() for name in given if name.replace(";", "").strip()))
    if not names:
        raise InputError(
            "no entity is named; give names such as water,sugar, or leave them out to have them found"
        )
    if len(names) > MOST_ENTITIES:
        raise InputError(
            f"{len(names):,} entities is over the limit of {MOST_ENTITIES}; track them in groups"
        )
    return names
