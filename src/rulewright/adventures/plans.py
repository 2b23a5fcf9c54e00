"""Reading a `## Plan:` section: areas, the ways between them, their outlines and the referee's notes."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise, product

from rulewright.adventures.adventure import (
    AdventurePlan,
    AdventureScene,
    PlanLine,
    Says,
    WrittenArea,
    WrittenWay,
)
from rulewright.adventures.dialects import name_key, standard, words
from rulewright.adventures.directives import MAX_NAME, Names
from rulewright.adventures.labels import without_bullet
from rulewright.adventures.lines import Kind, Line
from rulewright.adventures.prose import pictures_in
from rulewright.adventures.remarks import Remarks
from rulewright.adventures.scenes import joined
from rulewright.adventures.sections import Section
from rulewright.errors import InputError
from rulewright.kit.names import listed, nearest, quoted
from rulewright.kit.outlines import Box, Outline, encloses_something
from rulewright.kit.plans import Passing

MAX_AREAS = 200
MAX_WAYS = 400
MAX_CORNERS = 40
_MOST_WORDS = 5
"""In an area's name. A line with more between its dashes is a sentence."""
_NAMED_IN_A_NOTE = 6

_JOIN = re.compile(r" -+ | ?(?:<?-{1,3}>|--+|[–—−→↔⟷⇄]) ?")
_LIST = re.compile(r"[,;] ")
_MARKED = re.compile(r"(.+?) ?[(\[](locked|secret|hidden)(?: door)?[)\]]", re.IGNORECASE)
_NUMBER = r"[-−]?\d{1,9}(?:\.\d{1,20})?"
_CORNERS = re.compile(rf"[(\[]?{_NUMBER}[\d\s,;.()\[\]−-]*")
_SIZE = re.compile(r"picture size: ?([1-9]\d{0,4}) ?[x×] ?([1-9]\d{0,4})\.?", re.IGNORECASE)
_PICTURE = re.compile(r"!\[[^\[\]]*\]\((?:<[^<>]*>|[^()]*)\)")


def read_plan(section: Section, references: Mapping[str, str], remarks: Remarks) -> AdventurePlan:
    """Return the plan in a section. A line that is no way, outline or area's note is prose."""
    reader, text = _PlanReader(remarks), joined(section.lines, references)
    lines = [
        (line.number, words(without_bullet(line.text)))
        for line in section.lines
        if line.kind is not Kind.FENCE and "![" not in standard(line.text, references)
    ]
    # Notes and bare names come second, since what they mean depends on which areas there are.
    for read in (reader.read_ways_and_outlines, reader.read_the_rest):
        for number, line in lines:
            try:
                read(line, number)
            except InputError as error:
                remarks.problem(number, "bad-plan", str(error))
    picture = next(iter(pictures_in(text)), "")
    shown = next((it for it in section.lines if picture and _only_shows(it, picture, references)), None)
    said = reader.lines | ({shown.number: PlanLine(shown.number, Says.PICTURE)} if shown else {})
    plan = AdventurePlan(
        section.name,
        text,
        section.line,
        picture,
        tuple(reader.areas.values()),
        tuple(reader.ways.values()),
        reader.size,
        tuple(said[number] for number in sorted(said)),
        joined((it for it in section.lines if it.number not in said), references),
        max((it.number for it in section.lines if it.text.strip()), default=section.line),
    )
    _note_gaps(plan, remarks)
    return plan


def _only_shows(line: Line, picture: str, references: Mapping[str, str]) -> bool:
    text = standard(line.text, references).strip()
    return line.kind is Kind.TEXT and bool(_PICTURE.fullmatch(text)) and pictures_in(text) == [picture]


