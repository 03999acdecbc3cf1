"""Batches on a Ray cluster. They travel as our JSON, both ways."""

import json
from collections import Counter
from collections.abc import Generator, Iterable, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial

from anaphora.cli.work import Job, Outcome, Worker
from anaphora.document import Document
from anaphora.errors import ModelError
from anaphora.formats import json_reader, json_writer
from anaphora.integrations.ray_data import mapped
from anaphora.runtime.heads import from_anywhere


def on_cluster(
    batches: Iterable[Sequence[Document]], job: Job, address: str, actors: int | None, threads: int | None
) -> Generator[list[Outcome], None, None]:
    job = replace(job, model=from_anywhere(job.model), relate_model=from_anywhere(job.relate_model))
    requests = ("".join(json_writer.dump(batch, Counter())) for batch in batches)
    start = partial(_Remote, job, threads or 1)
    replies = mapped(start, requests, address, actors=actors, cpus=threads or 1, gpu=job.device == "cuda")
    with closing(replies):
        for reply in map(json.loads, replies):
            if isinstance(reply, str):
                raise ModelError(f"on the cluster: {reply}")
            yield [Outcome(*outcome) for outcome in reply]


class _Remote:
    def __init__(self, job: Job, threads: int) -> None:
        self._worker = Worker(job, threads)

    def __call__(self, request: str) -> str:
        docs = [json_reader.from_row(json.loads(line), "") for line in request.split("\n")[:-1]]
        try:
            return json.dumps(self._worker(docs))
        except ModelError as error:
            return json.dumps(str(error))
