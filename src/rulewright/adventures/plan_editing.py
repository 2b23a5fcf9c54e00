"""Changing a plan in an adventure's text. Only the lines that must change do, and comments on them stay.

Each change is read back, and refused unless the plan is then just what was meant.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from rulewright.adventures.adventure import Adventure, AdventurePlan, PlanLine, Says, WrittenWay
from rulewright.adventures.dialects import name_key
from rulewright.adventures.directives import MAX_NAME, Names
from rulewright.adventures.labels import without_bullet
from rulewright.adventures.plan_fit import Sizes
from rulewright.adventures.plan_layout import laid_out
from rulewright.adventures.plan_renaming import renamed_lines
from rulewright.adventures.plans import MAX_AREAS, MAX_WAYS
from rulewright.adventures.prose import picture_key
from rulewright.adventures.reading import parse
from rulewright.adventures.writing import showing
from rulewright.errors import InputError
from rulewright.kit import System
from rulewright.kit.names import quoted
from rulewright.kit.outlines import Box, Outline
from rulewright.kit.plans import Passing

_COMMENT = re.compile(r"\s?(?:%%|<!--).*")


class _Meaning(NamedTuple):
    """What a plan's lines come to."""

    picture: str
    outlines: dict[str, Outline]
    ways: dict[frozenset[str], Passing]

    @classmethod
    def of(cls, plan: AdventurePlan) -> "_Meaning":
        ways = {frozenset((way.one, way.other)): way.passing for way in plan.ways}
        return cls(picture_key(plan.picture), {area.name: area.outline for area in plan.areas}, ways)

    def however_spelt(self) -> "_Meaning":
        """An area is spelt as it first is, which changes when a line is taken out."""
        outlines = {name_key(name): outline for name, outline in self.outlines.items()}
        ways = {frozenset(map(name_key, ends)): passing for ends, passing in self.ways.items()}
        return _Meaning(self.picture, outlines, ways)


