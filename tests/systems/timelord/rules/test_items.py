from dataclasses import replace

import pytest
from support.timelord import example

from rulewright.systems.timelord import read_sheet, write
from rulewright.systems.timelord.files.phrases import read_item
from rulewright.systems.timelord.rules.items import price_of


@pytest.mark.parametrize(
    ("phrase", "kind", "wounds", "armour", "price"),
    [
        ("sword", "edged", 4, 0, 3),
        ("A rusty Sword (her father’s)", "edged", 4, 0, 3),
        ("hunting knife", "edged", 4, 0, 2),
        ("club", "blunt", 3, 0, 3),
        ("bow", "ranged", 4, 0, 3),
        ("muzzle-loading pistol", "firearm", 4, 0, 3),
        ("service revolver", "firearm", 5, 0, 4),
        ("revolver (ranged weapon, Wounds 4)", "firearm", 4, 0, 4),
        ("blaster", "blaster", 6, 0, 4),
        ("laser pistol", "blaster", 6, 0, 4),
        ("blaster rifle (Wounds 7)", "blaster", 7, 0, 5),
        ("infallible firearm", "firearm", 5, 0, 5),
        ("infallible laser pistol", "blaster", 6, 0, 5),
        ("Dalek gun", "blaster", 8, 0, 5),
        ("shield", None, 0, 3, 3),
        ("armor", None, 0, 4, 4),
        ("Armour 4", None, 0, 4, 4),
        ("leather coat Armour 2", None, 0, 2, 3),
        ("sword Wounds 9", "edged", 9, 0, 5),
        ("umbrella (blunt weapon)", "blunt", 3, 0, 3),
        ("pen knife", None, 0, 0, 1),
        *[
            (it, None, 0, 0, 0)
            for it in ("water pistol", "sword (toy)", "violin bow", "glue gun", "sword belt")
        ],
    ],
)
def test_a_name_is_the_thing_that_it_names_at_its_price(phrase, kind, wounds, armour, price):
    item = read_item(phrase)
    assert (item.kind, item.wounds, item.armour, price_of(item)) == (kind, wounds, armour, price)
    sheet = replace(example("alison"), equipment=(item,))
    assert read_sheet(write(sheet)) == sheet
