"""Tests lifelong runs, and other solvers' solutions as records."""

import json

from testing.harness import ROOT, CommandTest, json_lines, of_type

WIDTH = 12
ROWS = ["............", ".@@@.@@.@@@.", "............", ".@@@.@@.@@@.", "............"]
FREE = [y * WIDTH + x for y, row in enumerate(ROWS) for x, cell in enumerate(row) if cell == "."]
STARTS = FREE[::4]
# Many tasks share a cell, some have two cells, and one repeats the cell before it.
TASKS = [[FREE[7 * number % 19]] + [FREE[-number]] * (number % 5 == 4) for number in range(31)]
TASKS[len(STARTS)] = TASKS[0]


def count_tasks(paths, is_greedy=False):
    """Counts each agent's tasks from its cells, as the League's own simulator does."""
    team = len(paths)
    left = [list(TASKS[agent]) for agent in range(team)]
    done = [0] * team
    for tick in range(1, len(paths[0])):
        for agent, path in enumerate(paths):
            if path[tick][1] * WIDTH + path[tick][0] == left[agent][0]:
                del left[agent][0]
            if not left[agent]:
                number = team + sum(done) if is_greedy else (done[agent] + 1) * team + agent
                left[agent] = list(TASKS[number % len(TASKS)])
                done[agent] += 1
    return done


