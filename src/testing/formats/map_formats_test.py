"""Tests maps as other programs save them. The files in testing/tiled are exports of Tiled 1.8."""

import base64
import gzip
import json
import random
import struct
import zlib

from testing.harness import TILED, MapTest, json_lines

SAMPLE = "0,1,0,1\n0,0,1,0\n1,0,0,0\n"
COSTS = "# gridpath: cells=costs\n"
# Each pass of PNG interlacing has a first column, a first row, and strides in x and y.
ADAM7 = [(0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2),
         (0, 1, 1, 2)]
GREY, RGB, PALETTE, GREY_ALPHA, RGBA = 0, 2, 3, 4, 6


def chunk(name, data):
    return struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))


def scan_line(pixels, depth):
    bits = "".join(f"{sample:0{depth}b}" for pixel in pixels for sample in pixel)
    bits += "0" * (-len(bits) % 8)
    return b"\0" + int(bits, 2).to_bytes(len(bits) // 8, "big") if bits else b""


def png(rows, kind=GREY, depth=8, interlaced=False, chunks=b"", size=None):
    header = struct.pack(">IIBBBBB", *(size or (len(rows[0]), len(rows))), depth, kind, 0, 0,
                         interlaced)
    lines = b"".join(scan_line(row[left::across], depth)
                     for left, top, across, down in (ADAM7 if interlaced else [(0, 0, 1, 1)])
                     for row in rows[top::down])
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunks
            + chunk(b"IDAT", zlib.compress(lines)) + chunk(b"IEND", b""))


