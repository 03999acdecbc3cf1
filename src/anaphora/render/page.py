"""Documents as HTML in which pointing at a mention lights its chain. Nothing is fetched from anywhere."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from html import escape
from typing import TYPE_CHECKING, Any

from anaphora.document import Document, Mention
from anaphora.render.layout import Close, Hidden, Open, Piece, Speaker, marked_text
from anaphora.render.wording import ZERO, counted, details_of, forms_of, name_of, one_line, summary

if TYPE_CHECKING:
    from jinja2 import Environment

_HUES = 10  # as many as chains.css defines


def html_page(docs: Iterable[Document]) -> str:
    """One self-contained page that shows all the documents."""
    views = [_view(doc) for doc in docs]
    title = views[0]["title"] if len(views) == 1 else counted(len(views), "document", "documents")
    return _templates().get_template("chains_page.html").render(title=title, views=views)


def notebook_html(doc: Document) -> str:
    """A fragment that takes its host's colours, and styles nothing outside itself."""
    return _templates().get_template("chains_fragment.html").render(view=_view(doc))


def view_html(doc: Document) -> str:
    """The bare view, for a page that includes chains.css and chains.js itself."""
    return _templates().get_template("chains_document.html").render(view=_view(doc))


@cache
def _templates() -> "Environment":
    from jinja2 import Environment, PackageLoader, StrictUndefined

    return Environment(
        loader=PackageLoader("anaphora.render"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )


def _view(doc: Document) -> dict[str, Any]:
    return {
        "title": one_line(doc.id, 200),
        "summary": summary(doc),
        "lang": one_line(doc.lang or ""),
        "markup": "".join(markup(doc, partial(_tag, doc), _number)),
        "entities": [
            {
                "number": entity.id + 1,
                "hue": entity.id % _HUES,
                "name": name_of(entity),
                "count": len(chain),
                "forms": " · ".join(forms_of(doc, entity, chain)),
            }
            for entity, chain in zip(doc.entities, doc.chains(), strict=True)
        ],
    }


def markup(doc: Document, tag: Callable[..., str], number: Callable[..., str]) -> Iterator[str]:
    """The text, with each mention opened by `tag` and ended by `number`: see `_tag` and `_number`."""
    inside: list[Piece] = []
    # Elements can't cross, so a piece that outlasts the one around it is cut there and goes on in another.
    cut: list[Piece] = []
    for mark in marked_text(doc):
        if not isinstance(mark, Close):
            inside += cut
            yield from (tag(piece.mention, first=False) for piece in cut)
            cut = []
        match mark:
            case str():
                yield escape(mark, quote=False)
            case Speaker(name):
                yield f'<span class="an-speaker" data-name="{escape(one_line(name))}"></span>'
            case Hidden(mention, trails):
                opening = tag(mention, first=True, classes=" an-after" if trails else " an-before")
                yield f"{opening}{ZERO}{number(mention)}</span>"
            case Open(piece):
                inside.append(piece)
                yield tag(piece.mention, first=piece.first)
            case Close(piece) if piece in cut:
                cut.remove(piece)
                yield number(piece.mention, last=piece.last)
            case Close(piece):
                while (innermost := inside.pop()) is not piece:
                    cut.insert(0, innermost)
                    yield f"{number(innermost.mention, last=False)}</span>"
                yield f"{number(piece.mention, last=piece.last)}</span>"


def _tag(doc: Document, mention: Mention, *, first: bool, classes: str = "") -> str:
    """A mention's first element takes the focus and holds its details; `data-m` ties the others to it."""
    own = f' tabindex="0" data-details="{escape(details_of(doc, mention))}"' if first else ""
    classes = f"an-m an-c{mention.entity % _HUES}{classes}{'' if first else ' an-resumed'}"
    return f'<span class="{classes}" data-e="{mention.entity + 1}" data-m="{mention.id}"{own}>'


def _number(mention: Mention, *, last: bool = True) -> str:
    # The style sheet draws it, so that copying or searching the text doesn't meet it.
    return f'<sub data-n="{"" if last else "…"}{mention.entity + 1}"></sub>'
