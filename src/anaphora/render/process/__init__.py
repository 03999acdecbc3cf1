"""Pictures of a process graph. They draw any document with events, and say so when it has none."""

from anaphora.render.process.drawing import svg
from anaphora.render.process.languages import dot, mermaid
from anaphora.render.process.listing import terminal_text
from anaphora.render.process.pages import notebook_html, page, view_html

__all__ = ["dot", "mermaid", "notebook_html", "page", "svg", "terminal_text", "view_html"]
