"""Combat, healing and experience. BEST beats any difference that can be beaten, and WORST none."""

from fractions import Fraction

import pytest
from support.cli import run_json

from rulewright.errors import InputError, NotAllowed
from rulewright.testing import Evening
from rulewright.web.screen import Screen

BEST, WORST = [6, 1], [1, 1]
DALEK = "Dalek\nStrength: 6\nControl: 4\nSize: 2\nEquipment: Dalek gun (ranged weapon, Wounds 8, stun 4)"


class Party:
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


@pytest.fixture
def party():
    return Party()


@pytest.mark.parametrize(
    ("flags", "outcomes"),
    [
        ("--ability 6 --size 2 --wounds 4 --strength 2 --armour 5", {"down": "5/9", "deflected": "4/9"}),
        ("--ability 4 --size 3 --wounds 6 --strength 3 --range 1", {"down": "5/6", "miss": "1/6"}),
        (
            "--ability 4 --size 3 --wounds 6 --strength 3 --range 1 --dodge 4",
            {"down": "1/18", "miss": "17/18"},
        ),
        ("--ability 6 --size 2 --wounds fist --strength 3", {"down": "5/9", "hurt": "4/9"}),
        ("--ability 6 --size 2 --wounds 3 --strength 3 --ruling felling=never", {"hurt": "1"}),
    ],
)
def test_attack_odds(flags, outcomes):
    assert run_json(f"timelord attack {flags} --odds")["outcomes"] == outcomes


def test_switchbacks_fight_has_the_books_differences(party):
    assert party.chance("Jamie", "Drekkar") == "5/9"
    assert [party.chance("Drekkar", who, range=1) for who in ("Jamie", "Tegan")] == ["5/9", "5/6"]
    # In section 16 the book calls the difference 3 for both, but its own sum makes it 2 for Tegan.
    assert [party.chance("Drekkar", who, range=2, move=1) for who in ("Jamie", "Tegan")] == ["1/6", "1/3"]
    party.ann("declare", who=["Jamie", "Tegan"], stance="dodge")
    assert [party.chance("Drekkar", who, range=1) for who in ("Jamie", "Tegan")] == ["0", "1/18"]


def test_circumstances(party):
    assert party.chance("Drekkar", "Tegan", range=2, light="night") == "0"
    assert party.chance("Drekkar", "Tegan", range=3, sight=True) == "5/9"
    assert party.chance("Drekkar", "Tegan", range=1, surprised=True, handicap="blind") == "5/9"


def test_a_double_knockout_and_one_undo(party):
    party.ann("declare", who="Tegan", target="Jamie", weapon="fist", stun=True)
    party.ann("declare", who="Jamie", target="Tegan", weapon="fist", stun=True)
    before = party.referee.state
    party.referee("resolve", dice=BEST * 3)
    assert [(party.health(who)["down"], party.damage(who)) for who in ("Tegan", "Jamie")] == [
        (True, (0, 2))
    ] * 2
    with pytest.raises(InputError, match="is down"):
        party.ann("declare", who="Tegan", stance="dodge")
    party.referee("undo")
    assert party.referee.state == before


def test_armour_is_all_or_nothing(party):
    party.attack("Jamie", "Drekkar", [1, 2])
    assert party.damage("Drekkar") == (0, 0)
    party.attack("Jamie", "Drekkar", [1, 3])
    assert (party.damage("Drekkar"), party.health("Drekkar")["down"]) == ((4, 0), True)


def test_a_charge_that_falls_short_strikes_no_blow(party):
    assert Fraction(party.chance("Jamie", "Drekkar", range=5)) == Fraction(5, 9) ** 3
    party.attack("Jamie", "Drekkar", WORST, range=5)
    assert party.ann.last[-1] == "Jamie falls short of moving 5."


def test_group_fire_is_one_better_shot(party):
    party.referee("add", example="Drekkar", role="open", count=3)
    group = ["Drekkar 1", "Drekkar 2", "Drekkar 3"]
    party.ann("declare", who="Jamie", stance="dodge")
    assert party.chance(group, "Jamie", range=1, group=True) == "1/6"
    party.attack(group, "Jamie", BEST, range=1, group=True)
    assert party.damage("Jamie") == (6, 0)


def test_a_player_has_no_odds_against_numbers_that_are_not_shown():
    party = Party("seen")
    with pytest.raises(InputError, match="has not shown"):
        party.ann.odds("declare", who="Jamie", target="Drekkar")
    party.referee("declare", who="Drekkar", stance="dodge")
    assert party.ann.state["declarations"] == {}


@pytest.mark.parametrize(
    ("safe", "stun", "damage"), [(True, False, (8, 0)), (True, True, (0, 8)), (False, True, (4, 0))]
)
def test_the_dalek_gun(safe, stun, damage):
    party = Party(safe_combat=safe)
    party.referee("add", sheet=DALEK, role="open")
    party.attack("Dalek", "Tegan", None, stun=stun)
    assert party.damage("Tegan") == damage


