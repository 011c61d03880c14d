"""The gridpath-plot command, with a module for each figure.

It needs matplotlib and nothing of the engine, so it also runs where that is not built.
"""

import sys

from .messages import tell

try:
    import matplotlib  # noqa: F401
except ImportError as cause:
    tell("error", f"matplotlib 3.6 or newer is needed: {cause}")
    sys.exit(2)
