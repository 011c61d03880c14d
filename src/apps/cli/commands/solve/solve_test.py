import json

from testing.harness import RING, CommandTest, json_lines

ACROSS = ["solve", RING, "--from", "0,0", "--to", "4,4"]


class Solve(CommandTest):
    def test_json_has_the_path_and_its_figures(self):
        result = self.json("solve", RING, "--from", "0,0", "--to", "2,0", "-a", "jps")
        expected = {
            "schema": 1, "map": "ring.csv", "algorithm": "jps", "start": [0, 0], "goal": [2, 0],
            "rules": {"moves": 8, "corners": "forbid", "unit_size": 1, "step_cost": "enter",
                      "unit_pays": "corner", "diagonal_cost": 2**0.5, "turn_cost": 0, "radius": 0,
                      "clearance": [0, 0], "anchor": "centre"},
            "status": "found", "cost": 2.0, "steps": 2, "expanded": 1,
            "path": [[0, 0], [1, 0], [2, 0]]}
        self.assertEqual({key: result[key] for key in expected}, expected)
        for key in ["time_ns", "prepare_ns", "generated"]:
            self.assertIsInstance(result[key], int)

    def test_text_says_how_the_numbers_were_read(self):
        text = self.gridpath(*ACROSS).stdout
        self.assertRegex(text, r"cost +8\n")
        self.assertIn("--cells walls", text)
        self.assertIn("auto (jps)", text)

    def test_each_form_of_path(self):
        self.write("bend.csv", "0,0,0,0\n1,1,1,0\n")
        forms = {"cells": [[0, 0], [1, 0], [2, 0], [3, 0], [3, 1]],
                 "turns": [[0, 0], [3, 0], [3, 1]], "directions": "3E 1S", "none": None}
        for form, path in forms.items():
            result = self.json("solve", "bend.csv", "--from", "0,0", "--to", "3,1", "--path", form)
            self.assertEqual((result["path"], result["cost"]), (path, 4))

    def test_no_path_is_exit_1_with_null_figures(self):
        result = self.json("solve", RING, "--from", "0,0", "--to", "2,2", code=1)
        self.assertEqual([result[key] for key in ["status", "cost", "steps", "path"]],
                         ["no_path", None, None, None])

    def test_a_blocked_end_mentions_the_other_reading(self):
        result = self.gridpath("solve", RING, "--from", "1,1", "--to", "0,0", code=1)
        self.assertIn("start_blocked", result.stdout)
        self.assertIn("--cells costs", result.stderr)

    def test_several_algorithms_give_a_list(self):
        results = self.json(*ACROSS, "-a", "bfs,astar:name=A*", "-a", "dijkstra")["results"]
        self.assertEqual([(result["algorithm"], result["cost"]) for result in results],
                         [("bfs", 8), ("A*", 8), ("dijkstra", 8)])

    def test_costs_and_rules_from_stdin(self):
        result = self.json("solve", "-", "--map-format", "csv", "--cells", "costs", "--moves", "4",
                           "--from", "0,0", "--to", "1,1", stdin="1,0.5\n3,0.25\n")
        self.assertEqual((result["cost"], result["resolved"]), (0.75, "sweep"))

    def test_slices_are_counted(self):
        result = self.json(*ACROSS, "-a", "dijkstra", "--slice", "1")
        self.assertEqual(result["slices"], result["expanded"])

    def test_an_overestimating_heuristic_gets_a_warning(self):
        result = self.gridpath(*ACROSS, "-a", "astar:heuristic=manhattan")
        self.assertIn("warning: the manhattan heuristic overestimates", result.stderr)


class Queries(CommandTest):
    def test_each_line_is_answered_before_the_next_is_read(self):
        process = self.start("solve", RING, "--queries", "-")
        for line, status in [("0 0 4 4", "found"), ("0 0 2 2", "no_path")]:
            print(line, file=process.stdin, flush=True)
            self.assertEqual(json.loads(process.stdout.readline())["status"], status)
        process.stdin.close()
        self.assertEqual(process.wait(), 0)

    def test_a_bad_line_gets_an_error_record_and_the_rest_go_on(self):
        result = self.gridpath("solve", RING, "--queries", "-", code=2,
                               stdin="0 0 x 1\n0 0 9 9\n0 0 4 0\n")
        malformed, outside, good = json_lines(result.stdout)
        self.assertIn("four whole numbers", malformed["error"])
        self.assertEqual(outside["line"], 2)
        self.assertEqual(good["cost"], 4)
