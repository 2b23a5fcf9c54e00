"""What must hold for a game that lists moves. It is played by its scripts, and then on by its moves."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping
from random import Random
from typing import Any, NamedTuple

from rulewright.chance import RandomDice
from rulewright.errors import InputError, TooMuchWork
from rulewright.kit import Odds, Scene, System
from rulewright.table.command import Command
from rulewright.table.context import understand
from rulewright.table.moves import ListedMove
from rulewright.testing.enumeration import Enumeration
from rulewright.testing.evening import Evening, Sitter
from rulewright.testing.made_up import choose_move, completed, seat_the_cast, some_moves

_STEPS = 25
"""Moves that are made after each script."""
_MAX_PLAYS = 1500
"""For one set of odds. Larger ones are passed over, as long as each kind is played out somewhere."""


class _Step(NamedTuple):
    """A command that is about to be sent, and some of the moves that each seat has at that moment."""

    evening: Evening
    sender: Sitter
    command: dict[str, Any]
    on_offer: Mapping[Sitter, list[ListedMove]]


def _scripts(system: System) -> list[list[dict[str, Any]]]:
    """Return the commands of each of the game's scripts, after the line that starts the table."""
    files = sorted(system.scripts.iterdir(), key=lambda file: file.name) if system.scripts else []
    texts = (file.read_text(encoding="utf-8") for file in files if file.name.endswith(".jsonl"))
    return [[json.loads(line) for line in text.splitlines() if line.strip()][1:] for text in texts]


def _play(system: System) -> Iterator[_Step]:
    """Play evenings, and yield each step before it is taken. A refusal is an error."""
    for seed, script in enumerate([*_scripts(system), []]):
        evening, random = Evening(system.id, seed), Random(seed)
        referee, player = evening.referee, evening.join("Ann") if script else seat_the_cast(evening)
        for scripted in (*script, *[None] * _STEPS):
            on_offer = {sitter: some_moves(sitter, random) for sitter in (player, referee)}
            if scripted:
                sender, command = referee, scripted
            elif able := [sitter for sitter, moves in on_offer.items() if moves]:
                sender = random.choice(able)
                command = completed(evening, choose_move(on_offer[sender], random), random)
            else:
                continue
            yield _Step(evening, sender, command, on_offer)
            evening.table.do(sender.seat, command)
            if referee.view.party and not player.view.own:
                referee("claim", who=referee.view.party[0].id, player="Ann")


def _try_out(sender: Sitter, command: dict[str, Any]) -> None:
    """Play a command on the whole truth, and keep nothing."""
    with sender.table.paused() as state:
        action, arguments = understand(sender.table.actions, sender.view, Command.read(command))
        action.function(Scene(state, sender.view, RandomDice(Random(0)), "trial", ""), **arguments)


def every_move_is_accepted_and_every_action_succeeds(system: System) -> None:
    """An action that no move leads to, such as a builder's, needs a line in one of the game's scripts."""
    if system.moves is None:
        return
    succeeded = set()
    for step in _play(system):
        succeeded.add(step.command["do"])
        for sitter, moves in step.on_offer.items():
            for move in moves:
                try:
                    _try_out(sitter, completed(step.evening, move, Random(0)))
                except InputError as error:
                    raise AssertionError(f"“{move.label}” is offered, and refused: {error}") from None
                succeeded.add(move.command["do"])
                assert not move.odds or move.odds == sitter.table.odds(sitter.seat, move.command), move.label
    never = {action.name for action in system.actions}.union(test.name for test in system.tests) - succeeded
    assert not never, f"No move or script makes these succeed: {sorted(never)}"


def the_odds_of_every_move_are_what_its_action_does(system: System) -> None:
    """Each is played with every fall of the dice, and then by its `Odds.ending`."""
    if system.moves is None:
        return
    tally = _Tally()
    for step in _play(system):
        tally.check(step.sender, step.command, again=True)
        for sitter, moves in step.on_offer.items():
            for move in moves:
                if move.odds:
                    tally.check(sitter, move.command, again=False)
    assert tally.played_out, "No move has odds."
    assert tally.too_large.keys() <= tally.played_out, "Give a script a smaller case of each of these."


class _Tally:
    """Checks odds, and keeps count by their kind, which is their action and the name of their ending."""

    def __init__(self) -> None:
        self.played_out: set[tuple[str, str]] = set()
        self.too_large: Counter[tuple[str, str]] = Counter()
        self._tried: set[tuple[str, Odds]] = set()

    def check(self, sender: Sitter, command: dict[str, Any], *, again: bool) -> None:
        """Check a command's odds. Those that were met before are passed over, unless asked for `again`."""
        try:
            all_odds = sender.table.odds(sender.seat, command)
        except InputError:
            return  # It has none that its sender can know.
        enumeration = Enumeration(sender.table, sender.seat, command, _MAX_PLAYS)
        for odds in all_odds:
            ending = getattr(odds.ending, "func", odds.ending)
            kind = (command["do"], getattr(ending, "__name__", ""))
            often_too_large = kind in self.played_out and self.too_large[kind] >= 3
            if not again and (often_too_large or (command["do"], odds) in self._tried):
                continue
            self._tried.add((command["do"], odds))
            try:
                enumeration.check(odds)
            except TooMuchWork:
                self.too_large[kind] += 1
            else:
                self.played_out.add(kind)


CHECKS = (every_move_is_accepted_and_every_action_succeeds, the_odds_of_every_move_are_what_its_action_does)
