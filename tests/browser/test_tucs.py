import re

from playwright.sync_api import expect
from support.pages import fill


def roll_real(form, dice, button):
    form.locator("details").last.evaluate("it => it.open = true")
    fill(form, dice=dice)
    form.get_by_role("button", name=button, exact=True).click()


def offer(place, deed=None):
    if deed:
        place.get_by_role("radio", name=deed).check()
    return place.locator("form.offer:visible")


def seat(room, referee, name, character):
    referee.add(character, "party", example=character)
    player = room.join(name)
    player.prompts.get_by_role("button", name=character).click()
    expect(referee.log).to_contain_text(f"{name} plays {character}")
    return player


def add_monsters(referee, line, role, count):
    form = referee.tab("Cards").locator("#form-monster")
    fill(form, sheet=line, role=role, count=count)
    form.get_by_role("button", name="Add").click()
    expect(form.get_by_label("In one line")).to_have_value("")


def turn(player):
    return expect(player.page.locator("#turn"))


def test_two_players_against_three_orcs_with_one_hidden(room, server):
    referee = room.start("TUCS")
    ann, ben = seat(room, referee, "Ann", "Bolog"), seat(room, referee, "Ben", "Sigrid")
    add_monsters(referee, "Orc: hp 5, AC 6, THAC0 19, save 17, short sword", "seen", 2)
    add_monsters(referee, "Orc archer: hp 5, AC 6, THAC0 19, save 17, short bow 1d6", "hidden", 1)
    line, hers, his = (person.tab("Time line") for person in (referee, ann, ben))
    clock, waiting = expect(line.locator("#now")), expect(line.locator(".waiting"))
    next_event = line.get_by_role("button", name="Next event")

    # The orcs are due at 9 and 13, and the archer at 8. The Fireball is due at 11, and Sigrid at 10.
    roll_real(offer(line.locator("section", has_text="Orc 1 and Orc 2")), "6 10", "Declare")
    roll_real(offer(line.locator("section", has_text="Orc archer")), "1", "Declare")
    fireball = offer(hers, "Fireball")
    expect(fireball.locator(".chances")).to_contain_text(
        re.compile(r"casting window\s+40.0%.*before Orc 1, at TU 9\s+20.0%", re.DOTALL)
    )
    ann.inspect("declaring")
    roll_real(fireball, "5", "Declare")
    turn(ann).to_have_text("Now 0, you act at 11")
    next_event.click()
    waiting.to_contain_text("Waiting for Sigrid. Act or declare")
    roll_real(offer(his), "10", "Declare")
    waiting.to_have_text("")

    next_event.click()
    clock.to_have_text("8")
    referee.inspect("hidden-archer")
    roll_real(referee.prompts, "2 1 9", "Strike, and again")
    expect(line.locator("#tu-24")).to_contain_text("Orc archer")
    turn(ann).to_have_text("Now 0, you act at 11")
    next_event.click()
    turn(ann).to_have_text("Now 9, you act at 11 casting")
    hers.get_by_text("Change Bolog’s mind").click()
    expect(offer(hers).get_by_label("Change anyway, and lose the spell")).to_be_visible()
    ann.inspect("warning")

    roll_real(referee.prompts, "18 3 9", "Strike, and again")
    expect(his.locator("#lost")).to_have_text("Spells lost: Bolog’s Fireball.")
    turn(ann).to_have_text("Now 9, declare")
    referee.page.get_by_role("button", name="Undo").click()
    turn(ann).to_have_text("Now 9, you act at 11 casting")
    expect(his.locator("#lost")).to_have_count(0)
    expect(ann.tab("Cards").locator(".sheet")).to_contain_text("14 of 14")

    server.kill()
    expect(ben.page.locator("#connection")).to_have_text("Offline")
    server.start()
    ann.page.reload()
    turn(ann).to_have_text("Now 9, you act at 11 casting")
    roll_real(referee.prompts, "18 3 9", "Strike, and again")
    expect(ann.page.locator(".sheet")).to_contain_text(re.compile("11 of 14.*Fireball 0 of 1", re.DOTALL))
    ann.page.get_by_role("link", name="declare").click()
    roll_real(offer(hers, "Magic Missile"), "4", "Declare")
    turn(ann).to_have_text("Now 9, you act at 17")

    # The steady count stops by itself for Sigrid, and goes on when she has acted.
    line.get_by_label("Steady count").select_option("1")
    turn(ben).to_have_text("Now 10, you act now")
    waiting.to_contain_text("Waiting for Sigrid. Act or declare")
    ben.inspect("due")
    ben.prompts.get_by_role("button", name="Strike, and again").click()
    expect(ben.log.get_by_text("Sigrid acts: long sword at Orc 1")).to_be_visible()
    turn(ben).to_have_text(re.compile(r"Now 1[1-3], you act at \d+"))
    for player in (ann, ben):
        assert "archer" not in " ".join([*player.received, player.page.content()])