class _PlanReader:
    def __init__(self, remarks: Remarks) -> None:
        self.areas: dict[str, WrittenArea] = {}
        self.ways: dict[frozenset[str], WrittenWay] = {}
        self.size: tuple[int, int] | None = None
        self.lines: dict[int, PlanLine] = {}
        self._remarks = remarks

    def read_ways_and_outlines(self, line: str, number: int) -> None:
        name, colon, value = (part.strip() for part in line.partition(":"))
        if size := _SIZE.fullmatch(line):
            self.size, self.lines[number] = (int(size[1]), int(size[2])), PlanLine(number, Says.SIZE)
        elif not colon and _JOIN.search(line):
            self._join(_JOIN.split(line.rstrip(".")), number, sentence=line.endswith("."))
        elif colon and _CORNERS.fullmatch(value) and _is_name(name):
            area = self._area(name, number)
            if area.outline:
                raise InputError(f"{area.name} has an outline already, on line {area.line}. Keep one.")
            self.areas[name_key(name)] = replace(area, outline=read_outline(area.name, value), line=number)
            self.lines[number] = PlanLine(number, Says.OUTLINE, (area.name,))

    def read_the_rest(self, line: str, number: int) -> None:
        name, colon, value = (part.strip() for part in line.partition(":"))
        if colon and value and not _CORNERS.fullmatch(value) and not _SIZE.fullmatch(line):
            self._add_note(name, value, number)
        elif not colon and _JOIN.search(line):
            self._note_if_nearly_ways(line, number)
        elif not colon and _is_name(line) and line[-1] not in ".!?":
            # Ante-room is one name, but Gate-Yard is two if the plan has both.
            parts = line.split("-")
            if name_key(line) in self.areas or not any(name_key(part) in self.areas for part in parts):
                self.lines[number] = PlanLine(number, Says.NAME, (self._area(line, number).name,))
            else:
                self._join(parts, number, sentence=False)

    def _note_if_nearly_ways(self, line: str, number: int) -> None:
        parts = [_marked(item.strip())[0] for link in _JOIN.split(line) for item in _LIST.split(link)]
        odd = next((part for part in parts if not _is_name(part)), None)
        if odd is not None and line[-1] not in ".!?" and sum(name_key(it) in self.areas for it in parts) > 1:
            message = f"This was read as prose, since {quoted(odd)} is no name of up to {_MOST_WORDS} words."
            self._remarks.note(number, "not-a-way", message)

    def _add_note(self, name: str, note: str, number: int) -> None:
        if area := self.areas.get(name_key(name)):
            self.areas[name_key(name)] = replace(area, note=f"{area.note} {note}".strip())
            self.lines[number] = PlanLine(number, Says.NOTE, (area.name,))
        elif _is_name(name) and (meant := nearest(name, (it.name for it in self.areas.values()), 0.8)):
            message = f"There is no area called {quoted(name)}, so this is prose. Did you mean {meant}?"
            self._remarks.note(number, "unknown-area", message)

    def _join(self, links: Sequence[str], number: int, *, sentence: bool) -> None:
        chain = [[_marked(item.strip()) for item in _LIST.split(link)] for link in links]
        names = [name for link in chain for name, _ in link]
        if not all(map(_is_name, names)) or (sentence and any(name[0].islower() for name in names)):
            return
        areas = tuple(self._area(name, number).name for name in names)
        ways = tuple(
            # A mark is on the way into its area. The first area has none, so it marks the way out.
            self._way(one, other, after or (None if at else before) or Passing.OPEN, number)
            for at, (near, far) in enumerate(pairwise(chain))
            for (one, before), (other, after) in product(near, far)
        )
        self.lines[number] = PlanLine(number, Says.WAYS, areas, ways)

    def _way(self, one: str, other: str, passing: Passing, number: int) -> WrittenWay:
        one, other = self._area(one, number).name, self._area(other, number).name
        if one == other:
            raise InputError(f"{one} is joined to itself. Give each chain of areas a line of its own.")
        key = frozenset((one, other))
        if key not in self.ways and len(self.ways) >= MAX_WAYS:
            raise InputError(f"A plan holds {MAX_WAYS} ways. Split it in two.")
        way = WrittenWay(one, other, passing)
        if key not in self.ways or passing is not Passing.OPEN:
            self.ways[key] = way
        return way

    def _area(self, name: str, number: int) -> WrittenArea:
        if name_key(name) not in self.areas and len(self.areas) >= MAX_AREAS:
            raise InputError(f"A plan holds {MAX_AREAS} areas. Split it in two.")
        return self.areas.setdefault(name_key(name), WrittenArea(name, number))


def _is_name(text: str) -> bool:
    return len(text) <= MAX_NAME and len(text.split()) <= _MOST_WORDS and bool(re.match(r"[\w'‘’\"“]", text))


def _marked(item: str) -> tuple[str, Passing | None]:
    found = _MARKED.fullmatch(item[: 2 * MAX_NAME])
    if found is None:
        return item, None
    return found[1], Passing.LOCKED if found[2].lower() == "locked" else Passing.SECRET


