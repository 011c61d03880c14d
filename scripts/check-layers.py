#!/usr/bin/env python3
"""Checks that every include runs down the table of docs/architecture.md, or stays in its part."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
SOURCE = ROOT / "src"


def read_layers() -> list[list[str]]:
    """For each row from the top, the beginnings of the paths that it names."""
    layout = (ROOT / "docs" / "architecture.md").read_text().split("## ")[1]
    return [re.findall(r"`(.+?)`", row) for row in re.findall(r"^\| (`.+?) \|", layout, re.M)]


def place_of(path: str, layers: list[list[str]]) -> tuple[int, str]:
    for depth, parts in enumerate(layers):
        for part in parts:
            if path.startswith(part):
                return depth, part
    sys.exit(f"src/{path}: docs/architecture.md has no row for it")


def faults(layers: list[list[str]]) -> Iterator[str]:
    for file in sorted(SOURCE.rglob("*.[ch]pp")):
        path = file.relative_to(SOURCE).as_posix()
        # A test sits beside its code, and is part of the test program.
        depth, part = place_of("testing/" if path.endswith("_test.cpp") else path, layers)
        for header in re.findall(r'^#include ["<](.+)[">]', file.read_text(), re.M):
            if (SOURCE / header).is_file():
                other_depth, other_part = place_of(header, layers)
                if other_part != part and other_depth <= depth:
                    yield f"src/{path}: {part} may not include {header}"


def main() -> int:
    found = list(faults(read_layers()))
    for fault in found:
        print(fault, file=sys.stderr)
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
