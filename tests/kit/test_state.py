from random import Random

from rulewright.kit import EVERYONE, Shelf, State
from rulewright.kit.state import Change, Fact

SHELVES = [Shelf("first", int), Shelf("second", int)]


def test_many_amendments_read_as_the_same_changes_would_and_leave_earlier_states_alone():
    random, plain, amended, history = Random(0), State(), State(), []
    for number in range(400):
        shelf, owner = random.choice(SHELVES), random.choice("abcdefgh")
        key = random.choice([owner, *(f"{owner}/{part}" for part in range(6))])
        fact = Fact(number, EVERYONE) if random.random() < 0.7 else None
        plain, amended = (
            plain.after([Change(shelf.name, key, None, fact)]),
            amended.amended(shelf.name, key, fact),
        )
        history.append((plain, amended, shelf, owner, key))
    for plain, amended, shelf, owner, key in history:
        everything = plain.all(shelf)
        assert (amended.get(shelf, key), amended.all(shelf)) == (everything.get(key), everything)
        assert amended.about(shelf, owner) == {key: it for key, it in everything.items() if key[0] == owner}
        assert amended == plain
