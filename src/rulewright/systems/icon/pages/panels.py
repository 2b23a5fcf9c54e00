"""What ICON's templates are given."""

from typing import Any, NamedTuple

from rulewright.chance import GivenDice
from rulewright.kit import Character, Panel, Role, Subject, View, counted
from rulewright.systems.icon.files.packs import pack_for
from rulewright.systems.icon.files.reference import DIFFICULTY_MEANINGS, TERM_MEANINGS
from rulewright.systems.icon.pages import builder
from rulewright.systems.icon.play import courage, health, odds, rounds
from rulewright.systems.icon.play.odds import Option
from rulewright.systems.icon.play.open_rolls import OpenRoll, Part, Stage, open_rolls
from rulewright.systems.icon.play.shelves import ASKED, COMPLICATIONS, DODGES, LEVELS, ROUND, WON
from rulewright.systems.icon.rules import traits
from rulewright.systems.icon.rules.checks import DIFFICULTIES, Hand, category, penalty
from rulewright.systems.icon.rules.experience import unspent
from rulewright.systems.icon.rules.health import Level
from rulewright.systems.icon.rules.sheet import ASPECTS, ATTRIBUTES, Sheet
from rulewright.systems.icon.rules.terms import Kind

_REFERENCE = {"Difficulties": DIFFICULTY_MEANINGS, "Terms": TERM_MEANINGS}
_ENDINGS = {
    "party_wins": "The fight is won",
    "party_loses": "The fight is lost",
    "both_sides_fall": "No one is left standing",
}


class Prompt(NamedTuple):
    """One of the viewer's characters, and what an open roll wants of them."""

    who: Character
    part: Part
    options: list[Option]
    advice: str
    penalty: int
    theirs: bool
    """The viewer is the referee, and a player plays this character."""

    @property
    def least(self) -> int | None:
        """The least spend that is sure to succeed."""
        return odds.least(self.options)

    @property
    def dice(self) -> list[dict[str, Any]]:
        """The fallen dice, as the macro `die` takes them."""
        faces = enumerate(self.part.faces)
        return [{"sides": 6, "face": face, "marks": [] if place else ["drama"]} for place, face in faces]


def _prompt(view: View, roll: OpenRoll, who: Character) -> Prompt:
    part = roll.parts[who]
    options = odds.options(view, roll, who) if part.stage is Stage.COURAGE else []
    theirs = view.player(who) not in (None, view.seat)
    advice = _advice(view, roll, who, options) if options else ""
    return Prompt(who, part, options, advice, _penalty(view, part.hand) if part.hand else 0, theirs)


def _penalty(view: View, hand: Hand) -> int:
    return penalty(GivenDice(()), view.rulings, hand)


def _advice(view: View, roll: OpenRoll, who: Character, options: list[Option]) -> str:
    if not all(option.certain for option in options):
        return "Each point adds 1." + (" These are the chances as things stand." if options[0].odds else "")
    least = odds.least(options)
    if least is None:
        return "No spend that you can make is enough."
    if not roll.contested:
        return (
            f"The least that succeeds is {counted(least, 'point')}." if least else "It succeeds as it stands."
        )
    safe = odds.least_to_be_sure(view, roll, who)
    if safe == 0:
        return "You win whatever they spend."
    unopposed = f"You need {least}" if least else "You win"
    if safe == least:
        return f"{unopposed} to win."
    sure = "but no spend is sure to win" if safe is None else f"and it takes {safe} to be sure"
    return f"{unopposed} if they spend nothing, {sure}."


def _terms(roll: OpenRoll) -> str:
    terms = roll.terms
    if terms is None:
        return "The difficulty is secret." if roll.first.secret else ""
    if terms.awaits:
        return "It waits for the target to choose Courage for their dodge."
    if terms.kind is Kind.EXTENDED:
        return f"Try {terms.tried + 1} of {terms.tries}: {terms.progress} so far, of {terms.difficulty}."
    if terms.kind is Kind.OPPOSED or not terms.judged:
        return ""
    return f"Difficulty {terms.difficulty} ({category(terms.difficulty)})."


