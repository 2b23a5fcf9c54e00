import pytest

from rulewright.testing import Evening


@pytest.fixture
def evening():
    evening = Evening("tucs")
    evening.referee("add", name="Bolog", role="party")
    return evening


@pytest.fixture
def referee(evening):
    return evening.referee


class Fight:
    """Ann's Bolog, Sigrid and Maud against two orcs, all with their cards."""

    def __init__(self):
        self.evening = Evening("tucs")
        self.referee, self.ann = self.evening.referee, self.evening.join("Ann")
        for name in ("Bolog", "Sigrid", "Maud"):
            self.referee("add", example=name, role="party")
        self.referee("add", example="Orc", role="seen", count=2)
        self.ann("claim", who="Bolog")

    def ready(self, who, action=None, target=(), due=None):
        """Put an action on the time line with no roll: due now, unless it is given a TU."""
        due = self.referee.state["now"] if due is None else due
        self.referee("declare", who=who, action=action, target=list(target), due=due)

    def do(self, who, action, target, dice, **fields):
        self.ready(who, action, target)
        self.referee("act", who=who, again=False, dice=dice, **fields)

    def __getitem__(self, name):
        return next(each for each in self.referee.state["combatants"] if each["who"] == name)

    @property
    def dues(self):
        return {entry["who"]: entry["due"] for entry in self.referee.state["queue"]}


@pytest.fixture
def fight():
    return Fight()