class Csv(MapTest):
    def test_an_index_column_is_skipped(self):
        for text in [",0,1,2,3\n0,0,1,0,1\n1,0,0,1,0\n2,1,0,0,0\n",
                     "Level\n\t0\t1\t2\t3\n0\t0\t1\t0\t1\n1\t0\t0\t1\t0\n2\t1\t0\t0\t0\n",
                     '"","V1","V2","V3","V4"\n"1",0,1,0,1\n"2",0,0,1,0\n"3",1,0,0,0\n',
                     ",0,1,2,3\n0,,1.0,,1.0\n1,,,1.0,\n2,1.0,,,\n"]:
            self.assert_reads("a.csv", text, SAMPLE, note="index")
        self.assert_reads("a.csv", ",a,b\n0,5,2\n1,0,3\n", COSTS + "5,2\n0,3\n", "--cells=costs",
                          note="index")
        self.assert_fault("a.csv", ",0,1\n0,0,1\n2,0,0\n", ":3: the header's first cell is empty")

    def test_numbering_that_may_be_cells_is_never_dropped(self):
        self.assert_fault("a.csv", ",0,1\n1,0,1\n", ":2: the header's first cell is empty")
        self.assert_fault("a.csv", ",0,1\n0,1\n", ":2: the row is not as long")
        self.assert_fault("a.csv", "0,1,2\n0,0,1\n", "numbers the columns")

    def test_a_first_row_that_counts_is_never_silently_ground(self):
        text = "0,1,2\n3,3,3\n"
        for options in [["--cells=costs"], ["--cells=costs", "--legend=0=4,2=wall"]]:
            self.assert_fault("a.csv", text, "--header yes", *options)
        self.assert_reads("a.csv", text, COSTS + text, "--cells=costs", "--header=no")
        self.assert_reads("a.csv", text, COSTS + "3,3,3\n", "--cells=costs", "--header=yes",
                          note="skipped 1 line")
        self.assert_reads("a.csv", "0,1,2\n3.0,0.0,2.5\n", COSTS + "3,0,2.5\n", "--cells=costs",
                          note="skipped 1 line")
        self.assert_reads("a.csv", "0,1\n0,1\n", "0,1\n", "--header=yes", note="skipped 1 line")
        self.assert_reads("a.csv", COSTS + text, COSTS + text, note="read as cells")
        self.assert_fault("a.csv", "0,1,2,3,4,5,6,7\n" + "-1," * 7 + "-1\n", "--header yes",
                          "--legend=-1=1,*=wall")

    def test_a_header_that_the_user_names_is_never_read_as_cells(self):
        self.assert_reads("a.csv", "1,2,3\n3,0,3\n", COSTS + "3,0,3\n", "--cells=costs",
                          "--header=yes", note="skipped 1 line")
        self.assert_fault("a.csv", "10,20,30\n3,0,3\n", "finds no header", "--cells=costs",
                          "--header=yes")

    def test_nor_is_a_first_column(self):
        text = "0,5,5\n1,5,0\n2,4,5\n"
        self.assert_fault("a.csv", text, "first column counts", "--cells=costs")
        self.assert_reads("a.csv", text, COSTS + text, "--cells=costs", "--header=no")
        self.assert_reads("a.csv", text, COSTS + "5,5\n5,0\n4,5\n", "--cells=costs",
                          "--header=yes", note="index")

    def test_bare_separators_above_the_grid_get_a_note(self):
        for separator in ",;\t":
            self.assert_reads("a.csv", (",,,\n" + SAMPLE).replace(",", separator), SAMPLE,
                              note="skipped 1 line above the grid, which starts on line 2")
        self.assert_reads("a.csv", ",,,\nLevel,,,\n,,,\n" + SAMPLE, SAMPLE, note="skipped 3 lines")
        self.assert_reads("a.csv", ",\nLevel,\n,\n1,\n", "0,0\n1,0\n",
                          note="skipped 2 lines above the grid, which starts on line 3")

    def test_a_scenario_without_costs_does_not_pass_on_the_wrong_reading(self):
        self.write("a.csv", "1,1,1\n1,0,1\n")
        self.write("a.scen", "0 a.csv 3 2 0 0 2 0 0\n")
        self.assert_refused(["bench", "a.scen"], "give --cells")
        self.assertEqual(self.records("a.scen", "--cells=costs")[-1]["ok"], 1)

    def test_a_sheet_with_only_the_walls_marked(self):
        for separator in ",;\t":
            self.assert_reads("a.csv", "Level,,\n,,\n,1,\n1,,\n,,\n".replace(",", separator),
                              "0,0,0\n0,1,0\n1,0,0\n0,0,0\n", note="only the walls")
        self.assert_reads("a.csv", "1,1,\n1,1,\n", "1,1,0\n1,1,0\n", note="only the walls")
        self.assert_reads("a.csv", "1,1\n1,1\n", "1,1\n1,1\n")
        self.assert_reads("a.csv", "1,1,\n1,0,\n,,\n", "1,1\n1,0\n")

    def test_any_other_empty_cell_is_an_error(self):
        self.assert_fault("a.csv", "1,,1\n1,1,1\n1,0,1\n", ":1: column 2: the cell is empty")
        self.assert_fault("a.csv", "1,,1\n", "the cell is empty", "--cells=costs")
        self.assert_fault("a.csv", "1,,1\n", "the cell is empty", "--legend=x=2")
        self.assert_fault("a.csv", "1,,1\n,1\n", ":2: row has 2 cells")
        self.assert_fault("a.csv", "0\t1\n\t\n0\t0\n", ":3: more rows follow line 2")

    def test_a_first_row_of_missing_values_is_no_title(self):
        for word in ["NaN", "n/a", "#REF!", "NA"]:
            self.assert_fault("a.csv", f"{word},{word}\n0,0\n", f":1: column 1: '{word}'")


class Json(MapTest):
    def test_rows(self):
        self.assert_reads("a.json", '\ufeff[[0,1.0,"0",true],[false,0," 1",0],[1e0,0,0,0]]', SAMPLE)
        self.assert_reads("a.json", "[[2.5,0],[-1,1]]", COSTS + "2.5,0\n0,1\n", "--cells=costs")
        self.assert_reads("a.json", '{"name":[[7]],"grid":[[0,1]]}', "0,1\n")

    def test_faults(self):
        for text, cause in {
                "[[0,1],\n[0]]": ":2: grid[1]: row has 1 cell", "[[0,2]]": "grid[0][1]: '2'",
                "[[0,null]]": "empty", "[0,1]": "outside any row", "[[[0]]]": "in place of a cell",
                "[]": "no rows", "[[]]": "a side", "[[0]": "ends in", "[[0]][[1]]": "more text",
                "": "empty", '{"0":{"0":1}}': "orient", '{"a":' + "[" * 64: "limit of 64",
                '{"grid":[[1]],"cells":"costs"}': "too late"}.items():
            self.assert_fault("a.json", text, cause)
        self.assert_fault("a.json", "[[0]]".encode("utf-16"), "UTF-16")


