"""Where the benchmarks find their corpora."""

from dataclasses import replace
from pathlib import Path

from anaphora import read

DATA = Path(__file__).resolve().parent.parent / "data"
CHAINS = {
    "gum": ("en", "gum/{}"),
    "ancora-es": ("es", "ancora-es/{}"),
    "ancora-ca-mt": ("ca", "ancora-ca-mt/{}.json"),
}
OTHER_CONVENTIONS = {"ontogum": ("en", "ontogum/{}"), "litbank": ("en", "litbank/{}")}


def gold(name, split):
    lang, path = (CHAINS | OTHER_CONVENTIONS)[name]
    return [replace(doc, lang=lang) for doc in read(DATA / path.format(split))]
