"""The Python package, as the build leaves it in build/python."""

import doctest
import heapq
import io
import math
import pickle
import re
import subprocess
import sys
import warnings
from concurrent.futures import ThreadPoolExecutor
from contextlib import chdir, redirect_stdout

import numpy as np
import pandas
from PIL import Image

from testing.harness import BUILD, CAVES, RING, ROOT, CommandTest

sys.path.insert(0, str(BUILD / "python"))
import gridpath  # noqa: E402


def terrain(seed=1, shape=(17, 31)):
    random = np.random.default_rng(seed)
    grid = random.integers(1, 9, shape) * (random.random(shape) > 0.2)
    grid[0, 0] = grid[-1, -1] = 1
    return grid


def costs_from(grid, start):
    """Dijkstra's algorithm with 4 moves."""
    costs = np.full(grid.shape, math.inf)
    queue = [(0, start)] if grid[start[::-1]] else []
    while queue:
        cost, (x, y) = heapq.heappop(queue)
        if cost < costs[y, x]:
            costs[y, x] = cost
            for u, v in [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]:
                if 0 <= u < grid.shape[1] and 0 <= v < grid.shape[0] and grid[v, u]:
                    heapq.heappush(queue, (cost + grid[v, u], (u, v)))
    return costs


def all_cells(grid):
    return np.argwhere(np.ones(grid.shape))[:, ::-1]


