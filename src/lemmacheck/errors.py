"""The one exception that means "the input is at fault"."""


class InputError(ValueError):
    """Bad input from a user. The message names the cause; the command line prints it and exits with 2."""
