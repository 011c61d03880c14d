"""Runs benchmarks, and reads their stored results."""

from __future__ import annotations

import json
import os
import subprocess
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np

from . import _engine
from ._error import Error, warn_of
from ._inputs import PathLike, text

Record = dict[str, Any]

COMMAND = Path(_engine.__file__).with_name("gridpath")
KINDS = ("query", "instance", "prepare", "pass", "skipped", "run", "end")


def listed(values: PathLike | Iterable[PathLike], what: str) -> list[bytes]:
    is_one = isinstance(values, str) or not isinstance(values, Iterable)
    return [text(value, what) for value in ([values] if is_one else values)]  # type: ignore


def records_in(lines: bytes, kind: str | None) -> Iterator[Record]:
    records = (json.loads(line) for line in lines.splitlines())
    wanted = ("query", "instance") if kind is None else (kind,)
    return (record for record in records if record["type"] in wanted)


def require_kind(kind: str | None) -> None:
    if kind is not None and kind not in KINDS:
        raise Error(f"kind must be one of {', '.join(KINDS)}, not {kind!r:.60}")


def flags_for(options: dict[str, Any]) -> Iterator[bytes]:
    for name, value in options.items():
        if name in ("output", "format", "resume", "help"):
            raise Error(f"bench returns its records, so {name} is for the command")
        flag = "--" + name.replace("_", "-")
        if value is True:
            yield text(flag, name)
        elif value is not None and value is not False:
            parts = value if isinstance(value, (tuple, list, np.ndarray)) else [value]
            joint = "-" if name == "buckets" else "/" if name == "shard" else ","
            words = (os.fspath(part) if isinstance(part, os.PathLike) else part for part in parts)
            yield text(f"{flag}={joint.join(map(str, words))}", name)


def bench(scenarios: PathLike | Iterable[PathLike], algorithms: str | Iterable[str] = "auto", *,
          kind: str | None = None, **options: Any) -> list[Record]:
    """Runs ``gridpath bench``, and returns a record for each query and algorithm.

    The options are the command's, such as ``repeat=5`` or ``moves=4``, and ``kind`` is as for
    `read_results`. Raises `Error` if the command fails. A wrong answer raises nothing: see each
    record's "verdict".
    """
    require_kind(kind)
    chosen = [b"--algorithm=" + name for name in listed(algorithms, "an algorithm")]
    if not chosen:
        raise Error("name at least one algorithm")
    run = subprocess.run(
        [bytes(COMMAND), b"bench", b"--format=jsonl", *chosen, *flags_for(options), b"--",
         *listed(scenarios, "a scenario")], stdin=subprocess.DEVNULL, capture_output=True)
    messages = run.stderr.decode(errors="replace").splitlines()
    if run.returncode not in (0, 1):
        failure = "\n".join(messages).rpartition("error: ")[2]
        raise Error(failure or f"the command ended with code {run.returncode}")
    warn_of(messages)
    return list(records_in(run.stdout, kind))


def read_results(paths: PathLike | Iterable[PathLike], *, kind: str | None = None) -> list[Record]:
    """Returns the records that ``bench`` or ``mapf`` of any release wrote, in JSON Lines, JSON or
    CSV.

    By default these are the queries and instances, which ``pandas.DataFrame`` takes as they are.
    ``kind`` picks another type of record, such as "prepare". Raises `Error` for a malformed file.
    """
    require_kind(kind)
    records: list[Record] = []
    for path in listed(paths, "a path"):
        lines, is_whole = _engine.result_lines(path)
        warn_of([] if is_whole else [f"{os.fsdecode(path)}: the run was cut short"])
        records += records_in(lines, kind)
    return records