class Queries(CommandTest):
    def test_paths_batches_fields_and_matrices_agree_with_a_reference(self):
        for seed, algorithm in enumerate(["auto", "astar", "hub", "dijkstra"]):
            grid = terrain(seed)
            finder = gridpath.Pathfinder(grid, algorithm, moves=4)
            right, goals = costs_from(grid, (0, 0)), all_cells(grid)
            np.testing.assert_array_equal(finder.costs((0, 0), goals), right.ravel())
            np.testing.assert_array_equal(finder.field(from_=(0, 0)).costs, right)
            np.testing.assert_array_equal(finder.matrix([(0, 0)], goals), [right.ravel()])
            for goal, found in zip(goals, finder.find_all((0, 0), goals, threads=3)):
                self.assertEqual(found.cost, right[goal[1], goal[0]])
                self.assertEqual(finder.find((0, 0), goal).cost, found.cost)
                self.assertEqual(grid[found.index][1:].sum() if found else math.inf, found.cost)

    def test_any_type_and_layout_gives_the_same_map(self):
        grid = terrain()
        padded = np.zeros(grid.shape, [("tag", "u1"), ("cost", "f8")])
        padded["cost"] = grid
        forms = [grid.astype(code) for code in [*"bBhHiIlLqQefdg", ">f4", ">i2"]]
        forms += [np.asfortranarray(grid), grid[::-1, ::-1].copy()[::-1, ::-1], grid.tolist(),
                  np.repeat(grid, 2, axis=1)[:, ::2], padded["cost"], pandas.DataFrame(grid),
                  np.where(grid, grid, np.inf), np.ma.masked_invalid(np.where(grid, grid, np.nan))]
        for form in forms:
            np.testing.assert_array_equal(gridpath.Pathfinder(form).grid, grid)
        np.testing.assert_array_equal(gridpath.Pathfinder.from_walls(grid == 0).grid, grid > 0)

    def test_bad_input_names_its_cause(self):
        grid = terrain()
        finder = gridpath.Pathfinder(grid)
        for cause, call in {
            r"shape \(height, width\), not \(3,\)": lambda: gridpath.Pathfinder([1, 1, 1]),
            "one channel": lambda: gridpath.Pathfinder(np.ones((4, 4, 3))),
            "cells a side": lambda: gridpath.Pathfinder(np.broadcast_to(1, (10**6, 10**6))),
            "NaN at x=1, y=0": lambda: gridpath.Pathfinder([[1, math.nan]]),
            "complex": lambda: gridpath.Pathfinder([[1j]]),
            "gridpath.load": lambda: gridpath.Pathfinder("town.map"),
            "cost lies between": lambda: gridpath.Pathfinder([[2e9]]),
            "moves must be one of 4, 8": lambda: gridpath.Pathfinder(grid, moves=6),
            "unknown algorithm": lambda: gridpath.Pathfinder(grid, "best"),
            r"\(row, column\).*try \(30, 16\)": lambda: finder.find((0, 0), (16, 30)),
            r"goals\[1\] \(31, 0\) is out": lambda: finder.costs((0, 0), [(1, 1), (31, 0)]),
            "is outside": lambda: finder.find((2**40, 0), (1, 1)),
            "whole numbers": lambda: finder.find((np.float32(0.5), 0), (1, 1)),
            "one point": lambda: finder.find((0, 0, 0), (1, 1)),
            "2 starts and 3 goals": lambda: finder.costs(np.ones((2, 2)), np.ones((3, 2))),
            "either to or from_": finder.field,
            "not nan": lambda: finder.set_costs([(0, 0)], [math.nan]),
            "cannot open": lambda: gridpath.load(self.folder / "none.map"),
            "no unit 3": lambda: gridpath.Crowd(grid).state(3),
            "unknown keyword 'move'": lambda: gridpath.Crowd(grid, move=4),
        }.items():
            with self.subTest(cause), self.assertRaisesRegex(gridpath.Error, cause):
                call()
        self.assertTrue(issubclass(gridpath.Error, ValueError))

    def test_a_blocked_end_has_a_reason_that_suspects_rows_and_columns(self):
        found = gridpath.Pathfinder([[1, 1], [0, 1]]).find((0, 0), (0, 1))
        self.assertEqual([found.status, found.cost, found.path.shape, bool(found)],
                         ["goal_blocked", math.inf, (0, 2), False])
        self.assertRegex(found.reason, r"0,1.*\(row, column\)")

    def test_the_options_of_a_query(self):
        finder = gridpath.Pathfinder(np.ones((5, 9)))
        self.assertEqual(finder.find((0, 0), (8, 0), via=[(0, 4), (8, 4)]).cost, 16)
        self.assertEqual(finder.find((0, 0), (8, 0), within=2).cost, 6)
        self.assertEqual(finder.find_nearest((0, 0), [(8, 0), (0, 3)]).cost, 3)
        self.assertEqual(finder.find((0, 0), (4, 3), smooth=True).cost, 5)
        wall = [(4, y) for y in range(5)]
        cut = finder.find((0, 0), (8, 0), occupied=wall, partial=True)
        self.assertEqual([cut.status, cut.path[-1].tolist()], ["partial", [3, 0]])
        plane = gridpath.Pathfinder(np.ones((5, 9)), "anyangle").find((0, 0), (4, 3))
        self.assertEqual(plane.path.tolist(), [[0.5, 0.5], [4.5, 3.5]])

    def test_a_disc_passes_a_gap_only_if_it_is_no_wider(self):
        grid = np.ones((5, 7))
        grid[::4, 3] = 0
        self.assertEqual([gridpath.Pathfinder(grid, radius=radius).find((0, 2), (6, 2)).status
                          for radius in [1.5, 1.51]], ["found", "no_path"])

    def test_a_file_with_two_readings_names_the_keyword_that_settles_it(self):
        table = self.write("a.csv", "0,1,2\n3,3,3\n")
        self.assertRaisesRegex(gridpath.Error, "header=True", gridpath.load, table, cells="costs")
        self.assertEqual(gridpath.load(table, cells="costs", header=False).shape, (2, 3))
        picture = self.write("a.pgm", "P2 2 1 255 205 254")
        self.assertRaisesRegex(gridpath.Error, 'unknown="wall"', gridpath.load, picture)
        self.assertEqual(gridpath.load(picture, unknown="wall").tolist(), [[0, 1]])

    def test_a_map_with_a_place_in_the_world(self):
        with self.assertWarnsRegex(gridpath.GridpathWarning, 'unknown="free"') as caught:
            grid, frame = gridpath.load_placed(ROOT / "maps" / "robot.yaml")
        self.assertEqual((caught.filename, grid[0, -1]), (__file__, 0))
        self.assertEqual(frame.cell_at((-3.6, 2.1)).tolist(), [1, 1])
        self.assertEqual(frame.place_of([[1, 1], [0, 19]]).tolist(),
                         [[-3.625, 2.125], [-3.875, -2.375]])
        self.assertEqual(frame.place_of((0.0, 20.0)).tolist(), list(frame.origin))
        self.assertEqual([frame.in_cells(1), *frame.in_world([2, np.inf])], [4, 0.5, np.inf])
        self.assertIsInstance(frame.in_world(3), float)
        self.assertRaisesRegex(gridpath.Error, "outside", frame.cell_at, (9, 0))
        self.assertRaisesRegex(gridpath.Error, "place", gridpath.load_placed,
                               ROOT / "maps/ring.csv")
        farm = gridpath.load(ROOT / "maps/farm.tmx", layer=["ground", "trees"], property="collides")
        self.assertEqual(np.argwhere(farm == 0).tolist(), [[0, 1], [2, 1], [3, 5]])
        yard = gridpath.load(ROOT / "src/testing/tiled/yard.tmx", layer="trees", shapes=True,
                             footprint="cell")
        self.assertEqual(np.argwhere(yard == 0).tolist(), [[1, 3]])

    def test_edits_reach_searches_and_a_mended_field(self):
        grid = terrain()
        finder = gridpath.Pathfinder(grid, moves=4)
        field = finder.field(from_=[(0, 0)])
        self.assertEqual(field.nearest[0, 0], 0)
        before = costs_from(grid, (0, 0))
        finder.fill((3, 2), 4, 5, 0)
        finder.set_cost((1, 0), 7)
        finder.set_costs([(9, 9), (0, 1)], [0, 2])
        grid[2:7, 3:7], grid[0, 1], grid[9, 9], grid[1, 0] = 0, 7, 0, 2
        np.testing.assert_array_equal(field.costs, before)
        self.assertRaisesRegex(gridpath.Error, "call mend", lambda: field.directions)
        field.mend()
        np.testing.assert_array_equal(field.costs, costs_from(grid, (0, 0)))
        self.assertEqual(field.directions[1, 0].tolist(), [0, -1])
        self.assertEqual(field.path((0, 1)).tolist(), [[0, 0], [0, 1]])
        np.testing.assert_array_equal(pickle.loads(pickle.dumps(finder)).grid, grid)

    def test_masks_blocked_sources_and_pickled_answers(self):
        finder = gridpath.Pathfinder(np.ones((200, 200)))
        finder.set_costs({(1, 0)}, np.ma.masked_array([1], [True]))
        with self.assertWarnsRegex(gridpath.GridpathWarning, r"\(1, 0\) is blocked"):
            finder.field([(1, 0), (0, 0)])
        pickled = pickle.dumps(finder.find((0, 0), (2, 0)))
        self.assertEqual([pickle.loads(pickled).cost, len(pickled) < 1000], [4, True])

    def test_daemon_threads_and_signal_handlers_do_no_harm(self):
        script = """
import signal, threading, numpy as np, gridpath
finder = gridpath.Pathfinder(np.full((300, 300), 2), "dijkstra")
cells = np.argwhere(finder.grid)
threading.Thread(target=lambda: [finder.find((0, 0), at) for at in cells], daemon=True).start()
signal.signal(signal.SIGALRM, lambda *_: finder.set_cost((1, 1), 3))
signal.setitimer(signal.ITIMER_REAL, 0.3)
try:
    finder.costs(cells, cells[::-1])
except gridpath.Error as error:
    print(error)
"""
        run = subprocess.run([sys.executable, "-Bc", script], cwd=BUILD / "python", timeout=60,
                             capture_output=True, text=True)
        self.assertEqual([run.returncode, run.stderr], [0, ""])
        self.assertIn("a signal's handler cannot call", run.stdout)

    def test_an_index_is_saved_and_loaded(self):
        index = gridpath.Pathfinder(terrain(), "hub").save_index()
        self.assertTrue(gridpath.Pathfinder(terrain(), "hub", index=index).preparation.cached)
        with self.assertRaises(gridpath.Error) as raised:
            gridpath.Pathfinder(terrain(2), "hub", index=index)
        self.assertEqual(raised.exception.kind, "bad_index")

    def test_threads_search_and_edit_one_pathfinder(self):
        finder = gridpath.Pathfinder(np.full((60, 60), 2), moves=4)

        def work(turn):
            finder.set_cost((30, 30), turn % 2 * 5)
            return finder.find((0, 0), (59, 59)).cost, finder.field(to=(0, 0)).costs[59, 59]

        with ThreadPoolExecutor(4) as pool:
            self.assertEqual(set(pool.map(work, range(300))), {(236, 236)})

    def test_results_are_pictures(self):
        finder = gridpath.Pathfinder(np.ones((8, 8)))
        pictures = [shown._repr_png_() for shown in [
            finder, finder.find((0, 0), (7, 5)), finder.find((0, 0), (7, 1)), finder.field((3, 3))]]
        self.assertEqual(len({Image.open(io.BytesIO(png)).tobytes() for png in pictures}), 4)

    def test_ctrl_c_stops_long_calls_from_another_thread(self):
        """The timer's thread can only run if the call has released the interpreter."""
        for call in ["gridpath.Pathfinder(grid, 'hub')",
                     "gridpath.Pathfinder(grid, 'dijkstra').costs(cells, cells[::-1])",
                     "gridpath.Pathfinder(grid).matrix(cells[:9000])",
                     "gridpath.plan_crowd(np.ones((9, 9)), few, few[::-1], time_limit=500)"]:
            script = f"""
import os, signal, threading, numpy as np, gridpath
signal.signal(signal.SIGINT, signal.default_int_handler)
grid = np.random.default_rng(1).uniform(1, 9, (700, 700))
cells, few = np.argwhere(grid), np.argwhere(grid[:9, :6])
threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
try:
    {call}
except KeyboardInterrupt:
    print(gridpath.Pathfinder([[1, 1]]).costs((0, 0), (1, 0)))
"""
            run = subprocess.run([sys.executable, "-Bc", script], cwd=BUILD / "python", timeout=60,
                                 capture_output=True, text=True)
            self.assertEqual([run.stdout, run.stderr], ["[1.]\n", ""], call)


