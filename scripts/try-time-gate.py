#!/usr/bin/python3
"""Measures how often `compare --max-time 10%` errs on this machine, while another core is loaded
half the time. The slowdown is planted by stretching the pass times of a real run by 30%."""

import json
import multiprocessing
import random
import subprocess
import tempfile
import time
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PROGRAM = ROOT / "build" / "gridpath"


def load_half_the_time() -> None:
    spells = random.Random(1)
    memory = bytearray(1 << 26)
    while True:
        until = time.monotonic() + spells.uniform(0.05, 1.5)
        while time.monotonic() < until:
            memory.reverse()
        time.sleep(spells.uniform(0.05, 1.5))


def bench(output: Path, stretch: float) -> Path:
    command = [str(PROGRAM), "bench", str(ROOT / "scenarios" / "caves.scen"), "-a", "astar",
               "--repeat", "9", "--format", "jsonl"]
    with output.open("w") as file:
        for line in subprocess.check_output(command).splitlines():
            record = json.loads(line)
            if record["type"] == "pass":
                record["time_ns"] = round(record["time_ns"] * stretch)
            print(json.dumps(record), file=file)
    return output


def verdict(folder: Path, stretch: float) -> str:
    old, new = bench(folder / "old.jsonl", 1), bench(folder / "new.jsonl", stretch)
    result = subprocess.run([PROGRAM, "compare", old, new, "--max-time", "10%", "--format", "json"],
                            stdout=subprocess.PIPE)
    return str(json.loads(result.stdout)["verdict"])


def main() -> None:
    multiprocessing.Process(target=load_half_the_time, daemon=True).start()
    with tempfile.TemporaryDirectory() as folder:
        for name, stretch, trials in [("identical", 1, 40), ("30% slower", 1.3, 20)]:
            print(name, dict(Counter(verdict(Path(folder), stretch) for _ in range(trials))))


if __name__ == "__main__":
    main()
