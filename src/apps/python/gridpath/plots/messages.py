"""Prints the command's warnings and errors."""

import sys
from pathlib import Path

PROGRAM = Path(sys.argv[0]).name


class Error(Exception):
    """A failure whose message is meant for the user."""


def printable(text: str) -> str:
    return "".join(letter if letter.isprintable() else repr(letter)[1:-1] for letter in text)


def tell(level: str, message: str) -> None:
    print(f"{PROGRAM}: {level}: {printable(message)}", file=sys.stderr)
