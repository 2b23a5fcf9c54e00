"""What we do where the ICON glossary is silent."""

from rulewright.kit import Choice, Number, Ruling, Setting, Source

EDGES = Ruling(
    "edges",
    Source.REPORTED,
    "Fitness has the edges Strength and Vitality; Coordination, Dexterity and Reaction; Presence, Empathy "
    "and Willpower; Psi, Focus and Range. Only Intellect’s pair, Logic and Perception, is in the glossary.",
)
EDGE_EFFECT = Setting(
    "edge-effect",
    Source.REPORTED,
    "An edge adds or removes dice, and always leaves one. The glossary calls it only a modifier.",
    Choice("An edge changes", {"dice": "The number of dice", "result": "The result"}),
    default="dice",
)
EDGE_BUDGET = Ruling(
    "edge-budget",
    Source.HOUSE,
    "The limit of 4 at creation is on all changes to the template’s edges together, up or down.",
)
PSI = Ruling("psi", Source.REPORTED, "Psi may be 0, and is for most. A human’s other attributes start at 2.")
COSTS = Ruling(
    "costs",
    Source.REPORTED,
    "Development Points buy levels at the four prices below, and advantages at face value. Lowering an edge "
    "gives its price back.",
)
ATTRIBUTE_COST: Setting[int] = Setting(
    "attribute-cost", Source.REPORTED, "The price of a level of an attribute.", Number("Points", 0, 20), 2
)
EDGE_COST: Setting[int] = Setting(
    "edge-cost", Source.REPORTED, "The price of a level of an edge.", Number("Points", 0, 20), 1
)
SKILL_COST: Setting[int] = Setting(
    "skill-cost", Source.REPORTED, "The price of a level of a skill.", Number("Points", 0, 20), 3
)
SPECIALIZATION_COST: Setting[int] = Setting(
    "specialization-cost",
    Source.REPORTED,
    "The price of each level by which a specialization exceeds its skill. A skill’s first is free.",
    Number("Points", 0, 20),
    default=1,
)
STARTING_COURAGE: Setting[int] = Setting(
    "starting-courage",
    Source.REPORTED,
    "A new character has this much Courage, before what a template, an overlay or an advantage adds.",
    Number("Courage", 0, 20),
    default=3,
)
BUDGET: Setting[int] = Setting(
    "budget",
    Source.REPORTED,
    "A starting officer is worth this many Development Points. We take that to include template and overlay.",
    Number("Points", 1, 999),
    default=125,
)
EXPERIENCE = Ruling(
    "experience", Source.HOUSE, "A point of experience buys what a Development Point does, at any time."
)
DIFFICULTY_NAMES = Ruling(
    "difficulty-names",
    Source.HOUSE,
    "A difficulty given by name is the middle of its range: routine 4, moderate 7, challenging 10, difficult "
    "13. Nearly impossible is 15, and impossible, which takes a team, is 21.",
)
CIRCUMSTANCES = Ruling(
    "circumstances",
    Source.HOUSE,
    "Poor visibility, the off hand and zero gravity each add 1 to the difficulty. Where results are compared "
    "or added up, every penalty comes off the result instead.",
)
COURAGE_LIMITS = Setting(
    "courage-limits",
    Source.HOUSE,
    "Courage cannot undo a roll of all 1s, and is not used on initiative. Players report a stricter rule: in "
    "one character’s test it neither undoes any dramatic failure nor buys a dramatic success.",
    Choice("Courage cannot change", {"ones": "A roll of all 1s", "dramatic": "Any dramatic result"}),
    default="ones",
)
REFRESH = Ruling(
    "refresh",
    Source.HOUSE,
    "The end of an episode restores Courage to the sheet’s number. Extra points are kept until spent.",
)
NO_SHEET = Ruling(
    "no-sheet",
    Source.HOUSE,
    "A character with no sheet has Resistance 2. One of the party has the starting Courage, and others none.",
)
OPPOSED_TIES = Ruling(
    "opposed-ties", Source.REPORTED, "A tie goes to the higher Drama Die, and then to whoever began."
)
OPPOSED_ONES = Ruling(
    "opposed-ones",
    Source.HOUSE,
    "A roll of all 1s loses to any that is not. If both are, their results are compared as usual.",
)
OPPOSED_COURAGE = Ruling(
    "opposed-courage", Source.HOUSE, "Both sides choose their Courage in secret, after both have rolled."
)
TEAM_FAILURES: Setting[int] = Setting(
    "team-failures",
    Source.HOUSE,
    "Each helper who fails takes this much off the team’s result. A roll of all 1s fails, and cannot lead.",
    Number("Points", 0, 5),
    default=0,
)
TEAM_DELAY: Setting[int] = Setting(
    "team-delay",
    Source.HOUSE,
    "Each helper who fails holds the team up for this long.",
    Number("Minutes", 0, 600),
    default=0,
)
TEAM_DIFFICULTY: Setting[int] = Setting(
    "team-difficulty",
    Source.HOUSE,
    "Helpers roll against the task’s difficulty or this, whichever is lower. Few could help with a 21 "
    "otherwise.",
    Number("Difficulty", 1, 99),
    default=10,
)
EXTENDED = Ruling(
    "extended",
    Source.HOUSE,
    "Results add up toward a total, within a number of tries that each take a stated time. A roll of all 1s "
    "adds nothing.",
)
INITIATIVE = Ruling(
    "initiative",
    Source.HOUSE,
    "Initiative is rolled afresh each round and called aloud. A roll of all 1s gives 0, and the party wins "
    "ties. Resisting an opposed test takes no action. Acting out of turn is noted, and not refused.",
)
EXTRA_ACTIONS = Ruling(
    "extra-actions",
    Source.REPORTED,
    "The highest initiative acts first. Each extra action in a round puts a penalty of 1 on all of them.",
)
ATTACKS = Ruling(
    "attacks",
    Source.HOUSE,
    "An attack is a skill test against the range (point blank 3, short 4, medium 7, long 10, extreme 13) or "
    "the target’s dodge result, if that is higher. A hit deals the weapon’s damage. A dodge lasts for the "
    "round or, in free posting, for one attack.",
)
PLANS = Ruling(
    "plans",
    Source.HOUSE,
    "On a plan, the same area is point blank, and each way between two figures is one range further. A "
    "weapon for close combat needs the same area. Moving a figure takes no action. A range that is given by "
    "hand wins.",
)
RESISTANCE = Setting(
    "resistance",
    Source.HOUSE,
    "Resistance is at least 1. Levels lost are fixed when a hit lands, so taking armour off changes nothing. "
    "Players report that Resistance also comes off each hit.",
    Choice("Resistance", {"levels": "Sizes the levels", "soak": "Also comes off each hit"}),
    default="levels",
)
WOUND_PENALTIES: Setting[int] = Setting(
    "wound-penalties",
    Source.HOUSE,
    "Someone Stunned or Injured adds this to every difficulty. From Incapacitated on, they cannot act.",
    Number("Stunned or Injured penalty", 0, 9),
    default=1,
)
WOUNDED_PENALTY: Setting[int] = Setting(
    "wounded-penalty",
    Source.HOUSE,
    "Someone Wounded adds this to every difficulty.",
    Number("Wounded penalty", 0, 9),
    default=2,
)
HEALING = Ruling(
    "healing",
    Source.HOUSE,
    "A medical test restores one level. It is moderate (7), or challenging (10) from Incapacitated on. The "
    "referee says what rest restores.",
)
OPEN_DODGE = Ruling(
    "open-dodge",
    Source.HOUSE,
    "An attack on someone who is still choosing Courage for a dodge is rolled, and waits for that choice.",
)
DROPPING_OUT = Ruling(
    "dropping-out",
    Source.HOUSE,
    "Someone who can no longer act, and has yet to roll, loses an opposed test and drops out of a team.",
)
VICTORY = Ruling(
    "victory",
    Source.HOUSE,
    "A fight is over when all of one side who are in sight are Incapacitated or worse. From round 2, "
    "anyone who has not declared, attacked, dodged or been attacked is a bystander.",
)
UNSPENT_POINTS = Ruling(
    "unspent-points",
    Source.HOUSE,
    "Development Points left over from creation can be spent at any time. Experience is used first.",
)
NO_DICE = Ruling(
    "no-dice",
    Source.HOUSE,
    "An attribute of 0 gives no dice, so its skills and edges cannot be bought until it is raised.",
)
CHANGING_PACKS = Ruling(
    "changing-packs",
    Source.HOUSE,
    "When the pack changes, officers keep the skills that they dodge and heal with and all else from their "
    "own pack, and gain what the new one adds. The referee may move everyone to the new pack instead.",
)

ALL = (
    EDGES,
    EDGE_EFFECT,
    EDGE_BUDGET,
    PSI,
    COSTS,
    ATTRIBUTE_COST,
    EDGE_COST,
    SKILL_COST,
    SPECIALIZATION_COST,
    STARTING_COURAGE,
    BUDGET,
    EXPERIENCE,
    DIFFICULTY_NAMES,
    CIRCUMSTANCES,
    COURAGE_LIMITS,
    REFRESH,
    NO_SHEET,
    OPPOSED_TIES,
    OPPOSED_ONES,
    OPPOSED_COURAGE,
    TEAM_FAILURES,
    TEAM_DELAY,
    TEAM_DIFFICULTY,
    EXTENDED,
    INITIATIVE,
    EXTRA_ACTIONS,
    ATTACKS,
    PLANS,
    RESISTANCE,
    WOUND_PENALTIES,
    WOUNDED_PENALTY,
    HEALING,
    OPEN_DODGE,
    DROPPING_OUT,
    VICTORY,
    UNSPENT_POINTS,
    NO_DICE,
    CHANGING_PACKS,
)
