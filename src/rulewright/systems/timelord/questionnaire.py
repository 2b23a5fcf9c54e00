"""Playing yourself: the questionnaire of Appendix 1."""

from typing import Annotated, Any

from rulewright.chance import Dice
from rulewright.errors import InputError
from rulewright.kit import Audience, By, Choice, Output, Role, Rulings, Scene, Shelf, Text, View, action, tool
from rulewright.kit.cast import admit
from rulewright.kit.names import counted
from rulewright.kit.parameters import Parameters
from rulewright.systems.timelord.abilities import COMMON, Ability
from rulewright.systems.timelord.creation import advised_cheat_death
from rulewright.systems.timelord.phrases import read_ability, read_item, split_phrases
from rulewright.systems.timelord.reading import BACKGROUND, NAME
from rulewright.systems.timelord.rulings import WRESTLING_RANGE
from rulewright.systems.timelord.sheet import SHEETS, Sheet
from rulewright.systems.timelord.writing import write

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
    """The sheet that the answers make, and some advice."""
    overridden = [read_ability(phrase) for phrase in split_phrases(overrides)]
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


def _specials(text: str, usual: int) -> list[Ability]:
    abilities = [read_ability(phrase, usual=usual) for phrase in split_phrases(text)]
    if common := next((each for each in abilities if each.common), None):
        raise InputError(
            f"{common.name} is a common ability, which the other answers set. Name a special one."
        )
    return abilities


@tool(name="questionnaire", example="--out me.toml", interview=True, like=playing_yourself)
def questionnaire_tool(dice: Dice, rulings: Rulings, **answers: Any) -> Output:
    """Make a companion of yourself, by answering questions.

    With --name it asks nothing, and takes the usual answer to any question that is left out.
    """
    sheet, advice = playing_yourself(**answers)
    return Output(write(sheet) + "".join(f"\n# {line}" for line in advice) + "\n", SHEETS.dump(sheet))


ANSWERS = Shelf("answers", dict[str, Any], draft=True)
_QUESTIONS = Parameters.of(playing_yourself)


@action("Keep the answers", by=By.ANYONE, name="questionnaire-draft", undoable=False)
def keep_answers(scene: Scene, /, **answers: object) -> None:
    seat = scene.view.seat.id
    scene.put(ANSWERS, seat, _QUESTIONS.read_some(answers), Audience.seat(seat))


@action("Join the party", by=By.ANYONE, name="questionnaire", like=playing_yourself)
def finish(scene: Scene, /, **answers: Any) -> None:
    sheet, _ = playing_yourself(**answers)
    admit(scene, sheet.name, Role.PARTY, sheet)


def context(view: View) -> dict[str, Any]:
    answers = view.state.get(ANSWERS, view.seat.id) or {}
    try:
        preview, advice = playing_yourself(**{"name": "", **answers})
    except InputError as error:
        return {"answers": answers, "preview": None, "advice": [str(error)]}
    return {"answers": answers, "preview": preview, "advice": advice}


ACTIONS = (keep_answers, finish)
