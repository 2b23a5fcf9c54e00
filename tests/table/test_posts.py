import json
from zlib import crc32

import pytest

from rulewright.errors import InputError
from rulewright.table import Store, Venue, posts, transcript
from rulewright.table.export import export, import_campaign
from rulewright.testing.evening import Sitter


def said(sitter, text):
    sitter("say", text=text)
    return sitter.events[-1]["id"]


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        (" One  line \r\n\ttwo\n\n\n\nthree\n", "One line\ntwo\n\nthree"),
        ("See [d20](https://a.example)", "See [d20](https://a.example)"),
        ("/me bows\nand leaves", "bows\nand leaves"),
        ("/ooc\nTea?\nNow?", "Tea?\nNow?"),
        ("/as Tegan\nHello\n\nthere", "Hello\n\nthere"),
        ('/as "Tegan" Hello\nthere', "Hello\nthere"),
    ],
)
def test_a_post_keeps_its_lines(ann, typed, kept):
    ann("say", text=typed)
    assert ann.last == [kept]


@pytest.mark.parametrize("typed", ["\n /w gm\npsst\nagain", "/w\ngm psst\nagain", "/w gm, psst\nagain"])
def test_a_whisper_of_several_lines_stays_a_whisper(referee, ann, bob, typed):
    ann("say", text=typed)
    assert referee.last == ["psst\nagain"]
    assert "psst" not in str(bob.events)


@pytest.mark.parametrize(
    "start", ["Hello", "/me waves", "/me", "/r d6 # luck", "/as Tegan", "/condition sly"]
)
def test_a_whisper_on_a_later_line_never_becomes_public(ann, bob, start):
    with pytest.raises(InputError, match="only at the start of a message"):
        ann("say", text=f"{start}\n /w gm I take the key")
    assert "key" not in str(bob.events)


def test_the_log_keeps_a_post_and_each_correction(ann, bob):
    post = said(ann, "/as Tegan Helo")
    ann("correct", event=post, text="Hello")
    ann("correct", event=ann.events[-1]["id"], text="Hello\nall")
    first, second, third = bob.events[-3:]
    assert first["lines"][0]["text"] == "Helo"
    assert second["corrects"] == third["corrects"] == post
    assert third["lines"] == [
        {"kind": "talk", "text": "Hello\nall", "was": "Hello", "as": "Tegan", "private": False}
    ]


def test_a_corrected_whisper_stays_a_whisper(evening, referee, ann, bob):
    before = bob.events
    ann("correct", event=said(ann, "/w gm the kye"), text="the key")
    assert referee.events[-1]["lines"][0].items() >= {"text": "the key", "private": True}.items()
    assert bob.events == before
    assert "the k" not in "".join(transcript.as_text(evening.table, bob.seat))


def test_only_its_author_corrects_a_post_and_a_secret_one_is_refused_as_none(referee, ann, bob):
    others = [said(ann, "Hello"), said(ann, "/w gm psst"), "nothing"]
    for sitter in (referee, bob):
        for event in (*others, said(sitter, "/r d6")):
            with pytest.raises(InputError, match=r"^You have no such post"):
                sitter("correct", event=event, text="Mine now")


@pytest.mark.parametrize("began", [{"edited-from": "One"}, {"edited-from-crc": crc32(b"One")}])
def test_a_stale_correction_never_overwrites_and_a_repeat_does_nothing(ann, began):
    post = said(ann, "One")
    for _ in range(2):
        ann("correct", event=post, text="Two", **began)
    with pytest.raises(InputError, match="Nothing was saved") as refusal:
        ann("correct", event=post, text="Three", **began)
    assert refusal.value.details == {"theirs": "Two"}
    assert ann.story[-2:] == ["One", "Two"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \n", "Add what|needs|Give"),
        ("I hit for [[d6]]", "rolls no dice"),
        ("I hit for [2d6]", "rolls no dice"),
        ("/w gm oops", "not who reads them"),
        ("Fine\n/w gm oops", "only at the start"),
        ("x" * 2001, "too long"),
    ],
)
def test_a_correction_changes_only_words(ann, text, message):
    post = said(ann, "I hit for [[d6]]")
    with pytest.raises(InputError, match=message):
        ann("correct", event=post, text=text)
    assert ann.events[-1]["id"] == post


def test_corrections_have_a_limit_and_undo_passes_over_them(referee, ann):
    referee("add", name="Guard", role="seen")
    post = said(ann, "0")
    for number in range(posts.MAX_CORRECTIONS):
        ann("correct", event=post, text=f"Take {number}")
    with pytest.raises(InputError, match="20 times"):
        ann("correct", event=post, text="Once more")
    referee("undo")
    assert [who.name for who in ann.view.characters] == ["Tegan"]


def test_a_transcript_and_an_import_hold_both_versions(evening, ann):
    post = said(ann, "Helo")
    ann("say", text="Later")
    ann("correct", event=post, text="Hello\nall")
    file = "".join(export(evening.venue.store, evening.table))
    table = import_campaign(Venue(Store()), file.encode(), lambda _: None)
    assert "".join(transcript.as_text(table, ann.seat)).endswith(
        "00:00  Ann: Hello\n       all\n       [until corrected, 2000-01-01 00:00] Helo\n00:00  Ann: Later\n"
    )
    with pytest.raises(InputError, match="Nothing was saved"):
        Sitter(table, ann.seat)("correct", event=post, text="Hi", **{"edited-from": "Helo"})

    for edit, fault in (({"corrects": "none"}, "no earlier event"), ({"lines": []}, "lacks the words")):
        edited = json.loads(file)
        edited["log"][-1] |= edit
        with pytest.raises(InputError, match=fault):
            import_campaign(Venue(Store()), json.dumps(edited).encode(), lambda _: None)
