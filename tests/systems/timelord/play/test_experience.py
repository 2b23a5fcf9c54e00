import pytest
from support.cli import run_json
from support.timelord import BEST, WORST

from rulewright.errors import InputError


def test_patricks_three_rolls(party):
    party.ann("add", sheet="Patrick\nKnowledge: 4")
    for value, (adventures, difficulty) in enumerate([(1, 5), (3, 7), (5, 9)], 1):
        for count in range(adventures):
            with pytest.raises(InputError, match=f"difficulty {difficulty}.*count stays at {count}"):
                party.ann("learn", who="Patrick", ability="Cybernetics")
            party.referee("end-adventure")
        odds = party.ann.odds("learn", who="Patrick", ability="Cybernetics")
        assert [each["success"] for each in odds.values()] == ["1/18", "1/6", "1/3", "5/9", "5/6", "1"]
        flags = f"--total {4 + value} --adventures {adventures} --successes {value - 1}"
        assert run_json(f"timelord experience {flags} --odds")["outcomes"]["success"] == "1/18"
        party.ann("learn", who="Patrick", ability="Cybernetics", dice=BEST)
        assert party.sheet("Patrick").value("Cybernetics") == value


def test_a_failed_roll_resets_the_count_and_is_logged(party):
    party.referee("end-adventure")
    for ability, message in (("Strength", "only special ones"), ("Con", "needs 2 more adventures")):
        with pytest.raises(InputError, match=message):
            party.ann("learn", who="Jamie", ability=ability, unrelated=3)
    party.ann("learn", who="Jamie", ability="Con", dice=WORST)
    sheet = party.sheet("Jamie")
    assert (sheet.adventures, sheet.value("Con"), sheet.lessons[0].success) == (0, 0, False)


def test_what_experience_gave_costs_no_token(party):
    party.ann("add", example="Simone")
    party.referee("end-adventure")
    with pytest.raises(InputError, match="cannot pass Strength 2"):
        party.ann("learn", who="Simone", ability="Cheat Death")
    party.ann("learn", who="Simone", ability="Con", dice=BEST)
    party.ann("sheet", who="Simone", sheet=party.evening.table.system.sheets.write(party.sheet("Simone")))
    assert party.sheet("Simone").value("Con") == 1
