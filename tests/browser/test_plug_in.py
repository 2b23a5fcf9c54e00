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
    player.prompts.get_by_role("button", name="Wren").click()

    filling = referee.tab("Lamp").locator("#form-fill")
    fill(filling, oil=73)
    filling.get_by_role("button").click()
    expect(player.tab("Lamp")).to_contain_text("The flame is steady")
    player.page.get_by_role("button", name="Press on").click()
    expect(referee.log).to_contain_text("The party presses on")
    expect(referee.log).to_contain_text("Oil left: 73")
    referee.inspect("lantern-referee")

    form = referee.tab("Roll").locator("#test-dare")
    form.get_by_role("checkbox", name="Wren").check()
    fill(form, using="Nerve", gloom="black", secret=True)
    expect(form.locator(".chances")).to_contain_text("91/216")
    form.get_by_role("button", name="Ask for this roll").click()
    player.prompts.get_by_text("Real dice").first.click()
    fill(player.prompts, dice="6 6 1")
    player.prompts.get_by_role("button", name="Roll").click()
    expect(player.log.locator(".outcome")).to_have_text("Shining")
    player.inspect("lantern")
    sent = " ".join([*player.received, player.page.content()])
    assert [secret for secret in ("Oil left", "Gloom 5", "6 or more", "91/216") if secret in sent] == []

    player.tab("Cast").get_by_role("link", name="Sheet: Wren").click()
    expect(player.page.locator(".sheet")).to_contain_text("Nerve3")
