"""Reading an adventure's Markdown, with all that is wrong with it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple, TypeVar

from rulewright.adventures.adventure import (
    MAX_ADVENTURE,
    Adventure,
    AdventureCharacter,
    AdventurePlan,
    AdventureScene,
    Cue,
    Handout,
    Passage,
)
from rulewright.adventures.characters import read_character, read_sheet, ready_made_text
from rulewright.adventures.dialects import name_key, words
from rulewright.adventures.directives import MAX_NAME, Names
from rulewright.adventures.labels import PLACES, find_label
from rulewright.adventures.lines import Kind, Line, Source, read_source
from rulewright.adventures.plans import Placer, read_plan
from rulewright.adventures.prose import picture_key, pictures_in, web_pictures_in
from rulewright.adventures.quotes import for_players, is_withheld
from rulewright.adventures.remarks import Remarks
from rulewright.adventures.scenes import Context, joined, read_scene
from rulewright.adventures.sections import Section, split_sections
from rulewright.errors import InputError
from rulewright.kit import Findings, Origin, Rulings, System
from rulewright.kit.names import fold, quoted
from rulewright.kit.registry import system_ids

MAX_SECTIONS = 1_000
"""Of each kind: scenes, handouts, characters and plans."""
MAX_TITLE = 120
"""Characters in a heading, but for a character's, which is a name like any other."""

Part = TypeVar("Part", AdventureScene, Handout, AdventureCharacter, AdventurePlan)


def read_adventure(
    text: str, system: System | None = None, origin: Origin | None = None
) -> tuple[Adventure, Findings]:
    """Return as much of an adventure as can be read, with its problems and warnings.

    With a `system`, the cast's names and the sheets are checked too. Only a text past the limit is refused.
    """
    remarks = Remarks()
    adventure = _read(text, _Game.of(system), remarks)
    if system:
        _check_sheets(adventure, system, origin or Origin(Rulings()), remarks)
    _note_unused(adventure, remarks)
    for line, markdown in prose_of(adventure):
        for address in web_pictures_in(markdown):
            message = f"{quoted(address)} is on the web, and is never fetched. Save it beside the adventure."
            remarks.note(line, "web-picture", message)
    return adventure, remarks.findings()


def parse(text: str, system: System | None) -> Adventure:
    """Return the adventure in a text that has been checked. The last few are remembered."""
    return _parse(text, _Game.of(system))


def prose_of(adventure: Adventure) -> Iterator[tuple[int, str]]:
    """Yield every piece of an adventure's Markdown, with the line where it or its section starts."""
    yield 1, adventure.introduction
    for scene in adventure.scenes:
        yield from ((beat.line, beat.text) for beat in scene.beats if isinstance(beat, Passage))
    yield from ((each.line, each.text) for each in adventure.handouts)
    yield from ((each.line, each.notes) for each in adventure.characters)
    yield from ((each.line, each.text) for each in adventure.plans)


def picture_lines(adventure: Adventure) -> dict[str, int]:
    """Return the name of each picture that an adventure shows, once, with the line of what shows it."""
    uses = [(line, name) for line, markdown in prose_of(adventure) for name in pictures_in(markdown)]
    uses += [(each.line, each.portrait) for each in adventure.characters if each.portrait]
    first: dict[str, tuple[str, int]] = {}
    for line, name in sorted(uses, key=lambda use: use[0]):
        first.setdefault(picture_key(name), (name, line))
    return dict(first.values())


def pictures_of(adventure: Adventure) -> list[str]:
    """Return the name of each picture that an adventure shows, once, in the order of the file."""
    return list(picture_lines(adventure))


class _Game(NamedTuple):
    """All that reading needs of a game. Unlike a `System`, it is quick to hash."""

    id: str
    name: str
    examples: tuple[str, ...]

    @classmethod
    def of(cls, system: System | None) -> "_Game | None":
        if system is None:
            return None
        return cls(system.id, system.name, tuple(system.sheets.example_names) if system.sheets else ())


@lru_cache(maxsize=32)
def _parse(text: str, game: _Game | None) -> Adventure:
    return _read(text, game, Remarks())


def _read(text: str, game: _Game | None, remarks: Remarks) -> Adventure:
    if len(text) > MAX_ADVENTURE:
        raise InputError(f"An adventure may have {MAX_ADVENTURE:,} characters. Split it into parts.")
    source = read_source(text, remarks)
    front, *rest = split_sections(source.lines, remarks)
    sections, references = _by_kind(rest, remarks), source.references
    system = _take_system(front, source, game, remarks)
    for section in (front, *sections["Character"], *sections["Plan"]):
        _report_directives(section, remarks)

    characters = [read_character(each, references, remarks) for each in sections["Character"]]
    characters = _well_named("Character", characters, MAX_NAME, remarks)
    handouts = [_read_handout(each, references, remarks) for each in sections["Handout"]]
    handouts = _well_named("Handout", handouts, MAX_TITLE, remarks)
    plans = [read_plan(each, references, remarks) for each in sections["Plan"]]
    plans = _well_named("Plan", plans, MAX_TITLE, remarks)
    context = Context(
        characters=Names([*(each.name for each in characters), *(game.examples if game else ())]),
        party=frozenset(each.name for each in characters if each.party),
        handouts=Names(each.name for each in handouts),
        references=references,
        knows_examples=game is not None,
    )
    placer = Placer(plans, remarks)
    scenes = [placer.placed(read_scene(each, context, remarks)) for each in sections["Scene"]]
    title = front.name or words(source.properties.get("title", Line(1, "")).text)
    if len(title) > MAX_TITLE:
        remarks.problem(front.line, "bad-name", f"A title may have {MAX_TITLE} characters. Shorten it.")
    return Adventure(
        title=title,
        system=system,
        introduction=joined(front.lines, references),
        scenes=tuple(_well_named("Scene", scenes, MAX_TITLE, remarks)),
        handouts=tuple(handouts),
        characters=tuple(characters),
        plans=tuple(plans),
    )


