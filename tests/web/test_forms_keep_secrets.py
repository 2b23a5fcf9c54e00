"""A page may ask for any part by name, so a player's may ask for every form that the referee can open."""

import pytest

from rulewright.systems import tugs
from rulewright.testing import Evening
from rulewright.testing.twins import ABOUT_SOMEONE
from rulewright.web.parts import draw_part
from rulewright.web.parts.canvas import Canvas

CASTS = {
    "timelord": ("Jamie", "Patrolman"),
    "tugs": ("Aldith", "Wolf"),
    "icon": ("Garvey", "Guard"),
    "tucs": ("Bolog", "Orc"),
}


@pytest.mark.parametrize("game", CASTS)
def test_no_form_tells_a_player_of_a_hidden_character(game):
    evening, (hero, foe) = Evening(game), CASTS[game]
    referee, ann = evening.referee, evening.join("Ann")
    if game == "tugs":
        referee("setting", text=tugs.template("Thornmarch"))
    for name, example, role in (("Hero", hero, "party"), ("Guard", foe, "seen"), ("Lurker", foe, "hidden")):
        referee("add", name=name, example=example, role=role)
    ann("claim", who="Hero")
    canvas = Canvas(evening.table, ann.view, None)

    def forms(name):
        who = referee.view.character(name).id if name else ""
        return [f"move/{who}/{move['label']}" for move in referee.moves(name)]

    lurker = referee.view.character("Lurker").id
    forbidden = [*forms("Lurker"), *forms("Guard"), *(f"{kind}/{lurker}" for kind in ABOUT_SOMEONE)]
    missing = draw_part(canvas, "row/no-one")
    assert {draw_part(canvas, name) for name in forbidden} == {missing}
    own = "".join(draw_part(canvas, name) for name in (*forms("Hero"), *forms(None)))
    assert "Guard" in own
    assert not any(secret in own for secret in ("Lurker", lurker))
