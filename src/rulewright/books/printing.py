"""An edition as one page of linked HTML, or as a PDF. A book's text reaches either only as data."""

import json
from importlib import import_module
from importlib.resources import files
from types import ModuleType

from rulewright.books.edition import Edition
from rulewright.errors import InputError

PAPERS = ("a5", "a4", "us-letter")


def to_html(edition: Edition) -> str:
    from jinja2 import Template

    template: Template = Template(
        _layout("book.html"), autoescape=True, trim_blocks=True, keep_trailing_newline=True
    )
    return template.render(edition=edition)


def to_pdf(edition: Edition, paper: str) -> bytes:
    book = edition.book
    content = {
        "paper": paper,
        "title": book.title,
        "about": book.rules.about,
        "credit": book.rules.credit,
        "advice": list(edition.how_to_play()),
        "abilities": edition.abilities,
        "record": edition.record,
        "sections": list(edition.sections.items()),
    }
    typst = print_extra("typst", "A PDF")
    pdf: bytes = typst.compile(_layout("book.typ").encode(), sys_inputs={"book": json.dumps(content)})
    return pdf


def print_extra(module: str, purpose: str) -> ModuleType:
    try:
        return import_module(module)
    except ImportError:
        raise InputError(f"{purpose} needs the print extra: pip install 'rulewright[print]'") from None


def _layout(name: str) -> str:
    return (files("rulewright.books") / "layouts" / name).read_text(encoding="utf-8")
