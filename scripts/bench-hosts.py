#!/usr/bin/python3
"""Spreads gridpath bench over SSH hosts with GNU parallel, and gathers one JSON Lines file."""

import argparse
import fcntl
import hashlib
import json
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NoReturn

PROGRAM = Path(sys.argv[0]).name
# Without these options, a password prompt or an unresponsive host would block its shard for ever.
DEFAULT_SSH = "ssh -o BatchMode=yes -o ConnectTimeout=20 -o ServerAliveInterval=15"
HOST = re.compile(r"(\w[\w.-]*@)?\w[\w.-]*(:\d+)?|:", re.ASCII)
RESERVED_OPTION = re.compile(r"-o.*|--(output|format|shard|resume)(=.*)?", re.DOTALL)
EXAMPLE = """example:
  scripts/bench-hosts.py --hosts a,b --workdir gridpath --program build/gridpath \\
    -o all.jsonl -- scenarios -a astar,jps"""

Record = dict[str, Any]


class Error(Exception):
    """A failure whose message is meant for the user."""


def tell(message: str) -> None:
    print(f"{PROGRAM}:", *message.splitlines(), file=sys.stderr)


@dataclass(frozen=True)
class Shard:
    number: int
    script: str
    path: Path

    def ends(self) -> tuple[Record, Record] | None:
        """Returns the shard's run and end records, or None unless its file is complete."""
        try:
            with self.path.open("rb") as file:
                first = last = file.readline()
                for last in file:
                    pass
            run, end = json.loads(first), json.loads(last)
            is_whole = run["shard"] == self.number and end["type"] == "end" and last.endswith(b"\n")
        except (FileNotFoundError, ValueError, KeyError, TypeError):
            return None
        return (run, end) if is_whole else None

    def messages(self) -> list[str]:
        """Returns the stderr of the shard's last try, which parallel saves beside the output."""
        log = self.path.with_name(f"{self.path.name}.err")
        return log.read_text(errors="replace").strip().splitlines() if log.exists() else []

    def failure(self) -> str:
        lines = self.messages()
        errors = [line for line in lines if ": error: " in line]
        return (errors or lines or ["the output is cut short, or is not bench's alone"])[-1]


def remote_script(options: argparse.Namespace, number: int) -> str:
    bench = [options.program, "bench", "--shard", f"{number}/{options.shards}",
             "--format", "jsonl", *options.bench]
    folder = shlex.quote(options.workdir)
    # An SSH host starts in the home folder, but the host ":" starts where this script was run.
    enter = f"[ -d {folder} ] || cd; cd -- {folder}"
    # Exit 1 of bench means a wrong answer, which a retry would repeat, so it counts as success.
    return f"{enter} && {{ {shlex.join(bench)} || [ $? -eq 1 ]; }}"


def plan_shards(options: argparse.Namespace, store: Path) -> list[Shard]:
    """Returns the shards. Each file is named after its command, so a run with other arguments
    cannot reuse it."""
    shards = []
    for number in range(1, options.shards + 1):
        script = remote_script(options, number)
        digest = hashlib.sha256(os.fsencode(script)).hexdigest()[:16]
        shards.append(Shard(number, script, store / f"{number}-{digest}.jsonl"))
    return shards


def parallel_command(options: argparse.Namespace) -> list[str]:
    # The prefix "1/" gives a host one job at a time, since two would disturb each other's times.
    logins = ",".join(f"1/{host}" for host in options.hosts)
    return ["parallel", "--plain", "--null", "--max-args", "2", "--jobs", "1",
            "--ssh", options.ssh, "--sshlogin", logins, "--retries", str(options.tries),
            "--results", "{1}", *(["--bar"] if sys.stderr.isatty() else []), "sh -c {2}"]


def run_shards(options: argparse.Namespace, shards: Sequence[Shard]) -> None:
    # Scripts go in as data, which parallel quotes and does not search for replacement strings.
    jobs = b"".join(os.fsencode(f"{each.path}\0{each.script}\0") for each in shards)
    with subprocess.Popen(parallel_command(options), stdin=subprocess.PIPE,
                          stdout=subprocess.DEVNULL) as parallel:
        try:
            parallel.communicate(jobs)
        finally:
            parallel.terminate()
            parallel.wait()


def describe_missing(shards: Sequence[Shard], count: int) -> str:
    numbers_by_cause = defaultdict(list)
    for shard in shards:
        numbers_by_cause[shard.failure()].append(f"{shard.number}/{count}")
    return "; ".join(f"missing shard {', '.join(numbers)}: {cause}"
                     for cause, numbers in numbers_by_cause.items())


