def test_who_in_the_party_can_do_this(party):
    odds = party.ann.odds("test", using="tardis", difficulty=6, compare=True)
    assert [(name, each["success"]) for name, each in odds.items()] == [("Tegan", "5/9"), ("Jamie", "1/6")]
