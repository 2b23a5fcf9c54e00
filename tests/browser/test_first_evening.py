"""From the front page to a player's first roll, by the shortest way."""

import pytest
from playwright.sync_api import expect


def test_one_tap_starts_an_adventure_and_a_player_soon_rolls(room):
    referee = room.person()
    referee.page.goto(room.server.host_link)
    card = referee.page.get_by_role("button", name="Run Ninety Candles")
    expect(card).to_be_in_viewport(ratio=0.99)
    referee.page.wait_for_load_state()
    card.evaluate("it => { it.click(); it.click(); }")
    referee.page.wait_for_url("**/tables/*")
    referee.page.wait_for_load_state()
    assert len(referee.page.request.get(f"{room.server.url}/api/tables").json()["tables"]) == 1
    invitation = referee.page.get_by_role("link", name="Join as a player")
    expect(invitation).to_be_in_viewport()
    referee.inspect("first-evening-referee")

    room.join_link = invitation.get_attribute("href")
    with referee.page.context.expect_page() as opened:
        invitation.click()
    expect(opened.value.get_by_label("Your name")).to_be_focused()
    opened.value.close()
    player = room.join("Ann")
    expect(player.dock).to_contain_text("A rope dancer from Antwerp")
    player.inspect("first-evening-choosing")
    player.tap("Pim", player.dock)

    referee.tap("Start the first scene")
    referee.tap("Ask: Notice what is wrong with the snow")
    player.tap("Roll", player.dock)
    expect(player.log.locator(".outcome")).to_be_visible()
    expect(player.unfold("Who is Pim?", player.tab("Sheet"))).to_contain_text("go and look")


@pytest.mark.parametrize(
    ("adventure", "scene", "name", "opening"),
    [
        ("Twelve Good Geese", "The long spell", "Brannock", ["All as suggested"]),
        ("Dead Weight", "Cutting torches", "Adaeze", ["Enter:", "Start rounds", "Declare for the foes"]),
    ],
)
def test_a_fight_on_a_plan_leaves_room_for_the_story_and_the_rows(room, adventure, scene, name, opening):
    referee = room.person()
    referee.page.goto(room.server.host_link)
    referee.page.get_by_role("button", name=f"Run {adventure}").click()
    room.join_link = referee.page.get_by_role("link", name="Join as a player").get_attribute("href")
    player = room.join("Ann")
    player.claim(name)
    referee.send("scene", name=scene)
    for label in opening:
        referee.stage.get_by_role("button", name=label).click()
    expect(player.dock).to_contain_text("Your move")
    expect(player.log.locator(".result.minor").nth(-3)).to_be_in_viewport(ratio=0.99)
    assert player.page.locator("#log").bounding_box()["height"] >= 160
    expect(player.page.get_by_role("button", name="Send")).to_be_in_viewport(ratio=0.99)
    referee.stage.evaluate("it => it.scrollTo(0, 0)")
    expect(referee.stage.locator(".figures > li").nth(3)).to_be_in_viewport(ratio=0.99)
