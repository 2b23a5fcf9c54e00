import re

from playwright.sync_api import expect
from support.pages import fill

SKILLS = """Skills of the Marches;;;;

Skill;Related attribute;Difficulty;Category;Cascade
Ride;grace;M;occupation;
Edge weapons;Grace;M;Occupation;melee
Hast weapons;Body;M;Occupation;melee
Etiquette;Heart;M;Common;
"""
KNIGHT = '\n[archetypes.Knight]\nRide = 10\n"Edge weapons" = 10\n"Hast weapons" = 4\nEtiquette = 4\n'


def retype(editor, old, new):
    text = editor.get_by_label("The setting’s text")
    assert old in text.input_value()
    text.fill(text.input_value().replace(old, new))


def make_the_marches(referee):
    editor = referee.tab("Setting")
    editor.get_by_role("button", name="Start from this: Starter").click()
    checks = editor.locator("#checks")
    expect(checks).to_contain_text("No problems")
    retype(editor, '"Starter"', '"Marches"')
    retype(editor, "common = 9\nfree = 21", "common = 30\nfree = 70")
    retype(editor, "\n[archetypes.Warrior]", f"{KNIGHT}\n[archetypes.Warrior]")
    retype(editor, "Wits // 4", "Witz // 4")
    expect(checks).to_contain_text(re.compile("5 problems.*Try Wits // 4.*no skill called “Ride”", re.DOTALL))
    referee.inspect("editor-problems")
    checks.get_by_role("link", name="Line 25").click()
    expect(editor.locator("#line-25")).to_be_focused()
    retype(editor, "Witz", "Wits")
    expect(checks).to_contain_text("4 problems")

    editor.get_by_text("Bring in skills from a spreadsheet").click()
    file = {"name": "skills.csv", "mimeType": "text/csv", "buffer": SKILLS.encode("utf-8-sig")}
    editor.get_by_label("Skills, from a file").set_input_files(file)
    expect(editor.locator("[name=cells]")).to_have_value(SKILLS)
    editor.get_by_role("button", name="Bring them in").click()
    expect(checks).to_contain_text(re.compile("Skills added: 4.*No problems", re.DOTALL))
    expect(editor.get_by_label("The setting’s text")).to_have_value(
        re.compile('Ride = { attribute = "Grace"')
    )
    expect(editor.locator("#trial")).to_contain_text(re.compile(r"Edge weapons\s*16"))
    editor.get_by_role("button", name="Save the setting").click()
    expect(referee.log).to_contain_text("The table has a setting: Marches.")
    return editor


def build_a_knight(player):
    builder = player.tab("Create")
    free, ride = builder.locator("#purse-free"), builder.locator("#skill-Ride")
    builder.get_by_role("button", name="Knight").click()
    builder.get_by_role("button", name="Only what the archetype needs").click()
    expect(free).to_contain_text("46 left")
    builder.get_by_label("Find a skill").fill("ride")
    expect(builder.locator("#skill-Notice")).to_have_count(0)
    expect(ride).to_contain_text("Unbought 4, bought 6 10 spent, next costs 1")
    for spent in (11, 12, 14, 16, 18):
        builder.get_by_role("button", name="Raise Ride").click()
        expect(ride).to_contain_text(f"{spent} spent")
    reason = "Ride 19 takes 18 free points, and one skill may take 17 (25% of 70)"
    expect(ride).to_contain_text(reason)
    player.inspect("builder")

    finish = builder.locator("form.finish")
    fill(finish, name="Bors")
    finish.get_by_role("button", name="Join the party").click()
    expect(finish.get_by_role("alert")).to_contain_text(reason)

    builder.get_by_role("button", name="Raise Grace").click()
    expect(ride).to_contain_text("17 spent")
    builder.get_by_role("button", name="Lower Body").click()
    return builder


def test_a_setting_is_made_and_a_knight_is_built_and_played_in_it(room):
    referee = room.start("TUGS")
    player = room.join("Ann")
    editor = make_the_marches(referee)
    builder = build_a_knight(player)
    builder.get_by_role("button", name="Step back").click()
    expect(builder.locator("#attribute-Body")).to_contain_text(re.compile(r"−\s*10"))
    builder.get_by_role("button", name="Step back").click()
    expect(builder.locator("#skill-Ride")).to_contain_text("18 spent")

    hers = referee.tab("Create").locator("details", has_text="Ann is building")
    hers.locator("summary").click()
    fill(hers, reason="Born in the saddle")
    hers.get_by_role("button", name="Waive").click()
    expect(builder.locator("#purses")).to_contain_text("The sheet is legal")
    builder.get_by_role("button", name="Join the party").click()
    expect(player.log).to_contain_text(re.compile("Bors joins the party.*Born in the saddle", re.DOTALL))

    sheet = player.tab("Sheet")
    sheet.locator("#rating-Ride").click()
    fill(sheet, modifier="hard")
    expect(sheet.locator("#rolling")).to_contain_text(re.compile(r"Ride\s+70.0%\s+7/10"))
    player.inspect("tap")
    sheet.get_by_text("Resistance, secrecy and real dice").click()
    fill(sheet.locator("#rolling"), dice="3")
    sheet.get_by_role("button", name="Roll", exact=True).click()
    expect(player.log).to_contain_text(re.compile("3 is 11 under 14.*Critical success", re.DOTALL))

    referee.tab("Setting")
    retype(editor, "free = 70", "free = 30")
    retype(editor, KNIGHT, "\n[archetypes.Knight]\nRide = 7\n")
    expect(editor.locator("#effects")).to_contain_text(re.compile("break 1 character.*Bors", re.DOTALL))
    editor.get_by_role("button", name="Save the setting").click()
    expect(editor.locator("#form-setting .refusal")).to_contain_text("This would break 1 character")
    referee.inspect("editor")
    editor.get_by_label("Save it all the same").check()
    editor.get_by_role("button", name="Save the setting").click()
    expect(player.tab("Sheet").locator("#misfit")).to_contain_text("no longer fits")
    with referee.page.expect_download() as saved:
        editor.get_by_role("button", name="Download").click()
    assert "free = 30" in saved.value.path().read_text(encoding="utf-8")


