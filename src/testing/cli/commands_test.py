import filecmp
import re
import shutil
import subprocess

from testing.harness import PROGRAM, ROOT, CommandTest


class Commands(CommandTest):
    def helps(self, *command):
        text = self.gridpath(*command, "--help").stdout
        yield text
        subcommands = text.lower().partition("subcommands:")[2]
        for name in re.findall(r"^  (\w+) {2,}", subcommands, re.MULTILINE):
            yield from self.helps(*command, name)

    def test_every_help_ends_with_an_example_that_works(self):
        for name in ["maps", "scenarios"]:
            shutil.copytree(ROOT / name, self.folder / name)
        helps = list(self.helps())
        self.assertGreaterEqual(len(helps), 7)
        for text in helps:
            example = text.rpartition("Example:")[2].strip()
            self.assertRegex(example, r"\Agridpath .*\Z")
            # `view` runs until it is interrupted, so view_test covers it.
            if not example.startswith("gridpath view "):
                self.shell(example)

    def test_two_algorithms_need_two_labels(self):
        self.assert_refused(["bench", ROOT / "scenarios", "-a", "jps,jps"], "twice", "name=LABEL")

    def test_version(self):
        self.assertRegex(self.gridpath("--version").stdout, r"\Agridpath \d+\.\d+\.\d+\n\Z")

    def test_list_describes_each_algorithm(self):
        listed = {entry["name"]: entry for entry in self.json("list")["algorithms"]}
        self.assertEqual(list(listed["jps"]), ["name", "summary", "quality", "complete", "moves",
                                               "corners", "costs", "step_costs", "rules",
                                               "features", "parameters"])
        self.assertEqual([listed["jps-plus"][key] for key in ["corners", "costs", "step_costs"]],
                         [["forbid"], False, []])
        self.assertEqual(listed["bfs"]["quality"], "fewest_steps")
        self.assertIn("astar:weight", self.gridpath("list").stdout)

    def test_generated_queries_find_their_map_from_another_folder(self):
        (self.folder / "deep").mkdir()
        self.gridpath("generate", "map", "--kind", "terrain", "--width", "70", "-o", "hills.csv")
        self.gridpath("generate", "queries", "hills.csv", "--count", "9", "-o", "deep/hills.scen")
        self.assertIn("9 ok", self.gridpath("bench", "deep", "--reference", "file").stdout)

    def test_a_map_that_would_be_found_instead_is_an_error(self):
        self.write("a.csv", "0,0,0\n")
        self.write("out/a.csv", "0,1,0\n")
        self.assert_refused(["generate", "queries", "a.csv", "-o", "out/a.scen"],
                            "bench would take out/a.csv")

    def test_a_replaced_file_keeps_its_permissions(self):
        output = self.write("list.txt", "")
        output.chmod(0o600)
        self.gridpath("list", "-o", output)
        self.assertEqual(output.stat().st_mode & 0o777, 0o600)

    def test_costs_are_not_dropped_silently(self):
        self.assert_refused(["generate", "map", "--kind", "terrain", "-o", "hills.map"], ".csv")
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_the_bundled_files_are_what_their_script_makes(self):
        subprocess.run([ROOT / "scripts" / "make-samples", PROGRAM, self.folder], check=True)
        made = [path.relative_to(self.folder) for path in self.folder.glob("*/*")]
        self.assertGreaterEqual(len(made), 10)
        self.assertEqual(filecmp.cmpfiles(self.folder, ROOT, made, shallow=False)[1:], ([], []))
