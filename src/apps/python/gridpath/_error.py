"""Defines the package's exception and its warning."""

import warnings
from collections.abc import Iterable


class Error(ValueError):
    """Raised for bad input. The message names the cause, and nothing has been changed.

    ``kind`` is one of bad_input, outside_map, unsupported, too_large, bad_index, system and plugin.
    """

    def __init__(self, message: str, kind: str = "bad_input") -> None:
        super().__init__(message)
        self.kind = kind


class GridpathWarning(UserWarning):
    """The category of the package's warnings, which the command prints as notes or warnings."""


def warn_of(messages: Iterable[str], depth: int = 0) -> None:
    """Warns at the user's line. ``depth`` counts the calls between the public function and here."""
    for message in messages:
        warnings.warn(message, GridpathWarning, stacklevel=3 + depth)
