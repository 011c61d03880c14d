"""What the package raises and warns with."""

import warnings
from collections.abc import Iterable


class Error(ValueError):
    """Bad input. The message names the cause, and nothing has been changed.

    ``kind`` is one of bad_input, outside_map, unsupported, too_large, bad_index, system and plugin.
    """

    def __init__(self, message: str, kind: str = "bad_input") -> None:
        super().__init__(message)
        self.kind = kind


class GridpathWarning(UserWarning):
    """What the command would print as a note or a warning."""


def warn_of(messages: Iterable[str], depth: int = 0) -> None:
    """From a public function, or so many calls below one, on its caller's line."""
    for message in messages:
        warnings.warn(message, GridpathWarning, stacklevel=3 + depth)
