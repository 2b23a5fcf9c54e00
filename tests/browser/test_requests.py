"""What waits for the referee's word, in any game: requests, players' changes, conditions and items."""

from playwright.sync_api import expect
from support.pages import fill


def test_a_player_asks_changes_and_is_answered(room):
    referee = room.start("TIME LORD")
    referee.add("Tegan", "party", example="Tegan")
    ann = room.join("Ann")
    ann.prompts.get_by_role("button", name="Tegan").click()

    form = ann.tab("Roll").locator("form[data-do=test]")
    fill(form, using="TARDIS", reason="Get us home")
    form.get_by_role("button", name="Ask for the difficulty").click()
    expect(ann.prompts).to_contain_text("Waiting for the referee")
    ann.inspect("request-phone")
    referee.prompts.get_by_label("Difficulty", exact=True).fill("6")
    referee.inspect("request-laptop")
    referee.prompts.get_by_role("button", name="Ask for the roll").click()
    expect(ann.prompts).to_contain_text("55.6%")
    ann.prompts.get_by_role("button", name="Roll", exact=True).click()
    expect(referee.log).to_contain_text("Tegan: Get us home (TARDIS)")

    referee.say("/condition Tegan: manacled")
    expect(ann.tab("Cast").locator("#cast")).to_contain_text("manacled")

    referee.tab("Table").get_by_role("button", name="Hold changes until I approve").click()
    expect(ann.log).to_contain_text("wait for the referee’s approval")
    form = ann.tab("Cast").locator("#form-add")
    fill(form, example="Jamie")
    form.get_by_role("button", name="Add").click()
    expect(ann.prompts).to_contain_text("Ann’s new character Jamie")
    ann.inspect("held-phone")
    referee.prompts.get_by_text("entries").click()
    referee.inspect("held-laptop")
    expect(ann.page.locator("#cast")).not_to_contain_text("Jamie")
    referee.prompts.get_by_role("button", name="Approve").click()

    ann.tab("Cast").get_by_role("button", name="Change Jamie").click()
    dialog = ann.page.get_by_role("dialog")
    dialog.get_by_text("Hand over an item").click()
    dialog.get_by_label("Item").select_option("dirk")
    ann.inspect("hand-over-phone")
    dialog.get_by_role("button", name="Hand it over").click()
    expect(referee.log).to_contain_text("Tegan gets dirk from Jamie")
