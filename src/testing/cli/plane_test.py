"""Tests any-angle paths in the plane through the command."""

from xml.etree import ElementTree

from testing.harness import RING, ROOT, CommandTest, of_type

TOWN = ROOT / "scenarios" / "town.scen"
ROUND_THE_RING = ["solve", RING, "--from", "0,1", "--to", "4,2", "--check"]


class Plane(CommandTest):
    def test_a_path_is_its_ends_and_the_corners_between_them(self):
        for algorithm in ["anyangle", "anyangle-hub"]:
            result = self.json(*ROUND_THE_RING, "-a", algorithm, "--smooth")
            self.assertEqual((result["coordinates"], result["steps"], result["path"]),
                             ("plane", 3, [[0.5, 1.5], [1, 1], [4, 1], [4.5, 2.5]]))
            self.assertAlmostEqual(result["cost"], 0.5**0.5 + 3 + 2.5**0.5)
            self.assertIn(" 0,1 4,1 4,2\n", self.gridpath(
                *ROUND_THE_RING, "-a", algorithm, "--anchor", "corner").stdout)
        self.assertNotIn("coordinates", self.json(*ROUND_THE_RING, "-a", "theta"))

    def test_a_waypoint_is_passed_at_its_anchor(self):
        self.assertEqual(self.json(*ROUND_THE_RING, "-a", "anyangle", "--via", "0,4")["path"],
                         [[0.5, 1.5], [0.5, 4.5], [4, 4], [4.5, 2.5]])

    def test_what_the_plane_lacks_is_refused(self):
        for words, cause in [(["--moves", 4], "--moves 4"), (["--path", "directions"], "compass"),
                             (["--within", 1], "astar")]:
            self.assert_refused([*ROUND_THE_RING, "-a", "anyangle", *words], cause)
        self.assert_refused([*ROUND_THE_RING, "-a", "anyangle-hub:memory=0"], "memory=1")

    def test_the_memory_that_a_refusal_names_is_enough(self):
        words = ["solve", ROOT / "maps" / "rooms.map", "--from", "1,1", "--to", "2,2", "-a"]
        refusal = self.gridpath(*words, "anyangle-hub:memory=0.1", code=2).stderr
        self.gridpath(*words, refusal.split("write ")[1].split(",")[0])

    def test_a_text_picture_keeps_a_path_beside_its_wall(self):
        self.assertIn("\n.***.\nS###", self.gridpath(
            *ROUND_THE_RING, "-a", "anyangle", "--anchor", "corner", "--draw", "-").stdout)

    def test_bench_sets_other_angles_beside_the_shortest_between_centres(self):
        def references(algorithm, *words):
            return [query.get("any_angle_reference") for query in
                    of_type(self.records(TOWN, "--every", 9, *words), "query")
                    if query["algorithm"] == algorithm]

        shortest = references("anyangle", "-a", "anyangle")
        self.assertEqual(references("theta", "-a", "anyangle,theta", "--anchor", "corner"),
                         shortest)
        self.assertEqual(references("jps", "-a", "jps", "--smooth", "--reference", "compute"),
                         shortest)
        self.assertEqual(set(references("theta", "-a", "theta")), {None})
        for name in ["r.csv", "r.jsonl"]:
            self.gridpath("bench", TOWN, "-a", "anyangle,theta,jps", "-o", name)
            ratios = {row["algorithm"]: row["any_angle_ratio_mean"]
                      for row in self.json("report", name)["rows"]}
            self.assertGreater(ratios.pop("theta"), 1)
            self.assertEqual(ratios, {"anyangle": 1, "jps": None})
        self.assertIn("cost/any-angle", self.gridpath("report", "r.csv").stdout)

    def test_the_reference_follows_a_map_that_changes(self):
        records = self.records(ROOT / "scenarios" / "barriers.scen", "-a", "anyangle",
                               "--every", 30)
        self.assertEqual({query["verdict"] for query in of_type(records, "query")}, {"ok"})

    def test_a_picture_bends_at_the_corners(self):
        self.gridpath(*ROUND_THE_RING, "-a", "anyangle", "--draw", "p.svg")
        line, = (element.get("points") for element in ElementTree.parse(
            self.folder / "p.svg").iter() if element.get("class") == "path")
        xs = [float(point.split(",")[0]) for point in line.split()]
        self.assertEqual([round(x / xs[1], 1) for x in xs], [0.5, 1, 4, 4.5])
