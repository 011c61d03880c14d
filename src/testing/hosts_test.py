"""Tests scripts/bench-hosts.py against real SSH servers on loopback."""

import contextlib
import os
import shlex
import shutil
import signal
import socket
import subprocess
import sys
import time
import unittest
from pathlib import Path

from testing.harness import PROGRAM, ROOT, SCENARIOS, CommandTest, json_lines, of_type

SCRIPT = ROOT / "scripts" / "bench-hosts.py"
SSHD = shutil.which("sshd", path=f"{os.defpath}:/usr/sbin:/usr/local/sbin")
BENCH = [str(SCENARIOS), "-a", "astar,greedy", "--every", "50"]


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError("it did not happen within a minute")
        time.sleep(0.02)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def with_descendants(pid):
    children = subprocess.run(["pgrep", "-P", str(pid)], stdout=subprocess.PIPE).stdout.split()
    return [pid] + [each for child in children for each in with_descendants(int(child))]


def answers(records):
    return [record | {"time_ns": 0, "update_ns": 0} for record in of_type(records, "query")]


class Host:
    """Runs an sshd that admits only the current user, with the key in `folder`."""

    def __init__(self, name, folder):
        self.port = free_port()
        pid_file = folder / f"{name}.pid"
        settings = {"ListenAddress": f"127.0.0.1:{self.port}", "HostKey": folder / "key",
                    "AuthorizedKeysFile": folder / "key.pub", "PidFile": pid_file,
                    "AuthenticationMethods": "publickey", "StrictModes": "no",
                    "SetEnv": f"HOME={folder} HOST_NAME={name}", "LogLevel": "FATAL"}
        self.process = subprocess.Popen(
            [SSHD, "-D", "-e", "-f", os.devnull, *(f"-o{k}={v}" for k, v in settings.items())])
        wait_for(lambda: pid_file.exists() or self.process.poll() is not None)

    def die(self):
        """Simulates a power cut by killing the server, its connections and their jobs."""
        if self.process.poll() is None:
            for pid in with_descendants(self.process.pid):
                with contextlib.suppress(ProcessLookupError):
                    os.kill(pid, signal.SIGKILL)
            self.process.wait()


