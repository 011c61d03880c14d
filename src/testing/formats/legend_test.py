import json

from testing.formats.map_formats_test import COSTS, SAMPLE, MapTest
from testing.harness import TILED

FLIPS = [flags << 29 for flags in range(1, 8)]


def letters(*rows):
    return f"type octile\nheight {len(rows)}\nwidth {len(rows[0])}\nmap\n" + "\n".join(rows)


def signed(number):
    return number - 2**32 if number >= 2**31 else number


class Ranges(MapTest):
    def test_numbers(self):
        for row, legend, costs in [
                ("1,50,100,101", "1-100=2,*=wall", "2,2,2,0"),
                ("-6,-5,-1,0", "-5--1=3,*=wall", "0,3,3,1"),
                ("-2,0,2,3", "-2 - 2=3,*=4", "3,3,3,4"),
                ("0.001,2.5,9", "1e-3-2.5=3,3-inf=4", "3,3,4"),
                ("4,5,7,9", "1-100=2,5-8=3,7=4", "2,3,4,2"),
                ("4,5,6", "1-5=2,5-9=3", "2,2,3"),
                ("-1,0,1,9", "-1=1,1-8=2,*=wall", "1,0,2,0")]:
            for name, text in [("a.csv", row), ("a.json", f"[[{row}]]")]:
                self.assert_reads(name, text, f"{COSTS}{costs}\n", f"--legend={legend}")

    def test_a_number_matches_however_it_is_spelled(self):
        self.assert_reads("a.csv", "1,5;True;2,5\n", COSTS + "2,3,4\n", "--legend=1.5=2,1=3,2-3=4")
        self.assert_fault("a.csv", '1,"9,000"\n', "thousands", "--legend=1-10=2")

    def test_a_damaged_number_does_not_hide_behind_the_star(self):
        for field in ["\u22121", "(1)"]:
            self.assert_fault("a.csv", f"-1,{field}\n", "list it in --legend",
                              "--legend=-1=1,*=wall")
        for field in ["NaN", "#REF!"]:
            self.assert_reads("a.csv", f"-1,{field}\n", "0,1\n", "--legend=-1=1,*=wall",
                              note=f"'{field}' is not a number")
            self.assert_fault("a.csv", f"5,{field}\n", "list it in --legend", "--legend=5=wall,*=1")
        self.assert_reads("a.csv", "road,rock\n", "0,1\n", "--legend=road=1,*=wall")

    def test_tile_ids(self):
        self.assert_reads("a.tmj", (TILED / "zlib.tmj").read_text(),
                          COSTS + "1,4,1,4\n1,1,4,1\n0,1,1,1\n", "--legend=1-2=4")

    def test_letters_and_digits(self):
        self.assert_reads("a.map", letters("AbCD159"), COSTS + "2,2,5,3,4,4,3\n",
                          "--legend=A-C=2,C=5,1-5=4,*=3")

    def test_a_word_with_a_dash_stays_a_word(self):
        self.assert_reads("a.csv", "n-s,o,2-1,1-2\n", COSTS + "2,0,3,4\n",
                          "--legend=n-s=2,2-1=3,1-2=4,*=wall")


class EntriesThatCannotMatch(MapTest):
    def test_are_refused(self):
        tiled = (TILED / "plain.tmj").read_text()
        for name, text, values in [
                ("a.map", letters(".@"), ["swamp", "10", "10-20", "-1", "", "P-A", "é", "ST"]),
                ("a.tmj", tiled, ["grass", "S", "1.5", "-2", "1.2-1.8", "9-1", "2147483649"]),
                ("a.csv", "0,1\n", ["100-1", "1..9", ">5", "1:9", "1-", "1–9"]),
                ("a.json", "[[0,1]]", ["100-1"])]:
            for value in values:
                self.assert_fault(name, text, f"'{value}' can match no", f"--legend={value}=2")
        self.assert_fault("a.tmj", tiled, "'-1' can match no", "--legend=-1=1,0=4")

    def test_an_entry_that_this_map_merely_lacks_is_allowed(self):
        self.assert_reads("a.map", letters(".@"), "0,1\n", "--legend=S=3,7=2,X-Z=4")
        self.assert_reads("a.csv", "0,1\n", "0,1\n", "--legend=mud2=3,-7=2,5-9=4,=1")

    def test_minus_one_is_the_empty_cell_of_both_tiled_exports(self):
        tiled = (TILED / "plain.tmj").read_text()
        self.assert_reads("a.tmj", tiled, SAMPLE, "--legend=-1=1,*=wall")
        self.assert_reads("a.tmj", tiled, "1,0,1,0\n1,1,0,1\n0,1,1,1\n", "--legend=-1=wall,*=1")


class FlippedTiles(MapTest):
    def test_count_as_the_tile_under_any_legend(self):
        row = [5] + [5 | flip for flip in FLIPS] + [signed(5 | flip) for flip in FLIPS]
        for options, cost in [(["--legend=5=2,*=wall"], "2"), (["--legend=4-6=2"], "2"),
                              (["--legend=9=wall", "--cells=costs"], "5")]:
            for name, text in [("a.csv", json.dumps(row)[1:-1]), ("a.json", json.dumps([row]))]:
                self.assert_reads(name, text, COSTS + ",".join([cost] * 15) + "\n", *options)

    def test_a_listed_flip_wins(self):
        self.assert_reads("a.csv", "5,-2147483643\n", "0,1\n", "--legend=5=1,-2147483643=wall")

    def test_other_negative_numbers_stay_what_they_are(self):
        row = "5,-1,-5,-9999,-32768,-999999999,-3.4e38\n"
        for options in [["--legend=0-999999999=2", "--cells=costs"], ["--legend=0-inf=2,*=wall"]]:
            self.assert_reads("a.csv", row, COSTS + "2,0,0,0,0,0,0\n", *options)
        self.assert_reads("a.csv", "5,-2147483643\n", COSTS + "5,0\n", "--cells=costs")

    def test_a_mark_for_missing_data_is_never_guessed_at(self):
        row = "0,-2147483648\n"
        self.assert_fault("a.csv", row, "'-2147483648=wall'", "--legend=*=wall")
        self.assert_fault("a.csv", row, "'-2147483648=wall'", "--legend=0=1", "--cells=costs")
        self.assert_fault("a.json", f"[[{row}]]", "'-2147483648=wall'", "--legend=0=1,*=wall")
        self.assert_reads("a.csv", row, "0,0\n", "--legend=-1=1,0=1,*=wall")
        self.assert_reads("a.csv", row, "0,1\n", "--legend=0=1,-2147483648=wall")


class TerrainLetters(MapTest):
    def test_a_star_covers_g_and_o_even_above_the_first_other_letter(self):
        self.assert_reads("a.map", letters("GOg.", "@TAP"), COSTS + "3,3,3,1\n0,0,2,3\n",
                          "--legend=A=2,*=3", note="* covers G and O")

    def test_but_not_among_the_usual_letters(self):
        self.assert_reads("a.map", letters("GO#"), COSTS + "1,0,3\n", "--legend=*=3")

    def test_without_a_star_they_must_be_listed(self):
        self.assert_fault("a.map", letters("AGO"), "'G=1,O=wall'", "--legend=A=2")
        self.assert_reads("a.map", letters("AGO"), COSTS + "2,1,0\n", "--legend=A=2,G=1,O=wall")
        self.assert_reads("a.map", letters("AGO"), COSTS + "2,2,2\n", "--legend=A-P=2")
