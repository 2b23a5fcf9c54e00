import re
from pathlib import Path

from playwright.sync_api import expect
from support.pages import fill

EXAMPLES = Path(__file__).parents[2] / "examples" / "icon"


def post(person, text, dice):
    """A line of chat, with real dice."""
    person.page.get_by_role("button", name="Dice and commands").click()
    fill(person.page.locator("#tray"), dice=dice)
    person.say(text)


def roll_real(form, dice, button):
    form.locator("details:has(> .fields [name=dice]) > summary").click()
    fill(form, dice=dice)
    form.get_by_role("button", name=button).click()


def spend(person, points):
    person.prompts.get_by_role("button", name=f"Spend {points}:").click()


def errand(panel, title):
    summary = panel.locator(".errand > summary", has_text=title)
    summary.click()
    return summary.locator("..")


def ends_with(person, outcome):
    expect(person.log.locator(".outcome").last).to_have_text(outcome)


def scan_and_be_brave(room, referee, ann):
    post(ann, "/test Sensors 7", "6 3 5")
    ends_with(referee, "Dramatic success")
    expect(ann.log).to_contain_text("11 + skill 3 = 14")
    expect(ann.log.locator(".die.drama")).to_have_count(1)

    post(ann, "/test Sensors challenging # Life signs", "1 5 3")
    expect(ann.prompts).to_contain_text("The least that succeeds is 2 points.")
    ann.page.reload()
    ann.say("/courage 5")
    expect(ann.page.locator("#composer .refusal")).to_contain_text("from 0 to 4")
    ann.inspect("courage")
    referee.inspect("courage-referee")
    spend(ann, 2)
    ends_with(referee, "Success")
    expect(ann.log).to_contain_text("Garvey spends 2 Courage, and has 2 left.")

    flag = referee.prompts.locator(".prompt", has_text="A complication for Garvey?")
    fill(flag, text="The sweep is noticed.")
    flag.get_by_role("button").click()
    expect(ann.log).to_contain_text("The sweep is noticed.")


def sneak(referee, ann, bo):
    form = errand(ann.tab("Action"), "Opposed test")
    fill(form, using="Stealth", against_using="Search")
    form.get_by_label("Against").select_option(label="Okoro")
    expect(form.locator(".chances")).to_contain_text(re.compile("Garvey wins.*With 2 Courage", re.DOTALL))
    form.get_by_role("button", name="Start").click()
    expect(bo.prompts).to_contain_text("Okoro wins")
    bo.inspect("oppose-roll")
    roll_real(ann.prompts, "5 2 2", "Roll Stealth")
    expect(ann.prompts).to_contain_text("Waiting for Okoro")
    roll_real(bo.prompts, "2 5 1 1", "Roll Search")
    expect(bo.prompts).to_contain_text("You need 2 if they spend nothing, and it takes 4 to be sure")
    spend(bo, 1)
    expect(ann.log).to_contain_text("Okoro has chosen.")
    assert "Okoro spends" not in " ".join(ann.received)
    spend(ann, 0)
    expect(bo.log).to_contain_text(re.compile("The tie goes to the higher Drama Die.*Garvey wins", re.DOTALL))


def restart_the_core(referee, ann, bo):
    form = errand(referee.tab("Action"), "Combined test")
    for name in ("Garvey", "Okoro"):
        form.get_by_role("checkbox", name=name).check()
    fill(form, using="Power", difficulty=21, reason="Restart the core")
    expect(form.locator(".chances")).to_contain_text("With 5 Courage")
    form.get_by_role("button", name="Start").click()
    roll_real(bo.prompts, "6 6 1 2", "Roll Engineering")
    expect(bo.prompts).to_contain_text("Spend Courage?")
    spend(bo, 3)
    roll_real(ann.prompts, "2 6 3", "Roll Engineering")
    expect(ann.prompts).to_contain_text("The least that succeeds is 1 point.")
    spend(ann, 1)
    expect(bo.log).to_contain_text("The best result is 20, and 1 helper reached 10: 21.")
    ends_with(referee, "Success")


def fight(referee, ann):
    action = ann.tab("Action")
    action.get_by_role("button", name="Ask for rounds").click()
    referee.prompts.get_by_role("button", name="Start rounds").click()
    declaring = action.locator("#form-declare")
    fill(declaring, using="Pistol", actions=2, intent="Fire twice")
    roll_real(declaring, "2 5 2 3", "Declare")
    post(referee, "/declare Guard: Rifle", "4 2")
    expect(action.locator("#order li")).to_have_text(
        [re.compile(r"8\s+Garvey\s+acts now"), re.compile(r"6\s+Guard")]
    )

    attack = errand(action, "Attack")
    fill(attack, range="medium")
    expect(attack.locator(".chances")).to_contain_text(re.compile("Garvey hits.*19/27", re.DOTALL))
    ann.inspect("attack")
    roll_real(attack, "5 2 3", "Attack")
    roll_real(ann.prompts, "4 3", "Roll the damage")
    ends_with(referee, "Injured")
    expect(ann.prompts).to_contain_text("Garvey acts now")
    ann.say("/act ducks behind a crate")
    expect(ann.prompts).to_contain_text("Guard acts now")
    post(referee, "/attack Guard: Garvey", "3 2")
    roll_real(referee.prompts, "1 1 2", "Roll the damage")
    ends_with(ann, "Stunned")

    post(ann, "/dodge # diving", "4 2 2 2")
    post(referee, "/attack Guard: Garvey", "5 2")
    expect(referee.prompts).to_contain_text("waits for the target")
    referee.inspect("waiting-for-a-dodge")
    spend(ann, 0)
    roll_real(referee.prompts, "1 1 1", "Roll the damage")
    ends_with(ann, "Injured")
    referee.page.get_by_role("button", name="Back to free posting").click()
    expect(ann.log).to_contain_text("Back to free posting, 5 seconds later.")

    post(ann, "/attack Guard with pistol", "6 6 6")
    roll_real(ann.prompts, "6 6", "Roll the damage")
    expect(ann.prompts).to_contain_text("The fight is won")
    ann.inspect("won")
    referee.prompts.get_by_role("button", name="End the fight").click()
    expect(ann.prompts).to_be_empty()


