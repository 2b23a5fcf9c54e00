"""ICON's subcommands that roll nothing: the builder, the pack and the table of odds."""

from dataclasses import asdict, replace
from pathlib import Path
from typing import Annotated

from rulewright.chance import Dice
from rulewright.kit import Choice, File, Odds, Output, Rulings, Text, percent, tool
from rulewright.systems.icon.files import phrases
from rulewright.systems.icon.files.packs import PACKS, open_pack, shipped, shipped_text
from rulewright.systems.icon.files.reference import DIFFICULTY_MEANINGS, TERM, TERM_MEANINGS, look_up
from rulewright.systems.icon.files.writing import write
from rulewright.systems.icon.rules import creation
from rulewright.systems.icon.rules.checks import DIFFICULTIES, TONES, Hand, single
from rulewright.systems.icon.rules.sheet import ASPECTS, HIGHEST_ATTRIBUTE, Sheet

_HIGHEST_DIFFICULTY = DIFFICULTIES["nearly impossible"]


@tool(
    example='--name Okoro --template Human --overlay Engineer --renown Skill --buy "Intellect 4, Ally"',
    interview=True,
)
def build(
    dice: Dice,
    rulings: Rulings,
    name: Annotated[str, phrases.NAME],
    template: Annotated[str, Text("Template", 60, help="The species, such as Human.")],
    overlay: Annotated[str, Text("Overlay", 60, help="The profession, such as Engineer.")],
    buy: Annotated[
        str, Text("Buy", 4000, help="Final levels, as a sheet has them: Intellect 3, Dodge 2.")
    ] = "",
    renown: Annotated[
        str, Choice("Renown", dict(zip(ASPECTS, ASPECTS, strict=True)), help="Where its first point goes.")
    ] = "",
    rank: Annotated[str, Text("Rank", 60)] = "",
    pack: Annotated[Path | None, File("Pack", help="Your own, in place of the one that ships.")] = None,
) -> Output:
    """Make a sheet from a template, an overlay and purchases. The receipt is at its foot, as comments."""
    chosen = open_pack(pack) if pack else shipped()
    bought = phrases.read_purchases(buy, chosen, Sheet(name, rank, renown={renown: 1} if renown else {}))
    sheet = replace(
        creation.build(chosen, rulings, template, overlay, bought), pack=pack.as_posix() if pack else ""
    )
    findings = creation.check_new(sheet, chosen, rulings)
    lines = [
        *(f"{charge.points:4}  {charge.item}" for charge in creation.receipt(sheet, chosen, rulings)),
        f"{findings.figures['spent']:4}  of {findings.figures['budget']} Development Points",
        *(f"Problem: {problem.message}" for problem in findings.problems),
    ]
    text = "\n".join([write(sheet), *(f"# {line}" for line in lines), ""])
    return Output(text, {**findings.to_json(), "sheet": asdict(sheet)}, ok=not findings.problems)


@tool(name="pack", example="--out mine.toml")
def copy_pack(dice: Dice, rulings: Rulings) -> Output:
    """Print the pack that ships, to change and make your own."""
    return Output(shipped_text(), PACKS.dump(shipped()))


@tool(name="odds-table", example="--skill 2")
def odds_table(
    dice: Dice,
    rulings: Rulings,
    skill: Annotated[int, phrases.SKILL] = 0,
    courage: Annotated[int, phrases.COURAGE_SPENT] = 0,
) -> Output:
    """The chance of success by pool and difficulty."""
    pools = range(1, HIGHEST_ATTRIBUTE + 1)

    def success(pool: int, difficulty: int) -> Odds:
        verdicts = single.odds(rulings, Hand(pool, skill, courage=courage), difficulty)
        return Odds.of("", verdicts.map(lambda verdict: verdict.outcome), TONES)

    highest = max(_HIGHEST_DIFFICULTY, 12 + skill + courage)
    table = {row: {pool: success(pool, row).success for pool in pools} for row in range(3, highest + 1)}
    lines = ["Difficulty" + "".join(f"{f'{pool}d6':>8}" for pool in pools)]
    lines += [
        f"{row:10}" + "".join(f"{percent(it):>8}" for it in cells.values()) for row, cells in table.items()
    ]
    exact = {str(row): {str(pool): str(it) for pool, it in cells.items()} for row, cells in table.items()}
    return Output("\n".join(lines) + "\n", {"skill": skill, "courage": courage, "success": exact})


@tool(example="--term courage")
def reference(dice: Dice, rulings: Rulings, term: Annotated[str, TERM] = "") -> Output:
    """Say what ICON's terms and difficulties mean."""
    entries = look_up(term) if term else DIFFICULTY_MEANINGS | TERM_MEANINGS
    return Output("".join(f"{name}: {meaning}\n" for name, meaning in entries.items()), {"terms": entries})


TOOLS = (build, copy_pack, odds_table, reference)
