"""Injury, waking, resting, treatment, and the test against death."""

from dataclasses import replace
from itertools import product
from typing import Annotated

from rulewright import InputError
from rulewright.kit import (
    EVERYONE,
    REFEREE,
    Audience,
    By,
    Character,
    Choice,
    Number,
    Scene,
    Several,
    Switch,
    View,
    Who,
    action,
    counted,
    listed,
)
from rulewright.systems.timelord.play.inputs import Own
from rulewright.systems.timelord.play.shelves import (
    DOWN,
    SHEETS,
    STATUS,
    health_of,
    hindrance,
    sheet_of,
    store_health,
)
from rulewright.systems.timelord.play.victory import check_for_victory
from rulewright.systems.timelord.rules.checks import Outcome
from rulewright.systems.timelord.rules.health import (
    Harm,
    Health,
    in_words,
    most_wounds,
    survival,
    treatment,
    waking,
)
from rulewright.systems.timelord.rules.rulings import (
    DEATH,
    DEATH_THRESHOLD,
    NATURAL_HEALING,
    TREATMENT,
    WAKING,
)
from rulewright.systems.timelord.rules.sheet import Sheet

SKILLS = ("First Aid", "Medicine")
_KINDS = {Harm.WOUNDS: "Wounds", Harm.SHOCK: "Shock"}

Patient = Annotated[Character, Who("Patient", own=False)]
HarmKind = Annotated[Harm, Choice("Kind", _KINDS)]


def _in_the_know(health: Health, who: Character) -> Audience:
    """Return who may see a sum that has this character's damage in it."""
    return REFEREE if health.boxes.unknown else who.known


def injure(
    scene: Scene, who: Character, sheet: Sheet, harm: Harm, points: int, *, told: bool, in_brief: bool = False
) -> None:
    """Deal damage, whose kind the victim may not be `told`, and note any test against death."""
    health = health_of(scene.state, who).hurt(harm, points, told=told)
    taken = in_words(harm, points) if told else f"{points} damage"
    doubt = "" if told else " Whether it was meant to kill, no one can say."
    scene.tell(who.known, f"{who.name} takes {taken}.{doubt}", brief=taken if in_brief else None)
    if not told:
        scene.write(REFEREE, "note", f"It is {in_words(harm, points)}.")
    limit = most_wounds(scene.rulings, sheet)
    if harm is Harm.WOUNDS and health[harm] > limit and not health.status.dead:
        health = health.with_peril(peril=True, dying=health.untold.dying)
        scene.tell(
            REFEREE, f"{who.name} is past {limit} Wounds, and must test against death.", DEATH_THRESHOLD
        )
    store_health(scene, who, health)


def time_passes(scene: Scene, *, resting: bool) -> None:
    """Let those who are down try again to wake and, after a rest, let Medicine be tried again."""
    for key, status in scene.state.all(STATUS).items():
        treated = tuple(each for each in status.treated if not (resting and each.startswith("Medicine")))
        fact = scene.state.fact(STATUS.name, key)
        assert fact
        scene.put(STATUS, key, replace(status, stirred=False, treated=treated), fact.audience)


@action("Try to wake", by=By.ANYONE, rolls=True, shows_odds=True)
def wake(scene: Scene, who: Own) -> None:
    """Test Strength against all damage, to get up again."""
    health = health_of(scene.state, who)
    if (state := hindrance(scene.state, who)) != DOWN:
        scene.refuse_for_now(f"{who.name} is {state or 'not down'}.")
    if health.status.stirred and not scene.view.seat.referee:
        scene.refuse_for_now(
            f"{who.name} has just tried. Wait until time passes (house ruling: {WAKING.id})."
        )
    scene.announce(who, who.seen, f"{who.name} tries to wake")
    chance = waking(sheet_of(scene.state, who), health)
    secret = _in_the_know(health, who)
    words = {Outcome.SUCCESS: "awake", Outcome.FAILURE: "still_down"}
    woke = scene.roll(chance, seen=who.seen, secret=secret, worded=words) is Outcome.SUCCESS
    store_health(scene, who, health.with_status(down=not woke, stirred=not woke))


@action("Let time pass", by=By.REFEREE)
def rest(
    scene: Scene,
    turns: Annotated[int, Number("Research turns", 0, 10_000)] = 0,
    days: Annotated[int, Number("Days", 0, 10_000)] = 0,
    who: Annotated[tuple[Character, ...], Several("Who rests, if not everyone", own=True)] = (),
) -> None:
    """Heal Shock by the research turn, and Wounds by the day."""
    if not (turns or days):
        raise InputError("Say how many research turns or days pass.")
    span = listed(counted(count, unit) for count, unit in ((days, "day"), (turns, "research turn")) if count)
    scene.tell(EVERYONE, f"Time passes: {span}.", NATURAL_HEALING if days else None)
    time_passes(scene, resting=True)
    for resting in who or scene.view.characters:
        sheet, health = scene.state.get(SHEETS, resting.id), health_of(scene.state, resting)
        if sheet and not health.status.dead:
            shock = health[Harm.SHOCK] if days else turns * sheet.value("Strength")
            _heal(scene, resting, Harm.SHOCK, shock)
            _heal(scene, resting, Harm.WOUNDS, days * scene.rulings[NATURAL_HEALING])


def _heal(scene: Scene, who: Character, harm: Harm, points: int) -> None:
    before = health_of(scene.state, who)
    after = before.healed(harm, points)
    if known := before.boxes.marked[harm] - after.boxes.marked[harm]:
        scene.tell(who.known, f"{who.name} heals {in_words(harm, known)}.")
    if untold := before.untold.damage[harm] - after.untold.damage[harm]:
        scene.tell(REFEREE, f"{who.name} heals {in_words(harm, untold)} without knowing it.")
    if after.at_stake and after[Harm.WOUNDS] <= most_wounds(scene.rulings, sheet_of(scene.state, who)):
        after = after.with_peril()
        scene.tell(REFEREE, f"{who.name} is out of danger.", DEATH_THRESHOLD)
    if after != before:
        store_health(scene, who, after)


