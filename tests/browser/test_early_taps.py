"""A tap that comes before the page is ready for it."""

import time

from playwright.sync_api import expect


def open_slowly(person, address, script):
    """Show a page whose script is held up, and return a function that lets it through."""
    page, held = person.page, []
    page.route(f"**/static/{script}", lambda route: held.append(route))
    with page.expect_request(f"**/static/{script}"):
        page.goto(address, wait_until="commit")
    page.locator("form").first.wait_for(state="attached")
    page.evaluate("document.adoptedStyleSheets = []")
    return lambda: page.unroute(f"**/static/{script}")


def test_early_taps_take_one_seat_and_claim_one_character(room):
    referee = room.start("TIME LORD")
    referee.add("Halberdier", "party", example="halberdier")
    ann = room.person(phone=True)
    let_through = open_slowly(ann, room.join_link, "door.js")
    ann.page.get_by_label("Your name").fill("Ann")
    seat = ann.page.get_by_role("button", name="Take a seat")
    seat.dblclick()
    expect(seat).to_have_attribute("data-taken", "")
    assert ann.page.url == room.join_link
    let_through()
    expect(ann.log.get_by_text("Ann joins the table")).to_have_count(1)

    let_through = open_slowly(ann, ann.page.url, "table/page.js")
    ann.dock.get_by_role("button", name="Halberdier").click()
    let_through()
    expect(ann.strip).to_contain_text("Halberdier")


def test_a_second_tap_that_a_busy_phone_gets_to_late_lands_on_nothing(room):
    referee = room.start("TIME LORD")
    referee.send("adventure", example="ninety-candles")
    ann = room.join("Ann")
    ann.send("claim", who="Dilys")
    referee.send("scene", name="The door in the snow")
    referee.send("ask-prepared", who=["Dilys"])
    box = ann.dock.get_by_role("button", name="Roll: Notice").bounding_box()
    place = {"x": box["x"] + 100, "y": box["y"] + box["height"] - 10, "button": "left", "clickCount": 1}
    session, start = ann.page.context.new_cdp_session(ann.page), time.time()
    for made_at in (start, start + 0.25):
        for kind in ("mousePressed", "mouseReleased"):
            session.send("Input.dispatchMouseEvent", {"type": kind, "timestamp": made_at, **place})
        expect(ann.page.locator(".ripple")).to_have_count(0)
        assert ann.page.locator("body").get_attribute("data-tab") == "play"
        expect(ann.dock.get_by_role("button", name="Test an ability")).to_be_visible()
