"""What must hold at a game's table, under commands made up from its declarations."""

import json
from collections.abc import Iterable
from contextlib import suppress
from random import Random

from rulewright.errors import InputError
from rulewright.kit import Rulings, State, System, View
from rulewright.kit.sheets import Origin
from rulewright.table import Store, Venue, undo
from rulewright.table.export import export, import_campaign
from rulewright.testing.evening import Evening, Sitter
from rulewright.testing.made_up import commands, seat_the_cast
from rulewright.web.screen import Screen
from rulewright.web.story import entries

_SEEDS = range(3)


def _logged(state: State) -> list[object]:
    return [(shelf, key, fact) for shelf, key, fact in state if not shelf.startswith("draft:")]


def state_is_the_fold_of_the_log_and_survives_an_export(system: System) -> None:
    for seed in _SEEDS:
        evening = Evening(system.id, seed)
        table, store = evening.table, evening.venue.store
        start, player = store.state(table.charter.id), seat_the_cast(evening)
        for sender, do, fields in commands(evening, player, Random(seed), 300):
            before = evening.referee.view
            try:
                sender(do, **fields)
            except InputError:
                assert evening.referee.view is before, (do, fields)
        events = list(table.log.read())
        assert len(events) > 15
        folded = start.after(change for event in events for change in event.changes)
        assert _logged(folded) == _logged(store.state(table.charter.id))

        copy = import_campaign(Venue(Store()), "".join(export(store, table)).encode(), lambda _: None)
        assert list(copy.log.read()) == events
        assert copy.log.last_undoable == store.last_undoable(table.charter.id)
        for sitter in (player, evening.referee):
            assert copy.view(sitter.seat).state == sitter.view.state
            assert json.loads(json.dumps(sitter.state)) == Sitter(copy, sitter.seat).state


def every_screen_keeps_up_with_every_command(system: System) -> None:
    evening = Evening(system.id)
    player = seat_the_cast(evening)
    pages = [(sitter, Screen(evening.table), dict[str, str]()) for sitter in (player, evening.referee)]
    for sender, do, fields in commands(evening, player, Random(0), 150):
        with suppress(InputError):
            sender.odds(do, **fields)
        try:
            sender(do, **fields)
        except InputError:
            continue
        for sitter, screen, kept_up in pages:
            kept_up |= screen.panels(sitter.view)
            # A view of its own, which has no earlier work to lean on.
            with evening.table.paused() as whole:
                afresh = View(system, whole, sitter.view.seat)
            assert afresh.state == sitter.view.state, (do, fields)
            assert kept_up.items() >= Screen(evening.table).panels(afresh).items(), (do, fields)
    assert entries(evening.referee.events, evening.referee.view)


def undo_restores_each_earlier_state(system: System) -> None:
    for seed in _SEEDS:
        evening = Evening(system.id, seed)
        player, history = seat_the_cast(evening), []
        for sender, do, fields in commands(evening, player, Random(seed), 600):
            before = _logged(evening.referee.view.state)
            with suppress(InputError):
                if evening.table.actions[do].undoable:
                    event = evening.table.do(sender.seat, {"do": do, **fields})
                    history += [before] if event and not event.silent else []
                    player("say", text="Undo passes over talk.")
            if len(history) == 25:
                break
        assert len(history) > 5
        later = []
        for before in reversed(history):
            later.append(_logged(evening.referee.view.state))
            evening.referee("undo")
            assert _logged(evening.referee.view.state) == before
        if evening.table.actions["redo"] is undo.redo:
            _redo_restores_each_later_state(evening, reversed(later))


def _redo_restores_each_later_state(evening: Evening, states: Iterable[list[object]]) -> None:
    """It is tried on a copy, since what can be redone must survive an export."""
    file = "".join(export(evening.venue.store, evening.table)).encode()
    referee = Sitter(import_campaign(Venue(Store()), file, lambda _: None), evening.referee.seat)
    for after in states:
        referee("redo")
        assert _logged(referee.view.state) == after


def every_outcome_can_be_overruled_and_the_overruling_undone(system: System) -> None:
    overruled = 0
    for seed in _SEEDS:
        evening, random = Evening(system.id, seed), Random(seed)
        referee, player = evening.referee, seat_the_cast(evening)
        for sender, do, fields in commands(evening, player, random, 300):
            event = None
            with suppress(InputError):
                event = evening.table.do(sender.seat, {"do": do, **fields})
            if not (event and event.replay):
                continue
            before = _logged(referee.view.state)
            number, decision = random.choice(list(enumerate(event.replay.decisions, 1)))
            forced = random.choice([each for each in decision.options or "12" if each != decision.outcome])
            referee("overrule", decision=number, outcome=forced)
            assert referee.events[-1]["decisions"][number - 1]["outcome"] == forced, (do, fields)
            referee("undo")
            assert _logged(referee.view.state) == before
            overruled += 1
    assert overruled


def example_sheets_are_legal_and_read_back_as_written(system: System) -> None:
    for name in system.sheets.example_names if system.sheets else ():
        assert system.sheets
        sheet, findings = system.sheets.read(system.sheets.example(name), Origin(Rulings()))
        assert not findings.problems, name
        assert system.sheets.read(system.sheets.write(sheet), Origin(Rulings()))[0] == sheet


CHECKS = (
    state_is_the_fold_of_the_log_and_survives_an_export,
    every_screen_keeps_up_with_every_command,
    undo_restores_each_earlier_state,
    every_outcome_can_be_overruled_and_the_overruling_undone,
    example_sheets_are_legal_and_read_back_as_written,
)
