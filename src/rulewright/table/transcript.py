"""One person's log from start to finish, for reading between evenings."""

from collections.abc import Iterator
from typing import Any

from rulewright.kit import View
from rulewright.kit.lines import speaker, spell
from rulewright.table.table import Table, Viewer


class Strikes:
    """Which events are struck out. It is told of events from the latest back, which has the last word."""

    def __init__(self) -> None:
        self._struck: dict[str, str] = {}
        self._redone: set[str] = set()

    def note(self, event: dict[str, Any]) -> None:
        """Take in an event, as it was shown."""
        if "redoes" in event:
            self._redone.add(event["redoes"])
        elif "undoes" in event:
            if event["undoes"] not in self._redone:
                self._struck[event["undoes"]] = "undone"
        elif self._struck.get(event["id"]) != "undone":
            self._struck |= dict.fromkeys(event["lines"][0].get("overrules", ()), "overruled")

    def of(self, event: dict[str, Any]) -> str:
        """Return "undone" or "overruled", or nothing if the event stands."""
        return self._struck.get(event["lines"][0].get("reveals", event["id"]), "")


def entries(table: Table, viewer: Viewer) -> Iterator[dict[str, Any]]:
    """Each event, with why it is `struck` out if it is, and its `day` if it is the first of one.

    A post stands in its place with its latest words, and its `earlier` ones, each with when it was replaced.
    """
    view, strikes = table.view(viewer), Strikes()
    for event in filter(None, (each.shown_to(view) for each in table.log.corrections())):
        strikes.note(event)
    today = ""
    for event in table.story(viewer):
        if "corrects" in event:
            continue
        day = event["at"][:10]
        yield as_corrected(table, view, event) | {
            "struck": strikes.of(event),
            "day": "" if day == today else day,
        }
        today = day


def as_corrected(table: Table, view: View, event: dict[str, Any]) -> dict[str, Any]:
    """Return an event as it was shown, but with a post's latest words in place, and its `earlier` ones."""
    said, *rest = event["lines"]
    earlier = []
    for correction in table.log.corrections_of(event["id"]) if said["kind"] == "talk" else ():
        for line in view.lines(correction.lines[:1]):
            earlier.append({"text": said["text"], "until": correction.at[:16].replace("T", " ")})
            said = said | {"text": line["text"]}
    return event | {"lines": [said, *rest], "earlier": earlier}


def as_text(table: Table, viewer: Viewer) -> Iterator[str]:
    seat = table.view(viewer).seat
    reader = "the referee" if seat.referee else seat.name
    yield f"{table.charter.name}\n{table.system.name}, as {reader} saw it. Times are UTC.\n"
    for entry in entries(table, viewer):
        lines = [
            (f"{speaker(line, entry['by'])} " if line["kind"] == "talk" else "")
            + spell(line, table.system.rulings)
            + (" [secret]" if line["private"] else "")
            for line in entry["lines"]
        ]
        lines += [f"[until corrected, {each['until']}] {each['text']}" for each in entry["earlier"]]
        heading = f"\n{entry['day']}\n\n" if entry["day"] else ""
        struck = f"[{entry['struck']}] " if entry["struck"] else ""
        # Every later line is indented, so that no one's text can pass for an entry of its own.
        body = "\n       ".join("\n".join(lines).splitlines())
        yield f"{heading}{entry['at'][11:16]}  {struck}{body}\n"