def why_not_treat(view: View, patient: Character, kind: Harm, using: str) -> str | None:
    """Return why a treatment cannot be given, as far as this person can tell."""
    health = health_of(view.state, patient)
    if health.status.dead:
        return f"{patient.name} is dead."
    if f"{using}/{kind}" in health.status.treated:
        return f"{patient.name}’s {kind.title()} has already had {using}."
    if view.subject(patient) and not health.boxes.unknown and not health[kind]:
        return f"{patient.name} has no {kind.title()} to treat."
    return None


@action("Treat", by=By.ANYONE, rolls=True, shows_odds=True)
def treat(
    scene: Scene,
    who: Own,
    patient: Patient,
    kind: HarmKind,
    using: Annotated[str, Choice("With", {skill: skill for skill in SKILLS})] = "First Aid",
) -> None:
    """Give First Aid or Medicine for one kind of damage."""
    healer, health = sheet_of(scene.state, who), health_of(scene.state, patient)
    if not healer.value(using):
        raise InputError(f"{who.name} has no {using}.")
    scene.require_able(who)
    if reason := why_not_treat(scene.view, patient, kind, using):
        scene.refuse_for_now(reason)
    seen = scene.among(who.seen, patient.seen)
    scene.announce(
        who, seen, f"{who.name} gives {patient.name} {using} for {kind.title()}", ruling=TREATMENT.id
    )
    secret = scene.among(who.known, _in_the_know(health, patient))
    chance = treatment(healer, using, health, kind)
    outcome = scene.roll(chance, seen=seen, secret=secret)
    store_health(scene, patient, health.with_status(treated=(*health.status.treated, f"{using}/{kind}")))
    if outcome is Outcome.SUCCESS:
        _heal(scene, patient, kind, healer.value(using))


@action("Test against death", by=By.REFEREE, rolls=True, shows_odds=True)
def survive(scene: Scene, who: Own) -> None:
    """Make the test against death. The referee then confirms or spares."""
    health = health_of(scene.state, who)
    if health.status.dead:
        scene.refuse_for_now(f"{who.name} is dead.")
    # Even that the test is made would tell a victim that the shot was set to kill.
    seen = _in_the_know(health, who)
    scene.announce(who, seen, f"{who.name} tests against death", ruling=DEATH.id)
    chance = survival(sheet_of(scene.state, who), health[Harm.WOUNDS])
    words = {Outcome.SUCCESS: "survives", Outcome.FAILURE: "dying"}
    lives = scene.roll(chance, seen=seen, secret=seen, worded=words) is Outcome.SUCCESS
    store_health(scene, who, health.with_peril(dying=not lives))


@action("Decide a fate", by=By.REFEREE)
def fate(
    scene: Scene,
    who: Own,
    state: Annotated[
        str, Choice("Is now", {"up": "On their feet", "down": "Down, but alive", "dead": "Dead"})
    ],
) -> None:
    """Say whether a character is up, down or dead."""
    health = health_of(scene.state, who)
    changed = health.with_peril().with_status(down=state != "up", dead=state == "dead")
    store_health(scene, who, changed.revealed() if state == "dead" else changed)
    news = {"up": "is up", "down": "is down, but alive", "dead": "is dead"}[state]
    scene.tell(who.seen if changed.status != health.status else REFEREE, f"{who.name} {news}.")
    if changed.status.down and not health.status.down:
        check_for_victory(scene, [who])


@action("Tell them", by=By.REFEREE, name="reveal-damage")
def reveal(scene: Scene, who: Own) -> None:
    """Tell a victim what their "?" boxes are."""
    health = health_of(scene.state, who).revealed()
    store_health(scene, who, health)
    scene.tell(
        who.known, f"{who.name} turns out to have {listed(in_words(each, health[each]) for each in Harm)}."
    )


@action("Hurt or heal by hand", by=By.REFEREE)
def damage(
    scene: Scene,
    who: Own,
    points: Annotated[int, Number("Points", -99, 99, help="Below 0 heals.")],
    kind: HarmKind = Harm.WOUNDS,
    secret: Annotated[bool, Switch("Keep the kind from the victim")] = False,
) -> None:
    """Add or take away damage with no roll."""
    sheet = sheet_of(scene.state, who)
    if points > 0:
        injure(scene, who, sheet, kind, points, told=not secret)
    elif points and health_of(scene.state, who)[kind]:
        _heal(scene, who, kind, -points)
    else:
        raise InputError("That would change nothing.")


@action("Heal", by=By.REFEREE)
def heal(
    scene: Scene,
    who: Own,
    points: Annotated[int, Number("Points", 1, 99)],
    kind: Annotated[Harm | None, Choice("Kind", _KINDS, help="Or Wounds first, and then Shock.")] = None,
) -> None:
    """Take away damage with no roll."""
    health, kinds = health_of(scene.state, who), [kind] if kind else list(Harm)
    if not any(health[harm] for harm in kinds):
        raise InputError(f"{who.name} has no {kind.title() if kind else 'damage'} to heal.")
    # All known damage heals first, so that what the victim sees says nothing of their "?" boxes.
    for suffered, harm in product((health.boxes.marked, health.untold.damage), kinds):
        healed = min(points, suffered[harm])
        _heal(scene, who, harm, healed)
        points -= healed


ACTIONS = (wake, rest, treat, survive, fate, reveal, damage, heal)
