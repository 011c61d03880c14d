"""Tests level editors' maps. Tiled 1.8 itself saved the farm in testing/tiled in each encoding."""

import json
import math
import random

from testing.harness import TILED, MapTest

COSTS = "# gridpath: cells=costs\n"
ALL_LAYERS = ["--property=collides", "--layer=ground", "--layer=trees", "--layer=fences"]
FARM = ["0,1,0,0,1,1", "0,0,0,0,0,0", "1,1,0,0,0,0", "1,1,0,0,0,1"]


def with_objects(objects, size=4, more=""):
    return (f'<map width="{size}" height="{size}" tilewidth="10" tileheight="10" {more}>'
            f'<objectgroup name="o">{objects}</objectgroup></map>')


class Tiled(MapTest):
    def convert(self, name, *options):
        return self.gridpath("convert", TILED / name, "-", "--format=csv", *options)

    def walls(self, objects, **settings):
        rows = self.read("a.tmx", with_objects(objects, **settings), "--layer=o")[0]
        return rows.replace(",", "").split()

    def test_every_encoding_gives_one_grid(self):
        files = sorted(TILED.glob("farm-*"))
        self.assertEqual(len(files), 12)
        for file in files:
            result = self.convert(file.name, *ALL_LAYERS)
            if "infinite" in file.name:
                self.assertIn("cell 0,0 is Tiled's -16,16", result.stderr)
                self.assertEqual(result.stdout.split(), [row + ",0" * 10 for row in FARM]
                                 + [",".join("0" * 16)] * 12)
            else:
                self.assertEqual(result.stdout.split(), FARM, file.name)

    def test_choosing_objects_loses_no_tiles_in_silence(self):
        self.assertEqual(self.convert("farm-csv.tmx", "--property=collides",
                                      "--layer=extras/fences").stdout.split(), FARM)
        self.assertIn("'ground', 'trees' were not read",
                      self.convert("farm-csv.tmx", "--layer=fences").stderr)
        self.assert_reads("a.tmx", with_objects('<object x="90" width="9" height="9"/>', size=1),
                          "0\n", "--layer=o", note="1 object made no wall")

    def test_a_whole_number_for_true_is_ambiguous(self):
        tiles = [{"id": 0, "properties": [{"name": "collides", "value": 1}]}]
        level = json.dumps({"layers": [{"width": 1, "height": 1, "data": [1]}],
                            "tilesets": [{"firstgid": 1, "tiles": tiles}]})
        self.assert_fault("a.tmj", level, "--property collides=1", "--property=collides")
        self.assert_reads("a.tmj", level, "1\n", "--property=collides=1")

    def test_a_value_says_which_tiles_are_walls(self):
        def level(*values):
            tiles = [{"id": tile, "properties": [{"name": "p", "value": value}]}
                     for tile, value in enumerate(values)]
            return json.dumps({"layers": [{"width": 4, "height": 1, "data": [1, 2, 3, 0]}],
                               "tilesets": [{"firstgid": 1, "tiles": tiles}]})

        self.assert_reads("a.tmj", level(True, False), "0,1,0,0\n", "--property=p=false")
        self.assert_reads("a.tmj", level(1, 0.0), "0,1,0,0\n", "--property=p=False")
        self.assert_reads("a.tmj", level("Water", "a=b"), "1,0,0,0\n", "--property=p=water")
        self.assert_reads("a.tmj", level("Water", "a=b"), "0,1,0,0\n", "--property=p=a=b")
        self.assert_reads("a.tmj", level(True), "0,1,1,0\n", "--property=p=false",
                          "--legend=*=wall")
        for options in [[], ["--legend=*=wall"]]:
            self.assert_fault("a.tmj", level("water"), "they have 'water'", "--property=p=watr",
                              *options)
        self.assert_fault("a.tmj", level("water"), "they have 'p'", "--property=P=water")

    def test_a_property_that_names_the_floor_needs_a_value(self):
        mark = '<properties><property name="Walkable" value="true"/></properties>'
        level = ('<map width="2" height="1"><tileset firstgid="1"><tile id="0">%s</tile></tileset>'
                 '<layer name="a" width="2" height="1"><data encoding="csv">1,2</data></layer>'
                 '<objectgroup name="b"><object>{}</object></objectgroup></map>' % mark)
        self.assert_fault("a.tmx", level.format(""), "Walkable=false", "--property=Walkable")
        self.assert_reads("a.tmx", level.format(mark), "1,0\n", "--property=Walkable=true",
                          "--layer=a", note="objects of 'b', which --layer leaves out")

    def test_the_dearest_cost_wins_and_scenery_leaves_a_road_cheap(self):
        result = self.convert("farm-zstd.tmj", "--property=cost", "--layer=ground", "--layer=trees")
        self.assertEqual(result.stdout, COSTS
                         + "1,1,1,1,1,1\n0.5,0.5,2.5,0.5,1,1\n1,2.5,2.5,1,1,1\n1,1,1,1,1,1\n")

    def test_a_map_whose_costs_are_all_covered_is_plain(self):
        layers = "".join(f'<layer name="{name}" width="2" height="1"><data encoding="csv">{tile},0'
                         "</data></layer>" for name, tile in [("mud", 1), ("rock", 2)])
        self.assert_reads("a.tmx", f'<map width="2" height="1">{layers}</map>', "1,0\n",
                          "--legend=1=4", "--layer=mud", "--layer=rock")

    def test_properties_that_are_not_read_are_named(self):
        self.assertIn("'collides', 'cost'", self.convert("farm-csv.tmx", "--layer=trees").stderr)
        self.assert_refused(["check", TILED / "farm-csv.tmx"], "pick one", "'collides'")
        self.assert_refused(["check", TILED / "farm-csv.tmx", "--property=solid"], "'collides'")
        self.assert_refused(["check", TILED / "farm-csv.tmx", "--property=sound"], "'gravel'")

    def test_properties_as_versions_before_1_2_wrote_them(self):
        old = {"layers": [{"name": "a", "width": 2, "height": 1, "data": [1, 2]}],
               "tilesets": [{"firstgid": 1, "tileproperties": {"1": {"collides": True}}}]}
        self.assert_reads("a.json", json.dumps(old), "0,1\n", "--property=collides")

    def test_a_missing_tile_set_is_an_error_where_it_matters(self):
        farm = (TILED / "farm-csv.tmx").read_text()
        self.assert_fault("a.tmx", farm, "cannot find the tile set 'tiles.tsx'", "--property=cost")
        self.assertIn("'tiles.tsx'", self.read("a.tmx", farm, "--layer=trees")[1])
        self.assert_fault("a.tmx", farm, "To do without it, give --footprint cell")
        self.assert_fault("a.tmx", farm, "'tiles.tsx'", "--layer=trees", "--footprint=image")

    def test_shapes(self):
        self.assertEqual(self.walls('<object x="14" y="10" width="1" height="20"/>'),
                         ["0000", "0100", "0100", "0000"])
        self.assertEqual(self.walls('<object x="20" y="0" width="30" height="10" rotation="90"/>'),
                         ["0100", "0100", "0100", "0000"])
        self.assertEqual(self.walls('<object width="80" height="80"><ellipse/></object>'),
                         ["0111", "1111", "1111", "1111"])
        self.assertEqual(self.walls('<object x="5" y="5"><point/></object>'
                                    '<object width="10" height="10"><text>Hi</text></object>'),
                         ["0000"] * 4)
        self.assertEqual(self.walls('<object x="10" width="10" height="20"/>',
                                    more='orientation="isometric"'), ["0100"] * 2 + ["0000"] * 2)
        self.write("t/box.tx", '<template><object width="20" height="10"/></template>')
        self.assertEqual(self.walls('<object template="t\\box.tx" x="20" y="30"/>')[3], "0011")

    def test_a_triangle_takes_the_cells_that_no_line_separates_from_it(self):
        chance = random.Random(1)
        for _ in range(20):
            corners = [(chance.randint(-2, 18) * 5, chance.randint(-2, 18) * 5) for _ in range(3)]
            axes = [(1, 0), (0, 1)] + [(b[1] - a[1], a[0] - b[0])
                                       for a, b in zip(corners, corners[1:] + corners[:1])]

            def overlaps(x, y):
                square = [(10 * (x + dx), 10 * (y + dy)) for dx in (0, 1) for dy in (0, 1)]
                spans = [[[math.fsum([u * px, v * py]) for px, py in shape]
                          for shape in (square, corners)] for u, v in axes]
                return all(min(a) < max(b) and min(b) < max(a) for a, b in spans)

            points = " ".join(f"{x},{y}" for x, y in corners)
            self.assertEqual(self.walls(f'<object><polygon points="{points}"/></object>', size=8),
                             ["".join("01"[overlaps(x, y)] for x in range(8)) for y in range(8)])

    def test_xml_that_would_blow_up(self):
        entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))
        self.assert_fault("a.tmx", f'<!DOCTYPE map [<!ENTITY e0 "1,">{entities}]><map><layer>'
                          '<data encoding="csv">&e12;</data></layer></map>',
                          "'&e12;' is not a tile")
        self.assert_fault("a.tmx", "<map>" + "<group>" * 9999 + "</group>" * 9999 + "</map>",
                          "of 64")
        self.assert_fault("a.tmx", "<map>\n<layer>\n</map>", "a.tmx:3: this is not valid XML")
        self.assert_fault("a.tmx", "<tileset/>", "is a <map>")


