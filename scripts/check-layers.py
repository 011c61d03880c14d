#!/usr/bin/env python3
"""Checks that every include runs down the table of docs/architecture.md or stays in its part, that
front ends come in by the public door, and that the core needs only standard C++."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
SOURCE = ROOT / "src"
PUBLIC = r"gridpath/\w+\.hpp"
CORE = rf"{PUBLIC}|gridpath/(engine|algorithms|crowds|fields|search|grid|support|world)/.*"
# The command reads, writes and draws maps, so it may name them. It gets no solver that way.
VALUES = r"gridpath/(grid/(extent|grid|point|rules)|support/(clock|names))\.hpp"
FRONT_ENDS = {"c/": PUBLIC, "example/": PUBLIC, "cli/": f"{PUBLIC}|{VALUES}",
              "python/": f"{PUBLIC}|{VALUES}"}
PLATFORM = r"gridpath/support/(platform\..pp|vectors\.hpp)"
NOT_PORTABLE = r"#include <.*[./].*>|__builtin\w+|__attribute__|gnu::|long double|__int128|jthread"


def read_layers() -> list[list[str]]:
    """For each row from the top, the patterns of the paths that it names."""
    layout = (ROOT / "docs" / "architecture.md").read_text().split("## ")[1]
    rows = re.findall(r"^\|[^|]*\| (`.+?) \|", layout, re.M)
    return [re.findall(r"`(.+?)`", row) for row in rows]


def place_of(path: str, layers: list[list[str]]) -> tuple[int, str]:
    for depth, parts in enumerate(layers):
        for part in parts:
            if re.match(part.replace("*", r"\w+"), path):
                return depth, part
    sys.exit(f"src/{path}: docs/architecture.md has no row for it")


def faults_in(path: str, text: str, layers: list[list[str]]) -> Iterator[str]:
    # A test sits beside its code, and is part of the test program.
    depth, part = place_of("testing/" if path.endswith("_test.cpp") else path, layers)
    allowed = FRONT_ENDS.get(part, CORE)
    for header in re.findall(r'^#include ["<](.+)[">]', text, re.M):
        if (SOURCE / header).is_file():
            other_depth, other_part = place_of(header, layers)
            if other_part != part and other_depth <= depth:
                yield f"{part} may not include {header}"
            elif re.fullmatch(CORE, header) and not re.fullmatch(allowed, header):
                yield f"{header} is private to the core"
    if part != "testing/" and re.fullmatch(CORE, path) and not re.fullmatch(PLATFORM, path):
        for found in re.findall(NOT_PORTABLE, text):
            yield f"the core may have '{found}' only in its platform file"


def main() -> int:
    layers = read_layers()
    paths = [file.relative_to(SOURCE).as_posix() for file in sorted(SOURCE.rglob("*.[ch]pp"))]
    found = [f"src/{path}: {fault}" for path in paths
             for fault in faults_in(path, (SOURCE / path).read_text(), layers)]
    for fault in found:
        print(fault, file=sys.stderr)
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
