import re
from pathlib import Path

from playwright.sync_api import expect
from support.pages import fill

EXAMPLES = Path(__file__).parents[2] / "examples" / "icon"


def taps(person):
    """Return the taps that someone has made since this was last asked."""
    count, person.taps = person.taps, 0
    return count


def results(person, text):
    return person.log.locator(".result > summary", has_text=text)


def ask_for_tests(referee, ann):
    ann.tap("Sheet", ann.page.locator("#tabs"))
    ann.tap("Athletics 2")
    assert taps(ann) == 2
    ann.inspect("icon-sheet")
    referee.tap("What these mean", referee.dock)
    expect(referee.dialog).to_contain_text("Challenging (9 to 11)")
    referee.tap("Close", referee.dialog)
    referee.tap("No roll", referee.dock)
    taps(referee)

    asking = referee.page.locator("#form-ask")
    referee.tap("Garvey", asking, "checkbox")
    referee.tap("Okoro", asking, "checkbox")
    referee.tap("Dodge", asking, "radio")
    referee.tap("Moderate", asking)
    assert taps(referee) == 4
    referee.tap("Withdraw: Okoro", referee.dock)


def be_brave(referee, ann):
    ann.tab("Play")
    ann.use_real_dice()
    ann.tap("Roll: Dodge", ann.dock)
    ann.give_dice(1, 3, 2, 2)
    expect(ann.dock).to_contain_text(re.compile(r"Result 5\. Difficulty 7.*succeeds is 2 points", re.DOTALL))
    ann.use_real_dice()
    ann.page.reload()
    ann.inspect("icon-courage")

    ann.page.evaluate("document.documentElement.style.fontSize = '200%'")
    spends = ann.dock.get_by_role("button", name="Spend")
    expect(spends).to_have_count(5)
    assert spends.evaluate_all("all => all.every(it => it.scrollWidth <= it.clientWidth)")
    spends.last.scroll_into_view_if_needed()
    expect(spends.last).to_be_in_viewport(ratio=0.99)
    ann.page.evaluate("document.documentElement.style.fontSize = ''")

    ann.tap("Spend 2: result 7, Success", ann.dock)
    expect(results(referee, "Success")).to_contain_text("2 Courage")
    roll = results(ann, "Garvey: Dodge").filter(visible=True, has_text="Success")
    expect(roll).to_have_count(1)
    expect(roll.locator(".die")).to_have_count(4)
    expect(results(ann, "Before Courage")).to_be_hidden()
    expect(ann.strip).to_contain_text("Courage 2")
    fill(referee.unfold("A complication for Garvey?"), text="A boot comes off.")
    referee.page.keyboard.press("Enter")
    expect(ann.log).to_contain_text("A boot comes off.")


def work_at_length(referee, ann):
    referee.send("set", who="Garvey", courage_left=0)
    form = referee.unfold("Extended test", referee.unfold("Group tests"))
    form.get_by_role("checkbox", name="Garvey").check()
    fill(form, using="Power", total=99, tries=3)
    form.get_by_role("button", name="Start").click()
    referee.stage.get_by_text("Group tests").click()
    ann.tap_twice(ann.dock.get_by_role("button", name="Roll Engineering"))
    expect(ann.dock).to_contain_text("Try 2 of 3")
    referee.unfold("Settle it yourself").get_by_role("button", name="Call off").click()
    expect(ann.log).to_contain_text("calls off the roll")
    expect(ann.log.get_by_text("That was try")).to_have_count(1)


