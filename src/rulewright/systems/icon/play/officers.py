"""Changes to one character between rolls, and to the pack that characters are made from."""

from dataclasses import replace
from typing import Annotated

from rulewright import InputError
from rulewright.kit import (
    EVERYONE,
    By,
    Character,
    Choice,
    Number,
    Scene,
    Text,
    action,
    counted,
    give_sheet,
    listed,
    require_sheet,
)
from rulewright.systems.icon.files import phrases
from rulewright.systems.icon.files.packs import PACKS, load_pack, pack_of
from rulewright.systems.icon.files.parts import ARMOUR
from rulewright.systems.icon.play import courage, health
from rulewright.systems.icon.play.inputs import Own
from rulewright.systems.icon.play.shelves import DODGES, PLANS, ROUND, SHEETS, Plan
from rulewright.systems.icon.rules import creation
from rulewright.systems.icon.rules.health import Injury, Level
from rulewright.systems.icon.rules.rulings import EXPERIENCE, RESISTANCE

MAX_PACK = 200_000

Purchase = Annotated[
    str, Text("Buy", 400, help="As a sheet has it: Dodge 2, Security (Alarms) 1 (2), Logic +1, Ally.")
]


@action("Spend experience", by=By.ANYONE)
def improve(scene: Scene, who: Own, buy: Purchase) -> None:
    """Spend experience on a higher level or a new advantage."""
    pack, before = pack_of(scene.state), require_sheet(scene.state, SHEETS, who)
    purchase = phrases.read_phrase(buy, pack, before)
    sheet, price = creation.improved(before, purchase, pack, scene.rulings)
    give_sheet(scene, who, sheet)
    bought = listed(charge.item for charge in creation.charges(before, sheet, scene.rulings))
    scene.tell(who.known, f"{who.name} spends {price} experience on {bought}.", EXPERIENCE)


@action("Change armour", by=By.ANYONE)
def wear(scene: Scene, who: Own, armour: Annotated[int, ARMOUR]) -> None:
    """Change a character's armour."""
    sheet = replace(require_sheet(scene.state, SHEETS, who), armour=armour)
    give_sheet(scene, who, sheet)
    scene.tell(who.known, f"{who.name} has armour {armour}, and Resistance {sheet.resistance}.", RESISTANCE)


@action("Set by hand", by=By.REFEREE, name="set")
def set_by_hand(
    scene: Scene,
    who: Own,
    courage_left: Annotated[int | None, Number("Courage left", 0, 99)] = None,
    wounds: Annotated[Level | None, Choice("Wound level", {level: level.label for level in Level})] = None,
    points: Annotated[int | None, Number("Damage in that level", 0, 999)] = None,
    dodge: Annotated[int | None, Number("Dodge result", 0, 99)] = None,
    initiative: Annotated[int | None, Number("Initiative", -99, 99)] = None,
    actions: Annotated[int | None, Number("Actions declared", 1, 9)] = None,
) -> None:
    """Set any of the values that the table keeps beside the sheet."""
    said = f"The referee sets {who.name}’s"
    if courage_left is not None:
        courage.set_left(scene, who, courage_left)
        scene.tell(who.known, f"{said} Courage to {courage_left}.")
    if wounds is not None:
        health.set_injury(scene, who, Injury(wounds.lost))
        scene.tell(who.seen, f"{said} wound level to {wounds.label}.")
    if points is not None:
        health.set_injury(scene, who, replace(health.injury_of(scene.state, who), points=points))
        scene.tell(who.known, f"{said} damage in that level to {points}.")
    if dodge is not None:
        scene.put(DODGES, who.id, dodge, who.known)
        scene.tell(who.known, f"{said} dodge result to {dodge}.")
    if initiative is not None or actions is not None:
        _set_plan(scene, who, initiative, actions)
    if not scene.lines:
        raise InputError("Give a value to set.")


def _set_plan(scene: Scene, who: Character, initiative: int | None, actions: int | None) -> None:
    if not scene.state.get(ROUND):
        raise InputError("The table is in free posting, which has no initiative. Start rounds first.")
    plan = scene.state.get(PLANS, who.id) or Plan("", 1, 0)
    plan = replace(
        plan,
        initiative=plan.initiative if initiative is None else initiative,
        actions=actions or plan.actions,
    )
    scene.put(PLANS, who.id, plan, who.seen)
    taking = counted(plan.actions, "action")
    scene.tell(who.seen, f"The referee gives {who.name} initiative {plan.initiative} and {taking}.")


@action("Use this pack", by=By.REFEREE, name="pack")
def use_pack(
    scene: Scene,
    text: Annotated[
        str, Text("Pack", MAX_PACK, lines=True, upload=True, help="Leave it empty for the one that ships.")
    ] = "",
) -> None:
    """Change the table's pack. Sheets that are already here keep all that is written on them."""
    if text:
        scene.put(PACKS, "", load_pack(text), EVERYONE)
    else:
        scene.drop(PACKS, "")
    scene.tell(EVERYONE, f"New characters now come from the pack {pack_of(scene.state).name}.")


ACTIONS = (improve, wear, set_by_hand, use_pack)
