from testing.harness import RING, CommandTest, json_lines

CORRIDOR = ["solve", "corridor.csv", "--from", "0,0", "--to", "4,0"]


class SolveOptions(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("corridor.csv", "0,0,0,0,0\n")

    def statuses(self, *words, code):
        names = [entry["name"] for entry in self.json("list")["algorithms"]]
        names.remove("plugin")
        results = self.json(*words, "-a", ",".join(names), code=code)["results"]
        return {result["algorithm"]: result["status"] for result in results}

    def test_an_occupied_cell_is_a_wall_to_every_algorithm(self):
        statuses = self.statuses(*CORRIDOR, "--occupied", "2,0", code=1)
        self.assertEqual(statuses.pop("midpoint"), "gave_up")
        self.assertEqual(set(statuses.values()), {"no_path"})

    def test_ones_own_cell_and_reservation_are_not(self):
        self.statuses(*CORRIDOR, "--occupied", "0,0", "--reserved", "2,0=ann", "--as", "ann",
                      code=0)
        self.gridpath(*CORRIDOR, "--reserved", "2,0=ann", "--as", "bob", code=1)
        self.gridpath(*CORRIDOR, "--reserved", "2,0=ann", code=1)

    def test_a_taken_goal_is_blocked_at_once_with_the_reason(self):
        result = self.json(*CORRIDOR, "--reserved", "4,0=ann", code=1)
        self.assertEqual((result["status"], result["expanded"]), ("goal_blocked", 0))
        self.assertIn("4,0 is reserved by 'ann'", result["reason"])

    def test_each_piped_query_may_leave_its_own_cell_only(self):
        result = self.gridpath("solve", "corridor.csv", "--queries", "-", "--occupied", "2,0",
                               stdin="0 0 4 0\n2 0 4 0\n0 0 4 0\n")
        self.assertEqual([answer["status"] for answer in json_lines(result.stdout)],
                         ["no_path", "found", "no_path"])

    def test_a_search_that_is_cut_short_gives_up_or_gives_a_part(self):
        limited = [*CORRIDOR, "-a", "astar", "--max-expanded", "2"]
        result = self.json(*limited, code=1)
        self.assertEqual((result["status"], result["expanded"]), ("gave_up", 2))
        result = self.json(*limited, "--partial", code=1)
        self.assertEqual((result["status"], result["path"][-1]), ("partial", [2, 0]))

    def test_a_partial_path_to_an_unreachable_goal_takes_the_cheaper_of_two_ties(self):
        result = self.json("solve", RING, "--from", "0,1", "--to", "2,2", "--partial", code=1)
        self.assertEqual((result["resolved"], result["path"]), ("sweep", [[0, 1], [0, 2]]))

    def test_an_option_that_cannot_be_honoured_is_refused(self):
        self.assert_refused([*CORRIDOR, "-a", "jps", "--partial"], "--partial", "astar")
        self.assert_refused([*CORRIDOR, "-a", "hub", "--max-expanded", "5"], "--max-expanded")
        self.assert_refused([*CORRIDOR, "--smooth", "--moves", "4"], "--smooth")
        self.assert_refused([*CORRIDOR, "--occupied", "9,0"], "9,0", "outside")

    def test_an_any_angle_path_is_its_turning_points(self):
        self.write("open.csv", "0,0,0,0,0\n" * 4)
        for words in [["-a", "theta"], ["--smooth"]]:
            result = self.json("solve", "open.csv", "--from", "0,0", "--to", "4,3", *words)
            self.assertEqual((result["path"], result["cost"], result["steps"]),
                             ([[0, 0], [4, 3]], 5, 1))

    def test_no_path_says_what_would_pass(self):
        self.write("pinch.csv", "0,1\n1,0\n")
        text = self.gridpath("solve", "pinch.csv", "--from", "0,0", "--to", "1,1", code=1).stdout
        self.assertRegex(text, "region 1 .* region 2 .*--corners allow would pass")
        self.write("door.csv", "0,0,1,0,0\n0,0,0,0,0\n")
        text = self.gridpath("solve", "door.csv", "--from", "0,0", "--to", "3,0", "--unit-size",
                             "2", code=1).stdout
        self.assertIn("--unit-size 1 would pass", text)

    def test_cpd_refuses_a_large_map_and_names_other_indexes(self):
        self.gridpath("generate", "map", "--width", "400", "--height", "400", "-o", "large.map")
        self.assert_refused(["solve", "large.map", "--from", "0,0", "--to", "1,1", "-a", "cpd"],
                            "100000 free cells", "hub or hpa")

    def test_numbers_that_may_be_misread_are_named_before_an_index_is_built(self):
        self.write("ones.csv", "1,1,1\n")
        self.write("ones.scen", "version 1\n0 ones.csv 3 1 0 0 2 0 2\n")
        result = self.json("solve", "ones.csv", "--from", "0,0", "--to", "2,0", "-a", "hub", code=1)
        self.assertIn("--cells costs", result["reason"])
        self.assertIsNone(result["prepare_ns"])
        for command in ["bench", "check"]:
            first = self.gridpath(command, "ones.scen", code=1).stderr.splitlines()[0]
            self.assertRegex(first, "warning: .*--cells costs")
