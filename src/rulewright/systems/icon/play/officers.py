"""The referee's changes to a character's state, and to the pack that characters are made from."""

from dataclasses import replace
from typing import Annotated

from rulewright import InputError
from rulewright.kit import EVERYONE, By, Character, Choice, Number, Scene, Switch, Text, action, counted
from rulewright.systems.icon.files.packs import EARLIER_PACKS, PACK_KEYS, PACKS, load_pack, pack_of
from rulewright.systems.icon.play import courage, fights, health, pause
from rulewright.systems.icon.play.inputs import Own
from rulewright.systems.icon.play.shelves import DODGES, PLANS, ROUND, Plan
from rulewright.systems.icon.rules.health import Injury, Level
from rulewright.systems.icon.rules.rulings import CHANGING_PACKS

MAX_PACK = 200_000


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
    stood = not health.hindrance(scene.state, who)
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
    fights.judge(scene, [who] if stood else [])
    pause.resume(scene)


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


def _keep_own_packs(scene: Scene, everyone: bool) -> None:
    """Tie those with a sheet to the outgoing pack, unless `everyone` is to follow the new one."""
    key = scene.new_id()
    scene.put(EARLIER_PACKS, key, pack_of(scene.state), EVERYONE)
    for who in scene.view.characters:
        if everyone:
            scene.drop(PACK_KEYS, who.id)
        elif scene.view.subject(who) and not scene.state.get(PACK_KEYS, who.id):
            scene.put(PACK_KEYS, who.id, key, who.known)
    for unused in scene.state.all(EARLIER_PACKS).keys() - scene.state.all(PACK_KEYS).values():
        scene.drop(EARLIER_PACKS, unused)


@action("Use this pack", by=By.REFEREE, name="pack")
def use_pack(
    scene: Scene,
    text: Annotated[
        str, Text("Pack", MAX_PACK, lines=True, upload=True, help="Leave it empty for the one that ships.")
    ] = "",
    everyone: Annotated[bool, Switch("Officers who are already here follow it too")] = False,
) -> None:
    """Change the pack that new characters come from. No sheet changes."""
    _keep_own_packs(scene, everyone)
    if text:
        scene.put(PACKS, "", load_pack(text), EVERYONE)
    else:
        scene.drop(PACKS, "")
    scene.tell(
        EVERYONE, f"New characters now come from the pack {pack_of(scene.state).name}.", CHANGING_PACKS
    )


ACTIONS = (set_by_hand, use_pack)
