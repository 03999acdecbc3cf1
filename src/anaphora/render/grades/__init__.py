"""Views of a document's graded links. Each grade has a name, a sign and a line, so colour only helps."""

from anaphora.render.grades.html import notebook_html, page, view_html
from anaphora.render.grades.terminal import terminal_text

__all__ = ["notebook_html", "page", "terminal_text", "view_html"]
