"""Tests that no output overwrites an input, another output, or a file that must be kept."""

import os
import re
import shutil
import signal
import time

from testing.harness import BUILD, CAVES, RING, CommandTest, json_lines, of_type

ENDS = ["--from", "0,0", "--to", "4,4"]
PLUGIN = ["--moves", "4", "-a", "plugin:file=wave.so"]
CACHE = ["-a", "hub", "--cache", "cache"]
SOLVE_OUTPUTS = ["--output", "--draw", "--trace"]
# Each entry holds a command, every file that it reads, and its options that name an output.
COMMANDS = [
    (["solve", "m.csv", *ENDS], ["m.csv"], SOLVE_OUTPUTS),
    (["solve", "m.csv", "--queries", "q.txt"], ["m.csv", "q.txt"], ["--output"]),
    (["solve", "m.csv", *ENDS, *PLUGIN], ["wave.so"], ["--output", "--draw"]),
    (["solve", "m.csv", *ENDS, *CACHE], ["index"], ["--output", "--draw"]),
    (["solve", "m.csv", "--from", "0,0", "--goals", "p.txt"], ["p.txt"], SOLVE_OUTPUTS),
    (["field", "m.csv", "--goals", "p.txt"], ["m.csv", "p.txt"], ["--output", "--draw"]),
    (["corridor", "m.csv", "--from", "0,0", "--goals", "p.txt"], ["m.csv", "p.txt"], ["--output"]),
    (["field", "m.csv", "--starts", "p.txt"], ["p.txt"], ["--output"]),
    (["matrix", "m.csv", "--points", "p.txt", "--targets", "t.txt", *CACHE],
     ["m.csv", "p.txt", "t.txt", "index"], ["--output"]),
    (["sight", "m.csv", *ENDS], ["m.csv"], ["--output"]),
    (["bench", "s.scen", "d.scen"], ["s.scen", "m.csv", "d.scen", "d.patch"], ["--output"]),
    (["bench", "s.scen", "--resume", "--format", "jsonl"], ["s.scen", "m.csv"], ["--output"]),
    (["bench", ".", "--buckets", "0-50"], ["far.scen", "far.csv"], ["--output"]),
    (["bench", "s.scen", *PLUGIN], ["wave.so"], ["--output"]),
    (["bench", "s.scen", *CACHE], ["index"], ["--output"]),
    (["report", "a.jsonl", "b.jsonl"], ["a.jsonl", "b.jsonl"], ["--output"]),
    (["compare", "a.jsonl", "b.jsonl"], ["a.jsonl", "b.jsonl"], ["--output", "--junit"]),
    (["race", "gridpath", "gridpath", "s.scen"], ["s.scen", "m.csv"], ["--output", "--junit"]),
    (["simulate", "w.json"], ["w.json", "m.csv"], ["--output", "--draw"]),
    (["simulate", "s.scen", "--agents", "1"], ["s.scen", "m.csv"], ["--output", "--draw"]),
    (["mapf", "s.scen", "--agents", "1"], ["s.scen", "m.csv"], ["--output"]),
    (["validate", "s.scen", "--agents", "1", "--solution", "moves.txt"],
     ["s.scen", "m.csv", "moves.txt"], ["--output"]),
    (["validate", "s.scen", "--paths", "p.jsonl"], ["s.scen", "m.csv", "p.jsonl"], ["--output"]),
    (["generate", "agents", "m.csv", "--count", "2"], ["m.csv"], ["--output"]),
    (["draw", "m.csv"], ["m.csv"], ["--output"]),
    (["check", "m.csv", "far.csv"], ["m.csv", "far.csv"], ["--output"]),
    (["check", "s.scen", "d.scen"], ["s.scen", "m.csv", "d.scen", "d.patch"], ["--output"]),
    (["convert", "m.csv", "--format", "map"], ["m.csv"], ["--"]),
    (["convert", "m.csv", "n.map", "--links", "l.csv"], ["m.csv", "l.csv"], ["--write-links"]),
    (["generate", "links", "m.csv", "--fences", "2"], ["m.csv"], ["--output"]),
    (["generate", "queries", "m.csv"], ["m.csv"], ["--output"]),
    (["generate", "map", "--map-format", "map"], [], ["--output"]),
    (["list"], [], ["--output"]),
]
FILES_THAT_ARE_READ = {"--queries", "--goals", "--starts", "--points", "--targets", "--solution",
                       "--paths", "--elevation", "--links"}