def test_an_edged_weapon_cannot_stun_and_the_party_keeps_no_secrets(party):
    with pytest.raises(InputError, match="dirk cannot stun"):
        party.ann("declare", who="Jamie", target="Drekkar", stun=True)
    with pytest.raises(NotAllowed):
        party.ann("declare", who="Jamie", target="Drekkar", secret=True)


def test_broad_beam():
    assert Party(broad_beam=True).chance("Drekkar", "Jamie", range=1, stun=True) == "5/6"
    assert Party().chance("Drekkar", "Jamie", range=1, stun=True) == "5/9"


def test_a_found_blaster_stays_on_full_kill_until_understood():
    party = Party(variable_power=True)
    party.referee("give", who="Tegan", item="Dalek gun (blaster, Wounds 8)", found=8)
    with pytest.raises(InputError, match="stays on full kill"):
        party.ann("declare", who="Tegan", target="Jamie", stun=True)
    assert (
        party.ann.odds("understand", who="Tegan", item="dalek gun")["To understand it"]["success"] == "1/18"
    )
    party.ann("understand", who="Tegan", item="dalek gun", dice=BEST)
    with pytest.raises(InputError, match="goes up to 8"):
        party.ann("declare", who="Tegan", target="Jamie", power=9)
    party.attack("Tegan", "Jamie", WORST, stun=True, power=1)
    assert party.damage("Jamie") == (0, 1)


def test_a_blaster_of_rating_10_is_safe_for_five_shots_and_its_bearer_is_not_told():
    party = Party(charge=True)
    party.referee("give", who="Jamie", item="blaster (Wounds 6)", charge=10)
    for shot in range(1, 7):
        party.attack("Jamie", "Drekkar", BEST if shot == 6 else None, range=20)
        assert ("Jamie’s blaster is empty." in party.ann.story) == (shot == 6)
    assert "Difficulty 10 − ability 6 is a difference of 4" in " ".join(party.referee.last)
    assert "charge 10" not in " ".join(party.ann.story)
    with pytest.raises(InputError, match="is empty"):
        party.ann("declare", who="Jamie", target="Drekkar")


def test_an_infallible_firearm_starts_each_adventure_full():
    party = Party(charge=True)
    party.referee("give", who="Jamie", item="infallible firearm (Wounds 5)", charge=1)
    party.attack("Jamie", "Drekkar", BEST, range=20)
    assert "empty" in party.ann.last[-1]
    party.referee("end-adventure")
    assert party.chance("Jamie", "Drekkar") == "5/6"


def test_the_watch_stops_one_bullet_from_the_front(party):
    party.referee("give", who="Tegan", item="bullet-proof watch")
    party.referee(
        "add", sheet="Thug\nControl: 9\nEquipment: revolver (firearm, Wounds 4)", role="open", count=2
    )
    assert [party.chance("Thug 1", "Tegan", behind=behind) for behind in (False, True)] == ["0", "1"]
    party.attack(["Thug 1", "Thug 2"], "Tegan", None)
    assert (party.damage("Tegan"), len(party.sheet("Tegan").equipment)) == ((4, 0), 1)


def test_4_shock_resting_at_strength_3(party):
    party.referee("damage", who="Tegan", points=4, kind="shock")
    party.referee("damage", who="Tegan", points=4)
    assert party.health("Tegan")["label"] == "Seriously wounded"
    party.referee("rest", turns=1)
    assert party.damage("Tegan") == (4, 1)
    party.referee("rest", days=1)
    assert (party.damage("Tegan"), party.health("Tegan")["label"]) == ((3, 0), "Lightly wounded")


def test_first_aid_works_once_on_each_kind_and_excess_is_lost(party):
    party.referee("set-ability", who="Tegan", ability="first aid", value=3)
    party.referee("damage", who="Jamie", points=1, kind="shock")
    party.referee("damage", who="Jamie", points=5)
    party.ann("treat", who="Tegan", patient="Jamie", kind="shock")
    assert party.damage("Jamie") == (5, 0)
    party.ann("treat", who="Tegan", patient="Jamie", kind="wounds")
    assert party.damage("Jamie") == (2, 0)
    for healer, message in (("Tegan", "already had First Aid"), ("Jamie", "has no First Aid")):
        with pytest.raises(InputError, match=message):
            party.ann("treat", who=healer, patient="Jamie", kind="wounds")


def test_waking_counts_shock_and_waits_for_time_to_pass(party):
    party.attack("Drekkar", "Jamie", BEST, stun=True)
    assert party.ann.odds("wake", who="Jamie")["To wake"]["success"] == "5/9"
    party.ann("wake", who="Jamie", dice=WORST)
    with pytest.raises(InputError, match="Wait until time passes"):
        party.ann("wake", who="Jamie")
    party.referee("rest", turns=1)
    party.ann("wake", who="Jamie")
    assert not party.health("Jamie")["down"]


