import json
import os
import signal
import time
import unittest
from pathlib import Path

from testing.harness import RING, SCENARIOS, CommandTest

PAIR = [{"name": "a", "at": [0, 0], "goal": [4, 4]}, {"name": "b", "at": [4, 0]}]


class SimulateTest(CommandTest):
    def world(self, units=PAIR, **keys):
        self.write("worlds/ring.csv", RING.read_text())
        text = json.dumps({"schema": 1, "map": "ring.csv", "units": units} | keys, indent=1)
        return self.write("worlds/world.json", text)

    def test_the_result_has_each_unit_at_each_tick(self):
        result = self.json("simulate", self.world())
        self.assertEqual([result[key] for key in ["ticks", "sum_of_costs", "lower_bound"]],
                         [8, 8, 8])
        walker, idler = result["units"]
        self.assertEqual([walker["status"], walker["path"][4], walker["waits"], walker["replans"]],
                         ["arrived", [0, 4], 0, 0])
        self.assertEqual([idler["status"], idler["path"]], ["idle", [[4, 0]] * 9])

    def test_the_bundled_worlds_end_well_and_the_same_each_time(self):
        for name in ["town", "corridor", "doors"]:
            runs = [self.json("simulate", SCENARIOS / f"{name}.json") for _ in range(2)]
            self.assertEqual(runs[0]["units"], runs[1]["units"])

    def test_two_units_that_go_round_each_other_do_not_circle_for_ever(self):
        for seed in [1, 3, 38]:
            self.gridpath("generate", "map", "--kind", "rooms", "--width", 64, "--height", 64,
                          "--seed", seed, "-o", "rooms.map")
            self.gridpath("generate", "agents", "rooms.map", "--count", 30, "-o", "rooms.scen")
            result = self.json("simulate", "rooms.scen", "--agents", 30, "--planner", "dstar")
            self.assertEqual({unit["status"] for unit in result["units"]}, {"arrived"})

    def test_units_have_a_priority_and_a_period_and_may_gather(self):
        units = [{"name": "a", "at": [0, 0], "goal": [4, 0], "gather": True, "period": 3},
                 {"name": "b", "at": [0, 4], "goal": [4, 0], "gather": True, "priority": -2}]
        slow, quick = self.json("simulate", self.world(units))["units"]
        self.assertEqual([slow["status"], quick["status"]], ["arrived", "arrived"])
        self.assertEqual(slow["path"][:4], [[0, 0], [0, 0], [0, 0], [1, 0]])
        for key, value in [("gather", "yes"), ("period", 0), ("priority", 1.5)]:
            world = self.world([units[0] | {key: value}])
            self.assertIn(f"units[0].{key}", self.gridpath("simulate", world, code=2).stderr)

    def test_a_flag_overrides_a_key_of_the_file(self):
        world = self.world(ticks=3, budget=2, planner="dstar", moves=4, unit_size=1)
        cut = self.json("simulate", world, code=1)
        self.assertEqual([cut["ticks"], cut["max_tick_expanded"], cut["units"][0]["status"]],
                         [3, 2, "timed_out"])
        whole = self.json("simulate", world, "--ticks", 99, "--planner", "repair")
        self.assertEqual([whole["planner"], whole["rules"]["moves"]], ["repair", 4])

    def test_a_stuck_unit_gets_its_reason_and_exit_1(self):
        world = self.world([{"name": "a", "at": [0, 0], "goal": [2, 2]}])
        self.assertIn("a: walls leave no way to its goal 2,2",
                      self.gridpath("simulate", world, code=1).stdout)

    def test_agents_of_a_scenario_move_straight_and_print_as_mapf_lines(self):
        self.write("open.csv", "0,0\n0,0\n")
        rows = ["0 0 1 0", "1 1 0 1", "1 0 0 0"]
        self.write("x.scen", "version 1\n" + "".join(f"0 open.csv 2 2 {row} 1\n" for row in rows))
        words = ["simulate", "x.scen", "--agents", 2]
        self.assertEqual(self.gridpath(*words, "--format", "mapf").stdout,
                         "0:(0,0),(1,1),\n1:(1,0),(0,1),\n")
        self.assertEqual(self.json(*words)["rules"]["moves"], 4)
        self.assertEqual(self.json(*words, "--moves", 8)["rules"]["moves"], 8)
        self.assert_refused(["simulate", "x.scen", "--agents", 4], "only 3 rows")
        self.assert_refused(["simulate", "x.scen"], "--agents")

    def test_mapf_warns_of_a_move_that_needs_an_opened_door(self):
        self.write("worlds/gate.csv", "0,1\n0,0\n")
        for x, y in [(1, 0), (1, 1)]:  # These moves enter the door and pass its corner.
            world = self.world([{"name": "a", "at": [0, 0], "goal": [x, y]}], map="gate.csv",
                               events=[{"tick": 0, "open": [[1, 0]]}])
            self.assertRegex(self.gridpath("simulate", world, "--format", "mapf").stderr,
                             f"warning: .*gate.csv .*at tick 0, 'a' steps from 0,0 to {x},{y}")
            self.assertEqual(self.gridpath("simulate", world).stderr, "")
        unused = self.world(events=[{"tick": 0, "open": [[2, 2]], "close": [[3, 0]]}])
        self.assertEqual(self.gridpath("simulate", unused, "--format", "mapf").stderr, "")

    def test_a_bad_world_is_refused_with_its_entry(self):
        a = {"name": "a", "at": [0, 0]}
        cases = [
            ({"units": [a | {"chase": "z"}]}, "world.json:11: units[0].chase", "'z'"),
            ({"units": [a, a | {"name": "b"}]}, "'a' and 'b' both stand on 0,0"),
            ({"units": [a, a]}, "two units are named 'a'"),
            ({"units": [a | {"goal": [5, 0]}]}, "unit 'a'", "5,0 is outside"),
            ({"units": [a | {"at": [1, 1]}]}, "unit 'a'", "wall"),
            ({"units": [a | {"size": 2}]}, "unit 'a'", "no room"),
            ({"units": [a | {"gaol": [1, 0]}]}, "units[0]", "'gaol'", "goal"),
            ({"units": [a | {"at": [0.5, 0]}]}, "units[0].at[0]", "whole number"),
            ({"units": [a | {"within": 3}]}, "units[0].within", "chase"),
            ({"units": []}, "units: there are none"),
            ({"events": [{"tick": 1, "unit": "z", "goal": [0, 0]}]}, "events[0].unit", "'z'"),
            ({"events": [{"tick": 1, "close": [[0, 9]]}]}, "events[0].close", "0,9"),
            ({"events": [{"tick": 1, "close": [0, 1]}]}, "events[0].close[0]", "[3, 4]"),
            ({"events": [{"tick": 1, "every": 0, "open": []}]}, "events[0].every"),
            ({"events": [{"open": []}]}, "events[0]", "'tick' is missing"),
            ({"evnets": []}, "'evnets'", "events"),
            ({"output": "x.txt"}, "unknown key 'output'"),
            ({"moves": 6}, "moves: expected 4|8"),
            ({"schema": 2}, "schema 1"),
        ]
        for keys, *causes in cases:
            with self.subTest(keys):
                self.assert_refused(["simulate", self.world(**keys)], *causes)
        twice = self.write("twice.json", '{"map": "a.csv",\n"map": "b.csv"}')
        self.assert_refused(["simulate", twice], "twice.json:2", "twice")

    def test_a_planner_that_cannot_serve_is_refused(self):
        words = ["simulate", self.world(), "--planner"]
        self.assert_refused([*words, "magic"], "reserve", "dstar")
        self.assert_refused([*words, "repair:algorithm=hub"], "hub does not support", "astar")
        self.assert_refused([*words, "repair:algorithm=field", "--budget", 9], "--budget")
        self.assert_refused([*words, "repair:algorithm=theta"], "cell to cell")


