"""Tests `--world` on maps whose answers are known without a search."""

import json
import math

from testing.harness import RING, CommandTest, json_lines

# This map has cells of 5 cm and its origin at -1,2. Its wall is at -0.875,2.125, in the top row.
PICTURE = "P2 7 3 255\n" + "254 254 0 254 254 254 254\n" + "254 " * 14
YAML = "image: a.pgm\nresolution: 0.05\norigin: [-1.0, 2.0, {}]\n"
RASTER = "ncols 3\nnrows 2\nxllcenter 500005\nyllcenter 4100005\ncellsize 10\nNODATA_value {}\n"
ENDS = ["--world", "--from", "-0.93,2.14", "--to", "-0.85,2.1", "--moves", "4"]
PATH = [[-0.925, 2.125], [-0.925, 2.075], [-0.875, 2.075], [-0.825, 2.075], [-0.825, 2.125]]


class World(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("a.pgm", PICTURE)
        self.write("a.yaml", YAML.format(0))

    def test_a_path_in_metres(self):
        result = self.json("solve", "a.yaml", *ENDS)
        self.assertEqual([result[key] for key in ["coordinates", "start", "cost", "path"]],
                         ["world", PATH[0], 0.2, PATH])
        self.assertIn("-0.925,2.125 -0.925,2.075", self.gridpath("solve", "a.yaml", *ENDS).stdout)
        self.assertEqual(self.json("solve", "a.yaml", *ENDS, "--turn-cost", 0.01)["cost"], 0.22)
        self.json("solve", "a.yaml", *ENDS, "--occupied", "-0.88,2.08", "--fail-above", 0.29,
                  code=1)
        self.json("solve", "a.yaml", *ENDS, "--reserved", "-0.88,2.08=a", "--fail-above", 0.3)

    def test_a_path_at_any_angle_turns_at_corners(self):
        result = self.json("solve", "a.yaml", *ENDS[:-2], "-a", "anyangle")
        self.assertEqual(result["path"], [PATH[0], [-0.9, 2.1], [-0.85, 2.1], PATH[-1]])

    def test_a_disc_may_touch_a_wall_but_not_overlap_it(self):
        for radius, code in [(0.125, 0), (0.126, 1)]:
            result = self.json("solve", "a.yaml", "--world", "--radius", radius, "--from",
                               "-0.725,2.125", "--to", "-0.675,2.125", code=code)
            self.assertEqual(result["rules"]["radius"], radius)

    def test_a_length_in_metres_is_not_taken_for_cells(self):
        words = ["solve", "a.yaml", "--from=0,2", "--to=6,2"]
        self.assert_refused([*words, "--radius", 0.2], "it is 4 cells", "--world")
        self.assert_refused([*words, "--clearance", "0.5,3"], "it is 10 cells", "--world")
        self.assertEqual(self.json(*words, "--radius", 1)["cost"], 6)

    def test_a_map_that_is_turned(self):
        self.write("a.yaml", YAML.format(math.pi / 2))
        result = self.json("sight", "a.yaml", "--world", "--from", "-1.12,2.01", "--to",
                           "-1.12,2.3",
                           code=1)
        self.assertEqual(result["wall"], [-1.125, 2.125])
        self.assert_refused(["field", "a.yaml", "--to", "0,0", "-o", "f.asc", "-q"], "turned")

    def test_geojson_and_poses(self):
        for name in ["p.geojson", "p.csv"]:
            self.gridpath("solve", "a.yaml", *ENDS, "-o", name)
        (feature,) = json.loads((self.folder / "p.geojson").read_text())["features"]
        self.assertEqual(feature["geometry"], {"type": "LineString", "coordinates": PATH})
        self.assertEqual(feature["properties"]["cost"], 0.2)
        self.assertEqual((self.folder / "p.csv").read_text().split(), [
            "x,y,yaw", "-0.925,2.125,-1.570796", "-0.925,2.075,0", "-0.875,2.075,0",
            "-0.825,2.075,1.570796", "-0.825,2.125,1.570796"])
        lost = self.gridpath("solve", RING, "--from=0,0", "--to=2,2", "--format=geojson", code=1)
        self.assertIsNone(json.loads(lost.stdout)["features"][0]["geometry"])

    def test_files_and_pipes_of_places(self):
        points = "x,y\n-0.93,2.14\n-0.85,2.1\n"
        matrix = self.json("matrix", "a.yaml", "--world", "--moves=4", "--points", "-",
                           stdin=points)
        self.assertEqual([matrix["from"], matrix["costs"]], [PATH[::4], [[0, 0.2], [0.2, 0]]])
        lines = '-0.93 2.14 -0.85 2.1\n{"ask":"field","from":[-0.93,2.14],"max_cost":0.05}\n'
        path, field = json_lines(self.gridpath("solve", "a.yaml", "--world", "--moves=4",
                                               "--queries", "-", stdin=lines).stdout)
        self.assertEqual([path["path"], field["costs"][0][:3]], [PATH, [0.05, 0, None]])

    def test_a_field_keeps_the_header_of_its_raster(self):
        for mark, written in [(-1, -1), (255, -9999)]:
            self.write("a.asc", RASTER.format(mark) + f"1 3 {mark}\n1 1 2\n")
            self.gridpath("field", "a.asc", "--world", "--from", "500001,4100019", "--moves=4",
                          "--step-cost=mean", "-o", "f.asc")
            self.assertEqual((self.folder / "f.asc").read_text(),
                             RASTER.format(written) + f"0 20 {written}\n10 20 35\n")

    def test_refusals(self):
        self.assert_refused(["solve", RING, *ENDS], "place in the world")
        for words, cause in [(["--via", "-0.65,2.1"], "corners are -1,2 and -0.65,2.15"),
                             (["--via", "nan,2"], "outside"), (["--via", "1;2"], "--via: expected"),
                             (["--radius", 99], "--radius, in cells"),
                             (["--format=csv", "--path=none"], "holds points"),
                             (["--format=csv", "-a", "astar,bfs"], "one path")]:
            self.assert_refused(["solve", "a.yaml", "-q", *ENDS, *words], cause)
