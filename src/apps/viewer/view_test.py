"""Tests the server of `gridpath view`. Each test starts its own server."""

import http.client
import json
import os
import re
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import urlsplit

from testing.harness import BUILD, RING, ROOT, CommandTest

PLUGIN = f"plugin:file={BUILD}/plugins/wave.so"
QUESTION = {"tab": "first", "edits": [], "rules": {}, "algorithms": ["astar"], "start": [0, 0],
            "goals": [[4, 4]]}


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

    def wait_until(self, condition):
        deadline = time.monotonic() + 60
        while not condition():
            self.assertLess(time.monotonic(), deadline, "it never happened")
            time.sleep(0.01)

    def prepared_share(self, tab):
        """Returns how far the tab's preparation has come, or 0 if it waits for none."""
        return (json.loads(self.ask("progress", tab=tab)[1]) or {}).get("fraction") or 0

    def open_with_a_browser(self, *words, path="", **environment):
        """Returns what the browser got on its command line."""
        self.write("bin/xdg-open", '#!/bin/sh\necho "$@" >opening; mv opening opened').chmod(0o755)
        path = f"{self.folder / 'bin'}{path}{os.pathsep}{os.environ['PATH']}"
        self.server = self.start(*words, env=os.environ | environment | {"PATH": path}, umask=0)
        self.address = urlsplit(self.server.stdout.readline().strip())
        opened = self.folder / "opened"
        self.wait_until(opened.exists)
        return Path(opened.read_text().strip())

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
        (self.folder / "maps").symlink_to(ROOT / "maps")
        example = self.gridpath("view", "--help").stdout.partition("Example:")[2].split()
        file = self.open_with_a_browser(*example[1:], TMPDIR=self.folder, HOME=self.folder)
        self.assertEqual(re.findall(r'url=([^"]+)', file.read_text()), [self.address.geturl()])
        page = self.send("GET", "")[1]
        start, *goals = json.loads(page.split('json">')[1].split("</script>")[0])["ends"]
        self.assertGreater(self.answer(start=start, goals=goals)["searches"][0]["cost"], 300)

    def test_the_browser_is_given_a_private_file_that_goes_when_the_viewer_ends(self):
        for ending in [signal.SIGINT, signal.SIGTERM, signal.SIGHUP]:
            file = self.open_with_a_browser("view", RING, TMPDIR=self.folder, HOME=self.folder)
            self.assertNotIn(self.address.path.strip("/"), str(file))
            self.assertEqual((file.parent, file.stat().st_mode & 0o777), (self.folder, 0o600))
            self.server.send_signal(ending)
            self.wait_until(lambda: not file.exists())
            (self.folder / "opened").unlink()

    def test_the_file_lies_at_home_for_a_browser_that_may_be_a_snap(self):
        home = self.write("home/other", "").parent
        file = self.open_with_a_browser("view", RING, path=":/snap/bin", HOME=home)
        self.assertEqual(file.parent, home)

    def test_the_address_is_printed_to_no_file_that_others_can_read(self):
        log = self.write("log", "")
        log.chmod(0o644)
        with log.open("w") as file:
            self.start("view", RING, "--no-open", stdout=file)
        self.wait_until(lambda: "http" in log.read_text())
        self.assertEqual(log.stat().st_mode & 0o777, 0o600)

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
        self.assertEqual(self.send("POST", "cancel", '{"tab": ""}', Origin=own)[0], 200)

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
        for change, cause in [({"start": [5, 0]}, "from 0 to 4"), ({"goals": [[0, -1]]}, "y must"),
                              ({"goals": [[0]]}, "[x, y]"), ({"goals": []}, "one goal"),
                              ({"tab": 1}, "malformed"), ({"algorithms": 3}, "malformed"),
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
        self.assertEqual({file.name: file.read_text() for file in self.folder.iterdir()},
                         {"ring.csv": RING.read_text()})

    def test_a_plugin_runs_only_as_the_command_line_named_it(self):
        self.serve(RING, "-a", PLUGIN)
        answer = self.answer(algorithms=[PLUGIN], rules={"moves": "4"})
        self.assertEqual(answer["searches"][0]["cost"], 8)
        self.assert_reply(self.ask(algorithms=[f"{PLUGIN}:name=other"]), 400, "no built-in")

    def test_each_algorithm_answers_as_its_command_does(self):
        self.serve()
        self.write("edited.csv", self.gridpath("convert", RING, "-", "--format=csv").stdout.replace(
            "0,0,0", "0,0,1", 1))
        for algorithm in self.json("list")["algorithms"][:-1]:
            answer = self.answer(algorithms=[algorithm["name"]], edits=[[2, 1, None]], events=True,
                                 field=True, layers=True)
            solve = answer["command"].split(";")[0]
            result = json.loads(self.shell(f"{solve} --format json || true"))
            shown = answer["searches"][0]
            self.assertEqual([shown[key] for key in ["status", "cost", "expanded"]],
                             [result[key] for key in ["status", "cost", "expanded"]])
            self.assertEqual("events" in shown, "trace" in algorithm["features"])

    def test_several_goals_are_answered_as_the_commands_do(self):
        self.serve()
        answer = self.answer(algorithms=["auto", "hub"], goals=[[4, 4], [3, 0]], field=True)
        self.assertEqual([answer["searches"][0]["cost"], answer["field"]["cost"]], [3, 3])
        self.assertIn("astar", answer["searches"][1]["refusal"])
        solve, field = answer["command"].split(";")
        self.assertEqual(json.loads(self.shell(f"{solve} --format json"))["cost"], 3)
        self.assertIn("--to 4,4 --to 3,0", field)

    def test_searches_and_the_field_give_the_reason_of_the_command(self):
        self.serve()
        for goal in [[2, 2], [1, 1]]:
            answer = self.answer(algorithms=["astar", "hub"], goals=[goal], field=True, events=True)
            told = self.json("solve", RING, "--from", "0,0", "--to", "%d,%d" % tuple(goal), code=1)
            self.assertEqual([shown["note"] for shown in [*answer["searches"], answer["field"]]],
                             [told["reason"].split(". ")[0]] * 3)

    def test_tabs_share_a_preparation_and_each_cancels_only_its_own_wait(self):
        self.gridpath("generate", "map", "--kind", "terrain", "--width", 128, "--height", 128,
                      "-o", "hills.csv")
        self.serve("hills.csv")
        with ThreadPoolExecutor() as pool, ExitStack() as stack:
            stack.callback(self.server.kill)  # After a failure, the pool must not wait for cpd.
            first = pool.submit(self.ask, algorithms=["cpd"])
            self.wait_until(lambda: self.prepared_share("first") > 0)
            self.assertEqual(self.answer(tab="second")["searches"][0]["label"], "astar")
            self.assertEqual(self.answer(tab="third", edits=[[0, 1, 7]])["needs_download"], True)
            begun = self.prepared_share("first")
            self.wait_until(lambda: self.prepared_share("first") > begun)
            second = pool.submit(self.ask, tab="second", algorithms=["cpd"])
            self.wait_until(lambda: self.prepared_share("second") > 0)
            joined = self.prepared_share("second")
            self.assertGreater(joined, begun, "a preparation of its own would report less at first")
            self.ask("cancel")
            self.assert_reply(first.result(), 409, "cancelled")
            self.wait_until(lambda: self.prepared_share("second") > joined)
            self.ask("cancel", tab="second")
            self.assert_reply(second.result(), 409, "cancelled")
            self.assertEqual(self.answer()["searches"][0]["label"], "astar")

    def test_bad_usage_is_refused_before_it_listens(self):
        self.assert_refused(["view", "none.map", "--no-open"], "none.map")
        self.assert_refused(["view", RING, "--no-open", "--to", "9,9"], "9,9")
        self.assert_refused(["view", RING, "--no-open", "--port", "70000"], "--port")
        self.assert_refused(["view", RING, "--no-open", "-a", "best"], "best")
