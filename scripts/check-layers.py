#!/usr/bin/env python3
"""Checks what the build cannot: that no includes run in a circle, that the front ends search only
through the public headers, and that the core needs only standard C++."""

import re
import sys
from collections.abc import Callable, Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path, PurePosixPath

SOURCE = Path(__file__).resolve().parents[1] / "src"
INCLUDE_ROOTS = ["include", "core", "io", "tools", "apps"]
# A front end reads, writes and draws maps, so it may name these values. It gets no solver that way.
CORE_VALUES = r"core/(grid/(extent|grid|lattice|point|rules)|support/(clock|names))\.hpp"
PLATFORM_FILES = r"core/support/(platform\..pp|vectors\.hpp)"
NOT_PORTABLE = r"#include <.*[./].*>|__builtin\w+|__attribute__|gnu::|long double|__int128|jthread"

Includes = dict[PurePosixPath, list[PurePosixPath]]


def read_includes() -> Includes:
    """Returns, for each C++ file that is no test, the project's headers that it includes."""
    files = [PurePosixPath(file.relative_to(SOURCE)) for root in INCLUDE_ROOTS
             for file in sorted((SOURCE / root).rglob("*.[ch]pp"))
             if not file.stem.endswith("_test")]
    by_name = {"/".join(file.parts[1:]): file for file in files}
    return {file: [by_name[name] for name in
                   re.findall(r'^#include "(.+)"', (SOURCE / file).read_text(), re.M)
                   if name in by_name] for file in files}


def circles(includes: Includes, group_of: Callable[[PurePosixPath], str]) -> Iterator[str]:
    """Yields a circle among groups of files, such as folders, if there is one."""
    graph: TopologicalSorter[str] = TopologicalSorter()
    for file, headers in includes.items():
        graph.add(group_of(file), *{group_of(header) for header in headers} - {group_of(file)})
    try:
        graph.prepare()
    except CycleError as error:
        yield "includes run in a circle: " + " <- ".join(error.args[1])


def faults_in(file: PurePosixPath, headers: list[PurePosixPath]) -> Iterator[str]:
    for header in headers:
        if (file.parts[0], header.parts[0]) == ("apps", "core") \
                and not re.fullmatch(CORE_VALUES, str(header)):
            yield f"src/{file}: {header} is private to the core"
    if file.parts[0] in ("core", "include") and not re.fullmatch(PLATFORM_FILES, str(file)):
        for found in re.findall(NOT_PORTABLE, (SOURCE / file).read_text()):
            yield f"src/{file}: the core may have '{found}' only in its platform files"


def main() -> int:
    includes = read_includes()
    faults = [fault for file, headers in includes.items() for fault in faults_in(file, headers)]
    faults += circles(includes, lambda file: str(file.with_suffix("")))
    faults += circles(includes, lambda file: str(file.parent))
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
