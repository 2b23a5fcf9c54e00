"""No adventure or zip is a fault in the program, however it is spoilt."""

import re
from io import BytesIO
from random import Random

from support.docs import ROOT
from support.mutation import mutants, refusals, survives

from rulewright.adventures.adventure import Passage
from rulewright.adventures.bundles import read_bundle, write_zip
from rulewright.adventures.printing import to_print
from rulewright.adventures.reading import read_adventure
from rulewright.adventures.writing import with_handout, with_scene
from rulewright.kit.registry import find_system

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


def use(text):
    adventure, findings = read_adventure(text, TIMELORD)
    to_print(adventure, TIMELORD, lambda name: None, lambda character: None).encode()
    lines = len(re.split(r"\r\n?|\n", text))
    assert all(1 <= each.line <= lines for each in findings.problems + findings.notes)
    findings.insist()


def test_spoilt_adventures():
    survives(use, [EXAMPLE, EXPORTED], 80)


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
