"""What every route needs: the project, who is asking, and a way to answer."""

import hashlib
import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated

from fastapi import Depends, HTTPException, Request, Response
from fastapi import Path as InPath
from pydantic import BaseModel, ConfigDict

from anaphora.web.annotate import people
from anaphora.web.annotate.store import Forbidden, transaction
from anaphora.web.annotate.suggestions import Suggester


@dataclass(frozen=True)
class Served:
    folder: Path
    suggester: Suggester
    failed_logins: dict[tuple[str, str], list[float]] = field(default_factory=dict)

    @property
    def cookie(self) -> str:
        """Cookies ignore ports, so each project on a machine needs a name of its own."""
        return "anaphora-" + hashlib.sha256(bytes(self.folder.resolve())).hexdigest()[:8]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid")


async def _served(request: Request) -> Served:
    served: Served = request.app.state.served
    return served


Project = Annotated[Served, Depends(_served)]
Id = Annotated[int, InPath(ge=0, lt=2**63)]


def _person(request: Request, project: Project) -> people.Person:
    with transaction(project.folder, writing=False) as db:
        person = people.holder(db, request.cookies.get(project.cookie, ""))
    if person is None:
        raise HTTPException(401, "log in first")
    return person


Me = Annotated[people.Person, Depends(_person)]


async def _manager(me: Me) -> people.Person:
    if not me.manages:
        raise Forbidden("only a manager can do this")
    return me


Manager = Annotated[people.Person, Depends(_manager)]


def answer(value: object = None) -> Response:
    """In ASCII, which carries lone surrogates too."""
    content = json.dumps(value or {}, separators=(",", ":"), check_circular=False)
    return Response(content, media_type="application/json")
