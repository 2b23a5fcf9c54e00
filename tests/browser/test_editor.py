from playwright.sync_api import expect
from support.pictures import plain


def open_editor(person, table):
    person.page.goto(table.replace("?", "/adventure?"))
    return person.page.get_by_label("Adventure", exact=True), person.page.locator("#standing")


def test_an_adventure_is_written_on_two_devices_and_put_into_play(room):
    referee = room.start("TIME LORD", "The Signal Tower")
    page, table = referee.page, referee.page.url
    referee.send("add", example="Jamie", role="party")
    text, standing = open_editor(referee, table)
    findings, pane = page.locator("#findings"), page.locator("#pane")

    def press(name):
        page.get_by_role("button", name=name, exact=True).click()

    # The buttons alone write an adventure with no problems, and typing replaces what they leave selected.
    expect(standing).to_have_text("The table has no adventure yet.")
    text.fill("# The Signal Tower\nSystem: timelord")
    typed = {"Scene": "The roof", "Read aloud": "Wind howls.", "Test": ""}
    for button, words in {
        **typed,
        "Clock": "Bomb",
        "Handout": "Dawn.",
        "Character": "Sentry",
        "Cast": "",
    }.items():
        press(button)
        page.keyboard.type(words)
        expect(standing).to_contain_text("Your draft is saved.")
    picture = {"name": "the roof.png", "mimeType": "image/png", "buffer": plain(size=(300, 120))}
    page.get_by_label("Picture", exact=True).set_input_files(picture)
    expect(pane.get_by_role("img", name="the-roof.png")).to_be_visible()
    expect(pane.get_by_role("list", name="Chances of success")).to_contain_text("Jamie")
    expect(findings).to_have_text("No problems")

    # A problem keeps the draft out of play, and a tap goes to its line.
    text.fill(text.input_value().replace("Cast: Sentry", "Cast: Sentri"))
    press("Put into play")
    expect(page.get_by_role("alert")).to_contain_text("Correct the problems")
    expect(page.locator("[data-mark=problem]")).to_have_text("- Cast: Sentri")
    referee.inspect("editor")
    text.press("Control+Home")
    findings.get_by_role("button", name="Sentry").first.click()
    page.keyboard.press("Backspace")
    page.keyboard.type("y")
    press("Fights")
    press("Forecast: The roof")
    expect(pane.locator(".forecast[aria-busy=false]")).to_contain_text("simulation")
    referee.inspect("editor-fights")
    referee.tap_twice(page.get_by_role("button", name="Put into play"))
    expect(standing).to_have_text("The table has this version.")

    # What is typed offline outlasts the page, and meets what a phone and the table did meanwhile.
    phone = room.person(phone=True)
    phone.page.context.add_cookies(page.context.cookies())
    phone.page.goto(table)
    page.context.set_offline(True)
    text.press("Control+End")
    page.keyboard.type("Typed offline.")
    expect(standing).to_contain_text("Offline. What you type is kept")
    page.goto("about:blank")
    phone.send("new-scene", name="Ambush", text="Six of them.")
    phone_text, phone_standing = open_editor(phone, table)
    phone_text.fill(phone_text.input_value().replace("Wind howls.", "Wind howls. Rain falls."))
    expect(phone_standing).to_contain_text("earlier version")
    page.context.set_offline(False)
    open_editor(referee, table)
    expect(phone.page.locator("#lines")).to_contain_text("Typed offline.")
    phone.inspect("editor-phone")
    phone.tap("Pictures")
    expect(phone.page.locator("#pane")).to_contain_text("300 × 120")
    phone.inspect("editor-phone-pictures")
    phone.tap("Put into play")
    expect(standing).to_have_text("The table has this version.")
    whole = text.input_value()
    assert "Rain falls." in whole
    assert whole.index("Typed offline.") < whole.index("## Ambush\nSix of them.")

    # It goes out as a zip, and comes back over a changed draft only when that is agreed to.
    page.get_by_text("File", exact=True).click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Export .zip").click()
    text.fill("# Another")
    tower = {"name": "tower.zip", "mimeType": "application/zip", "buffer": download.value.path().read_bytes()}
    page.get_by_label("Import").set_input_files(tower)
    referee.question.get_by_role("button", name="Yes").click()
    expect(standing).to_have_text("The table has this version.")
    assert text.input_value().strip() == whole.strip()

    page.get_by_text("File", exact=True).click()
    page.get_by_role("link", name="Version to print").click()
    expect(page.get_by_role("main")).to_contain_text("Dawn.")
    referee.inspect("editor-print")
