"""The referee waives a rule of creation, for a character or for one that a player is still building."""

from dataclasses import replace
from typing import Annotated

from rulewright import InputError
from rulewright.kit import (
    REFEREE,
    Audience,
    By,
    Character,
    Scene,
    Text,
    Who,
    action,
    fold,
    give_sheet,
    require_sheet,
)
from rulewright.systems.tugs.files.reading import REASON, RULE
from rulewright.systems.tugs.play.shelves import GRANTS, SHEETS
from rulewright.systems.tugs.rules.setting import MAX_OTHERS
from rulewright.systems.tugs.rules.sheet import Rule, Waiver

Only = Annotated[str, Text("Only for", 60, help="One skill, attribute or gift. Empty for all.")]
Holder = Annotated[Character | None, Who("Character", own=False)]
Builder = Annotated[str, Text("Player", help="For the character that they are building.")]


def _amend(scene: Scene, who: Character | None, player: str, waiver: Waiver, *, keep: bool) -> Audience:
    """Put a waiver in, or take it out, in place of any like it. Returns those who may know."""
    if bool(who) == bool(player):
        raise InputError("Name either a character, or a player who is building one.")
    seat = "" if who else scene.view.seat_called(player).id
    before = require_sheet(scene.state, SHEETS, who).waivers if who else scene.state.get(GRANTS, seat) or ()
    others = tuple(it for it in before if (it.rule, fold(it.only)) != (waiver.rule, fold(waiver.only)))
    if not keep and others == before:
        raise InputError("There is no such waiver to withdraw.")
    if keep and len(others) >= MAX_OTHERS:
        raise InputError(f"A sheet holds {MAX_OTHERS} waivers. Withdraw some.")
    after = (*others, waiver) if keep else others
    if who:
        give_sheet(scene, who, replace(require_sheet(scene.state, SHEETS, who), waivers=after))
        return who.known
    scene.put(GRANTS, seat, after, REFEREE | Audience.seat(seat))
    return REFEREE | Audience.seat(seat)


@action("Waive", by=By.REFEREE)
def waive(
    scene: Scene,
    rule: Annotated[Rule, RULE],
    reason: Annotated[str, REASON],
    only: Only = "",
    who: Holder = None,
    player: Builder = "",
) -> None:
    """Waive a rule of creation, with a reason that stays on the sheet."""
    waiver = Waiver(rule, reason, only)
    audience = _amend(scene, who, player, waiver, keep=True)
    scene.tell(audience, f"{who.name if who else player + '’s new character'}: {waiver}")


@action("Withdraw", by=By.REFEREE)
def unwaive(
    scene: Scene, rule: Annotated[Rule, RULE], only: Only = "", who: Holder = None, player: Builder = ""
) -> None:
    """Withdraw a waiver."""
    waiver = Waiver(rule, "", only)
    audience = _amend(scene, who, player, waiver, keep=False)
    scene.tell(audience, f"The referee no longer waives {waiver.scope} for {who.name if who else player}.")


ACTIONS = (waive, unwaive)
