from playwright.sync_api import expect


def ask(page, label, text):
    page.get_by_label(label, exact=True).fill(text)
    page.keyboard.press("Enter")


def test_a_player_mends_compares_and_shares_from_a_phone(room):
    player = room.person(phone=True)
    page = player.page
    page.goto(room.server.url)
    page.get_by_role("link", name="Odds", exact=True).first.click()
    player.inspect("odds-blank")

    ask(page, "Roll", "4d6r1kh3")
    expect(page.get_by_role("alert").locator("mark")).to_have_text("r")
    player.inspect("odds-mistake")
    page.get_by_role("link", name="4d6ro1kh3").click()
    expect(page.locator(".summaries")).to_contain_text("mean 13.27")

    ask(page, "Compare with", "3d6 # classic")
    expect(page.get_by_label("Roll 2")).to_have_value("3d6 # classic")
    page.get_by_role("link", name="At least").click()
    expect(page.get_by_role("img", name="Chance of at least")).to_be_visible()
    player.inspect("odds-phone")

    page.get_by_role("link", name="Link to share").click()
    shared = page.get_by_role("textbox", name="to share").input_value()
    player.inspect("odds-shared")

    page.goto(f"{room.server.url}/odds?" + "&".join(f"q={n}d6ro1kh3%23great+weapon" for n in range(4, 10)))
    assert page.locator(".totals").evaluate("it => it.scrollWidth <= it.clientWidth")
    page.locator(".totals").scroll_into_view_if_needed()
    player.inspect("odds-six")

    friend = room.person()
    friend.page.goto(shared)
    expect(friend.page.get_by_role("row", name="18 2.5% 0.5%")).to_be_visible()
    with friend.page.expect_download() as download:
        friend.page.get_by_role("link", name="Download CSV").click()
    assert (
        download.value.path().read_text(encoding="utf-8-sig").startswith("at least,4d6ro1kh3,3d6 # classic")
    )

    friend.page.get_by_label("Roll", exact=True).clear()
    friend.page.get_by_role("button", name="Find the odds").click()
    expect(friend.page.get_by_role("row", name="18 0.5% 0.5% 100% 1/216")).to_be_visible()
    friend.inspect("odds-laptop")
