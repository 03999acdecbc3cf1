"""What each phrase in a text refers to.

The names in `__all__` are the public interface; every other module may change between releases.
"""

from typing import TYPE_CHECKING, Any

from anaphora.document import Document, Entity, Mention
from anaphora.errors import (
    AnaphoraError,
    EmptyGraphWarning,
    EntityWarning,
    FallbackWarning,
    InputError,
    LanguageWarning,
    ModelError,
)

if TYPE_CHECKING:
    from anaphora.coref.chunk import Chunker, chunk
    from anaphora.coref.conversation import Conversation
    from anaphora.coref.hints import Hints
    from anaphora.coref.resolver import Resolver, resolve
    from anaphora.coref.rewrite import Rewriter, rewrite
    from anaphora.evaluation import score
    from anaphora.formats import read, write
    from anaphora.procedure.trace.questions import ProcessGraph
    from anaphora.procedure.trace.tracer import Tracer, trace
    from anaphora.procedure.track.tracker import Tracker, track
    from anaphora.runtime.language_model import LanguageModel
    from anaphora.scalar.relater import Relater, relate

__all__ = [
    "AnaphoraError",
    "Chunker",
    "Conversation",
    "Document",
    "EmptyGraphWarning",
    "Entity",
    "EntityWarning",
    "FallbackWarning",
    "Hints",
    "InputError",
    "LanguageModel",
    "LanguageWarning",
    "Mention",
    "ModelError",
    "ProcessGraph",
    "Relater",
    "Resolver",
    "Rewriter",
    "Tracer",
    "Tracker",
    "chunk",
    "read",
    "relate",
    "resolve",
    "rewrite",
    "score",
    "trace",
    "track",
    "write",
]

# These load when first used, so that `import anaphora` and the command start at once.
_LAZY = {
    "Chunker": "anaphora.coref.chunk",
    "chunk": "anaphora.coref.chunk",
    "Conversation": "anaphora.coref.conversation",
    "Hints": "anaphora.coref.hints",
    "Rewriter": "anaphora.coref.rewrite",
    "rewrite": "anaphora.coref.rewrite",
    "Resolver": "anaphora.coref.resolver",
    "resolve": "anaphora.coref.resolver",
    "Tracer": "anaphora.procedure.trace.tracer",
    "trace": "anaphora.procedure.trace.tracer",
    "Tracker": "anaphora.procedure.track.tracker",
    "track": "anaphora.procedure.track.tracker",
    "ProcessGraph": "anaphora.procedure.trace.questions",
    "LanguageModel": "anaphora.runtime.language_model",
    "Relater": "anaphora.scalar.relater",
    "relate": "anaphora.scalar.relater",
    "read": "anaphora.formats",
    "score": "anaphora.evaluation",
    "write": "anaphora.formats",
}


def __getattr__(name: str) -> Any:
    from importlib import import_module

    if name not in _LAZY:
        raise AttributeError(f"module 'anaphora' has no attribute {name!r}")
    return getattr(import_module(_LAZY[name]), name)


def __dir__() -> list[str]:
    return __all__


def _show_in_notebook(doc: Document) -> str:
    from anaphora.render import notebook_html

    if any(link.scale is not None for link in doc.links):
        from anaphora.render import grades

        return grades.notebook_html(doc)
    if doc.states:
        from anaphora.render import states

        return states.notebook_html(doc)
    if doc.events:
        from anaphora.render import process

        return process.notebook_html(doc)
    return notebook_html(doc)


# Set here because the document's own package knows nothing of views.
Document._repr_html_ = _show_in_notebook  # type: ignore[attr-defined]
