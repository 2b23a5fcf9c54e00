"""A TIME LORD table for tests. BEST beats any difference that can be beaten, and WORST none."""

from rulewright.kit import Origin, Rulings
from rulewright.systems.timelord import SYSTEM
from rulewright.testing import Evening

BEST, WORST = [6, 1], [1, 1]
GUNMAN = "Gunman\nStrength: 3\nControl: 4\nSize: 3\nEquipment: revolver (firearm, Wounds 4)"


class Party:
    """Ann's Tegan and Jamie, and a Drekkar."""

    def __init__(self, role="open", **rulings):
        self.evening = Evening("timelord")
        self.referee, self.ann = self.evening.referee, self.evening.join("Ann")
        for name, value in rulings.items():
            self.referee("ruling", name=name, value=value)
        for example in ("Tegan", "Jamie"):
            self.ann("add", example=example)
        self.referee("add", example="Drekkar", role=role)

    def health(self, name):
        return self.referee.state["health"][name]

    def damage(self, name):
        return self.health(name)["wounds"], self.health(name)["shock"]

    def sheet(self, name):
        return self.referee.view.subject(self.referee.view.character(name)).sheet

    def attack(self, who, target, dice, **fields):
        self.referee("declare", who=who, target=target, **fields)
        self.referee("resolve", dice=dice)

    def chance(self, who, target, **fields):
        first, *_ = self.referee.odds("declare", who=who, target=target, **fields).values()
        return first["success"]


def example(name):
    return SYSTEM.sheets.read(SYSTEM.sheets.example(name), Origin(Rulings()))[0]


def labels(sitter, who=None, kind=None):
    return [move["label"] for move in sitter.moves(who) if kind in (None, move["kind"])]


def dice_in(event):
    return sum(len(line["pieces"]) for line in event["lines"] if line["kind"] == "dice")


def outcomes(event):
    return [line["outcome"] for line in event["lines"] if line["kind"] == "outcome"]


def whole_turn(fight, dice):
    """Return a forecast's fight at the end of its next turn."""
    after = fight.step(dice)
    while after.length == fight.length:
        after = after.step(dice)
    return after
