"""What each fighter means to do this turn, and the attacks that those intentions add up to."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from rulewright.chance import Dice, solve
from rulewright.errors import InputError
from rulewright.kit import CHARACTERS, Character, Odds, Rulings, Shelf, State
from rulewright.kit.names import in_order
from rulewright.systems.timelord.difference import beat_the_difference
from rulewright.systems.timelord.equipment import EMPTY, gun_key, option
from rulewright.systems.timelord.injuries import Harm, Health
from rulewright.systems.timelord.rulings import BROAD_BEAM, GROUP_FIRE, SAFE_COMBAT, VARIABLE_POWER
from rulewright.systems.timelord.sheet import SHEETS, Device, Item, Kind, Sheet, sheet_of
from rulewright.systems.timelord.strike import TONES, Blow, Outcome, Terms, strike, total


class Stance(StrEnum):
    ATTACK = "attack"
    DODGE = "dodge"
    OTHER = "other"


GLOOM = {"clear": 0, "fog": 1, "moonlight": 1, "night": 2}


@dataclass(frozen=True)
class Declaration:
    stance: Stance
    move: int = 0
    target: str = ""
    weapon: str = ""
    range: int = 0
    stun: bool = False
    power: int | None = None
    secret: bool = False
    """The victim is not told whether it is stun or kill."""
    group: bool = False
    behind: bool = False
    modifiers: Terms = ()


DECLARATIONS = Shelf("declarations", Declaration)


@dataclass(frozen=True)
class Fighter:
    who: Character
    sheet: Sheet
    declared: Declaration

    @cached_property
    def weapon(self) -> Item:
        return self.sheet.weapon(self.declared.weapon)

    @cached_property
    def ability(self) -> Terms:
        skill = self.weapon.skill
        control = ("Control", self.sheet.value("Control"))
        return control, (skill, self.sheet.value(skill)), ("movement", -self.declared.move)

    @property
    def closing(self) -> bool:
        """Whether there is a blow only if the move succeeds."""
        return self.declared.range > 0 and not self.weapon.ranged

    def moves(self, dice: Dice) -> bool:
        return beat_the_difference(dice, self.sheet.total(self.sheet.ability("Running")), self.declared.move)

    def harm(self, rulings: Rulings) -> tuple[Harm, int]:
        """What the weapon deals as it is set. It refuses a setting that the rulings do not allow."""
        weapon, declared, safe = self.weapon, self.declared, rulings[SAFE_COMBAT]
        variable = option(rulings, VARIABLE_POWER) and weapon.kind is Kind.BLASTER
        if variable and weapon.puzzle and (declared.stun or declared.power not in (None, weapon.wounds)):
            raise InputError(f"The {weapon.name} stays on full kill until {self.who.name} understands it.")
        if declared.power is not None and not (variable and declared.power <= weapon.wounds):
            reason = f"goes up to {weapon.wounds}" if variable else "needs a blaster, and variable power on"
            raise InputError(f"The power setting {reason}.")
        if not declared.stun:
            return Harm.WOUNDS, declared.power or weapon.wounds
        if safe and weapon.kind in (Kind.NATURAL, Kind.BLUNT, Kind.BLASTER):
            return Harm.SHOCK, declared.power or weapon.wounds
        if not safe and weapon.stun:
            return Harm.WOUNDS, weapon.stun
        raise InputError(f"The {weapon.name} cannot stun{'' if safe else ' without safe combat'}.")

    def check(self, state: State, rulings: Rulings) -> None:
        self.harm(rulings)
        if state.get(EMPTY, gun_key(self.who, self.weapon)):
            raise InputError(f"The {self.weapon.name} is empty.")
        if self.declared.group and not self.weapon.ranged:
            raise InputError(f"Group fire needs a ranged weapon, and the {self.weapon.name} is not one.")


@dataclass(frozen=True)
class Attack:
    """One blow, or one shot from a whole group."""

    fighters: tuple[Fighter, ...]
    """The best comes first."""
    target: Character
    victim: Sheet
    dodging: bool

    @property
    def lead(self) -> Fighter:
        return self.fighters[0]

    @property
    def watch(self) -> Item | None:
        """The watch that would stop this, if it is a bullet from the front."""
        if self.lead.weapon.kind is not Kind.FIREARM or self.lead.declared.behind:
            return None
        return next((item for item in self.victim.equipment if item.device is Device.WATCH), None)

    def blow(self, rulings: Rulings) -> Blow:
        lead, victim = self.lead, self.victim
        broad = option(rulings, BROAD_BEAM) and lead.weapon.kind is Kind.BLASTER and lead.declared.stun
        return Blow(
            ability=(*lead.ability, ("group fire", rulings[GROUP_FIRE] * (len(self.fighters) - 1))),
            difficulty=(
                ("Size", victim.value("Size")),
                ("range", lead.declared.range if lead.weapon.ranged else 0),
                ("dodging", victim.value("Control") if self.dodging else 0),
                ("broad beam", -broad),
                *lead.declared.modifiers,
            ),
            damage=lead.harm(rulings)[1],
            armour=victim.armour,
            strength=victim.value("Strength"),
            stopped=self.watch is not None,
        )

    def odds(self, label: str, rulings: Rulings) -> Odds:
        blow, lead = self.blow(rulings), self.lead

        def attempt(dice: Dice) -> Outcome:
            return Outcome.MISS if lead.closing and not lead.moves(dice) else strike(dice, rulings, blow)

        return Odds.of(label, solve(attempt), TONES)


def fighters(state: State, declared: Mapping[str, Declaration]) -> list[Fighter]:
    """Those who have declared and can still act, by name."""
    characters = state.all(CHARACTERS)
    found = (characters[key] for key in declared)
    able = sorted(
        (who for who in found if not Health.of(state, who).status.down), key=lambda who: in_order(who.name)
    )
    return [Fighter(who, sheet_of(state, who), declared[who.id]) for who in able]


def attacks(state: State, everyone: list[Fighter]) -> Iterator[Attack]:
    """An attack on someone who has left the table, or whose sheet is out of sight, is not among them."""
    dodgers = {each.who.id for each in everyone if each.declared.stance is Stance.DODGE}
    volleys: dict[tuple[str, str], list[Fighter]] = {}
    for fighter in everyone:
        if fighter.declared.stance is Stance.ATTACK:
            key = (fighter.declared.target, "" if fighter.declared.group else fighter.who.id)
            volleys.setdefault(key, []).append(fighter)
    for (target_id, _), shooters in volleys.items():
        target, victim = state.get(CHARACTERS, target_id), state.get(SHEETS, target_id)
        if target and victim:
            best_first = sorted(shooters, key=lambda each: -total(each.ability))
            yield Attack(tuple(best_first), target, victim, target_id in dodgers)
