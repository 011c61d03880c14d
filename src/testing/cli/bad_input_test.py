from testing.harness import CAVES, RING, SCENARIOS, CommandTest

POINTS = ["--from", "0,0", "--to", "1,0"]


class BadInput(CommandTest):
    def test_maps(self):
        self.write("short.csv", "0,0,0\n0,0\n")
        self.write("word.csv", "0,0\n0,1.5x\n")
        self.write("huge.map", "type octile\nheight 2000000000\nwidth 2\nmap\n..\n")
        (self.folder / "folder.map").mkdir()
        causes = {"missing.map": "No such file", "short.csv": ":2: row has 2 cells",
                  "word.csv": ":2: column 2: '1.5x'", "huge.map": ":2: the height must be",
                  "folder.map": "Is a directory"}
        for name, cause in causes.items():
            self.assert_refused(["solve", name, *POINTS], name, cause)

    def test_points(self):
        self.write("wide.csv", "0,0,0\n")
        for point, cause in {"0,2": "swapped", "7,7": "outside the 3x1 map", "-1,0": "outside",
                             "1": "X,Y", "1.5,0": "X,Y", "99999999999,0": "X,Y"}.items():
            self.assert_refused(["solve", "wide.csv", "--from", "0,0", f"--to={point}"], cause)

    def test_usage(self):
        self.assert_refused([], "solve, field")
        self.assert_refused(["slove"], "'slove'")
        self.assert_refused(["solve", RING], "--from")
        self.assert_refused(["solve", RING, *POINTS, "--fast"], "unknown option '--fast'")
        self.assert_refused(["solve", RING, *POINTS, "--moves", "6"], "--moves", "4|8")
        self.assert_refused(["solve", RING, *POINTS, "--legend", "S"], "--legend", "VALUE=COST")
        self.assert_refused(["solve", RING, *POINTS, "-a", "best"], "'best'", "astar")
        self.assert_refused(["bench", CAVES, "--every", "0"], "--every")
        self.assert_refused(["bench", CAVES, "--threads", "-1"], "--threads")

    def test_an_algorithm_that_cannot_honour_the_map_or_the_rules(self):
        self.assert_refused(["solve", RING, *POINTS, "-a", "theta", "--corners", "allow"], "astar")
        self.assert_refused(["bench", SCENARIOS / "terrain.scen", "-a", "theta"], "costs", "astar")

    def test_scenarios(self):
        self.write("lost.scen", "version 1\n0 lost.map 5 5 0 0 1 1 1.41\n")
        self.write("empty.scen", "version 1\n")
        self.assert_refused(["bench", "lost.scen"], "lost.scen:2", "--maps", "Tried")
        self.assert_refused(["bench", "empty.scen"], "no queries")
        self.assert_refused(["bench", CAVES, "--buckets", "9000-9001"], "no queries")
        self.assert_refused(["solve", RING, "--queries", "-"], "no queries")

    def test_a_full_disk(self):
        for words in [["solve", RING, *POINTS], ["bench", CAVES], ["list"], ["generate", "map"],
                      ["bench", CAVES, "--format", "jsonl"]]:
            self.assert_refused([*words, "-o", "/dev/full"], "No space left")
            with open("/dev/full", "w") as full:
                self.assert_refused(words, "stdout", "No space left", stdout=full)

    def test_an_input_is_never_overwritten(self):
        grid = self.write("a.csv", "0,0\n")
        self.assert_refused(["solve", "a.csv", *POINTS, "-o", grid], "is an input")
        self.assertEqual(grid.read_text(), "0,0\n")
