import pytest
from playwright.sync_api import expect
from support.pages import fill


@pytest.fixture(autouse=True)
def installed(lantern, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(lantern))


def test_a_fifth_game_is_played_with_its_sheets_forms_and_secrets(room):
    referee = room.start("Lantern")
    referee.add("Wren", "party", example="Wren")
    player = room.join("Ann")
    player.claim("Wren")

    filling = referee.more("Lamp").locator("#form-fill")
    fill(filling, oil=73)
    filling.get_by_role("button").click()
    expect(player.strip).to_contain_text("The flame is steady")
    player.tap("Press on", player.dock)
    expect(referee.log).to_contain_text("The party presses on")
    expect(referee.log).to_contain_text("Oil left: 73")

    player.use_real_dice()
    player.tab("Sheet").get_by_role("button", name="Nerve").click()
    request = referee.unfold("Another difficulty", referee.dock)
    fill(request, gloom="black", secret=True)
    referee.inspect("lantern-referee")
    request.get_by_role("button", name="Answer").click()
    player.tap("Your move")
    player.tap("Roll: Nerve", player.dock)
    player.give_dice(6, 6, 1)
    expect(player.log.locator(".outcome")).to_have_text("Shining")
    player.inspect("lantern")
    sent = " ".join([*player.received, player.page.content()])
    assert [secret for secret in ("Oil left", "Gloom 5", "6 or more", "91/216") if secret in sent] == []

    player.tab("Sheet").get_by_role("link", name="Print or save").click()
    expect(player.page.locator("body.leaf .sheet")).to_contain_text("Nerve3")
