"""Waking, resting, treatment, and the test against death."""

from typing import Annotated

from rulewright.errors import InputError
from rulewright.kit import (
    EVERYONE,
    REFEREE,
    Audience,
    By,
    Character,
    Choice,
    Number,
    Odds,
    Scene,
    Several,
    State,
    Switch,
    View,
    Who,
    action,
)
from rulewright.kit.names import counted, listed
from rulewright.systems.timelord.difference import chances, contest
from rulewright.systems.timelord.injuries import Harm, Health, amount, injure, time_passes
from rulewright.systems.timelord.rulings import DEATH, NATURAL_HEALING, TREATMENT, WAKING
from rulewright.systems.timelord.sheet import SHEETS, sheet_of

Own = Annotated[Character, Who("Who", own=True)]
Patient = Annotated[Character, Who("Patient", own=False)]
HarmKind = Annotated[Harm, Choice("Kind", {Harm.WOUNDS: "Wounds", Harm.SHOCK: "Shock"})]


def _in_the_know(health: Health, who: Character) -> Audience:
    """Who may see a sum that has this character's damage in it."""
    return REFEREE if health.boxes.unknown else who.known


def _knowable(view: View, who: Character) -> Health:
    health = Health.of(view.state, who)
    if not view.seat.referee and (health.boxes.unknown or view.subject(who) is None):
        raise InputError(f"Only the referee knows how badly {who.name} is hurt, so only they know the odds.")
    return health


def _wake_odds(view: View, who: Character) -> list[Odds]:
    return [chances("To wake", sheet_of(view.state, who).value("Strength"), _knowable(view, who).total)]


@action("Try to wake", by=By.ANYONE, rolls=True, odds=_wake_odds)
def wake(scene: Scene, who: Own) -> None:
    health = Health.of(scene.state, who)
    if health.status.dead or not health.status.down:
        raise InputError(f"{who.name} is {'dead' if health.status.dead else 'not down'}.")
    if health.status.stirred and not scene.view.seat.referee:
        raise InputError(f"{who.name} has just tried. Wait until time passes (house ruling: {WAKING.id}).")
    scene.write(who.seen, "title", f"{who.name} tries to wake")
    strength = sheet_of(scene.state, who).value("Strength")
    woke = contest(
        scene,
        strength,
        health.total,
        ("awake", "still_down"),
        seen=who.seen,
        secret=_in_the_know(health, who),
    )
    health.being(down=not woke, stirred=not woke).store(scene, who)


@action("Let time pass", by=By.REFEREE)
def rest(
    scene: Scene,
    turns: Annotated[int, Number("Research turns", 0, 10_000)] = 0,
    days: Annotated[int, Number("Days", 0, 10_000)] = 0,
    who: Annotated[tuple[Character, ...], Several("Who rests, if not everyone", own=True)] = (),
) -> None:
    if not (turns or days):
        raise InputError("Say how many research turns or days pass.")
    span = listed(counted(count, unit) for count, unit in ((days, "day"), (turns, "research turn")) if count)
    scene.tell(EVERYONE, f"Time passes: {span}.", NATURAL_HEALING if days else None)
    time_passes(scene, resting=True)
    for resting in who or scene.view.characters:
        sheet, health = scene.state.get(SHEETS, resting.id), Health.of(scene.state, resting)
        if sheet and not health.status.dead:
            shock = health[Harm.SHOCK] if days else turns * sheet.value("Strength")
            _heal(scene, resting, Harm.SHOCK, shock)
            _heal(scene, resting, Harm.WOUNDS, days * scene.rulings[NATURAL_HEALING])


def _heal(scene: Scene, who: Character, harm: Harm, points: int) -> None:
    before = Health.of(scene.state, who)
    after = before.healed(harm, points)
    if known := before.boxes.marked[harm] - after.boxes.marked[harm]:
        scene.tell(who.known, f"{who.name} heals {amount(harm, known)}.")
    if untold := before.untold.damage[harm] - after.untold.damage[harm]:
        scene.tell(REFEREE, f"{who.name} heals {amount(harm, untold)} without knowing it.")
    if after != before:
        after.store(scene, who)


def _skill(state: State, who: Character, using: str) -> tuple[int, int]:
    """A healer's total ability, and how much they heal."""
    sheet = sheet_of(state, who)
    if not sheet.value(using):
        raise InputError(f"{who.name} has no {using}.")
    return sheet.total(sheet.ability(using)), sheet.value(using)


