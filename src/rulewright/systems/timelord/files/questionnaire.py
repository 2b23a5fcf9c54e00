"""Playing yourself: reading the answers to the questionnaire of Appendix 1 as a sheet."""

from dataclasses import replace
from typing import Annotated

from rulewright import InputError
from rulewright.kit import Choice, Text, counted
from rulewright.systems.timelord.files.phrases import read_ability, read_item, split_phrases
from rulewright.systems.timelord.files.reading import BACKGROUND, NAME
from rulewright.systems.timelord.rules.abilities import COMMON, SPECIAL, Ability
from rulewright.systems.timelord.rules.creation import advised_cheat_death
from rulewright.systems.timelord.rules.rulings import WRESTLING_RANGE
from rulewright.systems.timelord.rules.sheet import Sheet

_REFEREE = Choice("The referee’s build", {2: "Puny", 3: "Average", 4: "Muscular", 5: "A body-builder"})
_WRESTLING = Choice(
    "Arm-wrestling the referee, you",
    {2: "Win easily", 1: "Win after a struggle", 0: "Draw", -1: "Lose after a struggle", -2: "Lose easily"},
)
_CONTROL = Choice("Exercise", {3: "Now and then", 4: "About three times a week", 5: "An athlete’s"})
_SIZE = Choice("Size", {2: "Very large", 3: "As most men", 4: "As most women", 5: "Very small"})
_WEIGHT = Choice("Build", {3: "Light", 4: "Average", 5: "Thickset and tall"})
_KNOWLEDGE = Choice(
    "Education, or its equal in life", {2: "Primary school", 3: "To age 16", 4: "Sixth form", 5: "University"}
)
_DETERMINATION = Choice(
    "Nerve", {2: "Nervous", 3: "As most people", 4: "Conspicuously brave", 5: "Exceptionally stubborn"}
)
_AWARENESS = Choice(
    "Senses and speech", {2: "Impaired or awkward", 3: "As most people", 4: "Very observant or eloquent"}
)
_TRAINED = Text("Trained in", 1000, help="A month’s training or three years at work: Driving, First Aid.")
_EXPERT = Text("Expert in", 1000, help="Five times as long. For one not on the list: Law under Knowledge.")
_POINTS = Choice("Points for quirks", {1: "1, as is usual", 2: "2, for one with few special abilities"})
_QUIRKS = Text("Quirks", 200, help="Spend those points: Keen Sight 1.")
_POCKETS = Text("In your pockets", 2000, help="Put commas between things.")
_OVERRIDES = Text("The referee’s last word", 1000, help="Any values to set instead: Singing 2, Size 3.")


def playing_yourself(
    name: Annotated[str, NAME],
    referee_strength: Annotated[int, _REFEREE] = 3,
    wrestling: Annotated[int, _WRESTLING] = 0,
    control: Annotated[int, _CONTROL] = 3,
    size: Annotated[int, _SIZE] = 3,
    weight: Annotated[int, _WEIGHT] = 4,
    knowledge: Annotated[int, _KNOWLEDGE] = 3,
    determination: Annotated[int, _DETERMINATION] = 3,
    awareness: Annotated[int, _AWARENESS] = 3,
    trained: Annotated[str, _TRAINED] = "",
    expert: Annotated[str, _EXPERT] = "",
    points: Annotated[int, _POINTS] = 1,
    quirks: Annotated[str, _QUIRKS] = "",
    pockets: Annotated[str, _POCKETS] = "",
    background: Annotated[str, BACKGROUND] = "",
    overrides: Annotated[str, _OVERRIDES] = "",
) -> tuple[Sheet, list[str]]:
    """Return the sheet that the answers make, and some advice."""
    overridden = _abilities(overrides)
    wrestled = referee_strength + wrestling
    strength = next((it.value for it in overridden if it.name == "Strength"), min(max(wrestled, 2), 5))
    values = (strength, control, size, weight, 3, knowledge, determination, awareness)
    commons = tuple(Ability(each, each, value) for each, value in zip(COMMON, values, strict=True))
    sheet = Sheet(name, commons, background=background)
    for special, value in (("Running", 1), ("Cheat Death", advised_cheat_death(strength))):
        sheet = sheet.having(sheet.ability(special), value)
    for text, value in ((trained, 1), (expert, 2)):
        for ability in _specials(text, value):
            sheet = sheet.having(ability, max(value, sheet.value(ability.name)))
    odd = _specials(quirks, 1)
    if (spent := sum(ability.value for ability in odd)) > points:
        raise InputError(f"Those quirks take {spent} points, and there is room for {points}. Drop one.")
    for ability in odd:
        sheet = sheet.having(ability, sheet.value(ability.name) + ability.value)
    for ability in overridden:
        sheet = sheet.having(ability, ability.value)
    for phrase in split_phrases(pockets):
        sheet = sheet.swapping(None, read_item(phrase))

    words = len(background.split())
    advice = {
        f"Strength is held to {strength} (house ruling: {WRESTLING_RANGE.id}).": not 2 <= wrestled <= 5,
        f"You have {counted(points - spent, 'point')} left for a quirk.": spent < points,
        f"The book asks for a background of 100 to 200 words. This has {words}.": not 100 <= words <= 200,
    }
    return sheet, [text for text, applies in advice.items() if applies]


def _abilities(text: str, usual: int | None = None) -> list[Ability]:
    """Return the abilities that an answer names. One that is on our list stays in its place."""
    named = (read_ability(phrase, usual=usual) for phrase in split_phrases(text))
    return [replace(each, under=SPECIAL.get(each.stem, each.under)) for each in named]


def _specials(text: str, usual: int) -> list[Ability]:
    abilities = _abilities(text, usual)
    if common := next((each for each in abilities if each.common), None):
        raise InputError(
            f"{common.name} is a common ability, which the other answers set. Name a special one."
        )
    return abilities
