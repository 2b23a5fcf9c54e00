"""A whole evening by moves alone: two fights, with healing and experience between them."""

from random import Random

from support.timelord import labels, outcomes

from rulewright.testing import Evening

PARTY = ("Jamie", "Bronagh", "Noor")


def make(sitter, who, *actions):
    """Make the first move that is one of these actions, and return whether there was one."""
    found = [
        move["label"] for move in sitter.moves(who) if not move["needs"] and move["command"]["do"] in actions
    ]
    if found:
        sitter.move(found[0], who)
    return bool(found)


def fight(referee, ann, foes):
    """Have everyone attack until a side has won, and return the outcome."""
    random = Random(0)
    for turn in range(1, 30):
        assert (ann.state["turn"], referee.state["declarations"]) == (turn, {})
        for sitter, side in ((ann, PARTY), (referee, foes)):
            for who in side:
                if attacks := labels(sitter, who, "attack"):
                    sitter.move(random.choice([it for it in attacks if "Fist" not in it]), who)
        referee.move("Resolve the turn")
        if result := ann.state["last_fight"]:
            assert outcomes(ann.events[-1])[-1] == result
        for who in (*PARTY, *foes):
            while make(referee, who, "survive", "fate"):
                pass
        if ann.state["last_fight"]:
            return ann.state["last_fight"]
    raise AssertionError("No one won.")


def wounds(sitter):
    return sum(sitter.state["health"][who]["wounds"] for who in PARTY)


def test_two_fights_with_healing_and_experience_between():
    evening = Evening("timelord", seed=6)
    referee, ann = evening.referee, evening.join("Ann")
    for name in PARTY:
        ann("add", example=name)
    referee("add", example="Halberdier", role="seen", count=3)
    assert fight(referee, ann, ["Halberdier 1", "Halberdier 2", "Halberdier 3"]) == "party_wins"

    hurt = wounds(ann)
    assert make(ann, "Bronagh", "treat")
    assert wounds(ann) < hurt
    for _ in range(hurt):
        referee.move("Let a day pass")
    for who in PARTY:
        make(ann, who, "wake")
    assert not any(ann.state["health"][who]["down"] or wounds(ann) for who in PARTY)
    for _ in range(7):
        referee.move("End the adventure")
    ann.move("Learn Edged Weapons 2", "Noor")
    assert ann.view.subject(ann.view.character("Noor")).sheet.value("Edged Weapons") == 2

    referee("add", example="Rustmaw", role="open")
    assert fight(referee, ann, ["Rustmaw"]) == "party_wins"
    assert ann.state["turn"] == 1
