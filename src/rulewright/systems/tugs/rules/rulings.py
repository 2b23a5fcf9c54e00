"""What we do where the TUGS text is silent."""

from rulewright.kit import Number, Ruling, Setting, Source, Switch

NET_CUT = Ruling(
    "net-cut", Source.HOUSE, "A player may cut attributes by more than they raise them. The check notes it."
)
SKILL_CAP = Setting(
    "skill-cap",
    Source.HOUSE,
    "The most that one skill may take is a percentage of the free points before drawbacks, rounded down. "
    "It counts the purchase, and leaves out common and hobby points.",
    Number("Skill cap, in percent", 1, 100),
    25,
)
PREREQUISITE_LEVEL = Ruling(
    "prerequisite-level", Source.HOUSE, "The level of a skill that was not bought can meet a prerequisite."
)
HOBBY_LEVELS = Ruling(
    "hobby-levels",
    Source.HOUSE,
    "Hobby points raise only a bought skill, and pay for its top levels. A hobby itself has no limit.",
)
GIFT_PURSE = Ruling("gift-purse", Source.HOUSE, "Gifts cost free points, and drawbacks earn them.")
ARCHETYPE_SPEND = Ruling(
    "archetype-spend", Source.HOUSE, "Points from any purse count towards an archetype’s least spend."
)
ARCHETYPE_REQUIRED = Setting(
    "archetype-required",
    Source.HOUSE,
    "The text asks each player to choose an archetype where there are any. A sheet with none gets a note, "
    "unless the referee insists.",
    Switch("Insist on an archetype"),
    False,
)
FRACTIONS = Ruling(
    "fractions",
    Source.HOUSE,
    "A formula that does not come out whole is rounded down, unless it says otherwise.",
)
NATURAL_ROLLS = Ruling(
    "natural-rolls",
    Source.HOUSE,
    "A Familiar character’s 1 succeeds even when it is 11 or more over. A 20 that is 11 or more over is "
    "critical with no second roll. On a second roll, 1 succeeds and 20 fails.",
)
AUTOMATIC_RESULTS = Ruling(
    "automatic-results", Source.HOUSE, "A success or failure that needs no roll is never critical."
)
ATTRIBUTE_TESTS = Ruling("attribute-tests", Source.HOUSE, "A test of an attribute counts as Familiar.")
RESISTING = Ruling(
    "resisting", Source.HOUSE, "Any success by the one who resists blocks even a critical success."
)
NO_SHEET = Ruling(
    "no-sheet", Source.HOUSE, "A character with no sheet has average attributes, and has bought no skill."
)
IMPROVEMENT = Ruling(
    "improvement",
    Source.HOUSE,
    "The referee awards levels, in at most Focus skills an adventure. The first award in a skill that was "
    "not bought makes it Familiar, at its starting level.",
)
COMBAT = Ruling(
    "combat",
    Source.HOUSE,
    "A fight is tests, damage rolled off Hit Points, and a turn list that the referee orders. "
    "At 0 Hit Points a character is down.",
)
ATTACKS = Ruling(
    "attacks",
    Source.HOUSE,
    "An attack is a test of the weapon’s skill, and takes the attacker’s turn. A hit rolls damage, which a "
    "critical success doubles. Unless the target then blocks it, it comes off Hit Points, less armour.",
)
DEFENCES = Ruling(
    "defences",
    Source.HOUSE,
    "Anyone may try a weapon’s first defence, and those Familiar with another may try that. Defending takes "
    "no turn. A character that no player has claimed uses its best.",
)
OWN_MODIFIERS = Ruling(
    "own-modifiers",
    Source.HOUSE,
    "The modifiers of gifts, drawbacks, worn armour and empty pools add to each other and to the task’s.",
)
TREATMENT = Ruling(
    "treatment",
    Source.HOUSE,
    "A successful test of a skill that heals restores the dice that the setting gives it. "
    "The referee judges how often it may be tried, and on whom.",
)
POOLS = Ruling(
    "pools",
    Source.HOUSE,
    "A pool pays for a test after it is rolled, whatever the result, and stops at 0. A rest refills pools, "
    "and restores no Hit Points.",
)
REACH = Ruling(
    "reach",
    Source.HOUSE,
    "On a plan, a blow needs the same area. A weapon that the setting calls ranged reaches any, with "
    "whatever modifier the referee gives.",
)
RUNNING = Setting(
    "running",
    Source.HOUSE,
    "In a fight on a plan, a run takes the turn, and covers up to this many ways.",
    Number("Ways in a run", 1, 10),
    default=2,
)

ALL = (
    NET_CUT,
    SKILL_CAP,
    PREREQUISITE_LEVEL,
    HOBBY_LEVELS,
    GIFT_PURSE,
    ARCHETYPE_SPEND,
    ARCHETYPE_REQUIRED,
    FRACTIONS,
    NATURAL_ROLLS,
    AUTOMATIC_RESULTS,
    ATTRIBUTE_TESTS,
    RESISTING,
    NO_SHEET,
    IMPROVEMENT,
    COMBAT,
    ATTACKS,
    DEFENCES,
    REACH,
    RUNNING,
    OWN_MODIFIERS,
    TREATMENT,
    POOLS,
)
