import re

from playwright.sync_api import expect
from support.pages import fill

from rulewright.systems.timelord import SYSTEM


def roll_real(form, dice, button):
    form.get_by_text("Real dice").first.click()
    fill(form, dice=dice)
    form.get_by_role("button", name=button).click()


def build_simone(player):
    builder = player.tab("Create").locator("#builder")
    roll_real(builder, "3 3 1 2 5 2 4 6", "Roll the four pairs")
    purse = builder.locator("#purse")
    expect(purse.get_by_role("img", name="14 of value 1")).to_be_visible()

    def choose(*choices):
        for choice in choices:
            button = builder.get_by_role("button", name=choice)
            button.click()
            expect(button).to_have_attribute("aria-pressed", "true")

    choose("Control 3", "Size 3", "Weight 3", "Determination 3", "Strength 2", "Awareness 1", "Knowledge 5")
    expect(purse).to_contain_text("4×3 → 2×4, 2×4 → 1×5")
    choose("Move 4")
    with player.page.expect_response("**/commands"):
        fill(builder.locator("#form-build-finish"), name="Simone")
    player.page.reload()
    expect(purse.get_by_role("img", name="11 of value 1")).to_be_visible()

    adding = builder.locator("#form-build-choose")
    for ability, value in {
        "Cheat Death": 2,
        "Bench-thumping": 2,
        "Driving": 2,
        "Mechanics": 1,
        "Engineering": 1,
    }.items():
        fill(adding, ability=ability, value=value)
        adding.get_by_role("button").click()
        expect(adding.get_by_label("Special ability")).to_have_value("")
    choose("Awareness 3", "Mechanics 2")
    expect(purse).to_contain_text(re.compile("1 one-point token short.*smallest change", re.DOTALL))
    player.inspect("builder")
    purse.get_by_role("button", name="Step back").click()
    expect(purse).to_contain_text("none")
    builder.get_by_role("button", name="Join the party").click()
    expect(player.log).to_contain_text("Simone joins the party")


def test_simone_from_tokens_to_experience(room):
    referee = room.start("TIME LORD")
    player = room.join("Ann")
    build_simone(player)
    referee.add("Drekkar", "open", example="Drekkar")

    hers = player.tab("Fight").locator("#form-declare")
    hers.get_by_label("Target").first.select_option(label="Drekkar")
    expect(hers.locator(".chances")).to_contain_text(re.compile("Simone hurts Drekkar.*1/6", re.DOTALL))
    hers.get_by_role("button", name="Declare").click()
    fight = referee.tab("Fight")
    expect(fight.locator("#fighters li", has_text="Simone will attack")).to_contain_text("ready")
    its = fight.locator("#form-declare")
    its.get_by_role("checkbox", name="Drekkar").check()
    its.get_by_label("Target").first.select_option(label="Simone")
    fill(its, range=1, stun=True, secret=True)
    its.get_by_role("button", name="Declare").click()
    expect(fight.locator("#fighters li", has_text="to stun")).to_contain_text("5/6")
    referee.inspect("fight")
    player.inspect("fight-phone")
    roll_real(fight.locator("#form-resolve"), "6 1 2 2 3 3 1 2", "Resolve the turn")

    expect(player.prompts).to_contain_text("Simone is down")
    expect(referee.log).to_contain_text("It is 6 Shock")
    referee.inspect("turn")
    expect(player.tab("Sheet").locator(".boxes li", has_text="?")).to_have_count(6)
    player.inspect("stunned")
    assert not re.search("6 Shock|KO|blaster, to stun", " ".join([*player.received, player.page.content()]))
    roll_real(player.prompts, "1 2", "Try to wake")
    expect(player.log).to_contain_text("Still down")
    time = referee.tab("Sheet").locator("#time")
    time.locator("summary").first.click()
    fill(time, turns=3)
    time.get_by_role("button", name="Let time pass").click()
    player.prompts.get_by_role("button", name="Try to wake").click()
    expect(player.log).to_contain_text("Awake")

    time.get_by_role("button", name="End the adventure").click()
    lesson = player.tab("Sheet").locator("details", has_text="Roll for experience").first
    lesson.locator("summary").first.click()
    fill(lesson, ability="Marksmanship")
    expect(lesson.locator(".chances")).to_contain_text(
        re.compile("1 now.*1/6.*1 more adventure.*1/3", re.DOTALL)
    )
    player.inspect("experience")
    roll_real(lesson, "6 1", "Roll for experience")
    expect(referee.log).to_contain_text("Learned")

    player.tab("Sheet").get_by_role("link", name="Print or save").click()
    expect(player.page.locator(".sheet")).to_contain_text("Marksmanship 1")
    player.inspect("sheet")
    assert len(re.findall(rb"/Type /Page\b", player.page.pdf())) == 1


