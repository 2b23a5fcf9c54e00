import re

from playwright.sync_api import expect
from support.pages import fill

SERGEANT = 'system = "timelord"\nname = "Benton"\n[rank]\nname = "Sergeant"\ncost = 3'


def taps(person):
    """Return how many taps were counted since the last time."""
    count, person.taps = person.taps, 0
    return count


def results(person, text):
    return person.log.locator(".result > summary", has_text=re.compile(text, re.DOTALL))


def test_the_taps_of_an_evening(room):
    referee = room.start("TIME LORD")
    for name in ("Jamie", "Tegan"):
        referee.add(name, "party", example=name)
    referee.add("Guard", "hidden", example="Patrolman", count=3)
    # No blow can get through, so that everyone stands for a second turn whatever the dice do.
    for name in ("Jamie", "Tegan", "Guard 2"):
        referee.send("give", who=name, item="force field (Armour 15)")
    ann = room.join("Ann")
    ann.claim("Jamie")

    ann.tap("Sheet", ann.page.locator("#tabs"))
    ann.tap("Brawling")
    assert taps(ann) == 2
    referee.tap(re.compile("^7"), referee.dock)
    expect(ann.notice).to_contain_text("Jamie: Brawling")
    assert taps(referee) == 1
    ann.inspect("timelord-sheet")
    ann.tab("Play")

    asking = referee.page.locator("#form-ask")
    for name in ("Jamie", "Tegan"):
        referee.tap(name, asking, "checkbox")
    referee.tap("Awareness", asking, "radio")
    referee.tap("5", asking, exact=True)
    assert taps(referee) == 4
    ann.tap("Roll: Awareness", ann.dock)
    referee.tap("Roll: Awareness", referee.row("Tegan"))
    expect(results(ann, "Awareness")).to_have_count(2)
    ann.taps = referee.taps = 0

    referee.tap("Enter: Guard ×3")
    ann.use_real_dice()
    ann.tap("Dirk at Guard 2", ann.dock)
    expect(ann.dock).to_contain_text("Jamie will attack Guard 2 with the dirk, on real dice")
    referee.tap("All as suggested")
    expect(referee.row("Guard 3")).to_contain_text("will attack")
    referee.tap("Resolve the turn without Tegan")
    expect(referee.question).to_contain_text("Jamie attacks Guard 2")
    referee.give_dice(6, 1)
    referee.question.get_by_role("button", name="Roll the rest for me").click()
    expect(results(ann, "Jamie attacks Guard 2")).to_be_in_viewport()
    expect(ann.strip).to_contain_text("Turn 2")
    expect(ann.dock).to_contain_text("Your move")
    assert (taps(ann), taps(referee)) == (1, 3)

    referee.tap("Same again")
    referee.tap("Resolve the turn")
    expect(results(ann, r"Guard \d attacks")).to_have_count(6)
    assert taps(referee) == 2

    referee.tap("Damage: Guard 1")
    referee.tap("3", referee.dialog, exact=True)
    expect(referee.row("Guard 1")).to_contain_text("3 Wounds")
    assert taps(referee) == 2
    referee.tap("Heal: Guard 1")
    referee.tap("2", referee.dialog, exact=True)
    expect(referee.row("Guard 1")).to_contain_text("1 Wound")

    for guard in ("Guard 1", "Guard 2", "Guard 3"):
        referee.send("fate", who=guard, state="down")
    expect(ann.log.get_by_text("The fight is won")).to_be_in_viewport()


def build_simone(player):
    player.tap("Make a character")
    builder = player.page.locator("#tokens")
    player.send("build-roll", dice="3 3 1 2 5 2 4 6")
    purse = builder.locator("#purse")
    expect(purse.get_by_role("img", name="14 of value 1")).to_be_visible()

    def choose(*choices):
        for choice in choices:
            builder.get_by_role("button", name=choice).click()
        expect(builder.get_by_role("button", name=choices[-1])).to_have_attribute("aria-pressed", "true")

    builder.get_by_label("Name").fill("Simone")
    builder.get_by_role("button", name="Join the party").click()
    expect(builder).to_contain_text("Awareness a value")
    choose("Control 3")
    expect(builder).not_to_contain_text("a value.")
    builder.get_by_label("Name").fill("")
    for ability in ("Size", "Weight", "Determination"):
        player.send("build-choose", ability=ability, value=3)
    choose("Strength 2", "Awareness 1", "Knowledge 5")
    expect(purse).to_contain_text("4×3 → 2×4, 2×4 → 1×5")
    choose("Move 4")
    with player.page.expect_response("**/commands*"):
        builder.get_by_label("Name").fill("Simone")
        player.page.keyboard.press("Enter")
    builder.get_by_role("button", name="Start over").click()
    expect(player.question).to_contain_text("Throw away")
    player.page.reload()
    expect(purse.get_by_role("img", name="11 of value 1")).to_be_visible()

    adding = builder.locator("#form-build-choose")
    fill(adding, ability="Mechanics", value=1)
    adding.get_by_role("button").click()
    expect(adding.get_by_label("Special ability")).to_have_value("")
    for ability, value in {"Cheat Death": 2, "Bench-thumping": 2, "Driving": 2, "Engineering": 1}.items():
        player.send("build-choose", ability=ability, value=value)
    choose("Awareness 3", "Mechanics 2")
    expect(purse).to_contain_text(re.compile("1 one-point token short.*smallest change", re.DOTALL))
    player.tap("Step back", purse)
    expect(purse).to_contain_text("none")
    builder.get_by_role("button", name="Join the party").click()
    expect(player.log.get_by_text("Simone joins the party")).to_be_visible()


