"""An annotation project: a folder with one SQLite file, read here as its finished documents."""

from os import PathLike
from pathlib import Path

FILE = "annotations.sqlite"


def is_project(path: str | PathLike[str]) -> bool:
    """Whether this is a folder that `anaphora annotate` keeps a project in."""
    return (Path(path) / FILE).is_file()
