"""When a fight is over."""


def announcements(sitter):
    lines = (line for event in sitter.events for line in event["lines"])
    return [line["outcome"] for line in lines if line.get("outcome", "").startswith(("party_", "both_"))]


def test_a_win_is_announced_once_whoever_hides_or_looks_on(fight):
    fight.referee("add", example="Spider")
    fight.referee("add", name="Innkeeper", role="seen")
    fight.referee("damage", who="Orc 1", points=9)
    assert fight.ann.state["result"] is None
    fight.do("Sigrid", None, ["Orc 2"], [20, 8])
    fight.referee("damage", who="Maud", points=1)
    assert (fight.ann.state["result"], announcements(fight.ann)) == ("party_wins", ["party_wins"])
    assert fight.referee.moves()[0]["command"]["do"] == "end-fight"
    fight.referee("end-fight")
    fight.referee("heal", who="Maud", points=1)
    assert (fight.ann.state["result"], announcements(fight.ann)) == (None, ["party_wins"])


def test_the_result_waits_for_the_last_blow_of_someone_who_fell_in_a_tie(fight):
    fight.referee("damage", who=["Bolog", "Maud", "Orc 2"], points=99)
    fight.referee("hit-points", who="Sigrid", to=1)
    fight.ready("Orc 1", target=["Sigrid"])
    fight.do("Sigrid", None, ["Orc 1"], [20, 8])
    assert fight.ann.state["result"] is None
    fight.referee("act", dice=[20, 1])
    assert announcements(fight.ann) == ["both_sides_fall"]


def test_poison_can_end_a_fight_and_a_newcomer_begins_it_again(fight):
    fight.referee("effect", name="Venom", rounds=1, who=["Orc 1", "Orc 2"], poison=9)
    fight.referee("advance", dice=[1, 1])
    assert fight.ann.state["result"] == "party_wins"
    fight.referee("add", example="Spider")
    fight.ready("Spider", due=20)
    assert fight.ann.state["result"] == "party_wins"
    fight.referee("role", who="Spider", role="seen")
    fight.ready("Bolog", due=20)
    assert fight.ann.state["result"] is None
