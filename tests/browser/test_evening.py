"""An evening at the table, with each job held to its number of taps."""

import re
from contextlib import contextmanager

from playwright.sync_api import expect
from support.pages import fill


@contextmanager
def at_most(taps, person):
    person.taps = 0
    yield
    assert 0 < person.taps <= taps


def test_the_taps_of_an_evening(room):
    referee = room.start("TIME LORD", "The Switchback")
    expect(referee.stage).to_contain_text("Phones cannot reach this table")
    for name in ("Jamie", "Tegan", "Noor"):
        referee.add(name, "party", example=name)
    referee.add("Guard", "hidden", example="Halberdier", count=3)
    ann = room.join("Ann")
    ann.inspect("newcomer")
    ann.claim("Jamie")
    expect(ann.page.locator("#tabs button:visible")).to_have_count(4)

    with at_most(2, ann), at_most(1, referee):
        ann.tap("Sheet", ann.page.locator("#tabs"))
        ann.tap("Control", ann.page.locator("#sheets"))
        expect(referee.dock).to_contain_text("Jamie tries Control")
        referee.inspect("request")
        referee.tap("6", referee.dock)
        expect(ann.notice.locator(".result")).to_contain_text("Jamie: Control")
    expect(ann.page.locator("#tabs .unread")).to_have_text("Play")

    ask = referee.page.locator("#form-ask")
    with at_most(4, referee):
        referee.tap("Jamie", ask, "checkbox")
        referee.tap("Tegan", ask, "checkbox")
        referee.tap("Control", ask, "radio")
        referee.tap("5", ask, exact=True)
        expect(referee.dock).to_contain_text("Waiting for 2 rolls: Control")
    expect(ask.get_by_role("checkbox", checked=True)).to_have_count(0)
    ann.tap("Your move")
    ann.tap("Roll: Control", ann.dock)
    referee.tap("Roll: Control", referee.row("Tegan"))
    expect(referee.dock.locator(".pending")).to_have_count(0)

    ask.get_by_role("checkbox", name="Jamie").check()
    referee.unfold("for later", ask).get_by_label("Keep it for later").check()
    fill(ask, reason="The ledge")
    ask.get_by_role("button", name="7", exact=True).click()
    with at_most(1, referee):
        referee.page.locator("#kept").scroll_into_view_if_needed()
        referee.tap("Ask: The ledge")
        ann.tap("Roll: The ledge", ann.dock)

    with at_most(1, referee):
        referee.tap("Enter: Guard ×3")
        expect(ann.row("Guard 3")).to_be_attached()
    for name in ("Guard 1", "Guard 2", "Guard 3"):
        referee.send("declare", who=name, stance="dodge")
    with at_most(2, ann):
        ann.tap("at Guard 1", ann.dock)
        expect(referee.row("Jamie")).to_contain_text("Guard 1")
        referee.tap("Resolve the turn", referee.controls)
        expect(ann.log.locator(".result").last).to_contain_text("Guard 1")
        expect(ann.log.locator(".result").last).to_be_in_viewport()
    ann.inspect("fight")

    referee.send("undo")
    referee.send("declare", who="Jamie", stance="dodge")
    referee.send("resolve")
    with at_most(2, referee):
        referee.tap("Same again", referee.controls)
        expect(referee.row("Guard 3")).to_contain_text("dodge")
        referee.tap("Resolve the turn", referee.controls)
        expect(ann.strip).to_contain_text("Turn 3")

    with at_most(3, referee):
        referee.tap("Damage: Jamie")
        referee.tap("3", referee.dialog, exact=True)
        expect(ann.strip).to_contain_text("3 Wounds")

    ann.row("Guard 2").get_by_role("button").click()
    expect(ann.dialog.get_by_role("button", name="at Guard 2")).not_to_have_count(0)
    expect(ann.dialog.get_by_role("button", name="at Guard 1")).to_have_count(0)
    ann.inspect("close-up")
    ann.tap("Close")
    for person in (ann, referee):
        person.page.set_viewport_size({"width": 360, "height": 720})
        person.page.evaluate("document.documentElement.style.fontSize = '200%'")
        person.inspect(f"large-text-{person is ann}")
        expect(person.page.locator("#tabs button:visible")).to_have_count(4)
    ann.dock.get_by_role("button", name="Dodge").click()
    expect(referee.row("Jamie")).to_contain_text("dodge")


