"""Reading the bot's token. No message repeats any of it."""

import os
import re

from rulewright.errors import InputError

VARIABLE = "RULEWRIGHT_DISCORD_TOKEN"
HOW_TO_GET_ONE = (
    "At https://discord.com/developers/applications, make an application, open its Bot page and press "
    f"Reset Token. Put the token in the environment variable {VARIABLE}, and start the server again."
)

_AS_PASTED = re.compile(r"""\s*["']?(?:Bot )?([\w.-]+)["']?\s*""", re.ASCII)


def take_token() -> str:
    """Return the token, and remove it from the environment so that no browser or worker inherits it."""
    given = os.environ.pop(VARIABLE, "")
    if not given.strip():
        raise InputError(f"--discord needs a bot’s token. {HOW_TO_GET_ONE}")
    found = _AS_PASTED.fullmatch(given)
    if not found:
        raise InputError(f"{VARIABLE} holds something that cannot be a bot’s token. {HOW_TO_GET_ONE}")
    return found[1]
