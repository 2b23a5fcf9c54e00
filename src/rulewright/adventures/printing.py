"""An adventure as pages to print: the referee's first, and then each handout on its own."""

from collections.abc import Callable
from functools import cache, partial
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from rulewright.adventures.adventure import Adventure, Cue, Passage
from rulewright.adventures.prose import to_html
from rulewright.kit import System

Draw = Callable[[str], Markup | None]
"""Draws a picture by its name, if there is one."""


def to_print(adventure: Adventure, system: System, picture: Draw) -> Markup:
    """Return the body of the version to print. `stylesheet` goes with it."""
    template = _templates().get_template("body.html")
    prose = partial(to_html, picture=picture)
    return Markup(template.render(adventure=adventure, system=system, picture=picture, prose=prose))


def stylesheet() -> str:
    """Return the CSS for `to_print`. Its rules apply only within that body."""
    return (files(__package__) / "layouts" / "print.css").read_text(encoding="utf-8")


def to_document(adventure: Adventure, system: System, picture: Draw) -> str:
    """Return the version to print as a whole HTML file, with its stylesheet inside."""
    template = _templates().get_template("document.html")
    body = to_print(adventure, system, picture)
    return template.render(title=adventure.title, style=Markup(stylesheet()), body=body)


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader(__package__, "layouts"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.tests["passage"] = lambda beat: isinstance(beat, Passage)
    templates.tests["cue"] = lambda beat: isinstance(beat, Cue)
    return templates
