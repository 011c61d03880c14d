import signal
import time

from testing.harness import BUILD, CAVES, RING, SCENARIOS, CommandTest, json_lines, of_type

RUN = ["bench", SCENARIOS, "-a", "astar,jps", "--every", "100", "-o", "out.jsonl"]


def untimed(records):
    return [{key: value for key, value in record.items() if not key.endswith("_ns")}
            for record in records if record["type"] != "run"]


class Resume(CommandTest):
    def setUp(self):
        super().setUp()
        self.output = self.folder / "out.jsonl"

    def test_a_file_cut_anywhere_is_finished_as_if_it_had_not_been(self):
        for repeat in [1, 2]:
            self.gridpath(*RUN, "--repeat", repeat)
            whole = self.output.read_text()
            line_ends = [place for place, letter in enumerate(whole) if letter == "\n"]
            for cut in [0, 5, 40, *(end + number % 4 - 1 for number, end in enumerate(line_ends))]:
                self.output.write_text(whole[:cut])
                self.gridpath(*RUN, "--repeat", repeat, "--resume")
                resumed = self.output.read_text()
                self.assertTrue(resumed.startswith(whole[:whole.rfind("\n", 0, cut) + 1]))
                self.assertEqual(untimed(json_lines(resumed)), untimed(json_lines(whole)), cut)

    def test_after_a_kill_no_query_is_lost_or_doubled(self):
        run = ["bench", SCENARIOS, "-a", "dijkstra,bfs", "--every", "3", "--reference", "none",
               "-o", self.output]
        process = self.start(*run)
        while not self.output.exists() or self.output.stat().st_size < 5000:
            time.sleep(0.001)
        process.send_signal(signal.SIGKILL)
        process.wait()
        self.gridpath(*run, "--resume")
        queries = of_type(json_lines(self.output.read_text()), "query")
        self.assertEqual(len(queries), 1400)
        self.assertEqual(len({(q["scenario"], q["id"], q["algorithm"]) for q in queries}), 1400)

    def test_a_finished_file_stays_as_it_is(self):
        self.gridpath(*RUN, "--resume")
        whole = self.output.read_text()
        self.gridpath(*RUN, "--resume")
        self.assertEqual(self.output.read_text(), whole)

    def test_other_settings_and_other_files_are_refused_and_kept(self):
        self.gridpath(*RUN)
        whole = self.output.read_text()
        for words, cause in [(["--moves", "4"], "rules"), (["-a", "bfs"], "algorithms"),
                             (["--buckets", "0-60"], "--buckets"), (["--repeat", "2"], "--repeat")]:
            self.assert_refused([*RUN, *words, "--resume"], "cannot resume", cause)
        self.assertEqual(self.output.read_text(), whole)
        for text in ["my notes", '{"mine": [1,', whole + whole]:
            self.output.write_text(text)
            self.assert_refused([*RUN, "--resume"], "out.jsonl")
            self.assertEqual(self.output.read_text(), text)
        self.assert_refused(["bench", CAVES, "--resume"], "-o FILE.jsonl")

    def test_results_under_the_old_meaning_of_radius_are_not_continued(self):
        run = ["bench", SCENARIOS / "town.scen", "--radius", 1]
        first, *rest = self.records(*run[1:])
        old = self.save([first | {"version": "1.0.0"}, *rest[:3]])
        self.assert_refused([*run, "-o", old, "--resume"], "measured --radius")

    def test_an_index_that_cannot_be_built_leaves_the_old_output(self):
        self.output.write_text("precious")
        self.gridpath("bench", CAVES, "-a", "hub:memory=0", "-o", self.output, code=2)
        self.assertEqual(self.output.read_text(), "precious")


