"""`anaphora serve`."""

import re
from importlib.util import find_spec
from typing import Annotated

import typer

from anaphora.cli import options
from anaphora.cli.messages import say
from anaphora.errors import AnaphoraError


def _sendable(token: str | None) -> str | None:
    if token is not None and not re.fullmatch(r"[!-~]+", token.strip()):
        raise typer.BadParameter("a header can't carry this; use ASCII letters, digits and signs, no spaces")
    return token and token.strip()


def serve(
    host: Annotated[
        str, typer.Option("--host", metavar="ADDRESS", help="0.0.0.0 lets other machines in.")
    ] = "127.0.0.1",
    port: Annotated[
        int, typer.Option("--port", metavar="N", min=0, max=65535, help="0 takes any free port.")
    ] = 8000,
    token: Annotated[
        str | None,
        typer.Option(
            "--token",
            metavar="SECRET",
            envvar="ANAPHORA_TOKEN",
            callback=_sendable,
            help="Ask for this bearer token. Other users can see an option, so prefer the variable.",
        ),
    ] = None,
    workers: Annotated[
        int, typer.Option("--workers", metavar="N", min=1, max=32, help="Requests worked on at once.")
    ] = 2,
    queue: Annotated[
        int, typer.Option("--queue", metavar="N", min=0, help="Requests that may wait; more get 503.")
    ] = 64,
    max_request_bytes: Annotated[
        int, typer.Option("--max-request-bytes", metavar="N", min=1, help="A larger request gets 413.")
    ] = 10_000_000,
    max_characters: options.MaxCharacters = 5_000_000,
    max_steps: options.MaxSteps = 1000,
    model: options.Model = None,
    trace_model: Annotated[
        str | None, typer.Option("--trace-model", metavar="FOLDER", help="The model for /trace.")
    ] = None,
    track_model: Annotated[
        str | None, typer.Option("--track-model", metavar="FOLDER", help="The model for /track.")
    ] = None,
    threads: options.Threads = None,
    device: options.Device = "cpu",
) -> None:
    """Answer resolve, rewrite, chunk, relate, trace and track over HTTP, with a page to paste text into."""
    if not (find_spec("fastapi") and find_spec("uvicorn")):
        raise AnaphoraError('serving needs the web extra; in a clone of anaphora, run: pip install ".[web]"')
    from anaphora.web.server import is_local, listen, server_of, url_of

    # First, so that a port in use is refused without a wait for the model.
    with listen(host, port) as listener:
        from anaphora.coref import Resolver
        from anaphora.procedure.trace.tracer import Tracer
        from anaphora.procedure.track.tracker import Tracker
        from anaphora.text.language import identifier
        from anaphora.web.app import create_app
        from anaphora.web.gate import Limits

        resolver = Resolver(model, threads=threads, device=device, max_characters=max_characters)
        tracer = Tracer(
            trace_model, threads=threads, device=device, max_steps=max_steps, max_characters=max_characters
        )
        tracker = Tracker(
            track_model, threads=threads, device=device, max_steps=max_steps, max_characters=max_characters
        )
        identifier()  # loaded now, or the first request would wait for it
        limits = Limits(max_request_bytes=max_request_bytes, workers=workers, queue=queue, token=token)
        server = server_of(create_app(resolver, limits, tracer, tracker))
        if token is None and not is_local(listener):
            say("warning: anyone who can reach this machine can use the service; set ANAPHORA_TOKEN")
        say(f"serving on {url_of(listener)} (Ctrl-C stops it)")
        server.run([listener])
