"""The annotator as an application."""

import mimetypes
from collections.abc import Iterable
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from anaphora.errors import AnaphoraError, InputError
from anaphora.web.annotate.guard import Guard
from anaphora.web.annotate.routes import editing, project, team
from anaphora.web.annotate.routes.context import Served
from anaphora.web.annotate.store import Conflict, Forbidden, Missing, storable
from anaphora.web.annotate.suggestions import Suggester

_STATUSES = {Forbidden: 403, Missing: 404, Conflict: 409, InputError: 422, AnaphoraError: 503}


def create_app(
    folder: Path, *, hosts: Iterable[str] = (), public: bool = False, threads: int | None = None
) -> FastAPI:
    # Windows may know .js as plain text, and a browser runs no module of that type.
    mimetypes.add_type("text/javascript", ".js")
    app = FastAPI(
        openapi_url=None,
        exception_handlers=dict.fromkeys((HTTPException, RequestValidationError, AnaphoraError), _refuse),
    )
    app.state.served = Served(folder, Suggester(threads))
    for module in (project, team, editing):
        app.include_router(module.router, prefix="/api")
    app.mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True))
    app.add_middleware(Guard, hosts=tuple(hosts), public=public)
    return app


async def _refuse(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        status, detail = error.status_code, error.detail
    elif isinstance(error, RequestValidationError):
        first = error.errors()[0]
        status, detail = 422, f"{'.'.join(map(str, first['loc']))}: {first['msg']}; correct it"
    else:
        status, detail = next(n for kind, n in _STATUSES.items() if isinstance(error, kind)), str(error)
    return JSONResponse({"detail": storable(detail)}, status)
