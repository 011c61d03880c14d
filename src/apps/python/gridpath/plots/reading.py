"""Reads result files in JSON Lines, JSON or CSV."""

import csv
import gzip
import json
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from .messages import Error, tell
from .results import Record, Results, text_of


class Lines:
    """The lines of a file, and the place that an error about them should name."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.number = 0

    def read(self, stream: Iterable[bytes]) -> Iterator[str]:
        for self.number, line in enumerate(stream, 1):
            try:
                yield line.decode().removeprefix("\ufeff")
            except UnicodeDecodeError:
                raise Error("this is not UTF-8 text") from None

    def place(self) -> str:
        return f"{self.name}:{self.number}" if self.number else self.name


def parse_object(text: str) -> Record:
    try:
        value = json.loads(text)
    except json.JSONDecodeError as cause:
        raise Error(f"bad JSON: {cause.msg}") from cause
    except (ValueError, RecursionError):
        raise Error("bad JSON: a number is too long or the nesting too deep") from None
    if not isinstance(value, dict):
        raise Error("expected a JSON object")
    return value


def json_lines_records(texts: Iterable[str]) -> Iterator[tuple[str, Record]]:
    for text in filter(str.strip, texts):
        try:
            record = parse_object(text)
        except Error:
            if text.endswith("\n"):
                raise
            yield "cut", {}  # A killed run leaves half a line.
        else:
            yield text_of(record, "type"), record


def json_records(texts: Iterable[str], lines: Lines) -> Iterator[tuple[str, Record]]:
    first_line = lines.number
    try:
        document = parse_object("".join(texts))
    except Error as error:
        if isinstance(error.__cause__, json.JSONDecodeError):
            lines.number = min(lines.number, first_line + error.__cause__.lineno - 1)
        raise
    lines.number = 0  # The parser does not tell where a record was.
    for kind, key in [("prepare", "prepares"), ("query", "queries"), ("instance", "instances")]:
        records = document.get(key, [])
        if not isinstance(records, list) or not all(isinstance(r, dict) for r in records):
            raise Error(f"'{key}' is not a list of records")
        yield from ((kind, record) for record in records)
    if not document.get("end"):
        yield "cut", {}


def csv_value(column: str, text: str) -> object:
    if column in ("id", "cost", "reference", "expanded", "time_ns", "agents", "sum_of_costs",
                  "lower_bound", "first_solution_ns"):
        try:
            return float(text) if text else None
        except ValueError:
            raise Error(f"'{column}' must be a number, not {text!r:.40}") from None
    if column in ("reference_listed", "solved"):
        return text.lower() == "true"
    guards_formula = text.startswith(("'=", "'+", "'-", "'@", "'\t", "'\r"))
    return text[1:] if guards_formula else text


def csv_records(texts: Iterable[str]) -> Iterator[tuple[str, Record]]:
    rows = csv.reader(texts)
    header = next(rows)
    if "verdict" not in header:
        raise Error("this is not a result file; make one with bench --format jsonl, json or csv")
    for row in rows:
        if not any(row) or row == header:
            continue
        if len(row) != len(header):
            raise Error(f"the header has {len(header)} fields, and this row {len(row)}")
        yield "instance" if "agents" in header else "query", {
            column: csv_value(column, text) for column, text in zip(header, row)}


def records_in(stream: Iterable[bytes], lines: Lines) -> Iterator[tuple[str, Record]]:
    rest = lines.read(stream)
    first = next(filter(str.strip, rest), None)
    if first is None:
        raise Error("it is empty")
    texts = chain([first], rest)
    if not first.lstrip().startswith("{"):
        return csv_records(texts)
    return json_lines_records(texts) if '"type":' in first else json_records(texts, lines)


def read_file(name: str, results: Results) -> None:
    lines = Lines("stdin" if name == "-" else name)
    counts: dict[str, int] = defaultdict(int)
    try:
        with open(0 if name == "-" else name, "rb", closefd=name != "-") as stream:
            is_packed = stream.peek(1).startswith(b"\x1f")
            for kind, record in records_in(gzip.open(stream) if is_packed else stream, lines):
                counts[kind] += 1
                results.add(kind, record)
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise Error(f"{lines.name}: the compressed data is damaged or cut short") from None
    except OSError as cause:
        raise Error(f"{lines.name}: {cause.strerror}") from None
    except (Error, csv.Error) as cause:
        raise Error(f"{lines.place()}: {cause}") from None
    is_cut = counts["cut"] or counts["end"] < counts["run"]
    is_empty_shard = counts["end"] and not is_cut
    if not counts["query"] + counts["instance"] and not is_empty_shard:
        raise Error(f"{lines.name}: it holds no queries")
    if is_cut:
        tell("warning", f"{lines.name}: a run has no end record, so it was cut short")


def read_results(names: Sequence[str]) -> Results:
    results = Results()
    for name in names:
        read_file(name, results)
    if not results.maps:
        raise Error("the input holds no queries")
    for algorithm in results.algorithms.values():
        if algorithm.wrong:
            tell("warning", f"{algorithm.name}: wrong answers are left out: {algorithm.wrong}")
    return results
