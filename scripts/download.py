#!/usr/bin/python3
"""Downloads the Moving AI benchmark sets into folders that gridpath bench can run."""

import argparse
import http.client
import shutil
import signal
import stat
import sys
import tempfile
import urllib.request
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from typing import NoReturn

PROGRAM = Path(sys.argv[0]).name
# `all` stands for these sets, which one run of bench can take together.
PLAIN_SETS = ["dao", "da2", "bg512", "sc1", "street", "room", "random", "maze"]
# Each set has these archives. The first word of a name is the extension of the files in it.
ARCHIVES = {name: ["map", "scen"] for name in [*PLAIN_SETS, "weighted"]} | {
    "mapf": ["map", "scen-random", "scen-even"]}
BASE_URL = "https://movingai.com/benchmarks"
CITATION = """If you publish results on these sets, cite:
  Nathan Sturtevant, "Benchmarks for Grid-Based Pathfinding", IEEE TCIAIG 4(2), 2012"""
OTHER_CITATIONS = {
    "mapf": '  Roni Stern et al., "Multi-Agent Pathfinding: Definitions, Variants, and '
            'Benchmarks", SoCS 2019',
    "weighted": '  Nathan Sturtevant et al., "Pathfinding and Abstraction with Dynamic Terrain '
                'Costs", AIIDE 2019'}
TIMEOUT_SECONDS = 60
# Maps are so repetitive that a valid archive compresses as well as a zip bomb. So the limits are on
# size and count, and not on the compression ratio.
MOST_BYTES = 1 << 30
MOST_MEMBERS = 10_000


class Error(Exception):
    """A failure whose message is meant for the user."""


@contextmanager
def blaming(url: str) -> Iterator[None]:
    try:
        yield
    except (Error, OSError, ValueError, http.client.HTTPException) as cause:
        raise Error(f"{url}: {getattr(cause, 'reason', cause)}") from None


def fetch(url: str, target: Path) -> None:
    with urllib.request.urlopen(url, timeout=TIMEOUT_SECONDS) as reply, target.open("wb") as file:
        while block := reply.read(1 << 16):
            file.write(block)
            if file.tell() > MOST_BYTES:
                raise Error(f"it is larger than {MOST_BYTES:,} bytes")
        promised = reply.headers.get("Content-Length", "")
        if promised.isdecimal() and file.tell() < int(promised):
            raise Error(f"the download was cut after {file.tell()} of {promised} bytes")


def path_of(member: zipfile.ZipInfo) -> PurePosixPath:
    return PurePosixPath(member.filename.replace("\\", "/"))


def check_member(member: zipfile.ZipInfo) -> None:
    path = path_of(member)
    if path.is_absolute() or ".." in path.parts:
        raise Error(f"{member.filename!r} leads out of the folder")
    if stat.S_IFMT(member.external_attr >> 16) not in (0, stat.S_IFREG, stat.S_IFDIR):
        raise Error(f"{member.filename!r} is a link or a special file")
    # Other compression methods can use unbounded memory while unpacking.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Error(f"{member.filename!r} is not packed with deflate")


def wanted_members(archive: zipfile.ZipFile, suffix: str) -> dict[str, zipfile.ZipInfo]:
    """Checks that the whole archive is safe, and returns its members that have `suffix`, keyed by
    file name."""
    members = archive.infolist()
    if len(members) > MOST_MEMBERS:
        raise Error(f"it holds more than {MOST_MEMBERS:,} files")
    # zipfile reads no further than a member's stated size, so a false size cannot evade this limit.
    if sum(member.file_size for member in members) > MOST_BYTES:
        raise Error(f"it would unpack to more than {MOST_BYTES:,} bytes")
    wanted: dict[str, zipfile.ZipInfo] = {}
    for member in members:
        check_member(member)
        path = path_of(member)
        # Archives made on macOS hold a hidden metadata file for each file.
        if member.is_dir() or path.suffix != suffix or path.name.startswith("."):
            continue
        if path.name in wanted:
            raise Error(f"it holds two files named {path.name!r}")
        wanted[path.name] = member
    if not wanted:
        raise Error(f"it holds no {suffix} file")
    return wanted


def unpack(path: Path, suffix: str, folder: Path) -> None:
    try:
        with zipfile.ZipFile(path) as archive:
            for name, member in wanted_members(archive, suffix).items():
                with archive.open(member) as source, (folder / name).open("xb") as target:
                    shutil.copyfileobj(source, target)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as cause:
        raise Error(f"it is not a sound zip file: {cause}") from None


def install(name: str, base_url: str, into: Path) -> None:
    """Downloads a set into a hidden folder, and renames that into place once it is complete."""
    into.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=f".{name}-", dir=into) as scratch:
        draft = Path(scratch, name)
        draft.mkdir()
        urls = {kind: f"{base_url.rstrip('/')}/{name}/{name}-{kind}.zip"
                for kind in ARCHIVES[name]}
        # All archives are downloaded before any is unpacked, so that kill -9 during a download
        # leaves no scenario for bench to find.
        for kind, url in urls.items():
            print(f"{name}: fetching {url}", flush=True)
            with blaming(url):
                fetch(url, Path(scratch, f"{kind}.zip"))
        for kind, url in urls.items():
            with blaming(url):
                unpack(Path(scratch, f"{kind}.zip"), "." + kind.split("-")[0], draft)
        draft.rename(into / name)


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise Error(message)


def parse_options() -> argparse.Namespace:
    parser = Parser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter,
                    epilog="example:\n  scripts/download.py dao && gridpath bench benchmarks/dao")
    parser.add_argument("sets", metavar="SET", nargs="+", choices=[*ARCHIVES, "all"],
                        help=f"{', '.join(ARCHIVES)}, or all for all but the last two")
    parser.add_argument("--into", metavar="DIR", type=Path,
                        default=Path(__file__).resolve().parents[1] / "benchmarks",
                        help="make the sets' folders here (default: the project's benchmarks/)")
    parser.add_argument("--base-url", metavar="URL", default=BASE_URL,
                        help="where SET/SET-map.zip and SET/SET-scen.zip are (default %(default)s)")
    return parser.parse_intermixed_args()


def download_sets(options: argparse.Namespace) -> None:
    names = [name for word in options.sets for name in (PLAIN_SETS if word == "all" else [word])]
    print(CITATION, *(text for name, text in OTHER_CITATIONS.items() if name in names), sep="\n")
    for name in dict.fromkeys(names):
        folder = options.into / name
        try:
            if any(folder.glob("*.scen")):
                print(f"{name}: already in {folder}")
                continue
            install(name, options.base_url, options.into)
        except OSError as cause:
            raise Error(f"{folder}: {cause.strerror}") from None
        print(f"{name}: saved in {folder}")


def main() -> int:
    # SIGTERM is handled like Ctrl-C, so that temporary files are removed.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        download_sets(parse_options())
    except Error as error:
        print(f"{PROGRAM}: error:", *str(error).splitlines(), file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main())
