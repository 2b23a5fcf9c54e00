"""Two sides, set out at a table that is kept nowhere."""

import re
from collections import Counter
from collections.abc import Sequence

from rulewright.errors import InputError
from rulewright.kit import REFEREE_SEAT, Origin, Role, System, View, fold, quoted
from rulewright.kit.forecast.question import tactic_of
from rulewright.table import Table
from rulewright.table.script import scratch_table

MAX_A_SIDE = 50

_COUNTED = re.compile(r"(\d{1,9}) ?[x×]? (\D.*)", re.IGNORECASE)


class BadSide(InputError):
    """A side cannot be set out: the first is 0. `entry` is the one at fault, if it is any one."""

    def __init__(self, message: str, side: int, entry: str = "") -> None:
        super().__init__(message, side, entry)
        self.side, self.entry = side, entry

    def __str__(self) -> str:
        return str(self.args[0])


def set_out(system: System, side: Sequence[str], against: Sequence[str]) -> View:
    """Return the referee's view of two sides. Each entry is a sheet, or a ready-made name such as `3 Orc`."""
    tactic_of(system)
    table = scratch_table(system, seed=0)
    sides = (side, Role.PARTY, "first"), (against, Role.OPEN, "other")
    for place, (entries, role, which) in enumerate(sides):
        entries = [entry.strip() for entry in ([entries] if isinstance(entries, str) else entries)]
        before = len(table.view(REFEREE_SEAT).characters)
        for entry, count in Counter(filter(None, entries)).items():
            try:
                _add(table, entry, count, role)
            except InputError as error:
                raise BadSide(f"{quoted(entry)} cannot be used. {error}", place, entry) from None
            if len(table.view(REFEREE_SEAT).characters) - before > MAX_A_SIDE:
                raise BadSide(f"A side may have {MAX_A_SIDE} fighters, and the {which} has more.", place)
        if not any(entries):
            raise BadSide(
                f"The {which} side has no one in it. Give it a ready-made character or a sheet.", place
            )
    table.enact(REFEREE_SEAT, "add", system.welcome_party)
    return table.view(REFEREE_SEAT)


def _add(table: Table, entry: str, count: int, role: Role) -> None:
    counted, sheets = _COUNTED.fullmatch(entry), table.system.sheets
    assert sheets
    text, count = (counted[2], count * int(counted[1])) if counted else (entry, count)
    text = text if re.search(r"[\d\n=:]", text) else sheets.example(text)
    name = _free_name(table.view(REFEREE_SEAT), text) if count == 1 else None
    fields = {"sheet": text, "name": name, "role": str(role), "count": min(count, MAX_A_SIDE + 1)}
    table.do(REFEREE_SEAT, {"do": "add", **fields})


def _free_name(view: View, text: str) -> str | None:
    """Return a numbered name for a sheet whose own is taken, as it is in a fight between equals."""
    sheet, _ = view.system.sheets.read(text, Origin(view.rulings, view=view))
    taken = {fold(who.name) for who in view.characters}
    if sheet is None or fold(sheet.name) not in taken:
        return None
    return next(name for n in range(2, len(taken) + 2) if fold(name := f"{sheet.name} {n}") not in taken)
