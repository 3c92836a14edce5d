"""The one exception that users are meant to see."""


class DataError(Exception):
    """Bad input. The message is one line that names the file, the line, the cause and a remedy."""
