"""Tests the installed package in Node, and holds its answers to those of the native build."""

import base64
import gzip
import json
import math
import re
import sys

import numpy as np

from apps.js.tests.project import TOOLS, examples_in, project, run
from testing.harness import BUILD, ROOT, CommandTest

sys.path.insert(0, str(BUILD / "python"))
import gridpath  # noqa: E402

RANDOM = np.random.default_rng(5)
PLAIN_ONLY = ["bfs", "jps-plus", "anyangle", "theta", "crash", "midpoint"]
ANY_COSTS = ["auto", "astar", "astar:landmarks=4", "dijkstra", "bidirectional", "jps", "sweep",
             "overlay", "hpa", "greedy"]
SLOW_TO_BUILD = {"caves.map": ["hub"], "maze.map": ["hub", "anyangle-hub"], "random.map": ["hub"],
                 "rooms.map": ["hub", "anyangle-hub"], "town.map": ["hub", "anyangle-hub", "cpd"],
                 "terrain.csv": []}


def in_camel_case(keywords):
    return {re.sub(r"_(\w)", lambda found: found[1].upper(), name): value
            for name, value in keywords.items()}


def as_json(value):
    if isinstance(value, bytes):
        return {"bytes": base64.b64encode(value).decode()}
    return value.tolist()


def finite(number):
    return number if math.isfinite(number) else None


def queries_of(name):
    rows = [line.split() for line in (ROOT / "scenarios" / name).read_text().splitlines()[1:]]
    return [(list(map(int, row[4:6])), list(map(int, row[6:8]))) for row in rows]


class Twins:
    """Makes each call in the native package, and lists it with its result for replay.js."""

    def __init__(self):
        self.maps, self.calls, self.expected = {}, [], []

    def note(self, call, expected=None):
        self.calls.append(call)
        self.expected.append(expected)

    def make(self, kind, grid, **keywords):
        self.maps[str(id(grid))] = grid
        self.made = getattr(gridpath, kind)(grid, **keywords)
        self.note([kind, str(id(grid)), in_camel_case(keywords)])
        return self.made

    def find(self, start, goals, **keywords):
        found = self.made.find_nearest(start, goals, **keywords)
        call = ["find", start, goals[0]] if len(goals) == 1 else ["findNearest", start, goals]
        self.note([*call, in_camel_case(keywords)], {
            "status": found.status, "cost": finite(found.cost), "expanded": found.expanded,
            "path": found.path.tolist(), "links": found.links})

    def note_field(self, field, *options):
        self.note(["field", *options], [[finite(cost) for cost in field.costs.ravel()],
                                        field.directions.ravel().tolist(),
                                        field.nearest.ravel().tolist()])

    def step(self, ticks):
        for _ in range(ticks):
            self.note(["step", {"budget": 3000}], self.made.step(3000)._asdict())
            self.note(["positions"], self.made.positions.tolist())

    def check(self, test):
        """Returns the results in JavaScript."""
        file = test.write("calls.json", json.dumps({"maps": self.maps, "calls": self.calls},
                                                   default=as_json))
        results = json.loads(run("node", "replay.js", file))
        made = None
        for call, expected, result in zip(self.calls, self.expected, results, strict=True):
            made = call if call[0] in ("Pathfinder", "Crowd") else made
            if isinstance(expected, dict):
                result = {key: result[key] for key in expected}
            if expected is not None and result != expected:
                test.fail(f"{made!s:.300} {call}:\n{result!s:.500}\nis not\n{expected!s:.500}")
        return results


