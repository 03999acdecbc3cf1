"""Speed, start-up and memory on this machine, which should be otherwise idle.

    python benchmarks/speed.py              # GUM dev, the bare encoder, short texts, the first result
    python benchmarks/speed.py --fastcoref ENV/bin/python    # the same, beside fastcoref in that environment
    python benchmarks/speed.py --scaling    # one document of 5,000, 50,000 and 500,000 words

A word is a token of GUM's, so punctuation counts. Commands are timed from their start to their exit.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections import deque
from contextlib import contextmanager, nullcontext
from itertools import cycle
from pathlib import Path
from statistics import median

from corpora import DATA, gold

from anaphora import Resolver
from anaphora.coref.config import CorefConfig
from anaphora.runtime.heads import open_model
from anaphora.text import segment
from anaphora.text.tokens import tokens_of
from anaphora.training.layouts import raw

SHORT_TEXTS = 10_000
ROUNDS = 3
WARM_UP = "Ada wrote the first line. She kept it short."


def command(*arguments):
    """The seconds and the peak megabytes of one run of `anaphora`."""
    # A child inherits its parent's peak memory on Linux, so a small Python stands between.
    measure = (
        "import resource, subprocess, sys, time; start = time.perf_counter();"
        "subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True);"
        "print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)"
    )
    program = Path(sys.executable).with_name("anaphora")
    line = [sys.executable, "-c", measure, program, *map(os.fspath, arguments)]
    return tuple(map(float, subprocess.run(line, stdout=subprocess.PIPE, check=True).stdout.split()))


def timed(results):
    start = time.perf_counter()
    deque(results, maxlen=0)
    return time.perf_counter() - start


def sentences(docs):
    for doc in docs:
        for sentence in doc.sentences:
            words = [word for word in doc.words[sentence.first : sentence.last + 1] if not word.empty]
            yield doc.text[words[0].start : words[-1].end], len(words)


@contextmanager
def fastcoref(python, threads):
    """A function that gives the seconds which fastcoref takes over some texts."""
    line = [python, Path(__file__).with_name("fastcoref_timer.py"), str(threads)]
    with subprocess.Popen(line, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as timer:

        def seconds(texts):
            print(json.dumps(texts), file=timer.stdin, flush=True)
            return float(timer.stdout.readline())

        seconds([WARM_UP])
        yield seconds


def side_by_side(docs, words, resolver, encoder, rival):
    """Each takes its turn in each round, so that a slow spell of the machine falls on all alike."""
    texts = [doc.text for doc in docs]
    windows = [window for doc in docs for window in encoder.windows(tokens_of(segment(raw(doc))))]
    timers = [lambda: timed(resolver.pipe(texts)), lambda: timed(encoder.stream(windows))]
    timers += [lambda: rival(texts)] if rival else []
    rounds = [[words / timer() for timer in timers] for _ in range(ROUNDS)]
    print(f"GUM dev, {words:,} words, models loaded; words a second in each round, and the median")
    rates = list(zip(*rounds, strict=True))
    for name, own in zip(("anaphora", "Its bare encoder", "F-coref, untrained"), rates, strict=False):
        print(f"{name}: {', '.join(f'{rate:,.0f}' for rate in own)}; {median(own):,.0f}")
    whole, bare, *theirs = map(median, rates)
    print(f"Time outside the encoder: {1 - whole / bare:.0%}")
    if theirs:
        print(f"{whole / theirs[0]:.2f} times F-coref's speed")
    return whole


def throughput(model, threads, scratch, short, rival):
    docs = gold("gum", "dev")
    words = sum(count for _, count in sentences(docs))
    _, _, encoder = open_model(model, "coref", CorefConfig, threads)
    resolver = Resolver(model, threads=threads)
    resolver.resolve(WARM_UP)
    whole = side_by_side(docs, words, resolver, encoder, rival)
    options = ("--model", model, "--threads", str(threads))
    rows = scratch / "gum.jsonl"
    rows.write_text("".join(json.dumps({"id": doc.id, "text": doc.text}) + "\n" for doc in docs))
    seconds, peak = command("resolve", rows, "--to", "json", *options)
    print(f"The same by the command, to JSON: {words / seconds:,.0f} words a second, {peak:.0f} MB")
    runs = [command("resolve", DATA.parent / "examples/en.txt", *options) for _ in range(5)]
    print(
        f"First result, median of 5: {median(s for s, _ in runs):.2f} s, {max(m for _, m in runs):.0f} MB",
        flush=True,
    )
    if short:
        source = cycle(sentences(gold("gum", "train") + docs))
        pairs = [(next(source), next(source)) for _ in range(short)]
        rate = sum(a[1] + b[1] for a, b in pairs) / timed(resolver.pipe(f"{a[0]} {b[0]}" for a, b in pairs))
        print(f"{short:,} two-sentence texts: {rate:,.0f} words a second, {rate / whole:.0%} of long ones")


def scaling(model, threads, scratch, sizes):
    known = list(sentences(gold("gum", "train")))
    for size in sizes:
        parts, words = [], 0
        for text, count in cycle(known):
            parts.append(text)
            if (words := words + count) >= size:
                break
        (scratch / "long.txt").write_text(" ".join(parts), "utf-8")
        seconds, peak = command(
            "resolve", scratch / "long.txt", "--to", "json", "--model", model, "--threads", str(threads)
        )
        print(
            f"{words:,} words: {seconds:.1f} s, {words / seconds:,.0f} words a second, {peak:.0f} MB",
            flush=True,
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--model", default="default")
    parser.add_argument("--fastcoref", metavar="PYTHON", help="that of an environment which has fastcoref")
    parser.add_argument("--short", type=int, default=SHORT_TEXTS, help="how many short texts")
    parser.add_argument("--scaling", type=int, nargs="*", metavar="WORDS")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        if args.scaling is None:
            with fastcoref(args.fastcoref, args.threads) if args.fastcoref else nullcontext() as rival:
                throughput(args.model, args.threads, Path(scratch), args.short, rival)
        else:
            scaling(args.model, args.threads, Path(scratch), args.scaling or (5_000, 50_000, 500_000))


if __name__ == "__main__":
    main()
