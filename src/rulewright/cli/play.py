"""`rulewright play`."""

import json
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import nullcontext, redirect_stdout
from pathlib import Path
from secrets import token_hex
from shutil import get_terminal_size
from textwrap import fill
from typing import Any

import click

from rulewright.cli.forecast import foresee
from rulewright.cli.forecast_report import print_forecast
from rulewright.cli.options import json_option, print_json, seed_option
from rulewright.cli.run import MAX_SCRIPT
from rulewright.cli.shorthand import command_of, completed_move, explained, in_words, shown, usage, words_of
from rulewright.cli.story import print_lines, print_odds
from rulewright.errors import InputError
from rulewright.kit import REFEREE_SEAT, listed, percent
from rulewright.kit.files import read_text
from rulewright.kit.names import pick
from rulewright.kit.odds import wording
from rulewright.table import Table, clocks, offstage, scenes, script
from rulewright.table.events import Event
from rulewright.table.moves import ListedMove, list_moves
from rulewright.table.summary import summary

_HELP = """\
Type a command and its fields, in order or by name: add "Old Tom" role=party
Commas join several names, dice=4,6 gives real dice, and /r 2d6 rolls.
  help COMMAND        its fields
  odds COMMAND ...    its chances, with no roll
  moves [WHO]         what someone can do now, numbered, with the odds
  NUMBER ...          make that move from the last list, as in 3, or 12 difficulty=6
  state               the table as it stands
  forecast ...        simulate the fight: takes side=, against=, margin=, seed= and RULING=VALUE
  quit"""


@click.command()
@click.argument("source")
@click.option("--save", type=Path, metavar="FILE", help="Keep each command, with its dice, as a script.")
@seed_option
@json_option
def play(source: str, save: Path | None, seed: int | None, as_json: bool) -> None:
    """Referee a table in the terminal.

    SOURCE is a game, or a script to go on from. To take up a saved fight, give its file both times.
    With --json the story goes to standard error, and the state is printed at the end.

    \b
    Example:
      rulewright play tucs --save fight.jsonl
    """
    path = Path(source)
    scripted = bool(path.suffix) or path.is_file()
    opening = read_text(path, MAX_SCRIPT) if scripted else json.dumps({"do": "start", "system": source})
    if save and save.exists() and not (scripted and save.samefile(path)):
        raise InputError(f"{save} is already there. Choose another name, or give it as the source to go on.")
    record = _Record(save)
    session = _Session(script.play(opening, seed, record.add), record)
    record.write()
    with redirect_stdout(sys.stderr) if as_json else nullcontext():
        click.secho(f"{session.table.system.name}. Type help for the commands.", bold=True)
        session.show()
        for line in _lines():
            try:
                session.take(line)
            except InputError as error:
                click.secho(str(error), fg="red", err=True)
    if as_json:
        print_json(summary(session.table.view(REFEREE_SEAT)))


def _lines() -> Iterator[str]:
    while True:
        try:
            line = input("> " if sys.stdin.isatty() else "").strip()
        except (EOFError, KeyboardInterrupt):
            return
        except UnicodeDecodeError:
            raise InputError("The input is not UTF-8 text.") from None
        if line.lower() in ("quit", "exit"):
            return
        if line:
            yield line


def _wrapped(label: str, text: str, margin: str = "") -> str:
    width = min(get_terminal_size().columns, 100)
    return fill(f"{margin}{label}: {text}", width, subsequent_indent=f"{margin}  ", break_on_hyphens=False)


def _print_moves(moves: Sequence[ListedMove]) -> None:
    """Print moves by number, each with its first chance or with what it still needs."""
    width = max((len(move.label) for move in moves), default=0)
    for number, move in enumerate(moves, 1):
        if move.needs:
            remark = f"add the {listed(move.needs)}"
        else:
            remark = f"{percent(move.odds[0].success):>6}  {move.odds[0].label}" if move.odds else ""
        click.echo(f"{number:>3}  {move.label:{width}}  {remark}".rstrip())


class _Record:
    """The commands so far with the dice that fell, so that they play again the same way."""

    def __init__(self, file: Path | None) -> None:
        self._file = file
        self._lines: list[str] = []

    def add(self, command: dict[str, Any], event: Event | None) -> None:
        # An overruling takes its dice from the roll that it overrules.
        faces = {"dice": event.faces} if event and event.faces and not event.overrules else {}
        self._lines.append(json.dumps(command | faces, ensure_ascii=False) + "\n")

    def write(self) -> None:
        """Whole or not at all, so that a crash leaves the last good copy."""
        if not self._file:
            return
        try:
            draft = self._file.with_name(f".{self._file.name}.part")
            draft.write_text("".join(self._lines), encoding="utf-8")
            draft.replace(self._file)
        except OSError as error:
            raise InputError(f"Cannot write {self._file}: {error.strerror}. That is not saved.") from None


