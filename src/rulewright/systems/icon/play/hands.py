"""What a character at the table brings to a test: the sheet, the wounds, the haste and the circumstances."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import Annotated

from rulewright import InputError
from rulewright.kit import Character, Text, View
from rulewright.systems.icon.files.packs import pack_of
from rulewright.systems.icon.files.phrases import read_numbers
from rulewright.systems.icon.play.health import injury_of, require_able
from rulewright.systems.icon.play.rounds import actions_of
from rulewright.systems.icon.play.shelves import SHEETS
from rulewright.systems.icon.rules import traits
from rulewright.systems.icon.rules.checks import HINDRANCES, Hand
from rulewright.systems.icon.rules.sheet import stem

_SHEETS_OFFERED = 20


def offered(view: View, *, psi: bool = True) -> list[str]:
    """Return what a form suggests: all that this person's characters have learnt, with or without Psi."""
    sheets = filter(None, (view.state.get(SHEETS, who.id) for who in view.own[:_SHEETS_OFFERED]))
    learnt = (trait for sheet in sheets for trait in traits.on_sheet(sheet))
    return list(dict.fromkeys(trait.name for trait in learnt if psi or trait.attribute != "Psi"))


USING = Text("Using", 130, suggestions=offered, help="A skill or attribute, or dice + skill: 3+2.")
Using = Annotated[str, USING]
USING_NO_PSI = replace(USING, suggestions=partial(offered, psi=False))
"""Its suggestions suit anyone, since most have no dice for Psi."""


def ignored(view: View, who: Character) -> set[str]:
    """Return the circumstances that a character's advantages cancel."""
    sheet = view.state.get(SHEETS, who.id)
    listed = pack_of(view.state, who).advantages
    owned = (listed.get(stem(name)) for name in (sheet.advantages if sheet else ()))
    return {advantage.ignores for advantage in owned if advantage and advantage.ignores}


def hand_of(
    view: View, who: Character, using: str, hindered: Iterable[bool] = (), *, immediate: bool = False
) -> tuple[str, Hand]:
    """Return the proper name of what is used, and the hand. `hindered` is in the order of `HINDRANCES`."""
    require_able(view.state, who)
    name, hand = _from_sheet(view, who, using)
    hindrances = {each for each, applies in zip(HINDRANCES, hindered, strict=False) if applies}
    return name, replace(
        hand,
        wounds=injury_of(view.state, who).lost,
        actions=1 if immediate else actions_of(view.state, who),
        circumstances=len(hindrances and hindrances - ignored(view, who)),
    )


def can_use(view: View, who: Character, using: str) -> bool:
    """Return whether a character can test something just now."""
    try:
        require_able(view.state, who)
        _from_sheet(view, who, using)
    except InputError:
        return False
    return True


def _from_sheet(view: View, who: Character, using: str) -> tuple[str, Hand]:
    if hand := read_numbers(using):
        return f"{hand.pool}+{hand.skill}", hand
    sheet = view.state.get(SHEETS, who.id)
    if sheet is None:
        raise InputError(f"{who.name} has no sheet. Give dice + skill instead, as in 3+2.")
    trait = traits.find(sheet, pack_of(view.state, who), using)
    return trait.name, trait.hand(sheet)