def stun_options(referee):
    referee.row("Drekkar").get_by_role("button", name="Drekkar").first.click()
    referee.dialog.get_by_role("button", name="Options: Blaster at Simone, to stun").click()
    return referee.dialog


def test_simone_from_tokens_to_experience(room):
    referee = room.start("TIME LORD")
    ann = room.join("Ann")
    build_simone(ann)
    referee.add("Drekkar", "open", example="Drekkar")

    expect(ann.dock.get_by_role("button", name="Fist at Drekkar")).to_contain_text("17%")
    ann.tap("Fist at Drekkar")
    ann.send("request", who="Simone", using="Driving")
    fill(stun_options(referee), range=1, secret=True)
    referee.dialog.get_by_role("button", name="Blaster at Simone").click()
    expect(referee.dialog).to_be_hidden()
    expect(stun_options(referee).get_by_label("Range")).to_have_value("")
    referee.page.keyboard.press("Escape")
    referee.send("resolve", dice="6 1 2 2 3 3 1 2")

    expect(results(ann, "Drekkar attacks Simone.*Simone is down.*6 damage")).to_be_visible()
    expect(ann.dock).not_to_contain_text("Your move")
    expect(referee.dock).to_contain_text("Simone is now down")
    expect(referee.row("Simone")).to_contain_text("Down, 6 Shock")
    expect(ann.tab("Sheet").locator(".boxes li", has_text="?")).to_have_count(6)
    assert not re.search(r"6 Shock|\bKO\b|blaster, to stun", " ".join([*ann.received, ann.page.content()]))
    ann.tab("Play")
    ann.use_real_dice()
    ann.tap("Try to wake")
    ann.give_dice(1, 2)
    expect(ann.dock).to_contain_text("once time passes")
    referee.send("rest", turns=3)
    referee.send("wake", who="Simone")
    expect(referee.dock).not_to_contain_text("Simone is now down")
    referee.send("end-adventure")

    lesson = ann.unfold("Roll for experience", ann.tab("Sheet"))
    fill(lesson, ability="Marksmanship")
    chances = re.compile("1 now.*1/6.*1 more adventure.*1/3", re.DOTALL)
    expect(lesson.locator(".chances")).to_contain_text(chances)
    lesson.get_by_role("button", name="Roll for experience").click()
    ann.give_dice(6, 1)
    expect(referee.log).to_contain_text("Learned")

    ann.tab("Sheet").get_by_role("link", name="Print or save").click()
    expect(ann.page.locator(".sheet")).to_contain_text("Marksmanship 1")
    assert ann.printed_pages() == 1


def test_the_other_ways_to_a_companion(room):
    referee = room.start("TIME LORD")
    making = referee.more("Make a character")
    form = referee.unfold("Play yourself")
    fill(form, name="Alison", control=4, trained="Dancing")
    expect(form.locator("#preview")).to_contain_text("Dancing 1")
    form.get_by_role("button", name="Join the party").click()
    expect(referee.row("Alison")).to_be_visible()

    referee.tab("More")
    referee.unfold("Ready-made characters").get_by_role("button", name="Add: Noor").click()
    expect(referee.log).to_contain_text("Noor joins the party")
    making.get_by_role("button", name="A random companion").click()
    making.locator("#tokens").get_by_label("Name").fill("Polly")
    making.locator("#tokens").get_by_role("button", name="Join the party").click()
    expect(referee.row("Polly")).to_be_visible()

    referee.add("Benton", "party", sheet=SERGEANT)
    expect(referee.unfold("Benton", referee.tab("Sheets")).get_by_text("Rank: Sergeant")).to_be_visible()
