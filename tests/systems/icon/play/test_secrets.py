"""Twin evenings: they differ in a secret, and a player must be sent the same bytes after every command."""

import json

import pytest

from rulewright.errors import InputError
from rulewright.web.screen import Screen

QUESTIONS = (
    ("throw", {}),
    ("answer", {}),
    ("attack", {"who": "Garvey", "target": "Guard"}),
    ("oppose", {"who": "Garvey", "using": "Stealth", "against": "Guard", "against_using": "Alarms"}),
    ("combine", {"team": ["Garvey", "Guard"], "using": "Telepathy", "difficulty": 7}),
)


def sent(sitter):
    answers = []
    for do, fields in QUESTIONS:
        try:
            answers.append(sitter.odds(do, **fields))
        except InputError as error:
            answers.append(str(error))
    return json.dumps([sitter.events, sitter.state, Screen(sitter.table).panels(sitter.view), answers])


class Twins:
    def __init__(self, crews):
        self.crews, self.count = crews, 0

    def __call__(self, sender, do, **fields):
        """A field that is a tuple has one value for each evening."""
        self.count += 1
        for place, crew in enumerate(self.crews):
            given = {name: it[place] if isinstance(it, tuple) else it for name, it in fields.items()}
            getattr(crew, sender)(do, id=self.count, **given)
        first, second = (sent(crew.ann) for crew in self.crews)
        assert first == second

    @property
    def differ_for_the_referee(self):
        return self.crews[0].referee.story != self.crews[1].referee.story


@pytest.fixture
def twins(make_crew):
    twins = Twins([make_crew("seen"), make_crew("seen")])
    yield twins
    assert twins.differ_for_the_referee


def test_a_secret_difficulty_pauses_alike_whether_or_not_courage_could_help(twins):
    for dice, difficulties in (([2, 2, 1], (7, 10)), ([6, 6, 1], (3, 9)), ([2, 2, 2], (13, 40))):
        twins("referee", "ask", who="Garvey", using="Sensors", difficulty=difficulties, secret=True)
        twins("ann", "answer", dice=dice)
        member = twins.crews[0].member(twins.crews[0].ann, "Garvey")
        assert (member["least"], {it["odds"] for it in member["options"]}) == (None, {None})
        twins("ann", "courage", points=1)


def test_the_other_sides_courage_is_sealed_until_both_have_chosen(twins):
    twins("ann", "oppose", who="Garvey", using="Stealth", against="Okoro", against_using="Search")
    twins("ann", "throw", dice=[3, 3, 3])
    twins("bo", "throw", dice=[4, 4, 4, 4])
    twins("bo", "courage", points=(0, 4))
    for crew in twins.crews:
        crew.ann("courage", points=2)
    assert [crew.outcome for crew in twins.crews] == ["win", "lose"]


def test_a_secret_sheet_stays_secret_in_a_contest_and_a_fight(twins):
    guard = twins.crews[0].evening.table.system.sheets.example("guard")
    other = (
        guard.replace("Search 2", "Search 3")
        .replace("Dodge 1", "Dodge 2")
        .replace("armour = 1", "armour = 2")
    )
    twins("referee", "sheet", who="Guard", sheet=(guard, other))
    twins("ann", "oppose", who="Garvey", using="Stealth", against="Guard", against_using="Search")
    twins("referee", "throw", who="Guard", dice=[2, 3])
    twins("ann", "throw", dice=[5, 5, 5])
    twins("ann", "courage", points=1)
    twins("referee", "dodge", who="Guard", dice=[4, 3])
    twins("ann", "attack", who="Garvey", target="Guard", dice=[6, 6, 6])
    twins("ann", "courage", points=0)
    twins("ann", "roll-damage", dice=[2, 3])
    assert twins.crews[0].wounds("Guard") == "stunned"


def test_secret_team_numbers(twins):
    team = {"team": ["Garvey", "Okoro"], "using": "Power", "secret": True}
    twins("referee", "combine", difficulty=(12, 14), **team)
    twins("bo", "throw", dice=[5, 5, 5, 5])
    twins("ann", "throw", dice=[3, 3, 3])
    twins("referee", "close")
    twins("referee", "extend", total=(25, 30), tries=2, **team)
    for _ in range(2):
        twins("ann", "throw", dice=[4, 4, 4])
        twins("referee", "close", dice=[4, 4, 4, 4])
    assert twins.crews[0].outcome == "success"


def test_someone_hidden_takes_part_in_a_round_unnoticed(twins):
    twins("referee", "rounds")
    hider = twins.crews[1].referee
    hider("add", example="Sefa", name="Lurker")
    hider("declare", who="Lurker", using="Stealth", dice=[6, 6])
    hider("test", who="Lurker", using="Stealth", difficulty=5, dice=[1, 2])
    hider("courage", who="Lurker", points=2)
    twins("ann", "declare", who="Garvey", using="Dodge", dice=[2, 2, 2, 2])
    twins("ann", "act", who="Garvey", text="runs")
    twins("referee", "end-scene")
    twins("referee", "end-episode", experience=1)


def test_a_hidden_rival_or_attacker_goes_unnamed(twins):
    twins("referee", "add", example="Guard", name=("Lurker", "Shade"))
    twins(
        "referee",
        "oppose",
        who=("Lurker", "Shade"),
        using=("Stealth", "Dodge"),
        against="Garvey",
        against_using="Search",
    )
    twins("referee", "throw", who=("Lurker", "Shade"), dice=([2, 2], [1, 3]))
    twins("ann", "throw", dice=[5, 5, 5, 5])
    twins("ann", "courage", points=0)
    twins("referee", "attack", who=("Lurker", "Shade"), target="Garvey", damage=4, dice=[5, 5])
    twins("referee", "close")
    assert "Someone unseen attacks Garvey." in twins.crews[0].ann.story
