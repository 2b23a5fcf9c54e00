"""What must hold at a table of every installed game, under commands made up from its declarations."""

import json
from random import Random

import httpx
import pytest
from support.servers import serving
from support.tables import Evening
from websockets.sync.client import connect

from rulewright.chance import RandomDice
from rulewright.errors import InputError
from rulewright.kit import Rulings
from rulewright.kit.registry import find_system, system_ids
from rulewright.table import Store, Venue

every_game = pytest.mark.parametrize("game", system_ids())


def made_up(parameters, names, random):
    def value(kind):
        return {
            "number": lambda: random.randint(max(kind.least, 0), min(kind.most, max(kind.least, 0) + 6)),
            "switch": lambda: random.random() < 0.5,
            "text": lambda: random.choice(["Ada", "Bo", "Cy", "2d6", "/r 2d6"]),
            "choice": lambda: str(random.choice(list(kind.options))),
            "who": lambda: random.choice(names),
            "several": lambda: random.sample(names, random.randint(1, 2)),
        }.get(kind.widget, lambda: None)()

    return {each.name: value(each.input) for each in parameters if each.required or random.random() < 0.4}


def seat_the_cast(evening):
    player = evening.join("Ann")
    sheets = evening.table.system.sheets
    for name, role, example in (("Hero", "party", -1), ("Guard", "seen", 0)):
        sheet = {"example": sheets.example_names[example]} if sheets else {}
        evening.referee("add", name=name, role=role, **sheet)
    player("claim", who="Hero")
    return player


def commands(evening, player, random, count):
    """Mostly the game's own, since the common ones are the same for all."""
    system, actions = evening.table.system, evening.table.actions
    names = [*actions.keys() - {"undo"}, *(each.name for each in system.actions * 4)]
    for _ in range(count):
        do = random.choice(sorted(names))
        cast = [who.name for who in evening.referee.view.characters] + ["Nobody"] * 2
        fields = made_up(actions[do].parameters, cast, random)
        if do == "ask" or do in [test.name for test in system.tests]:
            fields |= {"test": None} if do == "ask" else {}
            fields |= system.test(system.tests[0].name if do == "ask" else do).example
        yield random.choice([player, evening.referee, evening.referee]), do, fields


def logged(state):
    return [(shelf, key, fact) for shelf, key, fact in state if not shelf.startswith("draft:")]


@every_game
@pytest.mark.parametrize("seed", range(3))
def test_state_is_the_fold_of_the_log_and_survives_storage(game, seed, tmp_path):
    evening = Evening(game, seed, tmp_path / "store")
    table, store = evening.table.charter.id, evening.venue.store
    start, player = store.state(table), seat_the_cast(evening)
    done = 0
    for sender, do, fields in commands(evening, player, Random(seed), 120):
        before = store.state(table), len(sender.events)
        try:
            sender(do, **fields)
            done += 1
        except InputError:
            assert (store.state(table), len(sender.events)) == before
    assert done > 15
    folded = start.after(change for event in store.events(table) for change in event.changes)
    assert logged(folded) == logged(store.state(table))

    store.close()
    reopened = Venue(Store(tmp_path / "store")).table(table)
    for sitter in (player, evening.referee):
        assert reopened.view(sitter.seat).state == sitter.view.state
        assert json.loads(json.dumps(sitter.state)) == sitter.state


@every_game
@pytest.mark.parametrize("seed", range(3))
def test_undo_restores_each_earlier_state(game, seed):
    evening = Evening(game, seed)
    player, history = seat_the_cast(evening), []
    for sender, do, fields in commands(evening, player, Random(seed), 600):
        if not evening.table.actions[do].undoable:
            continue
        before = logged(evening.referee.view.state)
        try:
            sender(do, **fields)
        except InputError:
            continue
        history.append(before)
        player("say", text="Undo passes over talk.")
        if len(history) == 25:
            break
    assert len(history) > 5
    for before in reversed(history):
        evening.referee("undo")
        assert logged(evening.referee.view.state) == before


def twin_difficulties(test, random):
    """Two sets of arguments that differ only in what is secret, and faces for which they end alike."""
    first = test.parameters.read(test.example)
    secret = next(each.name for each in test.parameters if each.input.opposing and each.name in first)
    while True:
        second, seed = (
            {**first, secret: first[secret] + random.choice([-6, -2, -1, 1, 2, 6])},
            random.random(),
        )
        sources = [RandomDice(Random(seed)), RandomDice(Random(seed))]
        for dice in sources:
            dice.veiled = True
        try:
            test.parameters.read(second)
        except InputError:
            continue
        if (
            test.roll(sources[0], Rulings(), first).outcome
            == test.roll(sources[1], Rulings(), second).outcome
        ):
            return [first, second], seed


def everything_sent(url, evening, player):
    table, headers = evening.table.charter.id, {"Authorization": f"Bearer {player.token}"}
    with httpx.Client(base_url=url, headers=headers) as client:
        paths = [f"/api/tables/{table}/events", f"/api/tables/{table}/state", f"/tables/{table}"]
        replies = [client.get(path).raise_for_status() for path in [*paths, f"/tables/{table}/earlier"]]
        questions = [
            (f"/api/tables/{table}/odds", {"do": "answer"}),
            (f"/tables/{table}/chances", {"do": "answer"}),
            (f"/api/tables/{table}/commands", {"do": "claim", "who": "Lurker"}),
            (f"/api/tables/{table}/commands", {"do": "claim", "who": "Lurkr"}),
        ]
        replies += [client.post(path, json=body) for path, body in questions]
    sent = [(reply.status_code, reply.content) for reply in replies]
    for query in ("", "?format=html"):
        address = f"{url.replace('http', 'ws')}/api/tables/{table}/live{query}"
        with connect(address, additional_headers=headers, proxy=None) as socket:
            sent.append(socket.recv(5))
    return sent


@every_game
def test_evenings_that_differ_in_secrets_send_a_player_the_same_bytes(game):
    random, system = Random(game), find_system(game)
    twins = [Evening(game), Evening(game)]
    players = [seat_the_cast(evening) for evening in twins]
    hider = twins[1].referee
    hider("add", name="Lurker")

    with serving(twins[0].venue) as plain_url, serving(twins[1].venue) as hiding_url:

        def compare():
            plain = everything_sent(plain_url, twins[0], players[0])
            assert plain == everything_sent(hiding_url, twins[1], players[1])

        for turn, test in enumerate(system.tests * 2):
            hider("say", text="/gr 3d6")
            hider(test.name, who="Lurker", **test.example)
            hider("add", name="Shade")
            hider("undo")
            arguments, seed = twin_difficulties(test, random)
            for evening, given in zip(twins, arguments, strict=True):
                evening.referee("ask", id=f"ask {turn}", who="Hero", test=test.name, secret=True, **given)
            compare()
            for evening, player in zip(twins, players, strict=True):
                evening.world.dice.seed(seed)
                player("answer", id=f"answer {turn}")
            compare()
        assert twins[0].referee.story != hider.story
