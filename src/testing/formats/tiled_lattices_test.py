"""Tests Tiled's hexagonal and staggered maps, and its polylines as fences."""

import itertools
import json
import math

from testing.harness import ROOT, CommandTest

SIDE, TILE = 5, 32
CELLS = [(x, y) for y in range(SIDE) for x in range(SIDE)]


def tiled_map(objects=(), **fields):
    return json.dumps({
        "orientation": "orthogonal", "width": SIDE, "height": SIDE, "tilewidth": TILE,
        "tileheight": TILE, "layers": [
            {"name": "walls", "type": "tilelayer", "width": SIDE, "height": SIDE,
             "data": [0] * len(CELLS)},
            {"name": "fences", "type": "objectgroup", "objects": list(objects)}]} | fields)


def polyline(*points):
    return {"x": 0, "y": 0, "polyline": [{"x": x, "y": y} for x, y in points]}


def pixel_of(cell, orientation, staggeraxis, staggerindex):
    """Returns the pixel on which Tiled draws a cell's centre."""
    along, across = cell if staggeraxis == "y" else cell[::-1]
    pixel = ((along + 0.5 + 0.5 * (across % 2 == (staggerindex == "odd"))) * TILE,
             (across * (0.75 if orientation == "hexagonal" else 0.5) + 0.5) * TILE)
    return pixel if staggeraxis == "y" else pixel[::-1]


LATTICES = [dict(zip(["orientation", "staggeraxis", "staggerindex"], choice)) for choice in
            itertools.product(["hexagonal", "staggered"], "xy", ["odd", "even"])]


class TiledLattices(CommandTest):
    def costs_from(self, cell, text, *words):
        result = self.json("field", self.write("a.tmj", text), "--from=%d,%d" % cell, *words)
        return {(x, y): result["costs"][y][x] for x, y in CELLS}

    def test_a_cells_neighbours_are_those_that_tiled_draws_beside_it(self):
        for lattice, start in itertools.product(LATTICES, [(2, 2), (1, 3)]):
            costs = self.costs_from(start, tiled_map(hexsidelength=16, **lattice), "--moves=4")
            nearest = sorted(CELLS, key=lambda cell: math.dist(pixel_of(cell, **lattice),
                                                               pixel_of(start, **lattice)))
            count = 6 if lattice["orientation"] == "hexagonal" else 4
            self.assertEqual({cell for cell in CELLS if costs[cell] == 1},
                             set(nearest[1:count + 1]), lattice)

    def test_a_shape_blocks_the_cells_that_it_reaches_into(self):
        for lattice, cell in itertools.product(LATTICES, [(2, 2), (3, 1)]):
            x, y = pixel_of(cell, **lattice)
            text = tiled_map([{"x": x - 7, "y": y - 7, "width": 14, "height": 14}],
                             hexsidelength=16, **lattice)
            costs = self.costs_from((0, 4), text, "--layer=fences", "--corners=allow")
            self.assertEqual([each for each in CELLS if costs[each] is None], [cell], lattice)

    def test_no_step_crosses_a_line(self):
        lines = [[(70, -99), (70, 999)], [(-99, 52), (999, 52)], [(-60, -70), (900, 800)],
                 [(64, -99), (64, 64), (96, 64), (96, 999)]]
        for lattice, line, thin in itertools.product([{}, *LATTICES], lines, [[], ["--thin"]]):
            text = tiled_map([polyline(*line)], hexsidelength=16, **lattice)
            start, goal = ((0, 4), (4, 0))
            costs = self.costs_from(start, text, "--layer=fences", "--corners=allow", *thin)
            self.assertIsNone(costs[goal], (lattice, line, thin))
            if thin:
                report = self.json("check", "a.tmj", "--thin")["files"][0]
                self.assertEqual(report["free_cells"], len(CELLS))

    def test_a_thin_fence_is_a_pair_of_links(self):
        text = tiled_map([polyline((64, 0), (64, 64))])
        self.assertEqual(self.costs_from((0, 0), text, "--thin", "--moves=4")[4, 0], 8)
        self.assert_refused(["convert", "a.tmj", "a.csv", "--thin"], "--write-links")
        self.gridpath("convert", "a.tmj", "a.csv", "--thin", "--write-links=links.csv")
        self.assertEqual(self.json("solve", "a.csv", "--links=links.csv", "--moves=4", "--from=0,0",
                                   "--to=4,0")["cost"], 8)

    def test_the_maps_own_topology_is_never_dropped(self):
        island = ROOT / "maps" / "island.tmx"
        self.assert_refused(["check", island, "--property=cost", "--topology=square"], "odd-r")
        scenario = self.write("a.scen", f"version 1\n0 {island} 14 10 3 1 12 5 0\n")
        self.assertEqual(self.records(scenario, "--property=cost")[0]["rules"]["topology"], "odd-r")
