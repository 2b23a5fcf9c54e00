"""What we do where the TUGS text is silent."""

from rulewright.kit import Ruling, Source

NATURAL_ROLLS = Ruling(
    "natural-rolls",
    Source.HOUSE,
    "A Familiar character’s 1 succeeds even when it is 11 or more over. A 20 that is 11 or more over is "
    "critical with no second roll. On a second roll, 1 succeeds and 20 fails.",
)
AUTOMATIC_RESULTS = Ruling(
    "automatic-results", Source.HOUSE, "A success or failure that needs no roll is never critical."
)

ALL = (NATURAL_ROLLS, AUTOMATIC_RESULTS)
