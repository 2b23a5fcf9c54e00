"""Merging two edits of one text."""

from random import Random

import pytest

from rulewright.kit import Clash, merge_texts


def merged(*texts, **options):
    """Merge texts that are written with a bar for each line break."""
    return merge_texts(*(text.replace("|", "\n") for text in texts), **options).replace("\n", "|")


@pytest.mark.parametrize(
    ("base", "theirs", "mine", "expected"),
    [
        ("a|b|c", "A|b|c", "a|b|C", "A|b|C"),
        ("a|b", "A|b", "a|B", "A|B"),
        ("a|b", "a|b|c", "a|B", "a|B|c"),
        ("a|b|c", "a|c", "new|a|b|c", "new|a|c"),
        ("a|b|c", "A|b|c", "A|b|C", "A|b|C"),
        ("a|b", "", "a|b", ""),
        ("x|1|x|1|x|1", "x|2|x|1|x|1", "x|1|x|1|x|3", "x|2|x|1|x|3"),
        ("a\r|b\r|c  \r|", "A|b|c|", "a\r|b\r|C", "A|b|C"),
    ],
)
def test_changes_to_different_lines_are_both_made(base, theirs, mine, expected):
    assert merged(base, theirs, mine) == merged(base, mine, theirs) == expected


@pytest.mark.parametrize(
    ("base", "theirs", "mine", "both"),
    [
        ("a|b|c", "a|X|c", "a|Y|c", "a|X|Y|c"),
        ("", "Buy rope", "Ask Tegan", "Buy rope|Ask Tegan"),
        ("a", "a|same|X", "a|same|Y", "a|same|X|Y"),
        ("a|b|c", "a|c", "a|B|c", "a|B|c"),
        ("a|b|c", "a|B|c", "a|c", "a|B|c"),
        ("a|b|c|d", "a|d", "a|b|new|c|d", "a|new|d"),
        ("level = 2", "level = 1", "level = 12", "level = 12"),
    ],
)
def test_changes_to_the_same_lines_clash_unless_both_are_to_be_kept(base, theirs, mine, both):
    with pytest.raises(Clash):
        merged(base, theirs, mine)
    assert merged(base, theirs, mine, keep_both=True) == both


@pytest.mark.parametrize(("before", "after"), [("", ""), ("Top|", "|Foot"), ("The ", " door"), ("", "Foot")])
@pytest.mark.parametrize("step", [1, 2, 5])
def test_typing_on_with_a_base_that_is_one_save_old_doubles_nothing(before, after, step):
    typed = "Ask Tegan||about the key. |Ask Tegan|again"
    saves = [(before + typed[:end] + after) for end in range(0, len(typed), step)]
    for base, stored, mine in zip(saves, saves[1:], saves[2:], strict=False):
        assert merged(base, stored, mine, keep_both=True) == mine.rstrip("| ")


def edited(lines, mark, random):
    lines = list(lines)
    for number in range(random.randint(1, 4)):
        at = random.randint(0, len(lines))
        lines[at : at + random.randint(0, 2)] = [f"{mark}{number}"] * random.randint(0, 1)
    return lines


def test_no_new_line_is_ever_lost_or_doubled():
    random = Random(0)
    for _ in range(1000):
        base = random.choices("abcdefgh", k=random.randint(0, 12))
        theirs, mine = edited(base, "T", random), edited(base, "M", random)
        result = merged(*map("|".join, (base, theirs, mine)), keep_both=True).split("|")
        for side, mark in ((theirs, "T"), (mine, "M")):
            assert [it for it in result if mark in it] == [it for it in side if mark in it]


def test_edits_on_either_side_of_an_untouched_line_always_merge():
    random = Random(0)
    for _ in range(1000):
        top, foot = random.sample("abcdefgh", 6), random.sample("ijklmnop", 6)
        new_top, new_foot = edited(top, "T", random), edited(foot, "M", random)
        halves = ((top, foot), (new_top, foot), (top, new_foot), (new_top, new_foot))
        *texts, expected = ("|".join([*first, "-", *second]) for first, second in halves)
        assert merged(*texts) == expected


def test_the_longest_notes_of_one_repeated_line_are_merged():
    half = "a|" * 24_990
    assert merged(f"1|{half}2|{half}3", f"X|{half}2|{half}Z", f"1|{half}Y|{half}3") == f"X|{half}Y|{half}Z"