class Crowds(CommandTest):
    def test_units_are_stepped_to_their_goals(self):
        crowd = gridpath.Crowd([[1, 1, 1, 1, 1], [0, 0, 1, 0, 0]], moves=4)
        east, west = crowd.add((0, 0), (4, 0)), crowd.add((4, 0), (0, 0), period=2)
        while crowd.step(100).busy:
            self.assertEqual(len({tuple(at) for at in crowd.positions}), 2)
        self.assertEqual([crowd.state(east)[:2], crowd.state(west)[:2]],
                         [((4, 0), "arrived"), ((0, 0), "arrived")])
        crowd.chase(west, east)
        crowd.step()
        self.assertEqual(crowd.route(west)[-1].tolist(), [3, 0])
        crowd.remove(east)
        self.assertEqual([crowd.units, crowd.state(west).status], [[west], "idle"])

    def test_kinds_doors_and_pace_survive_a_pickle(self):
        crowd = gridpath.Crowd([[1, 0, 1, 1]], pace="terrain")
        boat = crowd.add((0, 0), (3, 0), kind=crowd.add_kind([[1, 3, 1, 1]]))
        crowd.set_cost((2, 0), 2, kind=1)
        crowd.set_door((3, 0), False)
        crowd.step(time_limit=10)
        copy = pickle.loads(pickle.dumps(crowd))
        self.assertEqual([copy.step().moved for _ in range(6)], [0, 1, 0, 1, 0, 0])
        self.assertEqual(copy.state(boat)[:2], ((2, 0), "waiting"))
        self.assertRaisesRegex(gridpath.Error, "damaged", gridpath.Crowd.restore, crowd.save()[:-1])

    def test_a_crowd_that_was_saved_in_format_1_goes_on(self):
        saved = ROOT / "src" / "testing" / "crowd_format1" / "yard.crowd"
        crowd = gridpath.Crowd.restore(saved.read_bytes())
        self.assertEqual([crowd.units, crowd.positions.tolist()], [[1, 2], [[1, 0], [0, 2]]])
        crowd.set_door((3, 0), True)
        while crowd.step().busy:
            pass
        self.assertEqual([crowd.state(unit)[:2] for unit in crowd.units],
                         [((5, 0), "arrived"), ((5, 2), "arrived")])

    def test_a_wall_can_be_tried_before_it_is_built(self):
        finder = gridpath.Pathfinder([[1, 1, 1, 0, 1], [1, 1, 1, 0, 1]])
        self.assertEqual([finder.connected((0, 0), (x, 0)) for x in [2, 4]], [True, False])
        self.assertEqual([finder.would_block(walls, (0, 0), (2, 0))
                          for walls in [[], [(1, 0)], [(1, 0), (1, 1)]]], [False, False, True])
        self.assertEqual([finder.nearest_free((4, 1)), finder.nearest_free((4, 1), (0, 0))],
                         [(4, 1), (2, 1)])

    def test_one_plan_for_all(self):
        ends = [(0, 0), (4, 0)]
        plan = gridpath.plan_crowd([[1, 1, 1, 1, 1], [0, 0, 1, 0, 0]], ends, ends[::-1])
        self.assertEqual([plan.status, plan.sum_of_costs, plan.lower_bound], ["found", 11, 8])
        self.assertEqual(gridpath.plan_crowd([[1] * 5], ends, ends[::-1]).status, "no_path")

    def test_a_plan_is_shown_in_one_line(self):
        starts = [(0, row) for row in range(40)]
        plan = gridpath.plan_crowd(np.ones((40, 50)), starts, np.add(starts, (49, 0)))
        self.assertEqual(repr(plan), "<CrowdPlan found for 40 units, sum of costs 1960, "
                                     "lower bound 1960, makespan 49>")


