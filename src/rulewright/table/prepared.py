"""Tests that the referee has made ready, to ask for with one tap."""

from dataclasses import dataclass
from typing import Annotated, Any

from rulewright.errors import InputError
from rulewright.kit import CHARACTERS, REFEREE, By, Scene, Shelf, Text, View, action, listed
from rulewright.kit.parameters import Parameters
from rulewright.table.rolls import attempts

MAX_PREPARED = 50
"""For one table."""


@dataclass(frozen=True)
class Prepared:
    """What it takes to ask for a roll later."""

    title: str
    who: tuple[str, ...]
    fields: dict[str, Any]
    """The rest of the `ask` command."""

    def label(self, view: View) -> str:
        """Return what is asked, and of whom."""
        return f"{self.title}: {listed(who.name for who in view.characters if who.id in self.who)}"

    def command(self, view: View) -> dict[str, Any]:
        """Return the command that asks it of those who are still here."""
        return {"do": "ask", "who": [it for it in self.who if view.state.get(CHARACTERS, it)], **self.fields}


PREPARED = Shelf("table:prepared", Prepared)


@action("Keep a test for later", by=By.REFEREE, like=attempts)
def prepare(scene: Scene, /, test: object = None, **fields: Any) -> None:
    """Take what `ask` takes, and keep it."""
    system = scene.view.system
    chosen = system.test(str(test)) if test else system.tests[0]
    if not fields.get("who"):
        raise InputError("Say who is to roll.")
    first, *others = attempts(scene.view, chosen, **fields)
    Parameters.require(first.arguments, [each for each in chosen.parameters if each.input.opposing])
    if len(scene.state.all(PREPARED)) >= MAX_PREPARED:
        raise InputError(f"At most {MAX_PREPARED} tests can be kept. Drop one first.")
    kept = {name: it for name, it in fields.items() if name != "who" and it not in ("", None)}
    title = " · ".join(filter(None, [first.purpose, chosen.parameters.describe(first.side(opposing=True))]))
    who = tuple(each.who.id for each in (first, *others) if each.who)
    scene.put(PREPARED, scene.new_id(), Prepared(title, who, {"test": chosen.name, **kept}), REFEREE)
    scene.write(REFEREE, "note", f"Kept for later: {title}")


@action("Drop a kept test", by=By.REFEREE, name="drop-prepared")
def drop_prepared(scene: Scene, prepared: Annotated[str, Text("Test")]) -> None:
    """Forget a test that was kept for later."""
    found = scene.state.get(PREPARED, prepared)
    if found is None:
        raise InputError("That test is no longer kept.")
    scene.drop(PREPARED, prepared)
    scene.write(REFEREE, "note", f"No longer kept: {found.title}")


ACTIONS = (prepare, drop_prepared)