class Tiled(MapTest):
    def sample(self, name):
        return (TILED / name).read_text()

    def changed(self, name, /, **fields):
        document = json.loads(self.sample(name))
        document["layers"][0] |= fields
        return json.dumps(document)

    def test_every_layer_format(self):
        for name in ["plain.tmj", "base64.tmj", "zlib.tmj", "gzip.tmj"]:
            self.assert_reads(name, self.sample(name), SAMPLE)
        self.assert_reads("a.json", self.sample("grouped.tmj"), SAMPLE, "--layer=walls")
        self.assert_reads("a.csv", self.sample("plain.csv"), SAMPLE, "--legend=-1=1,*=wall")

    def test_a_legend_finds_flipped_tiles(self):
        grid = COSTS + "1,4,1,7\n1,1,4,1\n0,1,1,1\n"
        self.assert_reads("a.tmj", self.sample("zlib.tmj"), grid, "--legend=1=4,2=7")
        self.assert_reads("a.csv", self.sample("plain.csv"), grid, "--legend=-1=1,0=4,1=7,*=wall")

    def test_refusals(self):
        self.assert_fault("a.csv", self.sample("plain.csv"), "-1=1,*=wall")
        self.assert_fault("a.tmj", self.sample("hexagonal.tmj").replace("hexagonal", "round"),
                          "orientation")
        self.assert_fault("a.tmj", self.sample("grouped.tmj"), "'ground', 'walls'; pick one")
        self.assert_fault("a.tmj", self.sample("grouped.tmj"), "no layer is", "--layer=roads")
        self.assert_fault("a.tmj", self.changed("grouped.tmj", name="walls"), "2 tile layers",
                          "--layer=walls")
        self.assert_fault("a.tmj", self.changed("zlib.tmj", compression="zstd"), "damaged")
        self.assert_fault("a.tmj", self.changed("zlib.tmj", compression="lzma"), "'lzma'")

    def test_data_of_the_wrong_size(self):
        self.assert_fault("a.tmj", self.changed("plain.tmj", data=[0] * 11), "less data")
        self.assert_fault("a.tmj", self.changed("plain.tmj", data=[0] * 13), "more data")
        for packed, cause in [(zlib.compress(bytes(10**6)), "more data"),
                              (zlib.compress(bytes(49)), "more data"),
                              (zlib.compress(bytes(48))[:-2], "cut short")]:
            data = base64.b64encode(packed).decode()
            self.assert_fault("a.tmj", self.changed("zlib.tmj", data=data), cause)


class Png(MapTest):
    def test_every_colour_type_depth_and_interlace(self):
        chance = random.Random(1)
        depths = {GREY: [1, 2, 4, 8, 16], PALETTE: [1, 2, 4, 8], RGB: [8, 16], GREY_ALPHA: [8, 16],
                  RGBA: [8, 16]}
        for kind, depth in [(kind, depth) for kind in depths for depth in depths[kind]]:
            top = 2**depth - 1
            light, dark = top // 2 + 1, top // 2
            pixels = {GREY: [[light], [dark]], PALETTE: [[0], [1]],
                      RGB: [[0, top, 0], [top, 0, top]], GREY_ALPHA: [[light, top], [dark, top]],
                      RGBA: [[light] * 3 + [top], [dark] * 3 + [top]]}[kind]
            palette = chunk(b"PLTE", b"\x80\x80\x80\x7f\x7f\x7f") if kind == PALETTE else b""
            for interlaced, width, height in [(False, 11, 9), (True, 11, 9), (True, 2, 3)]:
                walls = [[chance.randrange(2) for _ in range(width)] for _ in range(height)]
                rows = [[pixels[cell] for cell in row] for row in walls]
                self.assertEqual(self.read("a.png", png(rows, kind, depth, interlaced, palette))[0],
                                 "".join(",".join(map(str, row)) + "\n" for row in walls))

    def test_the_threshold_applies_to_the_stored_levels(self):
        linear = chunk(b"gAMA", struct.pack(">I", 100_000))
        picture = png([[[99], [100], [127], [128]]], chunks=linear)
        self.assert_reads("a.png", picture, "1,1,1,0\n")
        self.assert_reads("a.png", picture, "1,0,0,0\n", "--threshold=100")
        self.assert_fault("a.png", png([[[150], [255]]]), "give the --threshold")
        self.assert_reads("a.png", png([[[0], [1]]]), "1,1\n", "--threshold=9", note="from 0 to 1")
        self.assert_reads("a.csv", "0\n", "0\n", "--threshold=9", note="no effect")

    def test_transparent_is_white(self):
        palette = chunk(b"PLTE", bytes(6)) + chunk(b"tRNS", b"\0")
        for picture in [png([[[0, 100], [0, 200]]], GREY_ALPHA),
                        png([[[0], [9]]], chunks=chunk(b"tRNS", b"\0\0")),
                        png([[[0], [1]]], PALETTE, chunks=palette)]:
            self.assert_reads("a.png", picture, "0,1\n", note="transparent")

    def test_faults(self):
        whole = png([[[0], [255]]])
        for picture, cause in [
                (whole[:-5], "cut short"), (whole[:43] + b"\xff" + whole[44:], "damaged"),
                (b"GIF89a", "not a PNG"), (png([[[0]]], size=(2**31 - 1, 9)), "limit is 16384"),
                (png([[[0]]], size=(16384, 16384), interlaced=True), "damaged"),
                (png([[[2]]], PALETTE, chunks=chunk(b"PLTE", bytes(6))), "not in the palette")]:
            self.assert_fault("a.png", picture, cause)


