"""A post's text, and correcting it. A correction is a new event, so the log keeps both."""

import re
from dataclasses import replace
from typing import Annotated, NamedTuple

from rulewright.errors import InputError
from rulewright.kit import By, Text, View, action
from rulewright.kit.names import quoted
from rulewright.table import chat_dice
from rulewright.table.command import DetailedRefusal
from rulewright.table.context import CommandContext
from rulewright.table.events import Event
from rulewright.table.log import Log

TEXT = Text("Text", longest=2000, lines=True)
MAX_CORRECTIONS = 20
"""Of one post."""

# A slip onto a key that looks like the slash must not make a whisper public.
COMMAND = re.compile(r"[/／]|\\[A-Za-z]")
_COMMAND_LINE = re.compile(r"^[/／\\][A-Za-z]+", re.MULTILINE)
_BLANK_LINES = re.compile(r"\n{3,}")


class Post(NamedTuple):
    """Something that was said, with each correction of it in order."""

    event: Event
    corrections: list[Event]

    @property
    def text(self) -> str:
        """What it says now."""
        return (self.corrections or [self.event])[-1].lines[0].text


def tidy(text: str) -> str:
    """Return text with single spaces, and at most one blank line between paragraphs."""
    lines = (" ".join(line.split()) for line in text.split("\n"))
    return _BLANK_LINES.sub("\n\n", "\n".join(lines)).strip()


def read(text: str) -> str:
    """Return a message tidied. Refuse a command on a later line, which may have been meant as a whisper."""
    text = tidy(text)
    if found := _COMMAND_LINE.search(text, 1):
        raise InputError(
            f"{quoted(found[0])} works only at the start of a message. Send that line by itself."
        )
    return text


def own_post(log: Log, view: View, event: str) -> Post:
    """Return one of this seat's posts, by its id or a correction's. Anything else gets the same refusal."""
    found = log.get(event)
    if found and found.corrects:
        found = log.get(found.corrects)
    if not (found and found.seat == view.seat.id and found.is_talk and view.lines(found.lines[:1])):
        raise InputError("You have no such post. Only its author can correct one.")
    return Post(found, log.corrections_of(found.id))


@action("Correct", by=By.ANYONE, undoable=False)
def correct(scene: CommandContext, event: Annotated[str, Text("Event")], text: Annotated[str, TEXT]) -> None:
    """Change the words of your own post. Those who could read it can read both versions, and no one else."""
    post, text = own_post(scene.log, scene.view, event), read(text)
    if text == post.text:
        return
    if scene.command and not scene.command.began_from(post.text, tidy):
        message = "You have corrected this post elsewhere since you began to edit. Nothing was saved."
        raise DetailedRefusal(message, theirs=post.text)
    _check(post, text)
    said = post.event.lines[0]
    scene.lines.append(replace(said, text=text, details={**said.details, "was": post.text}))
    scene.corrects = post.event.id


def _check(post: Post, text: str) -> None:
    if not text:
        raise InputError("Add what you want to say.")
    if len(post.corrections) >= MAX_CORRECTIONS:
        raise InputError(f"A post can be corrected {MAX_CORRECTIONS} times. Say it again instead.")
    if COMMAND.match(text) and not COMMAND.match(post.text):
        raise InputError(
            "A correction changes only the words, and not who reads them. Leave out the command."
        )
    if chat_dice.holds_roll(text):
        raise InputError("A correction rolls no dice. Roll them in a new post.")
