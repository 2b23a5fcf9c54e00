"""What each fighter means to do this turn, and the attacks that those intentions add up to."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from rulewright import InputError
from rulewright.chance import Dice, Drawable
from rulewright.kit import Chance, Character, Rulings, solved
from rulewright.systems.timelord.rules.blasters import option
from rulewright.systems.timelord.rules.checks import beat_the_difference
from rulewright.systems.timelord.rules.combat import TONES, Blow, Outcome, Terms, strike, total
from rulewright.systems.timelord.rules.health import Harm
from rulewright.systems.timelord.rules.rulings import BROAD_BEAM, GROUP_FIRE, SAFE_COMBAT, VARIABLE_POWER
from rulewright.systems.timelord.rules.sheet import Item, Kind, Sheet


class Stance(StrEnum):
    """What a fighter does in a turn."""

    ATTACK = "attack"
    DODGE = "dodge"
    OTHER = "other"


GLOOM = {"clear": 0, "fog": 1, "moonlight": 1, "night": 2}


@dataclass(frozen=True)
class Declaration:
    """What one fighter means to do this turn."""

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
    real_dice: bool = False
    """Whoever declared it rolls their own dice, and the referee asks for the faces."""
    to: str = ""
    """The area that the move heads for, if it is not the target's."""
    measured: bool = False
    """Whether the range is the plan's, and so follows the figures until the turn is resolved."""
    light: str = "clear"
    sight: bool = False

    def at_range(self, range: int, *, ranged: bool) -> "Declaration":
        """Return it at a range, with what that makes of the light, a sight and the move to close."""
        areas = range if ranged else 0
        kept = [term for term in self.modifiers if term[0] not in (self.light, "sight")]
        terms = (*kept, (self.light, GLOOM[self.light] * areas), ("sight", -(areas // 2) * self.sight))
        own_move = 0 if self.move == self.range else self.move
        move = self.move if ranged else max(own_move, range)
        return replace(self, range=range, move=move, modifiers=tuple(term for term in terms if term[1]))


@dataclass(frozen=True)
class Fighter:
    """A character who has declared."""

    who: Character
    sheet: Sheet
    declared: Declaration

    @property
    def weapon(self) -> Item:
        """The weapon that was declared."""
        return self.sheet.weapon(self.declared.weapon)

    @property
    def ability(self) -> Terms:
        """The parts of the ability to hit."""
        skill = self.weapon.skill
        control = ("Control", self.sheet.value("Control"))
        return control, (skill, self.sheet.value(skill)), ("movement", -self.declared.move)

    @property
    def closing(self) -> bool:
        """Whether there is a blow only if the move succeeds."""
        return self.declared.range > 0 and not self.weapon.ranged

    @property
    def movement(self) -> tuple[int, int]:
        """The ability and difficulty of the move."""
        return self.sheet.total(self.sheet.ability("Running")), self.declared.move

    def harm(self, rulings: Rulings) -> tuple[Harm, int]:
        """Return what the weapon deals as it is set, or refuse a setting that the rulings do not allow."""
        weapon, declared, safe = self.weapon, self.declared, rulings[SAFE_COMBAT]
        variable = option(rulings, VARIABLE_POWER) and weapon.kind is Kind.BLASTER
        if variable and weapon.puzzle and (declared.stun or declared.power not in (None, weapon.wounds)):
            raise InputError(f"The {weapon.name} stays on full kill until {self.who.name} understands it.")
        if declared.power is not None and not (variable and declared.power <= weapon.wounds):
            reason = f"goes up to {weapon.wounds}" if variable else "needs a blaster, and variable power on"
            raise InputError(f"The power setting {reason}.")
        if not declared.stun:
            return Harm.WOUNDS, declared.power or weapon.wounds
        if not can_stun(rulings, weapon):
            raise InputError(f"The {weapon.name} cannot stun{'' if safe else ' without safe combat'}.")
        return (Harm.SHOCK, declared.power or weapon.wounds) if safe else (Harm.WOUNDS, weapon.stun)


def can_stun(rulings: Rulings, weapon: Item) -> bool:
    """Return whether a weapon has a way to spare its victim."""
    if rulings[SAFE_COMBAT]:
        return weapon.kind in (Kind.NATURAL, Kind.BLUNT, Kind.BLASTER)
    return weapon.stun > 0


class Swing(NamedTuple):
    """An attack cut down to the numbers that decide it, so that like attacks share their odds."""

    blow: Blow
    approach: tuple[int, int] | None
    """The ability and difficulty of a move that must succeed first."""
    bullet: bool
    """Whether a bullet-proof watch would stop it."""

    def against(self, watches: int) -> Blow:
        """Return the blow at someone who has this many watches left."""
        return replace(self.blow, stopped=True) if self.bullet and watches else self.blow

    def smashes_a_watch(self, watches: int, outcome: Outcome) -> bool:
        """Return whether this outcome costs the target a watch, which then stops no later bullet."""
        return self.bullet and watches > 0 and outcome is Outcome.DEFLECTED


def attempt(dice: Dice, rulings: Rulings, swing: Swing, watches: int) -> Outcome:
    """Close with the target if need be, and strike."""
    if swing.approach and not beat_the_difference(dice, *swing.approach):
        return Outcome.MISS
    return strike(dice, rulings, swing.against(watches))


def _watches_at_first(dice: Dice, count: int) -> int:
    return count


def _watches_after(dice: Dice, rulings: Rulings, swing: Swing, before: Drawable[int]) -> int:
    watches = dice.draw(before)
    return watches - swing.smashes_a_watch(watches, attempt(dice, rulings, swing, watches))


def _attempt_in_turn(dice: Dice, rulings: Rulings, swing: Swing, watches: Drawable[int]) -> Outcome:
    return attempt(dice, rulings, swing, dice.draw(watches))


@dataclass(frozen=True)
class Attack:
    """One blow, or one shot from a whole group."""

    rulings: Rulings
    fighters: tuple[Fighter, ...]
    """The best comes first."""
    target: Character
    victim: Sheet
    dodging: bool
    watches: Drawable[int]
    """The odds of how many watches the target has left. Nothing else carries over from an earlier attack."""

    @property
    def lead(self) -> Fighter:
        """The fighter whose weapon and ability count."""
        return self.fighters[0]

    @cached_property
    def harm(self) -> tuple[Harm, int]:
        """The kind and amount of damage that it deals."""
        return self.lead.harm(self.rulings)

    @cached_property
    def swing(self) -> Swing:
        """Its numbers."""
        lead, victim, rulings = self.lead, self.victim, self.rulings
        weapon, declared = lead.weapon, lead.declared
        broad = declared.stun and weapon.kind is Kind.BLASTER and option(rulings, BROAD_BEAM)
        blow = Blow(
            ability=(*lead.ability, ("group fire", rulings[GROUP_FIRE] * (len(self.fighters) - 1))),
            difficulty=(
                ("Size", victim.value("Size")),
                ("range", declared.range if weapon.ranged else 0),
                ("dodging", victim.value("Control") if self.dodging else 0),
                ("broad beam", -broad),
                *declared.modifiers,
            ),
            damage=self.harm[1],
            armour=victim.armour,
            strength=victim.value("Strength"),
        )
        bullet = weapon.kind is Kind.FIREARM and not declared.behind
        return Swing(blow, lead.movement if lead.closing else None, bullet)

    def chance(self, label: str) -> Chance[Outcome]:
        """Return the whole attack, allowing for those that come before it in the turn."""
        return Chance(label, TONES, _attempt_in_turn, (self.rulings, self.swing, self.watches))

    @cached_property
    def solved(self) -> list[Drawable[Outcome]]:
        """Its outcomes for a forecast to draw once any move has succeeded, by the target's watches."""
        counts = range(len(self.victim.watches) + 1)
        return [solved(strike, self.rulings, self.swing.against(watches)) for watches in counts]


def attacks(
    rulings: Rulings, fighters: Iterable[Fighter], targets: Mapping[str, tuple[Character, Sheet]]
) -> Iterator[Attack]:
    """Yield the turn's attacks on these targets, in the order of the fighters."""
    dodgers = set()
    volleys: dict[tuple[str, str, bool], list[Fighter]] = {}
    for fighter in fighters:
        declared = fighter.declared
        if declared.stance is Stance.DODGE:
            dodgers.add(fighter.who.id)
        elif declared.stance is Stance.ATTACK and declared.target in targets:
            volley = (declared.target, "" if declared.group else fighter.who.id, declared.stun)
            volleys.setdefault(volley, []).append(fighter)
    watches: dict[str, Drawable[int]] = {}
    for (key, *_), shooters in volleys.items():
        target, victim = targets[key]
        if len(shooters) > 1:
            shooters.sort(key=lambda each: -total(each.ability))
        left = watches.get(key) or solved(_watches_at_first, len(victim.watches))
        attack = Attack(rulings, tuple(shooters), target, victim, key in dodgers, left)
        if victim.watches and attack.swing.bullet:
            watches[key] = solved(_watches_after, rulings, attack.swing, left)
        yield attack