def level(name, **layers):
    return {"identifier": name, "layerInstances": [
        {"__identifier": "Things", "__type": "Entities", "intGridCsv": []},
        *({"__identifier": layer, "__type": "IntGrid", "__cWid": 3, "__cHei": 2,
           "autoLayerTiles": [{"px": [0, 0]}], "intGridCsv": values}
          for layer, values in layers.items())]}


def project(*levels, **fields):
    values = [{"value": 1, "identifier": "stone"}, {"value": 2, "identifier": "water"}]
    return json.dumps({"defs": {"layers": [{"identifier": "Ground", "intGridValues": values}]},
                       "levels": levels} | fields)


class Ldtk(MapTest):
    CAVE = level("Cave", Ground=[0, 1, 2.0, 0, 0, 2])
    KEEP = level("Keep", Ground=[2, 2, 0, 0, 0, 0], Doors=[0, 7, 0, 0, 7, 0])

    def test_values_and_their_names(self):
        self.assert_fault("a.ldtk", project(self.CAVE), "'stone', 'water' may be walls or ground")
        self.assert_reads("a.ldtk", project(self.CAVE), "0,1,1\n0,0,1\n", "--legend=*=wall")
        stone = project(level("Cave", Ground=[0, 1, 0, 0, 0, 0]))
        self.assert_reads("a.ldtk", stone, "0,1,0\n0,0,0\n", note="'stone'")
        self.assert_fault("a.ldtk", stone.replace("stone", "Walkable"), "--legend")
        for legend in ["water=3,*=wall", "2=3,Stone=wall"]:
            self.assert_reads("a.ldtk", project(self.CAVE), COSTS + "1,0,3\n1,1,3\n",
                              "--legend", legend)
        self.assert_fault("a.ldtk", project(self.CAVE), "named 'stone', 'water'", "--legend=lava=9")

    def test_levels_and_layers_are_chosen(self):
        both = project(self.CAVE, self.KEEP)
        self.assert_fault("a.ldtk", both, "'Cave', 'Keep'; pick one with --level")
        self.assert_fault("a.ldtk", both, "'Ground', 'Doors'; pick one", "--level=Keep")
        self.assert_reads("a.ldtk", both, COSTS + "3,0,1\n1,0,1\n", "--level=Keep",
                          "--layer=Ground", "--layer=Doors", "--legend=water=3")
        worlds = project(worlds=[{"identifier": name, "levels": [self.CAVE]} for name in "AB"])
        self.assert_fault("a.ldtk", worlds, "'A/Cave', 'B/Cave'", "--level=Cave")
        self.assertEqual(self.read("a.ldtk", worlds, "--level=B/Cave", "--legend=*=wall")[0],
                         "0,1,1\n0,0,1\n")

    def test_a_layers_offset(self):
        def moved(x):
            cave = level("Cave", Ground=[0, 0, 0, 0, 0, 7] if x < 0 else [7, 0, 0, 0, 0, 7])
            cave["layerInstances"][1] |= {"__gridSize": 8, "__pxTotalOffsetX": x}
            return project(cave)

        self.assert_reads("a.ldtk", moved(8), "0,1,0\n0,0,0\n")
        self.assert_fault("a.ldtk", moved(-4), "offset of -4,0")
        self.assert_reads("a.ldtk", moved(-4), "0,0,0\n0,0,1\n", "--footprint=cell")
        self.assert_reads("a.ldtk", moved(-4), "0,0,0\n0,1,1\n", "--footprint=image")

    def test_a_level_in_a_file_of_its_own(self):
        outer = project({"identifier": "Cave", "layerInstances": None,
                         "externalRelPath": "a/Cave.ldtkl"})
        self.assert_fault("game/a.ldtk", outer, "cannot find the level 'a/Cave.ldtkl'")
        self.assert_reads("game/a/Cave.ldtkl", json.dumps(self.CAVE), "0,1,1\n0,0,1\n")
        self.assert_reads("game/a.ldtk", outer, "0,1,0\n0,0,0\n", "--legend=water=1,1=wall")
        self.assert_fault("b.ldtk", project(level("Cave", Ground=[0])), "1 value for 3x2")
