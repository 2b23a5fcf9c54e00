"""No adventure or zip is a fault in the program, however it is spoilt."""

import re
from functools import partial
from io import BytesIO
from itertools import cycle
from random import Random

from support.docs import ROOT
from support.mutation import mutants, refusals, survives
from support.pictures import plain

from rulewright.adventures.adventure import Passage
from rulewright.adventures.bundles import read_bundle, write_zip
from rulewright.adventures.plan_editing import PlanEditor
from rulewright.adventures.plan_fit import misfits
from rulewright.adventures.printing import to_print
from rulewright.adventures.reading import read_adventure
from rulewright.adventures.writing import with_handout, with_scene
from rulewright.kit.plans import Backdrop, Passing
from rulewright.kit.registry import find_system
from rulewright.table.plan_cutting import cut
from rulewright.table.plan_sketch import Stencil
from rulewright.web.adventure_plans import draw_plan

TIMELORD = find_system("timelord")
EXAMPLE = (ROOT / "examples/adventures/slack-water/slack-water.md").read_text(encoding="utf-8")
EXPORTED = """\
---
system: timelord
---
The yard
--------
> [!quote] Aloud
> ![[a.png|30]] [[b|c]] %%d%% <!-- e -->

1. [x] **Cast:** two enforcers at Gate (hidden)
\\- Clock: Bomb (6) secret

[image1]: a.png
"""
PLANNED = """\
## Arrival
- Party: Gate
- Cast: Thug at Yard, 2 Thug at Great Hall (hidden)
## Character: Thug
## Plan: Keep
![](keep.png)
Picture size: 600 x 400
Gate - Yard - Great Hall (locked) %% barred %%
- Yard -> Cellar (secret), Well
Gate: 0,0 200,150
Yard: 200,0 420,30 400,300 210,150
Well: 300,60 340,100
Yard: The well is dry.
"""


def found(name):
    return name, 60, 40


def use(text):
    adventure, findings = read_adventure(text, TIMELORD)
    to_print(
        adventure, TIMELORD, lambda name: None, lambda character: None, partial(draw_plan, find=found)
    ).encode()
    lines = len(re.split(r"\r\n?|\n", text))
    assert all(1 <= each.line <= lines for each in findings.problems + findings.notes)
    findings.insist()


def test_spoilt_adventures():
    survives(use, [EXAMPLE, EXPORTED], 80)


def test_spoilt_plans_are_drawn_and_cut():
    picture = plain()

    def draw_and_cut(text):
        use(text)
        for plan in read_adventure(text)[0].plans:
            assert all(each.line for each in misfits([plan], {"keep.png": (60, 40)}))
            outlines = tuple(area.outline for area in plan.areas if area.outline)
            cut(picture, Stencil(Backdrop("", 600, 400), outlines[::2], outlines[1::2]))

    survives(draw_and_cut, [PLANNED], 120)


def test_a_spoilt_plan_is_changed_or_else_the_change_is_refused():
    changes = cycle(
        [
            lambda it: it.rename("Yard", "Court"),
            lambda it: it.remove("Yard"),
            lambda it: it.add("Roof", ((0, 0), (9, 0), (0, 9))),
            lambda it: it.join("Gate", "Yard", Passing.SECRET),
            lambda it: it.picture("other.png"),
        ]
    )
    survives(lambda text: next(changes)(PlanEditor(text, "Keep")), [PLANNED], 150)


def test_whatever_is_typed_on_the_spot_adds_one_section_of_prose():
    for body in mutants([EXAMPLE[400:1100], EXPORTED], 80):
        adventure, findings = read_adventure(with_scene(with_handout("", "A", body), "B", body), TIMELORD)
        [scene], [_] = adventure.scenes, adventure.handouts
        assert [*findings.problems, *scene.cast, *scene.clocks, *adventure.characters] == [], body
        assert all(isinstance(beat, Passage) for beat in scene.beats)


def test_spoilt_zips(tmp_path):
    whole, random = BytesIO(), Random(0)
    write_zip("A", EXPORTED, [("a.png", b"picture")], whole)

    def spoilt():
        data = bytearray(whole.getvalue())
        for _ in range(random.choice((1, 2, 8))):
            data[random.randrange(len(data))] = random.choice((0, 255, random.randrange(256)))
        return data

    def read(data):
        (tmp_path / "a.zip").write_bytes(data)
        read_bundle(tmp_path / "a.zip")

    assert refusals(read, (spoilt() for _ in range(200)))
