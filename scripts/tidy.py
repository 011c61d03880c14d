#!/usr/bin/env python3
"""Runs clang-tidy on every C++ file of a build, in the groups in which the build compiles them."""

import argparse
import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


def units_of(build: Path, only: str) -> list[Path]:
    """The longest first, so that no core is left alone with one at the end."""
    commands = json.loads((build / "compile_commands.json").read_text())
    files = {Path(command["file"]) for command in commands if re.search(only, command["file"])}
    units = [file for file in files if file.suffix == ".cxx"
             or (file.suffix == ".cpp" and file.is_relative_to(ROOT / "src"))]
    return sorted(units, key=lambda unit: -unit.read_text().count("#include"))


def is_clean(build: Path, unit: Path) -> bool:
    result = subprocess.run(
        ["clang-tidy-22", "-p", str(build), f"--config-file={ROOT / '.clang-tidy'}",
         "--checks=-bugprone-suspicious-include", "--quiet", str(unit),
         "--extra-arg=-w"],  # Warnings are the compiler's job, and these flags are its own.
        stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    if result.returncode != 0:
        print(result.stdout, flush=True)
    return result.returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("only", nargs="?", default="", help="a pattern for the units to check")
    options = parser.parse_args()
    build = options.build.resolve()
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        verdicts = list(pool.map(partial(is_clean, build), units_of(build, options.only)))
    return 0 if verdicts and all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