class _Session:
    def __init__(self, table: Table, record: _Record) -> None:
        self.table = table
        self._record = record
        self._shown: Mapping[str, Any] = {}
        self._refused = False
        self._listed: list[ListedMove] = []

    def take(self, line: str) -> None:
        if line.startswith("/"):
            self._do({"do": "say", "text": line})
            return
        (_, first), *words = words_of(line)
        if first.isdecimal() and len(first) < 10:
            self._make_move(int(first), words)
            return
        own = {"help": self._help, "odds": self._odds, "state": self._state, "forecast": self._forecast}
        # A game that had an action of this name first keeps it.
        own |= {} if "moves" in self.table.actions else {"moves": self._moves}
        name = pick(first, [*own, *self.table.actions], "command")
        if name in own:
            own[name](words)
        else:
            self._do(command_of(self.table.actions[name], words))

    def show(self) -> None:
        """The parts of the game's state that have changed since they were last shown."""
        view = self.table.view(REFEREE_SEAT)
        state = {
            "scene": scenes.current(view),
            "clocks": [each.reading.removesuffix(".") for each in clocks.clocks(view)],
            "off_stage": [who.name for who in offstage.waiting(view)],
            **view.system.summary(view),
        }
        for key, value in state.items():
            if value != self._shown.get(key) and (words := in_words(value)):
                click.secho(_wrapped(wording(key), words, "│ "), dim=True)
        self._shown = state

    def _do(self, command: dict[str, Any]) -> None:
        if self._refused:
            # A refusal uses up an id that a replay would not, and a later move may name what this one makes.
            command = {"id": token_hex(4), **command}
        try:
            event = self.table.do(REFEREE_SEAT, command)
        except InputError:
            self._refused = True
            raise
        assert event
        print_lines(self.table.view(REFEREE_SEAT).lines(event.lines), self.table.system)
        self.show()
        self._record.add(command, event)
        self._record.write()

    def _moves(self, words: list[tuple[str, str]]) -> None:
        who = " ".join(word for _, word in words)
        self._listed = list_moves(self.table, REFEREE_SEAT, who)
        _print_moves(self._listed)
        if not self._listed:
            click.echo("There is no move to make just now.")
        if not who and (cast := self.table.view(REFEREE_SEAT).characters):
            click.echo(f"For a character’s, add the name, as in: moves {cast[0].name}")

    def _make_move(self, number: int, words: list[tuple[str, str]]) -> None:
        if not 1 <= number <= len(self._listed):
            raise InputError(f"There is no move {number}. Type moves and a name, to list them.")
        move = self._listed[number - 1]
        self._do(completed_move(move.command, move.needs, words))

    def _state(self, words: list[tuple[str, str]]) -> None:
        self._shown = {}
        self.show()

    def _help(self, words: list[tuple[str, str]]) -> None:
        actions = self.table.actions
        if not words:
            own = [action.name for action in self.table.system.actions]
            click.echo(_HELP)
            click.echo(_wrapped(self.table.system.name, ", ".join(own)))
            click.echo(_wrapped("Any game", ", ".join(it for it in actions if it not in own)))
            return
        action = actions[pick(words[0][1], actions, "command")]
        click.secho(_wrapped(action.title, usage(action)), bold=True)
        for each in shown(action):
            click.echo(_wrapped(each.name, explained(each), "  "))

    def _odds(self, words: list[tuple[str, str]]) -> None:
        if not words:
            raise InputError("Put odds before a command, to see its chances.")
        action = self.table.actions[pick(words[0][1], self.table.actions, "command")]
        chances = self.table.odds(REFEREE_SEAT, command_of(action, words[1:]))
        for odds in chances:
            click.secho(odds.label or action.title, bold=True)
            print_odds(odds)
        if not chances:
            click.echo("There are no odds to show for that.")

    def _forecast(self, words: list[tuple[str, str]]) -> None:
        if not all(name for name, _ in words):
            raise InputError("Give each part of a forecast with its name, as in margin=5.")
        rulings = dict(words)
        fields: dict[str, object] = {key: rulings.pop(key) for key in ("margin", "seed") if key in rulings}
        fields |= {key: rulings.pop(key).split(",") for key in ("side", "against") if key in rulings}
        print_forecast(foresee(self.table.view(REFEREE_SEAT), fields | {"rulings": rulings}))
