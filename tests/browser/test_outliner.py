from playwright.sync_api import expect
from support.pictures import plain

KEEP = "## Arrival\n- Party: Gate\n## Plan: Keep\nBuilt on sand.\n\nGate - Yard\nGate: It creaks."


class Outliner:
    """The outline editor on someone's page. Places are in the picture's pixels."""

    def __init__(self, person):
        self.page = person.page
        self.dialog = self.page.get_by_role("dialog", name="Plan editor")
        self.canvas, self.name = (
            self.dialog.get_by_role("application"),
            self.dialog.get_by_label("Name of the area"),
        )

    def press(self, name):
        self.dialog.get_by_role("button", name=name, exact=True).click()

    def at(self, x, y):
        script = "(it, [x, y]) => new DOMPoint(x, y).matrixTransform(it.getScreenCTM()).toJSON()"
        place = self.canvas.evaluate(script, [x, y])
        return place["x"], place["y"]

    def drag(self, start, end):
        self.page.mouse.move(*self.at(*start))
        self.page.mouse.down()
        self.page.mouse.move(*self.at(*end), steps=2)
        self.page.mouse.up()

    def call_it(self, name):
        expect(self.name).to_be_focused()
        self.page.keyboard.type(f"{name}\n")

    def written(self, line):
        expect(self.page.locator("#lines")).to_contain_text(line)


def test_a_plan_is_outlined_by_mouse_keyboard_and_touch(room):
    referee = room.start("TIME LORD")
    page, table = referee.page, referee.page.url
    referee.send("adventure", text=KEEP)
    referee.send("scene", name="Arrival")
    page.goto(table.replace("?", "/adventure?") + "&plan=Keep")
    laptop = Outliner(referee)
    picture = {"name": "keep.png", "mimeType": "image/png", "buffer": plain("tan", (400, 300))}
    expect(laptop.canvas).to_contain_text("Yard")
    laptop.dialog.get_by_label("Upload a picture").set_input_files(picture)
    expect(laptop.canvas.locator("image")).to_have_attribute("width", "400")

    # A rectangle takes the name of an area that was waiting for one, and stops at the picture's edge.
    laptop.drag((100, 100), (-9, -9))
    laptop.call_it("gate")
    laptop.written("Gate: 0,0 100,100")
    page.mouse.click(*laptop.at(20, 20))
    laptop.drag((100, 100), (120, 140))
    laptop.written("Gate: 0,0 120,140")
    laptop.press("Undo")
    laptop.written("Gate: 0,0 100,100")
    laptop.name.fill("Porch")
    laptop.press("Keep name")
    laptop.written("- Party: Porch")

    # The keyboard alone draws one. A name that is refused does not lose it.
    for key in ("Enter", *["ArrowRight"] * 4, *["ArrowUp"] * 3, "Enter"):
        laptop.canvas.press(key)
    laptop.call_it("Well: deep")
    expect(laptop.dialog.get_by_role("alert")).to_contain_text("cannot be called")
    laptop.written("Area 3: ")
    laptop.dialog.get_by_label("Areas").select_option("Area 3")
    referee.tap_twice(laptop.dialog.get_by_role("button", name="Delete"))
    expect(page.locator("#lines")).not_to_contain_text("Area 3")

    # What is drawn with no network outlasts the page, and meets what a phone drew meanwhile.
    page.context.set_offline(True)
    laptop.drag((100, 0), (250, 100))
    laptop.call_it("Yard")
    expect(laptop.dialog).to_contain_text("Offline. Your changes are kept")
    editor = page.url
    page.goto("about:blank")
    person = room.person(phone=True)
    person.page.context.add_cookies(page.context.cookies())
    person.page.goto(editor)
    phone = Outliner(person)
    phone.press("Polygon")
    for corner in ((260, 120), (380, 120), (380, 120), (380, 280), (200, 280), (260, 120)):
        person.page.touchscreen.tap(*phone.at(*corner))
    phone.call_it("Tower")
    person.inspect("outliner-phone")
    page.context.set_offline(False)
    page.goto(editor)
    expect(laptop.canvas).to_contain_text("Tower")
    laptop.press("Join")
    laptop.drag((180, 30), (340, 250))
    laptop.press("Locked")
    phone.written("Yard - Tower (locked)")
    referee.inspect("outliner")
    phone.press("Close")
    person.tap("Preview")
    expect(person.page.locator("#pane")).to_contain_text("Porch. It creaks.")
    person.inspect("editor-plan")

    laptop.press("Put into play")
    page.wait_for_url(table)
    state = page.request.get(table.replace("/tables/", "/api/tables/").replace("?", "/state?")).json()
    assert {it["name"]: len(it["outline"]) for it in state["plan"]["areas"]} == {
        "Porch": 4,
        "Yard": 4,
        "Tower": 4,
    }
    phone.written("Built on sand.")
