"""The gender that a first name, a title or a noun for a person usually goes with."""

import tomllib
from importlib.resources import files

_LISTS = tomllib.loads(files("anaphora.text").joinpath("genders.toml").read_text("utf-8"))
FIRST_NAMES, NOUNS = (
    {word: gender for gender, words in _LISTS[table].items() for word in words.split()}
    for table in ("names", "nouns")
)