def _by_kind(sections: list[Section], remarks: Remarks) -> dict[str, list[Section]]:
    found: dict[str, list[Section]] = defaultdict(list)
    for section in sections:
        found[section.kind].append(section)
    for kind, alike in found.items():
        if len(alike) > MAX_SECTIONS:
            message = f"An adventure holds {MAX_SECTIONS:,} {kind.lower()}s. Split it into parts."
            remarks.problem(alike[MAX_SECTIONS].line, "too-many", message)
            del alike[MAX_SECTIONS:]
    return found


def _well_named(kind: str, parts: list[Part], longest: int, remarks: Remarks) -> list[Part]:
    """Return the parts that have a name of their own, and report the others."""
    kept: dict[str, Part] = {}
    for part in parts:
        if not name_key(part.name) or len(part.name) > longest:
            message = f"Give this {kind.lower()} a name, of up to {longest} characters."
            remarks.problem(part.line, "bad-name", message)
        elif (first := kept.setdefault(name_key(part.name), part)) is not part:
            message = f"There is a {kind.lower()} called {first.name} on line {first.line}. Rename one."
            remarks.problem(part.line, "duplicate", message)
    return list(kept.values())


def _take_system(front: Section, source: Source, game: _Game | None, remarks: Remarks) -> str:
    """Return the id of the game that the file names, and take that line out of the introduction."""
    said = source.properties.get("system")
    for at, line in enumerate(front.lines):
        label = find_label(line.text, ["System"]) if line.kind is Kind.TEXT else None
        if label is None or label.is_ordinary_word or not label.has_colon:
            continue
        if not label.is_exact:
            message = f"{quoted(label.typed)} is no directive. Did you mean System?"
            remarks.problem(line.number, "unknown-directive", message)
        said = Line(front.lines.pop(at).number, label.value)
        break
    name = words(said.text).strip(".\"'“”‘’") if said else ""
    if said is None or not name:
        return ""
    if game and fold(name) in (fold(game.id), fold(game.name)):
        return game.id
    known = Names(system_ids()).find(name)
    if known is None:
        message = f"There is no game called {quoted(name)}. {remarks.suggest(name, system_ids())}"
        remarks.problem(said.number, "unknown-system", message)
    elif game:
        message = f"This adventure is for {known}, and not for {game.name}. Change the line, or the table."
        remarks.problem(said.number, "wrong-system", message)
    return known or ""


def _report_directives(section: Section, remarks: Remarks) -> None:
    """Report the directives of a section that is no scene, where they would do nothing."""
    for line in section.lines:
        label = find_label(line.text) if line.kind is Kind.TEXT else None
        if label and label.is_exact and label.name not in PLACES:
            message = f"{label.name}: works only in a scene. Move it below a heading such as ## The gate."
            report = remarks.problem if label.bulleted and label.is_terse else remarks.note
            report(line.number, "misplaced", message)


def _read_handout(section: Section, references: Mapping[str, str], remarks: Remarks) -> Handout:
    lines = [
        line
        for line in for_players(section.lines, remarks)
        if line.kind is not Kind.TEXT or not is_withheld(line, "a handout", remarks)
    ]
    text = joined(lines, references).removesuffix("\n\n---")
    if not text:
        message = f"The handout {quoted(section.name)} is empty. Put words or a picture below its heading."
        remarks.note(section.line, "empty-handout", message)
    return Handout(section.name, text, section.line)


def _check_sheets(adventure: Adventure, system: System, origin: Origin, remarks: Remarks) -> None:
    for character in adventure.characters:
        _, findings = read_sheet(character, system, origin)
        for problem in findings.problems:
            remarks.problem(problem.line, problem.rule, problem.message)
        for note in findings.notes:
            if note.rule != "waiver":  # The referee wrote it, and there is nothing to mend.
                remarks.note(note.line, note.rule, note.message)
        if system.sheets and not character.sheet and system.sheets.recognises(character.notes):
            message = (
                f"{character.name}’s numbers were read as notes. Put a line of ``` above and below them."
            )
            remarks.problem(character.line, "unfenced-sheet", message)
        elif system.sheets and not character.sheet and not ready_made_text(character.name, system):
            message = f"{character.name} has no sheet, and so cannot roll. One goes between lines of ```."
            remarks.note(character.line, "no-sheet", message)


def _note_unused(adventure: Adventure, remarks: Remarks) -> None:
    if not adventure.scenes:
        remarks.note(1, "no-scenes", "There are no scenes. Start each with a heading such as ## The gate.")
    cued = {beat.handout for scene in adventure.scenes for beat in scene.beats if isinstance(beat, Cue)}
    for handout in adventure.handouts:
        if handout.name not in cued:
            message = f"No scene uses the handout {handout.name}. Add - Handout: {handout.name} to one."
            remarks.note(handout.line, "unused-handout", message)
    used = {scene.plan for scene in adventure.scenes}
    for plan in adventure.plans:
        if plan.name not in used:
            message = f"No scene uses the plan {plan.name}. Add - Plan: {plan.name} to one."
            remarks.note(plan.line, "unused-plan", message)
    cast = {entry.name for scene in adventure.scenes for entry in scene.cast}
    for character in adventure.characters:
        if not character.party and character.name not in cast:
            message = f"{character.name} is in no scene. Add - Cast: {character.name} to one."
            remarks.note(character.line, "unused-character", message)
