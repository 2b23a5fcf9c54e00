"""A small plan for TIME LORD, with every kind of way."""

_SHEET = "```\nStrength 4, Control 3, Marksmanship 1, Size 3, Move 3\nEquipment: revolver\n```"

KEEP = f"""\
# The Keep
## Arrival
- Plan: Keep
- Party: Gate
- Cast: Guard at Yard, Cook at Cellar
- Clock: Dusk 4

## Character: Ada (party)
{_SHEET}

## Character: Guard
{_SHEET}

## Character: Cook

## Plan: Keep
Gate - Yard - Tower
Gate - Cellar (locked)
Cellar - Vault (secret)
Gate: 0,0 200,0 200,150 0,150
Yard: 230,0 430,0 430,150 230,150
Tower: 460,0 660,0 660,150 460,150
Cellar: 0,180 200,180 200,330 0,330
Vault: 230,180 430,180 430,330 230,330
Cellar: The wine is poisoned.
"""
UNREVEALED = ("Cellar", "Vault", "Cook", "poisoned", "200,330")