class Files(CommandTest):
    def test_a_map_is_loaded_with_its_options(self):
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", gridpath.GridpathWarning)
            self.assertEqual(gridpath.load(RING).shape, (5, 5))
            table = self.write("table.csv", "0,1\n1,1\n")
            self.assertEqual(gridpath.load(table, cells="costs").tolist(), [[0, 1], [1, 1]])
            self.assertEqual(gridpath.load(table, cells="walls").tolist(), [[1, 0], [0, 0]])

    def test_bench_and_stored_results_are_records_for_pandas(self):
        table = pandas.DataFrame(gridpath.bench([CAVES], ["astar", "jps"], every=20))
        self.assertEqual([set(table.algorithm), set(table.verdict)], [{"astar", "jps"}, {"ok"}])
        for name in ["run.jsonl", "run.json", "run.csv"]:
            self.gridpath("bench", CAVES, "-a", "astar,jps", "--every", 20, "-o", name)
            stored = pandas.DataFrame(gridpath.read_results(self.folder / name))
            columns = ["id", "algorithm", "cost", "expanded", "sx", "status"]
            pandas.testing.assert_frame_equal(stored[columns], table[columns])
        self.assertEqual(len(gridpath.read_results(self.folder / "run.json", kind="prepare")), 2)
        self.assertTrue(gridpath.read_results(ROOT / "src/testing/format1/results.json"))
        with self.assertRaisesRegex(gridpath.Error, "unknown algorithm"):
            gridpath.bench(CAVES, "best")

    def test_a_run_that_was_cut_short_is_read_with_a_warning(self):
        whole = self.gridpath("bench", CAVES, "--every", 20, "--format", "jsonl").stdout
        with self.assertWarnsRegex(gridpath.GridpathWarning, "cut short"):
            self.assertTrue(gridpath.read_results(self.write("cut.jsonl", whole[:-900])))

    def test_the_examples_of_the_docs_run(self):
        self.assertEqual(doctest.testmod(gridpath)[:2], (0, 2))
        for page in ["README.md", "docs/python.md", "docs/slopes.md"]:
            blocks = re.findall(r"^```python\n(.*?)^```", (ROOT / page).read_text(), re.M | re.S)
            with chdir(ROOT), redirect_stdout(io.StringIO()) as printed, warnings.catch_warnings():
                warnings.simplefilter("ignore", gridpath.GridpathWarning)
                exec("\n".join(blocks), {})
            self.assertTrue(printed.getvalue(), page)
