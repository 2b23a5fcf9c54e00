"""TIME LORD's options, and what we do without Part 3 of the rulebook, which holds combat and healing."""

from rulewright.kit import Choice, Number, Ruling, Setting, Source, Switch

SAFE_COMBAT = Setting(
    "safe-combat",
    Source.HOUSE,
    "Natural weapons, blunt weapons and blasters may deal Shock in place of Wounds. The book offers this "
    "and recommends it, so we turn it on.",
    Switch("Safe combat"),
    default=True,
)
VARIABLE_POWER = Setting(
    "variable-power",
    Source.BOOK,
    "With safe combat, a blaster can be set to any power up to its most. A found one stays on full kill "
    "until someone understands it.",
    Switch("Variable power"),
    default=False,
)
BROAD_BEAM = Setting(
    "broad-beam",
    Source.BOOK,
    "With safe combat, a blaster on stun is 1 easier to hit with.",
    Switch("Broad beam"),
    default=False,
)
CHARGE = Setting(
    "charge",
    Source.BOOK,
    "With safe combat, a blaster has a secret charge rating, and each shot may be its last.",
    Switch("Charge"),
    default=False,
)
UNRATED_CHARGE = Setting(
    "unrated-charge",
    Source.HOUSE,
    "A blaster that the referee has not rated has this charge. An infallible firearm has 20.",
    Number("Charge rating", 1, 20),
    default=10,
)
FELLING = Setting(
    "felling",
    Source.HOUSE,
    "A blow that is not above the target’s Strength may still fell it: its damage is the ability, and "
    "Strength the difficulty. Each blow is judged alone.",
    Choice("A lesser blow", {"test": "Is a test to fell", "never": "Never fells"}),
    default="test",
)
DODGING = Ruling("dodging", Source.HOUSE, "A dodger may move but not attack that turn, as in Switchback.")
MOVING = Ruling(
    "moving",
    Source.HOUSE,
    "The distance moved is the movement difficulty that comes off an attack. Closing with a target is a "
    "move of the whole range, and if that test fails no blow is struck.",
)
AREAS = Ruling("areas", Source.HOUSE, "For fog, night and sights, one area is one point of range.")
PLANS = Ruling(
    "plans",
    Source.HOUSE,
    "On a plan, the range is the fewest ways between two figures, and a move is as many ways as it counts. "
    "A move that succeeds takes the figure towards its area, or towards where its target stood. Two who "
    "close with each other meet. A range that is given by hand wins.",
)
GROUP_FIRE = Setting(
    "group-fire",
    Source.HOUSE,
    "A group makes one shot, with the best shooter’s weapon and ability, plus this for each other shooter. "
    "Those who fire to stun are a group of their own.",
    Number("Bonus for each shooter", 0, 5),
    default=1,
)
WAKING = Ruling(
    "waking", Source.HOUSE, "After a failure to wake, a player waits until a turn or some time has passed."
)
WOUNDED = Ruling("wounded", Source.HOUSE, "Wounds up to Strength are light, and Wounds above it are serious.")
DEATH = Ruling(
    "death", Source.REPORTED, "Strength + Cheat Death is tested to survive. The referee confirms a death."
)
DEATH_THRESHOLD = Setting(
    "death-threshold",
    Source.HOUSE,
    "The test against death has Wounds as its difficulty. It is due when new Wounds leave the total above "
    "this many times Strength, unless healing first brings it back down.",
    Number("Times Strength", 1, 10),
    default=2,
)
TREATMENT = Ruling(
    "treatment",
    Source.HOUSE,
    "Treatment is a test against the damage of the kind treated, and heals the special ability’s value. A "
    "new injury allows First Aid again. Medicine can be tried again once time has passed.",
)
NATURAL_HEALING = Setting(
    "natural-healing",
    Source.HOUSE,
    "A day of rest heals this many Wounds, and all Shock.",
    Number("Wounds a day", 0, 20),
    default=1,
)
EXPERIENCE_CAP = Setting(
    "experience-cap",
    Source.HOUSE,
    "Experience never raises a special ability past its common ability.",
    Switch("Cap on experience"),
    default=True,
)
WRESTLING_RANGE = Ruling(
    "wrestling-range", Source.HOUSE, "The questionnaire’s arm-wrestling keeps Strength from 2 to 5."
)
ABILITY_LIST = Ruling(
    "ability-list",
    Source.REPORTED,
    "Some special abilities are placed under their common ability on players’ word, and Medicine under "
    "Knowledge on ours. A sheet may add others.",
)
ORDINARY_ITEMS = Ruling(
    "ordinary-items",
    Source.HOUSE,
    "The book prices these and gives no figures: a bow or a musket deals 4 Wounds, a reliable gun 5 and a "
    "blaster 6. A shield or partial armour is Armour 3, and full armour 4. A blaster costs as a reliable gun "
    "does, and anything better than the usual of its kind takes a token of 5.",
)
CONTEST = Ruling(
    "contest",
    Source.HOUSE,
    "In a contest, the other character’s total ability is the difficulty, as when Switchback’s control box "
    "tries to hypnotize.",
)
CERTAIN_RESULTS = Setting(
    "certain-results",
    Source.HOUSE,
    "A test that cannot fail, or cannot succeed, takes no dice even against secret numbers. Players can then "
    "tell that it was certain.",
    Switch("Certain results need no dice"),
    default=False,
)

ALL = (
    SAFE_COMBAT,
    VARIABLE_POWER,
    BROAD_BEAM,
    CHARGE,
    UNRATED_CHARGE,
    FELLING,
    DODGING,
    MOVING,
    AREAS,
    PLANS,
    GROUP_FIRE,
    WAKING,
    WOUNDED,
    DEATH,
    DEATH_THRESHOLD,
    TREATMENT,
    NATURAL_HEALING,
    EXPERIENCE_CAP,
    WRESTLING_RANGE,
    ABILITY_LIST,
    ORDINARY_ITEMS,
    CONTEST,
    CERTAIN_RESULTS,
)