def test_the_questionnaire_a_random_companion_and_an_uploaded_sheet(room, tmp_path):
    referee = room.start("TIME LORD")
    player = room.join("Ann")
    form = player.tab("Create").locator("#questionnaire")
    form.locator("summary").click()
    fill(form, name="Alison", control=4, trained="Dancing")
    expect(form.locator("#preview")).to_contain_text("Dancing 1")
    player.page.reload()
    player.inspect("questionnaire")
    form.get_by_role("button", name="Join the party").click()
    expect(referee.log).to_contain_text("Alison joins the party")

    builder = referee.tab("Create").locator("#builder")
    builder.get_by_role("button", name="A random companion").click()
    fill(builder.locator("#form-build-finish"), name="Polly")
    builder.get_by_role("button", name="Join the party").click()
    expect(player.log).to_contain_text("Polly joins the party")

    adding = referee.tab("Cast").locator("#form-add")
    (tmp_path / "tegan.toml").write_text(SYSTEM.sheets.example("tegan"), encoding="utf-8-sig")
    adding.get_by_label("from a file").set_input_files(tmp_path / "tegan.toml")
    expect(adding.locator("textarea")).to_have_value(re.compile("^system"))
    fill(adding, role="party")
    adding.get_by_role("button", name="Add").click()
    expect(referee.log).to_contain_text("Tegan joins the party")
    referee.inspect("cast")

    test = referee.tab("Roll").locator("#test-test")
    fill(test, using="TARDIS", difficulty=6, compare=True)
    expect(test.locator(".odds")).to_have_count(3)
    expect(test.locator(".odds", has_text="Tegan")).to_contain_text("5/9")
    referee.inspect("party")


def test_a_ready_made_companion_wins_a_contest_and_a_fight(room):
    referee = room.start("TIME LORD")
    player = room.join("Ann")
    for person, button in ((player, "Add: Noor"), (referee, "Add, hidden: Halberdier")):
        shelf = person.tab("Create").locator("#ready-made")
        shelf.locator("summary").click()
        expect(shelf).to_contain_text("Samarkand")
        person.inspect("ready-made" if person is referee else "ready-made-phone")
        shelf.get_by_role("button", name=button).click()
    referee.tab("Cast").get_by_role("button", name="Reveal: Halberdier").click()

    contest = player.tab("Fight").locator("#errand-contest")
    contest.locator("summary").first.click()
    expect(contest.locator("[name=against] option:checked")).to_have_text("Halberdier")
    fill(contest, using="Keen Sight", against_using="Awareness")
    player.inspect("contest")
    contest.get_by_role("button", name="Roll the contest").click()
    expect(player.log).to_contain_text(re.compile("Keen Sight against Halberdier.*Success", re.DOTALL))

    declaring = player.tab("Fight").locator("#form-declare")
    declaring.get_by_label("Target").first.select_option(label="Halberdier")
    declaring.get_by_role("button", name="Declare").click()
    fight = referee.tab("Fight")
    expect(fight.get_by_role("button", name="End the fight")).to_be_visible()
    roll_real(fight.locator("#form-resolve"), "6 1 6 1 6 1", "Resolve the turn")
    expect(player.tab("Fight").locator("#victory")).to_contain_text("won")
    player.page.locator("#victory").scroll_into_view_if_needed()
    player.inspect("won-phone")
    referee.inspect("won")