class Lifelong(CommandTest):
    def instance(self, strategy="roundrobin", tasks=TASKS):
        self.write("w.map", "type octile\nheight 5\nwidth 12\nmap\n" + "\n".join(ROWS) + "\n")
        self.write("w.agents", "".join(f"{cell}\n" for cell in [len(STARTS), *STARTS]))
        self.write("w.tasks", f"{len(tasks)}\n" + "".join(
            ",".join(map(str, task)) + "\n" for task in tasks))
        return self.write("w.json", json.dumps({
            "mapFile": "w.map", "agentFile": "w.agents", "taskFile": "w.tasks",
            "teamSize": len(STARTS), "taskAssignmentStrategy": strategy}))

    def test_the_tasks_done_are_those_that_the_paths_show(self):
        for strategy, planner in [("roundrobin", "traffic"), ("greedy", "traffic"),
                                  ("roundrobin", "reserve"), ("roundrobin", "repair")]:
            run = self.json("simulate", self.instance(strategy), "--lifelong", "--ticks", 200,
                            "--planner", planner)
            done = count_tasks([unit["path"] for unit in run["units"]], strategy == "greedy")
            self.assertEqual([unit["tasks_done"] for unit in run["units"]], done)
            self.assertGreater(min(done), 0)
            self.assertEqual([run[key] for key in ["ticks", "tasks_done", "throughput", "fault"]],
                             [200, sum(done), sum(done) / 200, None])
            self.assertLessEqual(run["mean_tick_ns"], run["worst_tick_ns"])

    def test_guidance_gets_more_done_in_a_crowded_warehouse(self):
        self.write("big.csv", "".join(",".join(
            "1" if y % 2 == 1 and x % 4 != 0 else "0" for x in range(41)) + "\n"
            for y in range(21)))
        self.gridpath("generate", "agents", "big.csv", "--count", 200, "-o", "big.scen")
        guided, plain = self.json("mapf", "big.scen", "--agents", 200, "--lifelong", "--ticks", 200,
                                  "--planner", "traffic,reserve")["instances"]
        self.assertGreater(guided["throughput"], 1.3 * plain["throughput"])

    def test_a_task_on_a_wall_is_named(self):
        run = self.json("simulate", self.instance(tasks=[[WIDTH + 1]] + TASKS[1:]), "--lifelong",
                        "--ticks", 20, code=1)
        self.assertEqual(run["units"][0]["reason"], "its goal 1,1 is a wall")

    def test_a_few_agents_in_dead_ends_do_not_wait_as_in_a_long_queue(self):
        self.write("comb.csv", "0,0,0,0,0,0,0,0,0\n" + "0,1,0,1,0,1,0,1,0\n" * 4)
        self.gridpath("generate", "agents", "comb.csv", "--count", 8, "-o", "comb.scen")
        guided, plain = self.json("mapf", "comb.scen", "--agents", 8, "--lifelong", "--ticks", 2000,
                                  "--planner", "traffic,reserve")["instances"]
        self.assertGreater(guided["throughput"], 0.8 * plain["throughput"])

    def test_runs_with_other_tasks_are_not_mixed_in_silence(self):
        for seed in [1, 2]:
            self.gridpath("mapf", ROOT / "scenarios" / "rooms.scen", "--agents", seed, "--lifelong",
                          "--ticks", 5, "--seed", seed, "-o", f"{seed}.jsonl")
        self.assertIn("the seeds of the tasks differ: --seed=1; --seed=2",
                      self.gridpath("report", "1.jsonl", "2.jsonl").stderr)

    def test_what_has_no_meaning_is_refused(self):
        self.assert_refused(["simulate", self.instance("auction"), "--lifelong"], "roundrobin")
        self.assert_refused(["simulate", self.instance(), "--lifelong", "--time-limit", 1],
                            "--ticks")
        self.assert_refused(["simulate", ROOT / "scenarios" / "town.json", "--lifelong"],
                            "no tasks")

    def test_a_scenario_gets_its_later_goals_from_the_seed(self):
        words = [ROOT / "scenarios" / "rooms.scen", "--agents", 5, "--lifelong", "--seed", 4]
        self.gridpath("simulate", *words, "--format", "mapf", "-o", "moves.txt")
        done = self.json("simulate", *words)["tasks_done"]
        self.assertGreater(done, 10)
        self.assertEqual(self.json("validate", *words, "--solution", "moves.txt")["tasks_done"],
                         done)
        self.assertEqual(
            self.json("validate", *words[:-1], 5, "--solution", "moves.txt")["tasks_done"], 5)

    def test_the_gate_fails_on_fewer_tasks(self):
        self.gridpath("mapf", self.instance(), "--lifelong", "--ticks", 100, "-o", "old.jsonl")
        records = json_lines((self.folder / "old.jsonl").read_text())
        self.assertIn(f"{records[1]['throughput']:.3f}",
                      self.gridpath("report", "old.jsonl").stdout)
        records[1]["tasks_done"] = int(records[1]["tasks_done"] * 0.95)
        self.write("new.jsonl", "".join(json.dumps(record) + "\n" for record in records))
        self.assertIn("fewer tasks",
                      self.gridpath("compare", "old.jsonl", "new.jsonl", code=1).stdout)
        self.gridpath("compare", "old.jsonl", "new.jsonl", "--max-cost", "10%")
        self.gridpath("compare", "new.jsonl", "old.jsonl")
        self.gridpath("compare", "new.jsonl", "old.jsonl", "--exact", code=1)

    def test_another_solver_stands_in_the_same_table(self):
        words = [ROOT / "scenarios" / "rooms.scen", "--agents", 5]
        moves = self.gridpath("simulate", *words, "--format", "mapf").stdout
        self.gridpath("mapf", *words, "-o", "ours.jsonl")
        for name, text, code in [
                ("timed", "comp_time=12.5\ncomp_time_initial_solution=2\nsolution=\n" + moves, 0),
                ("untimed", moves, 0), ("failed", "solved=0\ncomp_time=60000\n", 0),
                ("cut", moves[:moves.index("9:")], 1)]:
            self.gridpath("validate", *words, "--solution", self.write("moves.txt", text),
                          "--name", name, "-o", f"{name}.jsonl", code=code)
        record, = of_type(json_lines((self.folder / "timed.jsonl").read_text()), "instance")
        self.assertEqual([record["time_ns"], record["first_solution_ns"]], [12_500_000, 2_000_000])
        rows = {row["planner"]: row for row in self.json(
            "report", "ours.jsonl", "timed.jsonl", "untimed.jsonl", "failed.jsonl",
            "cut.jsonl")["rows"]}
        self.assertEqual({name: (row["solved"], row["wrong"]) for name, row in rows.items()},
                         {"reserve": (1, 0), "timed": (1, 0), "untimed": (1, 0), "failed": (0, 0),
                          "cut": (0, 1)})
        self.assertEqual(rows["untimed"]["cost_ratio_mean"], rows["reserve"]["cost_ratio_mean"])
        self.assertIsNone(rows["untimed"]["time_median_ns"])


class Worlds(CommandTest):
    def play(self, row, code=0, **keys):
        self.write("m.csv", row + "\n")
        world = {"map": "m.csv", "cells": "costs",
                 "units": [{"name": "a", "at": [0, 0], "goal": [4, 0]}], **keys}
        return self.json("simulate", self.write("w.json", json.dumps(world)), code=code)

    def test_mud_is_slow_at_the_pace_of_the_terrain(self):
        run = self.play("1,1,5,1.5,1.5", pace="terrain")
        self.assertEqual([x for x, _ in run["units"][0]["path"]], [0, 1, 1, 1, 1, 1, 2, 2, 3, 4])
        self.assertEqual([run["sum_of_costs"], run["lower_bound"]], [9, 9])

    def test_a_unit_waits_at_a_door_but_comes_as_near_as_it_can_at_a_wall(self):
        rows = "1,1,1,0,1\n1,0,1,0,1\n1,1,1,1,1"
        for key, end in [("close", [2, 2]), ("build", [2, 0])]:
            run = self.play(rows, code=1, events=[{"tick": 0, key: [[3, 2]]}])
            self.assertEqual(run["units"][0]["path"][-1], end)