def name_for(stem, words, output):
    """Returns a name with an extension that this output of the command accepts."""
    return stem + (".html" if output == "--draw" or words[0] == "draw" else ".out")


class Outputs(CommandTest):
    def setUp(self):
        super().setUp()
        for name in ["m.csv", "far.csv"]:
            self.write(name, RING.read_text())
        self.write("s.scen", "version 1\n0 m.csv 5 5 0 0 4 4 8\n")
        self.write("far.scen", "version 1\n99 far.csv 5 5 0 0 4 4 8\n")
        for name in ["p.txt", "t.txt"]:
            self.write(name, "4 4\n")
        self.write("l.csv", "x1,y1,x2,y2,cost\n0,0,1,0,wall\n")
        self.write("moves.txt", "0:(0,0),\n")
        self.write("p.jsonl", '{"id":0,"path":[[0,0],[4,0],[4,4]]}\n')
        self.write("q.txt", "0 0 4 4\n")
        self.write("w.json", '{"map":"m.csv","units":[{"name":"a","at":[0,0],"goal":[4,4]}]}')
        shutil.copy(BUILD / "plugins" / "wave.so", self.folder)
        self.gridpath("generate", "queries", "m.csv", "--patches", 2, "--count", 3, "-o", "d.scen")
        self.gridpath("bench", "s.scen", *CACHE, "-o", "a.jsonl")
        shutil.copy(self.folder / "a.jsonl", self.folder / "b.jsonl")
        (self.folder / "index").symlink_to(next((self.folder / "cache").iterdir()))

    def contents(self):
        return {path: path.read_bytes() for path in self.folder.rglob("*") if path.is_file()}

    def assert_harmless(self, words, cause, **options):
        before = self.contents()
        with self.subTest(words):
            self.assertIn(cause, self.gridpath(*words, code=2, **options).stderr)
            self.assertEqual(self.contents(), before)

    def test_the_table_has_every_command_and_every_option_that_names_a_file(self):
        listed = self.gridpath("--help").stdout.lower().split("subcommands:")[1]
        names = re.findall(r"^  (\w+)  ", listed, re.M)
        names.remove("view")  # `view` writes no file, and runs until it is interrupted.
        self.assertEqual(set(names), {words[0] for words, _, _ in COMMANDS})
        for words, _, _ in COMMANDS:
            name = words[:2] if words[0] == "generate" else words[:1]
            options = set(re.findall(r"(--[\w-]+) FILE", self.gridpath(*name, "--help").stdout))
            known = {option for other, _, outputs in COMMANDS if other[:len(name)] == name
                     for option in outputs}
            self.assertEqual(options - FILES_THAT_ARE_READ, known - {"--"}, name)

    def test_an_input_is_refused_as_an_output_under_any_of_its_names(self):
        for words, inputs, outputs in COMMANDS:
            for name in inputs:
                for link, make in [("soft", os.symlink), ("hard", os.link)]:
                    for output in outputs:
                        path = self.folder / name_for(link, words, output)
                        make((self.folder / name).resolve(), path)
                        self.assert_harmless([*words, output, path.name], "is an input")
                        path.unlink()
                self.assert_harmless([*words, outputs[0], f"./{name}"], f"{name}: ")

    def test_an_extension_of_a_format_that_cannot_be_written_is_refused(self):
        for words, _, outputs in COMMANDS:
            for output in outputs:
                for name in ["x.shp", "x.XLSX.gz"]:
                    self.assert_harmless([*words, output, name], f"{name}: ")
        for words, name in [(["field", "m.csv", "--to", "0,0"], "x.png"),
                            (["field", "m.csv", "--to", "0,0", "--format", "csv"], "x.tsv"),
                            (["bench", "s.scen"], "x.md"), (["sight", "m.csv", *ENDS], "x.csv"),
                            (["solve", "m.csv", "--queries", "q.txt"], "x.csv"),
                            (["validate", "s.scen", "--agents", 1, "--solution", "moves.txt"],
                             "x.md"), (["generate", "queries", "m.csv"], "x.json")]:
            self.assert_harmless([*words, "-o", name], f"{name}: cannot write {name[1:]} here")

    def test_an_extension_gets_the_format_that_it_names(self):
        for name, start in [("x.csv", "x,y,yaw"), ("x.jsonl", "{"), ("x.log", "map")]:
            self.gridpath("solve", "m.csv", *ENDS, "-o", name)
            self.assertEqual((self.folder / name).read_text()[:len(start)], start)

    def test_so_is_a_file_behind_stdin_or_stdout(self):
        shutil.copy(self.folder / "a.jsonl", self.folder / "a.out")
        before = self.contents()
        for command in ["report -o a.out <a.out", "report a.jsonl >>a.jsonl"]:
            self.assertIn("is an input", self.shell(f"gridpath {command} 2>log || cat log; rm log"))
        self.assertEqual(self.contents(), before)

    def test_the_patch_file_is_an_output_too(self):
        self.write("x.patch", RING.read_text())
        self.assert_harmless(["generate", "queries", "x.patch", "--map-format", "csv", "--patches",
                              1, "-o", "x.scen"], "is an input")

    def test_two_outputs_need_two_places(self):
        for link in ["link.html", "link.out"]:
            (self.folder / link).symlink_to("new.out")
        for words, _, (first, *others) in COMMANDS:
            for other in others:
                names = [] if other == "--draw" else ["new.out", "./cache/../new.out"]
                for name in [*names, name_for("link", words, other)]:
                    self.assert_harmless([*words, first, "new.out", other, name], "of their own")
        self.assert_harmless(["compare", "a.jsonl", "b.jsonl", "--junit", "-"], "of their own")

    def test_a_read_only_file_or_a_missing_folder_is_refused_before_any_work(self):
        self.write("kept.html", "mine").chmod(0o444)
        for words, _, outputs in COMMANDS:
            for output in outputs:
                self.assert_harmless([*words, output, "kept.html"], "is read-only")
                self.assert_harmless([*words, output, "gone/new.html"], "No such file")

    def test_a_file_that_is_being_written_is_refused_to_all_others(self):
        run = ["bench", CAVES, "-a", "dijkstra", "--repeat", 5000, "-o", "run.jsonl"]
        for first in [run, [*run, "--resume"]]:
            output = self.folder / "run.jsonl"
            process = self.start(*first)
            while not output.exists() or '"pass"' not in output.read_text():
                time.sleep(0.01)
            for second in [[*run, "--resume"], run, ["list", "-o", output]]:
                self.assert_refused(second, "another process is writing")
            process.send_signal(signal.SIGINT)
            process.wait()
            output.unlink()

    def test_what_a_killed_process_left_is_removed_by_the_next(self):
        left = [self.write(name, "part") for name in
                ["cache/cpd-0123456789abcdef.index.0badf00d.tmp", "out.txt.12345678.tmp"]]
        kept = [self.write(name, "mine") for name in
                ["cache/notes.12345678.tmp", "out.txt.old.tmp", "other.txt.12345678.tmp"]]
        self.gridpath("solve", "m.csv", *ENDS, *CACHE, "-o", "out.txt")
        self.assertEqual([path.exists() for path in left + kept], [False] * 2 + [True] * 3)

    def test_a_run_resumes_in_a_folder_whose_name_is_not_utf8(self):
        folder = os.fsdecode(b"caf\xe9")
        for name in ["s.scen", "m.csv"]:
            self.write(f"{folder}/{name}", (self.folder / name).read_text())
        for _ in range(2):
            self.gridpath("bench", folder, "-a", f"astar:name={folder}", "-o", "run.jsonl",
                          "--resume")
        records = json_lines((self.folder / "run.jsonl").read_text())
        self.assertEqual([len(of_type(records, kind)) for kind in ["prepare", "query"]], [1, 1])
