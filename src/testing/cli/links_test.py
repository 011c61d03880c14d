"""Tests links, hexagons, wrapping and leaving a wall, in the command and in the Python package."""

import itertools
import json
import math
import pickle
import sys

import numpy as np
from scipy.sparse.csgraph import csgraph_from_dense, dijkstra

from testing.harness import BUILD, RING, ROOT, CommandTest, json_lines, of_type

sys.path.insert(0, str(BUILD / "python"))
import gridpath  # noqa: E402

RANDOM = np.random.default_rng(2)
WIDTH, HEIGHT = 8, 6
COSTS = RANDOM.choice([0, 1, 1, 1, 2, 3, 5.5], (HEIGHT, WIDTH))
HEIGHTS = RANDOM.uniform(0, 3, COSTS.shape).round(2)
CELLS = [(x, y) for y in range(HEIGHT) for x in range(WIDTH)]
HEXAGONS = ["odd-r", "even-r", "odd-q", "even-q"]
HEAD = "x1,y1,x2,y2,cost,both\n"


def centre(cell, topology):
    """Returns a cell's centre in a plane in which cells that share an edge are 1 apart."""
    x, y = cell
    if topology == "square":
        return x, y
    along, across = (x, y) if topology.endswith("r") else (y, x)
    along += 0.5 * (across % 2 == ("odd" in topology))
    if topology.startswith("staggered"):
        return along * math.sqrt(2), across / math.sqrt(2)
    return along, across * math.sqrt(0.75)


def length(one, other, topology, wrap):
    copies = itertools.product([-WIDTH, 0, WIDTH] if "x" in wrap else [0],
                               [-HEIGHT, 0, HEIGHT] if "y" in wrap else [0])
    return min(math.dist(centre(one, topology), centre((other[0] + x, other[1] + y), topology))
               for x, y in copies)


def shortest_costs(links, topology, wrap, climb):
    """Returns SciPy's matrix of costs, on a graph that is built from the cells' places alone."""
    lengths = np.array([[length(a, b, topology, wrap) for b in CELLS] for a in CELLS])
    is_free = COSTS.ravel() > 0
    edges = np.isclose(lengths, 1) & is_free & is_free[:, None]
    own = np.full(lengths.shape, math.nan)
    for x1, y1, x2, y2, cost in links:
        own[CELLS.index((x1, y1)), CELLS.index((x2, y2))] = cost
    open_edges = (edges & (own != math.inf)).astype(int)
    corners = np.isclose(lengths, math.sqrt(2)) & (open_edges @ open_edges == 2)
    rises = np.maximum(HEIGHTS.ravel() - HEIGHTS.ravel()[:, None], 0)
    steps = np.where(edges | corners, lengths * COSTS.ravel() + climb * rises, math.inf)
    steps = np.where(np.isnan(own) | ~is_free | ~is_free[:, None], steps, own)
    costs = dijkstra(csgraph_from_dense(steps, null_value=math.inf))
    return np.where(is_free, costs, math.inf)


def random_links():
    links = {}
    for _ in range(40):
        x, y = CELLS[RANDOM.integers(len(CELLS))]
        near = ((x + RANDOM.integers(-1, 2)) % WIDTH, (y + RANDOM.integers(-1, 2)) % HEIGHT)
        other = near if RANDOM.random() < 0.9 else CELLS[RANDOM.integers(len(CELLS))]
        links[x, y, *map(int, other)] = RANDOM.choice([math.inf, math.inf, 0, 0.5, 7])
    return [(*ends, cost) for ends, cost in links.items() if ends[:2] != ends[2:]]


def links_text(links):
    return HEAD + "".join(",".join(map(str, row)).replace("inf", "wall") + "\n" for row in links)


