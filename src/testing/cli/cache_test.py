from testing.harness import CAVES, ROOT, CommandTest, of_type

MAZE = ROOT / "maps" / "maze.map"
QUERY = ["--from", "1,1", "--to", "250,250", "-a", "hub", "--cache", "cache", "--format", "json"]


class Cache(CommandTest):
    def solve(self, grid=MAZE):
        return self.gridpath("solve", grid, *QUERY)

    def files(self):
        return sorted((self.folder / "cache").iterdir())

    def test_the_second_run_loads_what_the_first_built(self):
        words = [CAVES, "--every", "20", "-a", "hub,jps-plus,jps", "--cache", "a/b"]
        for cached in [False, True]:
            records = self.records(*words)
            self.assertEqual([record["cached"] for record in of_type(records, "prepare")],
                             [cached, cached, False])

    def test_a_spoilt_file_is_rebuilt_with_a_warning(self):
        self.solve()
        file, = self.files()
        good = file.read_bytes()
        middle = len(good) // 2
        spoilt = {
            "cut short": good[:middle],
            "damaged": good[:middle] + bytes([good[middle] ^ 1]) + good[middle + 1:],
            "format version 9": good[:8] + b"\x09" + good[9:],
            "another map": good.replace(b"memory=1024", b"memory=1025"),
            "not a gridpath index": b"something else",
        }
        for cause, contents in spoilt.items():
            with self.subTest(cause):
                file.write_bytes(contents)
                result = self.solve()
                self.assertRegex(result.stderr, f"warning: .*{cause}.*rebuilding")
                self.assertIn('"cached":false', result.stdout)
                self.assertEqual(file.read_bytes(), good)

    def test_a_changed_map_gets_an_index_of_its_own(self):
        self.solve(self.write("maze.map", MAZE.read_text()))
        changed = self.write("maze.map", ".".join(MAZE.read_text().rsplit("@", 1)))
        self.assertIn('"cached":false', self.solve(changed).stdout)
        self.assertEqual(len(self.files()), 2)

    def test_processes_can_share_the_folder(self):
        for process in [self.start("solve", MAZE, *QUERY) for _ in range(4)]:
            self.assertEqual((process.communicate()[1], process.returncode), ("", 0))
        self.assertEqual(len(self.files()), 1)
        self.assertIn('"cached":true', self.solve().stdout)

    def test_a_folder_that_cannot_be_made_is_an_error(self):
        self.write("cache", "a file")
        self.assertIn("cannot make the cache folder", self.solve().stderr)
