#!/usr/bin/python3
"""Runs gridpath-plot without the rest of the Python package."""

import sys
from importlib import import_module
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).resolve().parent / "../src/apps/python/gridpath"))
sys.exit(import_module("plots.command").main())