def check_same_plan(runs: Sequence[Record], store: Path) -> None:
    """Raises Error if the hosts saw different scenarios, since their shards would then omit or
    repeat queries."""
    for run in runs:
        if run.get("plan_hash") != runs[0].get("plan_hash"):
            raise Error(f"shards 1 and {run['shard']} saw different scenarios or maps; make the "
                        f"hosts alike, remove {store} and run again")


def concatenate(shards: Sequence[Shard], store: Path, output: Path) -> None:
    draft = store / "merged"
    with draft.open("wb") as merged:
        for shard in shards:
            with shard.path.open("rb") as part:
                shutil.copyfileobj(part, merged)
    draft.replace(output)


@contextmanager
def holding(store: Path) -> Iterator[None]:
    store.mkdir(exist_ok=True)
    with (store / "lock").open("w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise Error(f"{store}: another run is using it") from None
        yield


def gather(options: argparse.Namespace, store: Path) -> list[Record]:
    """Runs the missing shards, writes the output and returns the end records."""
    shards = plan_shards(options, store)
    if pending := [shard for shard in shards if not shard.ends()]:
        tell(f"running {len(pending)} of {len(shards)} shards on {', '.join(options.hosts)}")
        run_shards(options, pending)
    whole = {shard: ends for shard in shards if (ends := shard.ends())}
    if missing := [shard for shard in shards if shard not in whole]:
        tell(f"{len(whole)} of {len(shards)} shards are done; run this again to do the rest")
        raise Error(describe_missing(missing, len(shards)))
    check_same_plan([run for run, _ in whole.values()], store)
    concatenate(shards, store, options.output)
    for shard in shards:
        for message in shard.messages():
            print(f"shard {shard.number}/{len(shards)}: {message}", file=sys.stderr)
    return [end for _, end in whole.values()]


def bench_on_hosts(options: argparse.Namespace) -> int:
    if not shutil.which("parallel"):
        raise Error("GNU parallel is not installed")
    store = Path(f"{options.output}.shards").absolute()
    with holding(store):
        ends = gather(options, store)
    shutil.rmtree(store)  # A later run of a rebuilt program must not reuse these shards' times.
    queries, ok = sum(end["queries"] for end in ends), sum(end["ok"] for end in ends)
    tell(f"wrote {options.output}: {ok} of {queries} answers are ok")
    return 0 if ok == queries else 1


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise Error(message)


def count(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= 10_000:
        raise argparse.ArgumentTypeError(f"expected a number from 1 to 10000, not {text!r}")
    return int(text)


def host_list(text: str) -> list[str]:
    hosts = list(dict.fromkeys(text.split(",")))
    for host in hosts:
        if not HOST.fullmatch(host):
            raise argparse.ArgumentTypeError(f"expected [USER@]HOST[:PORT], not {host!r}")
    return hosts


def parse_options() -> argparse.Namespace:
    parser = Parser(description=__doc__, epilog=EXAMPLE,
                    usage="%(prog)s --hosts A,B -o FILE [OPTION...] -- BENCH_ARGUMENT...",
                    formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--hosts", metavar="A,B", type=host_list, required=True,
                        help="each is [USER@]HOST[:PORT], or : for this machine")
    parser.add_argument("-o", "--output", metavar="FILE", type=Path, required=True,
                        help="the JSON Lines file; shards wait in FILE.shards until all are whole")
    parser.add_argument("--shards", metavar="N", type=count, help="default: 4 for each host")
    parser.add_argument("--tries", metavar="N", type=count,
                        help="for each shard (default: one more than there are hosts)")
    parser.add_argument("--program", metavar="PATH", default="gridpath",
                        help="gridpath on the hosts (default: %(default)s)")
    parser.add_argument("--workdir", metavar="DIR", default=".",
                        help="where it runs on the hosts (default: the home folder; "
                             "on the host :, the current one)")
    parser.add_argument("--ssh", metavar="CMD", default=DEFAULT_SSH, help="default: %(default)s")
    parser.add_argument("bench", metavar="BENCH_ARGUMENT", nargs="+",
                        help="scenarios and options for gridpath bench, with the hosts' paths")
    options = parser.parse_args()
    options.shards = options.shards or 4 * len(options.hosts)
    options.tries = options.tries or len(options.hosts) + 1
    if reserved := next(filter(RESERVED_OPTION.fullmatch, options.bench), None):
        raise Error(f"{reserved} cannot be passed to bench: the shards and output are set here")
    if options.output.exists() and not options.output.is_file():
        raise Error(f"{options.output}: it is not a regular file")
    return options


def main() -> int:
    # SIGTERM is handled like Ctrl-C, so that the jobs end as well.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        return bench_on_hosts(parse_options())
    except Error as error:
        tell(f"error: {error}")
    except OSError as cause:
        tell(f"error: {cause.filename or 'cannot write'}: {cause.strerror}")
    except KeyboardInterrupt:
        return 130
    return 2


if __name__ == "__main__":
    sys.exit(main())