class Links(CommandTest):
    def setUp(self):
        super().setUp()
        np.save(self.folder / "costs.npy", COSTS)
        np.save(self.folder / "heights.npy", HEIGHTS)
        self.write("open.csv", "0,0,0,0,0,0\n" * 3)

    def solve(self, links, *words, **options):
        return self.json("solve", "open.csv", "--links", self.write("links.csv", links),
                         "--from=0,0", "--to=5,0", *words, **options)

    def test_every_mixture_agrees_with_scipy(self):
        self.write("cells.txt", "".join(f"{x} {y}\n" for x, y in CELLS))
        topologies = ["square", *HEXAGONS, *(f"staggered-{name}" for name in HEXAGONS)]
        for topology, wrap in itertools.product(topologies, ["none", "x", "y", "xy"]):
            links, climb = random_links() if RANDOM.random() < 0.7 else [], RANDOM.integers(2)
            expected = shortest_costs(links, topology, wrap, climb)
            with self.subTest(topology=topology, wrap=wrap):
                result = self.json(
                    "matrix", "costs.npy", "--cells=costs", "--points=cells.txt", "--links",
                    self.write("links.csv", links_text(links)), "--topology", topology, "--wrap",
                    wrap, "--elevation=heights.npy", f"--climb={climb},0")
                np.testing.assert_allclose(
                    np.nan_to_num(np.array(result["costs"], float), nan=math.inf), expected)
                for algorithm in ["astar", "dijkstra", "bidirectional", "sweep", "overlay", "hub"]:
                    finder = gridpath.Pathfinder(COSTS, algorithm, links=links, topology=topology,
                                                 wrap=wrap, elevation=HEIGHTS, climb=(climb, 0))
                    found = finder.costs(np.repeat(CELLS, len(CELLS), 0), CELLS * len(CELLS))
                    np.testing.assert_allclose(found, expected.ravel(), err_msg=algorithm)

    def test_a_result_names_the_links_that_it_takes(self):
        portal = HEAD + "1,0,4,0,0.5\n"
        result = self.solve(portal, "--check")
        self.assertEqual((result["cost"], result["links"], result["path"]),
                         (2.5, [1], [[0, 0], [1, 0], [4, 0], [5, 0]]))
        self.assertEqual(self.solve(portal, "--path=directions")["path"], "1E @4,0 1E")
        field = self.json("field", "open.csv", "--links=links.csv", "--to=5,0",
                          "--write=directions")
        self.assertEqual(field["directions"][0], ["E", "@4:0", "W", "E", "E", None])

    def test_a_file_as_a_spreadsheet_saves_it_gives_the_same_links(self):
        expected = self.solve(HEAD + "1,0,4,0,0.5,1\n4,0,5,0,wall\n")["rules"]
        for text in ["\ufeffX1;Y1;X2;Y2;Cost;Both\r\n1;0;4;0;0,5;TRUE\r\n4;0;5;0;Wall;\r\n;;;\r\n",
                     ",cost,x1,y1,x2,y2\n0,.5,1.0,0,4,0\n1,.5,4,0,1,0\n2,inf,4,0,5,0\n",
                     "# Stairs\nx1 y1 x2 y2 cost both\n1 0 4 0 0.5 yes\n4 0 1 0 0.5\n4 0 5 0 wall"]:
            self.assertEqual(self.solve(text)["rules"], expected, text)

    def test_a_bad_file_names_its_line(self):
        for rows, *causes in [("0,0,1,0,1\n0,0,6,0,1\n", "links.csv:3", "6,0", "outside"),
                              ("-1,0,1,0,1\n", "links.csv:2", "outside"),
                              ("0,0,1,0,-2\n", "links.csv:2", "-2"),
                              ("0,0,1,0,1,1\n\n1,0,0,0,wall\n", "links.csv:4", "on line 2"),
                              ("0,0,0,0,1\n", "links.csv:2", "itself"),
                              ("0,0,1.5,0,1\n", "links.csv:2", "whole"),
                              ("0,0,1,0\n", "links.csv:2", "cost"),
                              ("0,0,1,0,1,2\n", "links.csv:2", "both"),
                              ("0,0,1,0,1,5,1\n", "links.csv:2", "7 fields")]:
            self.assert_refused(["check", "open.csv", "--links",
                                 self.write("links.csv", HEAD + rows)], *causes)
        self.assert_refused(["check", RING, "--links", self.write("links.csv", "0,0,1,0,1\n")],
                            "links.csv:1", "x1,y1,x2,y2,cost")

    def test_what_cannot_take_them_is_refused_by_name(self):
        ends = ["open.csv", "--from=0,0", "--to=1,0"]
        for rule in [["--links", self.write("links.csv", HEAD)], ["--topology", "odd-r"],
                     ["--wrap", "x"]]:
            self.assert_refused(["solve", *ends, *rule, "-a", "jps"], rule[0], "astar")
            self.assert_refused(["solve", *ends, *rule, "--smooth"], rule[0])
            self.assert_refused(["solve", *ends, *rule, "--unit-size=2"], "unit size")
            self.assert_refused(["sight", *ends, *rule], "line of sight")
        self.assert_refused(["solve", *ends, "--topology=odd-r", "--wrap=y"], "even number", "rows")

    def test_generated_links_queries_and_agents_pass_their_checks(self):
        self.gridpath("generate", "map", "--kind=rooms", "--width=48", "--height=48", "-o", "a.map")
        rules = ["--topology=even-q", "--wrap=x"]
        make = ["generate", "links", "a.map", *rules, "--fences=200", "--one-way=200",
                "--portals=4", "-o", "links.csv"]
        self.gridpath(*make)
        self.assertEqual(len(gridpath.load_links(self.folder / "links.csv")), 400 + 200 + 8)
        rules.append("--links=links.csv")
        self.gridpath("generate", "queries", "a.map", *rules, "--count=40", "-o", "a.scen")
        self.gridpath("check", "a.scen", *rules)
        bench = ["bench", "a.scen", *rules, "-a", "auto,hub", "-o", "old.jsonl"]
        self.gridpath(*bench)
        queries = of_type(json_lines((self.folder / "old.jsonl").read_text()), "query")
        self.assertEqual({(query["status"], query["verdict"]) for query in queries},
                         {("found", "ok")})
        self.gridpath("generate", "agents", "a.map", *rules, "--count=30", "-o", "agents.scen")
        self.gridpath("simulate", "agents.scen", "--agents=30", *rules, "--format=mapf",
                      "-o", "m.txt")
        self.gridpath("validate", "agents.scen", "--agents=30", *rules, "--solution=m.txt")
        self.gridpath(*make, "--seed=2")
        self.assertIn("other links", self.gridpath(*bench, "--resume", code=2).stderr)

    def test_a_world_names_its_links_from_its_own_folder(self):
        self.write("level/links.csv", HEAD + "0,0,5,2,0.5\n")
        self.write("level/world.json", json.dumps({
            "map": "../open.csv", "links": "links.csv", "wrap": "x",
            "units": [{"name": "a", "at": [5, 0], "goal": [5, 2]}]}))
        self.assertEqual(self.json("simulate", "level/world.json")["units"][0]["path"],
                         [[5, 0], [0, 0], [5, 2]])

    def test_in_the_world_links_are_in_its_units(self):
        self.write("links.csv", HEAD + "500045,4100675,500915,4100045,7\n")
        result = self.json("solve", ROOT / "maps" / "hills.asc", "--world", "--links=links.csv",
                           "--from=500045,4100675", "--to=500915,4100045")
        self.assertAlmostEqual(result["cost"], 7)

    def test_a_path_leaves_a_wall_only_when_asked(self):
        words = ["solve", self.write("wall.csv", "0,1,1,1,0,0\n"), "--from=2,0", "--to=5,0"]
        self.assertEqual(self.json(*words, code=1)["status"], "start_blocked")
        result = self.json(*words, "--leave-blocked", "--check")
        self.assertEqual((result["cost"], result["blocked_cells"]), (3, 2))
        finder = gridpath.Pathfinder.from_walls([[0, 1, 1, 1, 0, 0]])
        found = finder.find((2, 0), (5, 0), leave_blocked=True)
        self.assertEqual((found.cost, found.blocked_cells), (3, 2))

    def test_poses_and_lines_follow_the_steps_across_edges_and_shifted_rows(self):
        words = ["solve", self.write("open.csv", "0,0,0,0,0,0\n" * 4), "--from", "1,0", "--to"]

        def degrees(*more):
            rows = self.gridpath(*words, *more, "--format", "csv").stdout.split()[1:]
            return [round(math.degrees(float(row.split(",")[2]))) for row in rows]

        def lines(*more):
            output = self.gridpath(*words, *more, "--format", "geojson").stdout
            return json.loads(output)["features"][0]["geometry"]["coordinates"]

        self.assertEqual(degrees("5,0", "--wrap", "x"), [180] * 3)
        self.assertEqual(degrees("2,2", "--topology", "odd-r"), [60] * 3)
        self.assertEqual(lines("5,0", "--wrap", "x"), [[[1, 0], [0, 0]], [[5, 0], [5, 0]]])
        links = self.write("portal.csv", "x1,y1,x2,y2,cost\n2,0,5,2,0\n")
        self.assertEqual(lines("5,3", "--links", links), [[[1, 0], [2, 0]], [[5, 2], [5, 3]]])

    def test_python_gets_the_fences_and_the_topology_of_a_tiled_map(self):
        fence = {"x": 0, "y": 0, "polyline": [{"x": 64, "y": 0}, {"x": 64, "y": 64}]}
        tiled = self.write("a.tmj", json.dumps({
            "orientation": "orthogonal", "width": 5, "height": 5, "tilewidth": 32, "tileheight": 32,
            "layers": [
                {"name": "walls", "type": "tilelayer", "width": 5, "height": 5, "data": [0] * 25},
                {"name": "fences", "type": "objectgroup", "objects": [fence]}]}))
        self.gridpath("convert", tiled, "a.csv", "--thin", "--layer=fences",
                      "--write-links=links.csv")
        grid, rules = gridpath.load_map(self.folder / "a.tmj", thin=True, layer="fences")
        self.assertEqual(rules["links"].tolist(),
                         gridpath.load_links(self.folder / "links.csv").tolist())
        self.assertEqual(gridpath.Pathfinder(grid, moves=4, **rules).find((0, 0), (4, 0)).cost, 8)
        island = ROOT / "maps" / "island.tmx"
        self.assertRaisesRegex(gridpath.Error, "load_map", gridpath.load, island, property="cost")
        self.assertEqual(gridpath.load_map(island, property="cost")[1], {"topology": "odd-r"})

    def test_python_changes_links_while_the_map_is_in_use(self):
        finder = gridpath.Pathfinder(np.ones((1, 300)))
        field = finder.field(to=(299, 0))
        finder.set_link((0, 0), (298, 0), 0, both=True)
        field.mend()
        self.assertEqual((field.costs[0, 0], field.directions[0, 0].tolist()), (1, [298, 0]))
        for copy in [finder, pickle.loads(pickle.dumps(finder))]:
            found = copy.find((1, 0), (299, 0))
            self.assertEqual((found.cost, found.links), (2, [1]))
        finder.remove_link((0, 0), (298, 0))
        finder.set_link((5, 0), (6, 0))
        self.assertEqual(finder.find((0, 0), (299, 0)).status, "no_path")
        self.assertEqual(finder.links.tolist(), [[5, 0, 6, 0, math.inf], [298, 0, 0, 0, 0]])
        for bad in [[(0, 0, 1)], [(0, 0, 300, 0, 1)], [(0, 0, 1.5, 0, 1)], [(0, 0, 1, 0, -1)]]:
            self.assertRaises(gridpath.Error, finder.set_links, bad)

    def test_a_crowd_goes_through_a_door_in_a_thin_wall(self):
        crowd = gridpath.Crowd(np.ones((1, 4)), links=[(1, 0, 2, 0, "wall", True)])
        crowd.add((0, 0), goal=(3, 0))
        for expected in [[[1, 0]], [[3, 0]]]:
            for _ in range(8):
                crowd.step()
            self.assertEqual(crowd.positions.tolist(), expected)
            crowd.remove_link((1, 0), (2, 0))
