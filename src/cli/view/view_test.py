"""The server of `gridpath view`. Each test starts its own."""

import http.client
import json
import os
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import urlsplit

from testing.harness import BUILD, RING, ROOT, CommandTest

PLUGIN = f"plugin:file={BUILD}/plugins/wave.so"
QUESTION = {"edits": [], "rules": {}, "algorithms": ["astar"], "start": [0, 0], "goal": [4, 4]}


class View(CommandTest):
    def serve(self, *words, **options):
        self.server = self.start("view", "--no-open", *(words or [RING]), **options)
        self.address = urlsplit(self.server.stdout.readline().strip())

    def send(self, method, path, body=None, **headers):
        """A path without a leading slash lies under the token."""
        connection = http.client.HTTPConnection(self.address.netloc, timeout=60)
        self.addCleanup(connection.close)
        connection.putrequest(method, path if path[:1] == "/" else self.address.path + path,
                              skip_host=True)
        usual = {"Host": self.address.netloc} | ({"Content_Length": len(body)} if body else {})
        for name, value in (usual | headers).items():
            connection.putheader(name.replace("_", "-"), value)
        connection.endheaders(body and body.encode())
        response = connection.getresponse()
        return response.status, response.read().decode()

    def ask(self, path="answer", **changes):
        return self.send("POST", path, json.dumps(QUESTION | changes))

    def answer(self, **changes):
        status, text = self.ask(**changes)
        self.assertEqual(status, 200, text)
        return json.loads(text)

    def assert_reply(self, reply, status, cause):
        self.assertEqual(reply[0], status, reply[1])
        self.assertIn(cause, reply[1])

    def test_the_address_is_local_and_secret_and_ctrl_c_ends_it(self):
        self.serve()
        first = self.address
        self.assertRegex(first.geturl(), r"\Ahttp://127\.0\.0\.1:\d+/[0-9a-f]{32}/\Z")
        listeners = [line.split()[1] for line in Path("/proc/net/tcp").read_text().splitlines()
                     if f":{first.port:04X} 00000000:0000 0A" in line]
        self.assertEqual(listeners, [f"0100007F:{first.port:04X}"])
        self.assert_reply(self.send("GET", ""), 200, "<h1>ring.csv</h1>")
        self.assert_refused(["view", RING, "--no-open", "--port", first.port], "--port")
        self.server.send_signal(signal.SIGINT)
        self.assertEqual(self.server.wait(60), 130)
        self.serve(RING, "--port", first.port)
        self.assertEqual(self.address.port, first.port)
        self.assertNotEqual(self.address.path, first.path)

    def test_the_example_of_the_help_opens_the_browser_on_a_path(self):
        self.write("bin/xdg-open", '#!/bin/sh\necho "$1" >opening; mv opening opened').chmod(0o755)
        (self.folder / "maps").symlink_to(ROOT / "maps")
        example = self.gridpath("view", "--help").stdout.partition("Example:")[2].split()
        path = f"{self.folder / 'bin'}{os.pathsep}{os.environ['PATH']}"
        line = self.start(*example[1:], env=os.environ | {"PATH": path}).stdout.readline()
        deadline = time.monotonic() + 60
        while not (self.folder / "opened").exists() and time.monotonic() < deadline:
            time.sleep(0.01)
        self.assertEqual((self.folder / "opened").read_text(), line)
        self.address = urlsplit(line.strip())
        page = self.send("GET", "")[1]
        start, goal = json.loads(page.split('json">')[1].split("</script>")[0])["ends"]
        self.assertGreater(self.answer(start=start, goal=goal)["searches"][0]["cost"], 300)

    def test_strangers_are_refused(self):
        self.serve()
        wrong_token = self.address.path[:-2] + "x/"
        for path in ["/", "/progress", wrong_token, wrong_token + "progress"]:
            self.assert_reply(self.send("GET", path), 403, "token")
        for host in ["other.invalid", f"other.invalid:{self.address.port}", "127.0.0.1", ""]:
            self.assert_reply(self.send("GET", "", Host=host), 403, "Host")
        for origin in ["http://other.invalid", "null", "http://127.0.0.1"]:
            self.assert_reply(self.send("POST", "cancel", "{}", Origin=origin), 403, "Origin")
        own = f"http://{self.address.netloc}"
        self.assertEqual(self.send("POST", "cancel", "{}", Origin=own)[0], 200)

    def test_requests_are_bounded(self):
        self.serve()
        self.assert_reply(self.send("POST", "answer", Content_Length=(4 << 20) + 1), 413, "bytes")
        self.assert_reply(self.send("POST", "answer"), 411, "Content-Length")
        self.assert_reply(self.send("PUT", "answer"), 405, "POST")
        for header, value in [("Transfer-Encoding", "chunked"), ("Content-Encoding", "gzip"),
                              ("Range", "bytes=0-")]:
            self.assert_reply(self.send("POST", "answer", **{header: value}), 400, header)
        self.assertEqual(self.send("GET", "x" * 9000)[0], 414)
        self.assert_reply(self.send("POST", "answer", "[" * 5000), 400, "nested")
        self.assert_reply(self.ask(algorithms=["bfs"] * 10), 400, "up to 9")

    def test_bad_questions_are_refused_and_change_nothing(self):
        self.serve()
        self.assert_reply(self.send("POST", "answer", "{"), 400, "malformed")
        for change, cause in [({"start": [5, 0]}, "from 0 to 4"), ({"goal": [0, -1]}, "y must"),
                              ({"goal": [0]}, "[x, y]"), ({"algorithms": 3}, "malformed"),
                              ({"edits": [[24, 2, 1]]}, "count"), ({"edits": [[0, 1, 0]]}, "cost"),
                              ({"edits": [[0, 9, 2], [3, 9, 2]]}, "overlap"),
                              ({"rules": {"moves": "5"}}, "4|8")]:
            self.assert_reply(self.ask(**change), 400, cause)
        self.assertEqual(self.answer()["searches"][0]["cost"], 8)

    def test_no_request_reaches_a_file_a_cache_or_a_plugin(self):
        self.write("ring.csv", RING.read_text())
        self.serve("ring.csv")
        for path in ["ring.csv", "../ring.csv"]:
            self.assertEqual(self.send("GET", path), (404, ""))
        for text in [PLUGIN, f" {PLUGIN}", PLUGIN.replace("plugin:", "PLUGIN:")]:
            self.assert_reply(self.ask(algorithms=[text]), 400, "no built-in algorithm")
        for rule in ["cache", "legend"]:
            self.assert_reply(self.ask(rules={rule: "here"}), 400, "no rule")
        searches = self.answer(algorithms=["hub", "hub:cache=here"], cache="here")["searches"]
        self.assertEqual(searches[0]["cost"], 8)
        self.assertIn("no parameter", searches[1]["refusal"])
        self.assertEqual(self.ask("map", edits=[[0, 2, None]])[1][:10], "1,1,0,0,0\n")
        self.assertEqual({file.name: file.read_text() for file in self.folder.iterdir()},
                         {"ring.csv": RING.read_text()})

    def test_a_plugin_runs_only_as_the_command_line_named_it(self):
        self.serve(RING, "-a", PLUGIN)
        answer = self.answer(algorithms=[PLUGIN], rules={"moves": "4"})
        self.assertEqual(answer["searches"][0]["cost"], 8)
        self.assert_reply(self.ask(algorithms=[f"{PLUGIN}:name=other"]), 400, "no built-in")

    def test_each_algorithm_answers_as_its_command_does(self):
        self.serve()
        for algorithm in self.json("list")["algorithms"][:-1]:
            answer = self.answer(algorithms=[algorithm["name"]], edits=[[2, 1, None]], events=True,
                                 field=True, layers=True)
            self.write("edited.csv", self.ask("map", edits=[[2, 1, None]])[1])
            solve = answer["command"].split(";")[0]
            result = json.loads(self.shell(f"{solve} --format json || true"))
            shown = answer["searches"][0]
            self.assertEqual([shown[key] for key in ["status", "cost", "expanded"]],
                             [result[key] for key in ["status", "cost", "expanded"]])
            self.assertEqual("events" in shown, "trace" in algorithm["features"])

    def test_a_preparation_tells_its_progress_and_is_cancelled(self):
        self.gridpath("generate", "map", "--kind", "terrain", "--width", 128, "--height", 128,
                      "-o", "hills.csv")
        self.serve("hills.csv")
        with ThreadPoolExecutor() as pool:
            slow = pool.submit(self.ask, algorithms=["cpd"])
            while not slow.done() and "cpd" not in self.send("GET", "progress")[1]:
                time.sleep(0.01)
            self.send("POST", "cancel", "{}")
            self.assert_reply(slow.result(), 409, "cancelled")
        self.assertEqual(self.answer()["searches"][0]["label"], "astar")

    def test_bad_usage_is_refused_before_it_listens(self):
        self.assert_refused(["view", "none.map", "--no-open"], "none.map")
        self.assert_refused(["view", RING, "--no-open", "--to", "9,9"], "9,9")
        self.assert_refused(["view", RING, "--no-open", "--port", "70000"], "--port")
        self.assert_refused(["view", RING, "--no-open", "-a", "best"], "best")