def _treat_odds(
    view: View, who: Character, patient: Character, kind: Harm, using: str = "First Aid"
) -> list[Odds]:
    ability, points = _skill(view.state, who, using)
    return [chances(f"To heal {amount(kind, points)}", ability, _knowable(view, patient)[kind])]


@action("Treat", by=By.ANYONE, rolls=True, odds=_treat_odds)
def treat(
    scene: Scene,
    who: Own,
    patient: Patient,
    kind: HarmKind,
    using: Annotated[str, Choice("With", {"First Aid": "First Aid", "Medicine": "Medicine"})] = "First Aid",
) -> None:
    ability, points = _skill(scene.state, who, using)
    health, treatment = Health.of(scene.state, patient), f"{using}/{kind}"
    if Health.of(scene.state, who).status.down or health.status.dead:
        raise InputError(f"{patient.name} is dead." if health.status.dead else f"{who.name} is down.")
    if treatment in health.status.treated:
        raise InputError(f"{patient.name}’s {kind.title()} has already had {using}.")
    if scene.view.subject(patient) and not health.boxes.unknown and not health[kind]:
        raise InputError(f"{patient.name} has no {kind.title()} to treat.")
    seen = scene.among(who.seen, patient.seen)
    scene.write(
        seen, "title", f"{who.name} gives {patient.name} {using} for {kind.title()}", ruling=TREATMENT.id
    )
    secret = scene.among(who.known, _in_the_know(health, patient))
    helped = contest(scene, ability, health[kind], ("success", "failure"), seen=seen, secret=secret)
    health.being(treated=(*health.status.treated, treatment)).store(scene, patient)
    if helped:
        _heal(scene, patient, kind, points)


def _survival(state: State, who: Character) -> tuple[int, int]:
    sheet = sheet_of(state, who)
    return sheet.total(sheet.ability("Cheat Death")), Health.of(state, who)[Harm.WOUNDS]


def _survive_odds(view: View, who: Character) -> list[Odds]:
    return [chances("To survive", *_survival(view.state, who))]


@action("Test against death", by=By.REFEREE, rolls=True, odds=_survive_odds)
def survive(scene: Scene, who: Own) -> None:
    health = Health.of(scene.state, who)
    # Even that the test is made would tell a victim that the shot was set to kill.
    seen = _in_the_know(health, who)
    scene.write(seen, "title", f"{who.name} tests against death", ruling=DEATH.id)
    lives = contest(scene, *_survival(scene.state, who), ("survives", "dying"), seen=seen, secret=seen)
    health.facing(dying=not lives).store(scene, who)


@action("Decide a fate", by=By.REFEREE)
def fate(
    scene: Scene,
    who: Own,
    state: Annotated[
        str, Choice("Is now", {"up": "On their feet", "down": "Down, but alive", "dead": "Dead"})
    ],
) -> None:
    health = Health.of(scene.state, who)
    changed = health.facing().being(down=state != "up", dead=state == "dead")
    (changed.revealed() if state == "dead" else changed).store(scene, who)
    news = {"up": "is up", "down": "is down, but alive", "dead": "is dead"}[state]
    scene.tell(who.seen if changed.status != health.status else REFEREE, f"{who.name} {news}.")


@action("Tell them", by=By.REFEREE, name="reveal-damage")
def reveal(scene: Scene, who: Own) -> None:
    health = Health.of(scene.state, who).revealed()
    health.store(scene, who)
    scene.tell(
        who.known, f"{who.name} turns out to have {listed(amount(each, health[each]) for each in Harm)}."
    )


@action("Hurt or heal by hand", by=By.REFEREE)
def damage(
    scene: Scene,
    who: Own,
    points: Annotated[int, Number("Points", -99, 99, help="Below 0 heals.")],
    kind: HarmKind = Harm.WOUNDS,
    secret: Annotated[bool, Switch("Keep the kind from the victim")] = False,
) -> None:
    sheet = sheet_of(scene.state, who)
    if points > 0:
        injure(scene, who, sheet, kind, points, told=not secret)
    elif points and Health.of(scene.state, who)[kind]:
        _heal(scene, who, kind, -points)
    else:
        raise InputError("That would change nothing.")


ACTIONS = (wake, rest, treat, survive, fate, reveal, damage)
