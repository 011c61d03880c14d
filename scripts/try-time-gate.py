#!/usr/bin/python3
"""Measures how often `race --max-time 10%` gives a wrong verdict or none on this machine, while
bursts of other work take every core. It races a plugin against itself, and against itself made 25%
slower. It needs a build from scripts/test."""

import argparse
import json
import multiprocessing
import os
import random
import subprocess
import tempfile
import time
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PROGRAM = ROOT / "build" / "gridpath"


def load_in_bursts() -> None:
    memory = bytearray(1 << 26)
    longest = random.choice([0.005, 0.03, 0.3])
    while True:
        until = time.monotonic() + random.uniform(0, 2 * longest)
        while time.monotonic() < until:
            start = random.randrange(len(memory) - (1 << 21))
            memory[start:start + (1 << 21)] = bytes(1 << 21)
        time.sleep(random.uniform(0, longest))


def slowed_program(folder: str, percent: int) -> Path:
    """Writes a script that stands for a build whose algorithm is this much slower."""
    script = Path(folder, f"slowed-{percent}")
    script.write_text('#!/bin/sh\nexec build/gridpath "$@" '
                      f"-a plugin:file=build/plugins/slowed.so:by={percent}:name=wave\n")
    script.chmod(0o755)
    return script


def verdict_under_load(old: Path, new: Path) -> str:
    loads = [multiprocessing.Process(target=load_in_bursts, daemon=True)
             for _ in range(random.randint(1, 2 * (os.cpu_count() or 1)))]
    for load in loads:
        load.start()
    result = subprocess.run([PROGRAM, "race", old, new, "--max-time", "10%", "--format", "json",
                             "--", "scenarios/caves.scen", "--moves", "4", "--every", "4",
                             "--reference", "none"], cwd=ROOT, stdout=subprocess.PIPE)
    for load in loads:
        load.kill()
        load.join()
    return str(json.loads(result.stdout)["verdict"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pairs", type=int, default=40, help="of each kind (default 40)")
    pairs = parser.parse_args().pairs
    with tempfile.TemporaryDirectory() as folder:
        for name, percent in [("identical", 0), ("25% slower", 25)]:
            old, new = slowed_program(folder, 0), slowed_program(folder, percent)
            began = time.monotonic()
            verdicts = Counter(verdict_under_load(old, new) for _ in range(pairs))
            print(f"{name}: {dict(verdicts)}, {(time.monotonic() - began) / pairs:.1f} s each",
                  flush=True)


if __name__ == "__main__":
    main()
