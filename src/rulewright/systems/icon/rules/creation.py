"""Template + overlay + Development Points: what a sheet is worth, and whether it is legal."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from rulewright.kit import Findings, Problem, Rulings, counted, pick, quoted, suggest
from rulewright.systems.icon.rules.pack import Pack
from rulewright.systems.icon.rules.rulings import (
    ATTRIBUTE_COST,
    BUDGET,
    EDGE_BUDGET,
    EDGE_COST,
    NO_DICE,
    SKILL_COST,
    SPECIALIZATION_COST,
    STARTING_COURAGE,
)
from rulewright.systems.icon.rules.sheet import EDGES, USUAL_SKILL, Sheet, Skill, stem

MOST_EDGE_CHANGES = 4


class Charge(NamedTuple):
    """One line of a receipt."""

    item: str
    points: int
    name: str = ""
    """What to give back, to be rid of it."""


def _skill_cost(skill: Skill | None, rulings: Rulings) -> int:
    if skill is None:
        return 0
    ahead = sum(level - skill.level for level in skill.specializations.values())
    return skill.level * rulings[SKILL_COST] + max(ahead - 1, 0) * rulings[SPECIALIZATION_COST]


def charges(before: Sheet, after: Sheet, rulings: Rulings) -> Iterator[Charge]:
    """Yield what it costs to make one sheet into another."""
    for name, level in after.attributes.items():
        if gain := level - before.attributes.get(name, 0):
            yield Charge(f"{name} {level}", gain * rulings[ATTRIBUTE_COST], name)
    for name in EDGES:
        level = after.edges.get(name, 0)
        if gain := level - before.edges.get(name, 0):
            yield Charge(f"{name} {level:+}", gain * rulings[EDGE_COST], name)
    for skill in after.skills:
        if skill != (known := before.skill(skill.name)):
            yield Charge(str(skill), _skill_cost(skill, rulings) - _skill_cost(known, rulings), skill.name)
    yield from _qualities(before.advantages, after.advantages, 1)
    yield from _qualities(before.disadvantages, after.disadvantages, -1)


def _qualities(before: dict[str, int], after: dict[str, int], sign: int) -> Iterator[Charge]:
    for name, points in after.items():
        if points != before.get(name):
            yield Charge(name, sign * (points - before.get(name, 0)), name)


def cost(before: Sheet, after: Sheet, rulings: Rulings) -> int:
    """Return the Development Points that make one sheet into another."""
    return sum(charge.points for charge in charges(before, after, rulings))


def foundation(pack: Pack, template: str, overlay: str) -> Sheet:
    """Return what a character has before spending anything."""
    template, overlay = pick(template, pack.templates, "template"), pick(overlay, pack.overlays, "overlay")
    return (
        Sheet(template=template, overlay=overlay).plus(pack.templates[template]).plus(pack.overlays[overlay])
    )


def courage_from(sheet: Sheet, pack: Pack) -> int:
    """Return what a sheet's advantages add to its Courage."""
    listed = (pack.advantages.get(stem(name)) for name in sheet.advantages)
    return sum(quality.courage for quality in listed if quality)


def due_courage(sheet: Sheet, pack: Pack, rulings: Rulings) -> int:
    """Return the Courage that a new character with this sheet starts with."""
    origins = (pack.templates.get(sheet.template), pack.overlays.get(sheet.overlay))
    return rulings[STARTING_COURAGE] + sum(it.courage for it in origins if it) + courage_from(sheet, pack)


def build(pack: Pack, rulings: Rulings, template: str, overlay: str, bought: Sheet) -> Sheet:
    """Return the sheet that a template, an overlay and purchases make."""
    sheet = foundation(pack, template, overlay).plus(bought)
    courage = due_courage(sheet, pack, rulings)
    return replace(sheet, name=bought.name, rank=bought.rank, background=bought.background, courage=courage)


def without_dice(before: Sheet, after: Sheet) -> Iterator[Problem]:
    """Yield a problem for each skill or edge that was bought on an attribute of 0."""
    edges = (it for it in EDGES if after.edges.get(it, 0) != before.edges.get(it, 0))
    bought = {edge: EDGES[edge] for edge in edges}
    bought |= {it.name: it.attribute for it in after.skills if it != before.skill(it.name)}
    for name, attribute in bought.items():
        if not after.attributes.get(attribute):
            message = f"{name} is of no use with {attribute} 0. Buy {attribute} 1, or leave {name} out."
            yield Problem(NO_DICE.id, message, name)


