"""The project as a whole: settings, documents in and out, progress and agreement."""

import base64
from typing import Any

from fastapi import APIRouter, Request, Response
from pydantic import Base64Bytes, Field

from anaphora.document import Document
from anaphora.formats import READABLE
from anaphora.web.annotate import comments, exporting, importing, people, progress
from anaphora.web.annotate.agreement import agreement
from anaphora.web.annotate.assignment import assign
from anaphora.web.annotate.routes.context import Body, Id, Manager, Me, Project, answer
from anaphora.web.annotate.settings import apply_settings
from anaphora.web.annotate.store import settings_of, transaction
from anaphora.web.annotate.work import unfinished_by

router = APIRouter()


class Import(Body):
    texts: dict[str, str] = Field(default={})
    """By name."""
    files: dict[str, Base64Bytes] = Field(default={})
    folder: bool = False
    """The files that lie in the project's own folder."""
    format: str | None = None
    column: str | None = None


class Export(Body):
    format: str = "json"
    annotator: str | None = None


@router.get("/project")
def describe(request: Request, project: Project) -> Response:
    """The one route that answers without a login, and then it tells only the project's name."""
    with transaction(project.folder, writing=False) as db:
        me, settings = people.holder(db, request.cookies.get(project.cookie, "")), settings_of(db)
        found: dict[str, object] = {"name": project.folder.resolve().name, "logins": people.logins_are_on(db)}
        if me:
            found |= {"me": me._asdict(), "task": settings.task}
        if me and me.manages:
            found |= {
                "folder": str(project.folder),
                "settings": settings.model_dump(),
                "people": [person._asdict() for person in people.everyone(db)],
                "readable": READABLE,
                "writable": exporting.FITTING[settings.task or "chains"],
            }
    return answer(found)


@router.post("/settings")
def change_settings(project: Project, _: Manager, changes: dict[str, Any]) -> Response:
    apply_settings(project.folder, changes, project.suggester)
    return answer()


@router.get("/folder")
def list_folder(project: Project, _: Manager) -> Response:
    return answer({"files": importing.own_files(project.folder)})


@router.post("/import")
def import_documents(project: Project, _: Manager, body: Import) -> Response:
    outcome = importing.Imported()
    sources = (
        (Document(text, id=name.strip()) for name, text in body.texts.items()),
        importing.from_uploads(body.files, body.format, body.column, outcome.refuse) if body.files else (),
        importing.from_folder(project.folder, outcome.refuse) if body.folder else (),
    )
    importing.add_documents(project.folder, (doc for docs in sources for doc in docs), outcome)
    return answer(vars(outcome))


@router.get("/documents")
def list_documents(project: Project, me: Me) -> Response:
    with transaction(project.folder, writing=False) as db:
        rows = progress.standings(db) if me.manages else progress.own_standings(db, me)
    return answer({"documents": [row._asdict() for row in rows]})


@router.post("/documents/{document}/remove")
def remove_document(project: Project, _: Manager, document: Id) -> Response:
    with transaction(project.folder) as db:
        db.execute("DELETE FROM documents WHERE id = ?", (document,))
        assign(db)
    return answer()


@router.get("/progress")
def show_progress(project: Project, me: Manager) -> Response:
    with transaction(project.folder, writing=False) as db:
        rows = agreement(db, unfinished_by(db, me))
        return answer(
            {"agreement": [row._asdict() for row in rows], "comments": comments.for_manager(db, me)}
        )


@router.post("/export")
def export(project: Project, me: Manager, body: Export) -> Response:
    """The file comes inside JSON, with what there is to say of it."""
    with transaction(project.folder, writing=False) as db:
        docs, notes = exporting.export(db, body.annotator, unfinished_by(db, me))
    content, lost = exporting.as_file(docs, body.format)
    if lost:
        notes.append(f"{body.format} can't hold " + ", ".join(f"{what} ({n:,})" for what, n in lost.items()))
    name = project.folder.resolve().name + exporting.SUFFIXES[body.format]
    return answer(
        {"name": name, "content": base64.b64encode(content).decode(), "documents": len(docs), "notes": notes}
    )