def read_outline(name: str, value: str) -> Outline:
    """Return an area's outline from its corners. Two are opposite corners of a rectangle."""
    numbers = [round(float(each.replace("−", "-"))) for each in re.findall(_NUMBER, value)]
    if len(numbers) % 2 or len(numbers) < 4:
        raise InputError(f"Give {name} two corners or more, each as x,y: {name}: 0,0 200,150.")
    corners = tuple(zip(numbers[::2], numbers[1::2], strict=True))
    if len(corners) > MAX_CORNERS:
        raise InputError(f"An outline may have {MAX_CORNERS} corners. Give {name} fewer.")
    outline = Box.around(corners).outline if len(corners) == 2 else corners
    if not encloses_something(outline):
        raise InputError(f"The outline of {name} is a line, with nothing inside it. Move a corner.")
    return outline


def _note_gaps(plan: AdventurePlan, remarks: Remarks) -> None:
    if not plan.areas:
        message = f"The plan {plan.name} has no areas. Join some, as in Gate - Yard - Stairs."
        remarks.note(plan.line, "empty-plan", message)
    parts = sorted(_parts(plan), key=len, reverse=True)
    for part in parts[1:]:
        names = [area.name for area in part[:_NAMED_IN_A_NOTE]] + ["others"] * (len(part) > _NAMED_IN_A_NOTE)
        meant = nearest(names[0], (area.name for area in parts[0]), 0.8)
        hint = f"Did you mean {meant}?" if meant else f"Add a way, such as {parts[0][0].name} - {names[0]}."
        message = f"No way joins {listed(names)} to the rest of the plan {plan.name}. {hint}"
        remarks.note(part[0].line, "unconnected", message)


def _parts(plan: AdventurePlan) -> Iterator[list[WrittenArea]]:
    """Yield each group of areas that ways join."""
    groups = {area.name: [area] for area in plan.areas}
    for way in plan.ways:
        kept, merged = groups[way.one], groups[way.other]
        if kept is not merged:
            kept += merged
            groups.update(dict.fromkeys((area.name for area in merged), kept))
    return (group for name, group in groups.items() if group[0].name == name)


class Placer:
    """Finds the plan and the areas that each scene names."""

    def __init__(self, plans: Sequence[AdventurePlan], remarks: Remarks) -> None:
        self._plans, self._remarks = Names(plan.name for plan in plans), remarks
        self._areas = {plan.name: Names(area.name for area in plan.areas) for plan in plans}
        self._holders: dict[str, list[str]] = {}
        for plan in plans:
            for area in plan.areas:
                self._holders.setdefault(name_key(area.name), []).append(plan.name)

    def placed(self, scene: AdventureScene) -> AdventureScene:
        """Return a scene with its plan and areas under their proper names. With no plan, they stay words."""
        plan = self._plan(scene)
        if plan is None:
            return scene
        cast = tuple(replace(each, area=self._area(each.area, plan, each.line)) for each in scene.cast)
        party_area = self._area(scene.party_area, plan, scene.party_line)
        return replace(scene, plan=plan, party_area=party_area, cast=cast)

    def _plan(self, scene: AdventureScene) -> str | None:
        if not scene.plan:
            named = (area for area in (scene.party_area, *(each.area for each in scene.cast)) if area)
            holders = self._holders.get(name_key(next(named, "")), [])
            return holders[0] if len(holders) == 1 else None
        found = self._plans.find(scene.plan)
        if found is None:
            # "Plan: creep in by night" may be prose, so this stops nothing.
            hint = self._remarks.suggest(scene.plan, self._plans)
            message = f"There is no plan called {quoted(scene.plan)}. {hint} A new one starts ## Plan:"
            self._remarks.note(scene.plan_line, "unknown-plan", f"{message} and its name.")
        return found

    def _area(self, typed: str, plan: str, line: int) -> str:
        areas = self._areas[plan]
        found = areas.find(typed) or areas.find(re.sub(r"(?i)^(?:(?:at|in|on) )?(?:the )?", "", typed))
        if typed and not found:
            hint = self._remarks.suggest(typed, areas)
            self._remarks.problem(line, "unknown-area", f"{plan} has no area called {quoted(typed)}. {hint}")
        return found or ""