def test_only_wounds_kill_and_the_referee_confirms_it(party):
    party.referee("damage", who="Tegan", points=20, kind="shock")
    party.referee("damage", who="Tegan", points=6)
    assert "against death" not in " ".join(party.referee.story)
    party.referee("damage", who="Tegan", points=1)
    assert "must test against death" in party.referee.last[-1]
    assert party.referee.odds("survive", who="Tegan")["To survive"]["success"] == "1/3"
    party.referee("survive", who="Tegan", dice=WORST)
    assert not party.health("Tegan")["dead"]
    party.referee("fate", who="Tegan", state="dead")
    assert party.ann.state["health"]["Tegan"]["dead"]


@pytest.mark.parametrize("role", ["open", "seen", "hidden"])
def test_nothing_tells_a_victim_stun_from_kill_until_the_referee_does(role):
    def seen_by_ann(party):
        try:
            odds = party.ann.odds("treat", who="Tegan", patient="Tegan", kind="shock")
        except InputError as error:
            odds = str(error)
        panels = Screen(party.evening.table, None).panels(party.ann.view)
        return party.ann.events, party.ann.state, panels, odds

    twins = [Party(role, broad_beam=True, charge=True) for _ in range(2)]
    for party, stun, charge in zip(twins, (True, False), (19, 20), strict=True):
        party.referee("recharge", who="Drekkar", item="blaster", charge=charge)
        party.referee("damage", who="Tegan", points=2, kind="shock")
        party.referee("damage", who="Tegan", points=2)
        party.referee("declare", who="Drekkar", target="Tegan", stun=stun, secret=True, range=1)
        party.referee("resolve", dice=BEST * (1 if role == "hidden" else 3))
    twins[1].referee("survive", id="secret", who="Tegan", dice=BEST)
    assert twins[0].ann.state["health"]["Tegan"]["unknown"] == 6
    for number, (seat, do, fields) in enumerate(
        [
            ("referee", "rest", {"turns": 2}),
            ("referee", "rest", {"days": 3}),
            ("ann", "wake", {"who": "Tegan", "dice": BEST}),
            ("ann", "treat", {"who": "Tegan", "patient": "Tegan", "kind": "wounds", "dice": BEST}),
        ]
    ):
        assert seen_by_ann(twins[0]) == seen_by_ann(twins[1])
        for party in twins:
            getattr(party, seat)(do, id=number, **fields)
    assert seen_by_ann(twins[0]) == seen_by_ann(twins[1])
    for party in twins:
        party.referee("reveal-damage", who="Tegan")
    assert [party.ann.state["health"]["Tegan"]["wounds"] for party in twins] == [0, 4]


def test_who_in_the_party_can_do_this(party):
    odds = party.ann.odds("test", using="tardis", difficulty=6, compare=True)
    assert [(name, each["success"]) for name, each in odds.items()] == [("Tegan", "5/9"), ("Jamie", "1/6")]


def test_patricks_three_rolls(party):
    party.ann("add", sheet="Patrick\nKnowledge: 4")
    for value, (adventures, difficulty) in enumerate([(1, 5), (3, 7), (5, 9)], 1):
        for count in range(adventures):
            with pytest.raises(InputError, match=f"difficulty {difficulty}.*count stays at {count}"):
                party.ann("learn", who="Patrick", ability="Cybernetics")
            party.referee("end-adventure")
        odds = party.ann.odds("learn", who="Patrick", ability="Cybernetics")
        assert [each["success"] for each in odds.values()] == ["1/18", "1/6", "1/3", "5/9", "5/6", "1"]
        flags = f"--total {4 + value} --adventures {adventures} --successes {value - 1}"
        assert run_json(f"timelord experience {flags} --odds")["outcomes"]["success"] == "1/18"
        party.ann("learn", who="Patrick", ability="Cybernetics", dice=BEST)
        assert party.sheet("Patrick").value("Cybernetics") == value


def test_a_failed_roll_resets_the_count_and_is_logged(party):
    party.referee("end-adventure")
    for ability, message in (("Strength", "only special ones"), ("Con", "needs 2 more adventures")):
        with pytest.raises(InputError, match=message):
            party.ann("learn", who="Jamie", ability=ability, unrelated=3)
    party.ann("learn", who="Jamie", ability="Con", dice=WORST)
    sheet = party.sheet("Jamie")
    assert (sheet.adventures, sheet.value("Con"), sheet.lessons[0].success) == (0, 0, False)


def test_what_experience_gave_costs_no_token(party):
    party.ann("add", example="Simone")
    party.referee("end-adventure")
    with pytest.raises(InputError, match="cannot pass Strength 2"):
        party.ann("learn", who="Simone", ability="Cheat Death")
    party.ann("learn", who="Simone", ability="Con", dice=BEST)
    party.ann("sheet", who="Simone", sheet=party.evening.table.system.sheets.write(party.sheet("Simone")))
    assert party.sheet("Simone").value("Con") == 1
