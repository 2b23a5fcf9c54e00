"""What we do where the TUCS text is silent, and the one number that it invites a referee to change."""

from rulewright.kit import Number, Ruling, Setting, Source

SPELL_EXPENSE = Setting(
    "spell-expense",
    Source.BOOK,
    "Every spell takes this many TUs beyond its casting time, to keep casters level with fighters.",
    Number("Spell expense", 0, 20),
    default=3,
)
WEAPON_SPEED = Ruling(
    "weapon-speed", Source.HOUSE, "A weapon’s speed factor is its speed, as 5 is for bare hands in the text."
)
ATTACK_RATE = Ruling(
    "attack-rate",
    Source.HOUSE,
    "The game’s own table for several attacks a round was not available. We divide d10 + speed by the "
    "attack rate and round up.",
)
TIES = Ruling(
    "ties", Source.HOUSE, "All that is due at one TU is simultaneous, so a spell due then goes off."
)
REROLLS_SHOWN = Ruling(
    "rerolls-shown",
    Source.HOUSE,
    "Each change of mind is shown, since nothing else stops a player from fishing for a better die.",
)

ALL = (SPELL_EXPENSE, WEAPON_SPEED, ATTACK_RATE, TIES, REROLLS_SHOWN)
