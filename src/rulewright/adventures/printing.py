"""An adventure as pages to print: the referee's first, and then each handout on its own."""

from collections.abc import Callable
from functools import cache, partial
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from rulewright.adventures.adventure import Adventure, AdventureCharacter, AdventurePlan, Cue, Passage
from rulewright.adventures.characters import ready_made_text
from rulewright.adventures.prose import to_html
from rulewright.kit import Role, System

Draw = Callable[[str], Markup | None]
"""Draws a picture by its name, if there is one."""
DrawSheet = Callable[[AdventureCharacter], Markup | None]
"""Draws a character's sheet as its game does, if it can."""
DrawPlan = Callable[[AdventurePlan], Markup]


def to_print(adventure: Adventure, system: System, picture: Draw, sheet: DrawSheet, plan: DrawPlan) -> Markup:
    """Return the body of the version to print. `stylesheet` goes with it."""
    template = _templates().get_template("body.html")
    body = template.render(
        adventure=adventure,
        system=system,
        characters=_characters(adventure),
        picture=picture,
        prose=partial(to_html, picture=picture),
        sheet=partial(_sheet, system, sheet),
        drawn=plan,
    )
    return Markup(body)


def _characters(adventure: Adventure) -> list[AdventureCharacter]:
    """Return the file's characters, and then each ready-made that a scene casts."""
    ready_made = {
        entry.name: AdventureCharacter(entry.name, entry.line, party=entry.role is Role.PARTY)
        for scene in adventure.scenes
        for entry in scene.cast
        if not adventure.character(entry.name)
    }
    return [*adventure.characters, *ready_made.values()]


def _sheet(system: System, draw: DrawSheet, character: AdventureCharacter) -> Markup:
    """Return a character's sheet as its game draws it or, if it cannot be read, as it was written."""
    if drawn := draw(character):
        return drawn
    text = character.sheet or ready_made_text(character.name, system)
    return Markup("<pre>{}</pre>").format(text) if text else Markup()


def stylesheet() -> str:
    """Return the CSS for `to_print`. Its rules apply only within that body."""
    return (files(__package__) / "layouts" / "print.css").read_text(encoding="utf-8")


def to_document(adventure: Adventure, system: System, body: Markup, look: str) -> str:
    """Return that body as a whole HTML file. `look` is the CSS that its sheets and plans need."""
    template = _templates().get_template("document.html")
    style = Markup(look + stylesheet())
    return template.render(title=adventure.title, game=system.id, style=style, body=body)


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
