"""Graded links as HTML in which pointing at a link or a mention lights both ends. Nothing is fetched."""

from collections.abc import Iterable
from typing import Any

from anaphora.document import Document, Link, Mention
from anaphora.render.grades.wording import (
    SIGNS,
    by_anaphor,
    counts,
    linked_only,
    place_of,
    probability_of,
    subtype_of,
    summary,
)
from anaphora.render.page import _templates, markup
from anaphora.render.wording import counted, form_of, one_line


def page(docs: Iterable[Document]) -> str:
    """One self-contained page that shows all the documents."""
    views = [_view(doc) for doc in docs]
    title = views[0]["title"] if len(views) == 1 else counted(len(views), "document", "documents")
    return _templates().get_template("grades_page.html").render(title=title, views=views)


def notebook_html(doc: Document) -> str:
    """A fragment that takes its host's colours, and styles nothing outside itself."""
    return _templates().get_template("grades_fragment.html").render(view=_view(doc))


def view_html(doc: Document) -> str:
    """The bare view, for a page that includes chains.css, grades.css and grades.js itself."""
    return _templates().get_template("grades_document.html").render(view=_view(doc))


def _view(doc: Document) -> dict[str, Any]:
    doc = linked_only(doc)
    links = by_anaphor(doc)

    def tag(mention: Mention, *, first: bool, classes: str = "") -> str:
        # The farthest grade shows: that a mention is in a chain besides is the lesser news.
        own = max((link.relation for link in links[mention.id]), key=list(SIGNS).index, default="")
        return f'<span class="an-m{classes}" data-mention="{mention.id + 1}" data-grade="{own}">'

    def number(mention: Mention, *, last: bool = True) -> str:
        if not last:
            return f'<sub data-n="…{mention.id + 1}"></sub>'
        ties = (
            f'<sub data-grade="{link.relation}" data-n="{SIGNS[link.relation]}{link.antecedent + 1}"></sub>'
            for link in links[mention.id]
        )
        return f'<sub data-n="{mention.id + 1}"></sub>{"".join(ties)}'

    return {
        "title": one_line(doc.id, 200),
        "summary": summary(doc),
        "lang": one_line(doc.lang or ""),
        "markup": "".join(markup(doc, tag, number)),
        "signs": SIGNS,
        "counts": counts(doc),
        "links": [_row(doc, link) for link in doc.links],
    }


def _row(doc: Document, link: Link) -> dict[str, Any]:
    return {
        "grade": link.relation,
        "subtype": subtype_of(link),
        "anaphor": link.anaphor + 1,
        "antecedent": link.antecedent + 1,
        "forms": [form_of(doc, doc.mentions[n]) for n in (link.anaphor, link.antecedent)],
        "probability": probability_of(link),
        "probabilities": link.probabilities or {},
        "place": place_of(link),
    }
