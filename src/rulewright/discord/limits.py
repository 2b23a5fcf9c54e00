"""Discord's limits, from its developer documentation. discord.py keeps to its rate limits by itself."""

MESSAGE = 2000
"""Characters."""
FILES = 10
"""In one message."""
BUTTONS = 25
"""In one message, as five rows of five."""
BUTTON_LABEL = 80
CHOICES = 25
"""Completions."""
CHOICE = 100
"""Characters in a completion."""
COMMANDS = 100
DESCRIPTION = 100
"""Characters in a command's."""
FORM_FIELDS = 5
FORM_LABEL = 45
"""Characters in a form's title, or a field's."""
PLACEHOLDER = 100
PATIENCE = 1.5
"""Seconds that an answer may take here. Discord allows 3, which must cover the network both ways."""


def shortened(text: str, most: int) -> str:
    """Return text cut to a length, with an ellipsis if anything was lost."""
    return text if len(text) <= most else f"{text[: most - 1].rstrip()}…"
