"""What ICON's templates are given."""

from typing import Any

from rulewright.kit import Panel, Subject
from rulewright.systems.icon.files.packs import pack_for
from rulewright.systems.icon.files.reference import DIFFICULTY_MEANINGS, TERM_MEANINGS
from rulewright.systems.icon.pages import builder, decisions
from rulewright.systems.icon.play import courage, health
from rulewright.systems.icon.rules import traits
from rulewright.systems.icon.rules.experience import unspent
from rulewright.systems.icon.rules.health import Level
from rulewright.systems.icon.rules.sheet import ASPECTS, ATTRIBUTES, EDGES, Sheet

_REFERENCE = {"Difficulties": DIFFICULTY_MEANINGS, "Terms": TERM_MEANINGS}


def sheet_context(subject: Subject[Sheet]) -> dict[str, Any]:
    """Return what a sheet is drawn with, beside the sheet itself."""
    view, who = subject.view, subject.who
    assert view
    assert who
    return {
        "attributes": ATTRIBUTES,
        "abilities": _by_attribute(subject.sheet),
        "aspects": ASPECTS,
        "levels": list(Level),
        "unspent": unspent(subject.sheet, pack_for(subject), view.rulings),
        "injury": health.injury_of(view.state, who),
        "courage": courage.left(view.state, view.rulings, who),
    }


def _by_attribute(sheet: Sheet) -> dict[str, list[list[traits.Trait]]]:
    """Return each attribute with its edges, and under it each skill with its specializations."""
    banks: dict[str, list[list[traits.Trait]]] = {}
    for trait in sorted(traits.on_sheet(sheet), key=lambda it: it.name != it.on):
        groups = banks.setdefault(trait.attribute, [])
        if trait.name in EDGES or trait.short != trait.name:
            groups[-1].append(trait)
        else:
            groups.append([trait])
    return banks


PANELS = (
    Panel("decisions", "Decisions", decisions.context, pinned=True),
    Panel("errands", "Group tests and awards", lambda view: {}, place="stage"),
    Panel("create", "Build an officer", builder.context, place="builder"),
    Panel("reference", "Difficulties and terms", lambda view: {"reference": _REFERENCE}),
)
