"""What may be done now. The table makes buttons of it, with odds that come from the rules."""

from rulewright.kit import Character, Move, MoveKind, View
from rulewright_lantern import caver, dare, lamp


def dares(view: View, who: Character) -> list[Move]:
    own = {trait: {"who": who, "using": trait} for trait in caver.TRAITS if view.subject(who)}
    tests = [Move(trait, dare.dare, own[trait], kind=MoveKind.TEST, needs=("gloom",)) for trait in own]
    return tests + [Move(f"{trait} in the dark", dare.dare, {**own[trait], "gloom": 4}) for trait in own]


def with_the_lamp(view: View) -> list[Move]:
    onward = [Move("Press on", lamp.onward, often=True)] if lamp.state(view)["flame"] != "out" else []
    return onward + ([Move("Fill the lamp", lamp.fill, {"oil": 12})] if view.seat.referee else [])
