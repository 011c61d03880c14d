"""Tests failures that the machine causes, and not the input."""

import os
import resource
import signal
import time
import unittest

from testing.harness import BUILD, CAVES, RING, SCENARIOS, CommandTest

IS_SANITIZED = "GRIDPATH_SANITIZE:STRING=\n" not in (BUILD / "CMakeCache.txt").read_text()
CORNERS = ["--from", "0,0", "--to", "4,4"]
needs_a_memory_limit = unittest.skipIf(
    IS_SANITIZED, "a sanitizer needs more address space than any limit leaves")


def limited(kind, amount):
    return {"preexec_fn": lambda: resource.setrlimit(kind, (amount, amount))}


class Faults(CommandTest):
    def files(self):
        return sorted(path.name for path in self.folder.rglob("*") if path.is_file())

    @needs_a_memory_limit
    def test_too_little_memory_is_named_wherever_it_runs_out(self):
        self.gridpath("generate", "map", "--kind", "rooms", "--width", 1500, "--height", 1500,
                      "-o", "big.map")
        codes = set()
        least = next(megabytes for megabytes in range(16, 32) if 0 == self.start(
            "--version", **limited(resource.RLIMIT_AS, megabytes << 20)).wait())
        for algorithm in ["astar", "hub", "hpa"]:
            for megabytes in [least, 28, 36, 48, 64, 100]:
                process = self.start("solve", "big.map", "--from", "1,1", "--to", "2,2", "-a",
                                     algorithm, **limited(resource.RLIMIT_AS, megabytes << 20))
                message = process.communicate(timeout=300)[1]
                codes.add(process.returncode)
                if process.returncode != 0:
                    self.assertRegex(message, r"\Agridpath: error: out of memory.*\n\Z")
        self.assertEqual(codes, {0, 2})

    @needs_a_memory_limit
    def test_a_thread_that_cannot_start_is_named(self):
        def leave_no_room_for_a_stack():
            resource.setrlimit(resource.RLIMIT_STACK, (1 << 30, resource.RLIM_INFINITY))
            resource.setrlimit(resource.RLIMIT_AS, (1 << 29, 1 << 29))

        process = self.start("bench", SCENARIOS / "maze.scen", "--threads", 2,
                             preexec_fn=leave_no_room_for_a_stack)
        self.assertEqual(process.communicate(timeout=60)[1],
                         "gridpath: error: out of memory or threads\n")
        self.assertEqual(process.returncode, 2)

    def test_a_write_that_fails_leaves_the_old_file_and_no_other(self):
        commands = [["draw", RING, "-o", "old.svg"], ["convert", RING, "old.csv"],
                    ["solve", RING, *CORNERS, "-o", "/dev/null", "--trace", "old.json"],
                    ["generate", "map", "-o", "old.map"],
                    ["solve", RING, "--queries", self.write("q", "0 0 4 4"), "-o", "old.json"],
                    *(["bench", CAVES, "-o", f"old.{kind}"] for kind in ["json", "csv", "jsonl"])]
        for *words, name in commands:
            self.write(name, "old")
            self.assert_refused([*words, name], name, **limited(resource.RLIMIT_FSIZE, 20))
            self.assertEqual((self.folder / name).read_text(), "old")
        self.assertEqual(self.files(),
                         ["old.csv", "old.json", "old.jsonl", "old.map", "old.svg", "q"])

    def test_a_write_that_fails_midway_leaves_no_new_file_and_keeps_old_results(self):
        full = limited(resource.RLIMIT_FSIZE, 20000)
        for name in ["new.json", "new.csv"]:
            self.assert_refused(["bench", CAVES, "-a", "jps", "-o", name], name, **full)
        self.assertEqual(self.files(), [])
        run = ["bench", SCENARIOS / "town.scen", "-a", "astar,jps,bfs", "--format", "jsonl"]
        half = limited(resource.RLIMIT_FSIZE, len(self.gridpath(*run).stdout) // 2)
        self.write("old.jsonl", "old")
        result = self.gridpath(*run, "-o", "old.jsonl", code=2, **half)
        self.assertIn("old.jsonl.1.bak", result.stderr)
        self.assertEqual((self.folder / "old.jsonl.1.bak").read_text(), "old")

    def test_a_full_disk_costs_only_the_cache(self):
        points = self.write("points", "0 0\n4 4\n")
        for words in [["solve", RING, *CORNERS], ["matrix", RING, "--points", points],
                      ["bench", SCENARIOS / "town.scen"]]:
            result = self.gridpath(*words, "-a", "hub", "--cache", "cache",
                                   **limited(resource.RLIMIT_FSIZE, 20))
            self.assertRegex(result.stderr, "warning: .*the index is not cached")
            self.assertTrue(result.stdout)
        self.assertEqual(self.files(), ["points"])

    def test_a_read_only_cache_serves_what_it_has_and_builds_the_rest(self):
        self.write("ring.csv", RING.read_text())
        words = ["solve", "ring.csv", *CORNERS, "--cache", "cache", "-a"]
        self.gridpath(*words, "hub")
        os.chmod(self.folder / "cache", 0o555)
        # Root ignores file permissions, so setpriv drops that capability.
        wrapper = "setpriv --bounding-set=-dac_override " if os.geteuid() == 0 else ""
        command = f"{wrapper}gridpath {' '.join(words)}"
        self.assertIn("load the index", self.shell(f"{command} hub"))
        self.assertRegex(self.shell(f"{command} jps-plus 2>&1"), r"(?s)is not cached.*found")

    def test_a_closed_pipe_ends_it_in_silence(self):
        for words in [["generate", "map", "--width", 2000], ["bench", CAVES, "--format", "jsonl"]]:
            process = self.start(*words)
            process.stdout.close()
            self.assertEqual(process.stderr.read(), "")
            self.assertEqual(process.wait(), -signal.SIGPIPE)

    def test_ctrl_c_during_a_write_leaves_no_part_of_the_file(self):
        self.write("open.csv", ("0," * 1999 + "0\n") * 2000)
        process = self.start("solve", "open.csv", "--from", "0,0", "--to", "1999,1999", "-a",
                             "dijkstra", "--trace", "x.trace.json", "-o", "/dev/null")
        while self.files() == ["open.csv"] and process.poll() is None:
            time.sleep(0.005)
        process.send_signal(signal.SIGINT)
        self.assertEqual([process.wait(), process.stderr.read(), self.files()],
                         [130, "", ["open.csv"]])
