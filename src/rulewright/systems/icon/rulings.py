"""What we do where the ICON glossary is silent."""

from rulewright.kit import Choice, Setting, Source

COURAGE_LIMITS = Setting(
    "courage-limits",
    Source.HOUSE,
    "Courage cannot undo a roll of all 1s. Players report a stricter rule: it neither undoes any dramatic "
    "failure nor buys a dramatic success.",
    Choice("Courage cannot change", {"ones": "A roll of all 1s", "dramatic": "Any dramatic result"}),
    default="ones",
)

ALL = (COURAGE_LIMITS,)
