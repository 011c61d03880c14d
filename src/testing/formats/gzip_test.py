import gzip
import json
import zlib

from testing.harness import CAVES, RING, CommandTest

SCENARIO = b"version 1\n0 ring.csv 5 5 0 0 1 0 1\n"


class Gzip(CommandTest):
    def test_scenarios_and_their_maps_are_found_compressed(self):
        self.write("set/ring.csv.gz", gzip.compress(RING.read_bytes()))
        self.write("set/ring.scen.gz", gzip.compress(SCENARIO))
        self.assertIn("1 ok", self.gridpath("bench", "set").stdout)

    def test_joined_files_are_read_to_the_end(self):
        self.write("a.csv.gz", gzip.compress(b"0,1\n") + gzip.compress(b"1,1\n"))
        self.assertEqual(self.shell("gridpath convert - - --map-format csv --format csv <a.csv.gz"),
                         "0,1\n1,1\n")

    def test_zeros_may_pad_a_file(self):
        first, second = gzip.compress(b"0,1\n"), gzip.compress(b"1,1\n")
        for data in [first + second + bytes(1), first + second + bytes(200_000),
                     first + bytes(512) + second]:
            result = self.gridpath("convert", self.write("a.csv.gz", data), "-", "--format=csv")
            self.assertEqual(result.stdout, "0,1\n1,1\n")
        for data, cause in [(first + bytes(9) + b"0,0\n", "damaged"),
                            (first + bytes(2**24 + 1), "limit")]:
            self.assert_refused(["check", self.write("a.csv.gz", data)], cause)

    def test_a_cut_or_damaged_file_is_an_error(self):
        whole = gzip.compress(b"0,1\n1,1\n")
        for data, cause in [(whole[:-1], "cut short"), (whole[:2], "cut short"),
                            (whole[:-8] + bytes(8), "damaged"), (whole + b"0,0\n", "damaged")]:
            self.assert_refused(["check", self.write("a.csv.gz", data)], "a.csv.gz", cause)

    def test_an_output_named_gz_is_compressed(self):
        self.gridpath("bench", CAVES, "--every", "100", "-o", "a.jsonl.gz")
        lines = gzip.decompress((self.folder / "a.jsonl.gz").read_bytes()).splitlines()
        self.assertEqual(json.loads(lines[-1])["ok"], 3)
        self.assertIn("auto", self.gridpath("report", "a.jsonl.gz").stdout)
        self.assert_refused(["bench", CAVES, "--resume", "-o", "a.jsonl.gz"], "compressed")

    def test_compressed_queries_on_a_pipe_are_answered_at_once(self):
        process = self.start("solve", RING, "--queries", "-")
        packer = zlib.compressobj(wbits=31)
        for x in [1, 2]:
            line = f"0 0 {x} 0\n".encode()
            process.stdin.buffer.write(packer.compress(line) + packer.flush(zlib.Z_SYNC_FLUSH))
            process.stdin.flush()
            self.assertEqual(json.loads(process.stdout.readline())["cost"], x)
