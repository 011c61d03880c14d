"""Tests that every output preserves any name that a file or an algorithm can have."""

import csv
import json
import os
import subprocess
from xml.etree import ElementTree

from testing.harness import BUILD, RING, CommandTest, of_type

NAMES = ["a\nb", "a\r\nb", "a\rb", "a\n\n,\nb", "a\n", " a", "a ", " ", "\ta", "'=a", "''=a", "=a",
         "'a", "'", ' "a",\n"b" ']


class Names(CommandTest):
    def scenario(self, folder, cost=1):
        self.write(f"{folder}/ring.csv", RING.read_bytes())
        return self.write(f"{folder}/a.scen", f"version 1\n0 ring.csv 5 5 0 0 1 0 {cost}\n")

    def test_csv_and_back(self):
        scenarios = [self.scenario(name) for name in NAMES]
        for result in ["r.csv", "r.jsonl"]:
            self.gridpath("bench", *scenarios, "-o", result)
        rows = self.json("report", "r.csv", "--by", "family")["rows"]
        self.assertCountEqual([row["family"] for row in rows], NAMES)
        self.assertEqual(self.json("compare", "r.jsonl", "r.csv", "--exact")["verdict"], "pass")
        with open(self.folder / "r.csv", newline="") as file:
            families = [row["family"] for row in csv.DictReader(file)]
        self.assertEqual([name for name in families if name.startswith(("=", "\t"))], [])
        self.assertEqual(len(set(families)), len(NAMES))

    def test_spaces_outside_quotes_or_around_numbers_mean_nothing(self):
        text = self.gridpath("bench", self.scenario("set"), "--format", "csv").stdout
        padded = text.replace(",set,", ", set ,").replace(",found,1.0,", '," found"," 1.0 ",')
        self.assertIn('" 1.0 "', padded)
        self.assertEqual(*(self.json("report", self.write("r.csv", each), "--by", "family")
                           for each in [text, padded]))

    def test_a_quote_that_is_not_closed(self):
        text = self.gridpath("bench", self.scenario("set"), "--format", "csv").stdout
        self.assert_refused(["report", self.write("r.csv", text.replace(",set,", ',"set,'))],
                            "r.csv:2", "not closed")

    def test_a_replay_command_runs_in_any_shell(self):
        path = {"PATH": f"{BUILD}{os.pathsep}{os.environ['PATH']}"}
        for name in ["a\tb", "a\nb", "\x1b[0m", "\x7f1", "\x85", "\uffff", os.fsdecode(b"caf\xe9"),
                     "-\t%s \\n 'a' \"$b\" !c é"]:
            scenario = f"./{self.scenario(name, cost=9).relative_to(self.folder)}"
            stderr = self.gridpath("bench", scenario, code=1, errors="replace").stderr
            command = next(line for line in stderr.split("\n") if "gridpath solve" in line)
            self.assertTrue(command.isascii() and command.isprintable(), command)
            for shell in ["sh", "bash"]:
                result = subprocess.run([shell, "-c", command + " --format json"], cwd=self.folder,
                                        env=os.environ | path, capture_output=True)
                self.assertEqual(json.loads(result.stdout)["cost"], 1, command)

    def test_a_word_that_ends_in_a_line_end(self):
        words = ["-a", "jps", "-o", "r\n\n", "--format", "jsonl"]
        self.gridpath("bench", self.scenario("set"), *words)
        command = json.loads((self.folder / "r\n\n").read_text().split("\n")[0])["command"]
        echoed = self.shell(f"printf '%s|' {command}")
        self.assertTrue(echoed.endswith("|".join(words) + "|"), echoed)

    def test_xml_stays_valid(self):
        name, shown = "a\uffff\ufffe\x01\x0b<b", "a\ufffd\ufffd\\x01\\x0b<b"
        self.gridpath("draw", self.write(f"{name}.csv", "0\n"), "-o", "a.svg")
        self.assertIn(shown, "".join(ElementTree.parse(self.folder / "a.svg").getroot().itertext()))
        old = self.records(self.scenario(name))
        of_type(old, "query")[0]["algorithm"] = name
        new = [record | {"cost": 2} if record["type"] == "query" else record for record in old]
        self.gridpath("compare", self.save(old), self.save(new), "--junit", "a.xml", code=1)
        report = ElementTree.parse(self.folder / "a.xml")
        self.assertIn(shown, "".join(report.find(".//testcase[failure]").attrib.values()))
