import json
from pathlib import Path

import pytest
from support.cli import refusal, run, run_json

EXAMPLES = Path(__file__).parents[2] / "examples"
CASTING = """\
add Bolog role=party
declare bolog Fireball casting-time=3 due=28
advance 25
"""


def play(typed, *arguments):
    return run("play", *(arguments or ["tucs"]), typed=typed)


def test_bologs_fight_typed_at_the_prompt():
    shown = play(
        "add Bolog role=party\n"
        "declare Bolog “Magic Missile” casting_time=1 dice=4\n"
        "advance\n"
        "declare Bolog punch dice=6\n"
        "quit\n"
        "advance\n"
    ).stdout
    assert "│ Queue: Bolog, Magic Missile, due 8\n" in shown
    assert "│ Now: 8\n" in shown
    assert shown.endswith("Due at TU 19\n│ Queue: Bolog, punch, due 19\n")


def test_a_change_that_would_lose_a_spell_needs_saying_twice():
    warned = play(CASTING + "declare Bolog punch\n")
    assert "would lose it" in warned.stderr
    assert "loses Fireball" not in warned.stdout
    assert "│ Lost spells: Bolog, Fireball" in play(CASTING + "declare Bolog punch sure\n").stdout


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("declar Bolog", "Did you mean declare?"),
        ("declare Bolg punch", "Did you mean Bolog?"),
        ("declare Bolog kick speed=-1", "Speed must be"),
        ("advance 3", "only runs forward"),
        ('declare "Bolog', "never closes"),
        ('""', "no command"),
        ("interrupt Bolog twice", "one word too many"),
        ("forecast 5", "with its name"),
        ("odds", "before a command"),
    ],
)
def test_a_mistake_is_explained_and_play_goes_on(line, message):
    result = play(f"{CASTING}{line}\nadvance\n")
    assert message in result.stderr
    assert "Bolog is due: Fireball." in result.stdout


def test_help_odds_chat_and_a_forecast():
    shown = play(
        "help\nhelp act\nodds declare Sigrid target=gnoll1\n/r 2d1\n"
        "forecast margin=25 spell-expense=0 side=Pip,Maud\n",
        EXAMPLES / "tucs/ambush.jsonl",
    ).stdout
    for part in ("TUCS: declare, act", "Act: act [who]", "To hit Gnoll 1", "= 2", "Maud and Pip against"):
        assert part in shown
    assert "Spell expense 0" in shown


def test_a_saved_fight_goes_on_with_every_die_as_it_fell(tmp_path):
    source, saved = tmp_path / "source.jsonl", tmp_path / "saved.jsonl"
    rolled = {"do": "declare", "who": [f"Gnoll {number}" for number in range(1, 6)], "target": "Pip"}
    source.write_text((EXAMPLES / "tucs/ambush.jsonl").read_text() + json.dumps(rolled))
    first = play("skip\nadvance\nact\n/r 4d6\nnonsense\n", source, "--save", saved).stdout
    story = run("run", saved).stdout
    assert story == run("run", saved).stdout
    assert all(line in story for line in first.splitlines()[1:] if not line.startswith("│"))

    before = run_json("run", saved)
    play("heal Pip 1\nundo\neffect Fog 1d4\n", saved, "--save", saved)
    after = run_json("run", saved)
    assert (after["queue"], len(after["effects"])) == (before["queue"], 1)


def test_a_file_that_is_in_the_way_is_left_alone(tmp_path):
    (tmp_path / "notes").write_text("mine")
    assert "already there" in refusal("play tucs --save", tmp_path / "notes")
    assert (tmp_path / "notes").read_text() == "mine"
    assert "Cannot write" in refusal("play tucs --save", tmp_path / "missing" / "fight.jsonl")
    assert "Did you mean tucs" in refusal("play tucks")


@pytest.mark.parametrize("game", ["icon", "timelord", "tugs"])
def test_any_game_can_be_played(game):
    assert "Old Tom joins the party." in play('help\nadd "Old Tom" role=party\nstate\n', game).stdout


def test_the_script_of_the_texts_example():
    state = run_json("run", EXAMPLES / "bolog.jsonl")
    assert (state["now"], state["lost_spells"]) == (8, [])
    assert state["queue"] == [{"who": "Bolog", "action": "punch", "due": 19}]
    assert state["effects"] == [{"name": "Shield", "ends": 48}]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('{"do": "interrupt", "who": "Bolg"}', "Did you mean Bolog"),
        ('{"do": "declare", "who": "Bolog", "action": "kick", "speed": -1}', "Speed must be"),
        ('{"do": "advance", "to": 7}', "only runs forward"),
        ('{"do": "advance", "to": 9', "not JSON"),
    ],
)
@pytest.mark.parametrize("command", ["run", "play", "forecast"])
def test_a_broken_line_of_a_script_is_named_by_its_number(tmp_path, command, line, message):
    file = tmp_path / "fight.jsonl"
    file.write_text(f"{(EXAMPLES / 'bolog.jsonl').read_text()}\n{line}\n")
    told = refusal(command, file)
    assert "Line 8: " in told
    assert message in told


def test_json_gives_the_last_state_and_nothing_else():
    result = play(CASTING, "tucs", "--json")
    assert json.loads(result.stdout)["now"] == 25
    assert "Fireball" in result.stderr


def test_moves_are_listed_by_number_and_made_by_it(tmp_path):
    saved = tmp_path / "fight.jsonl"
    cast = "add example=Jamie role=party\nadd example=Drekkar role=open\nwake Jamie\n"
    typed = f"{cast}ask Jamie Awareness difficulty=5\nmoves Jamie\n1 dice=6,1\n2\n99\n"
    shown = play(typed, "timelord", "--save", saved)
    assert "  2  Dirk at Drekkar" in shown.stdout
    assert "55.6%" in shown.stdout
    assert "no move 99" in shown.stderr
    state = run_json("run", saved)
    assert (state["prompts"], state["declarations"]["Jamie"]["weapon"]) == ([], "dirk")
