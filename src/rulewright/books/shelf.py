"""Finding a book: a file, or one that ships with Rulewright or with a game."""

from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from rulewright.books.book import Book
from rulewright.books.reading import MAX_CHARACTERS, read_book, read_stories
from rulewright.books.story import Story
from rulewright.errors import InputError
from rulewright.kit.files import read_text
from rulewright.kit.names import fold, listed, pick, quoted
from rulewright.kit.registry import systems


class Source(NamedTuple):
    """A book's text, and what to call it in messages."""

    name: str
    text: str

    def stories(self) -> list[Story]:
        return read_stories(self.text, self.name)

    def story(self, title: str | None = None, *, asked_by: str = "--story") -> Story:
        """The only story, or the one of an archive's that has this `title`."""
        stories = self.stories()
        titles = [story.title for story in stories]
        if title is not None:
            return stories[titles.index(pick(title, titles, "story"))]
        if len(stories) > 1:
            raise InputError(f"{self.name} holds {listed(map(quoted, titles))}. Choose one with {asked_by}.")
        return stories[0]


@cache
def shipped() -> dict[str, Path]:
    """The file of each book that ships, by its name."""
    folders = [*(system.books for system in systems()), files("rulewright.books") / "shipped"]
    return {
        file.stem: file for folder in folders if folder for file in sorted(Path(str(folder)).glob("*.twee"))
    }


def find_source(name: str) -> Source:
    path = Path(name)
    if path.is_file() or path.suffix or len(path.parts) > 1:
        return Source(name, read_text(path, MAX_CHARACTERS))
    for stem in shipped():
        if fold(stem) == fold(name):
            return _shipped_source(stem)
    raise InputError(f"There is no file {quoted(name)}. The books that ship are {listed(shipped())}.")


@lru_cache(maxsize=8)
def open_book(source: Source, title: str | None = None) -> Book:
    return fit_to_play(read_book(source.story(title), source.name))


def fit_to_play(book: Book) -> Book:
    """Refuses one with two sections of the same name."""
    errors = [
        f"{book.source}:{each.line}: {each.message}" for each in book.faults if each.severity == "error"
    ]
    if errors:
        raise InputError("\n".join(errors[:30]))
    return book


@cache
def open_shipped(name: str) -> Book:
    return open_book(_shipped_source(name))


def _shipped_source(name: str) -> Source:
    file = shipped()[name]
    return Source(file.name, read_text(file, MAX_CHARACTERS))
