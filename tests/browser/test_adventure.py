"""An adventure, from the empty editor to its last scene."""

from io import BytesIO

from PIL import Image
from playwright.sync_api import expect
from support.pages import fill

TEXT = """# The Signal Tower
System: timelord

For two companions, in one evening.

## The courtyard
> Rain runs down the **black tower**. A lamp winks at its top.

The gate is barred from within.

- Test: Mountaineering 5 # Climb the wall
- Handout: Signal log
- Clock: Tide 4

## The guardroom
> Boots ring on the stairs.

- Cast: 2 Guard, Captain (hidden)
- Clock: Alarm 3 secret

## The lamp room
> The lamp is cold. It has been cold for years.

## Handout: Signal log
Landfall at **dawn**.

![](log.png)

## Character: Guard
```
Strength 4, Control 3, Marksmanship 1, Size 3, Move 3
Equipment: revolver
```

## Character: Captain
```
Strength 4, Control 4, Marksmanship 2, Size 3, Move 3
Equipment: blaster
```
"""


def picture():
    file = BytesIO()
    Image.radial_gradient("L").resize((600, 400)).save(file, "PNG")
    return {"name": "log.png", "mimeType": "image/png", "buffer": file.getvalue()}


def expect_a_picture(within):
    expect(within.locator(".picture img")).to_have_js_property("naturalWidth", 600)


def test_an_adventure_is_written_run_for_two_phones_and_goes_on_after_a_restart(room, server):
    referee = room.start("TIME LORD")
    page, side = referee.page, referee.page.locator("#prepare")
    for name in ("Jamie", "Tegan"):
        referee.add(name, "party", example=name)
    ann, bob = room.join("Ann"), room.join("Bob")
    ann.claim("Jamie")
    bob.claim("Tegan")

    page.get_by_role("link", name="Write or import one").click()
    page.get_by_label("Adventure", exact=True).fill(TEXT)
    with page.expect_response("**/pictures?*"):
        page.get_by_label("Picture", exact=True).set_input_files(picture())
    page.get_by_role("button", name="Put into play").click()
    expect(page.locator("#standing")).to_have_text("The table has this version.")
    page.get_by_role("link", name="Back to the table").click()

    referee.tap("Start: The courtyard")
    expect(ann.stage).to_contain_text("Tide 0/ of 4")
    referee.tap("Read aloud", side)
    expect(ann.log.locator(".aloud strong")).to_have_text("black tower")
    referee.tap("Ask: Climb the wall")
    for player in (ann, bob):
        player.tap("Roll: Climb the wall", player.dock)
    asking, referee.taps = page.locator("#form-ask"), 0
    for name in ("Jamie", "Tegan"):
        referee.tap(name, asking, "checkbox")
    referee.tap("Awareness", asking, "radio")
    referee.tap("5", asking, exact=True)
    assert referee.taps == 4
    expect(bob.dock).to_contain_text("Roll: Awareness")
    referee.tap("Choose whom to show: Signal log")
    referee.dialog.get_by_role("checkbox", name="Ann").check()
    referee.tap("Show to them")
    referee.tap_twice(page.get_by_role("button", name="Tick: Tide"))
    expect(bob.stage).to_contain_text("Tide 1/ of 4")
    ann.inspect("scene-phone")
    referee.inspect("scene-laptop")
    expect(ann.page.locator("#tabs .unread")).to_have_text("Journal")
    expect_a_picture(ann.tab("Journal"))
    ann.inspect("journal")
    ann.page.locator("#journal .picture").click()
    expect(ann.page.locator("#viewer")).to_be_visible()
    ann.page.go_back()
    expect(ann.page.locator("#viewer")).to_be_hidden()
    expect_a_picture(ann.page.locator("#journal"))
    expect(bob.tab("Journal").get_by_label("Your notes")).to_be_visible()
    for player, secrets in ((ann, ()), (bob, ("Signal log", "/pictures/"))):
        sent = " ".join([*player.received, player.page.content()])
        assert [it for it in ("barred", "guardroom", "lamp room", "Captain", *secrets) if it in sent] == []

    referee.tap("Start: The guardroom")
    expect(bob.notice).to_contain_text("The guardroom")
    referee.send("damage", who="Guard 1", points=2)
    server.kill()
    expect(ann.page.locator("#connection")).to_have_text("Offline")
    server.start()

    referee.tap("Start: The lamp room")
    ann.page.reload()
    expect_a_picture(ann.page.locator("#journal"))
    expect(ann.tab("Play")).to_contain_text("The lamp room")
    expect(ann.dock.get_by_role("button", name="at Guard")).to_have_count(0)
    referee.tap("Start again: The guardroom")
    expect(referee.row("Guard 1")).to_contain_text("2 Wounds")
    expect(ann.dock.get_by_role("button", name="at Guard")).to_have_count(2)
    expect(ann.stage).not_to_contain_text("Alarm")

    form = referee.unfold("A handout", referee.unfold("on the spot"))
    fill(form, name="A torn map", text="Here be <b>stairs</b>")
    with page.expect_response("**/pictures?*"):
        form.get_by_label("Picture").set_input_files(picture())
    expect(form.get_by_role("status")).to_have_count(0)
    form.get_by_role("button", name="Show to everyone").click()
    expect(bob.page.locator("#journal")).to_contain_text("Here be <b>stairs</b>")
    expect_a_picture(bob.page.locator("#journal"))
