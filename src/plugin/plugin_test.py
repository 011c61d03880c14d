import os

from testing.harness import BUILD, CAVES, RING, SCENARIOS, CommandTest, of_type

ACROSS = ["solve", RING, "--from", "0,0", "--to", "4,4"]


def plugin(name):
    return f"plugin:file={BUILD}/plugins/{name}.so"


def lying(lie):
    return {"env": os.environ | {"LIE": lie}}


class Plugins(CommandTest):
    def test_the_example_is_timed_and_checked_like_any_algorithm(self):
        records = self.records(SCENARIOS / "maze.scen", "--moves", "4", "--every", "20",
                               "--threads", "2", "-a", plugin("wave"))
        self.assertEqual(of_type(records, "prepare")[0]["resolved"], "wave")
        queries = of_type(records, "query")
        self.assertEqual({query["verdict"] for query in queries}, {"ok"})
        self.assertTrue(all(query["expanded"] > 0 for query in queries))

    def test_rules_that_it_does_not_declare_are_refused(self):
        self.assert_refused([*ACROSS, "-a", plugin("wave")], "--moves 8", "astar")

    def test_a_competition_entry_runs_unchanged_and_cannot_spoil_the_output(self):
        records = self.records(CAVES, "--every", "100", "-a", plugin("gppc_entry"))
        prepare = of_type(records, "prepare")[0]
        self.assertEqual(prepare["resolved"], "sample entry")
        self.assertGreater(prepare["index_bytes"], 0)
        self.assertEqual({(query["verdict"], query["expanded"])
                          for query in of_type(records, "query")}, {("ok", None)})
        walled_in = self.json(*ACROSS[:-1], "2,2", "-a", plugin("gppc_entry"), code=1)
        self.assertEqual(walled_in["status"], "no_path")

    def test_a_plugin_with_one_solver_refuses_threads(self):
        self.assert_refused(["bench", CAVES, "-a", plugin("gppc_entry"), "--threads", "2"],
                            "make_solver")

    def verdict(self, grid, lie, form, code):
        self.write("a.csv", grid)
        self.write("a.scen", "version 1\n0 a.csv 3 2 0 0 2 1 0\n")
        records = self.records("a.scen", "-a", plugin("liar"), "--path", form, code=code,
                               **lying(lie))
        return of_type(records, "query")[0]["verdict"]

    def test_every_lie_is_found_in_either_form(self):
        for form in ["cells", "turns"]:
            self.assertEqual(self.verdict("0,0,0\n0,0,0\n", "", form, 0), "ok")
            self.assertEqual(self.verdict("0,1,0\n0,0,0\n", "", form, 1), "wrong")
            for lie in ["gap", "outside", "empty", "cost", "no_path", "gave_up", "shortest"]:
                with self.subTest(form=form, lie=lie):
                    self.assertEqual(self.verdict("0,0,0\n0,0,0\n", lie, form, 1), "wrong")

    def test_a_library_that_cannot_serve_gets_a_clear_error(self):
        self.assert_refused([*ACROSS, "-a", "plugin"], "plugin:file=PATH")
        self.assert_refused([*ACROSS, "-a", "plugin:file=gone.so"], "gone.so", "No such file")
        self.assert_refused([*ACROSS, "-a", f"plugin:file={RING}"], "cannot load")
        self.assert_refused([*ACROSS, "-a", plugin("no_plugin")], "gridpath_get_plugin")
        causes = {"version": "version 2", "incomplete": "must set",
                  "prepare": "the table is too large", "solve": "failed to answer"}
        for lie, cause in causes.items():
            self.assert_refused([*ACROSS, "-a", plugin("liar")], cause, **lying(lie))
