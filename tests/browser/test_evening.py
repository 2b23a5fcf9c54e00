import re

import pytest
from playwright.sync_api import expect
from support.pages import fill


def test_a_secret_difficulty_reaches_the_referee_alone_and_the_log_outlives_the_server(room, server):
    referee = room.start("TIME LORD", "The Switchback")
    expect(referee.page.get_by_text("Phones cannot reach this table")).to_be_visible()
    referee.inspect("invite")
    referee.add("Tegan", "party")
    player = room.join("Ann")
    player.prompts.get_by_role("button", name="Tegan").click()
    expect(referee.log).to_contain_text("Ann plays Tegan")

    form = referee.tab("Roll").locator("#test-test")
    form.get_by_role("checkbox", name="Tegan").check()
    fill(form, ability=5, difficulty=6, reason="Stop the time rotor")
    expect(form.locator(".chances")).to_contain_text("5/9")
    form.get_by_role("button", name="Ask for this roll").click()
    expect(player.prompts).to_contain_text("5/9")
    player.inspect("prompt")
    player.prompts.get_by_role("button", name="Roll").click()
    expect(player.log).to_contain_text("Difficulty 6 − ability 5")

    player.received.clear()
    fill(form, ability=76, difficulty=77, reason="Force the door")
    form.get_by_label("Secret difficulty").check()
    form.get_by_role("button", name="Ask for this roll").click()
    expect(player.prompts).to_contain_text("The difficulty is secret")
    player.page.reload()
    expect(referee.prompts).to_contain_text("5/9")
    referee.inspect("asking")
    assert "5/9" not in player.page.content()
    player.prompts.get_by_text("Real dice").first.click()
    fill(player.prompts, dice="6 2")
    player.prompts.get_by_role("button", name="Roll").click()
    for person in (player, referee):
        entry = person.log.locator("li").last
        expect(entry).to_contain_text("The gap is 6 − 2 = 4")
        expect(entry.locator(".outcome")).to_have_text("Success")
        expect(entry.get_by_role("img")).to_have_count(2)
    expect(referee.log).to_contain_text("Difficulty 77")
    sent = " ".join([*player.received, player.page.content()])
    assert "Force the door" in player.received[0]
    assert not re.search(r"(?<![\w.-])77(?![\w.-])", sent)

    player.say("/r 4d6kh3 + d20 # for luck")
    expect(referee.log.locator("li").last.get_by_role("img")).to_have_count(5)
    player.inspect("log")
    referee.inspect("table")
    before = referee.log.locator("li > div").all_inner_texts()
    server.kill()
    expect(player.page.get_by_role("status")).to_have_text("Offline")
    player.say("Anyone there?")
    server.start()
    expect(referee.log.get_by_text("Anyone there?")).to_have_count(1)

    host = room.person()
    host.page.goto(server.host_link)
    expect(host.page.get_by_role("heading", name="Your tables")).to_be_visible()
    host.inspect("home")
    host.page.get_by_role("button", name="Open The Switchback").click()
    expect(host.log.get_by_text("Anyone there?")).to_have_count(1)
    assert host.log.locator("li > div").all_inner_texts()[:-1] == before


@pytest.mark.parametrize(
    ("game", "values", "chance", "dice", "told"),
    [
        ("ICON", {"pool": 3, "skill": 3, "difficulty": "moderate"}, "7/8", "6,3,5", "= 14.*Dramatic success"),
        ("TUGS", {"level": 12, "modifier": "hard"}, "7/20", "18", "11 over 7.*Critical failure"),
        ("TUCS", {"thac0": 14, "ac": 6}, "13/20", "8", "8 to hit.*Hit"),
    ],
)
def test_each_game_shows_the_chance_before_and_the_working_after(room, game, values, chance, dice, told):
    room.start(game)
    player = room.join("Ann")
    form = player.tab("Roll").locator("form").first
    fill(form, **values)
    expect(form.locator(".headline")).to_contain_text(chance)
    player.inspect(f"form-{game}")
    form.locator("summary").click()
    fill(form, dice="99")
    form.get_by_role("button", name="Roll").click()
    expect(form.get_by_role("alert")).to_contain_text("cannot show 99")
    fill(form, dice=dice)
    form.get_by_role("button", name="Roll").click()
    expect(player.log).to_be_visible()
    expect(player.log).to_contain_text(re.compile(told, re.DOTALL))


def test_the_clock_and_undo_do_not_disturb_someone_typing(room):
    referee = room.start("TUCS")
    referee.add("Bolog", "party")
    player = room.join("Ann")
    player.prompts.get_by_role("button", name="Bolog").click()
    form = player.tab("Time line").locator("#form-declare")
    form.locator("summary").click()
    fill(form, action="Magic Missile", casting_time=1, dice=4)
    form.get_by_role("button", name="Declare").click()
    expect(referee.log).to_contain_text("Due at TU 8")
    expect(form.get_by_label("Action")).to_have_value("")

    form.get_by_label("Action").press_sequentially("pun")
    referee.tab("Time line").get_by_role("button", name="Next event").click()
    expect(player.page.locator("#now")).to_have_text("8")
    player.inspect("timeline")
    referee.inspect("timeline-referee")
    undo = referee.page.get_by_role("button", name="Undo")
    undo.click()
    expect(undo).to_have_attribute("title", "Bolog declares Magic Missile")
    undo.click()
    expect(player.page.locator("#queue li")).to_have_count(0)
    expect(referee.log.locator(".undone")).to_have_count(2)
    player.page.keyboard.type("ch")
    expect(form.get_by_label("Action")).to_have_value("punch")

    setting = referee.tab("Table").locator("#ruling-spell-expense")
    setting.get_by_label("Spell expense").fill("5")
    setting.get_by_role("button").click()
    expect(player.tab("Table")).to_contain_text("At this table: Spell expense 5")
