from playwright.sync_api import expect


def test_a_post_of_several_lines_is_written_and_corrected_on_a_phone(room):
    referee, ann = room.start("TIME LORD"), room.join("Ann")
    box = referee.page.get_by_label("Say or roll")
    box.fill("> Who goes there?")
    box.press("Shift+Enter")
    box.press_sequentially("A *guard*.")
    box.press("Enter")
    expect(ann.log.locator("blockquote")).to_have_text("Who goes there?")
    expect(ann.log.locator("em")).to_have_text("guard")

    # With the keyboard up, Enter starts a new line of talk, and still sends a roll.
    screen = {"width": 360, "height": 420, "screenWidth": 360, "screenHeight": 720}
    metrics = ann.page.context.new_cdp_session(ann.page)
    metrics.send("Emulation.setDeviceMetricsOverride", {**screen, "deviceScaleFactor": 1, "mobile": True})
    ann.page.wait_for_function("() => visualViewport.height < 500")
    box = ann.page.get_by_label("Say or roll")
    ann.say("/r 2d6")
    expect(referee.log.locator(".result")).to_have_count(1)
    ann.say("A freind.")
    box.press_sequentially("Truly.")
    expect(box).to_have_value("A freind.\nTruly.")
    ann.page.get_by_role("button", name="Send").tap()
    ann.page.set_viewport_size({"width": 360, "height": 700})
    post = referee.log.locator("li", has_text="Truly")
    expect(post).to_contain_text("A freind.")
    referee.say("Pass.")

    ann.page.get_by_role("button", name="Correct this post").tap()
    ann.dialog.get_by_label("Your post").fill("A **friend**.\nTruly.")
    ann.send("correct", event=post.get_attribute("id").removeprefix("event-"), text="A fiend.\nTruly.")
    ann.dialog.get_by_role("button", name="Save").tap()
    expect(ann.dialog.get_by_label("The other version")).to_have_value("A fiend.\nTruly.")
    ann.inspect("stale-correction")
    ann.dialog.get_by_role("button", name="Keep mine").tap()
    ann.dialog.get_by_role("button", name="Save").click()
    expect(post.locator(".talk strong")).to_have_text("friend")
    referee.page.reload()
    post.get_by_text("Corrected").click()
    expect(post.locator(".was")).to_contain_text(["A freind.", "A fiend."])
    ann.inspect("corrected")
