"""The routes."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial
from importlib.metadata import version

from fastapi import FastAPI, Request, Response
from fastapi.responses import HTMLResponse
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from anaphora.coref.resolver import Resolver
from anaphora.errors import InputError
from anaphora.procedure.trace.tracer import Tracer
from anaphora.procedure.track.tracker import Tracker
from anaphora.web import bodies, openapi, pages, tasks
from anaphora.web.gate import Gate, Limits, Refusal

_ROUTES = (
    (tasks.resolve, bodies.ResolveOptions, openapi.Resolved, "Find the mentions and their entities"),
    (tasks.rewrite, bodies.RewriteOptions, openapi.Rewritten, "Replace pronouns with names"),
    (tasks.chunk, bodies.ChunkOptions, openapi.Chunked, "Cut a text into passages that stand alone"),
    (tasks.relate, bodies.RelateOptions, openapi.Resolved, "Grade links from identity to non-identity"),
)


def create_app(
    resolver: Resolver, limits: Limits, tracer: Tracer | None = None, tracker: Tracker | None = None
) -> FastAPI:
    trace = tasks.tracing(tracer or Tracer())
    track = tasks.tracking(tracker or Tracker())
    routes = (
        *_ROUTES,
        (trace, bodies.TraceOptions, openapi.Resolved, "Draw a procedure's process graph"),
        (track, bodies.TrackOptions, openapi.Resolved, "Tell what exists where after each step"),
    )
    gate, secured = Gate(limits), limits.token is not None
    app = FastAPI(
        title="anaphora",
        summary="What each phrase in a text refers to, in English, Spanish and Catalan.",
        version=version("anaphora"),
        # FastAPI's own pages fetch their scripts from the internet.
        docs_url=None,
        redoc_url=None,
        lifespan=_lifespan,
        exception_handlers=dict.fromkeys((HTTPException, InputError, ClientDisconnect), _refuse),
    )

    def endpoint(task: tasks.Task, kind: type[bodies.Fields]) -> Callable[[Request], Awaitable[Response]]:
        async def post(request: Request) -> Response:
            answer = await gate.run(request, partial(tasks.answer, task, kind, resolver))
            return Response(answer, media_type="application/json")

        return post

    for task, kind, answer, summary in routes:
        app.post(
            f"/{task.__name__}",
            operation_id=task.__name__,
            summary=summary,
            responses=openapi.responses(answer),
            openapi_extra=openapi.operation(kind, secured),
        )(endpoint(task, kind))
    app.post("/view", include_in_schema=False)(endpoint(pages.view, pages.ViewOptions))

    @app.get("/health", operation_id="health", summary="Answers at once, however full the queue is")
    async def health() -> openapi.Health:
        capacity = limits.workers + limits.queue
        return openapi.Health(status="ok", version=app.version, requests=gate.admitted, capacity=capacity)

    @app.get("/", include_in_schema=False)
    async def home() -> HTMLResponse:
        return HTMLResponse(pages.home(secured), headers=pages.HEADERS)

    @app.get("/docs", include_in_schema=False)
    async def docs(request: Request) -> HTMLResponse:
        return HTMLResponse(pages.docs(app.openapi(), str(request.base_url)), headers=pages.HEADERS)

    if secured:
        app.openapi()["components"]["securitySchemes"] = {"bearer": {"type": "http", "scheme": "bearer"}}
    return app


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    with tasks.warnings_to_clients():
        yield


async def _refuse(request: Request, error: Exception) -> Response:
    if isinstance(error, ClientDisconnect):
        return Response(status_code=400)  # nobody is left to read it
    if not isinstance(error, HTTPException):
        return Refusal(422, str(error))
    detail = {
        404: "there is no such route; /docs lists them",
        405: f"this route does not take {request.method}; use {(error.headers or {}).get('Allow')}",
    }.get(error.status_code, error.detail)
    return Refusal(error.status_code, detail, error.headers)
