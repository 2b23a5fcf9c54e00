from playwright.sync_api import expect


def begin(room, who):
    reader = room.person(phone=True)
    reader.page.goto(room.server.url)
    reader.page.get_by_role("link", name="Play Switchback").click()
    reader.inspect("book-cover")
    reader.page.get_by_role("link", name=f"Play as {who}").click()
    return reader, reader.page


def roll(page, dice):
    page.get_by_label("Real dice").fill(dice)
    page.get_by_role("button", name="Roll").click()


def choose(page, words):
    page.get_by_role("navigation", name="Choices").get_by_role("link", name=words).click()


def test_a_newcomer_wins_switchback_with_a_hint_and_a_break(room):
    reader, page = begin(room, "Tegan")
    expect(page.locator(".waiting")).to_contain_text("Knowledge 4 + TARDIS 1")
    expect(page.locator(".waiting")).to_contain_text("5/9")
    reader.inspect("book-roll")
    roll(page, "7 1")
    expect(page.get_by_role("alert")).to_contain_text("cannot show 7")
    roll(page, "6 1")
    expect(page.locator("#news")).to_contain_text("The column falters")
    choose(page, "Squeeze out")
    page.get_by_role("link", name="Hint").click()
    expect(page.locator(".choices .best")).to_contain_text("wins")
    reader.inspect("book-hint")
    page.get_by_role("link", name="Save and leave").click()
    page.get_by_role("link", name="Resume").click()
    choose(page, "Run for it")
    roll(page, "3 3")
    roll(page, "2 2")
    choose(page, "Close the book")
    expect(page.locator(".verdict")).to_have_text("You have won.")
    reader.inspect("book-won")


def test_jamie_loses_goes_back_and_lets_the_server_roll(room):
    _, page = begin(room, "Jamie")
    roll(page, "1 1")
    roll(page, "4 4")
    expect(page.locator(".verdict")).to_have_text("You have lost.")
    page.get_by_role("link", name="Go back").click()
    expect(page.locator(".waiting")).to_contain_text("Force the door")
    roll(page, "")
    expect(page.locator("#news .die")).to_have_count(2)
    expect(page.locator("#news")).not_to_contain_text("real dice")