def test_a_forecast_is_run_again_under_another_ruling(room):
    referee = room.start("TUCS")
    referee.add("Bolog", "party", example="Bolog")
    referee.add("Spider", "hidden", example="Spider")
    forecast = referee.tab("Time line").locator("#forecast")
    forecast.get_by_role("heading", name="Forecast").click()
    forecast.get_by_text("Sides, margin and seed").click()
    results = forecast.locator("#forecasts > section")
    for expense, told in ((3, "The table’s rulings"), (20, "Spell expense 20")):
        fill(forecast, margin=10, seed=1, **{"spell-expense": expense})
        forecast.get_by_role("button", name="Run the forecast").click()
        expect(results.first).to_contain_text(f"{told}. A simulation, with 95% intervals: 97 fights")
    slow, usual = (float(each.locator(".chance b").first.inner_text().strip("%")) for each in results.all())
    assert slow < usual
    referee.inspect("forecast")


def test_a_one_off_a_routine_a_skipped_spell_and_a_win(room):
    referee = room.start("TUCS")
    ann = seat(room, referee, "Ann", "Bolog")
    add_monsters(referee, "Cat: hp 3, AC 6, THAC0 19, Str 6, claw/claw/bite 1/1/2", "open", 1)
    line, hers = (person.tab("Time line") for person in (referee, ann))
    next_event = line.get_by_role("button", name="Next event")

    hers.get_by_role("heading", name="Declare anything").click()
    fill(hers.locator("#form-declare"), action="bar the door", speed=0)
    roll_real(hers.locator("#form-declare"), "1", "Declare")
    turn(ann).to_have_text("Now 0, you act at 1")
    roll_real(offer(line.locator("section", has_text="Cat")), "10", "Declare")
    expect(line.locator("#tu-5")).to_contain_text("claw")
    next_event.click()
    turn(ann).to_have_text("Now 1, you act now")
    ann.inspect("one-off")
    ann.prompts.get_by_role("button", name="Done", exact=True).click()
    turn(ann).to_have_text("Now 1, declare")
    ann.tab("Time line")
    roll_real(offer(hers, "Magic Missile"), "1", "Declare")
    turn(ann).to_have_text("Now 1, you act at 6")
    next_event.click()
    roll_real(referee.prompts, "1 10", "Strike, and go on")
    expect(line.locator("#tu-10")).to_contain_text("second claw")
    next_event.click()
    line.get_by_role("button", name="Skip, and spend the spell").click()
    expect(ann.log).to_contain_text("Magic Missile will be spent")
    referee.inspect("skipped")
    ann.prompts.get_by_role("button", name="Cast", exact=True).click()
    for person in (referee, ann):
        expect(person.page.locator("#result")).to_contain_text("won")
        person.inspect("won")
    referee.page.locator("#result").get_by_role("button").click()
    expect(line.locator("#now")).to_have_text("0")

    cards = ann.tab("Cards")
    cards.get_by_role("heading", name="Improve a card").click()
    fill(cards.locator("#form-improve"), hit_points=18)
    cards.get_by_role("heading", name="Contest").click()
    ann.inspect("cards")
    cards.locator("#form-improve").get_by_role("button").click()
    expect(cards.locator(".sheet")).to_contain_text("18 of 18")


def test_an_undo_stops_the_steady_count(room):
    referee = room.start("TUCS")
    line = referee.tab("Time line")
    line.get_by_label("Steady count").select_option("2")
    expect(line.locator("#now")).to_have_text("1")
    referee.page.get_by_role("button", name="Undo").click()
    expect(line.get_by_label("Steady count")).to_have_value("0")
    referee.page.wait_for_timeout(2200)
    expect(line.locator("#now")).to_have_text("0")
