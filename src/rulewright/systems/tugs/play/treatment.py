"""Treating the hurt, with a skill that the setting says heals."""

from collections.abc import Iterator
from typing import Annotated

from rulewright import InputError
from rulewright.kit import Attempt, By, Character, Move, Role, Scene, View, action
from rulewright.systems.tugs.play import health
from rulewright.systems.tugs.play.checks import MODIFIER, arguments_for, skill_test
from rulewright.systems.tugs.play.inputs import Anyone, Name, Own
from rulewright.systems.tugs.play.pools import pay_for_test
from rulewright.systems.tugs.play.shelves import (
    hit_points_of,
    is_down,
    is_fighting,
    is_struck,
    modifier_of,
    profile_of,
)
from rulewright.systems.tugs.rules.checks import Outcome
from rulewright.systems.tugs.rules.rulings import TREATMENT


@action("Treat", by=By.ANYONE, rolls=True, shows_odds=True)
def treat(
    scene: Scene, who: Own, patient: Anyone, using: Name, modifier: Annotated[int | str, MODIFIER] = 0
) -> None:
    """Test a skill that heals. On a success, the patient gets back what the setting says."""
    scene.require_able(who)
    profile = profile_of(scene.state, who)
    using = profile.pick(using)
    amount = profile.healing(using)
    if not amount:
        raise InputError(f"{using} heals no one in this setting. The referee can heal by hand.")
    if patient.role is Role.HIDDEN and who.role is not Role.HIDDEN:
        raise InputError(f"{patient.name} is hidden from {who.name}. Reveal them first.")
    health.require_answered(scene, (who, patient))
    arguments = arguments_for(profile, using, modifier_of(scene.state, who, using))
    attempt = Attempt(
        skill_test, who, {**arguments, "modifier": modifier}, f"treating {patient.name}", using=using
    )
    scene.expect([attempt.odds(scene.view)])
    outcome, witnesses = Outcome(attempt.roll(scene)), attempt.witnesses(scene)
    pay_for_test(scene, who, using, witnesses.known)
    scene.tell(witnesses.known, f"A success restores {amount} Hit Points.", TREATMENT, brief="")
    if outcome not in (Outcome.FAILURE, Outcome.CRITICAL_FAILURE):
        health.heal.function(scene, (patient,), amount)


def treatments(view: View, who: Character) -> Iterator[Move]:
    """Yield the treatment of each hurt member of the party. Outside a fight, it is on the main screen."""
    skills = view.once(_healing_skills, who) if who.role is Role.PARTY else []
    for patient in view.party if skills else ():
        left, most = hit_points_of(view.state, patient)
        if (left < most or is_down(view.state, patient)) and not is_struck(view.state, patient):
            for skill in skills:
                fields = {"who": who, "patient": patient, "using": skill}
                often = skill == skills[0] and not is_fighting(view.state, who)
                yield Move(f"Treat {patient.name}: {skill}", treat, fields, often=often)


def _healing_skills(view: View, who: Character) -> list[str]:
    profile = profile_of(view.state, who)
    return [name for name in profile.ratings if profile.healing(name)]
