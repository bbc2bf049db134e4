"""The errors that users are meant to read. The command line prints them without a traceback."""


class DataError(ValueError):
    """An input or a model cannot be used. The message names the place and the cause."""


class UsageError(ValueError):
    """The arguments ask for something impossible."""
