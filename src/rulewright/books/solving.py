"""A book's odds: of winning, of each ending, and of each choice."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from rulewright.books.book import Book, Character, Choice, End, Section
from rulewright.books.runner import Counters, Runner
from rulewright.books.space import Phase, Space
from rulewright.chance.distribution import percent_of
from rulewright.chance.states import (
    Chance,
    Effort,
    Graph,
    Solution,
    Survey,
    estimate,
    explore,
    play_at_random,
    play_best,
)

K = TypeVar("K")

_ROUNDING = 1e-9
"""In floats, a shortfall below this is rounding, and not a chance of reading for ever."""


class Ending(NamedTuple):
    section: Section | None
    """None for never ending."""
    kind: End
    chance: Chance


class Decision(NamedTuple):
    section: Section
    counters: dict[str, int]
    """Those that can still make a difference."""
    choice: Choice
    win: Chance


@dataclass(frozen=True)
class Answer:
    """Its chances are fractions if it is `exact`, and otherwise floats."""

    exact: bool
    states: int
    win: Chance
    endings: list[Ending]
    """The likeliest first."""
    losses: list[tuple[Section, Chance]]
    """Where the step is taken that loses the book, the likeliest first."""
    decisions: list[Decision]
    """The best choices, in the book's order."""


def solve_best(book: Book, character: Character, effort: Effort, *, every_state: bool = False) -> Answer:
    """The decisions are those that best play can come to, unless `every_state` is wanted."""
    if every_state:
        space, graph = explore_book(book, character, effort)
        states = len(graph.states)
        return _answer(space, graph, states, play_best(graph, space.wins, effort, range(states)))
    space = Space(Runner(book, character, effort=effort))
    survey = Survey(space.start, space.expand, space.wins, space.lanes, effort)
    return _answer(space, survey.graph, survey.states, survey.play_best())


def solve_at_random(book: Book, character: Character, effort: Effort) -> Answer:
    space, graph = explore_book(book, character, effort)
    return _answer(space, graph, len(graph.states), play_at_random(graph, effort))


def explore_book(
    book: Book, character: Character, effort: Effort, *, afterwords: bool = False
) -> tuple[Space, Graph]:
    space = Space(Runner(book, character, effort=effort), afterwords=afterwords)
    return space, explore(space.start, space.expand, effort)


class Hint(NamedTuple):
    best: int
    """Its place among the open choices."""
    chances: list[Chance]
    """Of a win after each open choice, with best play from there on."""
    exact: bool


def find_hint(runner: Runner, section: Section, counters: Counters, effort: Effort) -> Hint:
    """For a reader who is about to choose."""
    runner = Runner(runner.book, runner.character, runner.budget, effort)
    space = Space(runner)
    here = space.state(section, Phase.CHOOSING, counters)
    survey = Survey(here, space.expand, space.wins, space.lanes, effort)
    ways = survey.graph.ways[0]
    solution = survey.play_best((0, *ways))
    chances = [solution.values[way] for way in ways]
    return Hint(ways.index(solution.policy[0]), chances, solution.exact and runner.exact)


def prospects(book: Book, cast: Iterable[Character], effort: Effort) -> dict[Section, tuple[float, float]]:
    """The least and greatest chance of a win, with best play, that a reader can enter each section with."""
    found = defaultdict(list)
    for character in cast:
        space, graph = explore_book(book, character, effort)
        for number, chance in estimate(graph, space.wins, effort).items():
            if space.phase(state := graph.states[number]) is Phase.ENTERING:
                found[space.section(state)].append(min(1.0, chance))
    return {section: (min(chances), max(chances)) for section, chances in found.items()}


def percent(chance: Chance) -> str:
    numerator, denominator = chance.as_integer_ratio()
    return percent_of(int(min(numerator, denominator)), int(denominator))


def _answer(space: Space, graph: Graph, states: int, solution: Solution) -> Answer:
    exact = solution.exact and space.runner.exact

    def shown(chance: Chance) -> Chance:
        return chance if exact else min(1.0, float(chance))

    reached = [(graph.states[number], chance) for number, chance in solution.endings.items()]
    by_end = _totals(((space.section(state), space.end(state)), chance) for state, chance in reached)
    endings = [Ending(section, kind, shown(chance)) for (section, kind), chance in by_end]
    endless = 1 - sum(chance for _, chance in by_end)
    if endless > (0 if exact else _ROUNDING):
        endings.append(Ending(None, End.ENDLESS, shown(endless)))
    losses = _totals(
        (space.origin(state), chance)
        for state, chance in reached
        if space.end(state) not in (End.WIN, End.END)
    )
    decisions = [
        Decision(
            space.section(state := graph.states[number]),
            space.counters(state),
            space.offered(state)[graph.ways[number].index(way)],
            shown(solution.values[number]),
        )
        for number, way in solution.policy.items()
        if len(graph.ways[number]) > 1
    ]
    return Answer(
        exact,
        states,
        shown(sum(chance for (_, kind), chance in by_end if kind is End.WIN)),
        endings,
        [(section, shown(chance)) for section, chance in losses],
        sorted(decisions, key=lambda each: (each.section.line, *each.counters.values())),
    )


def _totals(chances: Iterable[tuple[K, Chance]]) -> list[tuple[K, Chance]]:
    totals: dict[K, Chance] = {}
    for key, chance in chances:
        totals[key] = totals[key] + chance if key in totals else chance
    return sorted(totals.items(), key=lambda each: each[1], reverse=True)
