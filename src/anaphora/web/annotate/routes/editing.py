"""Work on one document, whose `version` is "mine" or "gold"."""

from fastapi import APIRouter, Response
from pydantic import BaseModel, ConfigDict, Field

from anaphora.web.annotate import adjudication, comments, work
from anaphora.web.annotate.routes.context import Body, Id, Me, Project, answer
from anaphora.web.annotate.store import transaction

router = APIRouter()


class Action(BaseModel):
    """Its other fields are the action's arguments."""

    model_config = ConfigDict(extra="allow")

    revision: int
    action: str


class Comment(Body):
    text: str = Field(max_length=10_000)
    span: tuple[int, int] | None = None
    flag: bool = False


@router.get("/documents/{document}/comparison")
def compare(project: Project, me: Me, document: Id) -> Response:
    with transaction(project.folder, writing=False) as db:
        return answer(adjudication.comparison(db, me, document))


@router.post("/documents/{document}/adjudicate")
def adjudicate(project: Project, me: Me, document: Id) -> Response:
    with transaction(project.folder) as db:
        adjudication.begin(db, me, document)
    return answer()


@router.post("/documents/{document}/give-back")
def give_back(project: Project, me: Me, document: Id) -> Response:
    with transaction(project.folder) as db:
        adjudication.give_back(db, me, document)
    return answer()


@router.get("/documents/{document}/{version}")
def open_document(project: Project, me: Me, document: Id, version: work.Version) -> Response:
    while True:
        with transaction(project.folder, writing=False) as db:
            annotation = work.find(db, me, document, version)
            if annotation.marks is not None:
                return answer(work.shown(db, annotation) | {"comments": comments.of(db, annotation)})
        work.begin(project.folder, me, document, project.suggester)


@router.post("/documents/{document}/{version}/actions")
def act(project: Project, me: Me, document: Id, version: work.Version, body: Action) -> Response:
    name, arguments = body.action, body.model_extra or {}
    with transaction(project.folder) as db:
        annotation = work.find(db, me, document, version)
        if name == "finish" and annotation.gold and body.revision == annotation.revision:
            adjudication.check_settled(db, annotation)
        change: work.Change | work.Step
        if name in work.STEPS:
            change = work.STEPS[work.STEPS.index(name)]
        elif name == "settle" and annotation.gold:
            change = adjudication.settling(db, annotation, arguments.get("key"), arguments.get("choice"))
        else:
            change = work.change_of(db, name, arguments)
        done = work.act(db, me, annotation, body.revision, change)
        if annotation.gold:
            done["differences"] = adjudication.listed(db, annotation)
    return answer(done)


@router.post("/documents/{document}/{version}/comments")
def comment(project: Project, me: Me, document: Id, version: work.Version, body: Comment) -> Response:
    with transaction(project.folder) as db:
        annotation = work.find(db, me, document, version)
        comments.add(db, me, annotation, body.text, body.span, body.flag)
        return answer({"comments": comments.of(db, annotation)})


@router.post("/comments/{id}/remove")
def remove_comment(project: Project, me: Me, id: Id) -> Response:
    with transaction(project.folder) as db:
        comments.remove(db, me, id)
    return answer()
