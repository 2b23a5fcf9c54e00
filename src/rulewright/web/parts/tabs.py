"""What is behind the other tabs: sheets, notes, and everything that is wanted only now and then."""

from rulewright.kit import View
from rulewright.table import conditions, reviews, rolls
from rulewright.table import notes as table_notes
from rulewright.table.seating import JOIN_CODE
from rulewright.web.parts.buttons import abilities, button
from rulewright.web.parts.canvas import Canvas, Gone
from rulewright.web.picture_tags import portrait_tag

SHOWN_FIELDS, SHOWN_FIELD_TEXT = 300, 100_000
"""The cast shows so many fields, or characters of them. The rest open one character at a time."""


def sheets(canvas: Canvas, about: str) -> str:
    """Draw a place for each sheet that the viewer may act for."""
    return canvas.draw("parts/sheets.html")


def sheet(canvas: Canvas, about: str) -> str:
    """Draw one character's sheet, on which every ability is a button."""
    view, who = canvas.view, canvas.character(about, own=True)
    subject = view.subject(who)
    tests = {name: button(canvas, who, it, odds=False) for name, it in abilities(canvas.moves(who)).items()}
    own = view.system.sheets.context(subject) | {"sheet": subject.sheet} if subject else {}
    briefing = [*filter(None, (table_notes.introduction(view, who), table_notes.given_notes(view, who)))]
    common = {"who": who, "subject": subject, "tests": tests, "briefing": briefing}
    return canvas.draw("parts/sheet.html", **own | common)


def portrait(canvas: Canvas, about: str) -> str:
    """Draw a character's portrait, and the ways to change it."""
    who = canvas.character(about, own=True)
    return canvas.draw("parts/portrait.html", who=who, picture=portrait_tag(canvas.base, canvas.view, who))


def notes(canvas: Canvas, about: str) -> str:
    """Draw the viewer's own notes."""
    view = canvas.view
    return canvas.draw("parts/notes.html", notes=view.state.get(table_notes.NOTES, view.seat.id))


def more(canvas: Canvas, about: str) -> str:
    """Draw a fold for each thing that is wanted only now and then."""
    return canvas.draw("parts/more.html")


def panel(canvas: Canvas, about: str) -> str:
    """Draw one of the game's own panels."""
    for each in canvas.view.system.panels:
        if each.id == about:
            return canvas.draw(f"{each.id}.html", **each.context(canvas.view))
    raise Gone


def cast(canvas: Canvas, about: str) -> str:
    """Draw every character, with who plays it and its fields."""
    fields = table_notes.fields(canvas.view)
    unfolded = _unfolded(canvas.view, fields)
    return canvas.draw("parts/cast.html", fields=fields, unfolded=unfolded, conditions=conditions)


def _unfolded(view: View, fields: dict[str, dict[str, table_notes.Field]]) -> set[str]:
    """Return the ids of the characters whose fields fit on the page, the viewer's own first."""
    unfolded, count, length = set(), 0, 0
    for who in sorted(view.characters, key=lambda who: not view.controls(who)):
        own = fields.get(who.id, {}).values()
        text = sum(len(field.value) for field in own)
        if count + len(own) <= SHOWN_FIELDS and length + text <= SHOWN_FIELD_TEXT:
            unfolded.add(who.id)
            count += len(own)
            length += text
    return unfolded


def roll(canvas: Canvas, about: str) -> str:
    """Draw a form for each of the game's tests."""
    view = canvas.view
    return canvas.draw(
        "parts/roll.html", traits={it.name: rolls.traits(view, it) for it in view.system.tests}
    )


def seats(canvas: Canvas, about: str) -> str:
    """Draw who is at the table."""
    return canvas.draw("parts/seats.html", holding=canvas.view.state.get(reviews.HOLDING))


def invitation(canvas: Canvas, about: str) -> str:
    """Draw the join link, which only the referee's view holds."""
    code = canvas.view.state.get(JOIN_CODE)
    way = code and canvas.way_in and canvas.way_in.to(f"{canvas.base}/join#code={code}")
    return canvas.draw("parts/invitation.html", way=way)


def rulings(canvas: Canvas, about: str) -> str:
    """Draw the game's rulings, as this table has them."""
    return canvas.draw("parts/rulings.html")


def ruling(canvas: Canvas, about: str) -> str:
    """Draw one ruling."""
    for each in canvas.view.system.rulings:
        if each.id == about:
            return canvas.draw("parts/ruling.html", ruling=each)
    raise Gone
