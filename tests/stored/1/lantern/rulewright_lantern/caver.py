"""A character's sheet."""

from dataclasses import dataclass

from rulewright.kit import Findings, Number, Origin, Shelf, Subject, Text, read_document, write_document

TRAITS = ("Brawn", "Wits", "Nerve")
POINTS = 7


@dataclass(frozen=True)
class Caver:
    name: str
    traits: dict[str, int]


CAVERS = Shelf("cavers", Caver)


def read(text: str, origin: Origin) -> tuple[Caver, Findings]:
    findings = Findings()
    file = read_document(text, findings)
    file.get("system", Text("System"))
    name, listed = file.get("name", Text("Name"), required=True), file.section("traits")
    caver = Caver(name or "", {trait: listed.get(trait, Number(trait, 1, 4)) or 1 for trait in TRAITS})
    if (excess := sum(caver.traits.values()) - POINTS) > 0:
        listed.owner.problem("points", f"Traits may add up to {POINTS}. Take off {excess}.")
    file.finish()
    return caver, findings


def write(caver: Caver) -> str:
    return write_document({"system": "lantern", "name": caver.name, "traits": caver.traits})


def traits(subject: Subject[Caver]) -> dict[str, dict[str, int]]:
    return {name: {"trait": value} for name, value in subject.sheet.traits.items()}
