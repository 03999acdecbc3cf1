"""A corpus and the shipped model's answers on its raw text, which are kept under runs/ for each model."""

import hashlib

from corpora import CHAINS, DATA, gold

from anaphora.coref.decoding import decode
from anaphora.coref.head import Head
from anaphora.formats import read, write
from anaphora.runtime.heads import model_folder, open_encoder
from anaphora.text import segment
from anaphora.text.tokens import tokens_of
from anaphora.training.cache import cached_vectors
from anaphora.training.layouts import raw

RUNS = DATA.parent / "runs"


def add_options(parser):
    parser.add_argument("--split", choices=("dev", "test"), default="dev", help="test is only to report")
    parser.add_argument("--corpus", choices=CHAINS, action="append", help="default: gum and ancora-es")
    parser.add_argument("--model", help="a model's folder; default: the shipped one")
    parser.add_argument("--limit", type=int, help="at most this many documents of each corpus")


def corpora(options):
    """Each corpus's name, and each of its documents with the model's answer."""
    for name in options.corpus or ("gum", "ancora-es"):
        keys = gold(name, options.split)[: options.limit]
        yield name, list(zip(keys, answers(keys, options.model), strict=True))


def answers(keys, model):
    """What `Resolver.resolve` gives with singletons, from vectors that training may have cached."""
    folder = model_folder(model, "coref")
    head = Head(folder)
    identity = repr((head.config, [key.text for key in keys])).encode()
    kept = RUNS / "resolved" / f"{hashlib.sha256(identity).hexdigest()[:16]}.jsonl"
    if not kept.exists():
        docs = [segment(raw(key)) for key in keys]
        texts = [tokens_of(doc) for doc in docs]
        vectors = cached_vectors(open_encoder(folder, head.config, 2, "cpu"), texts, RUNS / "cache")
        found = [
            decode(doc, tokens, head.read(doc, tokens, [own]), head.config, tag=True)
            for doc, tokens, own in zip(docs, texts, vectors, strict=True)
        ]
        kept.parent.mkdir(parents=True, exist_ok=True)
        write(found, kept)
    return list(read(kept))