def test_a_secret_difficulty_reaches_the_referee_alone_and_the_log_outlives_the_server(room, server):
    referee = room.start("TIME LORD", "The Switchback")
    form = referee.page.locator("#form-add")
    fill(form, name="Tegan")
    form.get_by_role("button", name="For a player").click()
    player = room.join("Ann")
    player.claim("Tegan")

    form = referee.more("Any roll").locator("#test-test")
    form.get_by_role("checkbox", name="Tegan").check()
    fill(form, ability=76, difficulty=77, reason="Force the door", secret=True)
    expect(form.locator(".chances")).to_contain_text("5/9")
    form.get_by_role("button", name="Ask for this roll").click()
    roll = player.dock.get_by_role("button", name="Roll: Force the door")
    expect(roll).to_have_text("Roll: Force the door")
    player.use_real_dice()
    roll.click()
    expect(player.question).to_contain_text("Tegan: Force the door")
    player.inspect("real-dice")
    player.give_dice(6, 2)
    for person in (player, referee):
        result = person.log.locator(".result").last
        expect(result.locator("summary")).to_contain_text(re.compile(r"Success\s+real dice"))
        expect(result.get_by_text("The gap is 6 − 2 = 4")).to_be_hidden()
        result.locator("summary").click()
        expect(result.get_by_text("The gap is 6 − 2 = 4")).to_be_visible()
    expect(referee.log).to_contain_text("Difficulty 77")
    sent = " ".join([*player.received, player.page.content()])
    assert "Force the door" in " ".join(player.received)
    assert not re.search(r"(?<![\w.:,\[-])77(?![\w.\]-])", sent)

    player.say("/r 2d6 + d100")
    player.give_dice(3, 3)
    player.question.get_by_label("Face").fill("41")
    player.page.keyboard.press("Enter")
    expect(referee.log.locator(".outcome").last).to_have_text("= 47")
    player.say("/r d6")
    player.tap("Cancel", player.question)
    expect(player.page.get_by_label("Say or roll")).to_have_value("/r d6")

    before = referee.log.locator("li").all_text_contents()
    server.kill()
    expect(player.page.locator("#connection")).to_have_text("Offline")
    player.say("Anyone there?")
    server.start()
    expect(referee.log.get_by_text("Anyone there?")).to_have_count(1)
    referee.page.context.clear_cookies()
    referee.page.goto(server.host_link)
    referee.page.get_by_role("button", name="Open The Switchback").click()
    expect(referee.log.get_by_text("Anyone there?")).to_have_count(1)
    assert referee.log.locator("li").all_text_contents()[:-1] == before


def test_a_held_character_is_approved_and_hands_over_an_item(room):
    referee = room.start("TIME LORD")
    referee.add("Tegan", "party", example="Tegan")
    referee.more("Seats").get_by_role("button", name="Hold changes until I approve").click()
    ann = room.join("Ann")
    ann.tap("Make a character")
    form = ann.unfold("Paste a sheet").locator("#form-add")
    fill(form, example="Jamie")
    form.get_by_role("button", name="Add").click()
    expect(referee.dock).to_contain_text("Ann’s new character Jamie")
    expect(ann.strip).not_to_contain_text("Jamie")
    referee.tap("Approve", referee.dock)
    expect(ann.page.locator("#sheets .sheet")).to_be_visible()

    referee.say("/condition Jamie: manacled")
    expect(ann.strip).to_contain_text("manacled")
    ann.tab("Play")
    ann.tap("All moves")
    ann.inspect("all-moves")
    ann.dialog.get_by_role("button", name="Hand over dirk").click()
    ann.tap("Tegan", ann.dialog)
    expect(referee.log).to_contain_text("Tegan gets dirk from Jamie")
    expect(ann.dialog).to_be_hidden()

    ann.tab("Journal")
    referee.say("/w Ann The walls have ears")
    expect(ann.notice).to_contain_text("The walls have ears")