class MultiAgentFiles(MapTest):
    def test_a_map_without_a_type_and_a_scenario_without_a_version(self):
        for header in ["height 3\nwidth 4\nmap\n", "width 4\r\nheight 3\r\nmap\r\n", "3,4\n"]:
            self.assert_reads("a.map", header + ".@.@\n..@.\n@...\n", SAMPLE)
        self.write("a.scen", "0\ta.map\t4\t3\t0\t0\t1\t1\t2\n0 a.map 4 3 0 1 3 2 4\n")
        self.assertEqual(self.json("check", "a.scen")["files"][0]["queries"], 2)
        self.assert_fault("b.map", "4,3\n.@.@\n", "row has 4 cells")
        self.assert_fault("b.map", "// Quake\n{\n", "not a Moving AI")

    def league(self, agents="# 2026\n2\n0\n7\n", tasks="3\n3,5\n4\n1\n", **fields):
        self.write("maps/a.map", "type octile\nheight 2\nwidth 4\nmap\n...E\nS...\n")
        self.write("a.agents", agents)
        self.write("a.tasks", tasks)
        return self.write("a.json", json.dumps({
            "mapFile": "maps/a.map", "agentFile": "a.agents", "taskFile": "a.tasks", "teamSize": 2,
            "numTasksReveal": 1.5} | fields))

    def test_a_league_instance_gives_each_agent_its_first_task(self):
        result = self.gridpath("simulate", self.league(), "--format", "mapf")
        self.assertIn("later tasks are left out", result.stderr)
        lines = result.stdout.splitlines()
        self.assertEqual([lines[0], lines[-1]], ["0:(0,0),(3,1),", "3:(3,0),(0,1),"])
        self.gridpath("validate", "a.json", "--solution", "-", stdin=result.stdout)
        record = json_lines(self.gridpath("mapf", "a.json", "--agents=2", "--format=jsonl").stdout)
        self.assertEqual(record[1]["sum_of_costs"], 6)
        run = self.json("simulate", self.league(tasks="2\n3\n3\n"))
        self.assertEqual([unit["status"] for unit in run["units"]], ["arrived"] * 2)

    def test_faults_of_a_league_instance(self):
        for changes, cause in [({"agents": "2\n0\n8\n"}, "a.agents:3: expected a cell's number"),
                               ({"tasks": "1\n3\n"}, "teamSize is 2"),
                               ({"tasks": "2\n3\n"}, "ends"),
                               ({"agents": "2\n0,2\n1,0\n"}, "not '0,2'"),
                               ({"taskFile": "lost"}, "cannot find the taskFile 'lost'")]:
            self.assert_refused(["simulate", self.league(**changes)], cause)


class Limits(MapTest):
    def test_what_would_never_end(self):
        """Each stream is truncated, so a reader that ignored its limit would report that
        instead."""
        for name, start, filler, cause in [
                ("a.csv", "", "\0", "line is longer"), ("a.map", "", " ", "line is longer"),
                ("a.csv", "", "0\n", "16384"), ("a.csv", "", "1,\n", "16384"),
                ("a.csv", "", "#\n", "first 10000 lines"),
                ("a.csv", "0,0\n", ",\n", "without cells"),
                ("a.scen", "", "    \n", "blank lines"), ("a.json", "[", " ", "white space"),
                ("a.json", "[[", "0,", "16384"), ("a.json", "[[1", "0", "value is longer")]:
            text = start + filler * (9_000_000 // len(filler))
            self.assert_fault(name + ".gz", gzip.compress(text.encode(), 1)[:-8], cause)