@unittest.skipUnless(SSHD and shutil.which("parallel"), "needs sshd and GNU parallel")
class HostsTest(CommandTest):
    def setUp(self):
        super().setUp()
        if os.geteuid() == 0:
            Path("/run/sshd").mkdir(exist_ok=True)  # As root, sshd does not start without it.
        key = self.folder / "key"
        subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", key], check=True)
        self.write("known_hosts", f"test {key.with_suffix('.pub').read_text()}")
        self.hosts = {name: self.start_host(name) for name in "ab"}
        ports = "".join(f"Host {name}\nPort {host.port}\n" for name, host in self.hosts.items())
        self.write("config", f"""HostName 127.0.0.1
            HostKeyAlias test
            UserKnownHostsFile {self.folder}/known_hosts
            IdentityFile {key}
            IdentityAgent none
            KexAlgorithms curve25519-sha256
            BatchMode yes
            {ports}""")
        self.output = self.folder / "all.jsonl"
        self.before_bench("")

    def start_host(self, name):
        for _ in range(5):  # Another process may take a free port first.
            host = Host(name, self.folder)
            self.addCleanup(host.die)
            if host.process.poll() is None:
                return host
        self.fail("sshd does not start")

    def before_bench(self, code):
        """Makes the program that the hosts run: it logs its shard, runs `code`, then gridpath."""
        self.write("calls", "")
        self.write("program", f"""#!/bin/sh
            shard=$3
            echo "$shard" >> calls
            {code}
            exec {shlex.quote(str(PROGRAM.resolve()))} "$@"\n""").chmod(0o755)

    def calls(self):
        return sorted((self.folder / "calls").read_text().split())

    def launch(self, *options, bench=BENCH, home="."):
        process = self.enterContext(subprocess.Popen(
            [sys.executable, SCRIPT, "--hosts", "a,b", "--shards", "2", "--ssh", "ssh -F config",
             "--workdir", self.folder, "--program", "./program", "-o", self.output, *options,
             "--", *bench],
            cwd=self.folder, env=os.environ | {"HOME": str(self.folder / home)},
            stderr=subprocess.PIPE, text=True))
        self.addCleanup(process.terminate)
        return process

    def finish(self, process, code=0):
        _, err = process.communicate(timeout=300)
        self.assertEqual(process.returncode, code, err)
        return err.splitlines()

    def drive(self, *options, code=0, bench=BENCH):
        return self.finish(self.launch(*options, bench=bench), code)

    def merged(self):
        return json_lines(self.output.read_text())

    def assert_equals_one_whole_run(self):
        self.assertCountEqual(answers(self.merged()), answers(self.records(*BENCH)))

    def test_merged_shards_equal_one_whole_run(self):
        self.before_bench('mkdir "$HOST_NAME.busy" || touch overlap; touch "$HOST_NAME.used"\n'
                          'sleep 0.1; rmdir "$HOST_NAME.busy"')
        self.drive("--shards", "8")  # There are fewer maps than shards, so one shard is empty.
        self.assert_equals_one_whole_run()
        self.assertEqual(self.calls(), [f"{number}/8" for number in range(1, 9)])
        self.assertCountEqual([path.stem for path in self.folder.glob("*.used")], "ab")
        self.assertFalse((self.folder / "overlap").exists())
        self.assertFalse((self.folder / "all.jsonl.shards").exists())

    def test_the_shard_of_a_host_that_dies_goes_to_another(self):
        self.before_bench("""if [ "$HOST_NAME" = b ]; then
            printf '{"type":"run"}\\n{"type":"que'; touch begun; sleep 60; fi""")
        process = self.launch("--shards", "3")
        wait_for((self.folder / "begun").exists)
        self.hosts["b"].die()
        self.finish(process)
        self.assert_equals_one_whole_run()
        self.assertEqual(len(self.calls()), 4)

    def test_a_missing_shard_is_named_and_only_it_is_run_again(self):
        self.output.write_text("old")
        self.before_bench('[ "$shard" = 2/2 ] && exit 9')
        self.assertIn("error: missing shard 2/2", self.drive("--tries", "2", code=2)[-1])
        self.assertEqual(self.calls(), ["1/2", "2/2", "2/2"])
        self.assertEqual(self.output.read_text(), "old")
        self.before_bench("")
        self.drive()
        self.assertEqual(self.calls(), ["2/2"])
        self.assert_equals_one_whole_run()

    def test_another_command_does_not_reuse_shards(self):
        self.before_bench('[ "$shard" = 2/2 ] && exit 9')
        self.drive("--tries", "1", code=2, bench=[*BENCH, "--moves", "4"])
        self.before_bench("")
        self.drive()
        self.assertEqual(self.calls(), ["1/2", "2/2"])

    def test_an_error_of_bench_is_reported_with_its_message(self):
        error = self.drive("--tries", "1", code=2, bench=["absent.scen"])[-1]
        self.assertRegex(error, "missing shard 1/2, 2/2: gridpath: error: .*absent.scen")
        self.assertFalse(self.output.exists())

    def test_a_bad_verdict_is_an_answer_and_is_not_retried(self):
        self.write("a.map", "type octile\nheight 1\nwidth 3\nmap\n...\n")
        self.write("a.scen", "version 1\n0 a.map 3 1 0 0 2 0 7\n")
        messages = self.drive(code=1, bench=["a.scen"])
        self.assertRegex("\n".join(messages), "shard 1/2: .*lists cost 7")
        self.assertEqual([each["verdict"] for each in answers(self.merged())], ["bad_reference"])
        self.assertEqual(self.calls(), ["1/2", "2/2"])

    def test_hosts_with_different_scenarios_are_noticed(self):
        self.before_bench('[ "$shard" = 2/2 ] && set -- "$@" --buckets 0-20')
        self.assertIn("different scenarios", self.drive(code=2)[-1])
        self.assertFalse(self.output.exists())

    def test_arguments_stay_text(self):
        name = "it's \"{}\" {1} {#} {= 1 =} $(echo x) `echo y` ; a:b * \\ ¯ !"
        (self.folder / name).mkdir()
        self.output = self.folder / name / f"{name}.jsonl"
        self.before_bench("""printf '%s\\0' "$@" > arguments; set -- "$1" "$2" "$3" "$4" "$5" "$6"
            """)
        words = [name, "two\nlines", "", ":::"]
        self.drive("--shards", "1", "--workdir", self.folder / name, "--program", "../program",
                   bench=[str(SCENARIOS / "rooms.scen"), *words])
        received = (self.folder / name / "arguments").read_text().split("\0")
        self.assertEqual(received[6:-1], words)
        self.assertEqual(self.merged()[-1]["type"], "end")

    def test_this_machine_finds_the_work_folder_from_here_or_from_home(self):
        self.write("home/only:at home/calls", "")
        self.write("only here/calls", "")
        for workdir, place in [("only:at home", "home/only:at home"), ("only here", "only here")]:
            self.finish(self.launch("--hosts", ":", "--shards", "1", "--workdir", workdir,
                                    "--program", self.folder / "program", home="home"))
            self.assertEqual((self.folder / place / "calls").read_text(), "1/1\n")

    def test_a_second_run_is_refused_and_a_signal_stops_the_first(self):
        self.before_bench("sleep 60")
        process = self.launch()
        wait_for(lambda: len(self.calls()) == 2)
        self.assertIn("another run is using it", self.drive(code=2)[-1])
        process.terminate()
        self.finish(process, code=130)
        self.assertFalse(self.output.exists())

    def test_bad_usage_is_one_line_and_runs_nothing(self):
        for options, bench, cause in [(["--shards", "0"], BENCH, "from 1 to"),
                                      (["--hosts", "a,,b"], BENCH, "HOST"),
                                      (["-o", "no/all.jsonl"], BENCH, "No such file"),
                                      ([], [*BENCH, "--format=csv"], "cannot be passed")]:
            with self.subTest(cause):
                [error] = self.drive(*options, code=2, bench=bench)
                self.assertRegex(error, f"^bench-hosts.py: error: .*{cause}")
        self.assertEqual(self.calls(), [])
