import signal
import time

from testing.harness import CAVES, SCENARIOS, CommandTest, json_lines, of_type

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
        run = ["bench", SCENARIOS, "-a", "dijkstra,bfs", "--every", "3", "-o", self.output]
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

    def test_an_index_that_cannot_be_built_leaves_the_old_output(self):
        self.output.write_text("precious")
        self.gridpath("bench", CAVES, "-a", "hub:memory=0", "-o", self.output, code=2)
        self.assertEqual(self.output.read_text(), "precious")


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

    def test_bad_shards(self):
        for shard in ["0/2", "3/2", "2", "a/b"]:
            self.assert_refused(["bench", CAVES, "--shard", shard], "I/N")