def check_new(sheet: Sheet, pack: Pack, rulings: Rulings) -> Findings:
    """Do as `check`, for a sheet that is being built. What has no dice is then a problem, and not a note."""
    findings = check(sheet, pack, rulings)
    findings.problems += [it for it in findings.notes if it.rule == NO_DICE.id]
    findings.notes[:] = [it for it in findings.notes if it.rule != NO_DICE.id]
    return findings


def receipt(sheet: Sheet, pack: Pack, rulings: Rulings) -> list[Charge]:
    """Return what each part of a sheet cost, starting with its template and overlay."""
    species, base = pack.templates[sheet.template], foundation(pack, sheet.template, sheet.overlay)
    return [
        Charge(f"Template: {sheet.template}", cost(Sheet(), species, rulings)),
        Charge(f"Overlay: {sheet.overlay}", cost(species, base, rulings)),
        *charges(base, sheet, rulings),
    ]


def check(sheet: Sheet, pack: Pack, rulings: Rulings) -> Findings:
    """Return a sheet's problems. It is held to the budget if the pack has its template and overlay."""
    findings = Findings(figures={"resistance": sheet.resistance, "courage": sheet.courage})
    for skill in sheet.skills:
        listed, place = pack.skills.get(skill.name), f"skills.{skill.name}"
        if listed and listed.must_specialize and not skill.specializations:
            example = replace(skill, specializations={(*listed.specializations, "Yours")[0]: skill.level + 1})
            message = f"{skill.name} needs a specialization, as in {example}."
            findings.problems.append(Problem("specialization", message, place))
        if skill.level > USUAL_SKILL:
            message = f"{skill.name} is {skill.level}, and a skill above {USUAL_SKILL} is rare."
            findings.notes.append(Problem("rare-level", message, place))
    if sheet.template in pack.templates and sheet.overlay in pack.overlays:
        _check_creation(sheet, pack, rulings, findings)
    for what, name, names in (
        ("template", sheet.template, pack.templates),
        ("overlay", sheet.overlay, pack.overlays),
    ):
        if name and name not in names:
            message = (
                f"The pack has no {what} {quoted(name)}, so no points were counted. {suggest(name, names)}"
            )
            findings.notes.append(Problem("unknown-origin", message, what))
    return findings


def _check_creation(sheet: Sheet, pack: Pack, rulings: Rulings, findings: Findings) -> None:
    base, bill = foundation(pack, sheet.template, sheet.overlay), receipt(sheet, pack, rulings)
    spent, budget = sum(charge.points for charge in bill), rulings[BUDGET] + sheet.experience_spent
    lines = [{"item": charge.item, "points": charge.points} for charge in bill]
    findings.figures |= {"spent": spent, "budget": budget, "receipt": lines}
    findings.notes += without_dice(base, sheet)
    problems = findings.problems
    if spent > budget:
        message = f"This costs {spent} Development Points, of {budget}. Give up {spent - budget}."
        problems.append(Problem("budget", message))
    elif spent < budget:
        findings.notes.append(Problem("unspent", f"{counted(budget - spent, 'Development Point')} unspent."))
    for charge in charges(sheet, sheet.plus(replace(base, edges={})), rulings):
        message = f"The template and overlay give {charge.item}. The sheet must have at least that."
        problems.append(Problem("foundation", message, charge.name))
    changes = sum(abs(sheet.edges.get(edge, 0) - base.edges.get(edge, 0)) for edge in EDGES)
    learnt = sheet.experience_spent // max(rulings[EDGE_COST], 1)
    if changes > MOST_EDGE_CHANGES + learnt:
        message = f"The edges are changed by {changes} in all, and creation allows {MOST_EDGE_CHANGES}."
        message += f" Experience pays for only {learnt} more." if learnt else ""
        problems.append(Problem(EDGE_BUDGET.id, message, "edges"))
    if sheet.courage > (due := due_courage(sheet, pack, rulings)):
        problems.append(Problem("courage", f"Courage is {sheet.courage}, and should be {due}.", "courage"))
    if not sheet.renown:
        findings.notes.append(Problem("renown", "A character starts with 1 point in one aspect of Renown."))
