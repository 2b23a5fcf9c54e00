"""Spending experience, and Development Points that were left over."""

from rulewright.kit import By, Scene, action, counted, give_sheet, listed, require_sheet
from rulewright.systems.icon.files import phrases
from rulewright.systems.icon.files.packs import pack_of
from rulewright.systems.icon.play.equipment import require_able_or_referee
from rulewright.systems.icon.play.inputs import Own, Purchase
from rulewright.systems.icon.play.shelves import SHEETS
from rulewright.systems.icon.rules.creation import charges
from rulewright.systems.icon.rules.experience import improved
from rulewright.systems.icon.rules.rulings import EXPERIENCE, UNSPENT_POINTS
from rulewright.systems.icon.rules.sheet import Sheet, spelt


@action("Spend experience", by=By.ANYONE, reviewed=True)
def improve(scene: Scene, who: Own, buy: Purchase) -> None:
    """Buy higher levels or new advantages: all of a list, or none of it."""
    require_able_or_referee(scene, who)
    pack, before = pack_of(scene.state, who), require_sheet(scene.state, SHEETS, who)
    purchase = phrases.read_purchases(buy, pack, Sheet(), before)
    after, experience, points = improved(before, purchase, pack, scene.rulings)
    give_sheet(scene, who, after)
    bill = list(charges(before, after, scene.rulings))
    paid = [f"{experience} experience"] if experience or not points else []
    paid += [counted(points, "Development Point")] if points else []
    bought = listed(charge.item for charge in bill)
    scene.tell(
        who.known, f"{who.name} spends {listed(paid)} on {bought}.", UNSPENT_POINTS if points else EXPERIENCE
    )
    if had := [name for name in purchase.names if not spelt(name, (charge.name for charge in bill))]:
        scene.write(who.known, "note", f"Not bought, since the sheet has as much already: {listed(had)}.")
