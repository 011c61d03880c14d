"""Runs the built program as a user would, in a folder of its own."""

import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("GRIDPATH_BUILD", ROOT / "build"))
PROGRAM = BUILD / "gridpath"
RING = ROOT / "maps" / "ring.csv"
SCENARIOS = ROOT / "scenarios"
CAVES = SCENARIOS / "caves.scen"
TILED = ROOT / "src" / "testing" / "tiled"


def json_lines(text):
    return [json.loads(line) for line in text.splitlines()]


def of_type(records, kind):
    return [record for record in records if record["type"] == kind]


class CommandTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    def save(self, records):
        """Writes `records` to a new JSON Lines file, and returns the file."""
        name = f"{len(list(self.folder.iterdir()))}.jsonl"
        return self.write(name, "".join(json.dumps(record) + "\n" for record in records))

    def start(self, *words, **options):
        """Starts the program with pipes on all three streams, and returns its process."""
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        process = subprocess.Popen(
            [PROGRAM, *map(str, words)], cwd=self.folder, text=True, **(pipes | options))
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def gridpath(self, *words, code=0, stdin="", **options):
        process = self.start(*words, **options)
        out, err = process.communicate(stdin, timeout=900)
        self.assertEqual(process.returncode, code, err)
        return subprocess.CompletedProcess(words, code, out, err)

    def shell(self, script):
        """Runs commands that must succeed, with the program and this Python on the PATH."""
        path = {"PATH": os.pathsep.join([str(BUILD), os.path.dirname(sys.executable),
                                         os.environ["PATH"]])}
        result = subprocess.run(["bash", "-eo", "pipefail", "-c", script], cwd=self.folder,
                                env=os.environ | path, capture_output=True, text=True)
        self.assertEqual(result.returncode, 0, f"{script}\n{result.stderr}")
        return result.stdout

    def json(self, *words, **options):
        return json.loads(self.gridpath(*words, "--format", "json", **options).stdout)

    def records(self, *words, **options):
        return json_lines(self.gridpath("bench", *words, "--format", "jsonl", **options).stdout)

    def assert_refused(self, words, *causes, **options):
        """Expects exit 2, nothing on stdout, and one error message that names each of `causes`."""
        result = self.gridpath(*words, code=2, **options)
        self.assertFalse(result.stdout)
        self.assertRegex(result.stderr, r"\Agridpath: error: [^\n]+\n\Z")
        self.assertNotRegex(result.stderr, r"error: (\S+:\d+: )\1", "the place is named twice")
        for cause in causes:
            self.assertIn(cause, result.stderr)


class MapTest(CommandTest):
    def read(self, name, content, *options):
        """Converts `content` as the map file `name`, and returns its grid as CSV, and stderr."""
        result = self.gridpath("convert", self.write(name, content), "-", "--format=csv", *options)
        return result.stdout, result.stderr

    def assert_reads(self, name, content, grid, *options, note=None):
        found, notes = self.read(name, content, *options)
        self.assertEqual(found, grid, content)
        if note:
            self.assertIn(note, notes)
        else:
            self.assertEqual(notes, "")

    def assert_fault(self, name, content, cause, *options):
        self.assert_refused(["check", self.write(name, content), *options], name, cause)