class Interruptions(CommandTest):
    LONG_RUNS = [["bench", CAVES, "-a", "dijkstra,textbook,bfs,field"],
                 ["mapf", CAVES, "--agents", "1,2,3,4,5,6,7,8,9,10", "--time-limit", 1]]

    def names(self):
        return sorted(path.name for path in self.folder.iterdir())

    def interrupt(self, words, has_begun, how=signal.SIGINT):
        """Returns stdout and stderr of a run that gets the signal once `has_begun` holds."""
        process = self.start(*words)
        while not has_begun():
            self.assertIsNone(process.poll())
            time.sleep(0.002)
        process.send_signal(how)
        streams = process.communicate()
        self.assertEqual(process.returncode, 130 if how == signal.SIGINT else -how)
        return streams

    def test_no_part_of_a_csv_or_json_file_appears(self):
        def has_written():
            return any(path.stat().st_size for path in self.folder.glob(f"{name}*"))

        for run in self.LONG_RUNS:
            for name in ["new.csv", "new.json"][:2 if run[0] == "bench" else 1]:
                self.interrupt([*run, "-o", name], has_written)
                self.assertEqual(self.names(), [])
                self.interrupt([*run, "-o", name], has_written, signal.SIGKILL)
                left, = self.folder.iterdir()
                self.assertEqual(left.suffix, ".tmp")
                left.unlink()

    def test_no_part_of_a_csv_table_goes_to_stdout(self):
        self.write("row.csv", "0,0,0,0\n")
        self.write("row.scen", "version 1\n0 row.csv 4 1 0 0 1 0 1\n0 row.csv 4 1 0 0 3 0 3\n")
        failing = f"astar,plugin:file={BUILD}/plugins/liar.so:lie=solve"
        self.assert_refused(["bench", "row.scen", "-a", failing, "--format", "csv"])

    def test_finished_results_outlive_the_interrupted_runs_that_replace_them(self):
        run = ["bench", CAVES, "-a", "dijkstra,bfs", "--every", 2, "-o", "old.jsonl"]
        self.gridpath("bench", CAVES, "--every", 99, "-o", "old.jsonl")
        finished = (self.folder / "old.jsonl").read_text()
        for backup in ["old.jsonl.1.bak", "old.jsonl.2.bak"]:
            _, message = self.interrupt(run, lambda: backup in self.names() and not any(
                name.endswith(".tmp") for name in self.names()))
            self.assertIn(f"is kept as {self.folder.resolve() / backup}\n", message)
        self.gridpath(*run, "--resume")
        self.assertEqual((self.folder / "old.jsonl.1.bak").read_text(), finished)
        records = json_lines((self.folder / "old.jsonl").read_text())
        self.assertEqual([len(of_type(records, "query")), records[-1]["ok"]], [300, 300])

    def test_a_run_that_ends_leaves_no_backup(self):
        for _ in range(2):
            self.assertNotIn(".bak", self.gridpath(*RUN).stderr)
        self.assertEqual(self.names(), ["out.jsonl"])

    def test_answers_to_a_pipe_keep_the_file_that_they_replace(self):
        self.write("old.jsonl", "precious")
        process = self.start("solve", RING, "--queries", "-", "-o", "old.jsonl")
        print("0 0 4 4", file=process.stdin, flush=True)
        while self.names() != ["old.jsonl", "old.jsonl.1.bak"]:
            time.sleep(0.002)
        process.terminate()
        self.assertIn("old.jsonl.1.bak", process.stderr.read())
        self.assertEqual((self.folder / "old.jsonl.1.bak").read_text(), "precious")


class Shards(CommandTest):
    def shards(self, count):
        return [self.records(SCENARIOS, "-a", "astar,jps", "--every", "50", "--shard",
                             f"{number}/{count}") for number in range(1, count + 1)]

    def test_merged_shards_equal_the_whole_run_and_no_map_is_split(self):
        whole, = self.shards(1)
        shards = self.shards(7)
        maps = [{query["map"] for query in of_type(shard, "query")} for shard in shards]
        self.assertEqual(sorted(map(len, maps)), [1, 1, 1, 1, 1, 1, 1])
        merged = self.save(sum(shards, []))
        for files in [(self.save(whole), merged), (merged, self.save(whole))]:
            self.assertEqual(self.gridpath("compare", *files, "--exact").stderr, "")

    def test_a_missing_shard_is_noticed(self):
        first, second, third = self.shards(3)
        partial = self.save(first + third)
        self.assertIn("missing shard 2/3", self.gridpath("report", partial).stderr)
        self.gridpath("compare", self.save(first + second + third), partial, code=1)
        self.assert_refused(["compare", partial, self.save(first + second + third)], "shard 2/3")
        self.gridpath("compare", partial, partial)

    def test_bad_shards(self):
        for shard in ["0/2", "3/2", "2", "a/b"]:
            self.assert_refused(["bench", CAVES, "--shard", shard], "I/N")
