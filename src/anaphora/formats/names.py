"""The formats' names, and which one a file is in."""

import re
from os import PathLike
from pathlib import Path, PurePath

from anaphora.errors import InputError

WRITABLE = (
    "json",
    "conllu",
    "conll2012",
    "semeval",
    "jsonlines",
    "fastcoref",
    "brat",
    "propara",
    "propara-tsv",
    "cutl",
)
TABLES = ("csv", "tsv", "parquet")
# A corpus's own format is read only when it is named: its extension says nothing, or names another format.
_CORPORA = {
    "recipe": (".json", ".jsonld", ".jsonl", ".html", ".htm"),
    "r2vq": (".jsonl", ".csv", ".conllu"),
    "reciperef": (".jsonl", ".json"),
    "chop-and-change": (".vtt",),
    "flow-graph": (".conllu",),
    "wet-lab": (".ann",),
    "risec": (".ann",),
}
READABLE = (
    "text",
    "markdown",
    "jsonl",
    *TABLES,
    *WRITABLE,
    "webanno",
    "ancora",
    "masxml",
    "gap",
    *_CORPORA,
    "propara-events",
)
CUTL_RECIPES, CUTL_ROWS = "recipes.jsonl", "annotation-data"
STANDOFF = ("brat", "wet-lab", "risec")
JSON_FORMATS = ("json", "jsonl", "jsonlines", "fastcoref")

_ALIASES = {"conll": "conll2012", "corefud": "conllu", "e2e": "jsonlines", "md": "markdown", "txt": "text"}
_JSON_SUFFIXES = (".json", ".jsonl", ".ndjson", ".jsonlines")
_SUFFIXES = {
    "markdown": (".md", ".markdown"),
    "text": (".txt", ".md", ".text", ""),
    "csv": (".csv",),
    "tsv": (".tsv",),
    "parquet": (".parquet", ".pq"),
    **dict.fromkeys(JSON_FORMATS, _JSON_SUFFIXES),
    "conllu": (".conllu",),
    "conll2012": (".conll", ".conll2012"),
    "semeval": (".semeval",),
    "brat": (".ann",),
    "gap": (".tsv",),
    "webanno": (".tsv",),
    "ancora": (".xml",),
    "masxml": (".xml",),
    "recipe": (".jsonld",),
    "propara": (".jsonl", ".json"),
    "propara-tsv": (".tsv",),
    "cutl": (".csv",),
    "propara-events": (".tsv",),
}
# Keys, responses and pipes have no telling extension. No prose opens like these.
_OPENINGS = {
    "webanno": r"#FORMAT=WebAnno TSV",
    "gap": r'ID\s+Text\s+Pronoun\s+Pronoun-offset\s|(.*\t)?"?Pronoun-offset"?[\t\r\n]',
    "propara-events": r"PID\tSID\tStep\tParticipant\t",
    "propara-tsv": r"[^\t\n]+\t[0-9]+\t[^\t\n]+\t((NONE|CREATE|MOVE|DESTROY)\t|(null|unk)\t[^\t]+\n)",
    "semeval": r"#begin document [^(\s].*\s+1[\t ]",
    "conll2012": r"# ?begin document *(\(|\r?\n[0-9]+\t)",
    "conllu": r"(#.*\n)*# (newdoc id|global\.Entity|sent_id) =",
    "json": r'\{\s*"version": *[0-9]+,\s*"id":',
}
_GRID = r'\s*\{\s*"para_id":[^{},]{1,80},\s*"sentence_texts":'
_CUTL = r'\s*("?# cutl"?[,;\t]"\{|("?#.*\s[\s,;]*)?"?[^\s,:]+::step[0-9]+::sent[0-9]+::)'
_RECIPE = (
    r'(?s)[\s\ufeff]*+(<script[^<>]*application/ld\+json|[\[{][\s{]*+(?!"version")(?=").*?'
    r'("@context"\s*:.{0,40}schema\.org|"@type"\s*:[\s\[]*"(Recipe|HowTo)"|"recipeIn(gredient|structions)"\s*:))'
)
_MASXML = r"\s*(<[?!][^>]*>\s*)*<(dalidoc|gnomedoc)[\s>]"


def named(format: str, *, writing: bool = False) -> str:
    """The format that goes by this name."""
    name = _ALIASES.get(format.lower(), format.lower())
    if writing and name == "jsonl":
        return "json"
    known = WRITABLE if writing else READABLE
    if name not in known:
        raise InputError(f"can't {'write' if writing else 'read'} {format!r}; use one of {', '.join(known)}")
    return name


def suffix_of(path: str | PathLike[str]) -> str:
    suffix = PurePath(PurePath(path).name.lower().removesuffix(".gz")).suffix
    # OntoNotes has .v4_gold_conll, .auto_conll and more.
    return ".conll" if suffix.endswith("_conll") else suffix


def suffixes(format: str | None) -> set[str]:
    """The extensions of a format, or of all."""
    if format in _CORPORA:
        return set(_CORPORA[format])
    return {suffix for name, own in _SUFFIXES.items() if format in (None, name) for suffix in own}


def format_of(path: str | PathLike[str]) -> str | None:
    """The writable format that a path's extension stands for, if any."""
    suffix = suffix_of(path)
    if suffix == ".jsonlines":
        return "jsonlines"
    # A .tsv or .csv file may be any table, so ProPara's and CUTL's are written only by name.
    fitting = (name for name in WRITABLE if suffix in _SUFFIXES[name])
    return next((name for name in fitting if name not in ("propara-tsv", "cutl")), None)


def takes_folder(format: str | None, path: Path | None) -> bool:
    """Whether writing this format to the path may fill a folder. For CUTL, a name with no extension does."""
    if format == "cutl" and path is not None:
        return path.is_dir() or not (path.suffix or path.exists())
    return format == "brat"


def is_recipe(opening: str) -> bool:
    """Whether a text opens as schema.org's JSON does."""
    return re.match(_RECIPE, opening) is not None


def recognise(name: str, opening: str) -> str:
    """The format of an input, by its extension and its first lines. "json" stands for all of that family."""
    suffix = suffix_of(name)
    usual = next((format for format, own in _SUFFIXES.items() if suffix in own), "text")
    if usual in ("text", "json") and re.match(_GRID, opening):
        return "propara"
    if usual in ("text", "csv") and re.match(_CUTL, opening):
        return "cutl"
    if usual in ("text", "ancora") and re.match(_MASXML, opening):
        return "masxml"
    if usual == "text" and is_recipe(opening):
        return "recipe"
    if usual in ("text", "conll2012", "tsv"):
        opening = opening.lstrip()
        return next((format for format, signs in _OPENINGS.items() if re.match(signs, opening)), usual)
    return usual
