"""The three kinds of work. Each is a module that has what `Kind` lists."""

from collections.abc import Callable, Container, Sequence
from typing import Protocol

from anaphora.document import Document
from anaphora.web.annotate import chains, pairs, process
from anaphora.web.annotate.sheet import Labels, Marks, Reading, Sheet, Text
from anaphora.web.annotate.store import Db, Task, task_of


class Kind(Protocol):
    @property
    def ACTIONS(self) -> Sequence[Callable[..., str]]:
        """Each changes a sheet and says what it did. Its keyword arguments are the request's fields."""

    @property
    def RELATIONS(self) -> Sequence[str]: ...

    def marks_of(self, doc: Document) -> Marks: ...

    def document_of(self, text: Text, marks: Marks) -> Document: ...

    def derived(self, text: Text, marks: Marks) -> dict[str, object]:
        """What the page shows beyond the marks. `doubts` are raised before the document is finished."""

    def labels(self, marks: Marks) -> dict[str, Labels]:
        """For agreement: `relations`, and the spans of any other name."""

    def readings(
        self, text: Text, marks: Marks, versions: Sequence[Marks], only: Container[str] | None = None
    ) -> dict[str, Reading]:
        """For adjudication among the `versions`, by key: all of them, or `only` these."""

    def take(self, sheet: Sheet, key: str, version: Marks, versions: Sequence[Marks]) -> None:
        """Make the sheet read at this key as the version does."""


KINDS: dict[Task, Kind] = {"chains": chains, "process": process, "pairs": pairs}


def kind_of(db: Db) -> Kind:
    return KINDS[task_of(db)]
