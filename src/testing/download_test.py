"""Tests scripts/download.py against a server on loopback."""

import io
import os
import signal
import stat
import struct
import subprocess
import sys
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from testing.harness import ROOT, CommandTest, of_type

SCRIPT = ROOT / "scripts" / "download.py"
MAP = "type octile\nheight 1\nwidth 3\nmap\n...\n"
SCENARIO = "version 1\n0\tmaps/stale/a.map\t3\t1\t0\t0\t2\t0\t2\n"
SECOND_FILE = "/dao/dao-scen.zip"


def zipped(members, method=zipfile.ZIP_DEFLATED):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", method) as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return content.getvalue()


class Site(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.files = {}
        self.requests = []
        self.cut_file = None
        self.has_cut = threading.Event()
        self.may_hang_up = threading.Event()

    def offer(self, name):
        self.files[f"/{name}/{name}-map.zip"] = zipped({"a.map": MAP, "__MACOSX/._a.map": ""})
        self.files[f"/{name}/{name}-scen.zip"] = zipped({"in/a.map.scen": SCENARIO, "README": ""})


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        site = self.server
        site.requests.append(self.path)
        if self.path not in site.files:
            self.send_error(404)
            return
        content = site.files[self.path]
        self.send_response(200)
        self.send_header("Content-Length", len(content))
        self.end_headers()
        if self.path == site.cut_file:
            self.wfile.write(content[:20])
            site.has_cut.set()
            site.may_hang_up.wait()
        else:
            self.wfile.write(content)

    def log_message(self, *_):
        """Keeps the tests' output clean."""


class DownloadTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.site = self.enterContext(Site())
        threading.Thread(target=self.site.serve_forever, args=[0.01]).start()
        self.addCleanup(self.site.shutdown)
        self.addCleanup(self.site.may_hang_up.set)
        self.site.offer("dao")

    def launch(self, *words):
        process = self.enterContext(subprocess.Popen(
            [sys.executable, SCRIPT, *words, "--into", "sets",
             "--base-url", f"http://127.0.0.1:{self.site.server_port}"],
            cwd=self.folder, env=os.environ | {"no_proxy": "127.0.0.1"}, text=True,
            stdout=subprocess.PIPE, stderr=subprocess.PIPE,
            # A shell's background jobs ignore SIGINT, so the default handler is restored.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)))
        self.addCleanup(process.kill)
        return process

    def finish(self, process, code=0):
        out, err = process.communicate(timeout=120)
        self.assertEqual(process.returncode, code, err)
        return out, err

    def written(self):
        paths = {str(path.relative_to(self.folder)) for path in self.folder.rglob("*")}
        return paths - {"sets"}

    def assert_fails_cleanly(self, cause, name="dao"):
        _, err = self.finish(self.launch(name), code=2)
        self.assertRegex(err, rf"\Adownload.py: error: .*{cause}.*\n\Z")
        self.assertEqual(self.written(), set())

    def test_bench_runs_what_was_downloaded(self):
        out, _ = self.finish(self.launch("dao"))
        self.assertIn('Nathan Sturtevant, "Benchmarks for Grid-Based Pathfinding"', out)
        self.assertEqual(self.written(), {"sets/dao", "sets/dao/a.map", "sets/dao/a.map.scen"})
        [answer] = of_type(self.records("sets"), "query")
        self.assertEqual((answer["family"], answer["verdict"]), ("dao", "ok"))

    def test_all_fetches_only_the_sets_that_are_absent(self):
        self.finish(self.launch("dao"))
        for name in ["da2", "bg512", "sc1", "street", "room", "random", "maze"]:
            self.site.offer(name)
        out, _ = self.finish(self.launch("all"))
        self.assertIn("dao: already in", out)
        self.assertCountEqual(self.site.requests, self.site.files)

    def test_the_multi_agent_set_has_two_kinds_of_scenario(self):
        self.site.offer("mapf")
        self.site.offer("weighted")
        for kind in ["random", "even"]:
            self.site.files[f"/mapf/mapf-scen-{kind}.zip"] = zipped(
                {f"scen-{kind}/a-{kind}-1.scen": SCENARIO})
        out, _ = self.finish(self.launch("mapf", "weighted"))
        self.assertIn("SoCS 2019", out)
        self.assertIn("sets/weighted/a.map", self.written())
        self.assertEqual(len(self.json("mapf", "sets/mapf", "--agents", 1)["instances"]), 2)

    def test_an_unknown_set_is_refused(self):
        self.assert_fails_cleanly("invalid choice", name="../dao")

    def test_a_missing_file_leaves_nothing(self):
        del self.site.files[SECOND_FILE]
        self.assert_fails_cleanly("dao-scen.zip: Not Found")

    def test_a_cut_download_leaves_nothing(self):
        self.site.cut_file = SECOND_FILE
        self.site.may_hang_up.set()
        self.assert_fails_cleanly("cut after 20 of")

    def test_ctrl_c_leaves_nothing(self):
        self.site.cut_file = SECOND_FILE
        process = self.launch("dao")
        self.assertTrue(self.site.has_cut.wait(60))
        process.send_signal(signal.SIGINT)
        self.assertEqual(self.finish(process, code=130)[1], "")
        self.assertEqual(self.written(), set())

    def test_a_folder_with_other_files_is_left_alone(self):
        self.write("sets/dao/notes", "mine")
        self.assertIn("not empty", self.finish(self.launch("dao"), code=2)[1])
        self.assertEqual(self.written(), {"sets/dao", "sets/dao/notes"})

    def test_bad_archives_leave_nothing(self):
        link = zipfile.ZipInfo("a.scen")
        link.external_attr = stat.S_IFLNK << 16
        huge = bytearray(zipped({"a.scen": ""}))
        # This overwrites the member's stated unpacked size.
        struct.pack_into("<I", huge, huge.index(b"PK\1\2") + 24, 1 << 31)
        stored = zipped({"a.scen": SCENARIO}, zipfile.ZIP_STORED)
        for content, cause in [
                (b"<html>", "not a sound zip"),
                (stored.replace(b"version", b"VERSION"), "Bad CRC"),
                (zipped({"../../../a.scen": ""}), "leads out"),
                (zipped({"..\\a.scen": ""}), "leads out"),
                (zipped({f"{self.folder}/a.scen": ""}), "leads out"),
                (zipped({link: "a.map"}), "is a link"),
                (huge, "would unpack to more than"),
                (zipped(dict.fromkeys(map(str, range(10_001)), "")), "more than 10,000 files"),
                (zipped({"a.scen": ""}, zipfile.ZIP_BZIP2), "not packed with deflate"),
                (zipped({"x/a.scen": "", "y/a.scen": ""}), "two files named"),
                (zipped({"README": ""}), "no .scen file")]:
            with self.subTest(cause):
                self.site.files[SECOND_FILE] = content
                self.assert_fails_cleanly(cause)
