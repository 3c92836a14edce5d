"""The one exception that users are meant to see."""


class DataError(Exception):
    """Bad input. The message is one line that names the file, the line, the cause and a remedy."""

    def __str__(self) -> str:
        """Still one line, where it quotes a text or a name that has several."""
        return " ".join(super().__str__().splitlines())
