"""What is unread, and search."""

import pytest

from rulewright.errors import InputError
from rulewright.table import Store, search, unread
from rulewright.table.search import Search, terms_of
from rulewright.table.table import Borrowed
from rulewright.testing import Evening


def catch_up(sitter):
    unread.mark_read(sitter.table, sitter.seat, sitter.events[-1]["id"])


def news(sitter):
    return unread.unread(sitter.table, sitter.seat)


def done(search):
    list(search.steps())
    return search


def found(sitter, query, before=""):
    return done(Search(sitter.table, sitter.seat, terms_of(query), before))


def texts(search):
    return [event["lines"][0]["text"] for event in search.found]


def test_nothing_is_unread_until_there_is_a_mark(referee, ann):
    referee("say", text="Hello")
    assert news(ann).items() >= {"read": None, "first": None, "count": 0}.items()
    unread.mark_read(ann.table, ann.seat, "")
    assert news(ann)["read"] == ""
    assert news(ann)["recap"] == ["Tegan joins the party.", "1 post from Referee"]


def test_a_recap_tells_what_others_did_and_what_still_stands(referee, ann, bob):
    catch_up(ann)
    ann("say", text="My own is not news")
    referee("new-scene", name="The gate", text="Rain.", start=True)
    first = ann.events[-1]["id"]
    referee("new-handout", name="A map", text="North.", show=True)
    referee("new-handout", name="A slip", text="Oops.", show=True)
    referee("undo")
    for sitter, text in ((referee, "Halt"), (bob, "/r d6"), (bob, "/w Ann psst"), (bob, "Helo")):
        sitter("say", text=text)
    bob("correct", event=bob.events[-1]["id"], text="Hello")
    recap = ["A new scene: The gate", "A new handout: A map", "1 whisper from Bob"]
    recap += ["2 posts from Referee and Bob", "1 roll"]
    expected = {"first": first, "latest": ann.events[-1]["id"], "count": 8, "more": False, "recap": recap}
    assert news(ann).items() >= expected.items()


def test_a_recap_quotes_the_latest_about_ones_own_character(referee, ann):
    referee("add", name="Teganna", role="seen")
    catch_up(ann)
    told = []
    for who, name in (("Tegan", "wet"), ("Tegan", "cold"), ("Tegan", "lost"), ("Teganna", "smug")):
        referee("condition", who=who, name=name)
        told += ann.last
    assert news(ann)["recap"] == told[1:3]


def test_a_mark_never_moves_back_is_no_event_and_outlasts_a_restart(tmp_path):
    evening = Evening("timelord", path=tmp_path / "store")
    referee, ann, table = evening.referee, evening.join("Ann"), evening.table
    referee("add", name="Guard", role="seen")
    referee("undo")
    first, *_, last = (event["id"] for event in ann.events)
    before = table.log.latest, table.undo_and_redo(referee.view), ann.view
    for event in (last, first, ""):
        unread.mark_read(table, ann.seat, event)
    assert (table.log.latest, table.undo_and_redo(referee.view), ann.view) == before
    evening.venue.store.close()
    store = Store(tmp_path / "store")
    assert store.read_marks(table.charter.id).get(ann.seat) == last
    store.close()


def test_a_secret_event_is_refused_as_one_that_does_not_exist(referee, ann):
    referee("say", text="/gr d6")
    for event in (referee.events[-1]["id"], "nothing"):
        for deed in (unread.mark_read, Search.around, lambda *given: Search(*given[:2], ["d"], given[2])):
            with pytest.raises(InputError, match="no such event"):
                deed(ann.table, ann.seat, event)


def test_counts_and_pages_end_in_the_same_places_whatever_is_hidden(monkeypatch):
    monkeypatch.setattr(unread, "MAX_COUNTED", 5)
    monkeypatch.setattr(search, "MAX_READ", 3)
    monkeypatch.setattr(search, "MAX_READ_CHARACTERS", 200)

    def shown(secrets):
        evening = Evening("timelord")
        referee, ann, bob = evening.referee, evening.join("Ann"), evening.join("Bob")
        catch_up(ann)
        replies = []
        for number in range(9):
            for secret in range(secrets):
                bob("say", id=f"{number} {secret}", text="/w gm " + "a key " * 50)
            referee("say", id=number, text="A key" if number % 4 == 0 else "Rain")
            replies.append(news(ann))
        before = ""
        while before is not None:
            page = found(ann, "key", before)
            replies.append((page.found, before := page.cursor))
        return replies

    plain = shown(0)
    assert shown(4) == plain
    assert plain[8].items() >= {"first": plain[0]["first"], "count": 5, "more": True}.items()
    assert [len(events) for events, _ in plain[9:]] == [1, 1, 1, 0]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("KEY", ["The brass key", "Zoë’s key\nis brass"]),
        ("brass  zoe's", ["Zoë’s key\nis brass"]),
        ("“key is”", ["Zoë’s key\nis brass"]),
        ("tegan key", ["The brass key"]),
        ("100% [a", ["100% [a"]),
        ("everyone", []),
    ],
)
def test_a_search_finds_every_word_however_it_is_typed(ann, query, expected):
    for text in ("Zoë’s key\nis brass", "/as Tegan The brass key", "100% [a"):
        ann("say", text=text)
    assert texts(found(ann, query)) == expected


@pytest.mark.parametrize("query", ["", '""', "a " * 11, "a" * 201])
def test_a_search_that_cannot_be_made_says_why(query):
    with pytest.raises(InputError, match=r"Give 1 to 10 words|too long"):
        terms_of(query)


def test_a_corrected_post_is_found_once_by_either_version(ann):
    ann("say", text="The left door")
    ann("correct", event=ann.events[-1]["id"], text="The right door")
    assert [texts(found(ann, word)) for word in ("left", "right", "door")] == [["The right door"]] * 3


def test_viewing_as_a_player_finds_none_of_their_whispers(ann, bob):
    ann("say", text="/w Bob a plot")
    assert texts(found(bob, "plot")) == ["a plot"]
    assert texts(done(Search(ann.table, Borrowed(ann.seat), ["plot"]))) == []


def test_a_result_says_if_it_was_undone_or_overruled_on_any_page(referee, ann):
    referee("say", text="/r d6 # luck")
    referee("say", text="Between")
    between = ann.events[-1]["id"]
    referee("overrule", outcome=9)
    referee("add", name="Lucky", role="seen")
    referee("undo")
    assert [event["struck"] for event in found(ann, "luck").found] == ["undone", "", "overruled"]
    assert [event["struck"] for event in found(ann, "luck", between).found] == ["overruled"]
    referee("undo")
    assert [event["struck"] for event in found(ann, "luck").found] == ["undone", "undone", ""]


@pytest.mark.parametrize(("place", "expected"), [(5, "987654321"), (9, "98765"), (4, "876543210")])
def test_an_event_is_shown_among_its_neighbours(ann, place, expected):
    for number in range(10):
        ann("say", text=str(number))
    around = Search.around(ann.table, ann.seat, ann.events[place - 10]["id"])
    assert "".join(texts(done(around))) == expected
