"""The game's one test."""

from typing import Annotated

from rulewright.chance import Dice
from rulewright.kit import Number, Rulings, Setting, Source, Switch, Tone, test
from rulewright_lantern.caver import traits

TIES = Setting("ties", Source.HOUSE, "A die that equals the gloom beats it.", Switch("Ties win"), False)
GLOOMS = {"dim": 2, "dark": 4, "black": 5}
OUTCOMES = {"shining": Tone.GREAT, "through": Tone.GOOD, "stumble": Tone.BAD}


@test("Dare the dark", outcomes=OUTCOMES, example={"trait": 2, "gloom": 4}, traits=traits)
def dare(
    dice: Dice,
    rulings: Rulings,
    trait: Annotated[int, Number("Trait", 1, 4)],
    gloom: Annotated[int, Number("Gloom", 1, 6, GLOOMS, opposing=True)],
) -> str:
    """Roll a die for each point of the trait. One above the gloom gets you through, and two shine."""
    least = gloom if rulings[TIES] else gloom + 1
    sparks = sum(face >= least for face in dice.pool(trait, 6))
    dice.note(f"Dice that show {least} or more: {sparks}.", secret=True, ruling=TIES.id)
    return "shining" if sparks > 1 else "through" if sparks else "stumble"