def seconds_of_work(process):
    user_ticks = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()[11]
    return int(user_ticks) / os.sysconf("SC_CLK_TCK")


@unittest.skipUnless(Path("/proc/self/stat").exists(), "needs /proc to see that a run is under way")
class InterruptTest(CommandTest):
    def interrupt(self, *options):
        """Swinging doors make the ticks slow, and a late event keeps the run going."""
        self.write("open.csv", ("0," * 19 + "0\n") * 20)
        doors = [[x, y] for x in range(20) for y in range(10, 20)]
        world = self.write("world.json", json.dumps({
            "map": "open.csv", "ticks": 10**7,
            "units": [{"name": "a", "at": [0, 0], "goal": [3, 0]},
                      {"name": "b", "at": [0, 5], "goal": [0, 15]}],
            "events": [{"tick": 0, "every": 1, "open": doors}, {"tick": 10**7, "open": []},
                       {"tick": 0, "every": 1, "close": doors}]}))
        process = self.start("simulate", world, *options)
        while seconds_of_work(process) < 0.3:
            self.assertIsNone(process.poll())
            time.sleep(0.01)
        process.send_signal(signal.SIGINT)
        self.assertRegex(process.stderr.readline(), r"warning: interrupted after \d+ ticks")
        return process

    def test_ctrl_c_gives_the_ticks_so_far_and_their_replay(self):
        self.assertEqual(self.interrupt("-o", "run.json", "--draw", "run.html").wait(60), 130)
        run = json.loads((self.folder / "run.json").read_text())
        self.assertEqual([run["interrupted"], run["fault"]], [True, None])
        self.assertEqual([(unit["status"], len(unit["path"])) for unit in run["units"]],
                         [("arrived", run["ticks"] + 1), ("interrupted", run["ticks"] + 1)])
        self.assertIn("world.json (interrupted)", (self.folder / "run.html").read_text())

    def test_a_second_ctrl_c_ends_it_at_once(self):
        os.mkfifo(self.folder / "unread")
        process = self.interrupt("-o", "unread")
        time.sleep(0.2)  # A quicker second interrupt would count as the first.
        self.assertIsNone(process.poll())
        process.send_signal(signal.SIGINT)
        self.assertEqual(process.wait(60), 130)
