#!/usr/bin/env python3
"""Runs clang-tidy on every C++ file of a build.

Most of its time goes to the standard headers, so the files of one target, or of one top folder
of the library, are checked as one unit that includes them all. Their private names must differ.
"""

import argparse
import json
import os
import re
import subprocess
import sys
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
Command = dict[str, str]


def unit_name(command: Command) -> str:
    source = Path(command["file"])
    target: str = re.findall(r"CMakeFiles/(\w+)\.dir", command["command"])[0]
    # A file stays alone if Highway includes it again, or if it has definitions of its own.
    if "HWY_TARGET_INCLUDE" in source.read_text() or "-DGRIDPATH_VERSION" in command["command"]:
        return f"{target}-{source.stem}"
    if target == "gridpath_library":
        return f"{target}-{source.relative_to(ROOT / 'src' / 'gridpath').parts[0]}"
    return target


def write_units(build: Path, only: str) -> list[Path]:
    groups: dict[str, list[Command]] = defaultdict(list)
    for command in json.loads((build / "compile_commands.json").read_text()):
        if command["file"].endswith(".cpp") and Path(command["file"]).is_relative_to(ROOT / "src"):
            groups[unit_name(command)].append(command)
    folder = build / "tidy"
    folder.mkdir(exist_ok=True)
    units = []
    for name, commands in sorted(groups.items(), key=lambda group: -len(group[1])):
        unit, first = folder / f"{name}.cpp", commands[0]
        unit.write_text("".join(f'#include "{command["file"]}"\n' for command in commands))
        units.append(first | {"file": str(unit),
                              "command": first["command"].replace(first["file"], str(unit))})
    (folder / "compile_commands.json").write_text(json.dumps(units))
    return [Path(unit["file"]) for unit in units if re.search(only, Path(unit["file"]).name)]


def is_clean(unit: Path) -> bool:
    result = subprocess.run(
        ["clang-tidy-19", "-p", str(unit.parent), f"--config-file={ROOT / '.clang-tidy'}",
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
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        verdicts = list(pool.map(is_clean, write_units(options.build.resolve(), options.only)))
    return 0 if verdicts and all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
