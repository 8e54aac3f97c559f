"""The one error that users see, and the words that messages share."""

from collections.abc import Iterator
from contextlib import contextmanager

LONGEST_NAME = 40
NO_MEMORY = "There is not enough memory for that. Try a smaller job."


class HoptuiError(ValueError):
    """Bad input. The message says where, and what to do."""

    def __init__(self, message: str, *excerpt: str) -> None:
        super().__init__("\n".join(map(printable, (message, *excerpt))))


@contextmanager
def located(where: str) -> Iterator[None]:
    """Begin any of our errors with a file's name, or with a part of the file."""
    try:
        yield
    except HoptuiError as error:
        error.args = (f"{printable(where)}: {error}",)
        raise


def printable(text: str) -> str:
    """Spell out control characters, so that users' text cannot steer a terminal."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def brief(name: str) -> str:
    """A name as it stands in a sentence or a caption. Files and JSON keep the whole of it."""
    return name if len(name) <= LONGEST_NAME else name[: LONGEST_NAME - 1] + "…"


def counted(number: int, noun: str) -> str:
    """'1 cell', '2 cells', '3 memories'."""
    if number != 1:
        noun = noun[:-1] + "ies" if noun.endswith("y") else noun + "s"
    return f"{number:,} {noun}"
