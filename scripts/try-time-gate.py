#!/usr/bin/python3
"""Measures how often `compare --max-time 10%` gives a wrong verdict on this machine. It compares
identical runs, identical runs of which one suffers bursts of other work on every core, and a plugin
that is 25% slower. It needs a build from scripts/test."""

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
BUILT_IN = ["-a", "astar,jps"]
TRIALS = 20


def load_in_bursts() -> None:
    memory = bytearray(1 << 26)
    longest = random.choice([0.005, 0.03, 0.3])
    while True:
        until = time.monotonic() + random.uniform(0, 2 * longest)
        while time.monotonic() < until:
            start = random.randrange(len(memory) - (1 << 21))
            memory[start:start + (1 << 21)] = bytes(1 << 21)
        time.sleep(random.uniform(0, longest))


def slowed(percent: int) -> list[str]:
    return ["--moves", "4", "--every", "4", "--reference", "none",
            "-a", f"plugin:file={ROOT}/build/plugins/slowed.so:by={percent}:name=wave"]


def bench(output: Path, words: list[str], is_loaded: bool) -> Path:
    cores = os.cpu_count() or 1
    loads = [multiprocessing.Process(target=load_in_bursts, daemon=True)
             for _ in range(random.randint(1, 2 * cores) if is_loaded else 0)]
    for load in loads:
        load.start()
    subprocess.run([PROGRAM, "bench", ROOT / "scenarios" / "caves.scen", *words, "--repeat", "9",
                    "-o", output], check=True)
    for load in loads:
        load.kill()
        load.join()
    return output


def verdict(old_words: list[str], new_words: list[str], loaded: str) -> str:
    with tempfile.TemporaryDirectory() as folder:
        old = bench(Path(folder, "old.jsonl"), old_words, loaded == "old")
        new = bench(Path(folder, "new.jsonl"), new_words, loaded == "new")
        result = subprocess.run(
            [PROGRAM, "compare", old, new, "--max-time", "10%", "--format", "json"],
            stdout=subprocess.PIPE)
    return str(json.loads(result.stdout)["verdict"])


def main() -> None:
    for name, old, new, loads in [
            ("identical", BUILT_IN, BUILT_IN, [""]),
            ("identical, one side loaded", BUILT_IN, BUILT_IN, ["new", "new", "new", "old"]),
            ("25% slower", slowed(0), slowed(25), [""])]:
        verdicts = Counter(verdict(old, new, loads[trial % len(loads)]) for trial in range(TRIALS))
        print(f"{name}: {dict(verdicts)}", flush=True)


if __name__ == "__main__":
    main()