def fight(referee, ann):
    referee.tap("Enter: Guard ×3")
    taps(ann)
    ann.tap("Beam Pistol at Guard 1", ann.dock)
    expect(results(ann, "Beam Pistol at Guard 1")).to_be_in_viewport()
    assert taps(ann) == 1

    taps(referee)
    referee.tap("Damage: Guard 2")
    referee.tap("3", referee.dialog, exact=True)
    expect(referee.row("Guard 2")).to_contain_text("Healthy, 3 damage")
    assert taps(referee) == 2

    # No roll can fell either side now, so the same moves stay on offer.
    for who in ("Garvey", "Okoro"):
        referee.send("wear", who=who, armour=99)
    referee.send("set", who="Guard 1", wounds="healthy")
    referee.tap("All as suggested")
    expect(results(ann, "Beam Rifle at")).to_have_count(3)
    taps(referee)
    referee.tap("Same again")
    expect(results(ann, "Beam Rifle at")).to_have_count(6)
    assert taps(referee) == 1

    referee.tap("Start rounds")
    referee.tap("Declare for the foes")
    ann.tap("Declare: Beam Pistol", ann.dock)
    expect(ann.strip).to_contain_text("Initiative")
    expect(ann.dock).to_contain_text("Garvey waits for Okoro to declare")
    expect(ann.dock).not_to_contain_text("at Guard")
    referee.inspect("icon-round")
    referee.tap_twice(referee.controls.get_by_role("button", name="Next round, foes as before"))
    expect(referee.row("Guard 3")).to_contain_text("has declared Beam Rifle")
    for who in ("Garvey", "Okoro"):
        referee.send("set", who=who, initiative=-1)
    referee.tap("Same again")
    expect(results(ann, "Beam Rifle at")).to_have_count(9)
    referee.send("damage", who=["Guard 1", "Guard 2", "Guard 3"], damage=99)
    expect(ann.strip).to_contain_text("Fight won")
    referee.tap("End the fight")
    expect(ann.log).to_contain_text("The fight ends, after 2 rounds.")


def wind_up(referee, ann):
    referee.tap_twice(referee.controls.get_by_role("button", name="Review the scene’s Courage"))
    referee.dock.get_by_role("button", name="Refund: Garvey, Dodge").click()
    expect(ann.log).to_contain_text("Garvey gets back 2 Courage")
    expect(ann.log.get_by_text("The scene ends")).to_have_count(1)
    referee.tap("All of the table’s moves")
    referee.tap("End the episode", referee.dialog)
    referee.tap("3", referee.dialog, exact=True)
    expect(ann.tab("Sheet")).to_contain_text(re.compile(r"4 of 4.*3 to spend", re.DOTALL))


def test_an_episode_from_the_first_test_to_the_rewards(room):
    referee = room.start("ICON")
    for name in ("Garvey", "Okoro"):
        referee.add(name, "party", example=name)
    referee.add("Guard", "hidden", example="Guard", count=3)
    ann = room.join("Ann")
    ann.claim("Garvey")
    ask_for_tests(referee, ann)
    be_brave(referee, ann)
    work_at_length(referee, ann)
    fight(referee, ann)
    wind_up(referee, ann)


def test_an_officer_is_built_and_printed(room):
    referee = room.start("ICON")
    ann = room.join("Ann")
    ann.tap("Make a character")
    builder = ann.page.locator("#officer")
    for choice in ("Tessel", "Pilot", "Coordination 5", "Reaction +2", "Helm 6"):
        button = builder.get_by_role("button", name=choice, exact=True)
        button.click()
        expect(button).to_have_attribute("aria-pressed", "true")
    builder.get_by_role("combobox", name="A disadvantage").select_option("Debt")
    builder.get_by_role("button", name="Add: A disadvantage").click()
    builder.get_by_role("button", name="Start over").click()
    ann.tap("Cancel", ann.question)
    fill(builder.locator("#form-build-finish"), name="Vale", rank="Ensign", aspect="Openness")
    builder.get_by_label("Name", exact=True).press("Enter")
    ann.page.reload()
    expect(builder.locator("#receipt")).to_contain_text(re.compile(r"Coordination 5.*−2\s*Debt", re.DOTALL))
    ann.inspect("icon-builder")
    expect(referee.log).not_to_contain_text("Vale")
    builder.get_by_role("button", name="Join the party").click()
    expect(ann.question).to_contain_text(re.compile(r"Join with \d+ points unspent\?"))
    ann.tap("Yes", ann.question)
    expect(ann.log).to_contain_text("Vale joins the party")

    sheet = ann.tab("Sheet")
    buying = ann.unfold("Spend experience or unspent points", sheet)
    fill(buying, buy="Stealth 1, Ally")
    buying.get_by_role("button").click()
    expect(referee.log).to_contain_text("Vale spends 5 Development Points")
    sheet.get_by_role("link", name="Print or save").click()
    expect(ann.page.locator(".sheet")).to_contain_text("Shipboard Systems (Helm) 3 (6)")
    assert ann.printed_pages() == 1

    pack = referee.unfold("The pack", referee.more("Make a character"))
    pack.get_by_label("from a file").set_input_files(EXAMPLES / "outpost.toml")
    referee.question.locator(".primary").click()
    expect(pack.locator("textarea")).to_have_value(re.compile("Outpost"))
    pack.get_by_role("button", name="Use this pack").click()
    expect(referee.page.get_by_role("button", name="Settler")).to_be_visible()
