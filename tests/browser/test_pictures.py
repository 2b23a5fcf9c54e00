"""A portrait from a phone, and the viewer under two fingers."""

import pytest
from PIL import Image
from playwright.sync_api import expect
from support.pictures import plain, saved

FACE = Image.merge("RGB", [Image.effect_mandelbrot((800, 600), (-2, -1, 1, 1), it) for it in (12, 30, 80)])


def file(name, data):
    return {"name": name, "mimeType": "image/jpeg", "buffer": data}


def test_a_player_takes_a_portrait_and_looks_closely_at_it(room):
    referee = room.start("TIME LORD")
    referee.add("Jamie", "party", example="Jamie")
    referee.add("Guard 2", "seen")
    ann = room.join("Ann")
    ann.claim("Jamie")
    page, sheet = ann.page, ann.tab("Sheet")

    sheet.get_by_label("Choose a portrait").set_input_files(file("notes.jpg", b"Not a picture"))
    expect(sheet.get_by_role("alert").filter(has_text="not a PNG")).to_be_visible()
    with page.expect_file_chooser() as chooser:
        sheet.get_by_text("Take a portrait").tap()
    chooser.value.set_files(file("image.jpg", saved(FACE, "JPEG")))
    for badge in (ann.strip, referee.row("Jamie")):
        expect(badge.locator(".badge img")).to_have_js_property("naturalWidth", 160)
    expect(sheet.locator(".upload")).to_have_count(0)

    referee.row("Guard 2").locator(".who").click()
    referee.dialog.get_by_role("button", name="Change").click()
    referee.dialog.get_by_label("Choose a portrait").set_input_files(file("guard.jpg", saved(FACE, "JPEG")))
    expect(referee.row("Guard 2").locator(".badge:has(img)")).to_have_text("2")
    ann.inspect("portrait-sheet")

    sheet.get_by_role("button", name="Enlarge: Portrait of Jamie").tap()
    viewer, touch = page.locator("#viewer"), page.context.new_cdp_session(page)
    ann.inspect("viewer")

    def place():
        matrix = "it => (({a, e, f}) => [a, e, f])(new DOMMatrix(it.style.transform))"
        return pytest.approx(viewer.locator("img").evaluate(matrix), abs=0.01)

    def gesture(*steps):
        for number, xs in enumerate([*steps, []]):
            kind = "touchEnd" if not xs else "touchMove" if number else "touchStart"
            fingers = [{"x": x, "y": 300, "id": finger} for finger, x in enumerate(xs)]
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})

    gesture([140, 220], [120, 240], [100, 260])
    assert place() == [2, 0, 0]
    expect(viewer.locator("img")).to_have_js_property("naturalWidth", 800)
    gesture([180], [210], [240])
    assert place() == [2, 60, 0]
    gesture([20], [200], [340])
    assert place() == [2, 180, 0], "The picture's edge stops at the screen's."
    for expected in ([1, 0, 0], [3, 160]):
        # Sent with their own times, so that a slow machine still makes them one double tap.
        now = page.evaluate("Date.now()") / 1000
        for step, kind in enumerate(["touchStart", "touchEnd"] * 2):
            fingers = [{"x": 100, "y": 300}] if kind == "touchStart" else []
            touch.send(
                "Input.dispatchTouchEvent",
                {"type": kind, "touchPoints": fingers, "timestamp": now + step / 100},
            )
        assert place().expected[: len(expected)] == pytest.approx(expected)
    for key in ("0", "+", "ArrowRight"):
        page.keyboard.press(key)
    assert place() == [1.5, -80, 0]
    page.mouse.move(180, 300)
    page.mouse.wheel(0, 1000)
    expect(viewer.locator("img")).to_have_css("transform", "matrix(1, 0, 0, 1, 0, 0)")
    ann.tap("Close", viewer)
    expect(viewer).to_be_hidden()

    sheet.get_by_role("button", name="Remove the portrait").tap()
    expect(referee.row("Jamie").locator(".badge")).to_have_text("J")

    form = '<form><input type="file" data-picture="kept"><input name="kept" hidden></form>'
    referee.dialog.locator(".contents").evaluate("(it, form) => (it.innerHTML = form)", form)
    for colour, name in (("red", "image.jpg"), ("blue", "image-2.jpg")):
        referee.dialog.locator("[data-picture]").set_input_files(file("image.jpg", plain(colour)))
        expect(referee.dialog.locator("[name=kept]")).to_have_value(name)
