from playwright.sync_api import expect


def test_a_newcomer_sets_out_a_sweep_on_a_phone_and_shares_it(room):
    visitor = room.person(phone=True)
    page = visitor.page
    page.goto(f"{room.server.url}/lab")
    visitor.inspect("lab-blank")
    side, against = (page.get_by_role("group", name=name) for name in ("One side", "Against"))
    side.get_by_role("textbox").fill("Pip: hp 3, AC 7, THAC0 19, dagger")
    page.get_by_role("button", name="Find out").click()
    expect(against.get_by_role("alert")).to_contain_text("has no one in it")
    visitor.inspect("lab-refused")

    against.get_by_label("Add a ready-made").select_option("Orc")
    page.locator("[name=sweep]").select_option("Pip.hit_points")
    expect(page.get_by_label("Over the values")).to_have_value("1..6")
    page.get_by_label("Over the values").fill("1, 4")
    page.get_by_label("Baseline").select_option("rounds")
    held = []
    page.route("**/lab/answer?*", lambda route: held.append(route), times=1)
    page.get_by_role("button", name="Find out").click()
    page.get_by_role("button", name="Stop").click()
    expect(page.locator("#working")).to_contain_text("Stopped")
    page.get_by_role("button", name="Carry on").click()
    expect(page.locator(".verdict")).to_contain_text("nearest to the baseline")
    visitor.inspect("lab-sweep")

    page.get_by_role("link", name="Link to share").click()
    friend = room.person()
    friend.page.goto(page.get_by_label("The address to share").input_value())
    expect(friend.page.locator("#swept")).to_have_text(page.locator("#swept").text_content())
    friend.inspect("lab-laptop")


def test_the_referee_shares_the_best_move(room):
    referee = room.start("TIME LORD")
    referee.add("Jamie", "party", example="Jamie")
    referee.add("Guard", "open", example="Halberdier")
    forecast = referee.more("Forecast")
    forecast.get_by_label("The party’s play").select_option("best")
    forecast.get_by_role("button", name="Run the forecast").click()
    expect(forecast).to_contain_text("What to do now")
    referee.inspect("forecast-best")
    forecast.get_by_role("button", name="Share with the table").click()
    expect(referee.log).to_contain_text("Forecast for Jamie against Guard (exact, with best play)")
    expect(forecast.get_by_role("button", name="Shared with the table")).to_be_disabled()
