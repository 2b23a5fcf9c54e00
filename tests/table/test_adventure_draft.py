"""Nothing that is typed into the draft, or made on the spot meanwhile, is lost."""

import pytest

from rulewright.adventures.merging import merge_adventures
from rulewright.errors import InputError, NotAllowed
from rulewright.table.adventure import adventure_of, text_of
from rulewright.table.adventure_draft import draft_of

TOWER = "# Tower\n\n## Gate\n\nIt is shut.\n\n## Roof\n\nIt is windy."


def type_in(referee, text, opened=None):
    opened = draft_of(referee.view).text if opened is None else opened
    referee("adventure-draft", text=text, **{"edited-from": opened})


def scenes(referee):
    return {it.name: [beat.text for beat in it.beats] for it in adventure_of(referee.view).scenes}


def test_a_draft_with_problems_is_kept_from_play_and_from_players(referee, bob):
    type_in(referee, f"{TOWER}\n- Handout: Nowhere")
    with pytest.raises(InputError, match="Line 10"):
        referee("play-draft")
    assert draft_of(referee.view).text.endswith("Nowhere")
    assert not text_of(referee.view)
    assert "Tower" not in repr(list(bob.view.state))
    for do in ("adventure-draft", "play-draft", "drop-draft"):
        with pytest.raises(NotAllowed):
            bob(do)


@pytest.mark.parametrize("loaded", [True, False])
def test_a_scene_made_on_the_spot_survives_typing_at_the_end(referee, loaded):
    if loaded:
        referee("adventure", text=TOWER)
    type_in(referee, typed := f"{TOWER}\n\n## Cellar")
    referee("new-scene", name="Ambush", text="Six of them.")
    type_in(referee, f"{typed}\n\nIt is damp.", opened=typed)
    referee("play-draft")
    assert scenes(referee) == {
        "Gate": ["It is shut."],
        "Roof": ["It is windy."],
        "Cellar": ["It is damp."],
        "Ambush": ["Six of them."],
    }
    assert not draft_of(referee.view).has_changes


@pytest.mark.parametrize("loaded", [True, False])
def test_undoing_it_leaves_the_draft_to_play_again(referee, loaded):
    if loaded:
        referee("adventure", text=TOWER)
    type_in(referee, edited := TOWER.replace("shut", "open"))
    referee("play-draft")
    referee("play-draft")
    referee("undo")
    assert (text_of(referee.view), draft_of(referee.view).text) == (TOWER if loaded else "", edited)
    referee("redo")
    assert text_of(referee.view) == edited


def test_a_clash_with_the_table_waits_for_the_referee_to_choose(referee):
    referee("adventure", text=TOWER)
    type_in(referee, mine := TOWER.replace("shut", "open"))
    referee("adventure", text=TOWER.replace("shut", "gone"))
    with pytest.raises(InputError, match="same lines"):
        referee("play-draft")
    referee("play-draft", overwrite=True)
    assert text_of(referee.view) == mine


def test_discarding_goes_back_to_the_table(referee):
    referee("adventure", text=TOWER)
    type_in(referee, "")
    assert draft_of(referee.view).text == ""
    referee("drop-draft")
    assert draft_of(referee.view).text == TOWER


@pytest.mark.parametrize("keep_both", [True, False])
def test_sections_added_in_one_place_are_neither_refused_nor_shuffled(keep_both):
    def with_scenes(*names):
        return TOWER.replace("## Roof", "".join(f"## {it}\n\nIn {it}.\n\n" for it in names) + "## Roof")

    merged = merge_adventures(TOWER, with_scenes("A"), with_scenes("B"), keep_both=keep_both)
    assert merged == with_scenes("B", "A")


def test_a_renamed_section_is_not_taken_for_a_new_one():
    merged = merge_adventures(TOWER, TOWER.replace("Roof", "Top"), TOWER.replace("windy", "calm"))
    assert merged == TOWER.replace("Roof", "Top").replace("windy", "calm")
