import csv

from testing.harness import PROGRAM, ROOT, CommandTest

SIGNATURE = ROOT / "src" / "testing" / "signature.csv"


class Signature(CommandTest):
    def test_every_algorithm_expands_and_finds_what_it_did(self):
        self.shell(f"'{ROOT}/scripts/signature' '{PROGRAM}' >now.csv")
        self.shell(f"gridpath compare --exact '{SIGNATURE}' now.csv >&2")

    def test_it_covers_the_catalog(self):
        with SIGNATURE.open() as file:
            signed = {row["algorithm"] for row in csv.DictReader(file)}
        listed = {entry["name"] for entry in self.json("list")["algorithms"]}
        self.assertEqual(listed - signed, {"auto", "plugin"})
