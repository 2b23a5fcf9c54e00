"""What a character cost, item by item."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import Any

from rulewright.kit import Ruling, Rulings, counted
from rulewright.systems.tugs.rules import rulings as house
from rulewright.systems.tugs.rules.payment import Bill, Share, pay
from rulewright.systems.tugs.rules.profile import Profile
from rulewright.systems.tugs.rules.setting import Archetype, Purses
from rulewright.systems.tugs.rules.sheet import Rule
from rulewright.systems.tugs.rules.skills import CASCADE_PURCHASE, PURCHASE, Skill, hobby_start


@dataclass(frozen=True)
class Item:
    """One line of a receipt, with the points from each purse."""

    name: str
    working: str
    level: int | None = None
    common: int = 0
    free: int = 0
    hobby: int = 0

    @property
    def total(self) -> int:
        """The points from all purses."""
        return self.common + self.free + self.hobby


class Receipt:
    """What a character cost. Names that the setting does not have are left off it."""

    def __init__(self, profile: Profile, rulings: Rulings) -> None:
        self.profile = profile
        sheet, setting = profile.sheet, profile.setting
        self.percentage = rulings[house.SKILL_CAP]
        self.cap = profile.budget.free * self.percentage // 100
        self.least = (setting.archetypes.get(sheet.archetype) or Archetype()).least

        bought = [setting.skills[name] for name in sheet.skills if name in setting.skills]
        self._opened = {skill.cascade for skill in bought if skill.cascade}
        shares = pay(map(self._bill, bought), profile.budget.common)
        self.skills = {name: self._skill(setting.skills[name], share) for name, share in shares.items()}
        self.hobbies = list(self._hobbies())
        self.gifts = [
            Item(name, "gift", free=setting.gifts[name].points)
            for name in sorted(set(sheet.gifts).difference(profile.race.gifts))
            if name in setting.gifts
        ]
        self.drawbacks = [
            Item(name, "drawback", free=-setting.drawbacks[name].points)
            for name in sorted(set(sheet.drawbacks).difference(profile.race.drawbacks))
            if name in setting.drawbacks
        ]
        costs = [(it.common, it.free, it.hobby) for it in (*self.skills.values(), *self.hobbies, *self.gifts)]
        self.spent = Purses(*map(sum, zip(*costs, strict=True)))
        self.earned = -sum(item.free for item in self.drawbacks)
        self.budget = profile.budget._replace(free=profile.budget.free + self.earned)
        self.left = Purses(*(had - spent for had, spent in zip(self.budget, self.spent, strict=True)))

    @property
    def items(self) -> list[Item]:
        """Every line: skills, hobbies, gifts and drawbacks."""
        return [*self.skills.values(), *self.hobbies, *self.gifts, *self.drawbacks]

    @property
    def leaned_on(self) -> list[Ruling]:
        """The house rulings that affect this receipt."""
        skills = self.skills.values()
        bearing = {
            house.SKILL_CAP: any(item.common + item.free >= self.cap for item in skills),
            house.FRACTIONS: self.profile.rounded,
            house.HOBBY_LEVELS: self.spent.hobby,
            house.GIFT_PURSE: self.gifts or self.drawbacks,
            house.ARCHETYPE_SPEND: any(it.free < self.least.get(it.name, 0) <= it.total for it in skills),
        }
        return [ruling for ruling, bears in bearing.items() if bears]

    def next_cost(self, skill: Skill) -> int:
        """Return the cost of buying a skill or, if it is bought, of one more level."""
        if skill.name not in self.skills:
            return CASCADE_PURCHASE if skill.cascade in self._opened else PURCHASE
        attribute, (level, _) = self.profile.related(skill), self._split(skill)
        return skill.raising(attribute, level + 1) - skill.raising(attribute, level)

    def to_json(self) -> dict[str, Any]:
        """Return the receipt for a program."""
        return {
            "spent": self.spent._asdict(),
            "earned": self.earned,
            "left": self.left._asdict(),
            "skill_cap": self.cap,
            "receipt": [asdict(item) for item in self.items],
            "rulings": [ruling.id for ruling in self.leaned_on],
        }

    def _split(self, skill: Skill) -> tuple[int, int]:
        """Return the level that skill points buy, and how many more hobby points add."""
        sheet = self.profile.sheet
        hobby_levels = sheet.hobby_levels.get(skill.name, 0)
        return sheet.skills[skill.name] - hobby_levels, hobby_levels

    def _bill(self, skill: Skill) -> Bill:
        sheet, (level, hobby_levels) = self.profile.sheet, self._split(skill)
        least = 0 if sheet.waives(Rule.ARCHETYPE, skill.name) else self.least.get(skill.name, 0)
        return Bill(
            skill,
            raising=skill.raising(self.profile.related(skill), level),
            cap=None if sheet.waives(Rule.SKILL_CAP, skill.name) else self.cap,
            least=least - hobby_levels * skill.hobby_price,
        )

    def _skill(self, skill: Skill, share: Share) -> Item:
        attribute, (level, hobby_levels) = self.profile.related(skill), self._split(skill)
        start, limit = skill.start(attribute), skill.limit(attribute)
        steps = {
            "at 1": min(level, limit) - start,
            f"at 2, above {limit}": level - limit,
            f"at {skill.hobby_price} hobby points": hobby_levels,
        }
        cascade = f" ({skill.cascade} cascade)" if share.price == CASCADE_PURCHASE else ""
        working = [f"{share.price} to buy at {start}{cascade}"]
        working += [f"{counted(count, 'level')} {price}" for price, count in steps.items() if count > 0]
        hobby = hobby_levels * skill.hobby_price
        return Item(skill.name, " + ".join(working), level + hobby_levels, share.common, share.free, hobby)

    def _hobbies(self) -> Iterator[Item]:
        for name, hobby in sorted(self.profile.sheet.hobbies.items()):
            if attribute := self.profile.attributes.get(hobby.attribute):
                start = hobby_start(attribute)
                levels = max(0, hobby.level - start)
                more = f" + {counted(levels, 'level')} at 1" if levels else ""
                yield Item(name, f"{PURCHASE} to buy at {start}{more}", hobby.level, hobby=PURCHASE + levels)
