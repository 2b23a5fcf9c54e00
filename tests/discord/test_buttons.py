"""Prompts and menus of moves."""

import pytest
from support.discord_server import buttons, label_of, playing, tap, told

from rulewright.table.moves import list_moves

pytestmark = pytest.mark.anyio


def rolls(group):
    return group.referee.story.count("Tegan: TARDIS")


async def test_a_prompt_works_only_for_its_player_and_after_a_restart(tmp_path):
    async with playing("timelord", path=tmp_path / "store") as group:
        ann, cy = await group.player("Ann", "Tegan"), await group.player("Cy", "Jamie")
        await group.send(group.referee, "ask", who="Tegan", using="TARDIS", difficulty=6)
        [prompt] = group.prompts
        assert list(buttons(prompt)) == ["Roll: TARDIS · 56%", "My moves"]
        await group.restart()
        assert [it.id for it in group.prompts] == [prompt.id]
        for other in (cy, group.gm, group.member("Eve")):
            assert "for someone else" in told(await tap(other, prompt, "Roll"))
        assert rolls(group) == 0
        await tap(ann, prompt, "Roll")
        assert (rolls(group), group.prompts) == (1, [])
        await group.send(group.referee, "undo")
        await tap(ann, group.prompts[0], "Roll")
        assert rolls(group) == 2


async def test_a_stale_prompt_does_nothing_else():
    async with playing("timelord") as group:
        ann = await group.player("Ann", "Tegan")
        await group.send(group.referee, "ask", who="Tegan", using="TARDIS", difficulty=6)
        [prompt] = group.prompts
        group.env.inject_error("DELETE", "/channels/*", status=403, times=None)
        await group.send(group.referee, "dismiss")
        await group.send(group.referee, "ask", who="Tegan", using="TARDIS", difficulty=9)
        assert "no longer on offer" in told(await tap(ann, prompt, "Roll"))
        assert rolls(group) == 0


async def test_a_second_tap_does_nothing_even_after_a_restart_and_a_fresh_button_repeats(tmp_path):
    async with playing("tucs", path=tmp_path / "store") as group:
        ann = await group.player("Ann", "Sigrid")
        menu, count = await group.menu(ann), len(group.referee.events)
        # The menu is not redrawn, as it would not yet be under a second tap.
        group.env.inject_error("PATCH", "/webhooks/*", status=503)
        await tap(ann, menu, "Strength")
        assert [error.status for error in group.env.errors] == [503]
        await group.restart()
        [answer] = (await tap(ann, menu, "Strength")).followups
        assert "done already" in answer.content
        assert len(group.referee.events) == count + 1
        await tap(ann, menu, "Strength")
        assert len(group.referee.events) == count + 2


async def test_a_menu_pages_through_every_move_within_discords_limits(tmp_path):
    async with playing("icon") as group:
        ann = await group.player("Ann", "Garvey")
        await group.send(group.referee, "add", name="G" * 57, example="Guard", role="open", count=9)
        menu, found = await group.menu(ann), {}
        assert menu.ephemeral
        while True:
            page = [button for row in menu.components for button in row["components"]]
            assert len(page) <= 25
            assert all(len(it["label"]) <= 80 and len(it["custom_id"]) <= 100 for it in page)
            found |= {it["custom_id"]: it["label"] for it in page if "/list/" not in it["custom_id"]}
            if "More ▶" not in buttons(menu):
                break
            await tap(ann, menu, "More")
        seat = group.referee.view.seat_called("Ann").id
        assert len(found) == len(list_moves(group.table, seat, "Garvey") + list_moves(group.table, seat))
        assert all(label.endswith("%") for label in found.values() if label.startswith("Beam Pistol at"))


async def test_a_test_with_no_difficulty_asks_the_referee_who_answers_in_a_form():
    async with playing("timelord") as group:
        ann = await group.player("Ann", "Tegan")
        await tap(ann, await group.menu(ann), "TARDIS")
        assert "asks the referee for a difficulty: TARDIS" in group.said
        menu = await group.menu(group.gm)
        form = await tap(group.gm, menu, "Set the difficulty")
        [refusal] = (await group.gm.submit_modal(form, {"difficulty": "lots"})).followups
        assert refusal.ephemeral
        assert "lots" in refusal.content
        await group.gm.submit_modal(await tap(group.gm, menu, "Set the difficulty"), {"difficulty": "6"})
        assert rolls(group) == 1
        assert "Tegan: TARDIS" in group.said


async def test_a_move_that_asks_first_on_the_page_asks_first_here():
    async with playing("icon") as group:
        ann = await group.player("Ann", "Garvey")
        await group.send(group.referee, "add", example="Guard", role="seen")
        await group.send(group.referee, "rounds")
        menu, before = await group.menu(ann), group.referee.events
        while "More ▶" in buttons(menu):
            await tap(ann, menu, "More")
        await ann.click(menu, label=label_of(menu, "Unarmed at Guard"))
        assert menu.content.endswith("Act out of turn?")
        assert group.referee.events == before
        await tap(ann, menu, "Yes")
        assert len(group.referee.events) == len(before) + 1
