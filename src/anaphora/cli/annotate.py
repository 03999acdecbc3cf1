"""`anaphora annotate`."""

import gc
from importlib.util import find_spec
from typing import Annotated

import typer

from anaphora.cli import options, project
from anaphora.cli.messages import say
from anaphora.errors import AnaphoraError, InputError
from anaphora.formats.project import is_project

_USUAL_PORT = 8710


def annotate(
    folder: project.Folder,
    task: project.Task = None,
    blind: project.Blind = None,
    port: Annotated[
        int | None,
        typer.Option("--port", metavar="N", min=0, max=65535, help=f"Else {_USUAL_PORT}, or any free one."),
    ] = None,
    browser: Annotated[bool, typer.Option("--browser/--no-browser", help="Open the page.")] = True,
    host: Annotated[
        str, typer.Option("--host", metavar="ADDRESS", help="0.0.0.0 lets other machines in; needs logins.")
    ] = "127.0.0.1",
    allow_host: Annotated[
        list[str] | None,
        typer.Option("--allow-host", metavar="NAME", help="A name that people reach it by; needs logins."),
    ] = None,
    threads: options.Threads = None,
) -> None:
    """Annotate chains, process graphs or graded pairs in the browser.

    A new folder becomes a project. Import, settings, people and export are in the app, and in
    `anaphora project`.
    """
    if not (find_spec("fastapi") and find_spec("uvicorn")):
        raise AnaphoraError(
            'annotating needs the web extra; in a clone of anaphora, run: pip install ".[web]"'
        )
    import socket
    import threading
    import webbrowser

    from anaphora.web.annotate import importing, people, store
    from anaphora.web.annotate.app import create_app
    from anaphora.web.server import is_local, is_loopback, listen, server_of, url_of

    new, logins = not is_project(folder), False
    if not new:
        with store.transaction(folder, writing=False) as db:
            logins = people.logins_are_on(db)
    if not logins and (allow_host or not is_loopback(host)):
        raise InputError(
            f"{folder}: other machines are let in only with logins on; "
            "add a person first with: anaphora project person FOLDER NAME"
        )
    try:
        listener = listen(host, _USUAL_PORT if port is None else port)
    except InputError:
        if port is not None:
            raise
        listener = listen(host, 0)
    with listener:
        public = not is_local(listener)
        project.configure(folder, task=task, blind=blind)
        if new and task:
            outcome = importing.Imported()
            importing.add_documents(folder, importing.from_folder(folder, outcome.refuse), outcome)
            project.report(outcome)
        hosts = [host, *(allow_host or ()), *([socket.gethostname()] if public else [])]
        server = server_of(create_app(folder, hosts=hosts, public=public, threads=threads))
        url = url_of(listener).replace("//0.0.0.0:", "//127.0.0.1:").replace("//[::]:", "//[::1]:")
        if public:
            say("warning: passwords cross the network in the clear; outside one you trust, use a TLS proxy")
        say(f"annotating {folder} on {url} (Ctrl-C stops it; everything is saved as you go)")
        if browser:
            # Some browsers hold the call until they are closed.
            threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
        # Or the collector would now and then walk all the loaded modules in the middle of an action.
        gc.freeze()
        server.run([listener])