def test_a_fight_an_award_and_a_printed_sheet(room):
    referee = room.start("TUGS")
    player = room.join("Ann")
    referee.add("Aldith", "party", example="Aldith")
    referee.add("Wolf", "seen", example="Wolf")
    player.prompts.get_by_role("button", name="Aldith").click()

    fight = referee.tab("Fight")
    joining = fight.locator("#form-turns-add")
    for name in ("Aldith", "Wolf"):
        joining.get_by_label(name).check()
    fill(joining, by="initiative")
    joining.get_by_role("button").click()
    fight.get_by_role("button", name="Begin").click()
    expect(player.tab("Fight").locator("[aria-current]")).to_contain_text("Wolf")

    sheet = player.tab("Sheet")
    sheet.locator("label", has=player.page.locator("[name=using][value='Edge weapons']")).click()
    sheet.get_by_text("Resistance, secrecy and real dice").click()
    sheet.get_by_label("Resisted by").select_option(label="Wolf")
    fill(sheet.locator("#rolling"), resisting="dodge", dice="12 9")
    expect(sheet.locator("#rolling")).to_contain_text("before Wolf resists")
    sheet.get_by_role("button", name="Roll", exact=True).click()
    expect(player.log).to_contain_text(re.compile("resisted by Wolf’s Dodge.*Blocked", re.DOTALL))

    hurting = fight.locator("#form-damage")
    hurting.get_by_label("Aldith").check()
    fill(hurting, amount="4")
    hurting.get_by_role("button", name="Damage").click()
    expect(fight.locator("#turns")).to_contain_text("7 of 11 Hit Points")
    hers = referee.tab("Sheet")
    hers.get_by_text("Award levels").click()
    fill(hers.locator("#form-award"), skill="shield")
    hers.get_by_role("button", name="Award").click()
    expect(player.log).to_contain_text("Aldith’s Shield goes from 14 to 15.")
    referee.tab("Fight")
    referee.inspect("fight")

    sheet = player.tab("Sheet")
    sheet.get_by_text("Gifts, receipt and printing").click()
    sheet.get_by_role("link", name="Print or save").click()
    expect(player.page.locator(".sheet")).to_contain_text(re.compile(r"7 of 11.*Shield\s*15", re.DOTALL))
    player.inspect("sheet")
    assert len(re.findall(rb"/Type\s*/Page\b", player.page.pdf(format="A4"))) == 1


def test_a_blow_its_defence_and_a_won_fight(room):
    referee = room.start("TUGS")
    player = room.join("Ann")
    referee.add("Aldith", "party", example="Aldith")
    referee.add("Wolf", "open", example="Wolf")
    player.prompts.get_by_role("button", name="Aldith").click()

    fight = referee.tab("Fight")
    fight.get_by_role("button", name="Start a fight").click()
    bite = fight.locator("form[id^=form-attack-]").first
    expect(bite).to_contain_text("To hurt Aldith, against Shield")
    bite.get_by_text("Modifier and real dice").click()
    fill(bite, dice="9 5")
    referee.inspect("attack")
    bite.get_by_role("button", name="Attack").click()

    blow = player.page.locator("[id^=blow-]")
    expect(blow.get_by_role("button", name="Shield 70")).to_be_visible()
    player.inspect("defence")
    blow.get_by_role("button", name="Take the blow").click()
    expect(fight.locator("#turns")).to_contain_text("8 of 11 Hit Points")

    turn = player.page.locator("[id^=turn-of-]")
    expect(turn).to_contain_text("To hurt Wolf, against Dodge")
    player.inspect("turn")
    turn.get_by_text("Modifier and real dice").click()
    fill(turn, dice="3 4 15")
    turn.get_by_role("button", name="Attack").click()
    expect(fight.locator("#victory")).to_be_visible()
    referee.inspect("victory")

    sheet = player.tab("Sheet")
    sheet.get_by_text("Equipment", exact=True).click()
    sheet.get_by_role("button", name="Take off: Mail").click()
    expect(sheet.get_by_role("button", name="Put on: Mail")).to_be_visible()
    sheet.get_by_text("Spend or recover Power").click()
    player.inspect("equipment")
    sheet.get_by_role("button", name="Spend").click()
    expect(player.tab("Sheet").locator("#secondary")).to_contain_text("Power 4 of 5")

    editor = referee.tab("Setting")
    editor.get_by_role("button", name="Start from this: Thornmarch").click()
    expect(editor.locator("#checks")).to_contain_text("No problems")
    editor.get_by_role("button", name="Save the setting").click()
    expect(referee.log).to_contain_text("The table has a setting")
    retype(editor, "Edge weapons", "Blades")
    expect(editor.locator("#renames")).to_contain_text("Blades")
    editor.locator("#carrying").scroll_into_view_if_needed()
    referee.inspect("renames")
    editor.get_by_role("button", name="Save and carry over").click()
    expect(sheet.locator("#rating-Blades")).to_contain_text("16")
