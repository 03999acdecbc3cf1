"""Logging in and out, and managing people."""

import time

from fastapi import APIRouter, HTTPException, Request, Response

from anaphora.errors import InputError
from anaphora.web.annotate import people
from anaphora.web.annotate.assignment import assign
from anaphora.web.annotate.routes.context import Body, Manager, Me, Project, Served, answer
from anaphora.web.annotate.store import Db, transaction

router = APIRouter()
_TRIES, _WITHIN_SECONDS = 10, 300


class Login(Body):
    name: str
    password: str


class NewPerson(Login):
    annotates: bool = True
    manages: bool = False


class Changed(Body):
    name: str
    annotates: bool
    manages: bool
    password: str | None = None


class NewPassword(Body):
    old: str
    new: str


@router.post("/login")
def log_in(request: Request, project: Project, body: Login) -> Response:
    who = request.client.host if request.client else "", "".join(body.name.split()).casefold()[:100]
    since = time.monotonic() - _WITHIN_SECONDS
    for other, times in list(project.failed_logins.items()):
        if times[-1] < since:
            project.failed_logins.pop(other, None)
    # Counted before the check, so that tries made at once are counted too.
    tries = [at for at in project.failed_logins.get(who, []) if at > since]
    if len(tries) >= _TRIES:
        raise HTTPException(429, "too many wrong passwords; wait five minutes")
    project.failed_logins[who] = [*tries, time.monotonic()]
    with transaction(project.folder, writing=False) as db:
        person = people.find(db, body.name)
        stored = people.hash_of(db, person)
    if not people.matches(body.password, stored) or person is None:
        raise HTTPException(401, "the name or the password is wrong")
    project.failed_logins.pop(who, None)
    with transaction(project.folder) as db:
        return _logged_in(request, project, db, person)


@router.post("/logout")
def log_out(request: Request, project: Project) -> Response:
    with transaction(project.folder) as db:
        people.log_out(db, request.cookies.get(project.cookie, ""))
    response = answer()
    response.delete_cookie(project.cookie)
    return response


@router.post("/password")
def change_password(request: Request, project: Project, me: Me, body: NewPassword) -> Response:
    with transaction(project.folder, writing=False) as db:
        stored = people.hash_of(db, me)
    if not people.matches(body.old, stored):
        raise InputError("the present password is wrong")
    password = people.hashed(body.new)
    with transaction(project.folder) as db:
        people.set_password(db, me, password)
        return _logged_in(request, project, db, me)


@router.post("/people")
def add_person(request: Request, project: Project, me: Manager, body: NewPerson) -> Response:
    password = people.hashed(body.password)
    with transaction(project.folder) as db:
        person = people.add(db, body.name, password, annotates=body.annotates, manages=body.manages)
        assign(db)
        return _logged_in(request, project, db, person) if person.id == me.id else answer()


@router.post("/people/change")
def change_person(request: Request, project: Project, me: Manager, body: Changed) -> Response:
    password = None if body.password is None else people.hashed(body.password)
    with transaction(project.folder) as db:
        if not people.logins_are_on(db):
            raise InputError("logins are off; add a person to turn them on")
        person = people.named(db, body.name)
        people.set_roles(db, person, annotates=body.annotates, manages=body.manages)
        assign(db)
        if password:
            people.set_password(db, person, password)
        return _logged_in(request, project, db, person) if password and person.id == me.id else answer()


def _logged_in(request: Request, project: Served, db: Db, person: people.Person) -> Response:
    response = answer()
    response.set_cookie(
        project.cookie,
        people.log_in(db, person),
        max_age=int(people.LOGIN_LASTS.total_seconds()),
        # Behind a proxy only the browser's own word tells that the page came over TLS.
        secure=request.headers.get("origin", "").startswith("https:"),
        httponly=True,
        samesite="strict",
    )
    return response