def wind_up(referee, ann):
    story = referee.tab("Sheet").locator("#story")
    story.get_by_role("button", name="End the scene").click()
    expect(referee.prompts.locator("li")).to_have_count(4)
    referee.inspect("refunds")
    referee.prompts.get_by_role("button", name="Refund: Garvey, Life signs").click()
    expect(ann.log).to_contain_text("Garvey gets back 2 Courage, and has 3.")

    award = errand(story, "Award")
    award.get_by_role("checkbox", name="Garvey").check()
    fill(award, aspect="Skill")
    award.get_by_role("button", name="Award").click()
    ending = errand(story, "End the episode")
    fill(ending, experience=3)
    ending.get_by_role("button").click()
    sheet = ann.tab("Sheet")
    expect(sheet).to_contain_text(re.compile(r"Courage 4.*Skill\s*\+2.*3 to spend", re.DOTALL))


def test_an_episode_from_the_scan_to_the_rewards(room):
    referee = room.start("ICON")
    for name, role in (("Garvey", "party"), ("Okoro", "party"), ("Guard", "open")):
        referee.add(name, role, example=name)
    ann, bo = room.join("Ann"), room.join("Bo")
    ann.prompts.get_by_role("button", name="Garvey").click()
    bo.prompts.get_by_role("button", name="Okoro").click()
    expect(ann.prompts).to_be_empty()
    scan_and_be_brave(room, referee, ann)
    sneak(referee, ann, bo)
    restart_the_core(referee, ann, bo)
    fight(referee, ann)
    wind_up(referee, ann)


def test_an_officer_is_built_tapped_and_printed(room):
    referee = room.start("ICON")
    ann = room.join("Ann")
    builder = ann.tab("Create").locator("#builder")
    for choice in ("Tessel", "Pilot", "Coordination 5", "Reaction +2", "Helm 6"):
        button = builder.get_by_role("button", name=choice, exact=True)
        button.click()
        expect(button).to_have_attribute("aria-pressed", "true")
    builder.get_by_role("combobox", name="A disadvantage").select_option("Debt")
    builder.get_by_role("button", name="Add: A disadvantage").click()
    expect(builder.locator("#receipt")).to_contain_text(
        re.compile(r"4\s*Coordination 5.*−2\s*Debt", re.DOTALL)
    )
    ann.page.reload()
    ann.inspect("builder")
    fill(builder.locator("#form-build-finish"), name="Vale", rank="Ensign", aspect="Openness")
    builder.get_by_role("button", name="Join the party").click()
    expect(referee.log).to_contain_text("Vale joins the party")

    sheet = ann.tab("Sheet")
    sheet.get_by_text("What difficulties and terms mean").click()
    expect(sheet.get_by_text("Challenging (9 to 11)")).to_be_visible()
    ann.inspect("reference")
    sheet.get_by_text("What difficulties and terms mean").click()
    buying = errand(sheet, "Spend experience or unspent points")
    fill(buying, buy="Stealth 1, Ally")
    ann.inspect("unspent")
    buying.get_by_role("button").click()
    expect(referee.log).to_contain_text("Vale spends 5 Development Points")
    sheet = ann.tab("Sheet")
    fill(sheet, difficulty=9)
    ann.inspect("taps")
    sheet.get_by_role("button", name="Helm").click()
    expect(referee.log).to_contain_text(
        re.compile(r"Vale: Shipboard Systems \(Helm\).*ifficulty (is )?9", re.DOTALL)
    )
    ann.tab("Sheet").get_by_role("link", name="Print or save").click()
    expect(ann.page.locator(".sheet")).to_contain_text("Shipboard Systems (Helm) 3 (6)")
    ann.inspect("sheet")
    assert len(re.findall(rb"/Type /Page\b", ann.page.pdf())) == 1

    pack = referee.tab("Create").locator("#pack")
    pack.locator("summary").click()
    pack.get_by_label("from a file").set_input_files(EXAMPLES / "outpost.toml")
    expect(pack.locator("textarea")).to_have_value(re.compile("Outpost"))
    pack.get_by_role("button", name="Use this pack").click()
    expect(referee.page.get_by_role("button", name="Settler")).to_be_visible()