class PlanEditor:
    """Makes one change to one plan. Each method returns the adventure's new text."""

    def __init__(self, text: str, plan: str, system: System | None = None) -> None:
        self._system, self._adventure = system, parse(text, system)
        found = self._adventure.plan(plan)
        if found is None:
            raise InputError(f"There is no plan called {quoted(plan)}. It may have been renamed.")
        self._plan, self._meant = found, _Meaning.of(found)
        self._names = Names(self._meant.outlines)
        self._source = dict(enumerate(re.split(r"\r\n?|\n", text), 1))
        self._changed: dict[int, list[str]] = {}
        self._added: dict[int, list[str]] = {}

    def add(self, name: str, outline: Outline) -> str:
        """Add an area. If the name is another outline's, as from a second device, it is given a number."""
        name, number = self._names.find(name) or _checked(name), 1
        stem = name
        while self._meant.outlines.get(name) not in (None, (), outline):
            number += 1
            name = self._names.find(f"{stem} {number}") or f"{stem} {number}"
        if name not in self._meant.outlines and len(self._plan.areas) >= MAX_AREAS:
            raise InputError(f"A plan holds {MAX_AREAS} areas. Split it in two.")
        return self._outlined(name, outline)

    def outline(self, area: str, outline: Outline) -> str:
        """Give an area another outline, or none."""
        return self._outlined(self._area(area), outline)

    def _outlined(self, area: str, outline: Outline) -> str:
        if outline and not self._plan.picture:
            # Areas that are laid out would jump aside for this one.
            for other in laid_out(self._plan).areas:
                if not other.outlined and other.name != area:
                    self._write_outline(other.name, other.outline)
        self._write_outline(area, outline)
        return self._text()

    def _write_outline(self, area: str, outline: Outline) -> None:
        self._meant.outlines[area] = outline
        lines = self._lines(area, Says.OUTLINE, Says.NAME)
        said = [f"{area}: {_corners(outline)}"] if outline else [] if self._lines(area, Says.WAYS) else [area]
        for line in lines:
            self._rewrite(line, said if line is lines[0] else [])
        if not lines:
            self._append(Says.OUTLINE, said)

    def rename(self, area: str, name: str) -> str:
        """Rename an area, in its notes and in the scenes that use the plan too."""
        area, name = self._area(area), _checked(name)
        if self._names.find(name) not in (None, area):
            raise InputError(f"There is already an area called {name}. Use another name.")

        def new(each: str) -> str:
            return name if each == area else each

        picture, outlines, ways = self._meant
        outlines = {new(each): outline for each, outline in outlines.items()}
        self._meant = _Meaning(picture, outlines, {frozenset(map(new, key)): it for key, it in ways.items()})
        self._source |= renamed_lines(self._source, self._adventure, self._plan, area, name)
        text = self._text()
        if self._places(parse(text, self._system), str) != self._places(self._adventure, new):
            raise self._beyond_us()
        return text

    def _places(self, adventure: Adventure, name: Callable[[str], str]) -> list[str]:
        scenes = (scene for scene in adventure.scenes if scene.plan == self._plan.name)
        return [name(area) for it in scenes for area in (it.party_area, *(each.area for each in it.cast))]

    def remove(self, area: str) -> str:
        """Take out an area and its ways. Its notes stay, as prose."""
        if found := self._names.find(area):
            del self._meant.outlines[found]
            for line in self._lines(found, Says.OUTLINE, Says.NAME):
                self._rewrite(line, [])
            self._change_ways(lambda ends: found in ends, None)
        return self._text()

    def join(self, one: str, other: str, passing: Passing | None) -> str:
        """Make the way between two areas open, locked or secret, or with None take it out."""
        way = WrittenWay(self._area(one), self._area(other), passing or Passing.OPEN)
        ends = frozenset((way.one, way.other))
        if way.one == way.other:
            raise InputError(f"{way.one} cannot be joined to itself. Choose another area.")
        if passing and ends not in self._meant.ways:
            if len(self._meant.ways) >= MAX_WAYS:
                raise InputError(f"A plan holds {MAX_WAYS} ways. Split it in two.")
            self._meant.ways[ends] = passing
            self._append(Says.WAYS, list(_chains([way])))
        else:
            self._change_ways(ends.__eq__, passing)
        return self._text()

    def _change_ways(self, is_meant: Callable[[frozenset[str]], bool], passing: Passing | None) -> None:
        for ends in list(filter(is_meant, self._meant.ways)):
            del self._meant.ways[ends]
            self._meant.ways.update({ends: passing} if passing else {})
        named = {area for ends in self._meant.ways for area in ends}
        named |= {it.areas[0] for it in self._plan.lines if it.says in (Says.OUTLINE, Says.NAME)}
        for line in self._plan.lines:
            meant = {way for way in line.ways if is_meant(frozenset((way.one, way.other)))}
            if meant:
                kept = (way for way in line.ways if passing or way not in meant)
                ways = [replace(way, passing=passing) if passing and way in meant else way for way in kept]
                alone = [it for it in self._meant.outlines if it in line.areas and it not in named]
                named.update(alone)
                self._rewrite(line, [*_chains(ways), *alone])

    def picture(self, name: str) -> str:
        """Put the plan over a picture, or over none."""
        self._meant = self._meant._replace(picture=picture_key(name))
        said = [showing(name)] if name else []
        if line := next((it for it in self._plan.lines if it.says is Says.PICTURE), None):
            self._rewrite(line, said)
        elif said:
            self._added[self._below_heading()] = [*said, ""]
        return self._text()

    def state_size(self, width: int, height: int) -> str:
        """Say what size of picture the outlines are for."""
        self._append(Says.PICTURE, [f"Picture size: {width} x {height}"])
        return self._text()

    def _area(self, name: str) -> str:
        if found := self._names.find(name):
            return found
        raise InputError(f"There is no area called {quoted(name)}. It may have been renamed or deleted.")

    def _lines(self, area: str, *kinds: Says) -> list[PlanLine]:
        return [line for line in self._plan.lines if line.says in kinds and area in line.areas]

    def _rewrite(self, line: PlanLine, said: list[str]) -> None:
        old = self._source[line.number]
        bullet, comment = old.removesuffix(without_bullet(old)), _COMMENT.search(old)
        new = [bullet + each for each in said]
        if comment:
            new[-1:] = [(new[-1] + comment[0]) if new else comment[0].lstrip()]
        self._changed[line.number] = new

    def _append(self, says: Says, said: list[str]) -> None:
        """Put lines after the last of their kind, or else after the plan's others, or else at its end."""
        drawn = [it for it in self._plan.lines if it.says in (Says.WAYS, Says.OUTLINE, Says.NAME)]
        if alike := [it for it in self._plan.lines if it.says is says] or drawn:
            old = self._source[alike[-1].number]
            bullet = old.removesuffix(without_bullet(old))
            self._added.setdefault(alike[-1].number, []).extend(bullet + each for each in said)
        else:
            self._added.setdefault(max(self._plan.last_line, self._below_heading()), [""]).extend(said)

    def _below_heading(self) -> int:
        return self._plan.line + ("#" not in self._source[self._plan.line])

    def _text(self) -> str:
        text = "\n".join(
            line
            for number, old in self._source.items()
            for line in (*self._changed.get(number, [old]), *self._added.get(number, ()))
        )
        plan = parse(text, self._system).plan(self._plan.name)
        if plan is None or _Meaning.of(plan).however_spelt() != self._meant.however_spelt():
            raise self._beyond_us()
        return text

    def _beyond_us(self) -> InputError:
        return InputError(
            f"That change does not suit the way that {self._plan.name} is written. Make it in the text."
        )


def with_picture_sizes(text: str, sizes: Sizes) -> str:
    """Return an adventure in which each plan that is outlined on one of these pictures states its size."""
    for plan in parse(text, None).plans:
        size = sizes.get(picture_key(plan.picture))
        if size and not plan.size and any(area.outline for area in plan.areas):
            with suppress(InputError):  # The check of the copy will name each outline that then misses.
                text = PlanEditor(text, plan.name).state_size(*size)
    return text


def _checked(name: str) -> str:
    """Return a name, if every kind of line would read it back as itself."""
    name = " ".join(name.split())
    for line in (name, f"{name}: 0,0 1,1", f"{name} - {name}x", f"{name}x - {name}"):
        plans = parse(f"## Plan: Trial\n{line}", None).plans
        if not plans or not {name} <= {area.name for area in plans[0].areas} <= {name, f"{name}x"}:
            raise InputError(
                f"An area cannot be called {quoted(name)}. Use up to five words and {MAX_NAME - 1} "
                "characters, with no colon, comma, dash or full stop."
            )
    return name


def _corners(outline: Outline) -> str:
    is_rectangle = outline == Box.around(outline).outline
    return " ".join(f"{x},{y}" for x, y in (outline[::2] if is_rectangle else outline))


def _chains(ways: Iterable[WrittenWay]) -> Iterator[str]:
    """Yield the lines that give some ways. One runs on while each way starts where the last ended."""
    line = end = ""
    for way in ways:
        if way.one != end:
            yield from filter(None, [line])
            line = way.one
        line += f" - {way.other}" + ("" if way.passing is Passing.OPEN else f" ({way.passing})")
        end = way.other
    yield from filter(None, [line])
