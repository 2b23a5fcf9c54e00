"""Two fights, with healing and an award between, by moves alone."""

from rulewright.testing import Evening


def make(sitter, who, do):
    """Make the first move of an action, if one is on offer."""
    labels = [move["label"] for move in sitter.moves(who) if move["command"]["do"] == do]
    if labels:
        sitter.move(labels[0], who)
    return bool(labels)


def fight(referee, players):
    """Play a fight to its end, and return how it began and the number of blows that players answered."""
    referee.move("Start a fight")
    start, defences = referee.state, 0
    for _ in range(100):
        state = referee.state
        if state["victory"]:
            break
        who = state["blows"][0]["target"] if state["blows"] else state["turns"]["now"]
        defences += bool(state["blows"])
        assert make(players.get(who, referee), who, "defend" if state["blows"] else "attack")
    return start, defences


def test_two_fights_with_healing_and_an_award_between():
    evening = Evening("tugs", seed=3)
    referee, players = evening.referee, {"Aldith": evening.join("Ann"), "Bors": evening.join("Ben")}
    for name, player in players.items():
        player("add", example="Aldith", name=name)
    referee("add", example="Wolf", role="seen", count=2)

    _, defences = fight(referee, players)
    assert (referee.state["victory"], defences > 0) == ("party_wins", True)
    assert referee.state["turns"]["round"] > 1
    referee.move("End the fight")
    hurt = [name for name in players if referee.state["numbers"][name]["hit_points"]["left"] < 11]
    assert hurt
    for name in hurt:
        players[name].move("Heal", name, amount="d3+10")
    referee.move("Award a level in Edge weapons", "Aldith")
    referee.move("End the adventure")

    referee("add", example="Wolf", name="Old wolf", role="open")
    start, _ = fight(referee, players)
    assert start["turns"] == {"round": 1, "now": "Old wolf", "order": ["Old wolf", "Aldith", "Bors"]}
    assert (start["victory"], start["blows"]) == (None, [])
    aldith = start["numbers"]["Aldith"]
    assert (aldith["hit_points"]["left"], aldith["familiar"]["Edge weapons"]) == (11, 17)
    assert referee.state["victory"] == "party_wins"