def decisions_panel(view: View) -> dict[str, Any]:
    """Return what the table is waiting on: open rolls, complications and refunds."""
    own = [roll for roll in open_rolls(view.state) if any(map(view.controls, roll.parts))]
    flagged = view.state.all(COMPLICATIONS)
    spent = courage.spends(view.state, view.characters) if view.seat.referee else []
    return _round(view) | {
        "rolls": [
            (roll, _terms(roll), [_prompt(view, roll, who) for who in roll.parts if view.controls(who)])
            for roll in own
        ],
        "courage_left": lambda who: courage.free(view.state, view.rulings, who),
        "complications": [(who, flagged[who.id]) for who in view.characters if who.id in flagged],
        "asked": view.state.get(ASKED) if view.seat.referee else None,
        "refunds": [it for it in spent if it.spend.reviewing],
    }


def sheet_context(subject: Subject[Sheet]) -> dict[str, Any]:
    """Return what a sheet is drawn with, beside the sheet itself."""
    view, who = subject.view, subject.who
    assert view
    assert who
    return {
        "attributes": ATTRIBUTES,
        "aspects": ASPECTS,
        "levels": list(Level),
        "unspent": unspent(subject.sheet, pack_for(subject), view.rulings),
        "injury": health.injury_of(view.state, who),
        "courage": courage.left(view.state, view.rulings, who),
    }


def sheets_panel(view: View) -> dict[str, Any]:
    """Return the variables of the Sheet tab."""
    subjects = ((who, view.subject(who)) for who in view.own)
    return {
        "own": [(who, it, _taps(it) if it else {}, _condition(view, who)) for who, it in subjects],
        "can_improve": _can_improve,
        "reference": _REFERENCE,
        "difficulties": [(number, category(number)) for number in range(3, DIFFICULTIES["impossible"] + 1)],
        "spent": [it for it in courage.spends(view.state, view.characters) if not it.spend.reviewing],
    }


def _can_improve(subject: Subject[Sheet]) -> bool:
    return bool(subject.sheet.experience or unspent(subject.sheet, pack_for(subject), subject.rulings))


def _taps(subject: Subject[Sheet]) -> dict[str, list[tuple[traits.Trait, Hand]]]:
    """Return what can be tested, under each attribute, with the attribute's own tests first."""
    groups: dict[str, list[tuple[traits.Trait, Hand]]] = {attribute: [] for attribute in ATTRIBUTES}
    for trait in sorted(traits.on_sheet(subject.sheet), key=lambda it: it.name != it.on):
        groups[trait.attribute].append((trait, trait.hand(subject.sheet).folded(subject.rulings)))
    return {attribute: group for attribute, group in groups.items() if group}


def _condition(view: View, who: Character) -> str:
    level = health.injury_of(view.state, who).level
    lost = 0 if level.down else _penalty(view, Hand(1, wounds=level.lost))
    hindered = f", a penalty of {lost}" if lost else ""
    return f"{level.label}{hindered} · Courage {courage.left(view.state, view.rulings, who)}"


def _round(view: View) -> dict[str, Any]:
    order = rounds.order(view.state)
    declared = {who for who, _ in order}
    able = (who for who in view.characters if not health.hindrance(view.state, who))
    undeclared = [who for who in able if who not in declared]
    return {
        "number": view.state.get(ROUND),
        "won": _ENDINGS.get(view.state.get(WON) or ""),
        "order": order,
        "current": next(iter(rounds.still_to_act(view.state)), None),
        "undeclared": undeclared,
        "to_declare": list(filter(view.controls, undeclared)),
    }


def action_panel(view: View) -> dict[str, Any]:
    """Return the variables of the Action tab."""
    levels, dodges = view.state.all(LEVELS), view.state.all(DODGES)
    party = view.party
    others = [who for who in view.characters if who.role is not Role.PARTY]
    # The forms start on a likely pair: the referee's character against the party's, or the reverse.
    likely = (others if view.seat.referee else []) + view.own
    actor = next((who for who in likely if not health.hindrance(view.state, who)), None)
    foes = party + others if view.seat.referee else others + party
    this_round = _round(view)
    waiting = this_round["to_declare"]
    return this_round | {
        "asked": view.state.get(ASKED),
        "hurt": [(who, Level.after(levels[who.id])) for who in view.characters if levels.get(who.id)],
        "dodging": [(who, dodges[who.id]) for who in view.characters if who.id in dodges],
        "reference": _REFERENCE,
        "actor": actor,
        "declarer": next((who for who in waiting if who.role is not Role.PARTY), next(iter(waiting), None)),
        "foe": next((who for who in foes if who != actor and not health.hindrance(view.state, who)), None),
    }


PANELS = (
    Panel("sheets", "Sheet", sheets_panel),
    Panel("action", "Action", action_panel),
    Panel("create", "Create", builder.context),
    Panel("decisions", "Decisions", decisions_panel, pinned=True),
)