class Package(CommandTest):
    def test_the_calls(self):
        self.assertIn("fail 0", run("node", "--expose-gc", "calls.test.js"))

    def test_the_examples_run_and_fit_the_types(self):
        *manual, phaser = examples_in("docs/javascript.md")
        self.assertEqual(phaser, (ROOT / "src/example/phaser_game.js").read_text())
        (readme,) = examples_in("README.md")
        self.assertEqual(examples_in("src/apps/js/package/README.md"), [readme])
        (project() / "readme.js").write_text(readme)
        (project() / "manual.js").write_text("".join(manual))
        self.assertRegex(run("node", "readme.js"), r"^found 4 \[")
        run("node", "manual.js")
        (project() / "wrong.ts").write_text("""import {type Found, load} from "gridpath";
            const {Pathfinder} = await load();
            const found: Found = new Pathfinder([[1]]).find([0, 0], [0, 0]);
            const options = {moves: 4, clearance: [3, 10], onProgress: () => 1} as const;
            new Blob([new Pathfinder([[1]], options).saveIndex()]);
            // @ts-expect-error
            new Pathfinder([[found.cost]], {moves: 6});""")
        run(TOOLS / ".bin" / "tsc", "--noEmit", "--strict", "--allowJs", "--checkJs",
            "--skipLibCheck", "--module", "nodenext", "--target", "es2022", "readme.js",
            "manual.js", "phaser_game.js", "wrong.ts")

    def test_the_types_name_every_rule(self):
        types = (project() / "node_modules/gridpath/types/rules.d.ts").read_text()
        names = re.findall(r"^    (\w+)\?:", types, re.M)
        self.assertEqual(names, list(in_camel_case(gridpath._rules.RULES)))

    def test_it_is_small(self):
        script = (project() / "node_modules/gridpath/gridpath.js").read_bytes()
        self.assertLess(len(gzip.compress(script)), 400_000)

    def test_paths_and_counts_on_the_bundled_scenarios_are_the_native_ones(self):
        twins = Twins()
        for name in SLOW_TO_BUILD:
            grid = gridpath.load(ROOT / "maps" / name)
            queries = queries_of(name.split(".")[0] + ".scen")
            algorithms = ANY_COSTS + PLAIN_ONLY * name.endswith(".map")
            for algorithm in algorithms + SLOW_TO_BUILD[name]:
                twins.make("Pathfinder", grid, algorithm=algorithm)
                for start, goal in queries[::len(queries) // 8]:
                    twins.find(start, [goal])
        twins.check(self)

    def test_so_are_they_under_other_rules_and_through_edits(self):
        twins = Twins()
        for number in range(40):
            grid = RANDOM.choice([0, 1, 1, 1, 1, 2.5, 7], (20, 36))
            cells = RANDOM.permutation(np.argwhere(grid)[:, ::-1]).tolist()
            rules = [{"moves": 4, "step_cost": "mean"}, {"corners": "allow", "aspect": 0.7},
                     {"topology": "odd-r", "wrap": "x"}, {"clearance": [2, 3], "unit_size": 2},
                     {"links": [[*cells[10], *cells[11], 0.5, True]]},
                     {"elevation": RANDOM.uniform(0, 1, grid.shape), "walk": "tobler",
                      "max_slope": 0.8}, {"latitudes": [60, 50]}][number % 7]
            algorithm = ["astar", "overlay", "hub", "sweep", "auto"][number % 5]
            finder = twins.make("Pathfinder", grid, algorithm=algorithm, **rules)
            twins.find(cells[0], [cells[1]])
            twins.note(["matrix", cells[:3]], [list(map(finite, row))
                                               for row in finder.matrix(cells[:3])])
            twins.note(["connected", *cells[:2]], finder.connected(*cells[:2]))
            sources = [cell for cell in cells[2:20] if finder.connected(cell, cell)][:2]
            field = finder.field(to=sources)
            twins.note_field(field, {"to": sources})
            if algorithm != "hub":
                finder.set_costs(cells[20:60], 0)
                twins.note(["setCosts", cells[20:60], 0])
                if "links" in rules:
                    finder.set_link(cells[0], cells[4], 0)
                    twins.note(["setLink", cells[0], cells[4], 0])
                twins.find(cells[0], cells[4:7], within=1, occupied=cells[7:9])
                twins.find(cells[0], [cells[20]], partial=True)
                field.mend()
                twins.note_field(field)
        twins.check(self)

    def test_crowds_are_the_native_ones_through_saving_and_restoring(self):
        twins = Twins()
        for name, planner in [("town.map", "reserve"), ("rooms.map", "traffic"),
                              ("town.map", "repair"), ("town.map", "dstar"),
                              ("terrain.csv", "reserve")]:
            crowd = twins.make("Crowd", gridpath.load(ROOT / "maps" / name), planner=planner)
            journeys = {tuple(start): goal
                        for start, goal in queries_of(name.split(".")[0] + ".scen")[:30]}
            for start, goal in journeys.items():
                twins.note(["add", start, {"goal": goal}], crowd.add(start, goal))
            twins.step(30)
            crowd.chase(0, 1)
            twins.note(["chase", 0, 1])
            twins.step(10)
            twins.note(["restore"])
            twins.step(30)
            twins.note(["restore", crowd.save()])
            twins.note(["positions"], crowd.positions.tolist())
        twins.check(self)

    def test_an_index_moves_between_the_native_build_and_this_one(self):
        twins = Twins()
        grid = gridpath.load(ROOT / "maps" / "town.map")
        choices = [{"algorithm": name} for name in ["hub", "jps-plus", "overlay", "cpd",
                                                    "anyangle-hub"]]
        choices.append({"algorithm": "hub", "moves": 4})
        (start, goal), *_ = queries_of("town.scen")
        for choice in choices:
            index = twins.make("Pathfinder", grid, **choice).save_index()
            twins.note(["saveIndex"])
            twins.make("Pathfinder", grid, index=index, **choice)
            twins.find(start, [goal])
        for choice, saved in zip(choices, twins.check(self)[1::4], strict=True):
            finder = gridpath.Pathfinder(grid, index=base64.b64decode(saved), **choice)
            self.assertEqual(finder.find(start, goal).cost,
                             gridpath.Pathfinder(grid, **choice).find(start, goal).cost)
