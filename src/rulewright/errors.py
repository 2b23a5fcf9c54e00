"""The errors that a person can mend. Anything else that is raised is a fault in the program."""


class InputError(ValueError):
    """Input that cannot be used. The message names the place and the fix."""


class NotAllowed(InputError):
    """The input makes sense, but this person may not do that."""


class TooMuchWork(InputError):
    """The question is past a stated limit."""
