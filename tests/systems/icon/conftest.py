import pytest

from rulewright.testing import Evening


class Crew:
    """Ann plays Garvey and Bo plays Okoro. The referee has a Guard, whose sheet is on the table."""

    def __init__(self, guard="open", path=None, seed=0, **rulings):
        self.evening = Evening("icon", seed, path)
        self.referee, self.ann, self.bo = (
            self.evening.referee,
            self.evening.join("Ann"),
            self.evening.join("Bo"),
        )
        for name, value in rulings.items():
            self.referee("ruling", name=name, value=value)
        self.ann("add", example="Garvey")
        self.bo("add", example="Okoro")
        self.referee("add", example="Guard", role=guard)

    def courage(self, name="Garvey"):
        return self.referee.state["courage"][name]

    def wounds(self, name):
        return self.referee.state["wounds"][name]

    def sheet(self, name):
        return self.referee.view.subject(self.referee.view.character(name)).sheet

    @property
    def open(self):
        return self.referee.state["open_rolls"]

    @property
    def outcome(self):
        """The latest in the referee's log."""
        lines = (line for event in self.referee.events for line in event["lines"])
        return [line["outcome"] for line in lines if "outcome" in line][-1]

    def member(self, sitter, name):
        [member] = (it for roll in sitter.state["open_rolls"] for it in roll["members"] if it["who"] == name)
        return member


@pytest.fixture
def make_crew():
    return Crew


@pytest.fixture
def crew():
    return Crew()
