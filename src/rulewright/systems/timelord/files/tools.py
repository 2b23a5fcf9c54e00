"""The subcommands that write a sheet."""

from dataclasses import asdict
from typing import Annotated, Any

from rulewright.chance import Dice
from rulewright.kit import Output, Rulings, Text, tool
from rulewright.systems.timelord.files.questionnaire import playing_yourself
from rulewright.systems.timelord.files.writing import write
from rulewright.systems.timelord.rules.companions import random_companion, roll_gaps
from rulewright.systems.timelord.rules.sheet import Sheet


@tool(name="companion", example="--name Polly --out polly.toml")
def companion_tool(
    dice: Dice, rulings: Rulings, name: Annotated[str, Text("Name", 60)] = "Companion"
) -> Output:
    """Make a random legal companion from tokens."""
    sheet = random_companion(dice, Sheet(name, rolls=roll_gaps(dice)))
    return Output(write(sheet), asdict(sheet))


@tool(name="questionnaire", example="--out me.toml", interview=True, like=playing_yourself)
def questionnaire_tool(dice: Dice, rulings: Rulings, **answers: Any) -> Output:
    """Make a companion of yourself, by answering questions.

    With --name it asks nothing, and takes the usual answer to any question that is left out.
    """
    sheet, advice = playing_yourself(**answers)
    return Output(write(sheet) + "".join(f"\n# {line}" for line in advice) + "\n", asdict(sheet))


TOOLS = (companion_tool, questionnaire_tool)
